"""Recipe: what did I brew, and which category do I enter it in?"""

from pathlib import Path

import streamlit as st

from core.recipes import results
from core.recipes.classify import classify
from pages.parts.notices import data_line, explained_errors
from pages.parts.recipe import editor, method, settings, source, style
from pages.parts.recipe.answer import show_answer

st.html(Path(__file__).parent / "parts" / "recipe" / "recipe.css")
st.title("What did I brew?")
with st.container(horizontal=True, vertical_alignment="center"):
    whole = settings.choice("Start from", ("A recipe", "ABV, IBU and ingredients")) == "A recipe"
    guide = settings.pick_guide()
    units = settings.pick_units()
model = settings.pick_model(guide)

if whole:
    shelf = source.drop_files()
    if len(shelf.recipes) > 1:
        source.show_library(shelf, guide, model, units)
    elif shelf.problems and not shelf.recipes:
        st.stop()
else:
    described = source.describe(units)

verdict, detail = st.columns([5, 6], gap="medium")
with detail:
    names = ["Fit", "Typical", "Get closer", *(["Edit recipe"] if whole else [])]
    fit, typical, closer, *editing = st.tabs(names, key=f"recipe-tabs-{whole}", on_change="rerun")
    # The editor runs before the answer, so that the answer includes the latest edit.
    if editing and editing[0].open:
        with editing[0], explained_errors():
            editor.edit(units)

(answer,) = classify([source.current() if whole else described], guide, model)
with verdict:
    show_answer(answer, guide, units)

if answer.ranked and fit.open:
    with fit:
        style.show_fit(answer, guide, style.pick_style(answer, guide), units)
if answer.ranked and typical.open:
    with typical:
        style.show_typical(guide, style.pick_style(answer, guide), units)
if answer.ranked and closer.open:
    with closer:
        style.show_advice(answer, guide, style.pick_style(answer, guide), model, units, can_apply=whole)

if (readings := st.expander("How each ingredient was read", key="recipe-readings", on_change="rerun")).open:
    with readings:
        method.show_readings(answer.brew)
if (how := st.expander("How it works, and how often it is right", key="recipe-method", on_change="rerun")).open:
    with how:
        method.show_method()
data_line(results.provenance(), "To retrain them")
