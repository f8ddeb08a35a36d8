"""This visitor's answers, their copy in the browser, and the engines fitted to them. All of it is in the session."""

from pathlib import Path
from typing import Final

import streamlit as st

from core.errors import NextPintError
from core.taste.shelf import current_shelf
from core.taste.visitor import Visitor

from ..live.mount import remembered
from ..notices import show_notes

FOLDER: Final = Path(__file__).parent
_storage = st.components.v2.component("answer_storage", js=(FOLDER / "storage.js").read_text(encoding="utf-8"))


def current_visitor() -> Visitor:
    return remembered("visitor", Visitor)


def keep_in_browser() -> None:
    """Sends the browser what has changed. Call it once a run, after everything that can change the answers."""
    _storage(key="storage", data=current_visitor().kept.outgoing(), on_held_change=_receive)


def show_storage_notes() -> None:
    notes = list(current_visitor().kept.notes)
    if st.session_state.get("storage-refused"):
        notes.append(
            "This browser's storage is full or turned off. Export your answers, or a reload will lose the latest."
        )
    if error := st.session_state.pop("storage-error", None):
        notes.append(error)
    show_notes(notes)


def _receive() -> None:
    if held := st.session_state["storage"].get("held"):
        st.session_state["storage-refused"] = held["refused"]
        try:
            current_visitor().kept.receive(held["entries"], held["applied"], current_shelf())
        except NextPintError as error:
            # A callback runs before the page does.
            st.session_state["storage-error"] = str(error)
