"""The one uploaded history that a visitor's pages share."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Final, TypeVar

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from core.data.tables.beer_table import BeerTable, interpret
from core.data.tables.grid import Grid, ProfileAsTableError, read_grid
from core.data.tables.saved_table import SavedTable
from core.data.tables.unpack import unpack
from core.errors import NextPintError

from .notices import explained_errors
from .session import fresh_key, remembered, reset
from .storage.documents import Document
from .text import plain
from .uploads import TABLE_SUFFIXES, ask_about, keep_upload, show_columns

HISTORY: Final = Document("history", "uploaded history", SavedTable)
_UPLOAD: Final = "history-upload"

_Value = TypeVar("_Value")
OnProfile = Callable[[str, bytes], None]
"""Takes the name and content of a file of exported answers."""


def history_uploader(label: str, needed: Sequence[str], on_profile: OnProfile | None = None) -> SavedTable | None:
    """The visitor's history, from this page or another, or the widgets that take one.

    With `on_profile`, the box takes exported answers too, and so stays on the page.
    """
    HISTORY.show_problem()
    if on_profile or not HISTORY.get():
        upload = st.file_uploader(
            label, TABLE_SUFFIXES, key=fresh_key(_UPLOAD), on_change=_take_if_clear, args=(needed, on_profile)
        )
        with explained_errors():
            if upload and not _took_profile(upload, on_profile):
                if not (table := ask_about(_grid(upload), needed, upload.file_id)):
                    return None
                _take(upload, table)
            if upload:
                st.rerun()
    if history := HISTORY.get():
        with st.container(horizontal=True, vertical_alignment="center"):
            line = st.empty()
            st.button("Remove this history", on_click=forget_history, type="tertiary")
        line.markdown(f"Using **{plain(history.file_name)}**: {len(history.table.rows):,} rows.", width="content")
        if corrected := show_columns(HISTORY.name, history, needed):
            HISTORY.set(SavedTable.of(history.file_name, corrected))
            st.rerun()
    return history


def _take_if_clear(needed: Sequence[str], on_profile: OnProfile | None) -> None:
    """Saves running the page twice. Any question or error about the file is left for the page to show."""
    with suppress(NextPintError), st.spinner("Reading the file"):
        # A browser that lags sends the file of a box that has since been emptied, which calls this again.
        if (upload := st.session_state.get(fresh_key(_UPLOAD))) and not _took_profile(upload, on_profile):
            (table := interpret(_grid(upload))).having(*needed)
            _take(upload, table)


def _took_profile(upload: UploadedFile, on_profile: OnProfile | None) -> bool:
    try:
        _grid(upload)
    except ProfileAsTableError:
        if not on_profile:
            raise
        on_profile(upload.name, unpack(upload.getvalue()))
        reset(_UPLOAD)
        return True
    return False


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
