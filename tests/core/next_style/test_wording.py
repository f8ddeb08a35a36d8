"""Whatever Next says of a history or a leaderboard is borne out by counting."""

import re
from collections import Counter

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.data import styles
from core.next_style import evaluation, findings, leaderboard, models, predictability
from core.next_style.evaluation import EVERY_REVIEW, TestSet
from core.next_style.models.baselines import MostCommon
from core.next_style.models.neural.trends import DailyCounts
from core.next_style.outside import DEFAULT_NAME
from core.next_style.sequences import STYLES, ReviewSequences, style_code
from core.next_style.training_set import TrainingSet
from core.next_style.user_history import UserHistory
from core.progress import silent

UNTAPPD = ["IPA - American", "IPA - Session", "Märzen", "Stout - Pastry", "Cider - Dry", "Pumpkin / Yam Beer", "Glorp"]


def random_history(make_log, seed):
    """Some are years long, with tastes that drift and that follow the calendar."""
    random = np.random.default_rng(seed)
    length = random.choice([1, 4, 30, 300])
    names = UNTAPPD if seed % 3 else [*random.choice(STYLES, 6), "Märzen / Oktoberfest"]
    start = pd.Timestamp(random.choice(["2004", "2019"])) + pd.Timedelta(days=random.integers(365))
    times = start + pd.to_timedelta(random.exponential(5, length).cumsum(), "D")
    by_month, by_half = (random.dirichlet(np.full(7, 0.5), count) for count in (12, 2))
    chances = by_month[times.month - 1] + by_half[np.arange(length) * 2 // length]
    picked = np.array([random.choice(7, p=each / 2) for each in chances])
    ratings = (random.uniform(2, 4, 7)[picked] + random.normal(0, 0.3, length)).round(1)
    return make_log(np.array(names)[picked], time=times, rating=ratings, brewery=random.choice(["Oak", "Elm"], length))


def claims(log, name):
    """Each wording, and what must then be true."""
    names, last = log["style"].astype(str), log.iloc[-1]
    had, month = names == name, last["time"].month_name()
    earlier = had[(log["time"].dt.month == last["time"].month) & (log["time"].dt.year < last["time"].year)]
    after = had[names.shift() == last["style"]]
    population = models.load(models.DEFAULT).population
    days = pd.Timestamp(0) + pd.to_timedelta(population.crowd.first_day + np.arange(len(population.crowd.daily)), "D")
    daily, style = population.crowd.daily.astype(float), style_code(name)

    def share(counts):
        return counts[..., style].sum() / counts.sum()

    def follows(*_):
        return share(population.after_style[style_code(last["style"])]) > population.prior[style]

    def before(span):
        return daily[(days >= last["time"].normalize() - pd.Timedelta(days=span)) & (days < last["time"].normalize())]

    def families(span):
        return [styles.resolve(each).family for each in [name, *names.tail(int(span))]]

    return {
        r"(\d+) of the last (\d+) beers": lambda n, span: had.tail(int(span)).sum() == int(n) <= int(span) <= len(log),
        r"(\d+) of all (\d+) beers": lambda n, span: (had.sum(), len(log)) == (int(n), int(span)),
        r"had (\d+) beers ago": lambda n: had.iloc[-int(n)] and had.tail(int(n)).sum() == 1,
        r"the same as the last beer": lambda: had.iloc[-1],
        r"not had yet.*": lambda: not had.any(),
        r"(\d+) of the last (\d+) were in the (.+) family": lambda n, span, family: (
            families(span)[0] == family and families(span)[1:].count(family) == int(n)
        ),
        r"came after (.+) (\d+) times in (\d+)": lambda other, n, of: (
            (other, int(n), int(of)) == (last["style"], after.sum(), len(after))
        ),
        r"(.+) brews it": lambda brewery: brewery == last["brewery"] and had[log["brewery"] == brewery].any(),
        r"rated above this history's average": lambda: log["rating"][had].mean() > log["rating"].mean(),
        r"(\d+) of (\d+) beers in (\w+) of earlier years, against (.+) overall": lambda *said: (
            said == (str(earlier.sum()), str(len(earlier)), month, f"{had.mean():.1%}") and earlier.mean() > had.mean()
        ),
        r"in season in (\w+)": lambda said: said == month and share(daily[days.month_name() == month]) > share(daily),
        r"on the rise among reviewers that week": lambda: share(before(7)) > share(before(365)),
        r".*(tends to follow|tend to repeat).*": follows,
        r".*a BeerAdvocate favourite": lambda: share(daily) > 1 / len(STYLES),
    }


def test_every_reason_is_true_of_the_history(make_log):
    said = Counter()
    for seed in range(60):
        log = random_history(make_log, seed)
        forecast = UserHistory(log).forecast()
        for prediction, reasons in zip(forecast.predictions, forecast.reasons, strict=True):
            checks = claims(log, prediction.name)
            for reason in reasons:
                (pattern,) = [each for each in checks if re.fullmatch(each, reason)]
                assert checks[pattern](*re.fullmatch(pattern, reason).groups()), (seed, prediction.name, reason)
                said[pattern] += 1
    assert any("earlier years" in pattern for pattern in said)
    assert len(said) >= 11


@settings(max_examples=8)
@given(seed=st.integers(0, 10**6))
def test_findings_agree_with_their_board(round_log, seed):
    random, test_set = np.random.default_rng(seed), TestSet("log", round_log)
    names = [DEFAULT_NAME, models.DEFAULT.label, "Most common styles", "Markov"]
    places = {name: random.geometric(random.choice([0.05, 0.2, 0.5]), len(test_set.cases)) for name in names}
    yours, ours = (leaderboard.by_model(test_set.leaderboard(places, each), "log", EVERY_REVIEW) for each in names[:2])
    mrr = {name: np.mean((each <= 10) / each) for name, each in places.items()}
    leads = [mrr["Next Pint"] - mrr[name] for name in names if name != "Next Pint"]

    ahead, behind = re.fullmatch(r".* ahead of (\w+) .*?(?:behind (\d))?", findings.standing(ours)).groups("0")
    ahead = {"all": 3, "none": 0}.get(ahead, ahead)
    assert sum(lead > 0.1 for lead in leads) <= int(ahead) <= sum(lead > 0 for lead in leads)
    assert sum(lead < -0.1 for lead in leads) <= int(behind) <= sum(lead < 0 for lead in leads)

    verdict = findings.outside_standing(yours).partition(" Next Pint")[0]
    if "not clearly" in verdict:
        assert abs(leads[0]) < 0.1
    else:
        assert ("behind" in verdict) == (leads[0] > 0)

    title = findings.best_of_each(ours, ["top-1", "top-5", "top-10"])
    for cut in (1, 5, 10):
        hits = pd.Series({name: np.mean(each <= cut) for name, each in places.items()})
        best = hits.idxmax() if (hits == hits.max()).sum() == 1 else "a tie"
        assert title.startswith(f"{best} leads") or f"top-{cut}: {best}" in title
    assert title.endswith(f"best has {hits.max():.1%}, and the most common styles {hits['Most common styles']:.1%}")


@pytest.mark.parametrize("seed", range(4))
def test_markovs_title_names_the_highest_point_of_its_chart(make_log, seed):
    """The next style mostly follows from the last style, the one before, the last brewery or the last rating."""
    random = np.random.default_rng(seed)
    style, brewery, rating = random.integers(4, size=(3, 1800))
    for row in np.flatnonzero(random.random(1800) < 0.8)[2:]:
        style[row] = [style[row - 1] + 1, style[row - 2] + 1, brewery[row - 1], rating[row - 1]][seed] % 4
    users = (np.arange(1800) // 30).astype(str)
    log = make_log(np.array(STYLES)[style], user=users, brewery_id=brewery, rating=rating + 1)
    reviews, test_set = ReviewSequences.of(log[:1500]), TestSet("log", log[1500:])
    training_set = TrainingSet(reviews, DailyCounts.count(reviews.time, reviews.style), seed)
    places, _ = test_set.evaluate(MostCommon(MostCommon.fit(training_set, silent)))
    scored = test_set.leaderboard({MostCommon.label: places, "Other": places + 1}, "Other")
    orders = test_set.markov_orders(training_set)

    title = findings.markov(orders, leaderboard.by_model(scored, "log", EVERY_REVIEW))
    k, attribute, best, common = re.search(r"k = (\d+) for (\w+), scores (\S+), .* scores (\S+)", title).groups()
    assert attribute == ["style", "style", "brewery", "rating"][seed]
    assert orders.set_index(["attribute", "k"])["accuracy"][attribute, int(k)] == orders["accuracy"].max()
    assert (best, common) == (f"{orders['accuracy'].max():.1%}", f"{np.mean(places == 1):.1%}")


@pytest.mark.parametrize("seed", range(4))
def test_calibrations_title_is_the_mean_gap_between_chances_and_what_came_true(seed):
    random = np.random.default_rng(seed)
    real = random.dirichlet(np.full(20, 0.5), 2000)
    came = random.multinomial(1, real)
    given = real ** random.uniform(0.3, 2)
    given /= given.sum(axis=1, keepdims=True)
    gaps = pd.Series((given - came).ravel()).groupby(np.digitize(given.ravel(), evaluation.CALIBRATION_EDGES)).sum()
    table = evaluation.calibration(evaluation.calibration_sums(given, came.argmax(axis=1)))
    assert f"off by {gaps.abs().sum() / len(given):.1%} " in findings.calibration(table)


@given(gains=st.lists(st.floats(-0.02, 0.02), min_size=1, max_size=7))
def test_the_ablations_title_names_the_largest_gain_if_there_is_one(gains):
    title = findings.ablation(pd.DataFrame({"group": range(len(gains) + 1), "gain": [np.nan, *gains]}))
    named = [gains[int(group) - 1] for group in re.findall(r"“(\d)” gains the most", title)]
    assert named == ([max(gains)] if max(gains) > 0 else [])


@pytest.mark.parametrize("seed", range(12))
def test_the_titles_of_a_timeline_and_a_replay_are_true_of_the_history(make_log, seed):
    log = random_history(make_log, seed)
    person = UserHistory(log)
    told = re.fullmatch(r"Of (\d+) .* style is (.+), with (\d+), .* is (.+), with (\d+)", person.summary())
    assert bool(told) == (len(log) >= 20)
    if not told:
        return
    by_style, by_group = log["style"].value_counts(), Counter(person.groups)
    assert int(told[1]) == len(log)
    assert by_style[told[2]] == int(told[3]) == by_style.max()
    assert by_group[told[4]] == int(told[5]) == max(by_group.values())

    found = predictability.measure(person, most=40)
    ours, habit = found.hits["ours"].mean(), found.hits["habit"].mean()
    assert re.findall(r"\d+%", found.headline()) == ([f"{ours:.0%}", f"{habit:.0%}"] if len(found.hits) >= 30 else [])
    assert re.findall(r"\S+(?= of the time| points)", found.summary()) == [
        f"{ours:.1%}",
        f"{habit:.1%}",
        f"{100 * (ours - habit):+.1f}",
    ]
