import msgspec
import pytest

from core.errors import InputError
from core.recipes.editing.collection import RecipeCollection
from core.recipes.editing.draft import Draft
from core.recipes.editing.form import RecipeForm, tables
from core.recipes.figures.vitals import vitals
from core.recipes.formats.export import to_beerxml
from core.recipes.formats.fields import MAX_INGREDIENTS
from core.recipes.recipe import Figures, Hop, HopUse
from core.recipes.units import METRIC, Units
from tests.core.recipes.brews import PALE

START = PALE._replace(
    fermentables=(PALE.fermentables[0]._replace(kg=4.41234), PALE.fermentables[1]._replace(lovibond=40)),
    hops=(*PALE.hops, Hop("Citra", 30, HopUse.WHIRLPOOL, 20, 12, 80), Hop("Citra", 30, HopUse.DRY_HOP, 4320)),
    stated=Figures(og=1.051),
)


def with_cell(form, section, number, column, text):
    (table,) = (each for each in tables(form.units) if each.field == section)
    return form.with_cell(table, number, column, text)


@pytest.mark.parametrize("units", [METRIC, Units(True, True, True)])
def test_an_untouched_form_is_the_same_recipe(units):
    assert RecipeForm.of(START, units).recipe() == START


def test_cells_are_read_in_the_units_shown_or_typed():
    form = RecipeForm.of(START, Units(us=True))
    assert form.rows["hops"][3].texts["celsius"] == "176"
    form = with_cell(with_cell(form, "fermentables", 1, "kg", "1,5"), "hops", 0, "grams", "20 g")
    recipe = with_cell(form, "hops", 3, "celsius", "194").with_field("ibu", "41").recipe()
    assert [each.kg for each in recipe.fermentables] == pytest.approx([4.41234, 0.680389])
    assert (recipe.hops[0].grams, recipe.hops[3].celsius, recipe.stated.ibu) == pytest.approx((20, 90, 41))
    gain = (vitals(recipe).computed.og - 1) / (vitals(START).computed.og - 1)
    assert recipe.stated.og - 1 == pytest.approx(0.051 * gain)


def test_a_typed_gravity_follows_later_edits_unless_they_bring_the_grist_nearer_to_it():
    form = RecipeForm.of(START, METRIC).with_field("og", "1.070")
    doubled = form.with_field("litres", f"{2 * START.litres}")
    assert doubled.text("og", doubled.recipe()) == "1.035"
    assert with_cell(form, "fermentables", 0, "kg", "5.5").recipe().stated.og == 1.07


def test_a_dry_hops_bare_number_is_days():
    form = RecipeForm.of(START, METRIC)
    assert with_cell(form, "hops", 4, "minutes", "4").recipe().hops[4].minutes == 4 * 1440
    assert with_cell(form, "hops", 0, "use", "Dry hop").recipe().hops[0].minutes is None


@pytest.mark.parametrize(("days", "written"), [(1, "1 day"), (1.001, "1 day"), (1.5, "1.5 days")])
def test_one_day_is_singular(days, written):
    (hops,) = (each for each in tables(METRIC) if each.field == "hops")
    assert [cell.show(days * 1440) for cell in hops.cells if cell.field == "minutes"] == [written]


def test_a_renamed_malt_loses_the_old_ones_colour_until_it_is_typed_again():
    form = with_cell(RecipeForm.of(START, METRIC), "fermentables", 1, "name", "Roasted barley")
    assert form.rows["fermentables"][1].texts["lovibond"] == ""
    assert vitals(form.recipe()).used.srm > 25
    assert with_cell(form, "fermentables", 1, "lovibond", "40").recipe().fermentables[1].lovibond == 40


def test_a_hop_renamed_twice_keeps_no_alpha_acid_of_the_first_and_a_respelt_one_does():
    form = RecipeForm.of(START, METRIC)
    assert with_cell(form, "hops", 3, "name", "citra pellets").recipe().hops[3].alpha == 12
    renamed = with_cell(with_cell(form, "hops", 3, "name", "Saaz"), "hops", 3, "name", "Fuggle")
    assert renamed.recipe().hops[3] == Hop("Fuggle", 30, HopUse.WHIRLPOOL, 20, None, 80)


def test_an_impossible_cell_is_named_and_kept_while_the_last_good_recipe_stands():
    draft = Draft(START)
    draft.edit(lambda form: form.with_field("name", "Mine"))
    draft.edit(lambda form: with_cell(form, "hops", 0, "alpha", "250"))
    assert draft.problem.startswith("Magnum: Alpha acid “250” is impossible")
    assert (draft.recipe.name, draft.form(METRIC).rows["hops"][0].texts["alpha"]) == ("Mine", "250")
    draft.undo()
    assert (draft.recipe.name, draft.problem) == ("Mine", "")
    draft.undo()
    assert (draft.recipe, draft.can_undo) == (START, False)


