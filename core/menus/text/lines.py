"""A menu's text as lines, within the limits of what is read."""

import re
import unicodedata
from typing import Final

from ...catalogue import Catalogue
from ...data import limits
from ..servings import with_litres
from .twins import without_offer

MAX_LINES: Final = 5000
MAX_CHARACTERS: Final = 2_000_000
LONGEST_LINE: Final = 2000
"""Only a description runs so long, and the rest of it says nothing more about its beer."""

_COLOUR_CODE: Final = re.compile(r"\x1b\[[\d;]*m")
_PLAIN: Final = str.maketrans(
    dict.fromkeys("\u00a0\u2002\u2003\u2009\u202f\u3000", " ")
    | dict.fromkeys("\u200b\u200e\u200f\ufeff\u00ad®™", "")
    | {"ﬁ": "fi", "ﬂ": "fl", "ﬀ": "ff"}
)


def check_length(text: str) -> None:
    limits.check(len(text), MAX_CHARACTERS, "characters in a tap list")


def lines_of(text: str, catalogue: Catalogue) -> list[str]:
    check_length(text)
    tidied = unicodedata.normalize("NFC", _COLOUR_CODE.sub("", text)).translate(_PLAIN)
    lines = [without_offer(with_litres(line[:LONGEST_LINE])).rstrip() for line in tidied.splitlines()]
    filled = [line for line in lines if line]
    limits.check(len(filled), MAX_LINES, "lines in a tap list")
    # "Guinness, Duvel, Stone IPA" is three beers, and "Guinness, Irish Stout, 4.2%" is one.
    names = re.split(r";|,(?!\d)", filled[0]) if len(filled) == 1 else []
    return names if len({catalogue.match(name) for name in names} - {None}) > 1 else lines
