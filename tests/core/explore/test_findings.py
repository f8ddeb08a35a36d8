import re

import numpy as np
import pandas as pd
import pytest

from benchmarks.explore_coverage import Drinkers
from core.explore import comparison, sources, tables
from core.explore.filtered_log import TooLittleDataError, select
from core.explore.filters import LogFilters
from core.explore.findings import careers, evidence, information, pairs, ratings, repeats, summary, trends
from core.explore.findings.comparison import finding as compared
from core.explore.measures.trends import seasons


@pytest.mark.parametrize(
    ("share", "shown"),
    [(0, "0.0%"), (0.292, "29.2%"), (0.0053, "0.53%"), (0.000061, "0.0061%"), (1e-9, "under 0.0001%")],
)
def test_small_shares_keep_their_figures(share, shown):
    assert evidence.percent(share) == shown


def test_a_share_that_no_shuffle_had_a_case_of_is_said_to_be_unknown():
    assert evidence.percent(float("nan")) == "too few cases"


def test_an_interval_that_is_absent_is_not_shown_as_numbers():
    row = pd.Series({"x": 0.5, "x_low": np.nan, "x_high": np.nan})
    assert evidence.with_interval(row, "x") == "0.500 (no interval)"


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize(
    ("table", "finding"),
    [("transitions", pairs.follows), ("seasons", trends.season), ("taste_shift", careers.taste_shift)],
)
def test_the_best_of_many_candidates_in_pure_noise_is_not_stated_as_fact(table, finding, seed):
    sentence = finding(tables.make(table, select(Drinkers(1, 1200, 30).log(seed))))
    assert sentence.startswith("No") or "could be" in sentence


def test_only_planted_seasons_are_counted_as_clear():
    counts = np.random.default_rng(0).poisson(4, (36, 30))
    counts[11::12, :2] *= 5
    months = pd.period_range("2020-01", periods=36, freq="M").astype(str).rename("month")
    grid = pd.DataFrame(counts, months).add_prefix("Style ")
    table = seasons(grid.melt(var_name="style", value_name="reviews", ignore_index=False).reset_index())
    assert trends.season(trends.seasons_shown(table)).endswith("its usual share; 2 of these 12 have a clear peak")


def test_a_trend_of_noise_is_about_every_line():
    table = tables.make("trends", select(Drinkers(3, 1100, 8).log(0)))
    assert trends.trend(table, trends.movers(table)) == "None of these styles' shares clearly changes over time"


@pytest.mark.parametrize(("low", "is_doubted"), [(0.002, True), (0.02, False)])
def test_a_lasting_habit_that_barely_clears_chance_is_doubted(low, is_doubted):
    row = {"attribute": "style", "gap": "A day or more", "cases": 900, "observed": 0.13, "own_mix": 0.1}
    row |= {"observed_low": 0.1 + low, "excess": 0.03, "excess_low": low, "excess_high": 0.06 - low}
    assert repeats.gaps(pd.DataFrame([row])).endswith("could be chance") == is_doubted


def test_a_real_habit_is_stated_without_doubt():
    sentence = pairs.follows(
        pairs.strongest(tables.make("transitions", select(Drinkers(1, 1200, 30, stickiness=0.3).log(0))))
    )
    assert "follows itself" in sentence
    assert sentence.endswith("as often as chance")


def test_overview_and_what_follows_give_one_figure_for_repeats():
    table = tables.make("repetition_detail", select(Drinkers(1, 1200, 30, stickiness=0.3).log(0)))
    figures = "{} of the time, against {} at random".format(
        *map(evidence.percent, table.iloc[0][["observed", "random"]])
    )
    assert f"share a style {figures}" in repeats.repetition(table, 2)
    assert figures in repeats.same_again(table, "random")


