"""This visitor's answers, their copy in the browser, and the engines fitted to them. All of it is in the session."""

from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Final, TypeVar

import streamlit as st

from core.errors import NextPintError
from core.taste.drinker import Drinker
from core.taste.engines import DEFAULT_ENGINE, ENGINES, Engine
from core.taste.kept_profile import KeptProfile
from core.taste.shelf import current_shelf

from ..notices import show_notes

FOLDER: Final = Path(__file__).parent
_storage = st.components.v2.component("answer_storage", js=(FOLDER / "storage.js").read_text(encoding="utf-8"))
_Value = TypeVar("_Value")


def kept() -> KeptProfile:
    if "kept-profile" not in st.session_state:
        st.session_state["kept-profile"] = KeptProfile()
    found: KeptProfile = st.session_state["kept-profile"]
    return found


def remembered(name: str, source: object, make: Callable[[], _Value]) -> _Value:
    """`make()`, kept in this visitor's session for as long as `source` stays the same."""
    entry = st.session_state.get(f"remembered-{name}")
    if entry is None or entry[0] != source:
        entry = st.session_state[f"remembered-{name}"] = (source, make())
    value: _Value = entry[1]
    return value


def engine(name: str) -> Engine:
    shelf, profile = current_shelf(), kept().profile
    return remembered(name, (shelf, profile), lambda: ENGINES[name](shelf, profile))


def drinker() -> Drinker:
    default = engine(DEFAULT_ENGINE)
    assert isinstance(default, Drinker)
    return default


def explained(callback: Callable[..., None]) -> Callable[..., None]:
    """A callback runs before the page does, so its error is put by for `show_storage_notes` to show."""

    @wraps(callback)
    def guarded(*arguments: object) -> None:
        try:
            callback(*arguments)
        except NextPintError as error:
            st.session_state["callback-error"] = str(error)

    return guarded


def keep_in_browser() -> None:
    """Sends the browser what has changed. Call it once a run, after everything that can change the answers."""
    _storage(key="storage", data=kept().outgoing(), on_held_change=_receive)


def show_storage_notes() -> None:
    notes = list(kept().notes)
    if st.session_state.get("storage-refused"):
        notes.append(
            "This browser's storage is full or turned off. Export your answers, or a reload will lose the latest."
        )
    if error := st.session_state.pop("callback-error", None):
        notes.append(error)
    show_notes(notes)


@explained
def _receive() -> None:
    if held := st.session_state["storage"].get("held"):
        kept().receive(held["entries"], held["applied"], current_shelf())
        st.session_state["storage-refused"] = held["refused"]
