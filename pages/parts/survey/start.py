"""Starting from styles and flavours, for someone who knows no beers by name."""

from typing import Final

import streamlit as st

from core.recommender.flavours import FLAVOURS
from core.recommender.items.wishes import Wish
from core.recommender.profile.answers import LIKE
from core.recommender.profile.liked_styles import AS_BEERS, liked_in

from ..session import fresh_key, reset, show_value
from .visitor import SIMILAR_TO, Visitor

_WORDS: Final = ("fruity", "hoppy", "malty", *FLAVOURS)
_STYLES_KEY: Final = "liked-styles"


def show_start(visitor: Visitor) -> Wish:
    """A chosen style is kept as an answer. Flavours only shape the list while they are chosen."""
    keys = [f"{fresh_key('wish')}-{side}" for side in ("wanted", "avoided")]
    if (start := st.expander("Or start from styles and flavours", key="start-open", on_change="rerun")).open:
        with start:
            _pick_styles(visitor)
            st.multiselect("I want it", _WORDS, placeholder="fruity, crisp…", key=keys[0], persist_state="session")
            st.multiselect("But not", _WORDS, placeholder="bitter, sour…", key=keys[1], persist_state="session")
    wanted, avoided = (tuple(st.session_state.get(key, ())) for key in keys)
    return Wish(wanted, avoided, st.session_state.get(SIMILAR_TO))


def _pick_styles(visitor: Visitor) -> None:
    liked = liked_in(visitor.profile)

    def save() -> None:
        chosen = st.session_state[_STYLES_KEY]
        for name in set(chosen) - set(liked):
            visitor.answer(AS_BEERS[name], LIKE)
        for name in set(liked) - set(chosen):
            visitor.remove(AS_BEERS[name])

    show_value(_STYLES_KEY, liked)
    st.pills("I like", list(AS_BEERS), selection_mode="multi", wrap=True, key=_STYLES_KEY, on_change=save)


def clear_wish() -> None:
    reset("wish")
    st.session_state.pop(SIMILAR_TO, None)
