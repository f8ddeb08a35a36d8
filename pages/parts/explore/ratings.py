"""The Ratings tab."""

from typing import Final

import pandas as pd
import plotly.graph_objects as go
import streamlit as st

from core.explore.findings import ratings as findings
from core.explore.measures import ratings

from .. import address
from ..charts import AMBER, show_chart
from ..tables import download_table
from .controls import Chosen, show_limits
from .figures import ZERO_LINE, dots_with_intervals, intervals_layout

METHOD = f"""
Some reviewers are generous, and the generous may drink other beers than the harsh. So each rating is split, by least
squares, into its reviewer's level and the effect of its style, strength, brewery, year or place in the reviewer's
history. The **net rating** is that effect, against the average review. A filter on beers leaves that baseline as it is.

It compares what people chose to drink: strong beers are also of other styles, and rarer. To hold one of those fixed,
filter by it. A reviewer's experience and the year rise together, so a change in one may belong to the other.

A row needs {ratings.FEWEST_RATINGS} ratings, and in a crowd {ratings.FEWEST_RATERS} reviewers; the
{ratings.MOST_GROUPS} most reviewed are listed. Intervals are 95%, and allow for one reviewer's ratings being alike.
"""
KEY_TITLES: Final = {"strength": "ABV", "year": "Year", "experience": "The reviewer's review number"}


def show(chosen: Chosen) -> None:
    options = [grouping.title() for grouping in ratings.GROUPINGS]
    grouping = address.one_of(st.pills, "Ratings by", options, "by", required=True).lower()
    if (table := chosen.table(f"rating_by_{grouping}", f"Ratings by {grouping}")) is None:
        return
    left, right = st.columns(2, gap="large")
    with left:
        _show_net(table, grouping, chosen)
    with right:
        figures = {"mean": "Mean", "net": "Net", "net_low": "From", "net_high": "To"}
        columns = {name: st.column_config.NumberColumn(title, format="%.2f") for name, title in figures.items()}
        titles = {
            grouping: st.column_config.TextColumn(grouping.title(), width=170),
            "reviews": st.column_config.NumberColumn("Reviews"),
        }
        # Adding zero drops the sign of what has rounded to it.
        shown = table[list(titles)].join(table[list(figures)].astype(float).round(2) + 0)
        st.dataframe(shown, hide_index=True, column_config={**titles, **columns}, placeholder="–")
        download_table(table, f"rating_by_{grouping}")
    show_limits(chosen.limits, METHOD)


def _show_net(table: pd.DataFrame, grouping: str, chosen: Chosen) -> None:
    rows, known = findings.shown(table), table["net"].count()
    note = f"Bars are 95% intervals. {findings.left_off(table, chosen.summary)}"
    is_by_name = grouping not in ratings.ORDERED
    if len(rows) < known:
        note = f"The clearest highs and lows of {known}. {note}"
    names = rows[grouping].tolist()
    axis = {"title": "Rating, net of generosity", "hoverformat": ".2f", **ZERO_LINE}
    layout = intervals_layout(names, KEY_TITLES.get(grouping, ""), axis, is_by_name=is_by_name)
    dots = dots_with_intervals(rows, "net", range(len(rows)), names, AMBER, is_by_name=is_by_name)
    height = 80 + 34 * len(rows) if is_by_name else 340
    show_chart(go.Figure(dots, layout), f"rating-by-{grouping}", findings.finding(table), chosen.sample, note, height)
