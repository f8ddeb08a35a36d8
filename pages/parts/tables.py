"""Small read-only tables, and the button under a table."""

from collections.abc import Mapping, Sequence

import pandas as pd
import streamlit as st

from core.data.export import to_csv

from .templates import render

Row = Mapping[str, str | tuple[str, str]]
"""By heading, a text, or a text and the small print under it."""


def show_table(rows: Sequence[Row], highlighted: int | None = None, *, of_figures: bool = True) -> None:
    """Not `st.table`, which has no small print, reads cells as Markdown, and has the browser load a megabyte."""
    if rows:
        st.html(render("table.html", rows=rows, highlighted=highlighted, of_figures=of_figures))


def download_table(table: pd.DataFrame, name: str, label: str = "Download CSV") -> None:
    st.download_button(
        label,
        lambda: to_csv(table),
        f"{name}.csv",
        "text/csv",
        key=f"download-{name}",
        on_click="ignore",
        type="tertiary",
        icon=":material/download:",
    )
