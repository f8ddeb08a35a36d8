"""What people and programs call each column."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Final

from ..columns import (
    ABV,
    BEER,
    BEER_ID,
    BREWERY,
    BREWERY_ID,
    COUNTRY,
    IBU,
    LOCATION,
    PRICE,
    RATING,
    STATE,
    STYLE,
    TIME,
    USER,
)
from ..text import simplify

LABELS: Final = {
    BEER: "beer name",
    BREWERY: "brewery",
    STYLE: "style",
    RATING: "rating",
    TIME: "date",
    ABV: "ABV",
    IBU: "IBU",
    PRICE: "price",
    USER: "user",
}
"""The columns that a person may pick by hand, in their words."""

# Best first. Nothing else in a file is kept, which is how comments, venues and friends are dropped.
_SPELLINGS: Final = {
    USER: "reviewprofilename username user userid reviewer drinker person profilename who",
    TIME: "reviewtime createdat datetime timestamp checkindate checkintime date when datum day dateadded time",
    BEER: "beername beer name bier biere cerveza title product",
    BREWERY: "breweryname brewery brewer brauerei brasserie producer",
    STYLE: "beerstyle style stylename beertype stil biersorte type",
    ABV: "beerabv abv alcohol alc alcoholbyvolume strength alkohol",
    IBU: "beeribu ibu ibus bitterness",
    RATING: "reviewoverall ratingscore myrating yourrating rating myscore score stars overall liked bewertung",
    PRICE: "price cost preis prix",
    COUNTRY: "brewerycountry country",
    STATE: "brewerystate state",
    LOCATION: "userlocation location",
    BEER_ID: "beerbeerid",
    BREWERY_ID: "breweryid",
}
_KNOWN: Final = frozenset(" ".join(_SPELLINGS.values()).split())


@lru_cache(maxsize=4096)
def heading_key(heading: str) -> str:
    """Without case, spacing or a unit: "Beer ABV (%)" becomes "beerabv"."""
    return simplify(re.split(r"[(\[]", heading[:100])[0]).replace(" ", "")


def count_known(cells: Sequence[str]) -> int:
    return len({heading_key(cell) for cell in cells} & _KNOWN)


def recognise(headings: Sequence[str]) -> dict[str, list[str]]:
    """For each of our columns that the file has, the headings that fit it best: several means a tie."""
    found = {}
    for column, spellings in _SPELLINGS.items():
        matches = ([heading for heading in headings if heading_key(heading) == key] for key in spellings.split())
        if best := next(filter(None, matches), None):
            found[column] = best
    # Only BeerAdvocate's ids mean anything to the models; Untappd's brewery_id is another numbering.
    if BEER_ID not in found:
        found.pop(BREWERY_ID, None)
    return found
