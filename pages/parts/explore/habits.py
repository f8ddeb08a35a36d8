"""The Repeats tab."""

import numpy as np
import pandas as pd
import streamlit as st

from core.data.columns import LOCATION
from core.explore import findings, tables
from core.explore.repetition import A_DAY_OR_MORE

from ..charts import show_chart
from ..downloads import download_table
from ..templates import render
from .controls import Chosen, chosen_attributes
from .figures import ZERO_LINE, baseline, curve, dotted_key, error_bars
from .window import Slider, show_window

_RUN = Slider("Reviews in a row", "run", 3)
METHOD = """
**All alike** is the share of windows of k reviews in a row, by one reviewer, that have a single value: figure 2 of
the next-style paper. **At random** is its Monte Carlo baseline, windows drawn from the whole log's shares.
**Own mix** is the same count after shuffling each reviewer's history, so it is what taste alone would give.

A reviewer's location never changes, so it is left off the charts, though it is in the downloads. Intervals are 95%,
from resampling reviewers.
"""


def show(chosen: Chosen) -> None:
    if (whole := chosen.table("repetition_detail", "Repetition")) is None:
        return
    table = chosen_attributes(whole[whole["attribute"] != LOCATION])
    left, right = st.columns(2, gap="large")
    with left:
        _by_length(table)
        download_table(whole, "repetition_detail")
    with right:
        if (by_gap := chosen.table("repetition_by_gap", "Repetition by gap")) is not None:
            _by_gap(tables.narrowed(by_gap, set(table["attribute"])))
            download_table(by_gap, "repetition_by_gap")
    show_window(table, _RUN, _figures)
    chosen.show_limits()
    st.expander("How this is measured").markdown(METHOD)


def _figures(at_k: pd.DataFrame) -> str:
    rows = [
        (
            row["attribute"].title(),
            findings.with_interval(row, "observed", ".2%"),
            findings.percent(row["own_mix"]),
            findings.percent(row["random"]),
            f"{row['cases']:,}",
        )
        for _, row in at_k.iterrows()
    ]
    headings = [f"{at_k['k'].iloc[0]} in a row", "All alike (95% interval)", "By own mix", "At random", "Windows"]
    return render("explore/readout.html", finding=findings.repetition(at_k), headings=headings, rows=rows)


def _by_length(table: pd.DataFrame) -> None:
    traces = []
    for attribute, rows in table.groupby("attribute", sort=False):
        traces.append(curve(str(attribute), rows["k"], rows["observed"].where(rows["observed"] > 0)))
        traces.append(baseline(str(attribute), rows["k"], rows["random"], "at random"))
    floor = np.log10(0.1 / table["cases"].max())
    axis = {"title": "All alike (log scale)", "type": "log", "range": [floor, 0], "dtick": 1, "tickformat": ".2~p"}
    layout = {"xaxis": {"title": _RUN.label, "dtick": 1}, "yaxis": axis}
    note = "A line ends where no run is that long." if (table["observed"] == 0).any() else ""
    show_chart([*traces, dotted_key("At random")], layout, findings.repetition(table[table["k"] == 2]), note)


def _by_gap(table: pd.DataFrame) -> None:
    bands = table[table["gap"] != A_DAY_OR_MORE]
    traces = [
        curve(
            str(attribute),
            rows["gap"].str.replace(" ", "<br>", n=1),
            rows["excess"] * 100,
            error_y=error_bars(rows, "excess", 100),
        )
        for attribute, rows in bands.groupby("attribute", sort=False)
    ]
    layout = {
        "xaxis": {"title": "Time since the review before", "type": "category", "tickangle": 0},
        "yaxis": {"title": "Repeats above own mix (points)", "hoverformat": ".2f", **ZERO_LINE},
    }
    show_chart(traces, layout, findings.gaps(table))
