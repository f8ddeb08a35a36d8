"""How much a claim must rest on, and how its figures are written."""

from collections.abc import Sequence
from typing import Any, Final

import numpy as np
import pandas as pd

from ...data.columns import BREWERY, FAMILY, LOCATION
from ...wording import listed
from ..measures.intervals import Z_95

ENOUGH_CASES: Final = 30
"""No sentence quotes a mean or a share of fewer cases than this."""
ENOUGH_EVENTS: Final = 10
"""Nor does it name a pair, a peak or a change that rests on fewer reviews of the style than this."""
INCONCLUSIVE: Final = "There are too few reviews here to draw a conclusion from"
DOUBT: Final = ", which could be chance"
_BEYOND_LUCK: Final = 4
"""Standard errors that the best of a thousand or so candidates must reach, as it would reach three by luck."""
_MOST_NAMED: Final = 6
_TOO_FEW: Final = "too few cases"


def figure(value: float, form: str = ".3f") -> str:
    """`form` may start with a plus. What rounds to zero has no sign."""
    if np.isnan(value):
        return _TOO_FEW
    unsigned = f"{value:z{form.removeprefix('+')}}"
    return f"{value:{form}}" if unsigned.strip("0.%") else unsigned


def percent(share: float) -> str:
    """Two or three significant figures, however small the share."""
    if 0 < abs(share) < 1e-6:
        return "under 0.0001%"
    decimals = 1 - int(np.floor(np.log10(abs(share) * 100))) if 0 < abs(share) < 0.01 else 1
    return figure(share, f".{decimals}%")


def with_interval(row: pd.Series, column: str, form: str = ".3f") -> str:
    """As "0.046 (0.036 to 0.058)"."""
    value, low, high = (figure(row[column + suffix], form) for suffix in ("", "_low", "_high"))
    if value in (_TOO_FEW, low) and value == high:
        return value
    return f"{value} ({'no interval' if low == _TOO_FEW else f'{low} to {high}'})"


def plural(noun: str) -> str:
    return f"{noun[:-1]}ies" if noun in (BREWERY, FAMILY) else f"{noun}s"


def left_off_note(names: Sequence[str], lacking: str) -> str:
    named = [*names[:_MOST_NAMED], *([f"{len(names) - _MOST_NAMED} more"] if len(names) > _MOST_NAMED else [])]
    return f"Left off for having too few {lacking}: {listed(named)}." if names else ""


def window(attribute: str, k: int) -> str:
    if attribute == LOCATION:
        return "the reviewer's location"
    return f"the last {attribute}" if k == 1 else f"the last {k} {plural(attribute)}"


def is_beyond_luck(value: float, low: float, high: float) -> bool:
    """Whether the most extreme of many figures is too far from zero to be only that."""
    return abs(value) > _BEYOND_LUCK * (high - low) / (2 * Z_95)


def is_count_beyond_luck(count: Any, expected: Any) -> Any:
    """Whether a count, or each of a column of them, is far from what a Poisson variable would give, by its deviance."""
    return 2 * (count * np.log(count / expected) - count + expected) > _BEYOND_LUCK**2


def doubt_of_count(count: int, expected: float) -> str:
    return "" if is_count_beyond_luck(count, expected) else f", though {count:,} cases could be luck"


def first_row(table: pd.DataFrame) -> Any:
    return next(table.itertuples())


def top_row(table: pd.DataFrame, column: str) -> Any:
    return first_row(table.sort_values(column, ascending=False, kind="stable"))
