"""A recipe as the text in the page's fields and tables, and back again."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, Final, NamedTuple

from ...data import limits
from ...errors import InputError
from ...wording import in_days
from .. import lexicon, quantities
from ..figures.estimates import (
    DEFAULT_BOIL_MINUTES,
    DEFAULT_EFFICIENCY,
    DEFAULT_MASH_CELSIUS,
    kg_per_litre,
    typical_values,
)
from ..figures.vitals import carried_over, check, vitals
from ..formats.fields import MAX_INGREDIENTS, tidy
from ..formats.process import BOIL_SHARES
from ..quantities import Quantity
from ..recipe import Extra, ExtraUse, Fermentable, Figures, Hop, HopUse, Recipe, Yeast
from ..units import Scale, Units
from .described import separated

NAME: Final = "name"
USE: Final = "use"
BOIL_LITRES: Final = "boil_litres"

_COLD_USES: Final = frozenset({HopUse.DRY_HOP, ExtraUse.PRIMARY, ExtraUse.SECONDARY})
_PPG: Final = Quantity("Extract", 0, 50, "from 0 to 50 points a pound a gallon", {"": 1, "ppg": 1})


class Cell(NamedTuple):
    field: str
    heading: str
    quantity: Quantity
    scale: Scale = Scale("")
    describes_the_kind: bool = False
    """Such a value belongs to the old ingredient when a row is given another name."""
    typical: str = ""
    """What a blank stands for, in a cell of the batch."""

    def show(self, value: float | None) -> str:
        if self.quantity is quantities.MINUTES and value is not None:
            return in_days(value / 1440) if value >= 1440 else self.scale.number(value)
        if self.quantity is quantities.ALPHA and value == 0:
            return "0"
        return self.scale.number(value, digits=4 if value >= self.scale.size else 3) if value else ""

    def read(self, text: str, was: float | None) -> float | None:
        """A cell that was not touched keeps its exact value, not the rounded one that it shows."""
        return was if text == self.show(was) else quantities.parse(text, self.quantity, self.scale.unit)

    def rewritten(self, text: str, was: float | None, other: "Cell") -> str:
        """`text` as `other`, the same cell in other units, would have it. What cannot be read keeps its old unit."""
        if other.scale == self.scale:
            return text
        try:
            return other.show(self.read(text, was))
        except InputError:
            return f"{text} {self.scale.unit}" if text.strip()[-1:].isdigit() else text


class Choice(NamedTuple):
    """A column that is picked from a list."""

    field: str
    heading: str
    options: Mapping[str, object]

    def show(self, value: object) -> str:
        return next((text for text, option in self.options.items() if option == value), "")


class Row(NamedTuple):
    texts: Mapping[str, str]
    """By column."""
    origin: Any = None
    """The ingredient that it began as, while it is still that kind of thing."""
    number: int = 0
    """Its name within its table, which stays the same when other rows are removed."""


def is_in_days(row: Row) -> bool:
    """Whether a bare number is taken for days, as a dry hop's is."""
    return row.texts.get(USE) in _COLD_USES


