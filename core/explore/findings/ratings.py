"""How beers are rated, net of each reviewer's generosity."""

from functools import partial
from typing import Any, Final

import pandas as pd

from ..measures.ratings import BANDS, ORDERED
from .course import Course
from .evidence import DOUBT, ENOUGH_CASES, figure, is_beyond_luck, left_off_note, plural

_PLACES: Final = {"strength": "at {}", "year": "in {}", "experience": "for reviews {}"}
_AT_EACH_END: Final = 7
_signed: Final = partial(figure, form="+.2f")


def shown(table: pd.DataFrame) -> pd.DataFrame:
    """The rows to draw. Of many names, the surest highs and lows, and first those that a title could quote."""
    rows = table.dropna(subset="net")
    if table.columns[0] in ORDERED or len(rows) <= 2 * _AT_EACH_END:
        return rows
    ranked = rows.assign(solid=rows["reviews"] >= ENOUGH_CASES, depth=-rows["net_high"])
    highs, lows = (ranked.nlargest(_AT_EACH_END, ["solid", bound]).index for bound in ("net_low", "depth"))
    return rows.loc[highs.union(lows)]


def left_off(table: pd.DataFrame, summary: pd.Series) -> str:
    """The bands, or the years of the log that `summary` sums up, which have no point on the chart."""
    grouping = str(table.columns[0])
    first, last = (int(summary[end][:4]) for end in ("first_day", "last_day"))
    every = {**BANDS, "year": [str(year) for year in range(first, last + 1)]}.get(grouping, [])
    drawn = set(shown(table)[grouping])
    return left_off_note([name for name in every if name not in drawn], "ratings or reviewers")


def finding(table: pd.DataFrame) -> str:
    grouping = str(table.columns[0])
    solid = table[table["reviews"] >= ENOUGH_CASES].dropna()
    if solid.empty:
        return f"No {grouping} has enough ratings to draw a conclusion from"
    if grouping in ORDERED and len(solid) > 1:
        places = (_PLACES[grouping].format(name.lower()) for name in solid[grouping])
        return f"Net of generosity, the rating {Course.of(solid, 'net', 'reviews', places, _signed)}"
    above, below = solid[solid["net_low"] > 0], solid[solid["net_high"] < 0]
    surest = pd.concat([above.nlargest(1, "net_low"), below.nsmallest(1, "net_high")])
    if surest.empty:
        return f"No {grouping} is clearly rated above or below the same reviewers' average"
    rows: list[Any] = list(surest.itertuples())
    claims = "; ".join(
        f"{row[1]} is rated {abs(row.net):.2f} {'above' if row.net > 0 else 'below'}"
        + ("" if index else " the same reviewers' average")
        + ("" if len(solid) == 1 or is_beyond_luck(row.net, row.net_low, row.net_high) else DOUBT)
        for index, row in enumerate(rows)
    )
    if len(above) + len(below) == len(surest):
        return claims
    return f"{claims}. In all, {len(above)} of {len(solid)} {plural(grouping)} are clearly above and {len(below)} below"
