"""What `nextpint train taste` fits and scores."""

from typing import Final

from ..data import catalogue, store
from ..data.artifacts import MANIFEST, Bundle, Part, Results
from ..progress import Progress
from .fitting import ratings
from .fitting.evaluate import evaluate
from .fitting.fit import fit
from .model import PART, Model
from .shelf import Shelf


def _inputs() -> list[str]:
    """The ratings, and the catalogue's sets. Beers are described by BeerAdvocate's catalogue or by a log."""
    rated = ratings.sources()
    if not rated or not (store.has(store.BEERS) or set(rated) & set(store.LOGS)):
        return []
    return rated + [name for name in (store.BEERS, store.BREWERIES, store.BREWERYDB) if store.has(name)]


def _fit(bundle: Bundle, seed: int, progress: Progress) -> None:
    fit(ratings.load(ratings.sources()), catalogue.current(), seed, progress).save(bundle)


def _score(bundle: Bundle, progress: Progress) -> Results:
    sources = ratings.sources()
    if (bundle.folder / MANIFEST).exists() and not set(bundle.manifest()["data"]) & set(sources):
        # Under other names, its training users may be among these test users.
        return Results({}, why_unscored="it learned from other data. Run `nextpint train taste`")
    shelf = Shelf(catalogue.current(), Model.load(bundle))
    return evaluate(ratings.load(sources), ratings.load(sources[:1]), shelf, progress)


PARTS: Final = (Part(PART, "a BeerAdvocate log, or its ratings and beers", _inputs, _fit, _score),)
