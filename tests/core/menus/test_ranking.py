import io
from dataclasses import replace

import pytest

from core.api.recommendations import recommend
from core.data.tables.beer_table import Choices
from core.errors import InputError
from core.menus.friends import YOU, Friends, order_round, read_friend
from core.menus.ranking import as_line, rank
from core.menus.reading import read_tap_list
from core.menus.servings import volume
from core.recommender.items.filters import ItemFilters
from core.recommender.pipeline import Recommender
from core.recommender.profile.answers import DISLIKE, Answer, Profile
from core.recommender.profile.serialization import from_file, to_file
from tests.core.menus.helpers import ranked


def test_every_row_comes_back_under_its_own_name_in_the_persons_order(items, person):
    text = "name,style\nKBS,\nshed hell,Helles\nshed hell,Helles\nNameless Triple IPA,\n"
    lager_drinker = person("Bud Light,Coors Light,Miller Lite", "Stone IPA,Lagunitas IPA,Guinness Draught")
    assert [tap.name for tap in ranked(text, items, lager_drinker)] == [
        "shed hell",
        "shed hell",
        "KBS",
        "Nameless Triple IPA",
    ]
    assert ranked(text, items)[0].name == "KBS"


def test_a_namesake_of_another_strength_or_style_is_not_the_catalogues_beer(items):
    taps = ranked("name,style,abv\nOrval,,6.2\nOrval,,12\nOrval,Stout,", items)
    assert [tap.pick.beer.abv for tap in taps if tap.known_as] == [6.2]


def test_best_value_is_the_most_chance_for_the_money_among_likely_likes(items):
    taps = ranked("Pliny the Elder $12\nDuvel $8\nBud Light $1\nOrval", items)
    assert [tap.name for tap in taps if tap.best_value] == ["Duvel"]


@pytest.mark.parametrize(
    "text",
    [
        "Bottles\nDuvel 10oz $6\nDraft\nDuvel 16oz $8",
        "Duvel half £4\nDuvel £7",
        "name;size;price\nDuvel;0,3l;6\nDuvel;50 cl;8",
        "name,size (oz),price\nDuvel,10,6\nDuvel,16,8",
        "name,size,price\nDuvel,10,6\nDuvel,16,8",
        "name,Served in,price\nDuvel,10 ounce,6\nDuvel,1 pint,8",
        "name,Half,Pint,Pitcher\nDuvel,6,,\nDuvel,,7,20",
        "name,10oz,16oz\nDuvel,$6,\nDuvel,$7,$8",
        "name,Price (half),Price (pint)\nDuvel,4,\nDuvel,4,7",
        "name,price\nDuvel,10oz $6\nDuvel,10oz $7 / 16oz $8",
    ],
)
def test_best_value_allows_for_the_serving(items, text):
    small, large = ranked(text, items)
    assert small.price < large.price
    assert (small.best_value, large.best_value) == (False, True)


def test_a_misspelt_beer_keeps_its_name_and_is_known(items):
    (tap,) = ranked("Guiness Draught $8", items)
    assert (tap.name, tap.known_as.name) == ("Guiness Draught", "Guinness Draught")


@pytest.mark.parametrize("size_heading", ["serving", "Size"])
def test_sizes_count_beside_a_price_column_that_was_picked_by_hand(items, size_heading):
    text = f"beer,Kosten,{size_heading}\nDuvel,5,5oz\nDuvel,6,20oz\nDuvel,9,bottle\n"
    taps = rank(read_tap_list(text.encode(), items, Choices({"price": "Kosten"})), Recommender(items, Profile()))
    assert [(tap.serving, tap.best_value) for tap in taps] == [("5oz", False), ("20oz", True), ("bottle", False)]


@pytest.mark.parametrize(
    "shared_serving", ["pitcher", "64 oz growler", "1 gal", "half gallon", "32oz", "4-pack", "6 x 330ml", "2 litres"]
)
def test_a_serving_for_several_is_never_best_value(items, shared_serving):
    taps = ranked(f"Duvel 8.5% $9\nOrval 6.2% {shared_serving} $10\nDuvel 8.5% $8 / {shared_serving} $12", items)
    assert sorted((tap.price, tap.best_value) for tap in taps) == [(8, True), (9, False), (10, False)]


def test_sizes_however_they_are_spelled():
    spelled = {"12 fl. oz.": 355, "16-ounce": 473, "0,33 l": 330, ".5L": 500, "½ litre": 500, "4 dl": 400}
    spelled |= {"Half Pint": 236, "2/3": 315, "pint (20oz)": 591, "Maß": 1000}
    assert [volume(size, None, "$").millilitres for size in spelled] == pytest.approx(list(spelled.values()), abs=1)


@pytest.mark.parametrize(
    "text",
    [
        "Heineken - 0.0 - $5",
        "Heineken 0.0% $5",
        "Heineken (alcohol-free) $5",
        "Heineken N/A $5",
        "Guinness - Non-Alcoholic Stout - $6",
        "Guinness | 0.0 | $6",
        "Non-Alcoholic\nHeineken $5\nGuinness $6",
        "name,category\nHeineken,Alcohol free",
    ],
)
def test_an_alcohol_free_beer_is_not_its_twin(either_index, text):
    assert all(
        tap.pick.beer.abv <= 0.5 and (tap.known_as or tap.pick.beer).abv <= 0.5 for tap in ranked(text, either_index)
    )


@pytest.mark.parametrize(
    "text", ["name,abv,Untappd\nFog,6,3.1\nMist,6,4.4", "Fog - IPA - 6% ★ 3.1\nMist - IPA - 6% ★ 4.4"]
)
def test_a_printed_rating_goes_with_the_beer(items, text):
    assert {tap.name: tap.pick.beer.score for tap in ranked(text, items)} == {"Fog": 3.1, "Mist": 4.4}


