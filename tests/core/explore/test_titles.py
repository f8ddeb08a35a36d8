"""Every title, on random logs under random filters, is read back and checked against the table that it is about."""

import calendar
import re
from contextlib import suppress
from datetime import date
from itertools import combinations

import numpy as np
import pandas as pd
import pytest

from core.data import logs
from core.errors import InputError
from core.explore import comparison, sources, tables
from core.explore.filtered_log import TooLittleDataError, select
from core.explore.filters import LogFilters
from core.explore.findings import careers, information, pairs, ratings, repeats, summary, trends
from core.explore.findings.comparison import finding as compared
from core.explore.findings.course import SMALLEST_MOVE, Course

STYLES = ["American IPA", "American Porter", "Dubbel", "Hefeweizen", "Gose", "Tripel", "Vienna Lager", "Witbier"]
FIGURE = r"[+-]?\d[\d,]*(?:\.\d+)?%?"


def random_log(random):
    """With habits, a fashion, a season and curved effects on the rating, each of a random strength that may be none."""
    users, each = [(1, 40), (1, 500), (4, 150), (60, 45), (70, 8)][random.integers(5)]
    rows, strength = users * each, random.choice([0, 0.3, 1], 6)
    day = np.sort(random.uniform(0, random.choice([100, 800, 2500]), (users, each))).ravel()
    taste = np.linspace(0, -1.5, len(STYLES)) + random.normal(0, strength[0], (users, len(STYLES))).repeat(each, 0)
    taste[:, 1] += strength[1] * 1.5 * np.sin(day / day.max() * random.uniform(1, 7))
    taste[:, 2] += strength[2] * 2 * (day % 365 > 334)
    style = (taste + random.gumbel(size=taste.shape)).argmax(axis=1)
    style = np.where(random.random(rows) < strength[3] / 2, np.roll(style, 1), style)
    abv = (4 + style * 0.7 + random.normal(0, 1, rows) + strength[4] * 2 * day / day.max()).clip(2).round(1)
    lean = np.sin(abv * random.uniform(0.2, 1)) + np.sin(day / random.uniform(150, 900))
    reviews = {
        "user": np.repeat([f"user{user}" for user in range(users)], each),
        "time": pd.Timestamp("2015") + pd.to_timedelta(day, "D").round("s"),
        "style": np.array(STYLES)[style],
        "brewery": random.choice([f"{name} Brewing" for name in "ABCDEFGHIJKLMNOPQRST"], rows),
        "abv": abv,
        "rating": (3.5 + strength[5] * 0.5 * lean + random.normal(0, 0.5, rows)).clip(1, 5).round(1),
    }
    return logs.with_types(logs.arrange(pd.DataFrame(reviews)))


def random_filters(random):
    choices = [
        {},
        {"styles": (STYLES[0],)},
        {"styles": (STYLES[1],)},
        {"families": ("Belgian & farmhouse", "IPA")},
        {"min_abv": 6.0},
        {"since": date(2015, 2, 1), "max_abv": 7.0},
    ]
    return LogFilters(**choices[random.integers(len(choices))])


def says(written, value):
    """Whether a figure in a title is this value, rounded."""
    scale, digits = 100 if "%" in written else 1, written.strip("%").replace(",", "")
    return abs(float(digits) - value * scale) <= 0.5001 * 10 ** -len(digits.partition(".")[2])


def parts(pattern, title):
    """None for a title that makes no claim, which must then hold no measurement."""
    assert not re.search(r"\b(nan|inf|None(?! of))\b|-0\.0+\b", title), title
    found = re.search(pattern.replace("#", f"({FIGURE})"), title)
    assert found or not re.search(r"\d\.\d", title), title
    return found.groups() if found else None


def check_course(title, rows, column, places):
    """Each move that is told is in the table, in its direction and clear of chance; and no large one goes untold."""
    rows, title = rows.set_axis(list(places)), title.split("; the crowd")[0].split(". Of the others")[0]
    place = "|".join(map(re.escape, sorted(rows.index, key=len, reverse=True)))
    if not len(rows) > 1 or not parts("#", title):
        return
    points = re.findall(rf"({FIGURE}) ({place})", title)
    assert all(says(written, rows[column][at]) for written, at in points), title
    low, high, order = rows[f"{column}_low"], rows[f"{column}_high"], list(rows.index)
    if "up and down" in title:
        assert [at for _, at in points] == [rows[column].idxmin(), rows[column].idxmax()]
        return
    if points and order[-1] not in [at for _, at in points]:
        assert re.search("levels off|no clear change after", title), title
    verbs, turns = re.findall(r"\b(rise|fall)", title), re.findall(rf"(?:from|to) {FIGURE} ({place})", title)
    if re.search("after a (rise|fall)", title):
        verbs[:2], turns[:2] = verbs[1::-1], turns[1::-1]
    for verb, start, end in zip(verbs, turns, turns[1:], strict=False):
        assert order.index(start) < order.index(end), title
        assert low[end] > high[start] if verb == "rise" else high[end] < low[start], title
    if not verbs:
        ends = re.findall(FIGURE, title)[-2:]
        assert says(ends[0], rows[column].min()) and says(ends[-1], rows[column].max()), title
    for start, end in combinations(order, 2):
        move = rows[column][end] - rows[column][start]
        if abs(move) > max((high - low)[[start, end]].sum() * 1.2, 2 * SMALLEST_MOVE * np.ptp(rows[column])):
            assert ("rise" if move > 0 else "fall") in verbs, title


