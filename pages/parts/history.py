"""The one uploaded history that a visitor's pages share."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Final, TypeVar

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from core.data.tables.beer_table import BeerTable, interpret
from core.data.tables.grid import Grid, read_grid
from core.data.tables.saved_table import SavedTable
from core.errors import InputError

from .notices import explained_errors
from .session import fresh_key, remembered, reset
from .storage.documents import Document
from .text import plain
from .uploads import TABLE_SUFFIXES, ask_about, keep_upload, show_columns

HISTORY: Final = Document("history", "uploaded history", SavedTable)
_UPLOAD: Final = "history-upload"

_Value = TypeVar("_Value")


def history_uploader(label: str, needed: Sequence[str]) -> SavedTable | None:
    """The visitor's history, from this page or another, or the widgets that take one."""
    HISTORY.show_problem()
    if history := HISTORY.get():
        with st.container(horizontal=True, vertical_alignment="center"):
            line = st.empty()
            st.button("Remove this history", on_click=forget_history, type="tertiary")
        line.markdown(f"Using **{plain(history.file_name)}**: {len(history.table.rows):,} rows.", width="content")
        if corrected := show_columns(HISTORY.name, history, needed):
            HISTORY.set(SavedTable.of(history.file_name, corrected))
            st.rerun()
        return history
    upload = st.file_uploader(label, TABLE_SUFFIXES, key=fresh_key(_UPLOAD), on_change=_take_if_clear, args=(needed,))
    with explained_errors():
        if upload and (table := ask_about(_grid(upload), needed, upload.file_id)):
            _take(upload, table)
            st.rerun()
    return None


def _take_if_clear(needed: Sequence[str]) -> None:
    """Saves running the page twice. Any question or error about the file is left for the page to show."""
    with suppress(InputError), st.spinner("Reading the file"):
        if upload := st.session_state[fresh_key(_UPLOAD)]:
            (table := interpret(_grid(upload))).having(*needed)
            _take(upload, table)


def _grid(upload: UploadedFile) -> Grid:
    return derived("grid", lambda: read_grid(upload.getvalue()), upload.file_id)


def _take(upload: UploadedFile, table: BeerTable) -> None:
    keep_upload(HISTORY.name, _grid(upload))
    HISTORY.set(SavedTable.of(upload.name, table))
    reset(_UPLOAD)
    _derived().clear()


def forget_history() -> None:
    HISTORY.remove()
    keep_upload(HISTORY.name, None)
    _derived().clear()


def derived(name: str, make: Callable[[], _Value], source: object = None) -> _Value:
    """Like `remembered`, for what a page computes from the history: it goes when the history does."""
    return remembered(name, make, source, _derived())


def _derived() -> dict[str, object]:
    return remembered("from-history", dict, HISTORY.get())
