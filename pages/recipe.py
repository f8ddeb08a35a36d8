"""Recipe: what did I brew, and which category do I enter it in?"""

from pathlib import Path

import streamlit as st

from core.recipes import results
from core.recipes.binder import Binder
from pages.parts.live.mount import remembered, show_view
from pages.parts.notices import data_line
from pages.parts.recipe import method, settings, source
from pages.parts.recipe.bench import Bench

st.html(Path(__file__).parent / "parts" / "recipe" / "recipe.css")
st.title("What did I brew?", anchor=False)
bench = remembered("bench", Bench)
with st.container(horizontal=True, vertical_alignment="center"):
    bench.is_whole = settings.choice("Start from", ("A recipe", "ABV, IBU and ingredients")) == "A recipe"
    guide, units = settings.pick_guide(), settings.pick_units()
bench.settings = settings.Settings(guide, settings.pick_model(guide), units)

binder = remembered("binder", Binder)
if bench.is_whole:
    source.drop_files(binder)
    if len(binder.recipes) > 1:
        source.show_library(binder, bench.settings)
    elif binder.problems and not binder.recipes:
        st.stop()
bench.draft = binder.draft
show_view(bench, "bench")

if (how := st.expander("How it works, and how often it is right", key="recipe-method", on_change="rerun")).open:
    with how:
        method.show_method()
data_line(results.provenance(), "To retrain them")