def check_ratings(table):
    title, grouping = ratings.finding(table), table.columns[0]
    solid = table[table["reviews"] >= 30].dropna()
    if title.startswith("Net of"):
        word = {"strength": "at", "year": "in", "experience": "for reviews"}[grouping]
        check_course(title, solid, "net", (f"{word} {name.lower()}" for name in solid[grouping]))
        return
    drawn = ratings.shown(table).set_index(grouping)
    for name, size, side in re.findall(rf"(?:^|; )([^;]+?) is rated ({FIGURE}) (above|below)", title):
        assert says(size, abs(drawn["net"][name]))
        assert drawn["net_low"][name] > 0 if side == "above" else drawn["net_high"][name] < 0
    counts = [(solid["net_low"] > 0).sum(), len(solid), (solid["net_high"] < 0).sum()]
    assert title.startswith("No ") == (counts[0] + counts[2] == 0)
    if told := re.search(r"In all, (\d+) of (\d+) .* (\d+) below", title):
        assert list(map(int, told.groups())) == counts


def check_shares(table):
    if told := parts(r"# of # reviews, or #", title := summary.commonest(table)):
        assert all(map(says, told, [table["reviews"].max(), table["reviews"].sum(), table["share"].max()]))
        assert all(name in title for name in table.iloc[:, 0][table["reviews"] == table["reviews"].max()])


def check_repetition(table):
    for k in (2, 3):
        if told := parts(r"share a (\w+) # of the time, against #", title := repeats.repetition(table, k)):
            row = table.set_index(["attribute", "k"]).loc[told[0], k]
            assert says(told[1], row.observed) and says(told[2], row.random)
            assert "could be chance" in title or not row.observed_low <= row.random <= row.observed_high
        if longest := re.search(r"Runs of one (\w+) still beat chance at (\d+)", title):
            assert table.eval(f"attribute == '{longest[1]}' and k == {longest[2]} and observed_low > random").any()
    for baseline in ("random", "own_mix"):
        if told := parts(r"again # .* against # .* lift of #", repeats.same_again(table, baseline)):
            row = table.iloc[0]
            assert all(map(says, told, [row.observed, row[baseline], row.observed / row[baseline]]))


def check_gaps(table):
    if told := parts(r"the (\w+) (still )?repeats # points", repeats.gaps(table)):
        row = table.set_index(["attribute", "gap"]).loc[told[0], "A day or more" if told[1] else "Under 1 hour"]
        assert says(told[2], row.excess * 100) and row.excess_low > 0


def check_information(table):
    rows, window = table.set_index(["attribute", "k"]), r"the last (?:(\d+) )?(style|type|brewer|rating)\w*"

    def row_of(k, attribute):
        return rows.loc[attribute.replace("brewer", "brewery"), int(k or 1)]

    if told := parts(rf"reaches # bits for {window}; a shuffled log gives #", information.papers_estimate(table)):
        assert says(told[0], table.query("cases >= 30")["bits"].max()) and says(
            told[3], row_of(*told[1:3]).shuffled_bits
        )
    clear = table.query("held_out_low > 0.0005 and held_out_cases >= 30")["held_out"]
    if told := parts(rf"{window} saves # bits \(# to #\)", information.held_out(table)):
        assert all(map(says, told[2:], row_of(*told[:2])[["held_out", "held_out_low", "held_out_high"]]))
    assert says(told[2], clear.max()) if told else clear.empty
    at_2, title = clear[table["k"] == 2], information.held_out(table, 2)
    figures = re.findall(rf"(?:saves|saves is) ({FIGURE})", title)
    assert ("nothing clearly helps" in title) == at_2.empty
    assert at_2.empty or says(figures[0], at_2.max())
    assert clear.empty or says(figures[-1], clear.max())
    if told := parts(
        rf"{window} gives # bits: # from lasting taste and #", information.taste_and_order(table[table["k"] == 1])
    ):
        row = row_of(*told[:2])
        assert (
            all(map(says, told[2:], row[["corrected", "taste", "order"]])) and row.corrected_low > 0 and not row.run_out
        )


