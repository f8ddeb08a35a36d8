import numpy as np
import pandas as pd
import pytest

from benchmarks.explore_coverage import Drinkers
from core.explore import findings, tables
from core.explore.view import select


@pytest.mark.parametrize(
    ("share", "shown"),
    [(0, "0.0%"), (0.292, "29.2%"), (0.0053, "0.53%"), (0.000061, "0.0061%"), (1e-9, "under 0.0001%")],
)
def test_small_shares_keep_their_figures(share, shown):
    assert findings.percent(share) == shown


def test_an_interval_that_is_absent_is_not_shown_as_numbers():
    row = pd.Series({"x": 0.5, "x_low": np.nan, "x_high": np.nan})
    assert findings.with_interval(row, "x") == "0.500 (no interval)"


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize(
    ("table", "finding"),
    [("transitions", findings.follows), ("seasons", findings.season), ("taste_shift", findings.taste_shift)],
)
def test_the_best_of_many_candidates_in_pure_noise_is_not_stated_as_fact(table, finding, seed):
    sentence = finding(tables.make(table, select(Drinkers(1, 1200, 30).log(seed))))
    assert sentence.startswith("No style") or "could be" in sentence


def test_a_real_habit_is_stated_without_doubt():
    sentence = findings.follows(tables.make("transitions", select(Drinkers(1, 1200, 30, stickiness=0.3).log(0))))
    assert "follows itself" in sentence
    assert sentence.endswith("as often as chance")
