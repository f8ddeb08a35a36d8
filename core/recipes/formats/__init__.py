"""Recipe files, known by their content.

Each format is one module with a `NAME`, a `read` for one recipe, and a `find` (XML) or an `is_recipe` (JSON).
"""

import re
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from typing import Final, NamedTuple

from ...data import limits, scans
from ...data.json_text import parse_json
from ...data.text import decode
from ...errors import InputError
from ..figures.vitals import check
from ..recipe import Recipe, SourceRecord
from . import beerjson, beersmith, beerxml, brewfather, source
from .loose_xml import parse_xml

MAX_RECIPES: Final = 10_000
MAX_INGREDIENTS_IN_FILE: Final = 200_000

_XML_FORMATS: Final = (beersmith, beerxml)
"""The first that finds a recipe reads the file: both have an element called Recipe."""
_JSON_FORMATS: Final = (brewfather, beerjson)
_JSON: Final = re.compile(r'\s*(?:\{|\[\s*(?:[\[\]{"\d]|$))')
"""A forum's "[b]" is not JSON."""
_XML: Final = re.compile(r"<\?xml|<recipes?[\s>]|\A<(?!html|div|p\b|h\d|b>|strong|ul|table)", re.IGNORECASE)
"""Text copied from a web page may still have its tags."""
_NO_RECIPE: Final = (
    "There is no whole recipe in this file. It should be BeerXML, BeerJSON, Brewfather JSON, BeerSmith .bsmx, or text "
    "with ingredients and their amounts, as in “4.5 kg Pilsner malt”."
)

_Unread = tuple[Callable[[], Recipe], Callable[[], SourceRecord]]


class RecipeFile(NamedTuple):
    recipes: list[Recipe]
    skipped: list[str]
    """Why each of a library's other recipes could not be read."""


def read_recipes(data: bytes, *, for_export: bool = True) -> RecipeFile:
    """At least one recipe, or an InputError that names the cause. Only an export needs each one's `source`."""
    limits.check_size(len(data))
    if scans.is_scan(data):
        from .text.layout import COLUMN_MARKS

        return _in_text(scans.text_in(data, marks=COLUMN_MARKS))
    # Text copied from a forum or a README comes in a code fence.
    text = decode(data).strip("\ufeff \t\r\n").removeprefix("```json").strip("`")
    if not text:
        raise InputError("The file is empty.")
    is_json = _JSON.match(text)
    if not is_json and not _XML.search(text):
        return _in_text(text)
    unread = list(islice(_in_json(parse_json(text)) if is_json else _in_xml(text), MAX_RECIPES + 1))
    if not unread:
        raise InputError(_NO_RECIPE)
    limits.check(len(unread), MAX_RECIPES, "recipes")

    found, ingredients = RecipeFile([], []), 0
    for number, (read, packed) in enumerate(unread, 1):
        try:
            recipe = read()._replace(source=packed()) if for_export else read()
            found.recipes.append(_usable(recipe))
        except InputError as error:
            found.skipped.append(f"Recipe {number} of {len(unread)}: {error}" if len(unread) > 1 else str(error))
        else:
            ingredients += len(recipe.ingredients)
            limits.check(ingredients, MAX_INGREDIENTS_IN_FILE, "ingredients")
    if not found.recipes:
        raise InputError(found.skipped[0])
    return found


def _in_text(text: str) -> RecipeFile:
    """Unlike a program's file, text that lacks a batch size is kept, for the brewer to complete."""
    # Late, as its patterns take a while to compile.
    from .text import read_text

    if not (recipe := read_text(text)):
        raise InputError(_NO_RECIPE)
    return RecipeFile([_usable(recipe) if recipe.litres else recipe], [])


def _usable(recipe: Recipe) -> Recipe:
    try:
        if recipe.is_empty:
            raise InputError("The recipe has no ingredients and no figures.")
        return check(recipe)
    except InputError as error:
        raise InputError(f"{recipe.name}: {error}" if recipe.name else str(error)) from error


def _in_xml(text: str) -> Iterator[_Unread]:
    if "</" in text:
        root = parse_xml(text)
        for each in _XML_FORMATS:
            if elements := each.find(root):
                yield from (
                    (partial(each.read, element), partial(source.of_xml, each.NAME, element)) for element in elements
                )
                return


def _in_json(value: object) -> Iterator[_Unread]:
    """Recipes come alone, in lists, and inside batches and whole-account exports."""
    if isinstance(value, dict):
        reader = next((each for each in _JSON_FORMATS if each.is_recipe(value)), None)
        if reader:
            yield partial(reader.read, value), partial(source.of_json, reader.NAME, value)
            return
    for inner in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
        if isinstance(inner, dict | list):
            yield from _in_json(inner)
