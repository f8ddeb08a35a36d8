"""The button under a table."""

import pandas as pd
import streamlit as st

from core.data.export import to_csv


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
