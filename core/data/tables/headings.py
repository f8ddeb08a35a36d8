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
    SCORE,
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
    SCORE: "crowd's score",
    USER: "user",
    LOCATION: "user's location",
    COUNTRY: "brewery's country",
    STATE: "brewery's state",
    BEER_ID: "BeerAdvocate beer id",
    BREWERY_ID: "BeerAdvocate brewery id",
}
"""The columns that a person may pick by hand, in their words."""

# Best first. Nothing else in a file is kept, which is how comments, venues and friends are dropped.
_SPELLINGS: Final = {
    USER: "reviewprofilename username user userid reviewer reviewerid reviewedby ratedby drinker person profilename "
    "member memberid taster rater who benutzer",
    TIME: "reviewtime createdat datetime timestamp checkindate checkintime firsthad firstcreatedat date when datum "
    "day dateadded time",
    BEER: "beername beer name bier biere cerveza title product nom nombre nome naam navn namn nazev birra pivo",
    BREWERY: "breweryname brewery brewer brewedby brauerei brasserie brouwerij producer "
    "cerveceria birrificio pivovar bryggeri",
    STYLE: "beerstyle style stylename beertype stil biersorte estilo stile stijl styl type",
    ABV: "beerabv abv alcohol alc alcoholbyvolume strength alkohol alcool degre graduacion gradazione",
    IBU: "beeribu ibu ibus bitterness",
    RATING: "reviewoverall ratingscore myrating yourrating rating myscore score stars overall liked bewertung",
    SCORE: "globalratingscore globalrating globalscore",
    PRICE: "price cost preis prix prijs precio prezzo pris cena",
    COUNTRY: "brewerycountry country",
    STATE: "brewerystate state",
    LOCATION: "userlocation location",
    BEER_ID: "beerbeerid",
    BREWERY_ID: "breweryid",
}
_FILLER: Final = frozenset({"my", "your", "the", "of", "s", "name", "overall", "personal", "given", "beer", "review"})
"""Words without which a heading means the same: "Reviewer name", "Overall rating"."""
_HELD: Final = {
    "beer": {
        **dict.fromkeys(("name", "title"), "beername"),
        **dict.fromkeys(("style", "type"), "beerstyle"),
        **dict.fromkeys(("ratingscore", "globalrating", "globalratingscore"), "globalratingscore"),
        **{key: key for key in ("abv", "ibu", "brewery", "breweryname", "rating")},
    },
    "brewery": {"name": "breweryname", "country": "country", "countryname": "country", "state": "state"},
    "style": {"name": "beerstyle"},
    "user": {"name": "username", "id": "userid", "uid": "userid", "location": "location"},
}
"""The spelling that stands for each field of an object in a row, as in "beer.name". A beer's own date is not here."""
OUTER: Final = "outer"
"""Before the fields of an object that holds a list of rows. Its name is not the beer's, but its user is theirs."""
_WRAPPERS: Final = frozenset({"checkin", "review", "fields", "attributes", "node"})
_SCALE: Final = re.compile(r"(?i)(/|out of|\d\s?(-|–|to))\s?(5|10|20|100)\s*$")
"""After a rating's heading: "Score /10", "Stars 1-5"."""
_KNOWN: Final = frozenset(" ".join(_SPELLINGS.values()).split())


@lru_cache(maxsize=4096)
def heading_key(heading: str) -> str:
    """Without case, spacing or a unit: "Beer ABV (%)" becomes "beerabv"."""
    return "".join(heading_words(heading))


def heading_words(heading: str) -> list[str]:
    name = re.split(r"[(\[]", heading[:100])[0]
    return simplify(re.sub(r"(?<=[a-z])(?=[A-Z])|['’](?=s\b)", " ", name)).split()


@lru_cache(maxsize=4096)
def _known_key(heading: str) -> tuple[str, bool]:
    """The spelling that a heading has, and whether only loosely: without its filler words, or inside an object."""
    if (key := heading_key(heading)) in _KNOWN:
        return key, False
    if scale := _SCALE.search(heading[:100]):
        key = _known_key(heading[: scale.start()])[0]
        return key if key in _SPELLINGS[RATING].split() else "", True
    *owners, field = map(heading_key, heading[:100].split("."))
    if owner := next((each for each in reversed(owners) if each in _HELD), None):
        return _HELD[owner].get(field.removeprefix(owner), ""), True
    if owners == [OUTER] and field in _SPELLINGS[USER].split():
        return field, True
    if owners and _WRAPPERS.issuperset(owners):
        return _known_key(field)[0], True
    words = heading_words(heading)
    words = ["beer"] if {*words} == {"name", "of", "beer"} else [word for word in words if word not in _FILLER]
    # "Review title" is not the beer's.
    return ("", True) if words == ["title"] else ("".join(words), True)


def count_known(cells: Sequence[str]) -> int:
    return len({_known_key(cell)[0] for cell in cells} & _KNOWN)


def headings_for(column: str, headings: Sequence[str]) -> list[str]:
    """Those that could be the column, best first."""
    keys = [(key, is_loose) for is_loose in (False, True) for key in _SPELLINGS[column].split()]
    fitting = (heading for heading in headings if _known_key(heading) in keys)
    return sorted(fitting, key=lambda heading: keys.index(_known_key(heading)))


def recognise(headings: Sequence[str]) -> dict[str, list[str]]:
    """For each of our columns that the file has, the headings that fit it best: several means a tie."""
    found = {}
    for column in _SPELLINGS:
        if fitting := headings_for(column, headings):
            found[column] = [heading for heading in fitting if _known_key(heading) == _known_key(fitting[0])]
    # Only BeerAdvocate's ids mean anything to the models; Untappd's brewery_id is another numbering.
    if BEER_ID not in found:
        found.pop(BREWERY_ID, None)
    return found
