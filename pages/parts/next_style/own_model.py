"""The leaderboard's section in which an analyst scores a model of their own."""

from collections.abc import Callable
from functools import lru_cache
from typing import Final

import pandas as pd
import streamlit as st

from core.data import logs, store
from core.data.columns import USER
from core.data.tables.grid import read_grid
from core.next_style import findings, leaderboard, models, reviewers
from core.next_style.evaluation import EVERY_REVIEW
from core.next_style.outside import OutsideScores, OutsideTest

from .. import address
from ..history import HISTORY, derived
from ..notices import data_line, explained_errors, progress_bar, show_notes
from ..session import remembered
from ..tables import download_table
from ..uploads import TABLE_SUFFIXES

_UPLOAD: Final = "Your file"
_STEPS: Final = """
Fit on the users who are not among the test cases. For each case, predict its user's next style from their first
`known` reviews alone. Upload a table of `case`, `style` and `probability` (or `score`, or `rank`); ten styles a case
are enough. `nextpint.next_style_cases` and `nextpint.score_next_style` do the same from Python.
"""


def show(protocol: str, show_models: Callable[[pd.DataFrame], None]) -> None:
    """`show_models` draws a `leaderboard.by_model` as the leaderboard above is drawn."""
    if not (section := address.expander("Put your own model beside these", "own")).open:
        return
    with section, explained_errors():
        st.markdown(_STEPS)
        if not (test := _pick_test()):
            return
        download_table(test.cases, "next-style-cases", f"Download the {len(test.cases):,} test cases")
        if not (upload := st.file_uploader("Your predictions", TABLE_SUFFIXES, key="predictions")):
            return

        def score() -> OutsideScores:
            with progress_bar() as progress:
                progress("Reading the predictions", 0)
                return test.score(read_grid(upload.getvalue()).cells, progress=progress)

        scores = remembered("outside-scores", score, (test, upload.file_id))
        left_out = test.left_out and f"Left out {test.left_out}"
        show_notes(filter(None, (left_out, *scores.notes, reviewers.exposure_caveat(test.cases[USER]))))
        _show_scores(scores.board, protocol if protocol in set(scores.board["protocol"]) else EVERY_REVIEW, show_models)


def _pick_test() -> OutsideTest | None:
    names = {logs.TITLES[name]: name for name in reviewers.stored_logs()}
    history = HISTORY.get()
    if not (titles := [*names, *([_UPLOAD] if history and USER in history.table.rows else [])]):
        data_line(
            "The test cases come from a log of many people, which you can upload on the You tab.", "For BeerAdvocate's"
        )
        return None
    title = address.one_of(st.pills, "Test cases from", titles, "cases", required=True)
    with st.spinner("Reading the log"):
        if history and title == _UPLOAD:
            return derived("outside-test", lambda: OutsideTest(_UPLOAD, history.table.as_log().rows))
        return _stored_test(store.describe(names[title]), models.load(models.DEFAULT))


@lru_cache(maxsize=2)
def _stored_test(stored: store.Stored, model_in_use: object) -> OutsideTest:
    """Visitors share it, and with it our models' scores, until the log or the model changes."""
    return OutsideTest(stored.name, logs.load(stored.name))


def _show_scores(board: pd.DataFrame, protocol: str, show_models: Callable[[pd.DataFrame], None]) -> None:
    flat = leaderboard.flat(board[board["protocol"] == protocol])
    cases, users = flat.iloc[0][["cases", "users"]]
    by_model = leaderboard.by_model(board, board["log"].iloc[0], protocol)
    st.subheader(findings.outside_standing(by_model), anchor=False)
    show_models(by_model)
    st.caption(f"{cases:,} reviews by {users:,} test users. The lead's 95% interval is paired, by user.")
    download_table(flat, "next-style-own-model")
