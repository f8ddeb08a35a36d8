"""The answers tab: change them, import ratings, and export, import or erase them all."""

from typing import Final

import streamlit as st

from core.taste import history, saved_profile
from core.taste.shelf import current_shelf

from ..live.mount import remembered, show_view
from ..notices import explained_errors, show_notes
from ..text import plain
from ..uploads import current_history, forget_history, history_uploader
from .answer_list import AnswerList
from .visitor import current_visitor

_TAKEN_IN: Final = "history-taken-in"


def show_answers() -> None:
    managing, listing = st.columns([2, 3], gap="large")
    with managing:
        with explained_errors():
            _show_history()
        _show_backup()
    with listing:
        show_view(remembered("answer-list", lambda: AnswerList(current_visitor())), "answer-list")


def take_in_history() -> None:
    """Makes answers of the history that the pages share, once, and takes them back if it is removed."""
    uploaded, (before, ratings) = current_history(), st.session_state.get(_TAKEN_IN, (None, None))
    if uploaded is before:
        return
    st.session_state[_TAKEN_IN] = (uploaded, None)
    kept = current_visitor().kept
    if ratings:
        unchanged = [answer.beer for answer in ratings.answers if kept.profile.answer_to(answer.beer) == answer]
        kept.replace(kept.profile.without(unchanged))
    if uploaded and set(history.NEEDED) <= set(uploaded.table.rows):
        ratings = history.read_ratings(uploaded.table, current_shelf())
        kept.replace(kept.profile.with_ratings(ratings.answers))
        st.session_state[_TAKEN_IN] = (uploaded, ratings)
        st.toast(plain(ratings.summary))


def _show_history() -> None:
    st.subheader("Bring your ratings", anchor=False)
    uploaded = history_uploader("An Untappd export, or any table of beers and ratings", history.NEEDED)
    if uploaded and (ratings := st.session_state.get(_TAKEN_IN, (None, None))[1]):
        st.success(plain(ratings.summary))
        show_notes(ratings.notes)
    elif uploaded:
        st.info("No ratings could be taken from this history. Remove it, and upload one with beer names and ratings.")
    else:
        st.caption("Comments, venues and friends are dropped as the file is read.")
        if any(answer.rated for answer in current_visitor().kept.profile):
            st.button("Remove the imported ratings", on_click=_remove_imported)


def _remove_imported() -> None:
    kept = current_visitor().kept
    kept.replace(kept.profile.without(answer.beer for answer in kept.profile if answer.rated))


def _show_backup() -> None:
    kept = current_visitor().kept
    st.subheader("Keep or move them", anchor=False)
    st.caption("Your answers are saved in this browser, and nowhere else.")
    upload = st.file_uploader("Import answers that you exported", ["json"], key=f"profile-{_erasures()}")
    with explained_errors():
        if upload and st.session_state.get("imported-profile", (None,))[0] != upload.file_id:
            loaded = saved_profile.from_file(upload.getvalue())
            kept.replace(kept.profile.merged_with(current_shelf().linked_profile(loaded.profile)))
            st.session_state["imported-profile"] = (upload.file_id, len(loaded.profile), loaded.notes)
        if upload:
            _, count, notes = st.session_state["imported-profile"]
            st.success(f"Answers imported: {count:,}.")
            show_notes(notes)
    with st.container(horizontal=True):
        st.download_button(
            "Export",
            lambda: saved_profile.to_file(kept.profile),
            "next-pint-answers.json",
            "application/json",
            on_click="ignore",
            disabled=not kept.profile,
        )
        with st.popover("Erase", key=f"erase-{_erasures()}"):
            st.button("Erase all my answers for good", on_click=_erase, type="primary")


def _erasures() -> int:
    """In a widget's key, this resets the widget on erasing."""
    return int(st.session_state.get("erasures", 0))


def _erase() -> None:
    current_visitor().kept.erase()
    forget_history()
    st.session_state["erasures"] = _erasures() + 1
