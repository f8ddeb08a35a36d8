"""Recipe: what did I brew, and which category do I enter it in?"""

from pathlib import Path

import streamlit as st

from core.recipes import results
from pages.parts.live.mount import remembered, show_view
from pages.parts.notices import data_line
from pages.parts.recipe import method, settings, source
from pages.parts.recipe.bench import Bench

st.html(Path(__file__).parent / "parts" / "recipe" / "recipe.css")
st.title("What did I brew?", anchor=False)
bench = remembered("bench", Bench)
with st.container(horizontal=True, vertical_alignment="center"):
    bench.is_whole = settings.choice("Start from", ("A recipe", "ABV, IBU and ingredients")) == "A recipe"
    guide = settings.pick_guide()
    units = settings.pick_units()
model = settings.pick_model(guide)
bench.settings = settings.Settings(guide, model, units)

if bench.is_whole:
    shelf = source.drop_files()
    if len(shelf.recipes) > 1:
        source.show_library(shelf, guide, model, units)
    if shelf.recipes:
        bench.draft = shelf.picked()
    elif shelf.problems:
        st.stop()
show_view(bench, "bench")

if (how := st.expander("How it works, and how often it is right", key="recipe-method", on_change="rerun")).open:
    with how:
        method.show_method()
data_line(results.provenance(), "To retrain them")