class FormTable(NamedTuple):
    field: str
    title: str
    kind: type[Fermentable] | type[Hop] | type[Yeast] | type[Extra]
    identify: Callable[[str], object]
    cells: tuple[Cell, ...]
    use: Choice | None = None

    def row(self, ingredient: Any = None) -> Row:
        shown = ingredient or self.kind("")
        texts = {NAME: shown.name} | {cell.field: cell.show(getattr(shown, cell.field)) for cell in self.cells}
        if self.use:
            texts[USE] = self.use.show(getattr(shown, self.use.field))
        if texts.get(USE) in _COLD_USES and texts["minutes"].isdecimal() and texts["minutes"] != "0":
            texts["minutes"] += " min"
        if isinstance(shown, Extra) and shown.items:
            texts["grams"] = f"{shown.items:.3g} item{'' if shown.items == 1 else 's'}"
        return Row(texts, ingredient)

    def ingredient(self, row: Row) -> Any:
        """None for a blank row."""
        name = tidy(row.texts[NAME])
        if not name and not any(row.texts[cell.field].strip() for cell in self.cells):
            return None
        name = name or "Unnamed"
        was, defaults = row.origin or self.kind(name), self.kind._field_defaults
        untouched = self.row(was).texts
        values: dict[str, Any] = {}
        if self.use:
            values[self.use.field] = self.use.options.get(row.texts[USE], defaults[self.use.field])
        try:
            for cell in (cell for cell in self.cells if row.texts[cell.field] != untouched[cell.field]):
                text = row.texts[cell.field]
                if self.kind is Extra and cell.field == "grams":
                    values["items"] = quantities.count(text)
                    text = "" if values["items"] is not None else text
                unit = "day" if cell.field == "minutes" and is_in_days(row) else cell.scale.unit
                value = quantities.parse(text, cell.quantity, unit)
                values[cell.field] = defaults[cell.field] if value is None else value
        except InputError as error:
            raise InputError(f"{name}: {error}") from error
        typed, amount = was._replace(name=name, **values), self.cells[0].field
        if isinstance(typed, Fermentable | Extra) and amount in values and quantities.is_volume(row.texts[amount]):
            values[amount] *= kg_per_litre(typed)
        return was._replace(name=name, **values)

    def typical(self, row: Row) -> dict[str, str]:
        """What each blank cell of the row stands for, or else a time's unit."""
        with suppress(InputError):
            values = typical_values(self.ingredient(row))
            blanks = {cell.field: cell.show(values.get(cell.field)) for cell in self.cells}
            return blanks | {"minutes": blanks.get("minutes") or ("days" if is_in_days(row) else "min")}
        return {}

    def rewritten(self, row: Row, other: "FormTable") -> Row:
        """What cannot be read keeps its old unit."""
        with suppress(InputError):
            if ingredient := self.ingredient(row):
                return other.row(ingredient)._replace(number=row.number)
        texts = {
            cell.field: cell.rewritten(row.texts[cell.field], getattr(row.origin, cell.field, None), twin)
            for cell, twin in zip(self.cells, other.cells, strict=True)
        }
        return row._replace(texts={**row.texts, **texts})

    def with_text(self, row: Row, column: str, text: str) -> Row:
        """Another ingredient's name clears what described the old one, unless that has been typed over."""
        texts, was = {**row.texts, column: text}, row.origin
        if is_in_days(row) != is_in_days(Row(texts)) and was and texts["minutes"] == self.row(was).texts["minutes"]:
            texts["minutes"] = ""  # Minutes in the kettle say nothing of days in the fermenter.
        if not was or lexicon.is_respelling(was.name, tidy(texts[NAME]), self.identify):
            return Row(texts, was, row.number)
        outdated = (
            cell.field
            for cell in self.cells
            if cell.describes_the_kind and texts[cell.field] == cell.show(getattr(was, cell.field))
        )
        return Row(texts | dict.fromkeys(outdated, ""), None, row.number)


_LATE: Final = Choice("is_late", "Added late", {"No": False, "Yes": True})


def _uses(kind: type[HopUse] | type[ExtraUse]) -> Choice:
    return Choice("use", "Use", {str(use): use for use in kind})


def batch_cells(units: Units) -> tuple[Cell, ...]:
    mash = Cell("mash_celsius", f"Mash ({units.temperature.unit})", quantities.MASH_CELSIUS, units.temperature)
    return (
        Cell("litres", f"Batch ({units.volume.unit})", quantities.LITRES, units.volume),
        Cell("efficiency", "Efficiency %", quantities.EFFICIENCY, typical=f"{DEFAULT_EFFICIENCY:g}"),
        mash._replace(typical=mash.show(DEFAULT_MASH_CELSIUS)),
        Cell("boil_minutes", "Boil (min)", quantities.BOIL_MINUTES, typical=f"{DEFAULT_BOIL_MINUTES:g}"),
    )


def boil_cell(units: Units) -> Cell:
    """Until it is typed in, it keeps its share of the batch."""
    size = quantities.LITRES._replace(label="Boil size")
    return Cell(BOIL_LITRES, f"Boil ({units.volume.unit})", size, units.volume, typical="Full")


def tables(units: Units) -> tuple[FormTable, ...]:
    grams = Cell("grams", units.hops.unit, quantities.GRAMS, units.hops)
    malt = (
        Cell("kg", units.malt.unit, quantities.KG, units.malt),
        Cell("lovibond", units.malt_colour.unit, quantities.LOVIBOND, units.malt_colour, True),
        Cell("ppg", "PPG", _PPG, describes_the_kind=True),
    )
    minutes = Cell("minutes", "Time", quantities.MINUTES)
    hops = (
        grams,
        minutes,
        Cell("alpha", "AA%", quantities.ALPHA, describes_the_kind=True),
        Cell("celsius", units.temperature.unit, quantities.CELSIUS, units.temperature),
    )
    yeast = (Cell("attenuation", "Attenuation %", quantities.ATTENUATION, describes_the_kind=True),)
    return (
        FormTable("fermentables", "Malt or sugar", Fermentable, lexicon.malt, malt, _LATE),
        FormTable("hops", "Hop", Hop, lexicon.hop, hops, _uses(HopUse)),
        FormTable("yeasts", "Yeast", Yeast, lexicon.yeast, yeast),
        FormTable("extras", "Fruit, spice or other", Extra, lexicon.extra, (grams, minutes), _uses(ExtraUse)),
    )


def _numbered(rows: Iterable[Row], first: int = 0) -> tuple[Row, ...]:
    return tuple(row._replace(number=number) for number, row in enumerate(rows, first))


