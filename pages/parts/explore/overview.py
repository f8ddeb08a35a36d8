"""The tab on which the page opens: the log's figures and three findings, as plain HTML so that it appears at once."""

from pathlib import Path
from typing import Final, NamedTuple

import pandas as pd
import streamlit as st

from core.data.columns import LOCATION, STYLE
from core.explore import findings

from ..charts import AMBER, GREY, style_colour
from ..downloads import download_table
from ..templates import render
from .controls import Chosen

STYLE_SHEET: Final = Path(__file__).with_name("explore.css")


class _Bar(NamedTuple):
    label: str
    value: float
    shown: str
    colour: str


def show(chosen: Chosen) -> None:
    cards = []
    for topic, name, card in (
        ("Repeats", "repetition_detail", _repeats),
        ("Information", "information", _information),
        ("What follows", "transitions", _follows),
    ):
        outcome = chosen.outcome(name)
        cards.append((topic, *((outcome, "", []) if isinstance(outcome, str) else card(outcome))))
    summary = {"counts": findings.counts(chosen.summary), "favourites": findings.favourites(chosen.summary)}
    st.html(render("explore/overview.html", cards=cards, summary=summary))
    chosen.show_limits()
    download_table(chosen.summary.to_frame().T, "summary", "Download the summary")


def _repeats(table: pd.DataFrame) -> tuple[str, str, list[_Bar]]:
    pairs = table[(table["k"] == 2) & (table["attribute"] != LOCATION)]
    bars = [
        _Bar(label, row[column], findings.percent(row[column]), colour)
        for _, row in pairs.head(3).iterrows()
        for label, column, colour in ((f"Same {row['attribute']}", "observed", AMBER), ("at random", "random", GREY))
    ]
    return findings.repetition(pairs), "How often a review is like the one before", bars


def _information(table: pd.DataFrame) -> tuple[str, str, list[_Bar]]:
    styles = table[(table["attribute"] == STYLE) & table["k"].isin([1, 3])]
    bars = [
        _Bar(label, row[column], f"{row[column]:.2f}", colour)
        for _, row in styles.iterrows()
        for label, column, colour in (
            (f"{findings.window(STYLE, row['k']).capitalize()}: paper's estimate", "bits", AMBER),
            ("on a shuffled log", "shuffled_bits", GREY),
            ("on held-out reviews", "held_out", AMBER),
        )
        if pd.notna(row[column])
    ]
    return findings.held_out_information(table[table["k"] == 1]), "Bits of information about the next style", bars


def _follows(table: pd.DataFrame) -> tuple[str, str, list[_Bar]]:
    changes = table[table["style"] != table["next_style"]]
    top = findings.strongest_pairs(changes if len(changes) else table, 6)
    bars = [
        _Bar(
            f"{row['style']} → {row['next_style']}", row["lift"], f"{row['lift']:.1f}×", style_colour(row["next_style"])
        )
        for _, row in top.iterrows()
    ]
    return findings.follows(top), "The surest pairs, as a multiple of chance", bars
