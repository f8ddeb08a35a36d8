"""A recipe while it is being edited."""

from collections import deque
from typing import Final

from ..errors import InputError
from .recipe import Recipe
from .sheet import Sheet
from .units import Units

_MOST_UNDONE: Final = 100


class Draft:
    def __init__(self, recipe: Recipe) -> None:
        self.recipe = recipe
        """As the sheet last stood without a `problem`."""
        self.problem = ""
        self._sheet: Sheet | None = None
        self._earlier: deque[tuple[Recipe, str, Sheet | None]] = deque(maxlen=_MOST_UNDONE)

    @property
    def can_undo(self) -> bool:
        return bool(self._earlier)

    def sheet(self, units: Units) -> Sheet:
        if not self._sheet:
            self._sheet = Sheet.of(self.recipe, units)
        elif self._sheet.units != units:
            self._sheet = self._sheet.in_units(units)
        return self._sheet

    def edit(self, sheet: Sheet) -> None:
        """What was typed stays in the sheet even if it is impossible, so that it can be put right."""
        self.replace(self.recipe)
        self._sheet = sheet
        try:
            self.recipe = sheet.recipe()
        except InputError as error:
            self.problem = str(error)

    def replace(self, recipe: Recipe) -> None:
        self._earlier.append((self.recipe, self.problem, self._sheet))
        self.recipe, self.problem, self._sheet = recipe, "", None

    def undo(self) -> None:
        if self._earlier:
            self.recipe, self.problem, self._sheet = self._earlier.pop()
