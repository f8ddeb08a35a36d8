"""Fits the recommender on the training users and scores it on the test users, for `nextpint train taste`."""

from dataclasses import asdict, replace
from typing import Final

from ... import catalogue
from ...catalogue import listings
from ...data import store
from ...data.artifacts import MANIFEST, Bundle, ModelPart, Results
from ...data.folder import sha256
from ...progress import Progress
from ..explain import report
from ..items.index import ItemIndex, current_index, recent_weights
from ..scoring.weights import PART, RECENT_PART, RecommenderWeights
from ..settings import SETTINGS
from . import evaluate, fit, ratings
from .histories import History, exports_folder, exports_in
from .recent import SCORED_SETS, RecentTrainer
from .recent_evaluation import evaluate_recent

_LEAST_EXPORTS: Final = 3


def _inputs() -> list[str]:
    """The ratings, and the catalogue's sets. Beers are described by BeerAdvocate's catalogue or by a log."""
    rated = ratings.sources()
    if not rated or not (store.has(store.BEERS) or set(rated) & set(store.LOGS)):
        return []
    return rated + [name for name in (store.BEERS, store.BREWERIES, store.BREWERYDB) if store.has(name)]


def _fit(bundle: Bundle, seed: int, progress: Progress) -> None:
    fit.fit(ratings.load(ratings.sources()), catalogue.current(), seed, progress).save(bundle)


def _score(bundle: Bundle, progress: Progress) -> Results:
    sources = ratings.sources()
    if (bundle.folder / MANIFEST).exists() and not set(bundle.manifest()["data"]) & set(sources):
        # Under other names, its training users may be among these test users.
        return Results({}, why_unscored="it learned from other data. Run `nextpint train taste`")
    items = ItemIndex(catalogue.current(), RecommenderWeights.load(bundle), recent_weights())
    rated = ratings.load(sources)
    results = evaluate.evaluate(rated, ratings.load(sources[:1]), items, progress)
    return replace(results, left_out=tuple(ratings.left_out(sources, rated, catalogue.current().beers)))


def _recent_inputs() -> list[str]:
    """Without exports, retraining could only lose what the shipped model knows."""
    if len(exports_in(exports_folder())) < _LEAST_EXPORTS or not store.has(store.SHOP_LISTINGS):
        return []
    return [name for name in (*SCORED_SETS, store.REVIEWS_2020) if store.has(name)]


def _catalogue_and_exports() -> dict[str, str]:
    return listings.hashes() | {
        f"{file.parent.name}/{file.name}": sha256(file) for file in exports_in(exports_folder())
    }


def _histories() -> list[History]:
    return [History.read(export) for export in exports_in(exports_folder())]


def _fit_recent(bundle: Bundle, seed: int, progress: Progress) -> None:
    progress("Fitting recent scores, the personal prior and exposure", 0)
    RecentTrainer(current_index(), _histories(), seed).fit().save(bundle)


def _score_recent(_: Bundle, progress: Progress) -> Results:
    """Refits without each drinker in turn, since the bundle has learned from them all."""
    table = evaluate_recent(current_index(), _histories(), progress)[["metric", "value", "low", "high"]]
    return Results({report.TABLE: table}, dict(zip(table["metric"], table["value"], strict=True)))


_RECENT_NEEDS: Final = f"the shop listings, and {_LEAST_EXPORTS} or more Untappd exports in the data folder's drinkers/"
PARTS: Final = (
    ModelPart(
        PART, "a BeerAdvocate log, or its ratings and beers", _inputs, _fit, _score, asdict(SETTINGS), listings.hashes
    ),
    ModelPart(
        RECENT_PART, _RECENT_NEEDS, _recent_inputs, _fit_recent, _score_recent, asdict(SETTINGS), _catalogue_and_exports
    ),
)
