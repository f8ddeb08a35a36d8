"""The short ways in which forum posts and kit sheets give additions, volumes and temperatures."""

import pytest

from core.recipes.recipe import FermentationStep, HopUse
from tests.core.recipes.test_text import BASE, LB, OZ, read

DAY = 1440


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("Citra 20/30/50 g at 15/5/0 min", [(20, 15), (30, 5), (50, 0)]),
        ("1/2 oz Fuggles at 10 and 5 min", [(OZ / 2, 10), (OZ / 2, 5)]),
        ("60 g Saaz split at 15, 10 and 5 min", [(20, 15), (20, 10), (20, 5)]),
        ("2 oz Cascade (1 oz at 15 min, 1 oz at 5 min)", [(OZ, 15), (OZ, 5)]),
        ("Perle 50 g: 30 g at 60 min, 20 g at 10 min", [(30, 60), (20, 10)]),
        ("40 g Perle (60 min), 20 g at 15, 20 g at 5", [(40, 60), (20, 15), (20, 5)]),
        ("Citra - 100g (half at 10 min, half dry hop 3 days)", [(50, 10), (50, 3 * DAY)]),
        ("Galaxy 50g dry hop x2", [(100, None)]),
        ("Mosaic: 15 min (20 g), 5 min (30 g)", [(20, 15), (30, 5)]),
        ("30 min: 10 g Simcoe, 15 g Centennial", [(10, 30), (15, 30)]),
        ("10 g Citra + 15 g Mosaic at 10 min", [(10, 10), (15, 10)]),
        ("Boil 90 min. 30 g Saaz at 60, 10 g Perle at 10", [(30, 60), (10, 10)]),
        ("90 minute boil, 30 g Saaz 15 min", [(30, 15)]),
        ("Boil 15 min: 30 g Saaz at 3.5% AA", [(30, 15)]),
        ("30 g Saaz, 1 Whirlfloc tablet @ 10", [(30, None)]),
        ("20 g Citra, 20 g Mosaic @ 5", [(20, 5), (20, 5)]),
        ("Citra 10 g, Mosaic 20 g, Simcoe 30 g at flameout", [(10, 0), (20, 0), (30, 0)]),
        ("10 g Perle @ 60, 20 g Citra, 30 g Mosaic, dry hop 3 days", [(10, 60), (20, 3 * DAY), (30, 3 * DAY)]),
        ("10 g Perle at 60, 20 g Citra / 30 g Mosaic at 5 min", [(10, 60), (20, 5), (30, 5)]),
        ("10 g Magnum, 20 g Cascade at 5 min", [(10, None), (20, 5)]),
        ("10 g Cascade, 20 g Cascade at 5 min", [(10, None), (20, 5)]),
        ("10 g Perle at the start, 20 g Saaz at 5 min", [(10, 60), (20, 5)]),
        ("10 g HBC 586 20 g Citra dry hop 3 days", [(10, 3 * DAY), (20, 3 * DAY)]),
        ("10 g Perle; 20 g Saaz at 5 min", [(10, None), (20, 5)]),
        ("60: 10 g Perle\n15 - 20 g Saaz", [(10, 60), (20, 15)]),
        ("Boil time: 90 min\n10 g Perle at the start\n20 g Saaz 75 minutes into the boil", [(10, 90), (20, 15)]),
        ("28 g Cascade [5.50 %] - 4.0 Days Before Bottling", [(28, 4 * DAY)]),
        ("20 g Simcoe, dry hop on day 10", [(20, None)]),
        ("Galaxy (IBU: 9)\n10 g Pellet Boil 10 min\nCitra\n50 g Pellet Dry Hop 4 days", [(10, 10), (50, 4 * DAY)]),
    ],
)
def test_each_addition_has_its_weight_and_time(line, expected):
    found = [(each.grams, each.minutes) for each in read(BASE + line).hops[1:]]
    assert found == [(pytest.approx(grams, rel=1e-3), minutes) for grams, minutes in expected]


def test_a_use_before_several_hops_holds_for_them_all():
    hops = read(BASE + "Whirlpool (20 min): 2 oz Simcoe + 1 oz Amarillo").hops[1:]
    assert [(each.use, each.minutes) for each in hops] == [(HopUse.WHIRLPOOL, 20)] * 2


@pytest.mark.parametrize(
    ("line", "celsius"),
    [
        ("Mash 65C for 60 min. 8 g CaCl2, 2 g gypsum", 65),
        ("Mash at 149F with 4 g gypsum", 65),
        ("1 kg Munich malt, mashed at 70 °C", 70),
        ("1 kg flaked maize (cook first, mash at 70 °C)", None),
        ("4 g gypsum, mash 60 min", None),
    ],
)
def test_a_mash_is_read_beside_an_ingredient(line, celsius):
    recipe = read(BASE + line)
    assert recipe.mash_celsius == celsius
    assert len(recipe.ingredients) > len(read(BASE).ingredients)


