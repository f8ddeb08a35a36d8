"""The beers that the rows of a user's table describe."""

import math
from typing import Final

import pandas as pd

from ...data.columns import ABV, BEER, BREWERY, COUNTRY, IBU, SCORE, STYLE
from ...data.tables.beer_table import BeerTable
from ...data.text import simplify
from ..profile.answers import MAX_NAME_CHARACTERS, Beer

_TOTALS: Final = frozenset({"total", "totals", "grand total", "sum", "average", "mean", "summe", "gesamt"})


def without_total(table: BeerTable) -> BeerTable:
    """A spreadsheet's last row is often a sum, which would pass for a beer and upset the rating scale."""
    last = table.rows.iloc[-1]
    if len(table.rows) == 1 or simplify(last[BEER]) not in _TOTALS or last.reindex([BREWERY, STYLE]).notna().any():
        return table
    return BeerTable(table.rows[:-1], (*table.notes, f"The last row, “{last[BEER]}”, was skipped as a summary."))


def beers_in(rows: pd.DataFrame, *, zero_abv_is_unknown: bool) -> list[Beer]:
    """On a tap list 0% means alcohol-free; Untappd writes it for any beer whose strength nobody has entered."""
    table = rows.reindex(columns=[BEER, BREWERY, STYLE, ABV, IBU, SCORE, COUNTRY])
    if zero_abv_is_unknown:
        table[ABV] = table[ABV].mask(table[ABV] == 0)
    return [
        Beer(
            _text(name),
            _text(brewery),
            _text(style),
            figure(abv),
            figure(ibu),
            "",
            figure(score) or None,
            _text(country),
        )
        for name, brewery, style, abv, ibu, score, country in table.to_numpy(object).tolist()
    ]


def figure(value: float) -> float | None:
    return None if math.isnan(value) else round(float(value), 2)


def _text(value: object) -> str:
    return value[:MAX_NAME_CHARACTERS] if isinstance(value, str) else ""
