"""A tap list in any form, as a table of beers."""

import re
from dataclasses import replace
from typing import Final

from ..data import limits, scans
from ..data.tables.beer_table import BeerTable, Choices, interpret
from ..data.tables.grid import OLD_EXCEL, Grid, read_grid, table_text
from ..data.tables.json_rows import json_document
from ..data.tables.unpack import is_zip, unpack
from ..errors import InputError
from ..progress import Progress, silent
from ..recommender.items.from_table import without_total
from ..recommender.items.index import ItemIndex
from . import scanned
from .nested_json import is_nested, nested_grid
from .pages import MAX_TAPS
from .price_columns import with_one_price
from .tap_tables import IGNORED, as_sections, is_table, tap_rows
from .text import read_menu
from .text.lines import check_length

SUFFIXES: Final = [*scans.SUFFIXES, "csv", "tsv", "txt", "json", "xlsx", "zip", "gz", "xz"]


def read_tap_list(
    data: bytes, items: ItemIndex, choices: Choices | None = None, progress: Progress = silent
) -> BeerTable:
    """From a menu's text, a table, JSON, a picture or a PDF: every row, beer or not, with its status."""
    has_headings = bool(choices and choices.headings)
    return beers_of(open_tap_list(data, items, has_headings=has_headings, progress=progress), choices)


def beers_of(opened: Grid | BeerTable, choices: Choices | None = None) -> BeerTable:
    return tap_rows(interpret(opened, choices, IGNORED), opened) if isinstance(opened, Grid) else opened


def open_tap_list(
    data: bytes, items: ItemIndex, *, has_headings: bool = False, progress: Progress = silent
) -> Grid | BeerTable:
    """A grid, for `interpret` and `tap_rows`, if the file has headings. Otherwise it is read as a menu."""
    if scans.is_scan(data):
        return scanned.read_scan(data, items.catalogue, progress)
    opened = _grid_or_text(data, has_headings=has_headings)
    if isinstance(opened, str):
        return without_total(read_menu(opened, items.catalogue))
    limits.check(len(opened.cells), MAX_TAPS, "beers in a tap list")
    # A Markdown table has a row of dashes under its headings.
    is_rule = [all(re.fullmatch("(:?-{2,}:?)?", cell) for cell in row) for row in opened.cells.head(1).to_numpy()]
    return with_one_price(replace(opened, cells=opened.cells[1:]) if any(is_rule) else opened)


def _grid_or_text(data: bytes, *, has_headings: bool) -> Grid | str:
    unpacked = unpack(data)
    if has_headings or is_zip(unpacked) or unpacked.startswith(OLD_EXCEL):
        return read_grid(data)
    text = table_text(unpacked)
    if not text.strip():
        raise InputError("The tap list is empty.")
    if "\x00" in text:
        return read_grid(data)
    # JSON that is copied from a chat or a manual comes between Markdown fences, or under a comment.
    bare = re.sub(r"\A(?:\s*+(?:```|//|#).*\n){1,5}|```\s*+\Z", "", text)
    if re.match(r'\s*(\[\s*[\[\]{]|\{\s*")', bare):
        document = json_document(bare)
        return nested_grid(document, MAX_TAPS) if is_nested(document) else read_grid(bare.encode("utf-8-sig"))
    if re.match(r"\s*<[?!a-zA-Z][^\n]*(xml|html|DOCTYPE)", text[:200]):
        raise InputError("This is a web page or an XML file, not a tap list. Copy its text and paste that.")
    if is_table(text):
        return read_grid(data)
    # Before `as_sections` splits every line into cells, which takes many times the text's memory.
    check_length(text)
    return as_sections(text)
