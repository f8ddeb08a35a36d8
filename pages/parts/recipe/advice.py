"""Getting closer to a style, and starting a new recipe."""

from typing import Final

import streamlit as st

from core.recipes import advice, lexicon
from core.recipes.editing.draft import Draft
from core.recipes.guides import Guide, styles
from core.recipes.recipe import Recipe
from core.recipes.vitals import DEFAULT_EFFICIENCY

from ..notices import explained_errors, show_notes
from ..session import fresh_key, remembered, reset
from ..templates import render
from ..text import plain
from .settings import RecipeSettings
from .workspace import change_draft, collection, edits, show_recipes

_DESIGNED: Final = "recipe-designed"


def show_advice(recipe: Recipe, style: str, settings: RecipeSettings, draft: Draft | None) -> None:
    guide, model, units = settings
    names = list(dict.fromkeys(each.name for each in recipe.ingredients))
    locked = st.multiselect(
        "Leave these as they are", names, placeholder="Anything may change", key="locked", persist_state="session"
    )
    with st.spinner("Working it out"):
        plan = remembered(
            "advice",
            lambda: advice.toward(recipe, guide, style, model, units, locked),
            (recipe, style, settings, locked),
        )
    st.html(render("recipe/advice.html", plan=plan, units=units))
    show_notes(plan.shortfalls)
    if not plan.steps and not plan.shortfalls:
        st.caption("Pick another style above to see the way there.")
    with st.container(horizontal=True):
        if draft and plan.steps:
            apply = (lambda each: each.replace(plan.recipe),)
            st.button(
                "Make these changes", on_click=change_draft, args=apply, disabled=bool(draft.problem), type="primary"
            )
        elif plan.steps:
            named = plan.recipe._replace(name=f"My {style}")
            st.button("Open this as a recipe", on_click=_open, args=(named,), type="primary")
        if draft and draft.can_undo:
            st.button("Undo the last change", on_click=change_draft, args=(Draft.undo,))


def offer_new_recipe(settings: RecipeSettings) -> None:
    starter = st.popover("Start a new recipe", icon=":material/add:", key=fresh_key("new-recipe"), on_change="rerun")
    if starter.open:
        with starter, explained_errors():
            _ask_for_new_recipe(settings)
    recipe, steps, shortfalls = st.session_state.get(_DESIGNED, (None, [], []))
    if recipe == edits().current(collection()):
        for step in steps:
            st.info(plain(step))
        show_notes(shortfalls)


def _ask_for_new_recipe(settings: RecipeSettings) -> None:
    units, guide = settings.units, Guide.BJCP_2021 if settings.guide is Guide.CATEGORY else settings.guide
    with st.form("new-recipe-form", border=False, enter_to_submit=False):
        style = st.selectbox(
            "Style",
            styles(guide),
            index=None,
            format_func=lambda name: f"{styles(guide)[name].code} {name}",
            filter_mode="contains",
        )
        with st.container(horizontal=True):
            size = st.text_input(f"Batch size ({units.volume.unit})", f"{advice.usual_batch(units):g}")
            efficiency = st.text_input("Your efficiency (%)", f"{DEFAULT_EFFICIENCY:g}")
        at_hand = st.multiselect(
            "Ingredients at hand",
            lexicon.all_known_names(),
            placeholder="Optional",
            accept_new_options=True,
            filter_mode="contains",
            select_all=False,
        )
        with st.container(horizontal=True):
            designs = st.form_submit_button("Design it", type="primary")
            starts_blank = st.form_submit_button("Start blank")
    if not (designs or starts_blank):
        return
    batch = advice.read_batch(size, efficiency, units)
    if starts_blank:
        _open(advice.blank(*batch))
    elif style:
        plan = advice.design(guide, style, *batch, at_hand, units)
        st.session_state[_DESIGNED] = (plan.recipe, plan.steps, plan.shortfalls)
        _open(plan.recipe)
    else:
        st.error("Pick a style to design, or start blank.")
        return
    reset("new-recipe")
    st.rerun()


def _open(recipe: Recipe) -> None:
    """In the editor, beside the recipes that are there."""
    show_recipes(collection().with_new(recipe))
    st.query_params.from_dict({"view": "Edit recipe"})
