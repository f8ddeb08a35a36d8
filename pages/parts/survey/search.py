"""Looking up a beer, and adding one that is not there."""

from typing import Final

import streamlit as st

from core.recommender.explain import listing
from core.recommender.items.style_similarity import STYLES, UNKNOWN_STYLE
from core.recommender.items.typed_names import own_beer
from core.recommender.profile.answers import DISLIKE, LIKE

from ..notices import explained_errors
from ..session import fresh_key, reset
from ..text import plain
from .beer_list import show_beers
from .visitor import Visitor, current_visitor

_STYLE_NAMES: Final = sorted(each.name for each in STYLES[:UNKNOWN_STYLE])


@st.fragment
def show_search() -> None:
    query = st.text_input(
        "Or look up a beer that you know",
        type="search",
        placeholder="Guinness, Sierra Nevada pale…",
        live="150ms",
        key=fresh_key("beer-search"),
    ).strip()[:300]
    if added := st.session_state.pop("beer-added", ""):
        st.caption(f"{plain(added)} is now among your answers.")
    if not query:
        return
    visitor = current_visitor()
    with explained_errors():
        if lines := listing.of_search(query, visitor.profile, visitor.items):
            show_beers(lines, "Search results")
        else:
            st.caption("The catalogue has nothing by that name.")
    with st.expander("Not there? Add it"), explained_errors():
        _offer_to_add(visitor, query)


def _offer_to_add(visitor: Visitor, name: str) -> None:
    with st.form("own-beer", border=False, enter_to_submit=False):
        st.markdown(f"Add **{plain(name)}**, as typed above.")
        brewery = st.text_input("Brewery, if you know it")
        style = st.selectbox("Style", _STYLE_NAMES, index=None, placeholder="Choose one")
        abv = st.text_input("ABV in %, if you know it")
        with st.container(horizontal=True):
            disliked = st.form_submit_button("Add as a dislike", width="stretch")
            liked = st.form_submit_button("Add as a like", width="stretch", type="primary")
    if liked or disliked:
        (beer,) = visitor.items.linked([own_beer(name, brewery, style or "", abv)])
        visitor.answer(beer, LIKE if liked else DISLIKE)
        st.session_state["beer-added"] = beer.name
        reset("beer-search")
        st.rerun()