@pytest.mark.parametrize(
    ("filters", "suited"),
    [(ItemFilters(alcohol_free=True), "Guinness 0.0"), (ItemFilters(gluten_free=True), "Redbridge")],
)
def test_a_diet_leads_the_menu_and_the_round(items, person, filters, suited):
    text = "KBS $5\nJuicy AF $5\nOtter Gluten Free Stout $5\nGuinness 0.0 $9\nRedbridge $9"
    you = Recommender(items, person("Old Rasputin,Ten Fidy", "Bud Light"))
    first, *rest = taps = rank(read_tap_list(text.encode(), items), you, filters=filters)
    assert first.name == suited
    assert as_line(first, filters.diet).badge.startswith(filters.diet.strip().capitalize())
    assert {as_line(tap, filters.diet).badge for tap in rest} == {""}
    ordered = order_round(taps, {YOU: you, "Twin": you})
    assert (ordered.best[YOU][0].name, ordered.shared.name, ordered.best["Twin"][0].name) == (suited, suited, "KBS")


def test_the_beer_for_everyone_is_nobodys_dislike(items, person):
    taps = ranked("Stone IPA\nOld Rasputin\nDuvel", items)
    people = {
        "Ann": Recommender(items, person("Stone IPA,Lagunitas IPA,Pliny the Elder,Orval", "Old Rasputin")),
        "Bo": Recommender(items, person("Old Rasputin,KBS,Ten Fidy,Orval", "Stone IPA")),
    }
    ordered = order_round(taps, people)
    assert {name: tap.name for name, (tap, _) in ordered.best.items()} == {"Ann": "Stone IPA", "Bo": "Old Rasputin"}
    assert ordered.shared.name == "Duvel"


@pytest.mark.parametrize(
    ("table", "assumed"),
    [
        ("name,price\nDuvel,$9", "a 473 ml pint"),
        ("name,price\nDuvel,£9", "a 568 ml pint"),
        ("name,price,category\nDuvel,9 €,Flaschenbier", "a 330 ml bottle"),
        ("name,price\nDuvel,33 cl €9", ""),
    ],
)
def test_best_value_says_what_size_it_assumed(items, table, assumed):
    (tap,) = ranked(table, items)
    assert as_line(replace(tap, best_value=True)).badge == (f"Best value as {assumed}" if assumed else "Best value")


def test_a_description_gives_an_unknown_beer_its_flavours(items):
    (tap,) = ranked('name,description\nShed Light,"Juicy, with mango and citrus"', items)
    assert ({"citrus", "tropical"} <= set(tap.pick.flavours), tap.pick.flavours_estimated) == (True, False)


def disliked(text, items, *, first, then):
    """The rows of `text` at the menu `then` that a dislike of its first row at `first` marks, after a reload."""
    table = read_tap_list(text.encode(), items)
    (beer,) = [tap.pick.beer for tap in rank(table, Recommender(items, Profile()), first) if tap.key == "2"]
    profile = items.linked_profile(from_file(to_file(Profile((Answer(beer, DISLIKE),)))).profile)
    return sorted(tap.key for tap in rank(table, Recommender(items, profile), then) if profile.answer_to(tap.pick.beer))


@pytest.mark.parametrize(
    ("name", "elsewhere"), [("Porter", []), ("House Lager", []), ("Duvel", ["2"]), ("Shed Night", ["2"])]
)
def test_an_answer_follows_a_beer_to_another_bar_only_if_its_name_tells_which(items, name, elsewhere):
    assert disliked(f"name,price\n{name},5", items, first="a", then="a") == ["2"]
    assert disliked(f"name,price\n{name},5", items, first="a", then="b") == elsewhere


@pytest.mark.parametrize(
    ("text", "marked"),
    [
        ("name,style\nHofgut,Pils\nHofgut,Dunkel", ["2"]),
        ("name,abv\nHofgut,4.9\nHofgut,5.6", ["2"]),
        ("name,price\nHofgut,4\nHofgut,5", ["2"]),
        ("name,size,price\nHofgut,0.3l,4\nHofgut,0.5l,5", ["2", "3"]),
    ],
)
def test_rows_of_one_name_share_an_answer_only_if_they_are_one_beer(items, text, marked):
    assert disliked(text, items, first="a", then="a") == marked


def test_a_friend_can_come_as_an_untappd_export(items):
    export = "beer_name,beer_type,rating_score,venue_name\nSalt,Sour - Gose,4.75,Home\nSoot,Stout - Imperial,2,Home"
    friends = Friends().adding("", "untappd.csv", read_friend(export.encode(), items).profile)
    friends = friends.adding("Ann", "", friends.people[0].profile)
    assert [(each.beer.name, each.liked) for each in friends.people[0].profile] == [("Salt", True), ("Soot", False)]
    assert [each.name for each in friends.renaming(friends.people[0].id, "Ann").people] == ["Ann 2", "Ann"]


def test_among_takes_pages_open_files_and_names(tmp_path):
    (tmp_path / "taps.txt").write_text("Duvel 8.5% $9\nOrval 6.2% $8")
    pages = [str(tmp_path / "taps.txt"), io.StringIO("name,category\nOrval,Beer\nHill Farm,Wine"), "Shed Night", None]
    table = recommend(among=pages, on_note=(notes := []).append)
    assert sorted(table["name"]) == ["Duvel", "Orval", "Shed Night"]
    assert table.attrs["set_apart"] == [{"name": "Hill Farm", "status": "not beer"}]
    assert "Set apart as not beer (1): Hill Farm." in notes
    with pytest.raises(InputError, match=r"Cannot open lost\.pdf"):
        recommend(among=["Duvel", "lost.pdf"])
