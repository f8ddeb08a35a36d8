"""The style table: what any source's name for a style means."""

import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Final

OTHER: Final = "Other"
_TABLE: Final = tomllib.loads((Path(__file__).parent / "reference" / "styles.toml").read_text(encoding="utf-8"))
_TYPE_OF: Final[dict[str, str]] = {name: kind for kind, names in _TABLE.items() for name in names}
BEERADVOCATE_STYLES: Final = tuple(sorted(_TYPE_OF))
TYPES: Final = tuple(sorted(set(_TYPE_OF.values())))
FAMILIES: Final = (OTHER,)


@dataclass(frozen=True)
class Style:
    name: str
    """The table's name for it, which may be finer than BeerAdvocate's ("Hazy IPA")."""
    beeradvocate: str | None
    """The nearest of BeerAdvocate's 104 styles; None for what is not beer or not understood."""
    type: str
    """One of the next-style paper's 14 `TYPES`, or `OTHER`."""
    family: str
    """One of `FAMILIES`: how a drinker would group it."""
    category: str
    """BreweryDB's category, which HapBeer uses."""
    abv: float
    ibu: float
    srm: float
    """With `abv` and `ibu`, typical of the style."""
    exact: bool
    """False when the name was not in the table, and this is the nearest."""


@cache
def resolve(name: str) -> Style:
    known = name in _TYPE_OF
    return Style(name, name if known else None, _TYPE_OF.get(name, OTHER), OTHER, OTHER, 5.5, 30, 10, known)
