"""The beers that the rows of a user's table describe."""

import math

import pandas as pd

from ..data.columns import ABV, BEER, BREWERY, IBU, STYLE
from .profile import MAX_NAME_CHARACTERS, Beer


def beers_in(rows: pd.DataFrame, *, zero_abv_is_unknown: bool) -> list[Beer]:
    """On a tap list 0% means alcohol-free; Untappd writes it for any beer whose strength nobody has entered."""
    table = rows.reindex(columns=[BEER, BREWERY, STYLE, ABV, IBU])
    if zero_abv_is_unknown:
        table[ABV] = table[ABV].mask(table[ABV] == 0)
    return [
        Beer(_text(name), _text(brewery), _text(style), figure(abv), figure(ibu))
        for name, brewery, style, abv, ibu in table.itertuples(index=False)
    ]


def figure(value: float) -> float | None:
    return None if math.isnan(value) else round(float(value), 2)


def _text(value: object) -> str:
    return value[:MAX_NAME_CHARACTERS] if isinstance(value, str) else ""
