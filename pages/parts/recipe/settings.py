"""The guide, model and units that the page answers in."""

from typing import Final, NamedTuple

import streamlit as st

from core.recipes.classify import DEFAULT_MODEL, MODEL_LABELS
from core.recipes.guides import Guide
from core.recipes.units import Units

_GUIDES: Final = {"BJCP 2021": Guide.BJCP_2021, "BJCP 2008": Guide.BJCP_2008, "Categories": Guide.CATEGORY}
_UNITS: Final = {"Weights and volumes": ("Metric", "US"), "Gravity": ("SG", "°P"), "Colour": ("SRM", "EBC")}


class Settings(NamedTuple):
    guide: Guide
    model: str
    units: Units


def pick_guide() -> Guide:
    return _GUIDES[choice("Guide", tuple(_GUIDES))]


def pick_model(guide: Guide) -> str:
    if guide is not Guide.CATEGORY:
        return DEFAULT_MODEL
    return st.radio(
        "Model for the HapBeer paper's 13 categories",
        list(MODEL_LABELS),
        format_func=MODEL_LABELS.__getitem__,
        horizontal=True,
        key="recipe-model",
    )


def pick_units() -> Units:
    with st.popover("Units", type="tertiary"):
        return Units(*(choice(label, options, shown=True) == options[1] for label, options in _UNITS.items()))


def choice(label: str, options: tuple[str, ...], *, shown: bool = False) -> str:
    picked = st.segmented_control(
        label,
        options,
        default=options[0],
        required=True,
        key=f"recipe-{label}",
        label_visibility="visible" if shown else "collapsed",
        persist_state="session",
    )
    return picked or options[0]
