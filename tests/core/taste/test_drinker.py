"""The default engine's lists, read as drinkers unlike the benchmark's would read them."""

from collections import Counter

import numpy as np
import pytest

from core.data import styles
from core.data.tables.beer_table import interpret
from core.data.tables.grid import read_grid
from core.taste import palate
from core.taste.cards import next_card
from core.taste.drinker import Drinker
from core.taste.filters import Filters, allowed
from core.taste.picks import DEFAULT_CAUTION, LEAST_CHANCES
from core.taste.profile import LIKE, Answer, Beer, Profile
from core.taste.shelf import current_shelf
from core.taste.suggest import beers_by_style
from core.taste.traits import NO_SLOT
from core.taste.typed_names import understood

LAGER_DRINKER = ("Bud Light,Coors Light,Miller Lite", "Stone IPA,Lagunitas IPA,Guinness Draught")
ALL_ROUNDER = ("Two Hearted,Old Rasputin,Duvel,Weihenstephaner Hefeweissbier", "Bud Light")


def top_ten(shelf, profile, caution=DEFAULT_CAUTION, filters=None):
    return Drinker(shelf, profile).recommend(caution, filters or Filters(), 10).picks


def families(picks):
    return Counter(styles.resolve(pick.beer.style).family for pick in picks)


def test_a_light_lager_drinker_gets_easy_lagers_and_wheat_beers(either_shelf, person):
    picks = top_ten(either_shelf, person(*LAGER_DRINKER))
    assert set(families(picks)) == {"Pale lager", "Wheat beer"}
    assert max(pick.beer.abv for pick in picks) < 6


@pytest.mark.parametrize(
    ("likes", "family", "least"),
    [
        ("Hoegaarden,Blue Moon Belgian White,Paulaner Hefe-Weissbier", "Wheat beer", 6),
        ("Rodenbach Grand Cru,Duchesse de Bourgogne,Cantillon Gueuze", "Sour & wild", 9),
        ("Orval,Rodenbach Grand Cru,Cantillon Gueuze", "Sour & wild", 4),
        ("Guinness Draught,Left Hand Milk Stout,Old Rasputin", "Porter & stout", 8),
        ("Hazy Little Thing,Julius,Heady Topper", "IPA", 6),
        ("Heineken 0.0,Athletic Run Wild", "Alcohol-free", 10),
    ],
)
def test_a_loyal_drinker_gets_their_kind_of_beer(either_shelf, person, likes, family, least):
    assert families(top_ten(either_shelf, person(likes)))[family] >= least


def test_dislikes_alone_take_their_kind_off_the_list(either_shelf, person):
    assert families(top_ten(either_shelf, Profile()))["IPA"] >= 2
    picks = top_ten(either_shelf, person(dislikes="Lagunitas IPA,60 Minute IPA"))
    assert len(picks) == 10
    assert families(picks)["IPA"] == 0


@pytest.mark.parametrize("answers", [("", ""), LAGER_DRINKER, ALL_ROUNDER, ("Old Rasputin,KBS", "")])
def test_the_list_is_varied(either_shelf, person, answers):
    beers = [pick.beer for pick in top_ten(either_shelf, person(*answers))]
    assert len(beers) == 10
    assert max(Counter(beer.style for beer in beers).values()) <= 3
    assert max(Counter(beer.brewery for beer in beers).values()) <= 3


def test_each_stop_of_the_slider_lets_fewer_and_safer_beers_through(shelf, person):
    drinker = Drinker(shelf, person(*ALL_ROUNDER))
    lists = [drinker.recommend(stop, Filters(), 10) for stop in range(len(LEAST_CHANCES))]
    assert (np.diff([found.passing for found in lists]) < 0).all()
    for found, least in zip(lists, LEAST_CHANCES, strict=True):
        assert min(pick.chance for pick in found.picks) >= least


def test_when_nothing_passes_it_says_so_and_shows_the_best(shelf):
    found = Drinker(shelf, Profile()).recommend(8, Filters(alcohol_free=True), 10)
    assert (found.passing, set(families(found.picks))) == (0, {"Alcohol-free"})
    assert "No beer reaches a chance of 95%" in found.remark


@pytest.mark.parametrize("filters", [Filters(), Filters(country="Poland"), Filters(("Sour & wild",), most_abv=4)])
@pytest.mark.parametrize("answers", [LAGER_DRINKER, ALL_ROUNDER, ("Smoothie Sour", "")])
def test_skipping_the_obscure_never_changes_the_list(real_data, shelf, person, answers, filters):
    drinker, eligible = Drinker(shelf, person(*answers)), allowed(shelf, filters)
    assert len(shelf.front.rows) < len(shelf.beers) / 10
    assert drinker.best_rows(eligible, 1, 10).tolist() == drinker.best_in(shelf.whole, eligible, 1, 10)[0].tolist()


