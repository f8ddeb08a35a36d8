"""Picking someone from a log, and stepping through their history with every model."""

from collections.abc import Callable

import streamlit as st

from core.next_style.reviewers import UserIndex
from core.next_style.user_history import UserHistory
from core.wording import counted

from .. import address
from ..charts import show_chart
from ..templates import render
from ..text import plain
from . import charts, markup


def pick_user(users: UserIndex, keys: tuple[str, str, str], remark: Callable[[str], str] | None = None) -> str | None:
    """`keys` name the search, the user and the position in the address.

    The search is on the server, since a list of thousands of names would stall the browser.
    """
    search_key, user_key, position_key = keys
    with st.container(horizontal=True):
        typed = address.search("Search by name", search_key, clears=keys[1:], width=200)
        matches = users.search(typed)
        if linked := st.query_params.get(user_key):
            matches |= {name: count for name, count in users.search(linked).items() if name == linked}
        if not matches:
            st.info(f"Nobody here has “{plain(typed)}” in their name.")
            return None

        def described(name: str) -> str:
            return " · ".join([name, counted(matches[name], "beer"), *([remark(name)] if remark else [])])

        return address.one_of(
            st.selectbox, "Reviewer", list(matches), user_key, clears=[position_key], format_func=described, width=380
        )


def show_steps(person: UserHistory, position_key: str, source: str) -> None:
    known = max(len(person) - 1, 1)
    if len(person) > 1:
        known = address.number(st.slider, "Predict after beer number", 1, len(person), position_key, known)
    actual = person.style_name(known) if known < len(person) else None
    st.html(
        markup.last_round(person, known)
        + render("next_style/models.html", lists=person.every_model(known), actual=actual, kinds=markup.KINDS)
    )
    st.caption(
        ("What really came next is ticked." if actual else "The history ends here, so what came next is not known.")
        + " Each model sees only the beers up to this point. The SVM and the random draw rank without chances."
    )
    if (timeline := address.expander("This history as a timeline", "timeline")).open:
        note = "A tick a beer, around the chosen point. The models cannot see the shaded part."
        with timeline:
            show_chart(
                charts.timeline(person, known),
                "timeline",
                person.summary(),
                f"{source}: {len(person):,} beers",
                note,
                190,
            )
