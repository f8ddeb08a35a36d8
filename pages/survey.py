"""Survey: ten answers, and beers to try."""

import streamlit as st

from core.taste.shelf import current_shelf
from pages.parts.notices import data_line, explained_errors
from pages.parts.survey import answers, asking, suggestions, taps, visitor

st.html(visitor.FOLDER / "survey.css")
st.title("What should I drink?", anchor=False)
storage = st.container(key="storage-slot")
with st.container(), explained_errors():
    visitor.show_storage_notes()
    answers.take_in_history()

for_you, tap_list, your_answers = st.tabs(["For you", "Tap list", "Your answers"], key="view", on_change="rerun")
if for_you.open:
    with for_you, explained_errors():
        left, right = st.columns([2, 3], gap="large")
        with left:
            asking.show_card()
            asking.show_search()
            asking.show_palate()
        with right:
            suggestions.show_suggestions()
if tap_list.open:
    with tap_list, explained_errors():
        taps.show_tap_list()
if your_answers.open:
    with your_answers, explained_errors():
        answers.show_answers()

with storage:
    visitor.keep_in_browser()
shelf = current_shelf()
data_line(
    f"Showing {shelf.catalogue.description} The crowd is BeerAdvocate's, up to 2012.",
    "For many thousands more beers" if shelf.is_starter_only else "",
)
