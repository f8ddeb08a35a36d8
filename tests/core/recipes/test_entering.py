"""The BJCP 2021 category, its entry instructions and the help with its form."""

import json

import nextpint as api
import pytest

from core.api.recipes import find_recipes
from core.recipes.classification.classify import classify
from core.recipes.classification.typical import typical
from core.recipes.explaining import reasons
from core.recipes.explaining.entry import entry_for
from core.recipes.formats.export import to_beerxml
from core.recipes.guides import Guide, heirs, styles
from core.recipes.recipe import Extra
from tests.core.recipes.brews import LEARNED, PALE, STOUT, WHEAT, recipe
from tests.core.recipes.textbook import KETTLE_SOUR, TEXTBOOK

GUIDE = Guide.BJCP_2021
SAISON = ("Saaz=60@60", "Belle Saison")
FRUITED_SOUR = recipe("Pilsner=3; Wheat=2", "Saaz=8@60", KETTLE_SOUR, "Raspberry puree=2000")


def answer(beer):
    return classify([beer])[0]


def adding(beer, **grams):
    return beer._replace(extras=(*beer.extras, *(Extra(name.replace("_", " "), g) for name, g in grams.items())))


def test_every_newer_style_with_ranges_has_a_textbook_recipe():
    assert {name for name, style in styles(GUIDE).items() if style.ranges} <= {*TEXTBOOK, *heirs(GUIDE).values()}


@pytest.mark.parametrize("style", TEXTBOOK)
def test_a_textbook_recipe_is_in_range_and_ranks_first(style):
    found = answer(TEXTBOOK[style])
    assert [span.figure for span in reasons.ranges(found.brew.figures, GUIDE, style) if span.side] == []
    assert found.ranked[0].name == style


def test_the_known_faults_get_their_categories(shared):
    folder = shared / "examples" / "recipe-faults"
    expected = json.loads((folder / "expected.json").read_text(encoding="utf-8"))
    first = {file: answer(*find_recipes([folder / file], {}, []).recipes).ranked[0] for file in expected}
    codes = {file: wanted["code"] for file, wanted in expected.items() if "code" in wanted}
    assert len(codes) == 4
    assert {file: first[file].code for file in codes if first[file].code not in codes[file]} == {}
    assert first["sahti.xml"].name == "Historical Beer: Sahti"


@pytest.mark.parametrize(
    ("code", "base", "beer"),
    [
        ("28C", "Straight Sour Beer", FRUITED_SOUR),
        ("29A", "Berliner Weisse", adding(LEARNED["Berliner Weisse"], Raspberries=1500)),
        ("29A", "Gose", adding(TEXTBOOK["Gose"], Cherries=1500)),
        ("29A", "Witbier", adding(LEARNED["Witbier"], Peach=2000)),
        ("28D", "", adding(TEXTBOOK["Straight Sour Beer"], Oak_cubes=40)),
        ("28A", "Saison", recipe("Pilsner=4; Wheat=.7", "Saaz=50@60", "3711; WLP650", "Oak cubes=40")),
        ("28C", "Saison", recipe("Pilsner=4; Wheat=.7", "Saaz=50@60", "3711; WLP650", "Bourbon barrel chips=60")),
        ("28C", "Saison", recipe("Pilsner=4; Wheat=.7", "Saaz=50@60", "3711; WLP650", "Amburana wood chips=6")),
        ("28C", "Saison", recipe("Pilsner=4; Wheat=.7", "Saaz=50@60", "3711; WLP650", "Red wine barrel staves=60")),
        ("28C", "Straight Sour Beer", adding(TEXTBOOK["Straight Sour Beer"], Spanish_cedar_spiral=30)),
        ("30A", "American IPA", adding(LEARNED["American IPA"], Grapefruit_zest=60)),
        ("30A", "Sweet Stout", adding(LEARNED["Sweet Stout"], Coffee=100)),
        ("30D", "Hazy IPA", adding(TEXTBOOK["Hazy IPA"], Vanilla=10, Lactose=400)),
        ("29C", "Hazy IPA", adding(TEXTBOOK["Hazy IPA"], Mango=2000, Vanilla=10, Lactose=400)),
        ("29B", "Irish Stout", recipe(*STOUT, "Cherries=1500; Cacao nibs=150")),
        ("33B", "Imperial Stout", adding(LEARNED["Imperial Stout"], Oak_cubes=50, Bourbon=300, Vanilla=10)),
        ("30A", "American Pale Ale", adding(PALE, Pumpkin=1500)),
    ],
)
def test_the_guides_entry_instructions_are_followed(code, base, beer):
    found = answer(beer)
    assert (found.ranked[0].code, found.base_style) == (code, base)


@pytest.mark.parametrize(
    ("name", "trace", "enough"),
    [("Raspberries", 50, 1500), ("Raspberry extract", 2, 60), ("Coffee", 5, 80), ("Cinnamon", 0.2, 6), ("Oak", 2, 40)],
)
def test_an_amount_too_small_to_taste_changes_no_category(name, trace, enough):
    slight, plain, tasted = (PALE._replace(extras=each) for each in ((Extra(name, trace),), (), (Extra(name, enough),)))
    for guide in (GUIDE, Guide.BJCP_2008):
        assert classify([slight], guide)[0].ranked == classify([plain], guide)[0].ranked
        assert classify([tasted], guide)[0].base_style == "American Pale Ale"
    assert name in entry_for(answer(slight)).notes[0]


