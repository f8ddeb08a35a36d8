"""Bytes to text, and text to the form in which names are compared."""

import re
import unicodedata

import charset_normalizer

from ..errors import InputError

_PLAIN_LETTERS = str.maketrans({"ø": "o", "æ": "ae", "œ": "oe", "ł": "l", "đ": "d", "'": "", "’": "", "`": ""})


def decode(data: bytes) -> str:
    # Without the isolation, short Windows files are taken for other code pages.
    best = charset_normalizer.from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"]).best()
    if best is None:
        raise InputError("This is not a text file in UTF-8, UTF-16 or Windows-1252.")
    return str(best)


def simplify(name: str) -> str:
    """Lower-case words without accents or punctuation: "Früh's Kölsch!" becomes "fruhs kolsch"."""
    letters = unicodedata.normalize("NFKD", name.casefold().translate(_PLAIN_LETTERS))
    return " ".join(re.findall(r"[^\W_]+", re.sub("[\u0300-\u036f]", "", letters)))
