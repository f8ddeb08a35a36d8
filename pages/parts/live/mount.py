"""Puts a view on a page."""

from collections.abc import Callable
from pathlib import Path
from typing import Final, TypeVar

import streamlit as st

from .view import View

_FOLDER: Final = Path(__file__).parent
_Value = TypeVar("_Value")
_component = st.components.v2.component(
    "live_view",
    html='<div class="live"><p class="notice problem" role="alert" hidden></p><div></div></div>',
    css=(_FOLDER / "live.css").read_text(encoding="utf-8"),
    js="".join((_FOLDER / name).read_text(encoding="utf-8") for name in ("patch.js", "live.js")),
    isolate_styles=False,
)


def show_view(view: View, key: str) -> None:
    """The view must outlast the run: see `remembered`."""
    _component(key=key, data=view.frame(), on_rerun_change=lambda: None)


def remembered(name: str, make: Callable[[], _Value], source: object = None) -> _Value:
    """`make()`, kept in this visitor's session for as long as `source` stays the same."""
    entry = st.session_state.get(f"remembered-{name}")
    if entry is None or entry[0] != source:
        entry = st.session_state[f"remembered-{name}"] = (source, make())
    value: _Value = entry[1]
    return value
