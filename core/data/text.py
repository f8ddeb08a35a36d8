"""Bytes to text, and text to the form in which names are compared."""

import html
import math
import re
import unicodedata

import charset_normalizer

from ..errors import InputError

_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
_WORD = re.compile(r"[^\W_]+")
_PLAIN_LETTERS = str.maketrans({"ø": "o", "æ": "ae", "œ": "oe", "ł": "l", "đ": "d", "’": ""})


def decode(data: bytes) -> str:
    """The first of our encodings that fits. The library's own ranking garbles short files: "£6" becomes "Â£6"."""
    fitting = charset_normalizer.from_bytes(
        data, cp_isolation=_ENCODINGS, threshold=math.inf, preemptive_behaviour=False
    )
    if not fitting:
        raise InputError("This is not a text file in UTF-8, UTF-16 or Windows-1252.")
    return str(min(fitting, key=lambda match: _ENCODINGS.index(match.encoding)))


def encodable(text: str) -> str:
    """JSON can spell half of a surrogate pair, which no encoding can hold."""
    return text.encode(errors="replace").decode()


def clean_name(name: str) -> str | None:
    """Without HTML entities or stray spaces; None if nothing is left."""
    # html.unescape alone would also turn the "&not" of "Hops&nothing" into a sign.
    unescaped = re.sub(r"&#?\w{1,10};", lambda entity: html.unescape(entity[0]), name) if "&" in name else name
    return " ".join(unescaped.split()) or None


def simplify(name: str) -> str:
    """Lower-case words without accents or punctuation: "Früh's Kölsch!" becomes "fruhs kolsch"."""
    letters = name.casefold().replace("'", "").replace("`", "")
    if not letters.isascii():
        letters = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", letters.translate(_PLAIN_LETTERS)))
    return " ".join(_WORD.findall(letters))
