"""The Careers tab."""

import pandas as pd
import streamlit as st

from core.data.columns import ABV
from core.explore import findings

from ..charts import AMBER, GREY, Spec, show_chart, style_colour
from ..downloads import download_table
from .controls import Chosen
from .entropy import show_entropy
from .figures import ZERO_LINE, curve, dotted_key, error_bars, name_axis, wrapped

METHOD = """
Every chart follows the same reviewers from their first review in this view, through equal stages, so that those who
stop early cannot pass for a change of taste. To follow longer careers, raise the minimum history under Filters.

**Variety** is figure 4 of the next-style paper, and **conditional entropy** its figure 3, which uses k = 3. Entropy
from raw frequencies is low wherever windows are rare, so each line has its shuffled twin: only a gap between them
means anything. **The crowd** is everyone's reviews in the same months, which separates experience from fashion.

Intervals are 95%, from resampling reviewers. The styles shown are the extremes of many, so some moved by luck.
"""
_STAGE = {"title": "Up to review number"}


def show(chosen: Chosen) -> None:
    if (variety := chosen.table("variety", "Careers")) is None:
        return
    cohort, career = variety["reviewers"].iloc[0], variety["last_review"].max()
    st.caption(
        f"Following {cohort:,} reviewer{'s' * int(cohort > 1)} through their first {career:,} reviews in this view."
    )
    left, right = st.columns(2, gap="large")
    with left:
        if (shift := chosen.table("taste_shift", "The shift in styles")) is not None:
            _taste_shift(shift)
            download_table(shift, "taste_shift")
    with right:
        if (experience := chosen.table("experience", "Strength and rating")) is not None:
            for _, stages in experience.groupby("measure"):
                _experience(stages)
            download_table(experience, "experience")
    _variety(variety)
    download_table(variety, "variety")
    if (entropy := chosen.table("career_entropy", "Conditional entropy")) is not None:
        show_entropy(entropy)
        download_table(entropy, "career_entropy")
    chosen.show_limits()
    st.expander("How this is measured").markdown(METHOD)


def _taste_shift(table: pd.DataFrame) -> None:
    movers = pd.concat([table.head(6), table.tail(6)]).drop_duplicates("style")
    bars = {
        "type": "bar",
        "orientation": "h",
        "showlegend": False,
        "name": "Change",
        "x": (movers["change"] * 100).tolist(),
        "error_x": error_bars(movers, "change", 100, GREY),
        "marker": {"color": [style_colour(style) for style in movers["style"]]},
    }
    crowd = {
        "name": "The crowd, in the same months",
        "x": (movers["crowd_change"] * 100).tolist(),
        "mode": "markers",
        "marker": {"color": GREY, "symbol": "diamond", "size": 9, "line": {"color": "white", "width": 1}},
    }
    layout = {
        "xaxis": {"title": "First to last third (points)", "hoverformat": ".2f", **ZERO_LINE},
        "yaxis": name_axis([wrapped(style) for style in movers["style"]]),
    }
    traces: list[Spec] = [bars, crowd] if movers["crowd_change"].notna().any() else [bars]
    show_chart(traces, layout, findings.taste_shift(table), height=100 + 36 * len(movers))


def _experience(stages: pd.DataFrame) -> None:
    x = stages["last_review"].tolist()
    own = {"name": "These reviewers", "x": x, "y": stages["mean"].tolist(), "error_y": error_bars(stages, "mean")}
    crowd = {**dotted_key("The crowd"), "x": x, "y": stages["crowd"].tolist()}
    traces = [{**own, "line": {"color": AMBER}}, *([crowd] if stages["crowd"].notna().any() else [])]
    title = "ABV (%)" if stages["measure"].iloc[0] == ABV else "Rating"
    show_chart(
        traces,
        {"xaxis": _STAGE, "yaxis": {"title": title, "hoverformat": ".2f"}},
        findings.experience(stages),
        height=225,
    )


def _variety(table: pd.DataFrame) -> None:
    traces = [
        curve(
            str(attribute),
            rows["last_review"],
            rows["mean"],
            error_y={"array": rows["deviation"].tolist(), "thickness": 1},
        )
        for attribute, rows in table.groupby("attribute", sort=False)
    ]
    layout = {
        "xaxis": _STAGE,
        "yaxis": {"title": "Distinct in ten reviews", "rangemode": "tozero", "hoverformat": ".2f"},
    }
    show_chart(traces, layout, findings.variety(table), "Bars are one standard deviation either way.", 300)
