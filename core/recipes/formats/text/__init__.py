"""A recipe written as text: a magazine's or a forum's, a program's text export, or our own printout.

Lines become rows (`layout`), rows become ingredients, figures and steps (`reader`), and amounts become weights
(`amounts`). The recipe keeps its lines, each with what it was taken for, and says what it left out (`omissions`).
"""

import re
from collections import defaultdict
from typing import Final

from ....data import limits
from ....errors import InputError
from ... import lexicon
from ...quantities import GRAMS, KG, checked
from ...recipe import Fermentable, FermentationStep, Figures, Hop, MashStep, Process, ReadLine, Recipe, Yeast
from ...units import Units
from .. import process
from ..fields import CONTROLS, MAX_INGREDIENTS, tidy
from . import layout, omissions, wording
from .amounts import Scales
from .directions import HopStep
from .ingredients import Ingredient
from .layout import TextRow
from .reader import DIRECTIONS, HEADING, TextReader

MAX_CHARACTERS: Final = 60_000
MAX_LINES: Final = 2_000

_TERMINAL_COLOUR: Final = re.compile(r"\x1b\[[\d;]*m")
_WARMEST_FOR_A_LAGER: Final = 13


def read_text(text: str) -> Recipe | None:
    """None if the text holds no recipe."""
    limits.check(len(text), MAX_CHARACTERS, "characters in a recipe written as text")
    lines = [CONTROLS.sub(" ", _TERMINAL_COLOUR.sub("", line)) for line in text.splitlines()]
    limits.check(len(lines), MAX_LINES, "lines in a recipe written as text")
    rows = layout.rows(lines)
    reader = TextReader(rows)
    listings = [each for _, each in reader.listings]
    limits.check(len(listings), MAX_INGREDIENTS, "ingredients in a recipe written as text")
    stated = {name: value for name, (_, value) in reader.specifications.items()}
    is_brewing = [each for each in listings if each.is_known and isinstance(each.ingredient, Fermentable | Hop | Yeast)]
    if len(is_brewing) + len(stated.keys() & Figures._fields) < 2:
        return None

    written = [each.amounts[0].unit for each in listings if each.amounts]
    is_us = sum(unit in {"lb", "oz"} for unit in written) > sum(unit in {"kg", "g"} for unit in written)
    units = Units(us=is_us, ebc="ebc" in text.lower() and not is_us)
    completed = [each._replace(ingredient=_completed(each.ingredient, reader, stated)) for each in listings]
    recipe, ingredients = Scales(_outline(reader, stated), units, stated.get("grist_kg")).weigh(completed)
    _check_amounts(reader, ingredients)

    taken = _taken_for(reader, ingredients, units)
    by_line: dict[int, list[str]] = defaultdict(list)
    for row in rows:
        for position in row.lines:
            by_line[position].append(taken.get(row, ""))
    return recipe._replace(
        notes=(*recipe.notes, *omissions.notes(reader, rows, taken)),
        lines=tuple(ReadLine(lines[at].strip(), "; ".join(filter(None, each))) for at, each in by_line.items()),
    )


def _outline(reader: TextReader, stated: dict[str, float]) -> Recipe:
    """Everything but the ingredients."""
    steps = reader.directions.steps
    mash = tuple(each for each in steps if isinstance(each, MashStep))
    return Recipe(
        name=tidy(reader.name),
        litres=stated.get("litres"),
        efficiency=stated.get("efficiency"),
        boil_minutes=stated.get("boil_minutes"),
        stated=Figures(*map(stated.get, Figures._fields)),
        # A written gravity is the brewer's word, where a program's may be left over from an older version.
        measured=tuple(name for name in ("og", "fg") if name in stated),
        boil_share=process.boil_share(stated.get("litres"), stated.get("boil_litres")),
        mash_celsius=process.mash_celsius([(each.celsius, each.minutes) for each in mash]),
        process=Process(
            mash=mash,
            fermentation=tuple(each for each in steps if isinstance(each, FermentationStep)),
            carbonation=stated.get("carbonation"),
            chloride=stated.get("chloride"),
            sulphate=stated.get("sulphate"),
            directions=tuple(row.text for row, role in reader.roles.items() if role == DIRECTIONS),
        ),
    )


def _completed(ingredient: Ingredient, reader: TextReader, stated: dict[str, float]) -> Ingredient:
    """With what other rows say of it."""
    if isinstance(ingredient, Yeast):
        first = next((each for each in reader.directions.steps if isinstance(each, FermentationStep)), None)
        is_cold = first and first.name == "Primary" and (first.celsius or 99) <= _WARMEST_FOR_A_LAGER
        declared = "lager" if is_cold and not lexicon.yeast(ingredient.name) else ""
        return ingredient._replace(attenuation=ingredient.attenuation or stated.get("attenuation"), declared=declared)
    for step in reader.directions.steps:
        if isinstance(step, HopStep) and isinstance(ingredient, Hop):
            ingredient = step.applied_to(ingredient)
    return ingredient


def _check_amounts(reader: TextReader, ingredients: list[Ingredient]) -> None:
    for (row, _), each in zip(reader.listings, ingredients, strict=True):
        try:
            if isinstance(each, Fermentable):
                checked(each.kg, KG, row.text)
            elif not isinstance(each, Yeast):
                checked(each.grams, GRAMS, row.text)
        except InputError as error:
            raise InputError(f"Line {row.lines[0] + 1}: {error}") from error


def _taken_for(reader: TextReader, ingredients: list[Ingredient], units: Units) -> dict[TextRow, str]:
    found: dict[TextRow, list[str]] = defaultdict(list)
    for (row, _), ingredient in zip(reader.listings, ingredients, strict=True):
        found[row].append(wording.of_ingredient(ingredient, units))
    for name, (row, value) in reader.specifications.items():
        found[row].append(wording.of_specification(name, value, units))
    for row, positions in reader.steps:
        for position in positions:
            found[row].append(wording.of_step(reader.directions.steps[position], units))
    for row, role in reader.roles.items():
        if role != HEADING or row not in found:
            found[row].insert(0, role)
    return {row: "; ".join(each) for row, each in found.items()}
