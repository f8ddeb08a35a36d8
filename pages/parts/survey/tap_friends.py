"""A table of friends. Their answers are kept in this browser, apart from the visitor's own."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Final

import streamlit as st

from core.data.columns import TIME
from core.data.tables.column_use import MissingColumnsError
from core.data.tables.grid import read_grid
from core.menus.friends import LONGEST_NAME, YOU, Friend, Friends, friend_from, order_round, read_friend
from core.menus.ranking import Tap
from core.recommender.pipeline import Recommender
from core.recommender.profile.ratings import NEEDED
from core.recommender.profile.serialization import Loaded
from core.wording import chance

from ..notices import explained_errors, show_notes
from ..session import fresh_key, remembered, reset
from ..storage.documents import Document
from ..text import plain
from ..uploads import TABLE_SUFFIXES, ask_about
from ..widgets import bound
from .visitor import Visitor, current_visitor

_FRIENDS: Final = Document("friends", "table of friends", Friends)


def offer_friends() -> None:
    _FRIENDS.show_problem()
    # Only an open expander draws its uploader, which keeps the tab light for someone drinking alone.
    if (box := st.expander("With friends", icon=":material/group:", key="friends-open", on_change="rerun")).open:
        with box:
            for friend in _saved().people:
                _show_friend(friend)
            _show_adding()


def show_round(visitor: Visitor, taps: Sequence[Tap]) -> None:
    if not (here := [friend for friend in _saved().people if friend.is_here]):
        return
    others = {friend.name: _recommender(friend, visitor) for friend in here}
    is_drinking = visitor.profile.tasted and any(tap.keeps_to_diet for tap in taps)
    ordered = order_round(taps, ({YOU: visitor.recommender} if is_drinking else {}) | others)
    st.subheader("For the table", anchor=False)
    with st.container(border=True, gap="xsmall"):
        if len(ordered.chances) > 1:
            verdict = "Suits everyone" if min(ordered.chances.values()) >= 0.5 else "Nothing suits everyone. Nearest"
            st.markdown(f"{verdict}: **{plain(ordered.shared.name)}**")
            st.caption(" · ".join(f"{plain(name)} {chance(own)}" for name, own in ordered.chances.items()))
        for name, (tap, pick) in ordered.best.items():
            st.markdown(f"{plain(name)}: **{plain(tap.name)}**, {chance(pick.probability or 0)}")


def _saved() -> Friends:
    return _FRIENDS.get() or Friends()


def _recommender(friend: Friend, visitor: Visitor) -> Recommender:
    items = visitor.items
    return remembered(f"friend-{friend.id}", lambda: Recommender(items, items.linked_profile(friend.profile)), items)


def _show_friend(friend: Friend) -> None:
    def rename(name: str) -> None:
        _FRIENDS.set(_saved().renaming(friend.id, name))

    def seat(is_here: bool) -> None:
        _FRIENDS.set(_saved().seating(friend.id, is_here=is_here))

    def remove() -> None:
        _FRIENDS.set(_saved().without(friend.id))

    with st.container(horizontal=True, vertical_alignment="bottom", gap="small"):
        bound(st.text_input, "Name", key=f"name-{friend.id}", value=friend.name, save=rename, max_chars=LONGEST_NAME)
        bound(st.checkbox, "Here", key=f"here-{friend.id}", value=friend.is_here, save=seat)
        st.button("Remove", key=f"remove-{friend.id}", type="tertiary", on_click=remove)


def _show_adding() -> None:
    st.caption(
        "Add a friend's Untappd export, or the answers that they export under **Your answers**. "
        "They stay in this browser, and never join yours."
    )
    name = st.text_input("Friend's name", key=fresh_key("friend"), max_chars=LONGEST_NAME, placeholder="Optional")
    upload = st.file_uploader("Their export", TABLE_SUFFIXES, key=fresh_key("friend") + "-file")
    with explained_errors():
        if upload and (loaded := _read(upload.getvalue(), f"friend-columns-{upload.file_id}")):
            _FRIENDS.set(_saved().adding(name, upload.name, loaded.profile))
            st.session_state["friend-notes"] = loaded.notes
            reset("friend")
            st.rerun()
    show_notes(st.session_state.pop("friend-notes", ()))


def _read(data: bytes, key: str) -> Loaded | None:
    """None while the visitor has yet to say which column is which."""
    items = current_visitor().items
    with suppress(MissingColumnsError), st.spinner("Matching the beers"):
        return read_friend(data, items)
    table = ask_about(read_grid(data), NEEDED, key, [TIME])
    return friend_from(table, items) if table else None
