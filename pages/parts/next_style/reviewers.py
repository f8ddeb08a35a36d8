"""The view of BeerAdvocate's reviewers, or of simulated ones."""

from functools import lru_cache
from typing import Final

import streamlit as st

from core.data.logs import TITLES
from core.next_style import reviewers
from core.next_style.reviewers import Exposure, Source

from ..live.mount import remembered, show_view
from ..live.view import View
from ..notices import data_line, explained_errors
from ..templates import render
from .history import Picker, Steps

_STANDING: Final = {
    Exposure.HELD_OUT: "was held out: no model was fitted or tuned on their reviews, so this is a fair test.",
    Exposure.TRAINED_ON: "was in the training set, so the models may do better here than on a stranger.",
    Exposure.UNKNOWN: (
        "may have been in the training set: the models learned from another copy of BeerAdvocate's reviews, in which "
        "the same person can appear. Retrain on this log to have reviewers who are surely held out."
    ),
    Exposure.SIMULATED: "is simulated by Next Pint's own model, which flatters it. No reported figure uses them.",
}


class _Reviewers(View):
    def __init__(self, source: Source) -> None:
        super().__init__()
        self._source = source
        self._picker = Picker(source.roster, (lambda name: source.exposure(name).value) if source.stored else None)
        self._steps = lru_cache(maxsize=1)(lambda user: Steps(source.roster.drinker(user)))

    def receive(self, name: str, value: str) -> None:
        if name != "known":
            self._picker.receive(name, value)
        elif self._picker.user:
            self._steps(self._picker.user).receive(name, value)

    def draw(self) -> str:
        user = self._picker.user
        return render(
            "next_style/reviewers.html",
            picker=self._picker.draw(),
            user=user,
            standing=user and _STANDING[self._source.exposure(user)],
            steps=user and self._steps(user).draw(),
        )


@st.fragment
def show_reviewers() -> None:
    with explained_errors():
        logs = reviewers.stored_logs()
        log = next(iter(logs), None)
        if len(logs) > 1:
            log = st.pills(
                "Log",
                logs,
                default=log,
                required=True,
                format_func=TITLES.__getitem__,
                key="next-log",
                label_visibility="collapsed",
            )
        source = reviewers.source(log)
        show_view(remembered("reviewers", lambda: _Reviewers(source), source), "reviewers")
        if log:
            data_line(
                f"Showing the {len(source.roster):,} BeerAdvocate reviewers in “{TITLES[log]}”.", "For other logs"
            )
        else:
            data_line("Showing simulated reviewers, as no review log is here.", "For BeerAdvocate's real ones")
