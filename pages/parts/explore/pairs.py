"""The What follows and Map tabs."""

from typing import Final

import pandas as pd
import streamlit as st

from core.explore import findings

from ..charts import GREY, Spec, show_chart, style_colour, type_colour
from ..downloads import download_table
from ..text import chart_label
from .controls import Chosen
from .figures import error_bars, lift_grid, name_axis, wrapped

TRANSITIONS_METHOD = """
**Lift** is how often one style comes straight after another, over how often it would if the two were unrelated.
Much of it is taste: people who like one like the other, in either order. Against **own mix**, the divisor is what
each reviewer's own reviews would give in a random order, which leaves only the order.

Pairs are ranked by the low end of their 95% interval, from resampling reviewers. Among thousands of pairs, about one
interval in twenty misses by luck. A blank cell is a pair too rare to measure.
"""
MAP_METHOD = """
For every two styles, we count how often they turn up in one reviewer's history, against chance. Each style is placed
by its pattern of lifts with all the others, using the first two principal components. Near styles share drinkers;
the axes have no units. The map holds the 80 most reviewed styles.
"""
_BASELINES: Final = {"Chance": "lift", "Own mix": "own_mix_lift"}
_GRID_STYLES: Final = 12
_MAP_HEIGHT: Final = 680


def show_transitions(chosen: Chosen) -> None:
    if (table := chosen.table("transitions", "What follows what")) is None:
        return
    left, right = st.columns(2, gap="large")
    with left:
        firsts = findings.by_popularity(table, "style")
        style = st.selectbox("After a", firsts, key="after", bind="query-params")
        _after(table[table["style"] == style])
    with right:
        against = st.segmented_control(
            "Compared with", list(_BASELINES), default="Chance", required=True, key="against", bind="query-params"
        )
        _grid(table, _BASELINES[against])
    download_table(table, "transitions")
    chosen.show_limits()
    st.expander("How this is measured").markdown(TRANSITIONS_METHOD)


def _after(pairs: pd.DataFrame) -> None:
    top = findings.strongest_pairs(pairs, 10)
    bars = {
        "type": "bar",
        "orientation": "h",
        "x": top["lift"].tolist(),
        "error_x": error_bars(top, "lift", colour=GREY),
        "marker": {"color": [style_colour(style) for style in top["next_style"]]},
        "hovertext": [
            f"{findings.with_interval(row, 'lift', '.2f')}<br>{row['count']:,} times; {row['expected']:,.1f} expected"
            for _, row in top.iterrows()
        ],
        "hoverinfo": "text",
    }
    chance = {
        "type": "line",
        "x0": 1,
        "x1": 1,
        "y0": 0,
        "y1": 1,
        "yref": "paper",
        "line": {"color": GREY, "dash": "dot"},
    }
    layout = {
        "xaxis": {"title": "Lift over chance", "ticksuffix": "×"},
        "yaxis": name_axis([wrapped(style) for style in top["next_style"]]),
        "shapes": [chance],
    }
    show_chart(
        [bars],
        layout,
        findings.follows(pairs),
        "Colour is the style's type. Bars are 95% intervals.",
        80 + 38 * len(top),
    )


def _grid(table: pd.DataFrame, column: str) -> None:
    styles = findings.by_popularity(table, "next_style")[:_GRID_STYLES]
    lifts = table.pivot(index="style", columns="next_style", values=column).reindex(index=styles, columns=styles)
    numbers = [str(number) for number in range(1, len(styles) + 1)]
    layout = {
        "xaxis": {
            "title": "Next style, by number",
            "tickvals": list(range(len(styles))),
            "ticktext": numbers,
            "tickangle": 0,
            "zeroline": False,
        },
        "yaxis": name_axis(
            [f"{wrapped(style)} <b>{number}</b>" for style, number in zip(styles, numbers, strict=True)]
        ),
    }
    show_chart(
        [lift_grid(lifts, "{row}, then {column}")],
        layout,
        findings.stickiness(table, styles, column),
        "Each row is the style before. A rare pair shows only if it was seen often, so the medians leave those out.",
        520,
    )


