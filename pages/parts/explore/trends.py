"""The Trends tab."""

import calendar
from itertools import cycle
from typing import Final

import pandas as pd
import plotly.graph_objects as go
import streamlit as st

from core.data import store
from core.explore import sources
from core.explore.findings import trends as findings

from .. import address
from ..charts import SERIES, legend_name, show_chart, wrapped
from ..notices import data_line
from ..tables import download_table
from . import checkins
from .controls import Chosen, drawable, show_limits
from .figures import error_bars, lift_grid, name_axis

METHOD = """
A **trend** is a style's share of all reviews in each year, or in each month if there are under three years. Periods
with very few reviews are left off the chart, but are in the download. A **season** is a style's share in a calendar
month, over its share in the twelve months around, so that a growing style does not look like a December one.

These 95% intervals treat reviews as independent. Where a few people write most of them, they are too narrow.
"""
_THIS_LOG: Final = "This log"
_LINES: Final = (
    ("solid", "circle"),
    ("dash", "square"),
    ("dot", "diamond"),
    ("dashdot", "triangle-up"),
    ("longdash", "x"),
)


def show(chosen: Chosen) -> None:
    left, right = st.columns(2)
    options = [sources.DATED_REVIEWS.title, _THIS_LOG, sources.CHECKINS.title]
    # The two partial logs are too short or too tilted for trends; any other log speaks for itself.
    is_partial = chosen.source.name in (store.LOG_2008, store.LOG_THINNED)
    usual, key = (options[0], "reviews") if is_partial else (_THIS_LOG, "counting")
    reviews = address.one_of(left.segmented_control, "Reviews", options, key, usual, required=True)
    if reviews == sources.CHECKINS.title:
        checkins.show(right, chosen.filters)
        return
    if is_own := reviews == _THIS_LOG:
        chosen.show_data_line()
    else:
        data_line("Showing BeerAdvocate's dated reviews, not the log chosen above.")

    def table(name: str, chart: str) -> pd.DataFrame | None:
        if is_own:
            return chosen.table(name, chart)
        return drawable(lambda: sources.dated_review_table(name, chosen.filters), chart)

    if (trends := table("trends", "The trend")) is None:
        return
    names = sorted(set(trends["style"]))
    styles = address.some_of(right.multiselect, "Styles", names, "style", placeholder="Those that move most")
    dated = f"BeerAdvocate's dated set: {trends['reviews'].sum():,} reviews"
    sample = (chosen.sample if is_own else dated) + (f". {sources.SHARES_NOTE}" if chosen.filters.picks_beers else "")
    _show_trends(trends, styles or findings.movers(trends), sample)
    download_table(trends, "trends")
    if (seasons := table("seasons", "The chart of seasons")) is not None:
        picked = seasons[seasons["style"].isin(styles)]
        _show_seasons(picked if len(picked) else seasons, sample)
        download_table(seasons, "seasons")
    show_limits(chosen.limits if is_own else sources.DATED_REVIEWS.limits, METHOD)


def _show_trends(table: pd.DataFrame, styles: list[str], sample: str) -> None:
    drawn = table[table["style"].isin(styles) & ~table["thin"]]
    traces = [
        go.Scatter(
            name=legend_name(style),
            x=rows["period"].tolist(),
            y=rows["share"].tolist(),
            error_y=error_bars(rows, "share"),
            mode="lines+markers",
            line={"color": colour, "dash": dash},
            marker={"symbol": symbol, "size": 8},
        )
        for (style, rows), colour, (dash, symbol) in zip(drawn.groupby("style"), cycle(SERIES), cycle(_LINES))
    ]
    share = {"title": "Share of reviews", "tickformat": ".1~%", "hoverformat": ".2%", "rangemode": "tozero"}
    figure = go.Figure(traces, go.Layout(xaxis_type="category", yaxis=share, showlegend=True))
    note = f"Bars are 95% intervals. {findings.periods_left_off(table)}"
    show_chart(figure, "trends", findings.trend(table, styles), sample, note, 420)


def _show_seasons(table: pd.DataFrame, sample: str) -> None:
    table = findings.seasons_shown(table)
    styles = table["style"].unique().tolist()
    lifts = table.pivot(index="style", columns="month", values="lift").loc[styles]
    lifts = lifts.rename(columns=lambda month: calendar.month_name[month])
    initials = [month[0] for month in lifts.columns]
    layout = go.Layout(
        xaxis={"tickvals": list(range(12)), "ticktext": initials, "tickangle": 0, "zeroline": False},
        yaxis=name_axis([wrapped(style) for style in styles]),
    )
    note = "Each month's share as a multiple of the style's usual one, January to December. Rare styles are left out."
    figure = go.Figure(lift_grid(lifts, "{row} in {column}"), layout)
    show_chart(figure, "seasons", findings.season(table), sample, note, 60 + 32 * len(styles))
