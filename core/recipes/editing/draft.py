"""A recipe while it is being edited. What cannot be read stays in its cell, and holds up no other edit."""

from collections import deque
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Final, NamedTuple

from ...errors import InputError
from ..recipe import Recipe
from ..units import METRIC, Units
from .form import FormTable, RecipeForm, tables

_MOST_UNDONE: Final = 100

FormChange = Callable[[RecipeForm], RecipeForm]


class Typo(NamedTuple):
    table: str
    """Empty for a field that is in no table."""
    position: int
    """Of its ingredient in the recipe."""
    column: str
    text: str

    def typed_into(self, form: RecipeForm) -> RecipeForm:
        table = next((each for each in tables(form.units) if each.field == self.table), None)
        if table:
            return form.with_cell(table, self.position, self.column, self.text)
        return form.with_field(self.column, self.text)


@dataclass(frozen=True)
class Typos:
    """What was typed and is not in the recipe, as the browser keeps it."""

    cells: tuple[Typo, ...] = ()
    units: Units = METRIC


class _Step(NamedTuple):
    recipe: Recipe
    typed: RecipeForm
    readable: RecipeForm
    """The same rows as `typed`, with each typo's cell as it last could be read."""
    problem: str = ""


class Draft:
    def __init__(self, recipe: Recipe, typos: Typos | None = None) -> None:
        typos = typos or Typos()
        form = RecipeForm.of(recipe, typos.units)
        self._now = _Step(recipe, form, form)
        self._earlier: deque[_Step] = deque(maxlen=_MOST_UNDONE)
        for typo in typos.cells:
            self._now = _after(self._now, typo.typed_into)

    @property
    def recipe(self) -> Recipe:
        return self._now.recipe

    @property
    def problem(self) -> str:
        return self._now.problem

    @property
    def typos(self) -> Typos | None:
        _, typed, readable, problem = self._now
        if not problem:
            return None
        cells = [Typo("", 0, name, text) for name, text in typed.fields.items() if readable.fields.get(name) != text]
        cells += [typo for table in tables(typed.units) for typo in _typos_in(table, typed, readable)]
        return Typos(tuple(cells), typed.units)

    @property
    def can_undo(self) -> bool:
        return bool(self._earlier)

    def form(self, units: Units) -> RecipeForm:
        now = self._now
        if now.typed.units != units:
            self._now = now._replace(typed=now.typed.in_units(units), readable=now.readable.in_units(units))
        return self._now.typed

    def edit(self, change: FormChange) -> None:
        self._move_to(_after(self._now, change))

    def replace(self, recipe: Recipe) -> None:
        form = RecipeForm.of(recipe, self._now.typed.units)
        self._move_to(_Step(recipe, form, form))

    def undo(self) -> None:
        if self._earlier:
            self._now = self._earlier.pop()

    def _move_to(self, step: _Step) -> None:
        self._earlier.append(self._now)
        self._now = step


def _after(step: _Step, change: FormChange) -> _Step:
    typed = change(step.typed)
    try:
        return _Step(typed.recipe(), typed, typed)
    except InputError as error:
        problem = str(error)
    readable = change(step.readable)
    with suppress(InputError):
        # A typed figure that `readable` has taken into its recipe follows later edits, typo or no typo.
        taken = step.readable.fields.items() - readable.fields.items()
        fields = {name: text for name, text in typed.fields.items() if (name, text) not in taken}
        return _Step(readable.recipe(), replace(typed, start=readable.start, fields=fields), readable, problem)
    if any(len(rows) != len(step.typed.rows[table]) for table, rows in typed.rows.items()):
        # A row has no cell to wait in.
        raise InputError(problem)
    return step._replace(typed=typed, problem=problem)


def _typos_in(table: FormTable, typed: RecipeForm, readable: RecipeForm) -> Iterator[Typo]:
    pairs = zip(typed.rows[table.field], readable.rows[table.field], strict=True)
    for position, (row, was) in enumerate(pair for pair in pairs if table.ingredient(pair[1])):
        yield from (Typo(table.field, position, *cell) for cell in row.texts.items() if cell not in was.texts.items())