def test_a_beer_scores_alike_with_and_without_data(request, shelf, person):
    def chances(on):
        return [pick.chance for pick in Drinker(on, person(*ALL_ROUNDER)).assess([understood("Orval", on)])]

    without = chances(shelf)
    request.getfixturevalue("real_data")
    assert chances(current_shelf()) == pytest.approx(without, abs=0.01)


@pytest.mark.parametrize("answers", [LAGER_DRINKER, ALL_ROUNDER])
def test_a_like_named_as_the_reason_really_raises_the_chance(shelf, person, answers):
    profile = person(*answers)
    explained = [
        pick for pick in top_ten(shelf, profile) if pick.reason.startswith("You liked") and "fans" not in pick.reason
    ]
    assert explained
    for pick in explained:
        named = [answer for answer in profile if answer.beer.name in pick.reason]
        assert all(answer.liked for answer in named)
        (without,) = Drinker(shelf, profile.without(answer.beer for answer in named)).assess([pick.beer])
        assert without.chance < pick.chance


def test_an_unknown_beer_is_judged_by_style_and_brewery(shelf, person):
    profile = person(*LAGER_DRINKER).with_answers([Answer(Beer("First", "Tin Shed Brewing Co.", "Kölsch"), LIKE)])
    beers = [
        Beer("A", "Tin Shed", "Lager - Pale"),
        Beer("B", "Other", "Lager - Pale"),
        Beer("C", "Other", "IPA - Triple"),
    ]
    same_brewery, lager, ipa = Drinker(shelf, profile).assess(beers)
    assert same_brewery.chance > lager.chance > 0.5 > ipa.chance
    assert "did not like" in ipa.reason


def test_cards_are_well_known_varied_and_never_repeat(either_shelf):
    profile, rows = Profile(), []
    for _ in range(12):
        rows.append(next_card(Drinker(either_shelf, profile)))
        profile = profile.with_answers([Answer(either_shelf.beer(rows[-1]), None)])
    beers = either_shelf.beers.take(rows)
    assert len(set(rows)) == 12
    assert beers["starter"].all()
    assert beers["family"].nunique() >= 6


def test_the_cards_run_out(shelf):
    everything = Profile(tuple(Answer(shelf.beer(row), None) for row in range(len(shelf.beers))))
    assert next_card(Drinker(shelf, everything)) is None


def test_the_taste_profile_reflects_the_answers(shelf, person):
    drinker = Drinker(shelf, person(*LAGER_DRINKER))
    tastes = palate.families(drinker)
    assert (tastes[0].family, tastes[0].likes, tastes[-1].family, tastes[-1].dislikes) == ("Pale lager", 3, "IPA", 2)
    assert palate.leanings(drinker) == ["light", "gentle", "pale"]


def test_beers_by_style_skips_what_the_history_has_rated():
    found = beers_by_style(["Stout - Irish Dry", "no such thing"], count=2)
    assert (len(found["Stout - Irish Dry"]), found["no such thing"]) == (2, [])
    name, brewery = first = found["Stout - Irish Dry"][0]
    history = interpret(read_grid(f"beer,brewery,rating\n{name},{brewery},5".encode()))
    assert first not in beers_by_style(["Irish Dry Stout"], history)["Irish Dry Stout"]


def test_two_names_for_one_style_get_different_beers():
    first, second = beers_by_style(["Lager - Pale", "Lager - Euro Pale"]).values()
    assert len({*first, *second}) == 6


def test_without_answers_a_reason_is_the_beers_place_in_its_style(shelf):
    assert len({pick.reason for pick in top_ten(shelf, Profile())}) >= 5
    beer = understood("Two Hearted", shelf)
    (row,) = shelf.rows_of([beer])
    traits = shelf.traits
    scores = traits.crowd_score[(traits.style == traits.style[row]) & (traits.slot != NO_SLOT)].tolist()
    place = sorted(scores, reverse=True).index(traits.crowd_score[row]) + 1
    assert f"no. {place} of {len(scores)} " in Drinker(shelf, Profile()).assess([beer])[0].reason


def test_a_reason_names_only_what_is_known_of_the_beer(shelf):
    picks = Drinker(shelf, Profile()).assess([Beer("A", style="Gose"), Beer("B", "Duvel Moortgat", "Gose", 4)])
    assert [pick.reason.split("by its ")[1] for pick in picks] == ["style.", "style, strength and brewery."]
