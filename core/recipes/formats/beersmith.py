"""BeerSmith's .bsmx: weights in ounces, volumes in US fluid ounces, °F, and numbers for kinds and uses."""

from typing import Final

from ..quantities import ALPHA, ATTENUATION, BOIL_MINUTES, CELSIUS, EFFICIENCY, GRAMS, KG, LITRES, LOVIBOND, MINUTES
from ..recipe import Extra, Fermentable, Hop, HopUse, Recipe, Yeast
from .fields import Fields, yeast_name
from .loose_xml import Element, fields, ingredients, named


def _numbered(*meanings: str) -> dict[str, str]:
    return {str(number): meaning for number, meaning in enumerate(meanings)}


_HOP_USES: Final = _numbered(HopUse.BOIL, HopUse.DRY_HOP, HopUse.MASH, HopUse.FIRST_WORT, HopUse.WHIRLPOOL)
_EXTRA_UNITS: Final = _numbered("mg", "g", "oz", "lb", "kg", "ml", "tsp", "tbsp", "cup", "pint", "quart", "l", "gal")
_OTHER_DRINKS: Final = _numbered("", "", "", "cider", "mead", "wine")
_GRAIN, _ADJUNCT = "0", "3"
_FINING, _WATER_AGENT = "1", "5"


def find(root: Element) -> list[Element]:
    """Folders are also called Recipe, and synced recipes Cloud, so a recipe is whatever holds a recipe's name."""
    parents = dict.fromkeys(name.getparent() for name in named(root, "f_r_name"))
    return [parent for parent in parents if parent is not None]


def read(element: Element) -> Recipe:
    notes: list[str] = []
    recipe, equipment = fields(element, notes), fields(next(named(element, "f_r_equipment"), None), notes)
    # BeerSmith 3 says whether a gravity was measured; older versions leave their defaults in its place.
    measured = {
        name: (f"f_r_{name}_measured",) for name in ("og", "fg") if recipe.code(f"f_r_{name}_measured_set") != "0"
    }
    return Recipe(
        name=recipe.text("f_r_name"),
        litres=equipment.required(LITRES, "f_e_batch_vol", unit="floz") or None,
        efficiency=equipment.optional(EFFICIENCY, "f_e_efficiency"),
        boil_minutes=equipment.optional(BOIL_MINUTES, "f_e_boil_time"),
        fermentables=tuple(map(_fermentable, ingredients(element, "grain", notes))),
        hops=tuple(map(_hop, ingredients(element, "hops", notes))),
        yeasts=tuple(map(_yeast, ingredients(element, "yeast", notes))),
        extras=tuple(map(_extra, ingredients(element, "misc", notes))),
        stated=recipe.figures(**measured),
        other_drink=_OTHER_DRINKS.get(recipe.code("f_r_type"), ""),
        notes=tuple(notes),
    )


def _fermentable(each: Fields) -> Fermentable:
    name, kind = each.named("f_g_name"), each.code("f_g_type")
    return Fermentable(
        name,
        each.required(KG, "f_g_amount", unit="oz"),
        each.optional(LOVIBOND, "f_g_color"),
        each.ppg(("f_g_yield",)),
        None if kind in {_ADJUNCT, ""} else kind == _GRAIN,
    )


def _hop(each: Fields) -> Hop:
    name, use = each.named("f_h_name"), HopUse(_HOP_USES.get(each.code("f_h_use"), HopUse.BOIL))
    return Hop(
        name,
        each.required(GRAMS, "f_h_amount", unit="oz"),
        use,
        each.optional(MINUTES, "f_h_dry_hop_time", unit="day")
        if use is HopUse.DRY_HOP
        else each.optional(MINUTES, "f_h_boil_time", zero=True),
        each.optional(ALPHA, "f_h_alpha"),
        each.optional(CELSIUS, "f_h_whirlpool_temp") if use is HopUse.WHIRLPOOL else None,
    )


def _yeast(each: Fields) -> Yeast:
    name = yeast_name(each.named("f_y_name"), each.text("f_y_lab"), each.text("f_y_product_id"))
    ends = [value for end in ("min", "max") if (value := each.optional(ATTENUATION, f"f_y_{end}_attenuation"))]
    return Yeast(name, sum(ends) / len(ends) if ends else None)


def _extra(each: Fields) -> Extra:
    name, unit = each.named("f_m_name"), _EXTRA_UNITS.get(each.code("f_m_units"), "items")
    return Extra(name, each.amount_of_extra("f_m_amount", unit), each.code("f_m_type") in {_FINING, _WATER_AGENT})
