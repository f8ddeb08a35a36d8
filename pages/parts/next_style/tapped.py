"""The last few beers, tapped in by hand."""

from typing import Any, Final

import streamlit as st

from core.data import styles

from ..storage.documents import Document
from ..widgets import bound
from . import markup

EXAMPLE: Final = ("Witbier", "Tripel", "Oatmeal Stout", "Dubbel")
MOST_TAPPED: Final = 30
_ON_TAP: Final = {
    "IPA": "American IPA",
    "Hazy IPA": "Hazy IPA",
    "Pale ale": "American Pale Ale (APA)",
    "Lager": "Euro Pale Lager",
    "Pilsner": "German Pilsener",
    "Wheat": "Hefeweizen",
    "Bitter": "English Bitter",
    "Stout": "Irish Dry Stout",
    "Porter": "American Porter",
    "Tripel": "Tripel",
    "Saison": "Saison / Farmhouse Ale",
    "Sour": "Fruited Sour",
}
_TAPPED: Final = Document("tapped-styles", "tapped-in beers", list[str])
_STYLES: Final = sorted(style.name for style in styles.STYLES)


def tapped() -> list[str]:
    """Oldest first; empty until the visitor taps one."""
    return [name for name in _TAPPED.get() or () if name in _STYLES]


def tap_in() -> None:
    _TAPPED.show_problem()
    st.markdown("Tap in your last few beers, oldest first")
    with st.container(horizontal=True, gap="xsmall"):
        # Not pills: a browser that lags would send the last one again, and take a second of the same for none.
        for label, style in _ON_TAP.items():
            st.button(label, on_click=_add, args=(style,))
        looks: dict[str, Any] = {"placeholder": "Another style", "label_visibility": "collapsed", "width": 220}
        bound(st.selectbox, "Another style", _STYLES, key="next-find", value=None, save=_add, **looks)
    with st.container(horizontal=True, vertical_alignment="center"):
        st.html(markup.tapped_round(tapped() or EXAMPLE), width="content")
        if tapped():
            st.button("Undo the last", on_click=_keep, args=(-1,), type="tertiary")
            st.button("Start again", on_click=_keep, args=(0,), type="tertiary")
        else:
            st.caption("An example. Your first tap replaces it.", width="content")


def _add(style: str | None) -> None:
    if style:
        _TAPPED.set([*tapped(), style][-MOST_TAPPED:])


def _keep(end: int) -> None:
    _TAPPED.set(tapped()[:end])
