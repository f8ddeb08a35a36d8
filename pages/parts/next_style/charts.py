"""The page's Plotly figures. Plotly is imported only when one is drawn, as the first view has none."""

from typing import Any, Final

import pandas as pd

from core.next_style.predictability import Predictability

from ..charts import AMBER, BLUE, GREY, SERIES

_SYMBOLS: Final = ("circle", "square", "diamond", "triangle-up", "x")


def _figure(traces: list[dict[str, Any]], x: dict[str, Any], y: dict[str, Any], **layout: Any) -> Any:
    import plotly.graph_objects as go

    return go.Figure(traces, {"xaxis": x, "yaxis": y, **layout})


def replay(found: Predictability) -> Any:
    rates = found.over_time()
    lines = (("ours", "Next Pint", {"color": AMBER}), ("habit", "Habit alone", {"color": GREY, "dash": "dot"}))
    traces = [{"x": rates.index, "y": rates[column], "name": name, "line": line} for column, name, line in lines]
    y = {"title": f"Caught, of the last {found.span}", "tickformat": ".0%", "rangemode": "tozero"}
    return _figure(traces, {}, y, hovermode="x unified")


def model_bars(board: pd.DataFrame, metrics: list[str], axis: dict[str, Any]) -> Any:
    """The paper's figures 6 and 7. The longer lists' bars lie behind the shorter ones'."""
    traces = [
        {"type": "bar", "orientation": "h", "y": board.index, "x": board["value", metric], "name": metric}
        | {"marker": {"color": colour}}
        for metric, colour in zip(reversed(metrics), (GREY, BLUE, AMBER), strict=True)
    ]
    return _figure(traces, axis, {"autorange": "reversed"}, barmode="overlay", hovermode="y unified")


def markov_orders(orders: pd.DataFrame) -> Any:
    traces = [
        {"x": rows["k"], "y": rows["accuracy"], "name": str(attribute).capitalize(), "mode": "lines+markers"}
        | {"marker": {"symbol": symbol, "color": colour, "size": 7}}
        for (attribute, rows), symbol, colour in zip(
            orders.groupby("attribute", sort=False), _SYMBOLS, SERIES, strict=False
        )
    ]
    x = {"title": "Reviews in the window (k)", "dtick": 1}
    return _figure(
        traces, x, {"title": "Top-1 accuracy", "tickformat": ".0%", "hoverformat": ".1%", "rangemode": "tozero"}
    )


def calibration(table: pd.DataFrame) -> Any:
    ends = [0, table["predicted"].max()]
    traces: list[dict[str, Any]] = [
        {"x": ends, "y": ends, "name": "Perfect", "mode": "lines", "line": {"color": GREY, "dash": "dot"}},
        {"x": table["predicted"], "y": table["observed"], "name": "Next Pint", "line": {"color": AMBER}},
    ]
    axis = {"tickformat": ".0%", "hoverformat": ".1%"}
    return _figure(traces, axis | {"title": "Chance given"}, axis | {"title": "How often it came true"})
