"""The tap list tab."""

from typing import Final

import pandas as pd
import streamlit as st

from core.data.columns import BEER
from core.data.export import to_csv
from core.data.tables.beer_table import BeerTable
from core.data.tables.grid import Grid
from core.taste import tap_list
from core.taste.shelf import current_shelf
from core.taste.tap_list import Tap

from ..live.mount import remembered, show_view
from ..live.view import Effects, download
from ..templates import render
from ..uploads import TABLE_SUFFIXES, ask_about
from .beer_list import BeerView, Line
from .visitor import current_visitor

_EXAMPLE: Final = """Sierra Nevada Pale Ale 5.6% $7
Guinness Draught $8
Harbour Fog - Hazy IPA - 6.8% - $9
Weihenstephaner Hefeweissbier $7.50
House Pilsner 4.8% $5"""
_SHOWN: Final = 200


def show_tap_list() -> None:
    asking, answering = st.columns([2, 3], gap="large")
    with asking:
        pasted = st.text_area(
            "Paste or type what is on, a beer a line",
            key="tap-text",
            placeholder=_EXAMPLE,
            height=170,
            persist_state="session",
        )
        # Leaving the box is what sends its text, and a phone needs somewhere to tap.
        st.button("Rank these", type="primary", width="stretch")
        upload = st.file_uploader("Or upload the list", TABLE_SUFFIXES, key="tap-file")
    with answering:
        data = upload.getvalue() if upload else (pasted.strip() or _EXAMPLE).encode("utf-8-sig", "replace")
        opened = remembered("tap-list", lambda: tap_list.open_tap_list(data, current_shelf()), data)
        if (table := _table(opened, upload.file_id if upload else "pasted")) is None:
            return
        if upload and pasted.strip():
            st.caption("This is the uploaded list. Remove the file to rank the pasted one.")
        view = remembered("ranked-taps", lambda: _Ranked(current_visitor()))
        view.table, view.is_example = table, not (upload or pasted.strip())
        show_view(view, "ranked-taps")


class _Ranked(BeerView):
    table: BeerTable
    is_example: bool

    def receive(self, name: str, value: str) -> Effects:
        if name != "download":
            return self.answer(name, value)
        taps = tap_list.rank(self.table, self.visitor.drinker)
        return download("tap-list.csv", to_csv(pd.DataFrame(map(_record, taps))))

    def draw(self) -> str:
        taps = tap_list.rank(self.table, self.visitor.drinker)
        return render(
            "survey/taps.html",
            is_example=self.is_example,
            is_personal=bool(self.visitor.kept.profile.tasted),
            notes=self.table.notes,
            taps=self.beer_list([_line(tap) for tap in taps[:_SHOWN]], "The tap list, ranked"),
            count=len(taps),
            shown=_SHOWN,
        )


def _table(opened: Grid | BeerTable, source: str) -> BeerTable | None:
    if not isinstance(opened, Grid):
        return opened
    table = ask_about(opened, [BEER], source, tap_list.IGNORED)
    return table and tap_list.beer_rows(table, opened)


def _line(tap: Tap) -> Line:
    known = "not in the catalogue" if not tap.known_as else f"taken as {tap.known_as.name}"
    facts = [f"costs\u00a0{tap.price:,.2f}" + (f" ({tap.serving})" if tap.serving else "")] if tap.price else []
    if not tap.known_as or tap.known_as.name.casefold() != tap.name.casefold():
        facts.append(known)
    return Line(tap.pick, tap.name, "Best value" if tap.best_value else "", tuple(facts))


def _record(tap: Tap) -> dict[str, object]:
    beer = tap.pick.beer
    return {
        "Beer": tap.name,
        "Brewery": beer.brewery,
        "Style": beer.style,
        "ABV": beer.abv,
        "Price": tap.price,
        "Serving": tap.serving,
        "Chance": round(tap.pick.chance or 0, 3),
        "Why": tap.pick.reason,
    }
