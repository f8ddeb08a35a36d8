"""The one chart style. Backgrounds, fonts and grid lines come from the theme, so light and dark both work."""

from collections.abc import Iterable
from typing import Any, Final

import streamlit as st

from core.data import styles

from .text import plain

Spec = dict[str, Any]
"""A Plotly trace or layout."""

SERIES: Final[tuple[str, ...]] = tuple(st.get_option("theme.chartCategoricalColors"))
AMBER, BLUE, GREEN, PINK, SKY, RED, GREY = SERIES[:7]
"""Amber is ours or the observed value; grey is chance or a baseline."""

SYMBOLS: Final = ("circle", "square", "diamond", "triangle-up", "cross")
"""Markers, so that colour is never all that tells two curves apart."""

_LAYOUT: Final[dict[str, Spec]] = {
    "margin": {"l": 0, "r": 8, "t": 8, "b": 0},
    "legend": {"orientation": "h", "x": 0, "y": 1, "yanchor": "bottom"},
    "xaxis": {"automargin": True, "fixedrange": True},
    "yaxis": {"automargin": True, "fixedrange": True},
}
_TYPE_COLOURS: Final = {
    "American Ales": AMBER,
    "English Ales": BLUE,
    "Belgian / French Ales": GREEN,
    "German Ales": PINK,
    "German Lagers": SKY,
    "American Lagers": "#B8A800",
    "Hybrid": "#7E62C4",
    "Scottish Ales": RED,
    "Irish Ales": "#4C9A9A",
    "European Lagers": "#882255",
    "Czech Lagers": "#6699CC",
    "Japanese Lagers": "#EE99AA",
    "Finnish Ales": "#667733",
    "Russian Ales": "#994F00",
}


def type_colour(beer_type: str) -> str:
    return _TYPE_COLOURS.get(beer_type, GREY)


def style_colour(style: str) -> str:
    return type_colour(styles.resolve(style).type)


def show_chart(traces: Iterable[Spec], layout: Spec, finding: str, note: str = "", height: int = 340) -> None:
    """Draws a Plotly figure under the finding that it shows. The title is page text, which wraps on a phone."""
    # Late, as no page opens on a Plotly chart.
    import plotly.graph_objects as go

    shared = {part: settings | layout.get(part, {}) for part, settings in _LAYOUT.items()}
    figure = go.Figure(list(traces), {"height": height, "dragmode": False, **layout, **shared})
    st.markdown(f"**{plain(finding)}**")
    st.plotly_chart(figure, config={"displayModeBar": False}, alt=finding)
    if note:
        st.caption(plain(note))
