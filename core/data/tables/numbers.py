"""Numbers as people write them in a table."""

import math
import re
import unicodedata
from typing import Final

import pandas as pd

from ...errors import InputError
from ..text import simplify

_NOTHING: Final = frozenset({"", "na", "n a", "nan", "none", "null", "unknown", "tbc", "tbd", "unrated"})
# No "#": a spreadsheet's "#DIV/0!" is not zero.
_UNIT: Final = r"(?:[^\d\s.,+#-]{1,12}+\.?\s*){0,3}"
_NUMBER: Final = re.compile(rf"{_UNIT}([+-]?[\d.,][\d.,' ]*?(?:[eE][+-]?\d{{1,2}})?)(?:[.,]-)?\s*{_UNIT}")
_OUT_OF: Final = r"\s?(?:/|out of|of)\s?(5|10|20|100)$"
_VERDICTS: Final = {
    **dict.fromkeys(("like", "liked", "yes", "y", "true", "👍"), 5.0),
    **dict.fromkeys(("dislike", "disliked", "no", "n", "false", "👎"), 1.0),
}


def is_blank(text: str) -> bool:
    """Empty, or a way of saying so, such as "N/A" or "-"."""
    return simplify(text) in _NOTHING and not text.startswith(("★", "⭐", "👍", "👎"))


def parse_number(text: str) -> float:
    """Reads "5,2 %", "$7.50" and "1.234,5"; NaN for anything else.

    A lone comma or point is the decimal mark, since no strength, bitterness or rating runs to thousands.
    """
    match = _NUMBER.fullmatch(unicodedata.normalize("NFKC", text[:100]).replace("−", "-").strip())
    if not match:
        return math.nan
    digits = match[1].strip()
    if grouped := re.fullmatch(r"([+-]?\d{1,3}([ ',.])\d{3}(?:\2\d{3})*)((?!\2)[.,]\d+)?", digits):
        whole, mark, fraction = grouped.groups("")
        if fraction or mark in " '" or whole.count(mark) > 1:
            digits = whole.replace(mark, "") + fraction
    try:
        return float(digits.replace(",", "."))
    except ValueError:
        return math.nan


def parse_price(text: str) -> float:
    """No price has three decimals, so "¥1,200" and "1.200 Ft" are twelve hundred."""
    return parse_number(re.sub(r"(?<=\d)[.,](?=\d{3}(?!\d))", "", text) if not re.search(r"\b0[.,]", text) else text)


def parse_id(text: str) -> float:
    """A spreadsheet may group its digits, as it does a price's."""
    return number if (number := parse_price(text)).is_integer() else math.nan


def parse_rating(text: str) -> float:
    """Also reads "4/5", "★★★★" and "liked"."""
    if stars := re.fullmatch(r"([★⭐]+)(½?)☆*", text.replace("\ufe0f", "")):
        return len(stars[1]) + len(stars[2]) / 2
    score = re.sub(_OUT_OF, "", text[:100]).replace("½", ".5")
    return _VERDICTS.get(text.casefold(), parse_number(score))


def check_one_scale(ratings: pd.Series) -> None:
    """4/5 beside 8/10 would otherwise count as the worse beer."""
    scales = ratings[ratings.str.contains("/|of")].str.extract(_OUT_OF)[0].dropna().drop_duplicates()
    if len(scales) > 1:
        first, second = scales.index[:2]
        raise InputError(
            f"The ratings are on two scales: line {first} has {ratings[first]} and line {second} has "
            f"{ratings[second]}. Write them all on one."
        )


def as_percent(strengths: pd.Series, texts: pd.Series) -> pd.Series:
    """A spreadsheet's percent cells are saved as fractions, and no list of beers is all under 0.3%."""
    fractions = strengths.max() < 0.3 and strengths.median() >= 0.03 and not texts.str.contains("%").any()
    return (strengths * 100).round(6) if fractions and strengths.nunique() > 1 else strengths
