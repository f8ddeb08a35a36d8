"""The left of the main view: the card, the search box and the taste profile."""

from html import escape
from typing import Final

import streamlit as st

from core.taste import palate
from core.taste.cards import next_card
from core.taste.profile import DISLIKE, LIKE, MAX_NAME_CHARACTERS, Beer
from core.taste.shelf import current_shelf
from core.taste.style_space import STYLES, UNKNOWN_STYLE

from ..glass import beer_colour, glass
from ..notices import explained_errors
from .beer_list import Line, facts, percent, show_beers
from .visitor import drinker, explained, kept, remembered

_ENOUGH_ANSWERS: Final = 10
_FAMILIES_SHOWN: Final = 6


def show_card() -> None:
    shelf, person = current_shelf(), drinker()
    row = remembered("card", person, lambda: next_card(person))
    with st.container(border=True, key="card", gap="xsmall"):
        if row is None:
            st.markdown("You have been through every well-known beer. Search for more below.")
            return
        pick, count = shelf.pick(row), len(person.profile.tasted)
        progress = f"{count} of {_ENOUGH_ANSWERS}" if count < _ENOUGH_ANSWERS else f"{count:,} answers"
        st.html(
            f'<div class="taste-card" aria-live="polite">{glass(pick.srm, 96)}<div>'
            f"<small>Had this one? · {progress}</small><strong>{escape(pick.beer.name)}</strong>"
            f'{escape(pick.beer.brewery)}<div class="beer-facts">{escape(" · ".join(facts(pick)))}</div></div></div>'
        )
        answer = explained(kept().answer)
        with st.container(horizontal=True, gap="xsmall"):
            st.button("Dislike", "dislike", icon="👎", on_click=answer, args=(pick.beer, DISLIKE), width="stretch")
            st.button(
                "Like", "like", icon="👍", on_click=answer, args=(pick.beer, LIKE), width="stretch", type="primary"
            )
        with st.container(horizontal=True, gap="xsmall"):
            st.button("Undo", "undo", on_click=kept().undo, disabled=not kept().can_undo, width="stretch")
            st.button("Haven't had it", "untried", on_click=answer, args=(pick.beer, None), width="stretch")


@st.fragment
def show_search() -> None:
    query = st.text_input(
        "Or look up a beer that you know",
        key="search",
        type="search",
        placeholder="Guinness, Sierra Nevada pale…",
        max_chars=MAX_NAME_CHARACTERS,
        live="150ms",
    ).strip()
    if not query:
        return
    with explained_errors():
        shelf = current_shelf()
        if found := [Line(shelf.pick(row)) for row in shelf.catalogue.search(query, 5)]:
            show_beers(found, "Search results", "found")
        else:
            st.caption("The catalogue has nothing by that name.")
        adding = st.expander("Not there? Add it", key="adding", on_change="rerun")
        if adding.open:
            with adding:
                _add_a_beer(query)


def _add_a_beer(query: str) -> None:
    with st.form("own-beer", border=False, enter_to_submit=False):
        name = st.text_input("Name", query, max_chars=MAX_NAME_CHARACTERS).strip()
        brewery = st.text_input("Brewery, if you know it", max_chars=MAX_NAME_CHARACTERS).strip()
        style = st.selectbox("Style", sorted(each.name for each in STYLES[:UNKNOWN_STYLE]), index=None)
        abv = st.number_input("ABV in %, if you know it", 0.0, 70.0, None, 0.1, "%.1f")
        with st.container(horizontal=True):
            disliked = st.form_submit_button("Add as a dislike", width="stretch")
            liked = st.form_submit_button("Add as a like", width="stretch", type="primary")
    if (liked or disliked) and not (name and style):
        st.error("Give it a name and a style: they are what the engine learns from.")
    elif style and (liked or disliked):
        (beer,) = current_shelf().linked([Beer(name, brewery, style, abv)])
        kept().answer(beer, LIKE if liked else DISLIKE)
        st.toast("Added to your answers.")
        del st.session_state["adding"]
        st.rerun()


def show_palate() -> None:
    person = drinker()
    tastes = palate.families(person)
    if not tastes:
        return
    half = _FAMILIES_SHOWN // 2
    bars = "".join(
        f'<span title="{taste.likes} liked, {taste.dislikes} not">{escape(taste.family)}</span>'
        f'<i><i style="width: {taste.chance:.0%}; --beer: {beer_colour(taste.srm)}"></i></i>'
        f"<b>{percent(taste.chance)}</b>"
        for taste in (tastes if len(tastes) <= _FAMILIES_SHOWN else tastes[:half] + tastes[-half:])
    )
    words = ", ".join(palate.leanings(person))
    st.html(
        f'<div class="taste-profile"><p><b>Your taste{f": {words}" if words else " so far"}.</b> '
        f'The chance that you like a typical…</p><div class="taste-bars">{bars}</div></div>'
    )
