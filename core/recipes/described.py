"""A recipe from no more than a few typed figures and ingredient names."""

from collections.abc import Mapping, Sequence

from ..data import limits
from ..errors import InputError
from . import lexicon
from .formats.fields import MAX_INGREDIENTS, tidy
from .recipe import Recipe
from .units import METRIC, Units
from .vitals import check


def described(figures: Mapping[str, str | None], ingredients: Sequence[str], units: Units = METRIC) -> Recipe:
    limits.check(len(ingredients), MAX_INGREDIENTS, "ingredients")
    recipe = lexicon.from_names(filter(None, map(tidy, ingredients)))._replace(stated=units.read_figures(figures))
    if recipe.is_empty:
        raise InputError("There is nothing to go by. Give an ABV, an IBU or an ingredient.")
    return check(recipe)
