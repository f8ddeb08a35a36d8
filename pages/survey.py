"""Survey: ten answers, and beers to try."""

from pathlib import Path

import streamlit as st

from core.recommender.items.index import current_index
from pages.parts import address
from pages.parts.jobs import may_manage_data
from pages.parts.notices import data_line, explained_errors, show_notes
from pages.parts.survey import answers, for_you, taps
from pages.parts.survey.more_beers import offer_more_beers
from pages.parts.survey.visitor import current_visitor

TABS = {"For you": for_you.show, "Tap list": taps.show, "Your answers": answers.show}

st.html(Path(__file__).parent / "parts" / "survey" / "survey.css")
st.title("What should I drink?", anchor=False)
with st.container():
    with st.spinner("Loading the beers. After an upgrade, this takes up to half a minute, once."):
        visitor = current_visitor(items := current_index())
    show_notes(visitor.notes)
label, tab = address.open_tab(list(TABS), "view")
with tab, explained_errors():
    TABS[label](visitor)

data_line(
    f"Showing {items.catalogue.description} The crowd's scores are Untappd's and BeerAdvocate's.",
    "For many thousands more beers" if items.is_starter_only and not may_manage_data() else "",
)
offer_more_beers()
