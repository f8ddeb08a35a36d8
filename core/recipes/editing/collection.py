"""The recipes that a brewer has brought, and their edits. Both are saved in the browser as they stand here.

Recipes are saved as arrays, so a field of `Recipe` or of an ingredient may be added only last, with a default.
"""

import re
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Final, NamedTuple

from ...data import limits
from ...errors import InputError
from ..formats import MAX_RECIPES, read_recipes
from ..recipe import Recipe
from . import example
from .draft import Draft, Typos

EXAMPLE: Final = -1
"""The example recipe's number."""
_NO_FILE: Final = "Your new recipes"
_LABEL_AS_PICKED: Final = re.compile(r'^\{"picked":"(\d+)\. (?:[^"\\]|\\.)*"')


@dataclass(frozen=True)
class RecipeCollection:
    """As they were in their files. Each has a number, which is never reused, and by which its edits refer to it."""

    recipes: tuple[Recipe, ...] = ()
    files: tuple[str, ...] = ()
    """The name of each recipe's file."""
    removed: frozenset[int] = frozenset()
    """The numbers that the recipes, counted from 0, pass over."""

    @property
    def next_number(self) -> int:
        return len(self.recipes) + len(self.removed)

    @cached_property
    def by_number(self) -> dict[int, Recipe]:
        numbers = (number for number in range(self.next_number) if number not in self.removed)
        return dict(zip(numbers, self.recipes, strict=False))

    @cached_property
    def file_of(self) -> dict[int, str]:
        return dict(zip(self.by_number, self.files, strict=False))

    def with_new(self, recipe: Recipe) -> "RecipeCollection":
        """Adds one that was designed or started here."""
        return replace(self, recipes=(*self.recipes, recipe), files=(*self.files, _NO_FILE))

    def with_files(self, files: Iterable[tuple[str, bytes]]) -> "Intake":
        """Adds the recipes of each (name, content), but none that an earlier file brought."""
        recipes, names, problems = [*self.recipes], [*self.files], []
        brought: list[Recipe] = []
        for name, data in files:
            try:
                read, skipped = read_recipes(data)
                held = set(recipes)
                found = [each for each in read if each not in held]
                limits.check(len(recipes) + len(found), MAX_RECIPES, "recipes on the page at once")
                brought += read
            except InputError as error:
                found, skipped = [], [str(error)]
            recipes += found
            names += [name] * len(found)
            problems += [f"{name}: {problem}" for problem in skipped]
        after = replace(self, recipes=tuple(recipes), files=tuple(names))
        first = next(iter(recipes[len(self.recipes) :] or brought), None)
        return Intake(
            after, next((number for number, each in after.by_number.items() if each == first), None), problems
        )

    def without(self, numbers: Collection[int]) -> "RecipeCollection":
        return self._holding(set(self.by_number) - set(numbers), self)

    def with_restored(self, numbers: Collection[int], earlier: "RecipeCollection") -> "RecipeCollection":
        """Puts back recipes of `earlier`, each in its old place."""
        return self._holding({*self.by_number, *(earlier.by_number.keys() & numbers)}, earlier)

    def with_strays(self, edited: Mapping[int, Recipe]) -> "RecipeCollection":
        """Takes in edits whose originals the browser has lost, since each is a whole recipe."""
        held = self
        for number in sorted(number for number in edited if number >= self.next_number):
            held = replace(held, removed=held.removed | {*range(held.next_number, number)}).with_new(edited[number])
        return held

    def _holding(self, numbers: set[int], source: "RecipeCollection") -> "RecipeCollection":
        recipes, files = source.by_number | self.by_number, source.file_of | self.file_of
        return RecipeCollection(
            tuple(recipes[number] for number in sorted(numbers)),
            tuple(files[number] for number in sorted(numbers)),
            frozenset(range(max(self.next_number, source.next_number))) - numbers,
        )


class Intake(NamedTuple):
    collection: RecipeCollection
    first: int | None
    """The number of the first new recipe, or else of the first that was here already. None if nothing was read."""
    problems: list[str]


@dataclass(frozen=True)
class RecipeEdits:
    """Apart from the collection, so that an edit does not save a whole library again. All is by recipe number."""

    picked: int = EXAMPLE
    edited: Mapping[int, Recipe] = field(default_factory=dict)
    typos: Mapping[int, Typos] = field(default_factory=dict)

    def on_offer(self, collection: RecipeCollection) -> dict[int, Recipe]:
        """The recipes as they now stand. The example is among them once it is edited, or while there is no other."""
        originals = collection.by_number or {EXAMPLE: example.RECIPE}
        return originals | {number: each for number, each in self.edited.items() if number not in collection.removed}

    def within(self, collection: RecipeCollection) -> "RecipeEdits":
        """With a recipe picked that is on offer: the same one, or else the next."""
        numbers = sorted(self.on_offer(collection))
        return replace(self, picked=next((number for number in numbers if number >= self.picked), numbers[-1]))

    def current(self, collection: RecipeCollection) -> Recipe:
        return self.on_offer(collection)[self.within(collection).picked]

    def applied_to(self, collection: RecipeCollection) -> dict[int, Recipe]:
        """The recipes on offer that differ from their files."""
        originals = collection.by_number
        return {number: each for number, each in self.on_offer(collection).items() if each != originals.get(number)}

    def with_draft(self, number: int, draft: Draft) -> "RecipeEdits":
        others = self.without([number])
        typos = {number: typed} if (typed := draft.typos) else {}
        return RecipeEdits(self.picked, {**others.edited, number: draft.recipe}, {**others.typos, **typos})

    def without(self, numbers: Collection[int]) -> "RecipeEdits":
        return RecipeEdits(
            self.picked,
            {number: each for number, each in self.edited.items() if number not in numbers},
            {number: each for number, each in self.typos.items() if number not in numbers},
        )

    def with_restored(self, numbers: Collection[int], earlier: "RecipeEdits") -> "RecipeEdits":
        lost = earlier.without(earlier.edited.keys() - numbers)
        return RecipeEdits(earlier.picked, {**lost.edited, **self.edited}, {**lost.typos, **self.typos})


def with_picked_as_number(edits_json: str) -> str:
    """Release 0.2 could store the picker's label, such as "2. Stout", in place of the recipe's number."""
    return _LABEL_AS_PICKED.sub(lambda label: f'{{"picked":{int(label[1]) - 1}', edits_json)
