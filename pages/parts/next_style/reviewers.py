"""The view of BeerAdvocate's reviewers, or of simulated ones."""

from typing import Final

import streamlit as st

from core.data.logs import TITLES
from core.next_style import reviewers
from core.next_style.reviewers import Exposure

from ..notices import data_line, explained_errors
from ..text import plain
from .history import pick_user, step_through

_STANDING: Final = {
    Exposure.HELD_OUT: "was held out: no model was fitted or tuned on their reviews, so this is a fair test.",
    Exposure.TRAINED_ON: "was in the training set, so the models may do better here than on a stranger.",
    Exposure.UNKNOWN: (
        "may have been in the training set: the models learned from another copy of BeerAdvocate's reviews, in which "
        "the same person can appear. Retrain on this log to have reviewers who are surely held out."
    ),
    Exposure.SIMULATED: "is simulated by Next Pint's own model, which flatters it. No reported figure uses them.",
}


@st.fragment
def show_reviewers() -> None:
    with explained_errors():
        logs = reviewers.stored_logs()
        with st.container(horizontal=True):
            log = next(iter(logs), None)
            if len(logs) > 1:
                log = st.selectbox("Log", logs, format_func=TITLES.__getitem__, key="next-log", width=190)
            source = reviewers.source(log)
            user = pick_user(source.roster, f"next-{log}", (lambda name: source.exposure(name).value) if log else None)
        if user:
            st.markdown(f"**{plain(user)}** {_STANDING[source.exposure(user)]}")
            step_through(source.roster.drinker(user), f"next-{log}-{user}")
        if log:
            data_line(
                f"Showing the {len(source.roster):,} BeerAdvocate reviewers in “{TITLES[log]}”.", "For other logs"
            )
        else:
            data_line("Showing simulated reviewers, as no review log is here.", "For BeerAdvocate's real ones")
