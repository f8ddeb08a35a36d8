"""The visitor's recipes, edits and typed beer, as their browser keeps them, and the draft that is being edited."""

from collections.abc import Callable, Collection
from dataclasses import replace
from typing import Final, NamedTuple

import streamlit as st

from core.errors import InputError
from core.recipes.editing.collection import RecipeCollection, RecipeEdits, with_picked_as_number
from core.recipes.editing.described import TypedBeer
from core.recipes.editing.draft import Draft
from core.recipes.recipe import Recipe

from ..session import remembered
from ..storage.documents import Document
from ..text import plain

RECIPES: Final = Document("recipes", "recipe library", RecipeCollection)
EDITS: Final = Document("recipe-edits", "set of recipe edits", RecipeEdits, repair=with_picked_as_number)
TYPED: Final = Document("typed-beer", "typed beer", TypedBeer)


class Removal(NamedTuple):
    numbers: frozenset[int]
    collection: RecipeCollection
    edits: RecipeEdits
    """Both as they were before it."""

    @property
    def summary(self) -> str:
        offered = self.edits.on_offer(self.collection)
        first, *others = (offered[number].name for number in self.numbers)
        return f"{len(self.numbers):,} recipes" if others else f"“{first or 'Unnamed'}”"


def collection() -> RecipeCollection:
    return (RECIPES.get() or RecipeCollection()).with_strays((EDITS.get() or RecipeEdits()).edited)


def edits() -> RecipeEdits:
    return (EDITS.get() or RecipeEdits()).within(collection())


def on_offer() -> dict[int, Recipe]:
    return edits().on_offer(collection())


def typed_beer() -> TypedBeer:
    return TYPED.get() or TypedBeer()


def pick(number: int) -> None:
    EDITS.set(replace(edits(), picked=number))


def current_draft() -> Draft:
    return _draft(edits().picked)


def change_draft(change: Callable[[Draft], None], number: int) -> None:
    if number not in on_offer():
        return
    try:
        change(draft := _draft(number))
    except InputError as error:
        st.toast(plain(error))
    else:
        EDITS.set(edits().with_draft(number, draft))


def _draft(number: int) -> Draft:
    """The session adds undo to the saved recipe, until something else changes that."""
    drafts: dict[int, Draft] = remembered("drafts", dict)
    recipe, typos = on_offer()[number], edits().typos.get(number)
    if number not in drafts or (drafts[number].recipe, bool(drafts[number].problem)) != (recipe, bool(typos)):
        drafts[number] = Draft(recipe, typos)
    return drafts[number]


def show_recipes(enlarged: RecipeCollection, number: int) -> None:
    """Keeps a collection that may have been added to, and has the page answer for one of its recipes."""
    pick(number)
    if enlarged != collection():
        RECIPES.set(enlarged)
    TYPED.set(replace(typed_beer(), is_shown=False))


def open_in_editor(recipe: Recipe) -> None:
    """Beside the recipes that are there."""
    show_recipes(collection().with_new(recipe), collection().next_number)
    open_editor()


def open_editor() -> None:
    st.query_params.from_dict({"view": "Edit recipe"})


def removals() -> list[Removal]:
    """Those that can be undone, the latest last."""
    return remembered("recipe-removals", list)


def remove_recipes(numbers: Collection[int]) -> None:
    removal = Removal(frozenset(on_offer().keys() & numbers), collection(), edits())
    if removal.numbers:
        removals().append(removal)
        EDITS.set(removal.edits.without(numbers))
        RECIPES.set(removal.collection.without(numbers))


def undo_removal() -> None:
    if removals():
        removal = removals().pop()
        RECIPES.set(collection().with_restored(removal.numbers, removal.collection))
        EDITS.set(edits().with_restored(removal.numbers, removal.edits))
