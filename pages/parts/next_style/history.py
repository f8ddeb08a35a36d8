"""Picking someone from a log, and stepping through their history with every model."""

from collections.abc import Callable

import streamlit as st

from core.next_style.drinker import Drinker
from core.next_style.reviewers import Roster

from ..notices import explained_errors
from ..text import plain
from . import markup


def pick_user(roster: Roster, key: str, remark: Callable[[str], str] | None = None) -> str | None:
    """Searches on the server, since a list of thousands of names would stall the browser."""
    typed = st.text_input("Search by name", key=f"{key}-search", live=True, width=190, max_chars=100)
    matches = roster.search(typed)
    if not matches:
        st.info(f"Nobody here has “{plain(typed)}” in their name.")
        return None

    def describe(name: str) -> str:
        return f"{name} · {matches[name]:,} beer{'s' * (matches[name] != 1)}" + (f" · {remark(name)}" if remark else "")

    return st.selectbox("Reviewer", list(matches), format_func=describe, key=f"{key}-user-{typed}", width=380)


@st.fragment
def step_through(drinker: Drinker, key: str) -> None:
    with explained_errors():
        timeline, known = st.empty(), len(drinker)
        if len(drinker) > 1:
            known = st.slider("Predict after beer number", 1, len(drinker), len(drinker) - 1, key=f"{key}-point")
        timeline.html(markup.timeline(drinker, known))
        actual = drinker.style_name(known) if known < len(drinker) else None
        st.html(markup.last_round(drinker, known, 3))
        st.html(markup.side_by_side(drinker.every_model(known), actual))
        st.caption(
            (
                "What really came next is ticked. "
                if actual
                else "The history ends here, so what came next is not known. "
            )
            + "Each model sees only the beers up to this point. The SVM and the random draw rank without chances."
        )
