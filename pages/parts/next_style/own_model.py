"""The leaderboard's section in which an analyst scores a model of their own."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Final

import numpy as np
import pandas as pd
import streamlit as st

from core.data import store
from core.data.columns import USER
from core.data.export import to_csv
from core.data.tables.grid import read_grid
from core.next_style import findings, leaderboard, reviewers
from core.next_style.outside import DEFAULT_NAME, OutsideTest
from core.next_style.predictions import CASE
from core.next_style.sides import side
from core.wording import listed

from .. import address, jobs
from ..notices import explained_errors, progress_bar, show_notes
from ..real_reviewers import offer_real_reviewers
from ..session import fresh_key, remembered, reset
from ..storage.documents import Document
from ..tables import download_table
from ..text import plain
from ..uploads import TABLE_SUFFIXES
from . import scored_logs

_UPLOADER: Final = "predictions"
_STEPS: Final = """
1. Fit your model on the training users.
2. For each case, predict its user's next style from their reviews up to that `case`, and from none after it.
3. Upload a table of `case`, `style` and `probability` (or `log_probability`, `score` or `rank`). Ten styles a case
   are enough.

`nextpint.next_style_cases` and `nextpint.score_next_style` do the same from Python.
"""
_HOW_TO_READ: Final = (
    "The lead's 95% interval is paired, by user. Our models and baselines are not refitted here, and may have learned "
    "from other logs too. The two rivals are not shipped, so they are left out."
)


@dataclass(frozen=True)
class _Submission:
    """Far smaller than the predictions, and all that scoring needs of them."""

    file_name: str
    cases: int
    """The fingerprint of those that it answers."""
    places: list[int]
    notes: list[str]


_SUBMISSIONS: Final = Document("own-models", "own model's predictions", dict[str, _Submission])
"""By log."""


def show(log: str, protocol: str, show_models: Callable[[pd.DataFrame], None]) -> None:
    """`show_models` draws a `leaderboard.by_model` as the leaderboard above is drawn."""
    if not (section := address.expander("Put your own model beside these", "own")).open:
        return
    with section, explained_errors():
        if log not in (here := scored_logs.here()):
            others = listed(f"“{title}”" for title in here.values())
            cure = f"Choose {others} above." if here else "Upload a log of many people on the You tab, or get one."
            st.info(f"Only the results of this log are here, not its reviews, so it has no cases to give you. {cure}")
        if log not in here or log == store.LOG_FULL:
            after = {"view": "Leaderboard", "scored": store.LOG_FULL, "own": "True"}
            offer_real_reviewers("Your model can be scored on real reviewers.", after)
        if log in here:
            test = scored_logs.test_of(log)
            st.markdown(_STEPS)
            _offer_downloads(log, test)
            if submission := _submission(log, test):
                _show_scores(test, submission, protocol, show_models)


def _offer_downloads(log: str, test: OutsideTest) -> None:
    # BeerAdvocate's reviews are for the study of whoever fetched them, not for a public app's visitors.
    rows = scored_logs.reader(log)
    tables = {"training": lambda: side(rows(), test=False), "test": lambda: test.rows}
    with st.container(horizontal=True):
        download_table(test.cases, "next-style-cases", f"The {len(test.cases):,} test cases")
        for name, table in tables.items() if log == scored_logs.UPLOAD or jobs.may_manage_data() else ():
            st.download_button(
                f"The {name} users' reviews",
                _as_csv(table),
                f"next-style-{name}-users.csv",
                "text/csv",
                on_click="ignore",
                type="tertiary",
                icon=":material/download:",
            )


def _as_csv(reviews: Callable[[], pd.DataFrame]) -> Callable[[], bytes]:
    """Made only when it is asked for, as the whole log takes a while."""
    return lambda: to_csv(reviews().dropna(axis=1, how="all").reset_index(names=CASE))


def _submission(log: str, test: OutsideTest) -> _Submission | None:
    _SUBMISSIONS.show_problem()
    kept = _SUBMISSIONS.get() or {}
    if (submission := kept.get(log)) and submission.cases == test.fingerprint:
        with st.container(horizontal=True, vertical_alignment="center"):
            st.markdown(f"Using **{plain(submission.file_name)}**.", width="content")
            st.button("Remove these predictions", key=f"forget-{log}", on_click=_forget, args=(log,), type="tertiary")
        return submission
    uploader = f"{_UPLOADER}-{log}"
    if upload := st.file_uploader("Your predictions", TABLE_SUFFIXES, key=fresh_key(uploader)):
        with st.spinner("Reading the predictions"):
            marked = test.mark(read_grid(upload.getvalue()).cells)
        _SUBMISSIONS.set(kept | {log: _Submission(upload.name, test.fingerprint, marked.places.tolist(), marked.notes)})
        reset(uploader)
        st.rerun()
    return None


def _forget(log: str) -> None:
    _SUBMISSIONS.set({name: each for name, each in (_SUBMISSIONS.get() or {}).items() if name != log})


def _show_scores(
    test: OutsideTest, submission: _Submission, protocol: str, show_models: Callable[[pd.DataFrame], None]
) -> None:
    def score() -> pd.DataFrame:
        with progress_bar() as progress:
            return test.board({DEFAULT_NAME: np.array(submission.places)}, progress=progress)

    board = remembered("own-model", score, (test, submission))
    left_out = test.left_out and f"Left out {test.left_out}"
    show_notes(filter(None, (left_out, *submission.notes, reviewers.exposure_caveat(test.cases[USER]))))
    if (rows := board[board["protocol"] == protocol]).empty:
        st.info("None of these cases is in the protocol chosen above.")
        return
    by_model = leaderboard.by_model(rows, rows["log"].iloc[0], protocol)
    st.subheader(findings.outside_standing(by_model), anchor=False)
    show_models(by_model)
    st.caption(f"{leaderboard.size(rows, is_sample=test.is_sample)}. {_HOW_TO_READ}")
    download_table(leaderboard.flat(rows), "next-style-own-model")
