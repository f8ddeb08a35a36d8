"""The page's read-only cards."""

from collections.abc import Mapping, Sequence
from typing import Final, NamedTuple

import pandas as pd

from core.data import styles
from core.data.columns import BEER, TIME
from core.next_style.leaderboard import RIVAL
from core.next_style.models.base import BASELINE, OURS, PAPER
from core.next_style.user_history import Forecast, UserHistory

from ..charts import style_colour
from ..templates import render

KINDS: Final = {OURS: "our model", PAPER: "the paper's", BASELINE: "baseline", RIVAL: "rival"}
_IN_A_ROUND: Final = 3


class _Beer(NamedTuple):
    style: str
    detail: str = ""
    came_next: bool = False

    @property
    def srm(self) -> float:
        return styles.resolve(self.style).srm


def forecast_cards(forecast: Forecast, beers: Mapping[str, Sequence[tuple[str, str]]]) -> str:
    return render(
        "next_style/forecast.html", forecast=forecast, beers=beers, resolve=styles.resolve, style_colour=style_colour
    )


def tapped_round(names: Sequence[str]) -> str:
    return render("next_style/round.html", beers=map(_Beer, names))


def last_round(person: UserHistory, known: int) -> str:
    """The last few of the first `known` beers, then the one that really came next, if any did."""
    names, times = person.log[BEER].array, person.log[TIME].array
    beers = [
        _Beer(person.style_name(row), day(times[row]) + ("" if pd.isna(name) else f" · {name}"), row == known)
        for row in range(max(0, known - _IN_A_ROUND), min(known + 1, len(person)))
        for name in [names[row]]
    ]
    return render("next_style/round.html", beers=beers)


def day(time: pd.Timestamp) -> str:
    return f"{time.day} {time:%b %Y}"
