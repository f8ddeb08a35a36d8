"""Pieces that the tabs' charts share."""

import textwrap
from collections.abc import Sequence
from typing import Any, Final

import numpy as np
import pandas as pd

from core.explore.view import ATTRIBUTES

from ..charts import AMBER, BLUE, GREY, SERIES, SYMBOLS, Spec
from ..text import chart_label

ZERO_LINE: Final[Spec] = {"zeroline": True, "zerolinecolor": GREY}


def look(attribute: str) -> tuple[str, str]:
    """An attribute's colour and marker, the same on every tab."""
    index = ATTRIBUTES.index(attribute)
    return SERIES[index], SYMBOLS[index]


def curve(attribute: str, x: pd.Series, y: pd.Series, hollow: pd.Series | None = None, **more: Any) -> Spec:
    colour, symbol = look(attribute)
    symbols = symbol if hollow is None else [f"{symbol}-open" if each else symbol for each in hollow]
    return {
        "name": attribute.title(),
        "legendgroup": attribute,
        "x": x.tolist(),
        "y": y.tolist(),
        "mode": "lines+markers",
        "line": {"color": colour, "width": 2},
        "marker": {"symbol": symbols, "size": 8},
        **more,
    }


def baseline(attribute: str, x: pd.Series, y: pd.Series, name: str) -> Spec:
    """The dotted twin of an attribute's curve."""
    line = {"color": look(attribute)[0], "width": 1.5, "dash": "dot"}
    return curve(attribute, x, y, mode="lines", line=line, name=f"{attribute.title()}, {name}", showlegend=False)


def dotted_key(name: str) -> Spec:
    return {"name": name, "x": [None], "y": [None], "mode": "lines", "line": {"color": GREY, "dash": "dot"}}


def error_bars(rows: pd.DataFrame, column: str, scale: float = 1, colour: str | None = None) -> Spec:
    return {
        "array": ((rows[f"{column}_high"] - rows[column]) * scale).tolist(),
        "arrayminus": ((rows[column] - rows[f"{column}_low"]) * scale).tolist(),
        "thickness": 1.2,
        "width": 2,
        "color": colour,
    }


def wrapped(name: object, width: int = 22) -> str:
    """A name for an axis, in lines that leave a phone room for the chart."""
    return "<br>".join(map(chart_label, textwrap.wrap(str(name), width, max_lines=3, placeholder="…")))


def name_axis(labels: Sequence[str]) -> Spec:
    """A y axis of rows 0, 1, 2… from the top. Positions keep apart names that look alike or like numbers."""
    ticks = {"tickvals": list(range(len(labels))), "ticktext": list(labels), "tickfont": {"size": 11}}
    return {**ticks, "range": [len(labels) - 0.5, -0.5], "showgrid": False, "zeroline": False}


def lift_grid(lifts: pd.DataFrame, describe: str) -> Spec:
    """A heat map, amber above 1 and blue below. `describe` has a `{row}` and a `{column}`, for the hover text."""
    hover = [
        [chart_label(f"{describe.format(row=row, column=column)}: {lift:.2f}×") for column, lift in cells.items()]
        for row, cells in lifts.iterrows()
    ]
    return {
        "type": "heatmap",
        "z": np.log2(lifts.clip(lower=0.25).to_numpy(float)),
        "zmin": -2,
        "zmax": 2,
        "colorscale": [[0, BLUE], [0.5, "rgba(150,140,125,0.14)"], [1, AMBER]],
        "colorbar": {
            "orientation": "h",
            "thickness": 10,
            "ticks": "outside",
            "ticklen": 3,
            "y": 1,
            "yanchor": "bottom",
            "tickvals": [-2, -1, 0, 1, 2],
            "ticktext": ["¼", "½", "1×", "2×", "4×"],
        },
        "xgap": 2,
        "ygap": 2,
        "hovertext": hover,
        "hoverinfo": "text",
        "hoverongaps": False,
    }
