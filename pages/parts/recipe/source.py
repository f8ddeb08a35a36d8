"""Pasting a recipe or dropping in files, and picking among their recipes."""

from typing import Final

import streamlit as st

from core.recipes.classification import library
from core.recipes.classification.classify import classify

from ..session import fresh_key, remembered, reset
from ..storage.preferences import Kept
from ..tables import download_table
from ..text import plain
from ..widgets import bound, save_changes
from .settings import RecipeSettings
from .workspace import (
    EDITS,
    RECIPES,
    collection,
    edits,
    on_offer,
    open_editor,
    pick,
    removals,
    remove_recipes,
    show_recipes,
    undo_removal,
)

_MOST_PROBLEMS_SHOWN: Final = 8
_FEW: Final = 3
"""So many recipes are quickly removed one by one."""
_PROBLEMS: Final = "recipe-problems"
_PASTED: Final = Kept("pasted-recipe", str, "")
_PLACEHOLDER: Final = "From a magazine, a forum or a brewing program"


def offer_pasting() -> None:
    with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall"):
        _PASTED.show(st.text_area, "Or paste a recipe", placeholder=_PLACEHOLDER, height=68)
        st.button("Read it", on_click=_take_text)


def drop_files() -> None:
    label = "Or drop in files: BeerXML, BeerJSON, Brewfather, BeerSmith, text, a PDF or a photo"
    if uploads := st.file_uploader(label, accept_multiple_files=True, key=fresh_key("recipe-files")):
        # Not in a callback, which a click would end for good while a photo is being read.
        with st.spinner("Reading"):
            _take([(upload.name, upload.getvalue()) for upload in uploads])
        # It starts afresh, since Streamlit would empty it anyway whenever it is out of sight.
        reset("recipe-files")
        st.rerun()
    if problems := st.session_state.get(_PROBLEMS):
        more = len(problems) - _MOST_PROBLEMS_SHOWN
        lines = [*problems[:_MOST_PROBLEMS_SHOWN], *([f"And {more:,} more."] if more > 0 else [])]
        st.error("  \n".join(map(plain, lines)))
        st.button("Dismiss", on_click=st.session_state.pop, args=(_PROBLEMS, None), type="tertiary")
    for document in (RECIPES, EDITS):
        document.show_problem()
    _offer_removal()


def _offer_removal() -> None:
    held, offered, picked = collection(), on_offer(), edits().picked
    names = list(dict.fromkeys(held.files))
    if names or edits().edited:
        using = (
            "your edit of the example" if not names else plain(names[0]) if len(names) == 1 else f"{len(names):,} files"
        )
        with st.container(horizontal=True, vertical_alignment="center"):
            st.markdown(f"Using **{using}**.", width="content")
            label = f"Remove “{plain(offered[picked].name[:40] or 'Unnamed')}”"
            st.button(label, key=f"remove-recipe-{picked}", on_click=remove_recipes, args=([picked],), type="tertiary")
            if len(offered) > _FEW:
                st.button(f"Remove all {len(offered):,}", on_click=remove_recipes, args=([*offered],), type="tertiary")
    if removals():
        with st.container(horizontal=True, vertical_alignment="center"):
            st.markdown(f"Removed {plain(removals()[-1].summary)}.", width="content")
            st.button("Put back", icon=":material/undo:", on_click=undo_removal)


def has_only_problems() -> bool:
    """The example's answer would then pass for the file's."""
    return bool(st.session_state.get(_PROBLEMS)) and not (collection().recipes or edits().edited)


def _take_text() -> None:
    """Text that cannot be read stays in its box, to be put right."""
    save_changes()
    if not (text := _PASTED.get()).strip():
        st.toast("Paste a recipe into the box first.")
    elif _take([("Pasted text", text.encode(errors="replace"))]):
        _PASTED.clear()


def _take(files: list[tuple[str, bytes]]) -> bool:
    """Whether anything could be read. A recipe that was text opens in the editor, to be checked."""
    before = collection()
    after, first, st.session_state[_PROBLEMS] = before.with_files(files)
    if first is None:
        return False
    show_recipes(after, first)
    if after == before:
        st.toast("That is here already, so it was not added again.")
    elif after.by_number[first].lines:
        open_editor()
    return True


def show_library(settings: RecipeSettings) -> None:
    (guide, model, units), held = settings, collection()
    as_filed = remembered(
        "library",
        lambda: library.table(classify(held.recipes, guide, model, 2), held.files, units).set_axis([*held.by_number]),
        (held, settings),
    )
    edited = edits().applied_to(held)
    answers = classify(list(edited.values()), guide, model, 2)
    table = library.with_edits(as_filed, dict(zip(edited, answers, strict=True)), units)
    gravities = dict.fromkeys(("OG", "FG"), st.column_config.NumberColumn(format="%.3f"))
    hidden = {"File": None} if len(set(held.files)) == 1 else {}
    st.dataframe(
        table,
        hide_index=True,
        height=min(36 * len(table) + 38, 290),
        column_config={**gravities, **hidden},
        placeholder="",
    )
    with st.container(horizontal=True, vertical_alignment="bottom"):
        labels = {
            number: f"{place}. {name or 'Unnamed'}" for place, (number, name) in enumerate(table["Recipe"].items(), 1)
        }
        label = f"Look closer at one of these {len(labels):,} recipes"
        bound(
            st.selectbox, label, [*labels], key="recipe-pick", value=edits().picked, save=pick, format_func=labels.get
        )
        download_table(table, "recipe-styles")
