"""The answers tab: change them, import ratings, and export, import or erase them all."""

from typing import Final

import streamlit as st

from core.recommender.explain import listing
from core.recommender.explain.history import summarise
from core.recommender.profile import ratings, serialization
from core.recommender.profile.answers import Profile
from core.recommender.profile.imports import ProfileImport, without_import

from ..history import derived, forget_history, history_uploader
from ..notices import explained_errors, show_notes
from ..session import fresh_key, remembered, reset
from ..storage.documents import Document
from ..templates import render
from ..text import plain
from .beer_list import show_beers
from .visitor import Visitor, current_visitor

IMPORTS: Final = Document("imports", "list of imports", tuple[ProfileImport, ...])
_SHOWN: Final = 30
_PROFILE_IMPORTED: Final = "profile-imported"


def show(visitor: Visitor) -> None:
    managing, reviewing = st.columns([2, 3], gap="large")
    with managing:
        with explained_errors():
            _offer_ratings(visitor)
        with explained_errors():
            _show_imports(visitor)
        _show_backup(visitor)
    with reviewing:
        _show_summary(visitor)
        _show_answers()


def _show_summary(visitor: Visitor) -> None:
    recommender = visitor.recommender
    if not (summary := remembered("summary", lambda: summarise(recommender), recommender)):
        return
    st.subheader("Your history", anchor=False)
    st.html(render("survey/summary.html", summary=summary))
    if summary.again:
        st.markdown("**Worth having again**")
        show_beers(listing.of_beers(summary.again, visitor.items), "Worth having again")


@st.fragment
def _show_answers() -> None:
    visitor = current_visitor()
    profile = visitor.profile
    likes = sum(answer.liked for answer in profile)
    with st.container(horizontal=True, vertical_alignment="center"):
        st.subheader(f"{likes:,} liked, {len(profile.tasted) - likes:,} not", anchor=False)
        if st.button("Undo", disabled=not visitor.can_undo):
            visitor.undo()
            st.rerun()
    if not profile:
        st.caption("Nothing yet. Answer a few cards under For you, or bring your ratings.")
    found = profile.latest(st.text_input("Find an answer", type="search", live=True) if len(profile) > _SHOWN else "")
    show_beers(listing.of_answers(found[:_SHOWN], visitor.items), "Your answers", removable=True)
    if len(found) > _SHOWN:
        st.caption(f"These are the latest {_SHOWN} of {len(found):,}.")


def _offer_ratings(visitor: Visitor) -> None:
    st.subheader("Bring your ratings", anchor=False)
    label = "An Untappd export, any table of beers and ratings, or answers exported from here"
    history = history_uploader(label, ratings.NEEDED, _import_profile)
    if imported := st.session_state.get(_PROFILE_IMPORTED):
        st.success(f"Answers imported: {imported[0]:,}.")
        show_notes(imported[1])
    if not history:
        st.caption("Comments, venues and friends are dropped as the file is read.")
        return
    if not set(ratings.NEEDED) <= set(history.table.rows):
        st.info("No ratings could be taken from this history. Remove it, and upload one with beer names and ratings.")
        return
    with st.spinner("Matching the beers"):
        found = derived("ratings", lambda: ratings.read_ratings(history.table, visitor.items), visitor.items)
    st.markdown(plain(found.summary))
    show_notes(found.notes)
    if visitor.profile.holds_ratings(found.answers):
        st.success("These ratings are among your answers.")
    else:
        st.button(
            "These are mine: add them to my answers",
            type="primary",
            on_click=lambda: _import(history.file_name, current_visitor().profile.with_ratings(found.answers)),
        )


def _import_profile(file_name: str, data: bytes) -> None:
    loaded, visitor = serialization.from_file(data), current_visitor()
    _import(file_name, visitor.profile.merged_with(visitor.items.linked_profile(loaded.profile)))
    st.session_state[_PROFILE_IMPORTED] = (len(loaded.profile), loaded.notes)


def _import(file_name: str, joined: Profile) -> None:
    record = ProfileImport.between(file_name, current_visitor().profile, joined)
    if record.added:
        IMPORTS.set((*(IMPORTS.get() or ()), record))
        current_visitor().replace(joined)


def _show_imports(visitor: Visitor) -> None:
    IMPORTS.show_problem()
    imports = IMPORTS.get() or ()
    for position, each in enumerate(imports):
        with st.container(horizontal=True, vertical_alignment="center"):
            st.markdown(f"{len(each.added):,} answers came from **{plain(each.file_name)}**.", width="content")
            # A removal changes every key, so that a late second tap does not remove the import that has moved up.
            key = f"remove-import-{position}-of-{len(imports)}"
            if st.button("Remove this import", key=key, type="tertiary", help="Puts back what it replaced"):
                profile, others = without_import(visitor.profile, imports, position, visitor.items)
                visitor.replace(profile)
                IMPORTS.set(others)
                st.rerun()
    if not imports and any(answer.rated for answer in visitor.profile) and st.button("Remove the imported ratings"):
        visitor.replace(visitor.profile.without(answer.beer for answer in visitor.profile if answer.rated))
        st.rerun()


def _show_backup(visitor: Visitor) -> None:
    profile = visitor.profile
    st.subheader("Keep or move them", anchor=False)
    st.caption("Your answers are saved in this browser, and nowhere else. An export can be brought in above.")
    with st.container(horizontal=True):
        st.download_button(
            "Export",
            lambda: serialization.to_file(profile),
            "next-pint-answers.json",
            "application/json",
            on_click="ignore",
            disabled=not profile,
        )
        with st.popover("Erase", key=fresh_key("erase")):
            st.button("Erase all my answers for good", on_click=_erase, type="primary")


def _erase() -> None:
    current_visitor().erase()
    IMPORTS.remove()
    forget_history()
    st.session_state.pop(_PROFILE_IMPORTED, None)
    reset("erase")
