"""What one visitor's session keeps between runs. Streamlit's caches are shared, so nothing of theirs goes there."""

import time
from collections.abc import Callable
from typing import Any, Final, TypeVar

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

_Value = TypeVar("_Value")
_SECONDS_BETWEEN_BLUR_AND_CLICK: Final = 0.3


def remembered(name: str, make: Callable[[], _Value], source: object = None, place: Any = st.session_state) -> _Value:
    """`make()`, kept in `place` for as long as `source` stays the same."""
    entry = place.get(f"remembered-{name}")
    if entry is None or entry[0] != source:
        entry = place[f"remembered-{name}"] = (source, make())
    value: _Value = entry[1]
    return value


def fresh_key(name: str) -> str:
    """The key of a widget that `reset` can empty, as an uploader cannot be emptied in any other way."""
    return f"{name}-{st.session_state.get(f'resets-{name}', 0)}"


def reset(name: str) -> None:
    st.session_state[f"resets-{name}"] = st.session_state.get(f"resets-{name}", 0) + 1


def after_last_edit(make: Callable[[], _Value]) -> Callable[[], _Value]:
    """For a download, whose click may also end an edit. Streamlit takes the two in separate threads, in any order."""
    context = get_script_run_ctx()

    def wait_and_make() -> _Value:
        time.sleep(_SECONDS_BETWEEN_BLUR_AND_CLICK)
        # No public call says whether a session is running. tests/pages/test_recipe.py fails if these names change.
        visitor = context and st.runtime.get_instance()._session_mgr.get_session_info(context.session_id)
        while visitor and visitor.session._scriptrunner:
            time.sleep(0.02)
        return make()

    return wait_and_make
