"""The tab on which the page opens: the next-style paper's three charts, and the log in figures.

An upload starts with what it is made of, in its own style names.
"""

from typing import Final

import pandas as pd
import plotly.graph_objects as go
import streamlit as st

from core.data.columns import LOCATION
from core.explore import findings

from ..charts import AMBER, show_chart, wrapped
from ..tables import download_table, show_table
from . import careers, habits, information
from .controls import Chosen, show_limits
from .figures import name_axis

_PAPERS_ENTROPY_WINDOW: Final = 3
_SHARES_SHOWN: Final = 8


def show(chosen: Chosen) -> None:
    if chosen.is_upload:
        for cell, name in zip(st.columns(2, gap="large"), ("style_shares", "family_shares"), strict=True):
            with cell:
                _show_shares(chosen.source.table(name, chosen.filters), name, chosen.sample)
    top_left, top_right, bottom_left, bottom_right = (cell for _ in range(2) for cell in st.columns(2, gap="large"))
    with top_left:
        if (table := chosen.table("information", "Mutual information")) is not None:
            information.show_papers_estimate(table, chosen.sample)
    with top_right:
        if (table := chosen.table("career_entropy", "Conditional entropy")) is not None:
            careers.show_entropy(table[table["k"] == min(_PAPERS_ENTROPY_WINDOW, table["k"].max())], chosen.sample)
    with bottom_left:
        if (table := chosen.table("repetition_detail", "Repetition")) is not None:
            habits.show_by_length(table[table["attribute"] != LOCATION], chosen.sample)
    with bottom_right:
        figures = findings.counts(chosen.summary) | findings.favourites(chosen.summary)
        show_table([{"In this log": name, "": value} for name, value in figures.items()])
        download_table(chosen.summary.to_frame().T, "summary", "Download the summary")
    show_limits(chosen.limits)


def _show_shares(table: pd.DataFrame, name: str, sample: str) -> None:
    top = table.head(_SHARES_SHOWN)
    bars = go.Bar(orientation="h", x=top["reviews"].tolist(), marker_color=AMBER, hoverinfo="x")
    layout = go.Layout(xaxis_title="Reviews", yaxis=name_axis([wrapped(each, most_lines=2) for each in top.iloc[:, 0]]))
    show_chart(go.Figure(bars, layout), name, findings.commonest(table), sample, height=60 + 32 * len(top))
    download_table(table, name)
