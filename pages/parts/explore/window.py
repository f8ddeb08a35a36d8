"""The figures for one window length, chosen by a slider that keeps its place in the address."""

from collections.abc import Callable
from typing import NamedTuple

import pandas as pd
import streamlit as st

from ..live.mount import remembered, show_view
from ..live.view import View
from ..templates import render


class Slider(NamedTuple):
    label: str
    name: str
    usual: int


class _Window(View):
    table: pd.DataFrame

    def __init__(self, slider: Slider, figures: Callable[[pd.DataFrame], str], in_address: str) -> None:
        super().__init__()
        self._slider, self._figures, self._chosen = slider, figures, in_address

    def receive(self, name: str, value: str) -> None:
        self._chosen = value

    def draw(self) -> str:
        table = self.table
        lengths = table["k"].unique().tolist()
        k = next((k for k in lengths if str(k) == self._chosen), min(self._slider.usual, max(lengths)))
        return render(
            "explore/window.html",
            control=self._slider,
            shortest=min(lengths),
            longest=max(lengths),
            k=k,
            figures=self._figures(table[table["k"] == k]),
        )


def show_window(table: pd.DataFrame, slider: Slider, figures: Callable[[pd.DataFrame], str]) -> None:
    """`figures` draws the table's rows at the chosen k."""
    key = f"window-{slider.name}"
    view = remembered(key, lambda: _Window(slider, figures, st.query_params.get(slider.name, "")))
    view.table = table
    show_view(view, key)
