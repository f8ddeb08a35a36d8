"""The shipped model, rescored on the real logs and the two Untappd exports."""

import pytest

from core.data.tables.log_files import open_log
from core.next_style import evaluation, models, predictability, standings, training
from core.next_style.drinker import Drinker
from core.next_style.evaluation import EVERY_REVIEW

TARGETS = {"log-2008": {"top-1": 0.082, "top-5": 0.295, "top-10": 0.45}, "log-thinned": {"top-5": 0.265}}


@pytest.mark.parametrize(("log", "cases"), [("log-2008", 11_415), ("log-thinned", 48_079)])
def test_the_stored_figures_are_the_shipped_models_and_meet_the_targets(real_data, log, cases):
    (exam,) = training.exams([log])
    places, sums = exam.sit(models.load(models.DEFAULT))
    figures = {metric: values.mean() for metric, values in evaluation.by_case(places).items()}
    stored = standings.by_model(standings.current().leaderboard, log, EVERY_REVIEW)["value"].loc[models.DEFAULT.label]
    assert len(places) == cases
    assert figures == pytest.approx(stored.to_dict(), abs=5e-4)
    assert all(figures[metric] >= target for metric, target in TARGETS[log].items())
    assert evaluation.calibration_error(evaluation.calibration(sums)) < 0.05


@pytest.mark.parametrize("log", TARGETS)
def test_the_default_model_leads_every_other(log):
    results = standings.current()
    others = standings.by_model(results.leaderboard, log, EVERY_REVIEW).drop(models.DEFAULT.label)
    is_rival = results.about["kind"][others.index] == standings.RIVAL
    assert (others["lead_low", "MRR@10"][~is_rival] > 0).all()
    assert list(others["lead", "MRR@10"][is_rival] >= 0) == [True, True]


@pytest.mark.parametrize(("name", "is_clear_win"), [("export-2015-2020.csv", False), ("export-2016-2026.json", True)])
def test_an_export_against_the_persons_decayed_frequencies(shared, name, is_clear_win):
    """The shorter export is a statistical tie, as the methods page says; there, a clear loss would be the failure."""
    drinker = Drinker(open_log(str(shared / "examples" / "untappd" / name)).rows)
    low, high = predictability.measure(drinker).lead_interval()
    assert (low if is_clear_win else high) > 0
    assert {guess.name for guess in drinker.outlook().guesses} <= set(drinker.log["style"])
