"""One catalogue of beers: the starter list, joined with BeerAdvocate's and BreweryDB's where they are here."""

import threading
from contextlib import suppress
from functools import cache, lru_cache
from typing import Final

from ...errors import StorageError
from ...progress import Progress, silent
from .. import store
from . import listings, tables
from .build import build
from .catalogue import Catalogue

__all__ = ["Catalogue", "current", "prepare", "starter"]

_BEERADVOCATE_SETS: Final = frozenset({store.BEERS, *store.LOGS})
_STARTER_LIST: Final = "the starter list (to about 2024, with model-written, approximate figures)"
_one_build_at_a_time: Final = threading.Lock()


@cache
def starter() -> Catalogue:
    built = build((), silent)
    return Catalogue(built, f"{len(built.beers):,} widely known beers from {_STARTER_LIST}.")


def current() -> Catalogue:
    """The catalogue of the data that is here. Takes some seconds once, if `prepare` has not run since it changed."""
    data_sets = _data_sets()
    if not data_sets:
        return starter()
    with _one_build_at_a_time:
        return _joined(data_sets)


def prepare(progress: Progress = silent) -> None:
    """Builds the catalogue's cache file now, unless it is up to date, so that no visitor waits for it."""
    with _one_build_at_a_time:
        if data_sets := _data_sets():
            _tables(data_sets, progress)
        else:
            with suppress(OSError):
                tables.cache_path().unlink()


def _data_sets() -> tuple[store.Stored, ...]:
    """Empty, unless one of them lists beers."""
    present = listings.present()
    lists_beers = store.BREWERYDB in present or not _BEERADVOCATE_SETS.isdisjoint(present)
    return tuple(map(store.describe, present)) if lists_beers else ()


@lru_cache(maxsize=1)
def _joined(data_sets: tuple[store.Stored, ...]) -> Catalogue:
    built = _tables(data_sets, silent)
    present = {each.name for each in data_sets}
    sources = [
        *(["BeerAdvocate (to January 2012)"] if present & _BEERADVOCATE_SETS else []),
        *(["BreweryDB (October 2019)"] if store.BREWERYDB in present else []),
    ]
    return Catalogue(built, f"{len(built.beers):,} beers from {', '.join(sources)} and {_STARTER_LIST}.")


def _tables(data_sets: tuple[store.Stored, ...], progress: Progress) -> tables.Tables:
    fingerprint = tables.fingerprint(data_sets)
    if saved := tables.load(fingerprint):
        return saved
    built = build([each.name for each in data_sets], progress)
    # A folder that is read-only, full or busy only means building again next time.
    with suppress(StorageError):
        tables.save(built, fingerprint)
    return built
