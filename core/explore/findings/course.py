"""The course of a whole curve: where it rises and where it falls, not only how its two ends compare."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from statistics import NormalDist
from typing import Final

import numpy as np
import pandas as pd

from ...arrays import Floats
from ..measures.intervals import Z_95

SMALLEST_MOVE: Final = 0.15
"""Of the curve's range. In a large log every wiggle is clear, and the eye passes over those below this."""
_MOST_MOVES: Final = 3
_CLEAR_SLOPE: Final = 3
"""Standard errors."""


@dataclass(frozen=True)
class Course:
    """Points in their order along the axis."""

    places: list[str]
    """As "in 2010"."""
    values: Floats
    errors: Floats
    cases: Floats
    show: Callable[[float], str]

    @classmethod
    def of(
        cls, rows: pd.DataFrame, column: str, cases: str, places: Iterable[str], show: Callable[[float], str]
    ) -> "Course":
        """`column` has an interval. A point that lacks one is clearly apart from no other."""
        values, low, high = (rows[column + suffix].to_numpy(float) for suffix in ("", "_low", "_high"))
        errors = np.nan_to_num(np.maximum(high - values, values - low) / Z_95, nan=np.inf)
        return cls(list(places), values, errors, rows[cases].to_numpy(float), show)

    @cached_property
    def turns(self) -> list[int]:
        """The points of the zigzag that goes furthest up and down by clear moves. Empty if there is no such move."""
        count, shown = len(self.values), [self.show(value) for value in self.values]
        # Any two of many points may be compared, so their intervals are widened by Bonferroni's rule.
        z = NormalDist().inv_cdf(1 - 0.05 / max(count * (count - 1), 2))
        margins, smallest = self.errors * max(z / np.sqrt(2), Z_95), SMALLEST_MOVE * float(np.ptp(self.values))
        longest = {(point, is_up): (0.0, [point]) for point in range(count) for is_up in (True, False)}
        for end in range(count):
            for start in range(end):
                move = float(self.values[end] - self.values[start])
                if abs(move) > max(margins[start] + margins[end], smallest) and shown[start] != shown[end]:
                    length, path = longest[start, move < 0]
                    if length + abs(move) > longest[end, move > 0][0]:
                        longest[end, move > 0] = (length + abs(move), [*path, end])
        length, path = max(longest.values(), key=lambda each: each[0])
        return path if length else []

    @property
    def largest_move(self) -> float:
        return float(np.abs(np.diff(self.values[self.turns])).max(initial=0))

    @property
    def tendency(self) -> int:
        """1 or -1 if a line through the points, weighted by their cases, clearly slopes over much of their range."""
        steps = np.arange(len(self.values)) - np.average(np.arange(len(self.values)), weights=self.cases)
        if len(steps) < 2 or np.isinf(self.errors).any():
            return 0
        weights = self.cases * steps / (self.cases @ steps**2)
        slope, error = weights @ self.values, np.linalg.norm(weights * self.errors)
        is_large = abs(slope) * (len(steps) - 1) > max(float(np.ptp(self.values)) / 3, 1e-9)
        return int(np.sign(slope)) if is_large and abs(slope) > _CLEAR_SLOPE * error else 0

    def __str__(self) -> str:
        """What follows a singular subject, as "rises from 3.1 in 2002 to 3.6 in 2010, then levels off"."""
        if not self.turns:
            low, high = self.show(self.values.min()), self.show(self.values.max())
            if low == high:
                return f"stays at {low}"
            drift = {1: "drifts up", -1: "drifts down", 0: "shows no clear change"}[self.tendency]
            return f"{drift}, between {low} and {high}"
        if len(moves := list(pairwise(self.turns))) > _MOST_MOVES:
            overall = {1: ", upward overall", -1: ", downward overall", 0: ""}[self.tendency]
            low, high = self._point(int(self.values.argmin())), self._point(int(self.values.argmax()))
            return f"goes up and down between {low} and {high}{overall}"
        # A first move that few cases make is told as the prelude to the next.
        is_prelude = len(moves) > 1 and self._cases_in(*moves[0]) < self._cases_in(*moves[1]) / 2
        (start, end), *later = moves[is_prelude:]
        before = [
            *([f"a {self._word(*moves[0])} from {self._point(moves[0][0])}"] if is_prelude else []),
            *([f"a less certain {self._point(0)}"] if self._strays(0, self.turns[0]) else []),
        ]
        aside = f" (after {' and '.join(before)})" if before else ""
        return ", ".join(
            [
                f"{self._word(start, end)}s from {self._point(start)}{aside} to {self._point(end)}",
                *(f"then {self._word(*move)}s to {self._point(move[1])}" for move in later),
                *self._ending(),
            ]
        )

    def _ending(self) -> list[str]:
        last = self.turns[-1]
        if self._strays(-1, last):
            return [f"then a less certain {self._point(-1)}"]
        if len(rest := self.values[last + 1 :]) < 2:
            return [f"and ends at {self._point(-1)}"] if len(rest) else []
        is_level = np.abs(rest - self.values[last]).max() <= SMALLEST_MOVE * np.ptp(self.values)
        return ["then levels off" if is_level else "with no clear change after"]

    def _strays(self, end: int, turn: int) -> bool:
        """Whether an end of the curve catches the eye, though no clear move leads to it."""
        return bool(abs(self.values[end] - self.values[turn]) > 2 * SMALLEST_MOVE * np.ptp(self.values))

    def _point(self, point: int) -> str:
        return f"{self.show(self.values[point])} {self.places[point]}"

    def _word(self, start: int, end: int) -> str:
        return "rise" if self.values[end] > self.values[start] else "fall"

    def _cases_in(self, start: int, end: int) -> float:
        return float(self.cases[start : end + 1].sum())
