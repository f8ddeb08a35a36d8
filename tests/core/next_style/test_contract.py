"""What every model in the list must do."""

import numpy as np
import pandas as pd
import pytest

from core.data import logs
from core.data.artifacts import Bundle
from core.next_style import models
from core.next_style.forecast import after_latest, compare
from core.next_style.metrics import ranks
from core.next_style.models.base import BASELINE
from core.next_style.past import Past
from core.next_style.reviews import Reviews

pytestmark = pytest.mark.parametrize("kind", models.MODELS, ids=lambda kind: kind.key)


def listed(model, log, case):
    guesses = compare([model], Reviews.of(log), case)[model]
    return [guess.name for guess in guesses], pytest.approx([guess.probability for guess in guesses], rel=2e-3)


def test_chances_are_valid_and_only_in_open_slots(kind, check_ins):
    reviews = Reviews.of(check_ins)
    cases = np.arange(len(reviews))
    chances = models.load(kind).predict(reviews, cases)
    assert (chances >= 0).all()
    assert (chances.sum(1) <= 1.0001).all()
    assert (chances.sum(1) > 0.5).all()
    assert not chances[~Past(reviews, cases).open].any()


@pytest.mark.parametrize("style", ["Tripel", "IPA - Cold", "Not a beer at all"])
def test_a_history_of_one_row_gets_ten_styles(kind, make_log, style):
    model = models.load(kind)
    guesses = compare([model], Reviews.of(make_log([style])), 0)[model]
    assert len({guess.name for guess in guesses}) == 10
    assert [guess.probability for guess in guesses] == sorted((guess.probability for guess in guesses), reverse=True)


def test_a_saved_model_predicts_the_same(kind, fitted, lesson, tmp_path):
    Bundle(tmp_path).save_arrays(kind.key, fitted[kind].arrays)
    loaded, cases = models.load(kind, Bundle(tmp_path)), lesson.validation_cases
    assert np.array_equal(loaded.predict(lesson.reviews, cases), fitted[kind].predict(lesson.reviews, cases))
    assert loaded.settings


def test_only_models_of_order_learn_a_planted_order(kind, fitted, lesson):
    cases = lesson.validation_cases
    accuracy = (ranks(fitted[kind].predict(lesson.reviews, cases), lesson.targets(cases)) == 1).mean()
    assert accuracy < 0.3 if kind.kind == BASELINE else 0.7 < accuracy < 0.92


@pytest.mark.parametrize("history", ["check_ins", "round_log"])
@pytest.mark.parametrize("case", [0, 24, 25, 57])
def test_changing_later_rows_cannot_change_an_earlier_prediction(kind, request, history, case):
    log = request.getfixturevalue(history).iloc[:90].assign(user="ann")
    later = log.iloc[case + 1 :].assign(
        style=np.resize(["Mead - Other", "Gose", "IPA - Rye"], 89 - case),
        time=log["time"].iloc[case] + pd.Timedelta(seconds=1),
        brewery="Ash",
        brewery_id=3,
        beer_id=5,
        rating=1.0,
        abv=14.0,
        location="Kent",
    )
    model, known = models.load(kind), log.iloc[: case + 1]
    names, chances = listed(model, logs.arrange(known), case)
    for whole in (log, pd.concat([known, later])):
        assert listed(model, logs.arrange(whole), case) == (names, chances.expected)


def test_other_users_do_not_change_a_prediction(kind, round_log, check_ins):
    model, ann = models.load(kind), round_log.iloc[:30].assign(user="bea")
    together = dict(after_latest([model], Reviews.of(logs.arrange(pd.concat([check_ins, ann])))))["bea"][model]
    assert ([guess.name for guess in together], [guess.probability for guess in together]) == listed(model, ann, 29)
