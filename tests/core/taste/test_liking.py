import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.linear_model import Ridge

from core.taste import liking
from core.taste.liking import Evidence, Liking
from core.taste.shelf import current_shelf
from core.taste.style_space import FAMILY_OF
from core.taste.traits import NO_BREWERY


def evidence(seed, size, rated=False):
    random = np.random.default_rng(seed)
    beers = current_shelf().traits[random.choice(500, size)]
    beers.brewery[::4] = NO_BREWERY
    return Evidence(beers, random.choice([-1.0, 1.0], size), np.full(size, rated))


@given(st.integers(0, 1000), st.integers(0, 30))
def test_the_answers_shares_add_up_to_the_score(seed, size):
    shelf = current_shelf()
    fitted, beers = Liking(shelf.model.tastes, evidence(seed, size)), shelf.traits[:50]
    prior = beers.figures @ (fitted.temperament @ [each.means for each in liking.TEMPERAMENTS])
    assert prior + fitted.shares(beers).sum(axis=1) == pytest.approx(fitted.scores(beers), abs=1e-4)


@settings(max_examples=15)
@given(st.integers(0, 1000), st.integers(1, 80))
def test_long_and_short_histories_are_solved_alike(seed, size):
    shelf, answers = current_shelf(), evidence(seed, size)
    by_answers = Liking(shelf.model.tastes, answers)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(liking, "FEW_ANSWERS", 0)
        by_features = Liking(shelf.model.tastes, answers)
    assert by_features.temperament == pytest.approx(by_answers.temperament, abs=1e-5)
    assert by_features.scores(shelf.traits) == pytest.approx(by_answers.scores(shelf.traits), abs=1e-4)


def test_one_temperament_is_ridge_regression_on_what_the_crowd_missed(shelf, monkeypatch):
    prior, tastes, answers = liking.ENTHUSIAST, shelf.model.tastes, evidence(3, 25, rated=True)
    monkeypatch.setattr(liking, "TEMPERAMENTS", (prior,))

    def design(beers):
        dense = np.hstack([beers.figures, tastes.factors[beers.slot]]) @ np.linalg.cholesky(tastes.covariance)
        groups = ((prior.family, FAMILY_OF[beers.style]), (prior.style, beers.style), (prior.brewery, beers.brewery))
        return np.hstack([dense, *(variance**0.5 * (codes[:, None] == np.arange(999)) for variance, codes in groups)])

    ridge = Ridge(prior.noise, fit_intercept=False).fit(
        design(answers.beers), answers.opinions - answers.beers.crowd_score
    )
    beers = shelf.traits[:100]
    assert Liking(tastes, answers).scores(beers) == pytest.approx(
        beers.crowd_score + ridge.predict(design(beers)), abs=1e-4
    )


def test_liking_a_beer_never_lowers_its_own_score(shelf):
    best = shelf.traits[np.argsort(-shelf.traits.crowd_score)[:1]]
    assert Liking(shelf.model.tastes, Evidence(best, np.ones(1), np.zeros(1, bool))).shares(best)[0, 0] > 0
