import pytest

from core.errors import InputError
from core.recipes import sheet
from core.recipes.recipe import Figures, Hop, HopUse
from core.recipes.units import METRIC, Units
from core.recipes.vitals import vitals
from tests.core.recipes.brews import PALE

START = PALE._replace(
    fermentables=(PALE.fermentables[0]._replace(kg=4.41234), PALE.fermentables[1]._replace(lovibond=40)),
    hops=(*PALE.hops, Hop("Citra", 30, HopUse.WHIRLPOOL, 20, 12, 80), Hop("Citra", 30, HopUse.DRY_HOP, 4320)),
    stated=Figures(og=1.051),
)


def shown(units):
    fields = {"name": START.name} | dict.fromkeys(Figures._fields, "")
    fields |= {cell.field: cell.show(getattr(START, cell.field)) for cell in sheet.batch_cells(units)}
    return fields, {table.field: table.rows(START) for table in sheet.tables(units)}


@pytest.mark.parametrize("units", [METRIC, Units(True, True, True)])
def test_an_untouched_sheet_is_the_same_recipe(units):
    assert sheet.edited(START, *shown(units), units) == (START, False)


def test_cells_are_read_in_the_units_shown_or_typed():
    units = Units(us=True)
    fields, rows = shown(units)
    assert rows["hops"][3]["celsius"] == "176"
    rows["fermentables"][1]["kg"] = "1,5"
    rows["hops"][0]["grams"] = "20 g"
    rows["hops"][3]["celsius"] = "194"
    recipe, _ = sheet.edited(START, fields | {"ibu": "41"}, rows, units)
    assert [each.kg for each in recipe.fermentables] == pytest.approx([4.41234, 0.680389])
    assert (recipe.hops[0].grams, recipe.hops[3].celsius, recipe.stated.ibu) == pytest.approx((20, 90, 41))
    assert recipe.stated.og - 1.051 == pytest.approx(vitals(recipe).computed.og - vitals(START).computed.og)


def test_a_renamed_malt_loses_the_old_ones_colour():
    fields, rows = shown(METRIC)
    rows["fermentables"][1]["name"] = "Roasted barley"
    recipe, stale = sheet.edited(START, fields, rows, METRIC)
    assert stale
    assert vitals(recipe).used.srm > 25


def test_rows_come_and_go():
    fields, rows = shown(METRIC)
    blank = dict.fromkeys(rows["hops"][0], float("nan"))
    rows["hops"] = [blank, blank | {"name": "Saaz", "grams": "40", "use": "First wort"}]
    assert sheet.edited(START, fields, rows, METRIC)[0].hops == (Hop("Saaz", 40, HopUse.FIRST_WORT),)


def test_an_impossible_cell_is_refused_by_name():
    fields, rows = shown(METRIC)
    rows["hops"][0]["alpha"] = "250"
    with pytest.raises(InputError, match="Magnum: Alpha acid “250” is impossible"):
        sheet.edited(START, fields, rows, METRIC)
