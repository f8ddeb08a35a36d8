"""Survey: ten answers, and beers to try."""

import streamlit as st

from core.taste.engines import DEFAULT_ENGINE
from core.taste.shelf import current_shelf
from pages.parts.live.mount import remembered, show_view
from pages.parts.notices import data_line, explained_errors
from pages.parts.survey import answers, method, taps, visitor
from pages.parts.survey.for_you import ForYou

st.html(visitor.FOLDER / "survey.css")
st.title("What should I drink?", anchor=False)
storage = st.container(key="storage-slot")
with st.container(), explained_errors():
    visitor.show_storage_notes()
    answers.take_in_history()

for_you, tap_list, your_answers = st.tabs(["For you", "Tap list", "Your answers"], key="view", on_change="rerun")
if for_you.open:
    with for_you, explained_errors():
        view = remembered("for-you", lambda: ForYou(visitor.current_visitor()))
        view.suggestions.engine = st.session_state.get("engine", DEFAULT_ENGINE)
        show_view(view, "for-you")
        how = st.expander("How this works, and the paper's engines", key="method", on_change="rerun")
        view.method_is_open = bool(how.open)
        if how.open:
            with how:
                method.show_method(view.suggestions.engine, view.suggestions.caution)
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
