"""The choice of log and filters, and the controls that several tabs share."""

from collections.abc import Callable

import pandas as pd
import streamlit as st

from core.data import store
from core.data.columns import STYLE, TIME, TYPE
from core.explore import sources, tables
from core.explore.filtered_log import TooLittleDataError
from core.explore.selection import Selection
from core.explore.sources import LogSource

from .. import address
from ..history import HISTORY, derived, history_uploader
from ..notices import data_line, explained_errors, progress_bar, show_notes
from ..real_reviewers import offer_real_reviewers
from ..text import pill_label, plain
from .filter_widgets import pick_filters, warn_of_unapplied


class Chosen(Selection):
    def table(self, name: str, chart: str) -> pd.DataFrame | None:
        """The table, or None after saying why `chart` cannot be drawn."""
        with progress_bar() as progress:
            table = drawable(lambda: self.source.table(name, self.filters, progress), chart)
        wants_types = TYPE.title() in st.query_params.get_all("attribute")
        return table if table is None or wants_types else tables.in_own_terms(table)

    def show_data_line(self) -> None:
        if self.source.has_rows:
            data_line(f"Showing {self.size}.")
            return
        own = [sources.LOGS[name].title for name in sources.available() if sources.stored(name).has_rows]
        advice = f" To filter by date or beer, choose “{own[0]}”." if own else ""
        data_line(f"Showing ready-made results from {self.size}.{advice}")


def show_limits(limits: str, method: str = "") -> None:
    st.caption(f"**Limits of these reviews.** {plain(limits)}")
    if method:
        st.expander("How this is measured").markdown(method)


@st.fragment
def in_fragment(show: Callable[[Chosen], None], chosen: Chosen) -> None:
    """A tab's own controls then redraw only the tab."""
    with explained_errors():
        show(chosen)


def choose() -> Chosen | None:
    """None while a file is awaited."""
    names = {sources.LOGS[name].title: name for name in sources.available()}
    # The docs and the command call a log by its name.
    if about := sources.LOGS.get(st.query_params.get("log", "")):
        st.query_params["log"] = about.title
    row = st.container(horizontal=True, vertical_alignment="center")
    options = [*names, sources.UPLOAD.title]
    title = address.one_of(
        row.pills, "Log", options, "log", required=True, label_visibility="collapsed", wrap=True, format_func=pill_label
    )
    source = sources.stored(names[title]) if title in names else _uploaded()
    if not source:
        return None
    if title in names and (history := HISTORY.get()):
        st.markdown(f"To explore **{plain(history.file_name)}**, choose “{sources.UPLOAD.title}”.")
    warn_of_unapplied(source)
    with row.popover("Filters"):
        filters = pick_filters(source)
    with progress_bar() as progress:
        chosen = Chosen(source, filters, source.table("summary", filters, progress).iloc[0])
    if not source.has_rows:
        view = {key: st.query_params.get_all(key) for key in st.query_params}
        then = view | {"log": [sources.LOGS[store.LOG_FULL].title]}
        offer_real_reviewers("1.6 million reviews, to filter by date or beer.", then, "Get the whole log")
    return chosen


def _uploaded() -> LogSource | None:
    history = history_uploader(
        "An Untappd export, or any table with a date and a style (and a user, if several)", [TIME, STYLE]
    )
    if not history:
        st.caption("Brewery, ABV, rating and location columns are used if they are there. No server keeps the file.")
        return None
    log = derived("log", history.table.as_log)
    show_notes(log.notes)
    return derived("explore", lambda: sources.uploaded(log.rows))


def drawable(make: Callable[[], pd.DataFrame], chart: str) -> pd.DataFrame | None:
    try:
        return make()
    except TooLittleDataError as error:
        st.info(f"**{chart}** cannot be drawn. {plain(error)}")
        return None


def chosen_attributes(table: pd.DataFrame) -> pd.DataFrame:
    options = [attribute.title() for attribute in table["attribute"].unique()]
    picked = address.some_of(st.pills, "Show only", options, "attribute", selection_mode="multi")
    return tables.narrowed(table, [each.lower() for each in picked])


def chosen_window(table: pd.DataFrame, label: str, key: str, usual: int) -> pd.DataFrame:
    """The rows at the window length that a slider picks."""
    shortest, longest = int(table["k"].min()), int(table["k"].max())
    k = min(usual, longest)
    if longest > shortest:
        k = address.number(st.slider, label, shortest, longest, key, k, width=480)
    return table[table["k"] == k]
