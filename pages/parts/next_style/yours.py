"""The view that answers "What will I drink next?", from an uploaded history or a few taps."""

from dataclasses import dataclass
from functools import cached_property
from typing import Final, cast

import pandas as pd
import streamlit as st

from core.data.columns import STYLE, TIME
from core.data.tables.beer_table import BeerTable
from core.next_style import predictability
from core.next_style.drinker import Drinker, Outlook
from core.next_style.predictability import Predictability
from core.next_style.reviewers import Roster

from ..charts import show_chart
from ..live.mount import show_view
from ..notices import data_line, explained_errors, show_notes
from ..text import plain
from ..uploads import History, current_history, history_uploader
from . import charts, markup
from .history import Picker, Steps
from .tapped import EXAMPLE, tap_in, tapped

STYLES_SHOWN: Final = 5
MOST_REPLAYED: Final = 1000
_UPLOAD_LABEL: Final = "An Untappd export, or any table of dates and styles"


@dataclass(eq=False)
class _Reading:
    """What is shown of one drinker. Each part is computed when first needed, and kept in the visitor's session."""

    drinker: Drinker
    history: BeerTable | None = None

    @cached_property
    def outlook(self) -> Outlook:
        return self.drinker.outlook(STYLES_SHOWN)

    @cached_property
    def beers(self) -> dict[str, list[tuple[str, str]]]:
        # Imported late: the recommender's catalogue is not needed for the first view.
        from core.taste.suggest import beers_by_style

        return beers_by_style([guess.name for guess in self.outlook.guesses], self.history)

    @cached_property
    def steps(self) -> Steps:
        return Steps(self.drinker)

    @cached_property
    def predictability(self) -> Predictability | None:
        return predictability.measure(self.drinker, MOST_REPLAYED)


class _Upload:
    def __init__(self, history: History) -> None:
        log = history.table.as_log()
        self.notes, self.roster, self._table = log.notes, Roster(log.rows), history.table
        self.picker = Picker(self.roster)
        self._readings: dict[str, _Reading] = {}

    def reading(self, user: str) -> _Reading:
        if user not in self._readings:
            drinker = self.roster.drinker(user)
            self._readings = {user: _Reading(drinker, self._table if len(self.roster) == 1 else BeerTable(drinker.log))}
        return self._readings[user]


@st.fragment
def show_yours() -> None:
    with explained_errors():
        history = current_history()
        if history and {TIME, STYLE} <= set(history.table.rows):
            _show_upload(history)
        else:
            _show_tapped(history)
        data_line("Showing models that learned from BeerAdvocate's reviews up to 2012; they need no download.")


def _show_tapped(unusable: History | None) -> None:
    tap_in()
    answer, upload = st.columns([3, 2], gap="large")
    with answer:
        reading = _Reading(Drinker.from_styles(tapped() or EXAMPLE, pd.Timestamp.now()))
        _show_outlook(reading, with_beers=bool(tapped()))
    with upload:
        st.subheader("Bring your whole history", anchor=False)
        st.markdown("Get predictions in your own style names, and see how predictable you are.")
        history_uploader(_UPLOAD_LABEL, [TIME, STYLE])
        if unusable:
            st.info("That history needs a date and a style column to be used here.")


def _show_upload(history: History) -> None:
    history_uploader(_UPLOAD_LABEL, [TIME, STYLE])
    if __name__ not in history.derived:
        history.derived[__name__] = _Upload(history)
    upload = cast(_Upload, history.derived[__name__])
    show_notes(upload.notes)
    if len(upload.roster) > 1:
        show_view(upload.picker, "upload-picker")
    if (user := upload.picker.user) is None:
        return
    reading = upload.reading(user)
    answer, replay = st.columns([3, 2], gap="large")
    with answer:
        _show_outlook(reading, with_beers=True)
    with replay:
        _show_predictability(reading)
    details = st.expander("Step through this history with every model", key="next-step-through", on_change="rerun")
    if details.open:
        with details:
            show_view(reading.steps, "upload-steps")


def _show_outlook(reading: _Reading, *, with_beers: bool) -> None:
    outlook = reading.outlook
    st.subheader(f"Next up: {plain(outlook.guesses[0].name)}", anchor=False)
    cards = st.empty()
    cards.html(markup.outlook_cards(outlook, {}))
    covered = sum(guess.probability for guess in outlook.guesses)
    st.caption(
        f"The chance that it is one of these five is {covered:.0%}; that it is a style not yet in this history, "
        f"{outlook.untried:.0%}." + ("" if with_beers else " Tap in a beer to see beers to try in each style.")
    )
    if with_beers:
        cards.html(markup.outlook_cards(outlook, reading.beers))


def _show_predictability(reading: _Reading) -> None:
    st.subheader("How predictable is this?", anchor=False)
    with st.spinner("Replaying the history"):
        found = reading.predictability
    if found is None:
        st.info(f"It takes {predictability.MIN_REVIEWS} beers to tell, and this history has {len(reading.drinker)}.")
    else:
        finding = f"Five guesses caught the next beer {found.ours:.0%} of the time; habit alone, {found.habit:.0%}"
        show_chart(*charts.replay(found), finding, note=found.summary(), height=260)
    st.markdown("**The last beers**")
    st.html(markup.last_round(reading.drinker, len(reading.drinker)))
