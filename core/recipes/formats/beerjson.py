"""BeerJSON 1.0, in which every number carries its unit."""

from typing import Final

from ..quantities import ALPHA, ATTENUATION, BOIL_MINUTES, CELSIUS, EFFICIENCY, GRAMS, KG, LITRES, LOVIBOND, MINUTES
from ..recipe import Extra, Fermentable, Hop, HopUse, Recipe, Yeast
from .fields import Fields, hop_use, is_aid, is_mashed, other_drink, yeast_name

_BOILING: Final = 95


def is_recipe(keys: set[str]) -> bool:
    return "ingredients" in keys


def read(value: object) -> Recipe:
    notes: list[str] = []
    recipe = Fields.of_json(value, notes)
    ingredients, boil = recipe.record("ingredients"), recipe.record("boil")
    steps = boil.records("boil_steps")
    return Recipe(
        name=recipe.text("name"),
        litres=recipe.required(LITRES, "batch_size") or None,
        efficiency=recipe.record("efficiency").optional(EFFICIENCY, "brewhouse", "mash"),
        boil_minutes=boil.optional(BOIL_MINUTES, "boil_time"),
        fermentables=tuple(map(_fermentable, ingredients.records("fermentable_additions"))),
        hops=tuple(_hop(each, steps) for each in ingredients.records("hop_additions")),
        yeasts=tuple(map(_yeast, ingredients.records("culture_additions"))),
        extras=tuple(map(_extra, ingredients.records("miscellaneous_additions"))),
        stated=recipe.figures(
            og=("original_gravity",),
            fg=("final_gravity",),
            abv=("alcohol_by_volume",),
            ibu=("ibu_estimate",),
            srm=("color_estimate",),
        ),
        other_drink=other_drink(recipe.text("type")),
        notes=tuple(notes),
    )


def _fermentable(each: Fields) -> Fermentable:
    return Fermentable(
        each.named("name"),
        each.required(KG, "amount"),
        each.optional(LOVIBOND, "color"),
        each.record("yield").ppg(("fine_grind", "coarse_grind"), ("potential",)),
        is_mashed(each.text("type")),
    )


def _hop(each: Fields, steps: list[Fields]) -> Hop:
    name = each.named("name")
    timing = each.record("timing")
    use = hop_use(each, timing.text("use") or each.text("use"))
    celsius = _step_temperature(timing.code("step"), steps) if use is HopUse.BOIL else None
    return Hop(
        name,
        each.required(GRAMS, "amount"),
        HopUse.WHIRLPOOL if celsius else use,
        timing.optional(MINUTES, "duration", "time", zero=True),
        each.optional(ALPHA, "alpha_acid"),
        celsius,
    )


def _step_temperature(number: str, steps: list[Fields]) -> float | None:
    """BeerJSON has no whirlpool use: such a hop goes in at a step of the boil that ends below boiling."""
    step = {str(position): each for position, each in enumerate(steps, 1)}.get(number)
    if step is None:
        return None
    ends = [value for key in ("start_temperature", "end_temperature") if (value := step.optional(CELSIUS, key))]
    return sum(ends) / len(ends) if ends and ends[-1] < _BOILING else None


def _yeast(each: Fields) -> Yeast:
    name = yeast_name(each.named("name"), each.text("producer"), each.text("product_id"))
    return Yeast(name, each.optional(ATTENUATION, "attenuation"))


def _extra(each: Fields) -> Extra:
    return Extra(each.named("name"), each.amount_of_extra("amount", "g"), is_aid(each.text("type")))
