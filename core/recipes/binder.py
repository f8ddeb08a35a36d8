"""The recipes that a brewer has brought, each with its own edits."""

from collections.abc import Iterable

from ..data import limits
from ..errors import InputError
from . import example
from .draft import Draft
from .formats import MAX_RECIPES, read_recipes
from .recipe import Recipe


class Binder:
    recipes: list[Recipe]
    files: list[str]
    """The name of each recipe's file."""
    problems: list[str]
    """With the files that were added last."""
    picked: int
    _drafts: dict[int, Draft]

    def __init__(self) -> None:
        self._example = Draft(example.RECIPE)
        self.revision = 0
        self.empty()

    @property
    def draft(self) -> Draft:
        """Of the recipe that is picked, or of the example."""
        if not self.recipes:
            return self._example
        return self._drafts.setdefault(self.picked, Draft(self.recipes[self.picked]))

    def add(self, files: Iterable[tuple[str, bytes]]) -> None:
        """Takes each file's name and content, and picks the first new recipe."""
        first_new, self.problems = len(self.recipes), []
        for name, data in files:
            try:
                recipes, problems = read_recipes(data)
                limits.check(len(self.recipes) + len(recipes), MAX_RECIPES, "recipes on the page at once")
            except InputError as error:
                recipes, problems = [], [str(error)]
            self.recipes += recipes
            self.files += [name] * len(recipes)
            self.problems += [f"{name}: {problem}" for problem in problems]
        if len(self.recipes) > first_new:
            self.picked = first_new
        self.revision += 1

    def empty(self) -> None:
        self.recipes, self.files, self.problems, self.picked, self._drafts = [], [], [], 0, {}
        self.revision += 1
