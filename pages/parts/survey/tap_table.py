"""What was read from a menu, in a table that the visitor can correct."""

from collections.abc import Callable, Mapping
from typing import Any, Final

import pandas as pd
import streamlit as st

from core.data.columns import ABV, BEER, BREWERY, IBU, PRICE, SCORE, STYLE
from core.errors import InputError
from core.menus.corrections import REMOVED, Corrected, MenuRow
from core.menus.rows import STATUS, Status
from core.menus.servings import SERVING
from core.recommender.profile.answers import MAX_NAME_CHARACTERS
from core.wording import counted

from ..session import fresh_key, reset
from ..text import plain

Keep = Callable[[tuple[MenuRow, ...]], None]

_EDITOR, _START, _LATEST, _PROBLEMS = "tap-table", "tap-table-start", "tap-table-latest", "tap-table-problems"
# On a phone only the first four are in view. Figures are text, since a number column drops "4,20" without a word.
_COLUMNS: Final = {
    STATUS: st.column_config.CheckboxColumn("On", width=54, default=True, help="Untick a row to take it out"),
    BEER: st.column_config.TextColumn("Beer", width=130, max_chars=MAX_NAME_CHARACTERS),
    ABV: st.column_config.TextColumn("ABV", width=62, max_chars=20),
    PRICE: st.column_config.TextColumn("Price", width=68, max_chars=20),
    SERVING: st.column_config.TextColumn("Size", max_chars=40),
    BREWERY: st.column_config.TextColumn("Brewery", max_chars=MAX_NAME_CHARACTERS),
    STYLE: st.column_config.TextColumn("Style", max_chars=MAX_NAME_CHARACTERS),
    IBU: st.column_config.TextColumn("IBU", max_chars=20),
    SCORE: st.column_config.TextColumn("Rating", max_chars=20, help="The crowd's, from 0 to 5"),
}
_FORMATS: Final = {ABV: "{:g}%", PRICE: "{:.2f}", IBU: "{:g}", SCORE: "{:g}"}


def show(rows: Corrected, menu_id: str, keep: Keep) -> None:
    count = sum(bool(entry.name) and entry.read.status == Status.BEER for entry in rows.entries)
    title = f"Read {counted(count, 'beer')}: check, correct or add"
    if (box := st.expander(title, icon=":material/edit:", key="tap-table-open", on_change="rerun")).open:
        with box:
            _show_editor(rows, menu_id, keep)
            if rows.corrections:
                st.button("Undo my corrections", on_click=keep, args=((),), type="tertiary", icon=":material/undo:")


def _show_editor(rows: Corrected, menu_id: str, keep: Keep) -> None:
    # The editor reports all changes since it was first drawn, so it is drawn anew when they came from elsewhere.
    if fresh_key(_EDITOR) not in st.session_state or st.session_state.get(_LATEST) != _state(menu_id, rows):
        reset(_EDITOR)
        st.session_state.update({_START: rows, _LATEST: _state(menu_id, rows), _PROBLEMS: []})
    key, start = fresh_key(_EDITOR), st.session_state[_START]

    def on_change() -> None:
        # A browser that lags still sends the edits of an editor that has been replaced.
        if key != fresh_key(_EDITOR):
            return
        edited, st.session_state[_PROBLEMS] = _with_edits(start, st.session_state[key])
        st.session_state[_LATEST] = _state(menu_id, edited)
        keep(edited.corrections)

    st.data_editor(
        _cells(start),
        key=key,
        column_config=_COLUMNS,
        num_rows="add",
        hide_index=True,
        placeholder="",
        on_change=on_change,
    )
    for problem in st.session_state[_PROBLEMS]:
        st.error(plain(problem))


def _state(menu_id: str, rows: Corrected) -> object:
    """Without any row that has been added and is still empty."""
    return menu_id, [entry.read for entry in rows.entries if entry.name], rows.corrections


def _cells(rows: Corrected) -> pd.DataFrame:
    cells = pd.DataFrame([vars(entry.row) for entry in rows.entries], columns=list(_COLUMNS))
    figures = {name: cells[name].map(form.format, na_action="ignore") for name, form in _FORMATS.items()}
    return cells.assign(**figures).astype("str").assign(**{STATUS: cells[STATUS] == Status.BEER})


def _with_edits(start: Corrected, edits: Mapping[str, Any]) -> tuple[Corrected, list[str]]:
    """Cell by cell, so that one that cannot be read costs no other."""
    rows, problems = start, []
    for _ in edits["added_rows"]:
        rows = rows.adding()
    for at, cells in [*edits["edited_rows"].items(), *enumerate(edits["added_rows"], len(start.entries))]:
        for column, cell in cells.items():
            try:
                status = Status.BEER.value if cell else REMOVED
                rows = rows.edited(rows.entries[int(at)].key, {column: status if column == STATUS else cell})
            except InputError as error:
                problems.append(str(error))
    return rows, problems
