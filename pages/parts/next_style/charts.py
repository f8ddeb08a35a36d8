"""The page's charts, each as its traces and layout."""

import pandas as pd

from core.next_style.predictability import Predictability

from ..charts import AMBER, BLUE, GREY, SERIES, SYMBOLS, Spec

Figure = tuple[list[Spec], Spec]


def replay(found: Predictability) -> Figure:
    rates = found.over_time()
    lines = (("ours", "Next Pint", {"color": AMBER}), ("habit", "Habit alone", {"color": GREY, "dash": "dot"}))
    traces = [{"x": rates.index, "y": rates[column], "name": name, "line": line} for column, name, line in lines]
    y = {"title": f"Caught, of the last {found.span}", "tickformat": ".0%", "rangemode": "tozero"}
    return traces, {"yaxis": y, "hovermode": "x unified"}


def model_bars(board: pd.DataFrame, metrics: list[str], axis: Spec) -> Figure:
    """The paper's figures 6 and 7. The longer lists' bars lie behind the shorter ones'."""
    traces = [
        {"type": "bar", "orientation": "h", "y": board.index, "x": board["value", metric], "name": metric}
        | {"marker": {"color": colour}}
        for metric, colour in zip(reversed(metrics), (GREY, BLUE, AMBER), strict=True)
    ]
    return traces, {"xaxis": axis, "yaxis": {"autorange": "reversed"}, "barmode": "overlay", "hovermode": "y unified"}


def markov_orders(orders: pd.DataFrame) -> Figure:
    traces = [
        {"x": rows["k"], "y": rows["accuracy"], "name": str(attribute).capitalize(), "mode": "lines+markers"}
        | {"marker": {"symbol": symbol, "color": colour, "size": 7}}
        for (attribute, rows), symbol, colour in zip(
            orders.groupby("attribute", sort=False), SYMBOLS, SERIES, strict=False
        )
    ]
    x = {"title": "Reviews in the window (k)", "dtick": 1}
    y = {"title": "Top-1 accuracy", "tickformat": ".0%", "hoverformat": ".1%", "rangemode": "tozero"}
    return traces, {"xaxis": x, "yaxis": y}


def calibration(table: pd.DataFrame) -> Figure:
    ends = [0, table["predicted"].max()]
    traces: list[Spec] = [
        {"x": ends, "y": ends, "name": "Perfect", "mode": "lines", "line": {"color": GREY, "dash": "dot"}},
        {"x": table["predicted"], "y": table["observed"], "name": "Next Pint", "line": {"color": AMBER}},
    ]
    axis = {"tickformat": ".0%", "hoverformat": ".1%"}
    return traces, {"xaxis": axis | {"title": "Chance given"}, "yaxis": axis | {"title": "How often it came true"}}