def check_transitions(table):
    for style, after in table.groupby("style"):
        shown = pairs.strongest(after).set_index("next_style", drop=False)
        clear = shown.query("lift_low > 1 and count >= 10")
        told = parts(r"(?:^|surely, )([^,]+) follows (.+) # times", pairs.follows(shown))
        assert bool(told) == bool(len(clear))
        if told:
            assert says(told[2], clear["lift"][told[0]]) and told[1] == ("itself" if told[0] == style else style)


def check_experience(table):
    for measure, stages in table.groupby("measure"):
        solid = stages[stages["cases"] >= 30]
        if measure == "abv":
            solid = solid.assign(**(solid.filter(like="mean") / 100))
        check_course(
            careers.experience(stages),
            solid,
            "mean",
            (f"for reviews {row.first_review}–{row.last_review}" for row in solid.itertuples()),
        )


def check_variety(table):
    means = table.query("attribute == 'style' and blocks >= 3")["mean"]
    told = re.findall(r"\d+\.\d", title := careers.variety(table))
    assert all(any(says(each, mean) for mean in means) for each in told), title
    assert not re.search("rises", title.split(",")[0]) or float(told[1]) > float(told[0])


def check_entropy(table):
    at_k = table[table["k"] == 1]
    if told := parts(r"last (\w+), .* is #(?: to #)? bits", careers.entropy(at_k)):
        bits = at_k["bits"][at_k["attribute"] == told[0]]
        assert says(told[1], bits.min()) and says(told[2] or told[1], bits.max())


def check_taste_shift(table):
    shown = careers.shifts_shown(table)
    for claim in careers.taste_shift(shown).split("; "):
        if told := parts(r"(.+) (gains|loses) ground, from # to #", claim):
            row = shown.set_index("style").loc[told[0]]
            assert says(told[2].rstrip(","), row.early_share) and says(told[3], row.late_share)
            assert row.change_low > 0 if told[1] == "gains" else row.change_high < 0


def check_trends(table):
    title = trends.trend(table, styles := trends.movers(table))
    if leader := next((style for style in styles if title.startswith(f"The share of {style} ")), None):
        rows = table[
            (table["style"] == leader) & ~table["thin"] & (table.groupby("period")["reviews"].transform("sum") >= 30)
        ]
        check_course(title, rows, "share", "in " + rows["period"])
    else:
        assert parts("#", title) is None


def check_seasons(table):
    shown = trends.seasons_shown(table)
    if told := parts(r"(.+) (peaks|is high) in (\w+), at # times", trends.season(shown)):
        months = shown[shown["style"] == told[0]].set_index("month")
        row = months.loc[list(calendar.month_name).index(told[2])]
        assert says(told[3], row.lift) and row.lift_low > 1
        assert (told[1] == "peaks") == (row.lift == months["lift"].max())


def check_map(table):
    for row in table.itertuples():
        title = pairs.neighbours(table, row.style)
        if told := re.fullmatch(r"(.+) keeps closest company with (.+), then (.+) and (.+)", title):
            assert told.groups() == (row.style, row.nearest_1, row.nearest_2, row.nearest_3) and row.reviews >= 30
            assert len(set(told.groups()) & set(table["style"])) == 4
        else:
            assert title.startswith(f"{row.style} has too few reviews, {row.reviews},") and row.reviews < 30


def check_kinds(table):
    for kind, years in table.groupby("kind"):
        for measure, cases in (("share", "all_checkins"), ("rating", "ratings")):
            title, _, against = trends.kind_of_beer(years, measure).partition(". Each year")
            solid = years[years[cases] >= 30].dropna(subset=measure)
            assert (f" of {kind}" in title) == (len(solid) > 1), title
            check_course(title, solid, measure, (f"in {year}" for year in solid["year"]))
            if against:
                gaps = (solid["rating"] - solid["all_rating"]) * (1 if "above" in against else -1)
                ends = re.findall(FIGURE, against)
                assert gaps.min() > 0 and says(ends[0], gaps.min()) and says(ends[-1], gaps.max()), against


