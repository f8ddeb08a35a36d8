import pytest

from core import catalogue
from core.recommender.explain.listing import of_search
from core.recommender.profile.answers import Profile

TYPED = {
    "Guinness Draught": ["guiness", "guinness"],
    "Guinness 0.0": ["guinness zero", "guinness 0.0"],
    "Sierra Nevada Pale Ale": ["sierra nevada pale", "seirra nevada"],
    "60 Minute IPA": ["dogfish 60 min"],
    "90 Minute IPA": ["dog fish 90min"],
    "Samuel Adams Boston Lager": ["sam adams"],
    "Samuel Adams OctoberFest": ["sam adams oktoberfest"],
    "Pabst Blue Ribbon": ["pbr"],
    "Bud Light": ["bud lite", "budlight"],
    "Coors Light": ["coors lite"],
    "Budweiser": ["budwiser"],
    "Heineken": ["heiniken"],
    "Heineken 0.0": ["heinekin 00"],
    "Modelo Especial": ["modello"],
    "Stella Artois": ["stela"],
    "Yuengling Traditional Lager": ["yingling"],
    "Hoegaarden": ["hoegarden"],
    "Köstritzer Schwarzbier": ["kostritzer", "koestritzer"],
    "Früh Kölsch": ["fruh kolsch"],
    "Weihenstephaner Hefeweissbier": ["weihenstefaner"],
    "Żywiec": ["zywiec"],
    "Nøgne Ø Imperial Stout": ["nogne o"],
    "Péché Mortel": ["peche mortel"],
    "Two Hearted Ale": ["two hearted", "2 hearted", "bells two harted", "twohearted"],
    "Pliny the Elder": ["pliny"],
    "Pliny the Younger": ["pliny younger"],
    "Heady Topper": ["heady"],
    "Chimay Blue": ["chimay blue", "blue chimay"],
    "Rochefort 10": ["rochefort 10"],
    "St. Bernardus Abt 12": ["st bernardus 12", "saint bernardus abt"],
    "Westvleteren 12": ["westy"],
    "Tripel Karmeliet": ["triple karmeliet"],
    "Delirium Tremens": ["delerium"],
    "Pilsner Urquell": ["pilsner urquel"],
    "Newcastle Brown Ale": ["newcastle"],
    "Punk IPA": ["brew dog punk"],
    "Zombie Dust": ["3 floyds zombie"],
    "KBS": ["kentucky breakfast"],
    "Old Rasputin": ["old rasputen"],
    "Lagunitas IPA": ["lagunitas india pale ale"],
    "Blue Moon Belgian White": ["blue moon"],
    "Fat Tire": ["fat tyre"],
    "Peroni Nastro Azzurro": ["peroni"],
    "Asahi Super Dry": ["asahi"],
    "Kronenbourg 1664": ["1664"],
    "Dos Equis Lager Especial": ["dos xx"],
    "Run Wild IPA": ["athletic ipa"],
    "Julius": ["tree house julius", "treehouse julius"],
    "Hazy Little Thing": ["hazy little"],
    "Fuller's ESB": ["fullers esb"],
    "Landlord": ["timothy taylors landlord"],
    "Miller Lite": ["miller light"],
    "Tsingtao": ["tsing tao"],
    "La Chouffe": ["la chouffe"],
    "Smithwick's": ["smithwicks"],
    "Duvel": ["duvel"],
    "Leffe Blonde": ["leffe"],
    "Stone IPA": ["stone ipa"],
    "Voodoo Ranger IPA": ["voodoo ranger"],
}


def found(listed, query, column="beer", limit=10):
    return listed.beers[column][listed.search(query, limit)].tolist()


def test_the_beer_meant_comes_first(either):
    meant = {query: [beer] for beer, queries in TYPED.items() for query in queries}
    assert {query: found(either, query, limit=1) for query in meant} == meant


@pytest.mark.parametrize(
    ("query", "column", "value"),
    [
        ("founders", "brewery", "Founders Brewing Company"),
        ("neipa", "style", "Hazy IPA"),
        ("non alcoholic", "alcohol_free", True),
    ],
)
def test_a_brewery_or_style_lists_its_beers(either, query, column, value):
    assert found(either, query, column, limit=5) == [value] * 5


@pytest.mark.parametrize("query", ["alcohol free stout", "0.0 lager", "non-alcoholic hazy ipa"])
def test_asking_for_no_alcohol_finds_no_beer_that_has_it(either, query):
    assert max(found(either, query, "abv", limit=5)) <= 0.5


def test_asking_for_no_gluten_finds_beers_that_do_not_say_so(either):
    assert "Watchstander Stout" in found(either, "gluten free stout")


def test_a_result_says_whether_it_is_known_to_be_gluten_free(items):
    (free,), (reduced,) = (of_search(name, Profile(), items)[:1] for name in ("redbridge", "omission pale"))
    assert (free.badge, reduced.badge) == ("Gluten-free", "")
    assert reduced.facts.endswith("may be only gluten-reduced")


def test_equal_matches_come_best_known_first(beeradvocate):
    beeradvocate(("Quillback Brewery", "Punk Lantern", "American IPA", 6))
    assert found(catalogue.current(), "pun")[-1] == "Punk Lantern"


def test_one_stray_word_among_several_is_forgiven(either):
    assert found(either, "zombie dust qzxvqz", limit=1) == ["Zombie Dust"]


@pytest.mark.parametrize("query", ["", "  ", "?!", "qzxvqzxv", "qzxv " * 10_000])
def test_nonsense_finds_nothing(either, query):
    assert either.search(query) == []
