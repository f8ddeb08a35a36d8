"""The Information tab."""

import numpy as np
import pandas as pd
import streamlit as st

from core.explore import findings
from core.explore.information import RUN_OUT_SHARE

from ..charts import AMBER, BLUE, show_chart
from ..downloads import download_table
from ..templates import render
from .controls import Chosen, chosen_attributes
from .figures import ZERO_LINE, baseline, curve, dotted_key, error_bars
from .window import Slider, show_window

METHOD = f"""
**The paper's estimate** (its figure 1) is the mutual information between the next style and the window before it,
from raw frequencies. Once most windows occur only once, each seems to give its next style away, so it rises on a
shuffled log too. **The data has run out** when over {RUN_OUT_SHARE:.0%} of the cases have a window and next style
that are seen together only once.

**Corrected** is that estimate less a shuffled log's. Shuffling only within each reviewer keeps their taste and loses
their order, which splits it in two. It describes the reviewers in this log; with only one, all of it is order.

**Held out** is how many bits a smoothed Markov model saves, against the styles' overall shares, on reviews that it
never saw. It holds at every k and for new reviewers, and it is a lower bound: a better model could save more.

Windows never cross reviewers or a blank value. Ratings go in steps of 0.5. Locations are shuffled between whole
reviewers. Intervals are 95%, from resampling reviewers.
"""
_WINDOW = Slider("Earlier reviews in the window (k)", "k", 1)
_K_AXIS = {"title": _WINDOW.label, "dtick": 1}
_PARTS = {"taste": BLUE, "order": AMBER}


def show(chosen: Chosen) -> None:
    if (whole := chosen.table("information", "Information")) is None:
        return
    table = chosen_attributes(whole)
    left, right = st.columns(2, gap="large")
    with left:
        _held_out(table)
    with right:
        _paper(table)
    show_window(table, _WINDOW, lambda at_k: _taste_and_order(at_k) + _readout(at_k))
    download_table(whole, "information")
    chosen.show_limits()
    st.expander("How this is measured").markdown(METHOD)


def _held_out(table: pd.DataFrame) -> None:
    traces = [
        curve(str(attribute), rows["k"], rows["held_out"], error_y=error_bars(rows, "held_out"))
        for attribute, rows in table.groupby("attribute", sort=False)
    ]
    layout = {"xaxis": _K_AXIS, "yaxis": {"title": "Bits saved", "hoverformat": ".3f", **ZERO_LINE}}
    note = "Bars are 95% intervals. A curve can fall: long windows are rarer, and below zero they mislead."
    show_chart(traces, layout, findings.held_out_information(table[table["k"] == 1]), note)


def _paper(table: pd.DataFrame) -> None:
    traces = []
    for attribute, rows in table.groupby("attribute", sort=False):
        traces.append(curve(str(attribute), rows["k"], rows["bits"], hollow=rows["run_out"]))
        traces.append(baseline(str(attribute), rows["k"], rows["shuffled_bits"], "shuffled"))
    layout = {"xaxis": _K_AXIS, "yaxis": {"title": "Mutual information (bits)", "hoverformat": ".3f"}}
    note = "A hollow marker is a k at which the data has run out."
    show_chart([*traces, dotted_key("Shuffled")], layout, findings.paper_information(table), note)


def _readout(at_k: pd.DataFrame) -> str:
    rows = [
        (
            row["attribute"].title(),
            f"{row['bits']:.3f}",
            f"{row['shuffled_bits']:.3f}",
            *("run out" if row["run_out"] else findings.with_interval(row, each) for each in ("corrected", "order")),
            findings.with_interval(row, "held_out"),
            f"{row['cases']:,}",
        )
        for _, row in at_k.iterrows()
    ]
    measures = ["Paper's", "Shuffled", "Corrected", "From order alone", "Held out", "Cases"]
    headings = [f"Bits at k = {at_k['k'].iloc[0]}", *measures]
    return render("explore/readout.html", finding="", headings=headings, rows=rows)


def _taste_and_order(at_k: pd.DataFrame) -> str:
    ends = np.nan_to_num([at_k[part + end] for part in _PARTS for end in ("", "_low", "_high")])
    least = ends.min(initial=0)
    return render(
        "explore/taste_and_order.html",
        finding=findings.taste_and_order(at_k),
        rows=at_k.to_dict("records"),
        parts=_PARTS,
        least=least,
        span=ends.max(initial=1e-9) - least,
    )