def check_comparison(measure, table):
    rows = comparison.charted(measure, table)
    title = compared(measure, rows)
    first, second = (rows[rows["group"] == name].set_index(measure.key).rename(str) for name in ("first", "second"))
    low, high = f"{measure.value}_low", f"{measure.value}_high"
    both = first.index.intersection(second.index)
    above, below = first[low][both] > second[high][both], second[low][both] > first[high][both]
    is_solid = (first[measure.size][both] >= 30) & (second[measure.size][both] >= 30)
    if "in common" in title:
        assert not (first[measure.size][both] * second[measure.size][both]).any()
    elif told := parts(r"(?:Clearest is|er for) (?:k = |reviews )?(.+): # against #", title):
        for side, rows in (("higher", above), ("lower", below)):
            count = re.search(rf"{side} (?:in (\d+)|for)", title)
            assert (rows & is_solid).sum() <= (int(count[1] or 1) if count else 0) <= rows.sum(), title
        assert says(told[1], first[measure.value][told[0]]) and says(told[2], second[measure.value][told[0]])
        assert (above | below)[told[0]]
    else:
        assert not (is_solid & (above | below) if "clearly" in title else is_solid).any(), title


CHECKS = {
    "style_shares": check_shares,
    "family_shares": check_shares,
    "repetition_detail": check_repetition,
    "repetition_by_gap": check_gaps,
    "information": check_information,
    "transitions": check_transitions,
    "experience": check_experience,
    "variety": check_variety,
    "career_entropy": check_entropy,
    "taste_shift": check_taste_shift,
    "trends": check_trends,
    "seasons": check_seasons,
    "style_map": check_map,
    **{name: check_ratings for name in tables.TABLES if name.startswith("rating_by")},
}


@pytest.mark.parametrize("seed", range(10))
def test_every_title_agrees_with_its_table(seed):
    random = np.random.default_rng(seed)
    log, groups = random_log(random), {}
    while len(groups) < 2:
        with suppress(InputError):
            view = select(log, random_filters(random))
            groups["second" if groups else "first"] = tables.make_all(view, names=CHECKS)
    for made, _ in groups.values():
        for name, table in made.items():
            CHECKS[name](table)
    stacked = comparison.stacked_sets(groups).made
    for measure in comparison.MEASURES.values():
        with suppress(TooLittleDataError):
            if measure.table in stacked:
                check_comparison(measure, stacked[measure.table])


@pytest.mark.parametrize("log", ["log-2008", "log-thinned"])
@pytest.mark.parametrize("minimum", [1, 100])
def test_so_does_every_title_of_the_shipped_tables(log, minimum):
    made, _ = tables.collect(lambda name, _: sources.stored(log).table(name, LogFilters(minimum)), CHECKS)
    for name, table in made.items():
        CHECKS[name](table)


@pytest.mark.parametrize("seed", range(4))
def test_and_every_title_of_the_checkins(seed):
    log = random_log(np.random.default_rng(seed + 2))
    kinds = {"American IPA": "IPA - New England / Hazy", "American Porter": "Non-Alcoholic Beer"}
    check_kinds(tables.CHECKIN_TABLES["kinds_by_year"](log.assign(style=log["style"].astype(str).replace(kinds))))


def test_and_of_the_shipped_checkins():
    check_kinds(sources.checkin_table("kinds_by_year"))


@pytest.mark.parametrize("seed", range(3))
def test_the_maps_neighbours_are_the_styles_that_share_most_drinkers(seed):
    random = np.random.default_rng(seed)
    first, second = random.permutation(STYLES).reshape(2, 4)
    drunk = np.concatenate([random.choice(circle, 30) for circle in [first, second] * 30])
    reviews = {"user": (np.arange(1800) // 30).astype(str), "time": pd.Timestamp("2015"), "style": drunk}
    table = tables.make("style_map", select(logs.with_types(logs.arrange(pd.DataFrame(reviews)))))
    for circle in (first, second):
        assert {style for style in STYLES if style in pairs.neighbours(table, circle[0])} == set(circle)


@pytest.mark.parametrize("seed", range(4))
def test_a_filter_changes_no_pairs_lift(seed):
    log = random_log(np.random.default_rng(seed))
    whole, filtered = (
        tables.make("transitions", select(log, filters)).set_index(["style", "next_style"])["lift"]
        for filters in (LogFilters(), LogFilters(styles=(STYLES[0],)))
    )
    common = whole.index.intersection(filtered.index)
    assert len(common)
    np.testing.assert_allclose(filtered[common], whole[common])


def test_noise_is_seldom_told_as_a_rise_or_fall():
    noise = np.random.default_rng(0).normal(size=(200, 12))
    courses = (Course(list("abcdefghijkl"), values, np.ones(12), np.ones(12), "{:.2f}".format) for values in noise)
    assert np.mean(["no clear change, between" not in str(course) for course in courses]) < 0.08
