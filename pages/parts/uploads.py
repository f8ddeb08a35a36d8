"""Uploading a table, and the one history that a visitor's pages share. Both live in the visitor's session only."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Final

import streamlit as st

from core.data.tables.beer_table import BeerTable, Choices, MissingColumnsError, interpret, match_headings
from core.data.tables.dates import AmbiguousDatesError
from core.data.tables.grid import Grid, read_grid
from core.data.tables.headings import LABELS, recognise

from .notices import explained_errors
from .text import plain

TABLE_SUFFIXES: Final = ["csv", "tsv", "txt", "json", "xlsx", "zip", "gz", "xz"]
_HISTORY: Final = "shared-history"


@dataclass(frozen=True, eq=False)
class History:
    file_name: str
    file_id: str
    table: BeerTable
    derived: dict[str, object] = field(default_factory=dict)
    """Where a page keeps what it computed from this history, out of the caches that visitors share."""


def current_history() -> History | None:
    history: History | None = st.session_state.get(_HISTORY)
    return history


def forget_history() -> None:
    st.session_state.pop(_HISTORY, None)


def history_uploader(label: str, needed: Sequence[str]) -> History | None:
    """The visitor's history, from this page or another, or the widgets that take one.

    Once a file is read the uploader goes, and with it the file and every column that we have no use for.
    """
    if history := current_history():
        with st.container(horizontal=True, vertical_alignment="center"):
            st.markdown(f"Using **{plain(history.file_name)}**: {len(history.table.rows):,} rows.", width="content")
            st.button("Remove this history", on_click=forget_history, type="tertiary")
        return history
    upload = st.file_uploader(label, TABLE_SUFFIXES, key="history-upload")
    with explained_errors():
        if upload and (table := ask_about(read_grid(upload.getvalue()), needed, upload.file_id)):
            st.session_state[_HISTORY] = History(upload.name, upload.file_id, table)
            st.rerun()
    return None


def ask_about(grid: Grid, needed: Sequence[str], key: str, ignore: Sequence[str] = ()) -> BeerTable | None:
    """The grid as a table, once the visitor has answered whatever it leaves open."""
    headings: dict[str, str | None] = {}
    try:
        is_clear = set(needed) <= set(match_headings(grid, Choices()))
    except MissingColumnsError:
        is_clear = False
    if not is_clear and not (headings := _pick_columns(grid, needed, key, ignore)):
        return None
    try:
        table = interpret(grid, Choices(headings), ignore)
    except AmbiguousDatesError as error:
        order = st.radio(plain(error), ["Day first", "Month first"], index=None, key=f"{key}-dates", horizontal=True)
        if order is None:
            return None
        table = interpret(grid, Choices(headings, order == "Day first"), ignore)
    table.having(*needed)
    return table


def _pick_columns(grid: Grid, needed: Sequence[str], key: str, ignore: Sequence[str]) -> dict[str, str | None]:
    headings = list(grid.cells.columns)
    guesses = {column: headings.index(fitting[0]) for column, fitting in recognise(headings).items()}
    st.info(f"Which column is which? The {' and the '.join(LABELS[column] for column in needed)} must be named.")
    st.dataframe(grid.cells.head(3), hide_index=True)
    with st.container(horizontal=True):
        picked = {
            column: st.selectbox(
                LABELS[column][0].upper() + LABELS[column][1:],
                headings,
                guesses.get(column),
                key=f"{key}-{column}",
                placeholder="None",
                width=160,
            )
            for column in dict.fromkeys([*needed, *LABELS])
            if column not in ignore
        }
    confirmed = f"{key}-confirmed"
    if st.button("Use these columns", disabled=not all(picked[column] for column in needed), key=f"{key}-use"):
        st.session_state[confirmed] = picked
    return picked if st.session_state.get(confirmed) == picked else {}