@pytest.mark.parametrize(
    ("strength", "colour", "malts"),
    [
        ("table", "pale", "Pilsner=2.4; Munich=.6; Caravienne=.2"),
        ("super", "pale", "Pilsner=5; Munich=.8; Sugar=.4"),
        ("standard", "dark", "Pilsner=3.8; Munich=.6; Carafa Special II=.18"),
    ],
)
def test_each_form_of_saison_is_in_range_and_declared(strength, colour, malts):
    found = answer(recipe(malts, *SAISON))
    entry = entry_for(found)
    assert (entry.category.code, entry.form["Colour"]) == ("25B", colour)
    assert entry.form["Strength"].startswith(strength)
    assert not [span for span in reasons.ranges(found.brew.figures, GUIDE, "Saison") if span.side]


@pytest.mark.parametrize(
    ("name", "grams", "allergen"),
    [
        ("Peanuts", 70, "peanuts"),
        ("PB2", 900, "peanuts"),
        ("Geröstete Haselnüsse", 10, "tree nuts"),
        ("Lactose", 20, "milk"),
        ("Oysters", 0, "shellfish"),
        ("Almond milk", 100, "tree nuts"),
        ("Nutella", 100, "tree nuts and milk"),
        ("Toasted hazlenuts", 200, "tree nuts"),
        ("Pistacchio paste", 100, "tree nuts"),
        ("Lactoes", 200, "milk"),
        ("Bailey's", 200, "milk"),
        ("Oyster mushrooms", 50, None),
        ("Nutmeg", 0.1, None),
        ("Butternut squash", 50, None),
        ("Yeast nutrient", 2, None),
        ("Crab apples", 50, None),
    ],
)
def test_an_allergen_is_declared_whether_or_not_it_can_be_tasted(name, grams, allergen):
    entry = entry_for(answer(recipe(*STOUT, f"{name}={grams}")))
    assert entry.form.get("Allergen") == allergen
    assert not allergen or name not in " ".join(entry.notes)


def test_an_allergen_that_only_the_prose_names_is_pointed_out():
    text = "Batch size: 19 L\n4 kg pale malt\n30 g Target, 60 min\n200 g lactose\nWe like it best with a few oysters."
    entry = entry_for(answer(find_recipes([text], {}, []).recipes[0]))
    assert "The text also mentions shellfish." in " ".join(entry.notes)


def test_the_form_names_what_the_base_style_does_not_imply():
    assert entry_for(answer(adding(LEARNED["Witbier"], Peach=2000))).form["Special ingredients"] == "Peach"
    assert entry_for(answer(TEXTBOOK["Specialty IPA: Rye IPA"])).text.startswith("Type: Rye IPA. Strength: standard")
    assert entry_for(answer(recipe(f"{WHEAT}; Honey=1", "Saaz=25@60", "US-05", "Ginger=60"))).form[
        "Special ingredients"
    ] == ("Ginger and Honey")


@pytest.mark.parametrize(
    ("second", "beer"),
    [
        ("28C Wild Specialty Beer", TEXTBOOK["Catharina Sour"]),
        ("15B Irish Stout", recipe(*STOUT, "Coffee=25")),
        ("27 Historical Beer: Kellerbier", LEARNED["German Pils"]),
        ("21B Specialty IPA", recipe("2-row=3.5; Crystal 40=.2", "Simcoe=18@60; Citra=50@5; Mosaic=90@dry", "US-05")),
        (None, LEARNED["Weissbier"]),
    ],
)
def test_a_second_category_is_offered_only_when_there_is_one(second, beer):
    offered = entry_for(answer(beer)).second
    assert (offered and str(offered.category)) == second


def test_the_command_its_json_and_the_api_give_the_same_help_and_no_percentage_for_a_rule(nextpint, tmp_path):
    (file := tmp_path / "sour.xml").write_bytes(to_beerxml(FRUITED_SOUR))
    (printed,) = json.loads(nextpint("classify", file, "--json").stdout)
    entry, shown = printed["entry"], nextpint("classify", file)
    assert (entry["code"], entry["form"]["base_style"]) == ("28C", "28D Straight Sour Beer")
    assert entry["text"] == api.classify(file, top=1)["entry_text"].item()
    assert "Special ingredients: Raspberry puree" in " ".join(shown.stderr.split())
    assert shown.stdout.count("%") == 1  # The ABV.
    assert json.loads(nextpint("classify", file, "--json", "--guide", "2008").stdout)[0]["entry"] is None


def test_a_declared_ingredient_is_not_held_against_the_base_style():
    brew = answer(recipe("Pale=3; Smoked malt=2; Chocolate malt=.4", "Fuggle=50@60", "US-05", "Chipotle=30")).brew
    alone, as_base = (
        reasons.fit(brew, GUIDE, "American Porter", as_base=each).speaks_against for each in (False, True)
    )
    assert sum("smoked" in each or "chilli" in each for each in alone) == 2
    assert not any("smoked" in each or "chilli" in each for each in as_base)


def test_newer_styles_have_their_own_staples():
    def commonest(style, section):
        return [each.name for each in typical(GUIDE, style).commonest(section)[:3]]

    assert "Rye malt" in commonest("Specialty IPA: Rye IPA", "malt")
    assert "Corn" in commonest("Historical Beer: Kentucky Common", "malt")
    assert commonest("Czech Dark Lager", "hop")[0] == "Saaz"
