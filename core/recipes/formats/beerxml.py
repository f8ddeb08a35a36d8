"""BeerXML 1.0, with the extensions that BeerSmith, Brewfather, Brewer's Friend and Brewtarget add."""

from ..quantities import ALPHA, ATTENUATION, BOIL_MINUTES, CELSIUS, EFFICIENCY, GRAMS, KG, LITRES, LOVIBOND, MINUTES
from ..recipe import Extra, Fermentable, Hop, Recipe, Yeast
from .fields import Fields, hop_use, is_aid, is_mashed, other_drink, yeast_name
from .loose_xml import Element, fields, ingredients, named


def find(root: Element) -> list[Element]:
    return [each for each in named(root, "recipe") if len(each)]


def read(element: Element) -> Recipe:
    notes: list[str] = []
    recipe, equipment = fields(element, notes), fields(next(named(element, "equipment"), None), notes)
    litres = recipe.required(LITRES, "batch_size", "display_batch_size") or equipment.optional(LITRES, "batch_size")
    return Recipe(
        name=recipe.text("name"),
        litres=litres,
        efficiency=recipe.optional(EFFICIENCY, "efficiency"),
        boil_minutes=recipe.optional(BOIL_MINUTES, "boil_time"),
        fermentables=tuple(map(_fermentable, ingredients(element, "fermentable", notes))),
        hops=tuple(map(_hop, ingredients(element, "hop", notes))),
        yeasts=tuple(map(_yeast, ingredients(element, "yeast", notes))),
        extras=tuple(map(_extra, ingredients(element, "misc", notes))),
        stated=recipe.figures(
            og=("og", "est_og"),
            fg=("fg", "est_fg"),
            abv=("abv", "est_abv"),
            ibu=("ibu", "est_ibu"),
            srm=("est_color", "color"),
        ),
        other_drink=other_drink(recipe.text("type")),
        notes=tuple(notes),
    )


def _fermentable(each: Fields) -> Fermentable:
    return Fermentable(
        each.named("name"),
        each.required(KG, "amount", "display_amount"),
        each.optional(LOVIBOND, "color"),
        each.ppg(("yield",), ("potential",)),
        is_mashed(each.text("type")),
    )


def _hop(each: Fields) -> Hop:
    return Hop(
        each.named("name"),
        each.required(GRAMS, "amount", "display_amount", unit="kg"),
        # BeerXML has no whirlpool, so Brewer's Friend keeps the real use in a field of its own.
        hop_use(each, each.text("user_hop_use") or each.text("use")),
        each.optional(MINUTES, "time", zero=True),
        each.optional(ALPHA, "alpha"),
        each.optional(CELSIUS, "hop_temp", "temperature"),
    )


def _yeast(each: Fields) -> Yeast:
    name = yeast_name(each.named("name"), each.text("laboratory"), each.text("product_id"))
    return Yeast(name, each.optional(ATTENUATION, "attenuation"))


def _extra(each: Fields) -> Extra:
    return Extra(each.named("name"), each.amount_of_extra("amount", "kg"), is_aid(each.text("type")))
