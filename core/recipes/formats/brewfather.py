"""Brewfather's JSON, which is always in litres, kilograms of malt, grams of hops, SRM and °C."""

from ..quantities import ALPHA, ATTENUATION, BOIL_MINUTES, CELSIUS, EFFICIENCY, GRAMS, KG, LITRES, LOVIBOND, MINUTES
from ..recipe import Extra, Fermentable, Hop, HopUse, Recipe, Yeast
from .fields import Fields, hop_use, is_aid, is_mashed, other_drink, yeast_name


def is_recipe(keys: set[str]) -> bool:
    """An account's inventory also lists fermentables, but has no name or batch size."""
    return "fermentables" in keys and bool(keys & {"batchsize", "name", "og"})


def read(value: object) -> Recipe:
    notes: list[str] = []
    recipe = Fields.of_json(value, notes)
    equipment = recipe.record("equipment")
    return Recipe(
        name=recipe.text("name"),
        litres=recipe.required(LITRES, "batchsize") or equipment.optional(LITRES, "batchsize"),
        efficiency=recipe.optional(EFFICIENCY, "efficiency"),
        boil_minutes=recipe.optional(BOIL_MINUTES, "boiltime"),
        fermentables=tuple(map(_fermentable, recipe.records("fermentables"))),
        hops=tuple(_hop(each, equipment) for each in recipe.records("hops")),
        yeasts=tuple(map(_yeast, recipe.records("yeasts"))),
        extras=tuple(map(_extra, recipe.records("miscs"))),
        stated=recipe.figures(og=("og",), fg=("fg", "fgestimated"), abv=("abv",), ibu=("ibu",), srm=("color",)),
        other_drink=other_drink(recipe.text("type")),
        notes=tuple(notes),
    )


def _fermentable(each: Fields) -> Fermentable:
    return Fermentable(
        each.named("name"),
        each.required(KG, "amount"),
        each.optional(LOVIBOND, "color", "lovibond"),
        each.ppg(("potentialpercentage",), ("potential",)),
        is_mashed(each.text("type")),
    )


def _hop(each: Fields, equipment: Fields) -> Hop:
    name = each.named("name")
    use = hop_use(each, each.text("use"))
    in_days = use is HopUse.DRY_HOP and each.text("timeunit") != "hours"
    celsius = each.optional(CELSIUS, "temp") or equipment.optional(CELSIUS, "hopstandtemperature")
    return Hop(
        name,
        each.required(GRAMS, "amount"),
        use,
        each.optional(MINUTES, "time", unit="day" if in_days else each.text("timeunit"), zero=True),
        each.optional(ALPHA, "alpha"),
        celsius if use is HopUse.WHIRLPOOL else None,
    )


def _yeast(each: Fields) -> Yeast:
    name = yeast_name(each.named("name"), each.text("laboratory"), each.text("productid"))
    return Yeast(name, each.optional(ATTENUATION, "attenuation"))


def _extra(each: Fields) -> Extra:
    return Extra(each.named("name"), each.amount_of_extra("amount", each.text("unit")), is_aid(each.text("type")))