def test_no_headline_rests_on_a_handful_of_rows(log_of):
    made = tables.make_all(select(log_of("AAAAAAAABBBBBBBBCCCCDDDD", abv=range(24), rating=[1, 5] * 12))).made
    sentences = [
        summary.commonest(made["style_shares"]),
        repeats.repetition(made["repetition_detail"], 2),
        repeats.same_again(made["repetition_detail"], "random"),
        repeats.gaps(made["repetition_by_gap"]),
        information.papers_estimate(made["information"]),
        pairs.follows(made["transitions"]),
        careers.variety(made["variety"]),
        careers.experience(made["experience"]),
        careers.taste_shift(made["taste_shift"]),
        careers.entropy(made["career_entropy"].query("k == 1")),
        ratings.finding(made["rating_by_strength"]),
    ]
    assert [sentence for sentence in sentences if re.search(r"\d", sentence)] == []


@pytest.mark.parametrize(("crowd", "ending"), [(-0.09, "much as it did for everyone"), (0, "10.0%"), (np.nan, "10.0%")])
def test_each_shift_in_taste_has_its_own_caveat(crowd, ending):
    columns = ["style", "early_share", "late_share", "change", "change_low", "change_high", "crowd_change"]
    rows = [("Gose", 0.1, 0.2, 0.1, 0.01, 0.19, 0), ("Bock", 0.2, 0.1, -0.1, -0.11, -0.09, crowd)]
    gain, loss = careers.taste_shift(pd.DataFrame(rows, columns=columns)).split("; ")
    assert gain.endswith("could be chance")
    assert loss.endswith(ending)


def test_periods_left_off_a_trend_are_named():
    table = pd.DataFrame({"period": ["2019", "2020", "2020"], "thin": [False, True, True]})
    assert trends.periods_left_off(table).endswith(": 2020.")
    assert not trends.periods_left_off(table[:1])


def test_years_left_off_the_ratings_are_named():
    table, about = (sources.stored("log-thinned").table(name, LogFilters()) for name in ("rating_by_year", "summary"))
    assert ratings.left_off(table, about.iloc[0]).endswith(": 1998, 1999 and 2000.")
    assert not ratings.left_off(table, pd.Series({"first_day": "2001-05-01", "last_day": "2012-01-11"}))


def test_what_rounds_to_zero_has_no_sign():
    assert [evidence.figure(value, "+.2f") for value in (-0.004, 0.004, -0.006, 0.2)] == [
        "0.00",
        "0.00",
        "-0.01",
        "+0.20",
    ]


@pytest.mark.parametrize(
    ("grouping", "course"),
    [
        ("year", "rises from -0.09 in 2002 (after a fall from +0.19 in 2001) to +0.05 in 2010"),
        ("experience", "rises from -0.03 for reviews 1–10 to +0.04 for reviews 101–250"),
        ("strength", "rises from -0.25 at under 4% to +0.10 at 9–9.9%, then falls to +0.01 at 12% or more"),
    ],
)
def test_a_title_follows_the_whole_curve_and_not_its_ends(grouping, course):
    assert course in ratings.finding(sources.stored("log-thinned").table(f"rating_by_{grouping}", LogFilters()))


def test_one_style_alone_has_no_information_and_says_why(log_of):
    view = select(log_of(*["ABAC" * 10] * 3), LogFilters(styles=("American IPA",)))
    for name in ("information", "career_entropy"):
        with pytest.raises(TooLittleDataError, match="Only one style is counted"):
            tables.make(name, view)


@pytest.mark.parametrize(
    ("measure", "sentence"),
    [
        ("Share of each family", "no family in common here: IPA is 100.0% of the first, and Porter & stout 100.0%"),
        ("Rating by style", "are clearly apart: +1.00 for American IPA, and -1.00 for American Porter"),
    ],
)
def test_groups_with_no_row_in_common_are_still_compared(log_of, measure, sentence):
    log, measure = log_of(*["AB" * 30] * 2, rating=[5, 3] * 60), comparison.MEASURES[measure]
    views = {style: select(log, LogFilters(styles=(style,))) for style in ("American IPA", "American Porter")}
    table = comparison.stacked({style: tables.make(measure.table, view) for style, view in views.items()})
    assert sentence in compared(measure, comparison.charted(measure, table))
