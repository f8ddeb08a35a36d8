"""The tap list tab."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Final

import streamlit as st

from core.data.tables.beer_table import BeerTable
from core.menus import pages, ranking
from core.menus.corrections import REMOVED, Corrected, MenuRow, corrected
from core.menus.rows import STATUS, Status
from core.menus.saved import SavedMenu
from core.recommender.items.filters import ItemFilters, with_dietary_needs

from ..notices import explained_errors
from ..tables import download_table
from ..text import plain
from ..widgets import bound
from . import tap_friends, tap_sources, tap_table
from .beer_list import show_beers
from .filters import kept_filters
from .visitor import Visitor

_SHOWN: Final = 200


def show(visitor: Visitor) -> None:
    st.html(Path(__file__).with_suffix(".css"))
    problems, (asking, answering) = st.container(), st.columns([2, 3], gap="medium")
    with answering, st.container():
        tap_sources.take_uploads()
    with problems:
        tap_sources.show_problems()
    with asking:
        tap_sources.show_inputs()
    with answering, explained_errors():
        if (menu := tap_sources.saved().current).page_count:
            _show_own(visitor, menu)
        elif example := tap_sources.read_text(tap_sources.EXAMPLE):
            taps = ranking.rank(example, visitor.recommender, "example", _filters(visitor))
            tap_friends.offer_friends()
            _show_ranking(visitor, taps, "An example list, ranked")


def _filters(visitor: Visitor) -> ItemFilters:
    filters, _ = with_dietary_needs(kept_filters(), visitor.profile, visitor.items)
    return filters


def _show_own(visitor: Visitor, menu: SavedMenu) -> None:
    text = None
    with explained_errors():
        text = tap_sources.read_text(menu.text) if menu.text.strip() else None
    if not (tables := [*filter(None, [text]), *(file.table for file in menu.files)]):
        return
    rows = corrected(pages.joined(tables), menu.corrections)
    keep = partial(_keep, menu.id)
    tap_table.show(rows, menu.id, keep)
    tap_friends.offer_friends()
    with st.container(key="tap-ranking"):
        tap_sources.offer_to_part(menu)
        if taps := ranking.rank(rows.table, visitor.recommender, menu.id, _filters(visitor)):
            _show_ranking(visitor, taps, "Best for you first", partial(_move, menu.id, rows, REMOVED))
        else:
            st.info("Nothing on this list is taken for a beer. If something below is one, tap it.")
    _show_set_apart(menu.id, rows)
    _show_notes(menu, text)


def _show_ranking(
    visitor: Visitor, taps: list[ranking.Tap], title: str, remove: Callable[[str], None] | None = None
) -> None:
    tap_friends.show_round(visitor, taps)
    st.subheader(title, anchor=False)
    if not visitor.profile.tasted:
        st.caption("This is the crowd's order. Answer a few cards, and it becomes yours.")
    if diet := _filters(visitor).diet:
        known = f"known to be **{' and '.join(diet.split())}**"
        st.warning(
            f"Beers {known} come first, and are marked. Take the rest not to be, and check with the bar."
            if taps[0].keeps_to_diet
            else f"No beer here is {known}. Check with the bar."
        )
    lines = [ranking.as_line(tap, diet) for tap in taps[:_SHOWN]]
    show_beers(lines, "The tap list, ranked", reveal=st.session_state.pop(tap_sources.IS_NEW, False), on_drop=remove)
    if len(taps) > _SHOWN:
        st.caption(f"These are the best {_SHOWN}. The download has all {len(taps):,}.")
    download_table(ranking.as_table(taps), "tap-list")


def _show_set_apart(menu_id: str, rows: Corrected) -> None:
    apart = [entry for entry in rows.entries if entry.row.beer and entry.row.status != Status.BEER]
    if doubtful := [entry for entry in apart if entry.row.status == Status.DOUBTFUL]:
        st.subheader("Perhaps beer", anchor=False)
        _offer_rows("Tap one that is a beer to rank it", doubtful, menu_id, rows)
    if removed := [entry for entry in apart if entry.row.status == REMOVED]:
        _offer_rows("You removed these. Tap one to bring it back", removed, menu_id, rows)
    if others := [entry for entry in apart if entry.row.status not in (Status.DOUBTFUL, REMOVED)]:
        with st.expander(f"Not ranked: {len(others):,}", key="tap-not-ranked"):
            for status in dict.fromkeys(entry.row.status for entry in others):
                own = [entry for entry in others if entry.row.status == status]
                _offer_rows(f"{status.capitalize()}. Tap one to rank it", own, menu_id, rows)


def _offer_rows(label: str, entries: list[MenuRow], menu_id: str, rows: Corrected) -> None:
    # The browser answers with a label, so no two may be alike.
    names = {
        f"{entry.row.beer or '':.40}" + (f" ({entry.repeat + 1})" if entry.repeat else ""): entry.key
        for entry in entries[:_SHOWN]
    }

    def rank(name: str | None) -> None:
        if name:
            _move(menu_id, rows, Status.BEER, names[name])

    key = f"tap-set-apart-{menu_id}-{entries[0].row.status}"
    bound(st.pills, label, list(names), key=key, value=None, save=rank, format_func=plain, wrap=True)


def _show_notes(menu: SavedMenu, text: BeerTable | None) -> None:
    if text and (remarks := " ".join([str(text.columns or ""), *text.notes]).strip()):
        st.caption(plain(remarks))
    for file in menu.files:
        if file.notes:
            st.caption(plain(f"{file.file_name}: {' '.join(file.notes)}"))
        tap_sources.offer_columns(file)


def _move(menu_id: str, rows: Corrected, status: str, key: str) -> None:
    _keep(menu_id, rows.edited(key, {STATUS: str(status)}).corrections)


def _keep(menu_id: str, corrections: tuple[MenuRow, ...]) -> None:
    if (menus := tap_sources.saved()).current.id == menu_id:
        tap_sources.save(menus.showing(replace(menus.current, corrections=corrections)))