@dataclass(frozen=True)
class RecipeForm:
    start: Recipe
    units: Units
    fields: Mapping[str, str]
    """The name and the batch cells; and the boil size and figures once they are typed in or cleared."""
    rows: Mapping[str, tuple[Row, ...]]
    """By each table's field."""

    @classmethod
    def of(cls, recipe: Recipe, units: Units) -> "RecipeForm":
        fields = {NAME: recipe.name}
        fields |= {cell.field: cell.show(getattr(recipe, cell.field)) for cell in batch_cells(units)}
        rows = {table.field: _numbered(map(table.row, getattr(recipe, table.field))) for table in tables(units)}
        return cls(recipe, units, fields, rows)

    def in_units(self, units: Units) -> "RecipeForm":
        fields = dict(self.fields)
        for cell, twin in zip(batch_cells(self.units), batch_cells(units), strict=True):
            fields[cell.field] = cell.rewritten(fields[cell.field], getattr(self.start, cell.field), twin)
        if BOIL_LITRES in fields:
            fields[BOIL_LITRES] = boil_cell(self.units).rewritten(fields[BOIL_LITRES], None, boil_cell(units))
        for name in fields.keys() & Figures._fields:
            with suppress(InputError):
                value = getattr(self.units.read_figures({name: fields[name]}), name)
                if value is not None and units.figure(name, value) != self.units.figure(name, value):
                    fields[name] = units.figure(name, value)
        rows = {
            table.field: tuple(table.rewritten(row, twin) for row in self.rows[table.field])
            for table, twin in zip(tables(self.units), tables(units), strict=True)
        }
        return RecipeForm(self.start, units, fields, rows)

    def text(self, field: str, recipe: Recipe) -> str:
        """The boil size and the stated figures follow `recipe` until they are typed in."""
        if field in self.fields:
            return self.fields[field]
        if field == BOIL_LITRES:
            return boil_cell(self.units).show(recipe.litres and recipe.boil_share and recipe.litres * recipe.boil_share)
        value = getattr(recipe.stated, field)
        return "" if value is None else self.units.figure(field, value)

    def with_field(self, field: str, text: str) -> "RecipeForm":
        form = self if field in Figures._fields else self._settled()
        return replace(form, fields={**form.fields, field: text})

    def with_rows(self, section: str, rows: Iterable[Row]) -> "RecipeForm":
        return replace(self._settled(), rows={**self.rows, section: tuple(rows)})

    def _settled(self) -> "RecipeForm":
        """With the typed figures taken into the recipe, so that they follow the edits made after them."""
        if self.fields.keys() & Figures._fields:
            with suppress(InputError):
                fields = {name: text for name, text in self.fields.items() if name not in Figures._fields}
                return replace(self, start=self.recipe(), fields=fields)
        return self

    def with_cell(self, table: FormTable, number: int, column: str, text: str | None) -> "RecipeForm":
        rows = self.rows[table.field]
        return self.with_rows(
            table.field, (table.with_text(row, column, text or "") if row.number == number else row for row in rows)
        )

    def with_added(self, table: FormTable, names: str) -> "RecipeForm":
        rows, added = self.rows[table.field], (table.row(table.kind(name)) for name in separated([tidy(names)]))
        return self.with_rows(table.field, (*rows, *_numbered(added, rows[-1].number + 1 if rows else 0)))

    def without_row(self, table: FormTable, number: int) -> "RecipeForm":
        return self.with_rows(table.field, (row for row in self.rows[table.field] if row.number != number))

    def recipe(self) -> Recipe:
        start, units = self.start, self.units
        changes: dict[str, Any] = {NAME: tidy(self.fields[NAME])}
        for cell in batch_cells(units):
            changes[cell.field] = cell.read(self.fields[cell.field], getattr(start, cell.field)) or None
        for table in tables(units):
            changes[table.field] = tuple(filter(None, map(table.ingredient, self.rows[table.field])))
            limits.check(len(changes[table.field]), MAX_INGREDIENTS, "ingredients of a kind in one recipe")
        if BOIL_LITRES in self.fields:
            changes["boil_share"] = self._boil_share(changes["litres"])
        recipe = start._replace(**changes)
        touched = {name: self.fields[name] for name in Figures._fields if name in self.fields}
        if recipe == start and not touched:
            return start
        before, now = vitals(start), vitals(recipe).computed
        # An edit that brings the ingredients nearer to a measured figure completes or corrects them.
        held = {
            name: given
            for name, given, was, is_now in zip(Figures._fields, before.stated, before.computed, now, strict=True)
            if name in start.measured and name not in touched and given is not None
            if was is None or is_now is None or abs(is_now - given) <= abs(was - given)
        }
        typed = units.read_figures(touched)._replace(**held)
        before = before._replace(stated=before.stated._replace(**dict.fromkeys(touched)))
        return check(carried_over(before, recipe, typed)._replace(notes=()))

    def _boil_share(self, batch: float | None) -> float | None:
        text = self.fields[BOIL_LITRES]
        if not (litres := boil_cell(self.units).read(text, None)) or not batch:
            return None
        if not BOIL_SHARES[0] <= litres / batch <= BOIL_SHARES[1]:
            raise InputError(f"Boil size “{text}” is impossible for a batch of {self.units.volume(batch)}.")
        return litres / batch
