"""The list's filters. They hold while their expander is closed, though their widgets are then not drawn."""

from typing import Any, Final

import streamlit as st

from core.data.styles import FAMILIES
from core.recommender.items.filters import ItemFilters, places
from core.recommender.items.index import ItemIndex

from ..session import fresh_key, reset

_STRENGTHS: Final = [step / 2 for step in range(1, 29)]
_SWITCHES: Final = {
    "alcohol_free": "Alcohol-free only",
    "gluten_free": "Gluten-free only",
    "retired": "Include retired beers",
}


def pick_filters(items: ItemIndex) -> ItemFilters:
    chosen: dict[str, Any] = {
        name: st.session_state.get(_key(name)) for name in ("least_abv", "most_abv", "country", "state")
    }
    switches = {name: st.session_state.get(_key(name), False) for name in _SWITCHES}
    filters = ItemFilters(tuple(st.session_state.get(_key("families"), ())), **chosen, **switches)
    if (box := st.expander("Filters", key="filters-open", on_change="rerun")).open:
        with box:
            _show_widgets(items, filters)
    return filters


def _key(name: str) -> str:
    """Each country has its own choice of state, so that one is never left over from another."""
    return f"{fresh_key('filters')}-{name}" + (f"-{st.session_state.get(_key('country'))}" if name == "state" else "")


def _show_widgets(items: ItemIndex, filters: ItemFilters) -> None:
    def any_of(label: str, options: list[Any], name: str, **settings: Any) -> None:
        st.selectbox(label, options, None, placeholder="Any", key=_key(name), persist_state="session", **settings)

    st.pills(
        "Kinds of beer", FAMILIES, selection_mode="multi", wrap=True, key=_key("families"), persist_state="session"
    )
    with st.container(horizontal=True):
        any_of("ABV from", _STRENGTHS, "least_abv", format_func="{:g}%".format)
        any_of("ABV up to", _STRENGTHS, "most_abv", format_func="{:g}%".format)
    with st.container(horizontal=True):
        any_of("Brewed in", places(items), "country")
        if filters.country and (states := sorted(places(items, filters.country))):
            any_of("State or region", states, "state")
    with st.container(horizontal=True, vertical_alignment="center"):
        for name, label in _SWITCHES.items():
            st.checkbox(label, key=_key(name), persist_state="session")
        st.button(
            "Clear filters", on_click=reset, args=("filters",), disabled=filters == ItemFilters(), type="tertiary"
        )
