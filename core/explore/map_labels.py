"""Which styles on the map can be named without their names overlapping, and where."""

from collections.abc import Sequence
from typing import Final, NamedTuple

import numpy as np
import pandas as pd

_WIDTH: Final = 1 / 3
"""Of a label, as a share of the map's, on a phone."""
_NUDGES: Final = (0, -1, 1, -2, 2, -3, 3)
"""In lines, for a name that must be shown."""


class Label(NamedTuple):
    style: str
    x: float
    y: float
    direction: int
    """1 if it runs to the right of its dot, and -1 if to the left."""


def placed(table: pd.DataFrame, wanted: Sequence[str], line_share: float) -> list[Label]:
    """The `wanted` names, then the most reviewed ones', each at its own height. A line is `line_share` of the map."""
    names, xs, ys = table["style"].tolist(), table["x"].to_numpy(), table["y"].to_numpy()
    line, middle = np.ptp(ys) * line_share, (xs.max() + xs.min()) / 2
    labels: list[Label] = []
    for style in dict.fromkeys([*wanted, *names]):
        x, y = float(xs[names.index(style)]), float(ys[names.index(style)])
        heights = (y + nudge * line * 1.01 for nudge in (_NUDGES if style in wanted else (0,)))
        free = [each for each in heights if all(abs(each - label.y) > line for label in labels)]
        direction = 1 if x < middle else -1
        along = (xs - x) * direction / np.ptp(xs)
        crosses_a_dot = ((along >= 0.02) & (along <= _WIDTH) & (abs(ys - y) < line / 2)).any()
        if free and (style in wanted or not crosses_a_dot):
            labels.append(Label(style, x, free[0], direction))
    return labels
