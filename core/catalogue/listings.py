"""Each source's beers, in one form."""

import csv
import math
import re
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import Any, Final

import pandas as pd

from ..data import store, styles
from ..data.columns import (
    ABV,
    BEER,
    BEER_ID,
    BREWERY,
    BREWERY_ID,
    COUNTRY,
    IBU,
    RATING,
    RETIRED,
    SRM,
    STATE,
    STYLE,
    UNKNOWN_ID,
    USER,
)
from ..data.splits import TEST_FOLD, folds
from ..data.style_words import style_words
from . import recent_listings
from .listing import Listing, ListingSource, Maker
from .places import tidy_place

STARTER_BEERS_FILE: Final = Path(__file__).parent / "reference" / "starter_beers.csv"
STARTER_BREWERIES_FILE: Final = STARTER_BEERS_FILE.with_name("starter_breweries.csv")
_DATA_SETS: Final = (
    store.BEERS,
    store.BREWERIES,
    store.BREWERYDB,
    store.RATINGS,
    *store.LOGS,
    *recent_listings.DATA_SETS,
)

_RATED_SETS: Final = ((store.LOG_FULL,), (store.RATINGS,), (store.LOG_THINNED, store.LOG_2008), (store.LOG_EXTRACT,))
"""Fullest first. Sets are pooled only where their users have the same names."""
_MISFILED_UNDER: Final = ("Pale ale & bitter", "Amber & brown ale")
_ENDS_IN_STYLE: Final = re.compile(r"(?:bock|lager|pils|pilse?ner|porter|stout|weizen)$", re.IGNORECASE)


def present() -> list[str]:
    """The stored data sets that the catalogue draws on."""
    return [name for name in _DATA_SETS if store.has(name)]


def hashes() -> dict[str, str]:
    return store.content_hashes(present())


def read(data_sets: Collection[str]) -> list[Listing]:
    """The starter list's beers, then those of the data sets. BeerAdvocate's most rated come first."""
    in_brewerydb = _brewerydb() if store.BREWERYDB in data_sets else ()
    return [*_starter(), *_beeradvocate(data_sets), *in_brewerydb, *recent_listings.read(data_sets)]


def _starter() -> Iterator[Listing]:
    makers = {
        name: Maker(ListingSource.STARTER, name, name, country, state, _several(also_called), _several(owners))
        for name, country, state, also_called, owners in _rows(STARTER_BREWERIES_FILE)
    }
    for brewery, name, style, abv, ibu, tier, also_called, gluten in _rows(STARTER_BEERS_FILE):
        figures = float(abv), float(ibu or math.nan)
        listing = Listing(makers[brewery], name, name, styles.resolve(style).name, *figures, written_style=style)
        yield listing._replace(tier=int(tier), also_called=_several(also_called), gluten=gluten)


def _rows(path: Path) -> list[list[str]]:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.reader(file))[1:]


def _several(cell: str) -> tuple[str, ...]:
    return tuple(cell.split(";")) if cell else ()


def _beeradvocate(data_sets: Collection[str]) -> Iterator[Listing]:
    described = [BEER_ID, BEER, BREWERY_ID, STYLE, ABV]
    tables = [store.load(store.BEERS, described)] if store.BEERS in data_sets else []
    # A log names its beers too, which is enough for someone who has no catalogue.
    logged = [] if tables and store.BREWERIES in data_sets else [name for name in store.LOGS if name in data_sets]
    tables += [store.load(name, [*described, BREWERY]).drop_duplicates(BEER_ID) for name in logged]
    if not tables:
        return
    beers = pd.concat(tables, ignore_index=True).reindex(columns=[*described, BREWERY])
    breweries = store.load(store.BREWERIES) if store.BREWERIES in data_sets else beers.dropna(subset=BREWERY)
    brewery_names = dict(zip(breweries[BREWERY_ID].tolist(), breweries[BREWERY].tolist(), strict=True))
    makers = {
        number: Maker(ListingSource.BEERADVOCATE, str(number), brewery_names.get(number, ""))
        for number in beers[BREWERY_ID].unique().tolist()
    }
    beers = beers[beers[BEER_ID] != UNKNOWN_ID].dropna(subset=BEER).drop_duplicates(BEER_ID)
    beers = beers.join(_crowd(data_sets), on=BEER_ID).fillna({"size": 0})
    beers = beers.sort_values(["size", BEER_ID], ascending=[False, True])
    for number, name, brewery, style, abv, count, mean in _values(beers, [*described, "size", "mean"]):
        figures = {"abv": round(abv, 2), "rating_count": int(count), "rating_mean": mean}
        yield Listing(makers[brewery], str(number), name, styles.resolve(style).name, **figures)


def _crowd(data_sets: Collection[str]) -> pd.DataFrame:
    """Each beer's number of ratings and their mean, from training users only."""
    names = next((found for pooled in _RATED_SETS if (found := [name for name in pooled if name in data_sets])), [])
    if not names:
        return pd.DataFrame({"size": [], "mean": []}, index=pd.Index([], dtype="int32"))
    ratings = pd.concat([store.load(name, [USER, BEER_ID, RATING]) for name in names]).dropna()
    training = ratings[folds(ratings[USER]) != TEST_FOLD].drop_duplicates([USER, BEER_ID])
    crowd: pd.DataFrame = training.groupby(BEER_ID)[RATING].agg(["size", "mean"])
    return crowd


def _brewerydb() -> Iterator[Listing]:
    of_maker, of_beer = [BREWERY_ID, BREWERY, COUNTRY, STATE], [BEER_ID, BEER, STYLE, ABV, IBU, SRM, RETIRED]
    beers = store.load(store.BREWERYDB, [*of_maker, *of_beer]).dropna(subset=[BEER, BREWERY_ID])
    beers = beers.fillna(dict.fromkeys([BREWERY, COUNTRY, STATE, STYLE], ""))
    makers = {
        code: Maker(ListingSource.BREWERYDB, code, name, *tidy_place(country, state))
        for code, name, country, state in _values(beers.drop_duplicates(BREWERY_ID), of_maker)
    }
    for brewery, code, name, style, *figures in _values(beers, [BREWERY_ID, *of_beer]):
        yield Listing(makers[brewery], code, name, _style_of(name, style), *figures)


def _style_of(beer: str, listed_style: str) -> str:
    """BreweryDB files many beers as "Specialty", and some bocks as bitters. The name then says more."""
    listed = styles.resolve(listed_style)
    vague = listed.name in (styles.OTHER, "Specialty Beer")
    if not vague and not (listed.family in _MISFILED_UNDER and _ENDS_IN_STYLE.search(beer)):
        return listed.name
    return style_words().style(style_words().words(beer)) or listed.name


def _values(table: pd.DataFrame, columns: list[str]) -> Iterator[tuple[Any, ...]]:
    return zip(*(table[column].tolist() for column in columns), strict=True)
