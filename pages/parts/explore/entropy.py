"""Conditional entropy over a career, at the chosen window length."""

import math
from typing import NamedTuple

import pandas as pd
import streamlit as st

from core.explore import findings

from ..templates import render
from .controls import chosen_attributes
from .figures import look
from .window import Slider, show_window

_WINDOW = Slider("Earlier reviews in the window (k)", "window", 3)
_MARKERS = {"circle": "●○", "square": "■□", "diamond": "◆◇", "triangle-up": "▲△", "cross": "✚✛"}


class _Point(NamedTuple):
    attribute: str
    last_review: int
    bits: float
    shuffled_bits: float
    run_out: bool


@st.fragment
def show_entropy(whole: pd.DataFrame) -> None:
    show_window(chosen_attributes(whole), _WINDOW, _entropy)


def _entropy(at_k: pd.DataFrame) -> str:
    rows = map(_Point._make, zip(*(at_k[column].tolist() for column in _Point._fields), strict=True))
    points = [point for point in rows if not math.isnan(point.bits + point.shuffled_bits)]
    stages = sorted({point.last_review for point in points})
    top = math.ceil(max([1, *(max(point.bits, point.shuffled_bits) for point in points)]))
    curves = [
        {
            "name": attribute.title(),
            "colour": look(attribute)[0],
            "markers": _MARKERS[look(attribute)[1]],
            "points": [point for point in points if point.attribute == attribute],
        }
        for attribute in dict.fromkeys(point.attribute for point in points)
    ]
    return render(
        "explore/entropy.html",
        finding=findings.career_entropy(at_k),
        curves=curves,
        stages=stages,
        top=top,
        x=lambda stage: round(100 * (stages.index(stage) + 0.5) / len(stages), 1),
        y=lambda bits: round(100 * (1 - bits / top), 1),
    )
