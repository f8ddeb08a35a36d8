"""A menu's text as a table: pasted from a page, typed off a chalkboard, or read from a picture.

Lines are cut into parts, which the tagger groups into entries. Those stand in sections, and each gives a row.
"""

from collections.abc import Sequence
from typing import Final

import pandas as pd

from ...catalogue import Catalogue
from ...data import artifacts, limits
from ...data.columns import ABV, IBU, PRICE, SCORE
from ...data.tables.beer_table import BeerTable, note
from ...errors import InputError
from ..rows import CURRENCY, DESCRIPTION, FIRST_LINE, LAST_LINE, SECTION, STATUS, VESSEL, completed
from ..servings import SERVING, full_glass, vessel_of
from . import figures, items, tagger
from .lines import lines_of
from .naming import settled
from .parts import Part, parts_of
from .sections import in_sections
from .towns import with_town
from .twins import without_asides

MAX_PARTS: Final = 40_000


def read_menu(text: str, catalogue: Catalogue, bundle: artifacts.Bundle | None = None) -> BeerTable:
    """Every item that the text lists, beer or not, each with its `STATUS`. By default, with the tagger in use."""
    lines = lines_of(text, catalogue)
    parts = parts_of(lines, MAX_PARTS + 1)
    limits.check(len(parts), MAX_PARTS, "names and figures in a tap list")
    entries = tagger.entries(lines, parts, bundle or artifacts.current(tagger.PART)) if parts else []
    currency = figures.currency(parts, lines)
    entries = [with_town(entry, lines, catalogue) for entry in figures.with_glasses(entries, currency)]
    found = [
        item
        for entry, section in in_sections(entries, lines)
        if (item := items.listed(without_asides(entry, lines, catalogue), section, lines))
    ]
    if not found:
        raise InputError("No line names a beer. Put one on each line, as in: Guinness Draught, 4.2%, $7")
    distinct = items.merged(items.with_shared_prices(items.in_one_layout(found)))
    namings = settled([item.naming for item in distinct], catalogue)
    rows = [
        naming._replace(brewery=naming.brewery or item.section.brewery)._asdict() | _cells(item)
        for naming, item in zip(namings, distinct, strict=True)
    ]
    table = pd.DataFrame(rows, [item.name_line + 1 for item in distinct])
    table[CURRENCY] = currency
    table = completed(table, catalogue, [item.is_called_free for item in distinct])
    return BeerTable(table.dropna(axis="columns", how="all"), _notes(found, parts))


def _cells(item: items.Listed) -> dict[str, object]:
    price, serving = full_glass(item.offers) or (None, None)
    return {
        ABV: item.abv,
        IBU: item.ibu,
        SCORE: item.score,
        PRICE: price,
        SERVING: serving,
        VESSEL: vessel_of(serving or "") or item.section.vessel,
        SECTION: item.section.title or None,
        DESCRIPTION: item.description or None,
        STATUS: item.status,
        FIRST_LINE: item.lines[0] + 1,
        LAST_LINE: item.lines[-1] + 1,
    }


def _notes(found: Sequence[items.Listed], parts: Sequence[Part]) -> tuple[str, ...]:
    unused = {part.line for part in parts}.difference(*(item.lines for item in found))
    return (note("skipped as a heading or a remark", sorted(line + 1 for line in unused)),) if unused else ()