def test_a_first_hop_that_takes_the_next_ones_time_is_pointed_out():
    recipe = read("5 gal batch, 9 lb pale malt\n30 g Target, 20 g Fuggles at 10 min")
    assert recipe.litres == pytest.approx(18.93, abs=0.01)
    assert recipe.notes == ("Target has no time of its own, so it gets the next hop's 10 min.",)
    assert not read(BASE + "30 g Target, 20 g Fuggles at 10 min").notes


def test_figures_are_read_before_an_ingredient():
    stated = read(BASE + "OG 1.050, FG 1.012. 30 g Saaz at 10 min\n100 g bourbon, 40% ABV, at bottling").stated
    assert (stated.og, stated.fg, stated.abv) == (1.05, 1.012, None)


@pytest.mark.parametrize("line", ["30 ml Frangelico at bottling", "200 g marzipan"])
def test_what_is_made_of_nuts_is_a_flavouring(line):
    assert [each.name.lower() in line.lower() for each in read(BASE + line).extras] == [True]


def test_a_recipe_on_one_line():
    recipe = read("23L: 4.5kg MO / 250g crystal / 25g Target (60) / 30g EKG (0) / S-04")
    assert (recipe.litres, [each.kg for each in recipe.fermentables]) == (23, [4.5, 0.25])
    assert [(each.grams, each.minutes) for each in recipe.hops] == [(25, 60), (30, 0)]
    assert [each.name for each in recipe.yeasts] == ["S-04"]
    assert [each.kg for each in read(BASE + "Vienna 2 kg Munich 1 kg").fermentables] == [4, 2, 1]


def test_a_recipe_told_as_a_story():
    recipe = read(
        "I made 20 litres with 9 lb Maris Otter and a quarter pound of black malt. I used an ounce of EKG at 60 and "
        "another half ounce at 15. Pitched S-04 at 18C, and it finished at 1.013."
    )
    assert (recipe.litres, recipe.stated.fg) == (20, 1.013)
    assert [each.kg / LB for each in recipe.fermentables] == pytest.approx([9, 0.25], rel=1e-3)
    assert [(each.name, round(each.grams), each.minutes) for each in recipe.hops] == [("EKG", 28, 60), ("EKG", 14, 15)]
    assert recipe.process.fermentation == (FermentationStep("Primary", 18, None),)


def test_a_kit_sheet_gives_its_volumes_in_the_directions():
    recipe = read(
        "OG 1.044-48\n6 lb Gold LME\n1 oz Cascade, 45 min\nDirections:\nBoil 2.5 gallons for 45 minutes. "
        "Top up with cold water to 5 gallons."
    )
    found = (recipe.stated.og, recipe.litres, recipe.boil_minutes, recipe.boil_share)
    assert found == pytest.approx((1.046, 18.93, 45, 0.5), rel=1e-3)


@pytest.mark.parametrize(
    ("more", "note"),
    [
        ("50 g Citra, 5 min (plus 25 g later)", "Left uncounted, though on an ingredient's line: “25 g”"),
        ("I also threw in 200 g Moonbeam.", "left out: “200 g Moonbeam”"),
    ],
)
def test_a_weight_that_is_not_understood_is_named(more, note):
    assert note in " ".join(read(BASE + more).notes)


@pytest.mark.parametrize(
    ("more", "kg", "grams"),
    [
        ("1 200 g Munich malt", [1.2], []),
        ("1 500 g bag of light DME", [0.5], []),
        ("1,200 g raspberries\n5.000 g gypsum", [], [1200, 5]),
        ("twelve ounces of crystal 60", [0.75 * LB], []),
        ("Malt\tAmount\nVienna\t2 kg", [2], []),
        ("Tap water with 3 g gypsum and 2 g calcium chloride", [], [3, 2]),
        ("Water\nSoft water, 10 gal. with 1 tsp lactic acid, 2 g gypsum", [], [pytest.approx(4.93, abs=0.01), 2]),
        ("Mash 4 kg pale malt at 66 °C.", [], []),
    ],
)
def test_each_weight_is_counted_once(more, kg, grams):
    recipe = read(BASE + more)
    assert [each.kg for each in recipe.fermentables[1:]] == pytest.approx(kg, rel=1e-3)
    assert [each.grams for each in recipe.extras] == grams
