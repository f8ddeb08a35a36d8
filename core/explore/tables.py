"""Every table that Explore makes. A line in `TABLES` puts one in the command's output and in the shipped results."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import Final

import pandas as pd

from ..progress import Progress, in_steps, silent
from . import careers, information, pairs, repetition, summary, trends
from .tracks import MAX_K
from .view import TooLittleDataError, View

Outcome = pd.DataFrame | str
"""A table, or the reason why this view cannot give it."""


@dataclass(frozen=True)
class Table:
    doing: str
    make: Callable[[View, int, Progress], pd.DataFrame]


def _unseeded(make: Callable[[View], pd.DataFrame]) -> Callable[[View, int, Progress], pd.DataFrame]:
    return lambda view, seed, progress: make(view)


TABLES: Final = {
    "summary": Table("Counting reviews", _unseeded(summary.summary)),
    "information": Table("Measuring information", information.information),
    "repetition_detail": Table("Counting repeats", repetition.repetition),
    "repetition_by_gap": Table("Timing repeats", repetition.repetition_by_gap),
    "transitions": Table("Finding what follows what", _unseeded(pairs.transitions)),
    "career_entropy": Table("Following careers", careers.career_entropy),
    "variety": Table("Counting variety", _unseeded(careers.variety)),
    "experience": Table("Following strength and ratings", _unseeded(careers.experience)),
    "taste_shift": Table("Following tastes", _unseeded(careers.taste_shift)),
    "trends": Table("Finding trends", _unseeded(lambda view: trends.trends(trends.monthly_counts(view)))),
    "seasons": Table("Finding seasons", _unseeded(lambda view: trends.seasons(trends.monthly_counts(view)))),
    "style_map": Table("Mapping styles", _unseeded(pairs.style_map)),
}

EXTRACTS: Final = {
    "mutual_information": ("information", ["attribute", "k", "bits", "shuffled_bits"]),
    "repetition": ("repetition_detail", ["attribute", "k", "observed", "random"]),
}
"""The paper's two figures: the table that each is cut from, and the columns on which scripts rely."""


def make(name: str, view: View, seed: int = 0, progress: Progress = silent) -> Outcome:
    table = TABLES[name]
    progress(table.doing, 0)
    try:
        return table.make(view, seed, lambda _, done: progress(table.doing, done))
    except TooLittleDataError as error:
        return str(error)


def make_all(view: View, seed: int = 0, progress: Progress = silent) -> dict[str, Outcome]:
    return {name: make(name, view, seed, step) for name, step in in_steps(progress, TABLES)}


def with_extracts(outcomes: dict[str, Outcome]) -> dict[str, Outcome]:
    """Adds `EXTRACTS`, which keep their columns even when there are no rows."""
    extracts: dict[str, Outcome] = {}
    for name, (whole_name, columns) in EXTRACTS.items():
        if (whole := outcomes.get(whole_name)) is not None:
            extracts[name] = pd.DataFrame(columns=columns) if isinstance(whole, str) else whole[columns]
    return extracts | outcomes


def narrowed(table: pd.DataFrame, attributes: Collection[str], max_k: int = MAX_K) -> pd.DataFrame:
    """The rows for these attributes, or for all if none is named, up to `max_k`."""
    if attributes and "attribute" in table:
        table = table[table["attribute"].isin(attributes)]
    return table[table["k"] <= max_k] if "k" in table else table
