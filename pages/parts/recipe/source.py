"""Dropping in recipe files, and picking among their recipes."""

from typing import Final

import streamlit as st

from core.recipes import library
from core.recipes.binder import Binder
from core.recipes.classify import classify

from ..downloads import download_table
from ..live.mount import remembered
from ..text import plain
from .settings import Settings

_MOST_PROBLEMS_SHOWN: Final = 8


def drop_files(binder: Binder) -> None:
    """The uploader hands its files over and starts afresh, since Streamlit empties it whenever it is out of sight."""
    key = f"recipe-files-{binder.revision}"
    st.file_uploader(
        "Drop in BeerXML, BeerJSON, Brewfather JSON or BeerSmith files, or edit the recipe below",
        accept_multiple_files=True,
        key=key,
        on_change=lambda: binder.add((upload.name, upload.getvalue()) for upload in st.session_state[key]),
    )
    if binder.problems:
        more = len(binder.problems) - _MOST_PROBLEMS_SHOWN
        lines = [*binder.problems[:_MOST_PROBLEMS_SHOWN], *([f"And {more:,} more."] if more > 0 else [])]
        st.error("  \n".join(map(plain, lines)))
    if names := list(dict.fromkeys(binder.files)):
        using = plain(names[0]) if len(names) == 1 else f"{len(names):,} files"
        with st.container(horizontal=True, vertical_alignment="center"):
            st.markdown(f"Using **{using}**.", width="content")
            st.button("Remove, with any edits", on_click=binder.empty, type="tertiary")
    elif binder.problems:
        st.button("Back to the example", on_click=binder.empty, type="tertiary")


def show_library(binder: Binder, settings: Settings) -> None:
    """The recipes as they were in the files."""
    guide, model, units = settings
    table = remembered(
        "library",
        lambda: library.table(classify(binder.recipes, guide, model, 2), binder.files, units),
        (binder.revision, settings),
    )
    gravities = dict.fromkeys(("OG", "FG"), st.column_config.NumberColumn(format="%.3f"))
    hidden = {"File": None} if len(set(binder.files)) == 1 else {}
    st.dataframe(
        table,
        hide_index=True,
        height=min(36 * len(table) + 38, 290),
        column_config={**gravities, **hidden},
        placeholder="",
    )
    with st.container(horizontal=True, vertical_alignment="bottom"):
        names = [f"{number}. {name or 'Unnamed'}" for number, name in enumerate(table["Recipe"], 1)]
        binder.picked = st.selectbox(
            f"Look closer at one of these {len(names):,} recipes",
            range(len(names)),
            binder.picked,
            format_func=names.__getitem__,
            key=f"recipe-pick-{binder.revision}",
        )
        download_table(table, "recipe-styles")
