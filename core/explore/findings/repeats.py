"""How often reviews in a row are alike."""

from typing import Final

import pandas as pd

from ...data.columns import STYLE
from ..measures.repetition import A_DAY_OR_MORE
from .evidence import (
    DOUBT,
    ENOUGH_CASES,
    ENOUGH_EVENTS,
    INCONCLUSIVE,
    figure,
    first_row,
    is_beyond_luck,
    percent,
    top_row,
)

_SPELLED: Final = dict(enumerate(["Two", "Three", "Four", "Five", "Six", "Seven", "Eight", "Nine", "Ten"], 2))


def repetition(table: pd.DataFrame, k: int) -> str:
    """At `k`, the first attribute and any other that is further above chance; then how long runs stay above it."""
    solid = table[table["cases"] >= ENOUGH_CASES]
    if (at_k := solid[solid["k"] == k]).empty:
        return INCONCLUSIVE
    row, clear = first_row(at_k), at_k[_is_above(at_k, "random")]
    sentence = (
        f"{_SPELLED[k]} reviews in a row share a {row.attribute} {percent(row.observed)} of the time, "
        f"against {percent(row.random)} at random{_doubt(at_k[:1], 'random')}"
    )
    if clear.empty:
        return sentence
    if (other := top_row(clear.assign(lift=clear["observed"] / clear["random"]), "lift")).Index != row.Index:
        sentence += f"; they share a {other.attribute} {percent(other.observed)}, against {percent(other.random)}"
    longest = top_row(solid[_is_above(solid, "random")], "k")
    if longest.k == k:
        return sentence
    return f"{sentence}. Runs of one {longest.attribute} still beat chance at {longest.k}"


def same_again(table: pd.DataFrame, baseline: str) -> str:
    """The figure that `repetition` states for two styles in a row, as a lift over `random` or `own_mix`."""
    rows = table[(table["attribute"] == STYLE) & (table["k"] == 2)]
    if rows.empty or (row := first_row(rows)).cases < ENOUGH_CASES or not (expected := getattr(row, baseline)) > 0:
        return INCONCLUSIVE
    against = "at random" if baseline == "random" else "by each reviewer's own mix"
    return (
        f"The same style comes again {percent(row.observed)} of the time, against {percent(expected)} {against}: "
        f"a lift of {row.observed / expected:.1f}{_doubt(rows, baseline)}"
    )


def gaps(by_gap: pd.DataFrame) -> str:
    """The attribute that repeats most a day or more later, there and at the shortest gap."""
    solid = by_gap[by_gap["cases"] >= ENOUGH_CASES]
    if not (by_gap["gap"] == A_DAY_OR_MORE).any():
        return "No two reviews in a row are a day or more apart, so there is nothing to compare a session with"
    if not (is_apart := solid["gap"] == A_DAY_OR_MORE).any():
        return INCONCLUSIVE
    is_clear = (solid["excess_low"] > 0) & _is_above(solid, "own_mix")
    soonest = solid[is_clear & solid["gap"].isin(("Under 1 hour", "Same day"))]
    if (lasting := solid[is_clear & is_apart]).empty:
        none_later = "nothing clearly repeats more than a reviewer's own mix would make it"
        if soonest.empty:
            return f"A day or more later, {none_later}"
        row = top_row(soonest, "excess")
        return f"In one sitting the {row.attribute} repeats {_points(row.excess)} above own mix; later, {none_later}"
    row = top_row(lasting, "excess")
    if not is_beyond_luck(row.excess, row.excess_low, row.excess_high):
        return f"A day or more later the {row.attribute} still repeats {_points(row.excess)} above own mix{DOUBT}"
    at_once = soonest["excess"][soonest["attribute"] == row.attribute]
    return (
        f"It is not only same-day tasting: a day or more later the {row.attribute} still repeats "
        f"{_points(row.excess)} above a reviewer's own mix"
        + (f", against {_points(at_once.iloc[0])} in one sitting" if len(at_once) else "")
    )


def _points(share: float) -> str:
    return f"{figure(share * 100, '.1f')} points"


def _is_above(rows: pd.DataFrame, baseline: str) -> pd.Series:
    return (rows["observed_low"] > rows[baseline]) & ((rows["observed"] * rows["cases"]).round() >= ENOUGH_EVENTS)


def _doubt(row: pd.DataFrame, baseline: str) -> str:
    """Some people avoid repeating themselves, and that is no more chance than a habit is."""
    return "" if (_is_above(row, baseline) | (row["observed_high"] < row[baseline])).all() else DOUBT
