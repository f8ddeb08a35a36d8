"""The right of the main view: the list, and what shapes it."""

from typing import Final

import streamlit as st

from core.data.styles import FAMILIES
from core.taste import report
from core.taste.engines import DEFAULT_ENGINE, ENGINES
from core.taste.filters import Filters, places
from core.taste.picks import DEFAULT_CAUTION, LIST_LENGTH
from core.taste.shelf import current_shelf

from ..notices import explained_errors
from ..text import plain
from .beer_list import Line, show_beers
from .method import show_method
from .visitor import engine, kept

_MOODS: Final = (
    "Surprise me",
    "Adventurous",
    "Curious",
    "Open-minded",
    "Balanced",
    "Choosy",
    "Careful",
    "Cautious",
    "Play it safe",
)
_ABV_RANGE: Final = (0.0, 14.0)


@st.fragment
def show_suggestions() -> None:
    with explained_errors():
        name, filters = st.session_state.get("engine", DEFAULT_ENGINE), _chosen_filters()
        with st.container(horizontal=True, vertical_alignment="center"):
            st.subheader("Your next pints" if kept().profile.tasted else "The crowd's favourites", anchor=False)
            options = st.popover("Filters" if filters == Filters() else "Filters: on", key="filters", on_change="rerun")
        if options.open:
            with options:
                _filter_widgets(filters)
        mood = st.select_slider(
            "Surprise me, or play it safe",
            _MOODS,
            _MOODS[DEFAULT_CAUTION],
            key="caution",
            disabled=not ENGINES[name].uses_caution,
            persist_state="session",
        )
        caution = _MOODS.index(mood)
        found = engine(name).recommend(caution, filters, LIST_LENGTH)
        st.caption(plain(report.about_setting(name, caution, found)))
        if found.remark:
            st.info(plain(found.remark))
        show_beers(list(map(Line, found.picks)), "Recommended beers", "picks")
        method = st.expander("How this works, and the paper's engines", key="method", on_change="rerun")
        if method.open:
            with method:
                show_method(name, caution)


def _chosen_filters() -> Filters:
    state = st.session_state
    least, most = state.get("abv", _ABV_RANGE)
    country = state.get("country")
    return Filters(
        tuple(state.get("families", ())),
        least if least > _ABV_RANGE[0] else None,
        most if most < _ABV_RANGE[1] else None,
        state.get("alcohol-free", False),
        country,
        state.get(f"state-of-{country}"),
        state.get("retired", False),
    )


def _filter_widgets(filters: Filters) -> None:
    shelf = current_shelf()
    st.multiselect("Kinds of beer", FAMILIES, key="families", placeholder="Any", persist_state="session")
    st.slider("ABV (the top means any)", *_ABV_RANGE, _ABV_RANGE, 0.5, "%g%%", key="abv", persist_state="session")
    st.selectbox("Brewed in", places(shelf), None, key="country", placeholder="Any country", persist_state="session")
    if filters.country and (states := places(shelf, filters.country)):
        key = f"state-of-{filters.country}"
        st.selectbox("State or region", sorted(states), None, key=key, placeholder="Any", persist_state="session")
    st.toggle("Alcohol-free only", key="alcohol-free", persist_state="session")
    st.toggle("Include retired beers", key="retired", persist_state="session")