def test_edits_survive_a_change_of_units_even_beside_an_unreadable_cell():
    draft, other = (Draft(START), Units(True, True, True))
    draft.edit(lambda form: with_cell(form, "hops", 1, "grams", "1,5,0"))
    draft.edit(lambda form: with_cell(form, "hops", 0, "grams", "56.7"))
    draft.edit(lambda form: form.with_field("name", "Mine").with_field("og", "1,070").with_field("ibu", "41.5"))
    form = draft.form(other)
    assert [form.rows["hops"][number].texts["grams"] for number in (0, 1)] == ["2", "1,5,0 g"]
    assert [form.text(name, START) for name in ("name", "og", "ibu", "fg")] == ["Mine", "17.1 °P", "41.5", ""]
    assert draft.problem
    draft.edit(lambda form: with_cell(with_cell(form, "hops", 1, "grams", "1"), "fermentables", 1, "kg", "0.9"))
    assert (draft.problem, draft.recipe.fermentables[0].kg) == ("", 4.41234)
    assert draft.recipe.stated.og == pytest.approx(1.07, abs=0.0003)


def test_a_new_row_is_read_and_a_blank_one_is_not():
    hops = tables(METRIC)[1]
    form = RecipeForm.of(START, METRIC).with_rows("hops", [hops.row()]).with_added(hops, "Saaz")
    form = form.with_cell(hops, 1, "grams", "40").with_cell(hops, 1, "use", "First wort")
    assert form.recipe().hops == (Hop("Saaz", 40, HopUse.FIRST_WORT),)


def test_a_full_table_refuses_another_row():
    form = RecipeForm.of(START, METRIC)
    with pytest.raises(InputError, match="limit of 200"):
        form.with_rows("hops", form.rows["hops"][:1] * (MAX_INGREDIENTS + 1)).recipe()


def test_a_typed_figure_stands_however_far_off_through_edits_that_leave_its_computed_twin_alone():
    typed = RecipeForm.of(START, METRIC).with_field("og", "1.110").with_field("ibu", "3").recipe()
    later = with_cell(RecipeForm.of(typed, METRIC), "yeasts", 0, "attenuation", "70").recipe()
    assert (vitals(later).used.og, vitals(later).used.ibu, vitals(later).overruled) == (1.11, 3, ())


def test_a_stated_figure_is_shown_and_can_be_cleared():
    form = RecipeForm.of(START, METRIC)
    assert form.text("og", START) == "1.051"
    assert form.with_field("og", "").recipe().stated == Figures()


def test_the_mash_temperature_moves_a_stated_fg_and_the_boil_follows_the_batch():
    start = START._replace(stated=Figures(og=1.050, fg=1.010), boil_share=1.25)
    form = RecipeForm.of(start, Units(us=True)).with_field("mash_celsius", "158")
    assert form.recipe().stated.fg == pytest.approx(1.013)
    form = RecipeForm.of(start, METRIC).with_field("litres", "40")
    assert form.text("boil_litres", form.recipe()) == "50"
    assert form.with_field("boil_litres", "10").recipe().boil_share == 0.25
    with pytest.raises(InputError, match="Boil size “1” is impossible"):
        form.with_field("boil_litres", "1").recipe()


def test_syrup_typed_by_volume_is_weighed():
    form = with_cell(RecipeForm.of(START, METRIC), "fermentables", 1, "name", "Honey")
    assert with_cell(form, "fermentables", 1, "kg", "1 l").recipe().fermentables[1].kg == pytest.approx(1.4, abs=0.03)


def test_a_file_dropped_twice_is_held_once_and_survives_the_browser():
    file = ("pale.xml", to_beerxml(PALE))
    held, _, problems = RecipeCollection().with_files([file, file])
    held = msgspec.json.decode(msgspec.json.encode(held), type=RecipeCollection)
    assert (len(held.recipes), problems) == (1, [])
    assert held.with_files([("copy.xml", file[1])]) == (held, 0, [])


def test_the_recipe_to_show_is_the_first_new_one_or_else_the_one_brought_again():
    a, b, c = ((name, to_beerxml(PALE._replace(name=name))) for name in "abc")
    held = RecipeCollection().with_files([a, b]).collection.without([0])
    assert [held.with_files(files).first for files in ([b], [b, c], [("empty", b"")])] == [1, 2, None]
