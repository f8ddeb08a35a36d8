"""A recipe as the text in the page's fields and tables, and back again."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Final, NamedTuple

from ..data import limits
from ..errors import InputError
from . import lexicon, quantities
from .formats.fields import MAX_INGREDIENTS, tidy
from .quantities import Quantity
from .recipe import Extra, Fermentable, Figures, Hop, HopUse, Recipe, Yeast
from .units import Scale, Units
from .vitals import carried_over, check, vitals

Row = Mapping[str, Any]

ORIGIN: Final = "origin"
"""A hidden column: which of the recipe's ingredients a row began as."""
NAME: Final = "name"
USE: Final = "use"

_PPG: Final = Quantity("Extract", 0, 50, "from 0 to 50 points a pound a gallon", {"": 1, "ppg": 1})


class Cell(NamedTuple):
    field: str
    heading: str
    quantity: Quantity
    scale: Scale = Scale("")
    describes_the_kind: bool = False
    """Such a value belongs to the old ingredient when a row is given another name."""
    meaning: str = ""

    def show(self, value: float | None) -> str:
        if self.quantity is quantities.MINUTES and value is not None:
            return f"{value / 1440:.3g} days" if value >= 1440 else self.scale.number(value)
        return self.scale.number(value, digits=4) if value else ""

    def read(self, text: object, was: float | None) -> float | None:
        """A cell that was not touched keeps its exact value, not the rounded one that it shows."""
        written = text if isinstance(text, str) else ""
        return was if written == self.show(was) else quantities.parse(written, self.quantity, self.scale.unit)


class Table(NamedTuple):
    field: str
    title: str
    kind: type[Fermentable] | type[Hop] | type[Yeast] | type[Extra]
    identify: Callable[[str], object]
    cells: tuple[Cell, ...]

    def rows(self, recipe: Recipe) -> list[dict[str, Any]]:
        return [
            {ORIGIN: origin, NAME: each.name}
            | ({USE: str(each.use)} if isinstance(each, Hop) else {})
            | {cell.field: cell.show(getattr(each, cell.field)) for cell in self.cells}
            for origin, each in enumerate(getattr(recipe, self.field))
        ]

    @property
    def columns(self) -> list[str]:
        first, *others = (cell.field for cell in self.cells)
        return [NAME, first, *([USE] if self.kind is Hop else []), *others]


class Edited(NamedTuple):
    recipe: Recipe
    shows_stale_values: bool
    """Whether a renamed row still shows the colour or alpha acid of what it was."""


def batch_cells(units: Units) -> tuple[Cell, ...]:
    return (
        Cell("litres", f"Batch ({units.volume.unit})", quantities.LITRES, units.volume),
        Cell("efficiency", "Efficiency (%)", quantities.EFFICIENCY),
        Cell("boil_minutes", "Boil (min)", quantities.BOIL_MINUTES),
    )


def tables(units: Units) -> tuple[Table, ...]:
    grams = Cell("grams", units.hops.unit, quantities.GRAMS, units.hops)
    malt = (
        Cell("kg", units.malt.unit, quantities.KG, units.malt),
        Cell("lovibond", units.malt_colour.unit, quantities.LOVIBOND, units.malt_colour, True),
        Cell("ppg", "PPG", _PPG, describes_the_kind=True, meaning="Gravity points a pound a US gallon"),
    )
    hops = (
        grams,
        Cell("minutes", "Min", quantities.MINUTES, meaning="Minutes, or days as in “3 days”"),
        Cell("alpha", "AA%", quantities.ALPHA, describes_the_kind=True, meaning="Alpha acid"),
        Cell("celsius", units.temperature.unit, quantities.CELSIUS, units.temperature, meaning="Of the whirlpool"),
    )
    yeast = (Cell("attenuation", "Attenuation %", quantities.ATTENUATION, describes_the_kind=True),)
    return (
        Table("fermentables", "Malt or sugar", Fermentable, lexicon.malt, malt),
        Table("hops", "Hop", Hop, lexicon.hop, hops),
        Table("yeasts", "Yeast", Yeast, lexicon.yeast, yeast),
        Table("extras", "Fruit, spice or other", Extra, lexicon.extra, (grams,)),
    )


def edited(original: Recipe, fields: Mapping[str, str], rows: Mapping[str, Sequence[Row]], units: Units) -> Edited:
    """`fields` holds the name, the batch cells and any figures typed to replace the recipe's own."""
    changes: dict[str, Any] = {NAME: tidy(fields[NAME])}
    for cell in batch_cells(units):
        changes[cell.field] = cell.read(fields[cell.field], getattr(original, cell.field)) or None
    stale = False
    for table in tables(units):
        limits.check(len(rows[table.field]), MAX_INGREDIENTS, "ingredients of a kind in one recipe")
        read = [each for row in rows[table.field] if (each := _ingredient(table, row, getattr(original, table.field)))]
        changes[table.field] = tuple(ingredient for ingredient, _ in read)
        stale |= any(was_renamed for _, was_renamed in read)
    recipe, typed = original._replace(**changes), units.read_figures({name: fields[name] for name in Figures._fields})
    if recipe == original and typed == Figures():
        return Edited(original, False)
    return Edited(check(carried_over(vitals(original), recipe, typed)._replace(notes=())), stale)


def _ingredient(table: Table, row: Row, originals: Sequence[Any]) -> tuple[Any, bool] | None:
    name = tidy(row[NAME]) if isinstance(row[NAME], str) else ""
    if not name and not any(isinstance(row[cell.field], str) and row[cell.field].strip() for cell in table.cells):
        return None
    name = name or "Unnamed"
    was = dict(enumerate(originals)).get(row[ORIGIN], table.kind(name))
    renamed = table.identify(name) != table.identify(was.name)
    base = table.kind(name) if renamed else was._replace(name=name)
    values: dict[str, Any] = {USE: HopUse(row[USE])} if isinstance(row.get(USE), str) else {}
    try:
        for cell in table.cells:
            old = getattr(was, cell.field)
            value = cell.read(row[cell.field], old)
            forgotten = value is None or (renamed and cell.describes_the_kind and value == old)
            values[cell.field] = table.kind._field_defaults[cell.field] if forgotten else value
    except InputError as error:
        raise InputError(f"{name}: {error}") from error
    return base._replace(**values), renamed
