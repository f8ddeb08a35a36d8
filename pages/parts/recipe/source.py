"""Where the recipe on the page comes from: the files that are dropped in, and the one picked among them."""

from typing import Final, NamedTuple

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from core.errors import InputError
from core.recipes import library
from core.recipes.classify import classify
from core.recipes.draft import Draft
from core.recipes.formats import read_recipes
from core.recipes.guides import Guide
from core.recipes.recipe import Recipe
from core.recipes.units import Units

from ..downloads import download_table
from ..live.mount import remembered
from ..text import plain

_SHELF: Final = "recipe-shelf"
_PICKED: Final = "recipe-pick"
_MOST_PROBLEMS_SHOWN: Final = 8


class Shelf(NamedTuple):
    """The recipes in the files that are dropped in now."""

    uploads: tuple[str, ...]
    files: list[str]
    recipes: list[Recipe]
    problems: list[str]
    drafts: dict[int, Draft]
    """By position, so that a look at another recipe loses no edit."""

    def picked(self) -> Draft:
        position = st.session_state.get(_PICKED, 0)
        return self.drafts.setdefault(position, Draft(self.recipes[position]))


def drop_files() -> Shelf:
    uploads = st.file_uploader(
        "Drop in BeerXML, BeerJSON, Brewfather JSON or BeerSmith files, or edit the recipe below",
        accept_multiple_files=True,
        key="recipe-files",
    )
    shelf: Shelf = st.session_state.get(_SHELF) or Shelf((), [], [], [], {})
    if shelf.uploads != tuple(each.file_id for each in uploads):
        shelf = st.session_state[_SHELF] = _read(uploads)
        st.session_state[_PICKED] = 0
    if shelf.problems:
        more = len(shelf.problems) - _MOST_PROBLEMS_SHOWN
        lines = [*shelf.problems[:_MOST_PROBLEMS_SHOWN], *([f"And {more:,} more."] if more > 0 else [])]
        st.error("  \n".join(map(plain, lines)))
    return shelf


def _read(uploads: list[UploadedFile]) -> Shelf:
    shelf = Shelf(tuple(each.file_id for each in uploads), [], [], [], {})
    for upload in uploads:
        try:
            recipes, problems = read_recipes(upload.getvalue())
        except InputError as error:
            recipes, problems = [], [str(error)]
        shelf.recipes.extend(recipes)
        shelf.files.extend([upload.name] * len(recipes))
        shelf.problems.extend(f"{upload.name}: {problem}" for problem in problems)
    return shelf


def show_library(shelf: Shelf, guide: Guide, model: str, units: Units) -> None:
    """The recipes as they were in the files."""
    table = remembered(
        "library",
        lambda: library.table(classify(shelf.recipes, guide, model, 2), shelf.files, units),
        (shelf.uploads, guide, model, units),
    )
    gravities = dict.fromkeys(("OG", "FG"), st.column_config.NumberColumn(format="%.3f"))
    hidden = {"File": None} if len(shelf.uploads) == 1 else {}
    st.dataframe(
        table,
        hide_index=True,
        height=min(36 * len(table) + 38, 290),
        column_config={**gravities, **hidden},
        placeholder="",
    )
    with st.container(horizontal=True, vertical_alignment="bottom"):
        names = [f"{number}. {name or 'Unnamed'}" for number, name in enumerate(table["Recipe"], 1)]
        st.selectbox(
            f"Look closer at one of these {len(names):,} recipes",
            range(len(names)),
            format_func=names.__getitem__,
            key=_PICKED,
        )
        download_table(table, "recipe-styles")
