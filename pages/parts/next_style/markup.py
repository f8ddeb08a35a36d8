"""The page's lists and tables as light HTML, which draws far sooner than a chart."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Final, NamedTuple

import pandas as pd

from core.data import styles
from core.data.columns import BEER, TIME
from core.next_style.drinker import Drinker, Outlook
from core.next_style.models.base import BASELINE, OURS, PAPER
from core.next_style.standings import RIVAL

from ..charts import style_colour, type_colour
from ..templates import render

KINDS: Final = {OURS: "our model", PAPER: "the paper's", BASELINE: "baseline", RIVAL: "rival"}
_TIMELINE_REVIEWS: Final = 200
_LANES: Final = 5
_IN_A_ROUND: Final = 3

Cell = tuple[str, str]
"""A figure, and the small print under it."""


class _Beer(NamedTuple):
    style: str
    detail: str = ""
    came_next: bool = False

    @property
    def srm(self) -> float:
        return styles.resolve(self.style).srm


def outlook_cards(outlook: Outlook, beers: Mapping[str, Sequence[tuple[str, str]]]) -> str:
    return render(
        "next_style/outlook.html", outlook=outlook, beers=beers, resolve=styles.resolve, style_colour=style_colour
    )


def tapped_round(names: Sequence[str]) -> str:
    return render("next_style/round.html", beers=map(_Beer, names))


def last_round(drinker: Drinker, known: int) -> str:
    """The last few of the first `known` beers, then the one that really came next, if any did."""
    names, times = drinker.log[BEER].array, drinker.log[TIME].array
    beers = [
        _Beer(drinker.style_name(row), _day(times[row]) + ("" if pd.isna(name) else f" · {name}"), row == known)
        for row in range(max(0, known - _IN_A_ROUND), min(known + 1, len(drinker)))
        for name in [names[row]]
    ]
    return render("next_style/round.html", beers=beers)


def timeline(drinker: Drinker, known: int) -> str:
    """A tick a beer, in order, in a lane for each of the drinker's commonest types, around the chosen point."""
    start = max(0, min(known - _TIMELINE_REVIEWS * 3 // 4, len(drinker) - _TIMELINE_REVIEWS))
    rows = range(len(drinker))[start : start + _TIMELINE_REVIEWS]
    lanes: dict[str, list[int]] = {name: [] for name in drinker.commonest_types[:_LANES]}
    for offset, kind in enumerate(drinker.types[rows.start : rows.stop]):
        lanes.setdefault(kind if kind in lanes else "Other types", []).append(offset)
    times = drinker.log[TIME].array
    return render(
        "next_style/timeline.html",
        start=start,
        count=len(rows),
        known=known,
        lanes=[(name, type_colour(name), ticks) for name, ticks in lanes.items()],
        ends=[_day(times[rows[0]]), _day(times[rows[-1]])],
    )


def table(headings: Sequence[str], rows: Iterable[Sequence[Cell]], highlighted: str = "") -> str:
    return render("next_style/table.html", headings=headings, rows=rows, highlighted=highlighted)


def _day(time: pd.Timestamp) -> str:
    return f"{time.day} {time:%b %Y}"
