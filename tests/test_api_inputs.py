"""The API takes what Python users hold, and a mistake is a NextPintError that says where it is."""

import gzip
import io

import nextpint as api
import numpy as np
import pandas as pd
import pytest

from core.data import store
from core.recommender.recommendation import BIASES

LOG = pd.DataFrame(
    {"user": ["ann", "bo"] * 12, "date": pd.date_range("2020-01-01", periods=24), "style": ["Gose", "Tripel"] * 12}
)
RATINGS = {"Orval": 5, "Duvel": 5, "Saison Dupont": 5, "Bud Light": 1, "Heineken": 1}


def quiet(note):
    pass


@pytest.mark.parametrize(
    "held",
    [
        lambda: LOG.set_index("user"),
        lambda: LOG.set_index(["user", "date"])["style"],
        lambda: LOG.set_index("user", drop=False),
        lambda: LOG.set_index("date").rename_axis(None),
        lambda: api.load_log(LOG).set_index("user"),
        lambda: LOG.convert_dtypes(),
        lambda: LOG.assign(date=LOG["date"].dt.tz_localize("Europe/Berlin")),
        lambda: LOG.to_dict("records"),
        lambda: LOG.assign(user=[{"uid": 7, "user_name": name} for name in LOG["user"]]),
        lambda: [{"beer": {"beer_style": row.pop("style")}, **row} for row in LOG.to_dict("records")],
        lambda: io.StringIO(LOG.to_csv(index=False)),
        lambda: io.BytesIO(gzip.compress(LOG.to_csv(index=False).encode())),
    ],
)
def test_a_log_reads_the_same_however_it_is_held(held):
    pd.testing.assert_frame_equal(api.load_log(held(), on_note=quiet), api.load_log(LOG))


@pytest.mark.parametrize(
    ("log", "answer"),
    [
        (LOG.rename(columns={"user": "Judge"}), "columns={'user': 'Judge'}"),
        (LOG.assign(date="03/04/2020"), "day_first=True"),
    ],
)
def test_a_question_about_a_log_names_the_argument_that_answers_it(log, answer):
    with pytest.raises(api.NextPintError, match=answer):
        api.load_log(log)


@pytest.mark.parametrize("several", [[LOG, LOG], {"first": LOG, "second": LOG}])
def test_several_tables_of_predictions_are_told_to_come_one_at_a_time(several):
    with pytest.raises(api.NextPintError, match="one table of predictions at a time"):
        api.score_next_style(LOG, several)


def test_a_note_names_the_row_and_the_callers_line():
    with pytest.warns(api.NextPintWarning, match=r"no style \(row 3\)") as caught:
        api.load_log(LOG.assign(style=LOG["style"].mask(LOG.index == 3)))
    assert caught[0].filename == __file__


def test_ratings_may_be_a_dict_and_names_a_series_with_gaps():
    table = pd.DataFrame({"beer": list(RATINGS), "rating": list(RATINGS.values())})
    by_name = api.leave_one_out(pd.Series([*list(RATINGS)[:3], None, np.nan, ""]), ("Bud Light", "Heineken"))
    for history in (RATINGS, table.set_index("beer"), io.StringIO(table.to_csv(index=False))):
        pd.testing.assert_frame_equal(api.leave_one_out(history=history, on_note=quiet), by_name)


def test_leaving_one_out_gives_a_row_for_each_engine_and_bias():
    table = api.leave_one_out(["Gose", "Gueuze"], "Oatmeal Stout", on_note=quiet).set_index(["engine", "bias"])
    assert table.index.tolist() == [("next-pint", 1), *(("naive-bayes", each) for each in BIASES), ("svm", 1)]
    # With the one dislike left out, only likes remain to learn from.
    assert table.loc[["naive-bayes", "svm"], "recommendation_error"].tolist() == pytest.approx([1 / 3] * 10)
    assert table.loc["naive-bayes", "share_recommended"].is_monotonic_decreasing


def test_a_bias_is_what_the_caution_stands_for():
    def names(**settings):
        found = api.recommend(history=RATINGS, engine="naive_bayes", count=500, on_note=quiet, **settings)
        return found["name"].tolist()

    assert names(bias=BIASES[4]) == names(caution=4)
    assert len(names(bias=1e-30)) < len(names(bias=1))


def test_any_stored_set_loads_by_its_name():
    store.save(store.BEERS, beers := pd.DataFrame({"beer_id": [1], "beer": ["Soot"]}))
    store.save(store.LOG_FULL, api.load_log(LOG).drop(columns="type"))
    pd.testing.assert_frame_equal(api.load_data("catalogue"), beers)
    assert api.load_data("log_full")["type"].nunique() == 2
    assert api.list_data().query("present")["name"].tolist() == ["log-full"]


def test_a_models_name_takes_a_hyphen_or_an_underscore(nextpint):
    pd.testing.assert_frame_equal(api.predict_next(LOG, "naive-bayes"), api.predict_next(LOG, "naive_bayes"))
    beer = {"abv": 5, "ibu": 30, "on_note": quiet}
    pd.testing.assert_frame_equal(api.classify(model="naive_bayes", **beer), api.classify(model="naive-bayes", **beer))
    assert "next needs a review log" in nextpint("train", "next-style").stderr


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: api.load_log(None), "Expected a path, an open file or a DataFrame, not None"),
        (lambda: api.load_log(LOG.to_csv()), "pass io.StringIO"),
        (lambda: api.load_log(pd.concat([LOG, LOG], axis=1)), "Two columns are headed user"),
        (lambda: api.load_log(LOG.assign(style="Gose").set_index("user").rename_axis(None)), "looks like people"),
        (lambda: api.load_log(LOG, colums={}), "It takes source, columns"),
        (lambda: api.load_log(LOG, columns=["user"]), "columns takes a dict"),
        (lambda: api.load_log(LOG, on_note="print"), "on_note takes a function"),
        (lambda: api.load_data("log-full"), r"433 MB.*download=True"),
        (lambda: api.load_data("ratings"), "no public download"),
        (lambda: api.explore(LOG, "repetition", seed=-1), "seed starts at 0"),
        (lambda: api.explore(LOG, "summary", min_reviews=[1]), "takes a number"),
        (lambda: api.fit_next_style(LOG, "markov", k=0), "cannot be 0"),
        (lambda: api.fit_next_style(LOG, "markov", k=2.5), "k takes a whole number or a dict"),
        (lambda: api.recommend(["Orval", ["Duvel"]]), "Item 1 is"),
        (lambda: api.recommend("Orval", min_abv="strong"), "min_abv takes a number, not 'strong'"),
        (lambda: api.recommend("Orval", bias=0.1), "naive-bayes alone"),
        (lambda: api.leave_one_out("Orval"), "needs a like and a dislike"),
        (lambda: api.leave_one_out("Orval", "Duvel", bias=[1, 0]), "above 0 and at most 1"),
        (lambda: api.design("Irish Stout", out=3), "out takes a path"),
    ],
)
def test_a_mistake_is_named(call, cause):
    with pytest.raises(api.NextPintError, match=cause):
        call()
