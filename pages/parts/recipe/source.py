"""Where the recipe on the page comes from: the example, a file, an edit, or a few typed words."""

from typing import Final, NamedTuple

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from core.errors import InputError
from core.recipes import example, lexicon, library
from core.recipes.classify import classify
from core.recipes.described import described
from core.recipes.formats import read_recipes
from core.recipes.formats.fields import MAX_INGREDIENTS
from core.recipes.guides import Guide
from core.recipes.recipe import Recipe
from core.recipes.units import Units

from ..downloads import download_table
from ..text import plain

_RECIPE, _REVISION, _SHELF, _PICKED, _TABLE = (
    f"recipe-{each}" for each in ("now", "revision", "shelf", "pick", "table")
)
_MOST_PROBLEMS_SHOWN: Final = 8


class Shelf(NamedTuple):
    """The recipes in the files that are dropped in now."""

    uploads: tuple[str, ...]
    files: list[str]
    recipes: list[Recipe]
    problems: list[str]
    edits: dict[int, Recipe]
    """By position, so that a look at another recipe loses none."""

    def at(self, position: int) -> Recipe:
        return self.edits.get(position, self.recipes[position])


def current() -> Recipe:
    recipe: Recipe = st.session_state.get(_RECIPE, example.RECIPE)
    return recipe


def keep(recipe: Recipe) -> None:
    st.session_state[_RECIPE] = recipe
    if (shelf := st.session_state.get(_SHELF)) and shelf.recipes:
        shelf.edits[st.session_state.get(_PICKED, 0)] = recipe


def replace(recipe: Recipe) -> None:
    """As `keep`, and the editor starts afresh from it."""
    keep(recipe)
    st.session_state[_REVISION] = revision() + 1


def revision() -> int:
    return int(st.session_state.get(_REVISION, 0))


def describe(units: Units) -> Recipe:
    strength, bitterness, names = st.columns([1, 1, 5])
    abv = strength.text_input("ABV (%)", example.ABV, key="recipe-abv", persist_state="session")
    ibu = bitterness.text_input("IBU", example.IBU, key="recipe-ibu", persist_state="session")
    ingredients = names.multiselect(
        "Ingredients",
        lexicon.known_names(),
        example.INGREDIENTS,
        key="recipe-ingredients",
        placeholder="Malts, hops, yeast, fruit or spice, in any spelling",
        accept_new_options=True,
        wrap=True,
        max_selections=MAX_INGREDIENTS,
        persist_state="session",
    )
    return described({"abv": abv, "ibu": ibu}, ingredients, units)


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
        if shelf.recipes:
            replace(shelf.recipes[0])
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
    settings = (shelf.uploads, guide, model, units)
    if st.session_state.get(_TABLE, (None,))[0] != settings:
        st.session_state[_TABLE] = settings, library.table(classify(shelf.recipes, guide, model, 2), shelf.files, units)
    table = st.session_state[_TABLE][1]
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
            on_change=lambda: replace(shelf.at(st.session_state[_PICKED])),
        )
        download_table(table, "recipe-styles")