def show_map(chosen: Chosen) -> None:
    if (table := chosen.table("style_map", "The map")) is None:
        return
    style = st.selectbox("Find a style", table["style"].tolist(), key="near", bind="query-params", width=360)
    company = (
        "reviewed by the same people" if chosen.summary["resampled_by"] == "reviewer" else "drunk in the same weeks"
    )
    note = (
        f"Styles that are near each other are {company}; a larger dot has more reviews. "
        f"Two dimensions hold {table['variance_shown'].iloc[0]:.0%} of the variation."
    )
    hidden = {"visible": False}
    circle = [style, *table.set_index("style").filter(regex=r"^nearest_\d").loc[style]]
    layout = {
        "xaxis": hidden,
        "yaxis": hidden,
        "annotations": _labels(table, circle),
        "legend": {"itemsizing": "constant"},
    }
    show_chart(_dots(table, circle), layout, findings.company(table, style), note, _MAP_HEIGHT)
    download_table(table, "style_map")
    chosen.show_limits()
    st.expander("How this is measured").markdown(MAP_METHOD)


def _dots(table: pd.DataFrame, circle: list[str]) -> list[Spec]:
    """`circle` is the chosen style and then its neighbours, to which it is joined."""
    spokes = table.set_index("style").loc[[name for neighbour in circle[1:] for name in (circle[0], neighbour)]]
    links = {"x": spokes["x"], "y": spokes["y"], "mode": "lines", "line": {"color": GREY, "width": 1.5}}
    dots = [
        {
            "name": str(kind),
            "x": rows["x"],
            "y": rows["y"],
            "mode": "markers",
            "marker": {
                "color": type_colour(str(kind)),
                "size": 6 + 18 * (rows["reviews"] / table["reviews"].max()) ** 0.5,
            },
            "hovertext": [f"{chart_label(row['style'])}<br>{row['reviews']:,} reviews" for _, row in rows.iterrows()],
            "hoverinfo": "text",
        }
        for kind, rows in table.groupby("type", sort=False)
    ]
    return [{**links, "showlegend": False, "hoverinfo": "skip"}, *dots]


def _labels(table: pd.DataFrame, circle: list[str]) -> list[Spec]:
    """The names in `circle`, then the most reviewed ones', each at its own height so that none overlap."""
    line_height = (table["y"].max() - table["y"].min()) * 17 / _MAP_HEIGHT
    middle = (table["x"].max() + table["x"].min()) / 2
    labels: list[Spec] = []
    for style, row in table.set_index("style").loc[list(dict.fromkeys([*circle, *table["style"]]))].iterrows():
        nudges = (0, -1, 1, -2, 2, -3, 3) if style in circle else (0,)
        heights = (row["y"] + nudge * line_height * 1.01 for nudge in nudges)
        free = [y for y in heights if all(abs(y - label["y"]) > line_height for label in labels)]
        is_left = row["x"] < middle
        if free and (style in circle or not _crosses_a_dot(table, row, is_left, line_height)):
            text = chart_label(style)
            labels.append(
                {
                    "x": row["x"],
                    "y": free[0],
                    "text": f"<b>{text}</b>" if style in circle else text,
                    "showarrow": False,
                    "xanchor": "left" if is_left else "right",
                    "xshift": 9 if is_left else -9,
                    "font": {"size": 11},
                }
            )
    return labels


def _crosses_a_dot(table: pd.DataFrame, row: pd.Series, runs_right: bool, line_height: float) -> bool:
    """Taking a label to be a third of the map wide, as it is on a phone."""
    along = (table["x"] - row["x"]) * (1 if runs_right else -1) / (table["x"].max() - table["x"].min())
    return bool((along.between(0.02, 1 / 3) & ((table["y"] - row["y"]).abs() < line_height / 2)).any())
