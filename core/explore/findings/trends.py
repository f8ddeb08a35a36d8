"""What rises and falls over the years, and with the seasons."""

import calendar
from collections import Counter
from typing import Final

import pandas as pd

from ...wording import listed
from ..measures.kinds import KINDS
from .course import Course
from .evidence import (
    ENOUGH_CASES,
    ENOUGH_EVENTS,
    INCONCLUSIVE,
    doubt_of_count,
    first_row,
    is_count_beyond_luck,
    left_off_note,
    percent,
    top_row,
)

_CLEAR_SEASON: Final = 1.1
"""The lift that a month's interval must clear to be called a season."""
_SEASONS_SHOWN: Final = 12
_WAYS: Final = {1: "up", -1: "down"}


def movers(trends: pd.DataFrame) -> list[str]:
    """The three styles that gain most from the first third of the periods to the last, and the two that lose most."""
    counts = trends[~trends["thin"]].pivot(index="period", columns="style", values="reviews")
    third = max(len(counts) // 3, 1)
    early, late = (part.sum() / part.to_numpy().sum() for part in (counts[:third], counts[-third:]))
    styles = (late - early).sort_values(ascending=False).index.tolist()
    return list(dict.fromkeys(styles[:3] + styles[-2:]))


def trend(trends: pd.DataFrame, styles: list[str]) -> str:
    """The course of the one of `styles` that moves most, and which way the others tend."""
    drawn = trends.assign(total=trends.groupby("period")["reviews"].transform("sum"))[~trends["thin"]]
    courses = {
        str(style): Course.of(rows, "share", "total", "in " + rows["period"], percent)
        for style, rows in drawn[drawn["style"].isin(styles) & (drawn["total"] >= ENOUGH_CASES)].groupby("style")
        if len(rows) > 1 and rows["reviews"].max() >= ENOUGH_EVENTS
    }
    if not courses:
        return "No style has enough reviews in two periods to show a trend"
    if len(courses) > 1 and not any(course.turns or course.tendency for course in courses.values()):
        return "None of these styles' shares clearly changes over time"
    leader = max(courses, key=lambda style: (courses[style].largest_move, abs(courses[style].tendency)))
    sentence = f"The share of {leader} {courses.pop(leader)}"
    tendencies = Counter(course.tendency for course in courses.values())
    ways = [
        f"{count} {'trends' if count == 1 else 'trend'} {way}"
        for sign, way in _WAYS.items()
        if (count := tendencies[sign])
    ]
    return f"{sentence}. Of the others, {listed(ways)}" if ways else sentence


def periods_left_off(trends: pd.DataFrame) -> str:
    return left_off_note(sorted(set(trends["period"][trends["thin"]])), "reviews")


def seasons_shown(seasons: pd.DataFrame) -> pd.DataFrame:
    """The most seasonal styles, in the order of their surest peaks through the year."""
    peaks = seasons.sort_values("lift_low", ascending=False, kind="stable").drop_duplicates("style")
    styles = peaks.head(_SEASONS_SHOWN).sort_values("month", kind="stable")["style"]
    return seasons.set_index("style").loc[styles].reset_index()


def season(shown: pd.DataFrame) -> str:
    """Of `seasons_shown`."""
    solid = shown[(shown["lift_low"] > _CLEAR_SEASON) & (shown["reviews"] >= ENOUGH_EVENTS)]
    if solid.empty:
        return "No style has a clear season"
    # Each style has twelve chances of an interval that misses by luck.
    sure = solid[is_count_beyond_luck(solid["reviews"], solid["expected"])]
    peaks = sure if len(sure) else solid
    style = top_row(peaks, "lift_low").style
    row = top_row(peaks[peaks["style"] == style], "lift")
    verb = "peaks" if row.lift == shown["lift"][shown["style"] == style].max() else "is high"
    sentence = (
        f"{style} {verb} in {calendar.month_name[row.month]}, at {row.lift:.1f} times its usual share"
        + doubt_of_count(row.reviews, row.expected)
    )
    seasonal, drawn = sure["style"].nunique(), shown["style"].nunique()
    how_many = "all" if seasonal == drawn else f"{seasonal} of"
    return f"{sentence}; {how_many} these {drawn} have a clear peak" if seasonal > 1 else sentence


def kind_of_beer(years: pd.DataFrame, measure: str) -> str:
    """One kind's rows of `kinds_by_year`. `measure` is `share` or `rating`."""
    cases = "all_checkins" if measure == "share" else "ratings"
    if len(solid := years[years[cases] >= ENOUGH_CASES].dropna(subset=measure)) < 2:
        return INCONCLUSIVE
    show, subject = (percent, "share") if measure == "share" else ("{:.2f}".format, "mean rating")
    course = Course.of(solid, measure, cases, (f"in {year}" for year in solid["year"]), show)
    sentence = f"The {subject} of {KINDS[first_row(solid).kind]} {course}"
    return sentence + _against_all(solid["rating"] - solid["all_rating"]) if measure == "rating" else sentence


def _against_all(gaps: pd.Series) -> str:
    """The chart has all check-ins' rating too, and a kind may rise only because they do."""
    if gaps.min() * gaps.max() <= 0:
        return ""
    sizes = " to ".join(dict.fromkeys(f"{size:.2f}" for size in (gaps.abs().min(), gaps.abs().max())))
    return f". Each year it is {sizes} {'above' if gaps.min() > 0 else 'below'} all check-ins"
