"""The choice of log and filters. Each control lives in the address, and Streamlit drops a value that does not fit."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from typing import Final, cast

import pandas as pd
import streamlit as st

from core.data.columns import STYLE, TIME
from core.explore import sources, tables
from core.explore.sources import Source
from core.explore.tables import Outcome
from core.explore.view import ALL_TYPES, Filters

from ..notices import data_line, explained_errors, progress_bar, show_notes
from ..text import plain
from ..uploads import current_history, history_uploader

_MOST_REVIEWS: Final = 1_000_000


@dataclass(frozen=True)
class Chosen:
    source: Source
    filters: Filters
    summary: pd.Series

    def outcome(self, name: str) -> Outcome:
        with progress_bar() as progress:
            return self.source.table(name, self.filters, progress)

    def table(self, name: str, chart: str) -> pd.DataFrame | None:
        return drawable(self.outcome(name), chart)

    def show_limits(self) -> None:
        notes = [
            self.source.about.limits,
            *([sources.TYPE_FILTER_NOTE] if self.filters.types else []),
            *([sources.FEW_REVIEWERS_NOTE] if self.summary["resampled_by"] == "time" else []),
        ]
        st.caption(f"**Limits of this log.** {plain(' '.join(notes))}")


@st.fragment
def in_fragment(show: Callable[[Chosen], None], chosen: Chosen) -> None:
    """A tab's own controls then redraw only the tab."""
    with explained_errors():
        show(chosen)


def drawable(outcome: Outcome, chart: str) -> pd.DataFrame | None:
    """The table, or None after saying why `chart` cannot be drawn."""
    if isinstance(outcome, str):
        st.info(f"**{chart}** cannot be drawn. {plain(outcome)}")
        return None
    return outcome


def choose() -> Chosen | None:
    """None while a file is awaited."""
    names = {sources.LOGS[name].title: name for name in sources.available()}
    row = st.container(horizontal=True, vertical_alignment="center")
    options = [*names, sources.UPLOAD.title]
    title = row.pills(
        "Log",
        options,
        default=options[0],
        required=True,
        key="log",
        bind="query-params",
        label_visibility="collapsed",
        wrap=True,
    )
    source = sources.stored(names[title]) if title in names else _uploaded()
    if not source:
        return None
    if title in names and (history := current_history()):
        st.markdown(f"To explore **{plain(history.file_name)}**, choose “{sources.UPLOAD.title}”.")
    if not source.has_rows and _address_needs_rows(source):
        st.warning("This address has filters that need the log itself, so they are not applied.")
    with row.popover("Filters"):
        filters = _any_filters() if source.has_rows else _precomputed_filters(source)
    with progress_bar() as progress:
        summary = cast(pd.DataFrame, source.table("summary", filters, progress)).iloc[0]
    reviews = (
        f"{summary['reviews']:,} reviews by {summary['reviewers']:,} reviewer{'s' * int(summary['reviewers'] > 1)}"
    )
    showing = f"{reviews}, {summary['first_day']} to {summary['last_day']}{_in_words(filters)}."
    if source.has_rows:
        data_line(f"Showing {showing}")
    elif own := [title for title, name in names.items() if sources.stored(name).has_rows]:
        data_line(f"Showing ready-made results from {showing} To filter by date or type, choose “{own[0]}”.")
    else:
        data_line(f"Showing ready-made results from {showing}", "Filtering by date or type needs a downloaded log")
    return Chosen(source, filters, summary)


def _uploaded() -> Source | None:
    history = history_uploader(
        "An Untappd export, or any table with a date and a style (and a user, if several)", [TIME, STYLE]
    )
    if not history:
        st.caption("Brewery, rating and location columns are used if they are there. The file is not stored.")
        return None
    if "explore" not in history.derived:
        log = history.table.as_log()
        history.derived["explore"] = (sources.uploaded(log.rows), log.notes)
    source, notes = cast(tuple[Source, tuple[str, ...]], history.derived["explore"])
    show_notes(notes)
    return source


def _address_needs_rows(source: Source) -> bool:
    has_other_minimum = st.query_params.get("min", "1") not in map(str, source.minimums)
    return has_other_minimum or any(key in st.query_params for key in ("max", "since", "until", "type"))


def _any_filters() -> Filters:
    left, right = st.columns(2)
    fewest = left.number_input("Reviewers with at least", 1, _MOST_REVIEWS, 1, key="min", bind="query-params")
    most = right.number_input(
        "and at most", 1, _MOST_REVIEWS, None, placeholder="Any number", key="max", bind="query-params"
    )
    since, until = (
        column.date_input(
            label, None, date(1900, 1, 1), date(2100, 1, 1), key, format="YYYY-MM-DD", bind="query-params"
        )
        for column, label, key in zip(st.columns(2), ("From", "To"), ("since", "until"), strict=True)
    )
    types = st.multiselect("Types", ALL_TYPES, placeholder="All types", key="type", bind="query-params")
    st.caption("Reviews are counted over the whole log. No filter makes two reviews adjacent that were not.")
    return Filters(fewest, most, since, until, tuple(sorted(types)))


def _precomputed_filters(source: Source) -> Filters:
    fewest = st.radio("Reviewers with at least", source.minimums, horizontal=True, key="min", bind="query-params")
    st.caption("Other numbers of reviews, dates and types need the log itself. They work on your own file too.")
    return Filters(fewest)


def _in_words(filters: Filters) -> str:
    parts = [
        *([f"reviewers with at least {filters.min_reviews:,}"] if filters.min_reviews > 1 else []),
        *([f"reviewers with at most {filters.max_reviews:,}"] if filters.max_reviews else []),
        *(["chosen dates"] if filters.since or filters.until else []),
        *filters.types,
    ]
    return f"; only {', '.join(parts)}" if parts else ""


def chosen_attributes(table: pd.DataFrame) -> pd.DataFrame:
    options = [attribute.title() for attribute in table["attribute"].unique()]
    picked = st.pills("Show only", options, selection_mode="multi", key="attribute", bind="query-params")
    return tables.narrowed(table, [each.lower() for each in picked])
