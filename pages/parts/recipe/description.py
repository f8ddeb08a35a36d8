"""A beer of which only the ABV, the IBU and some ingredients' names are known."""

from core.data import limits
from core.recipes import example
from core.recipes.described import described
from core.recipes.formats.fields import MAX_INGREDIENTS, tidy
from core.recipes.recipe import Recipe
from core.recipes.units import Units

from ..templates import render
from .editor import suggested_names


class Description:
    def __init__(self) -> None:
        self._figures = {"abv": example.ABV, "ibu": example.IBU}
        self._ingredients = list(example.INGREDIENTS)

    def receive(self, name: str, value: str) -> None:
        if name in self._figures:
            self._figures[name] = value
        elif name == "drop":
            self._ingredients = [each for each in self._ingredients if each != value]
        elif name == "ingredient" and (added := tidy(value)) and added not in self._ingredients:
            limits.check(len(self._ingredients) + 1, MAX_INGREDIENTS, "ingredients")
            self._ingredients.append(added)

    def recipe(self, units: Units) -> Recipe:
        return described(self._figures, self._ingredients, units)

    def draw(self) -> str:
        return render(
            "recipe/description.html", figures=self._figures, ingredients=self._ingredients, names=suggested_names()
        )
