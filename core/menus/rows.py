"""A tap list's rows, whatever they were read from: which are beers, and what their section says about them."""

from collections.abc import Sequence
from dataclasses import replace
from enum import StrEnum
from typing import Final

import numpy as np
import pandas as pd

from ..arrays import Flags, Floats
from ..catalogue import Catalogue, current
from ..catalogue.claims import ALCOHOL_FREE_ABV
from ..data import styles
from ..data.columns import ABV, BEER, BREWERY, STYLE
from ..data.tables.beer_table import BeerTable
from .words.kinds import mentioned
from .words.phrases import (
    heads_no_beer,
    heads_only,
    is_style,
    names_no_beer,
    says,
    says_brewery,
    says_only,
    style_described,
)

SECTION: Final = "section"
"""The heading above a row."""
STATUS: Final = "status"
DESCRIPTION: Final = "description"
VESSEL: Final = "vessel"
"""A `Vessel`, from the row's serving or its section."""
CURRENCY: Final = "currency"
"""The sign or word beside the menu's prices, such as "$", "€" or "kr"."""
FIRST_LINE: Final = "first_line"
LAST_LINE: Final = "last_line"
"""With `FIRST_LINE`, the lines of a text that a row came from, counted from 1. Its index is the line of its name."""


class Status(StrEnum):
    """Only a `BEER` is ranked. Cider, mead and seltzer count as beer, since the style table has them."""

    BEER = "beer"
    DOUBTFUL = "doubtful"
    NOT_BEER = "not beer"
    SOLD_OUT = "sold out"
    COMING_SOON = "coming soon"
    KEG = "keg"
    FLIGHT = "flight"


def with_status(table: BeerTable) -> BeerTable:
    """For a table with headings, where a row is a beer unless its style, name or section says otherwise."""
    texts = _texts(table.rows, BEER, BREWERY, STYLE, SECTION)
    statuses = [_status(*row) for row in zip(*texts, strict=True)]
    rows = completed(table.rows.assign(**{STATUS: statuses}), current())
    _, breweries, _, sections = texts
    makers = [own or (above if says_brewery(above) else None) for own, above in zip(breweries, sections, strict=True)]
    return replace(table, rows=_filled(rows, BREWERY, pd.Series(makers, dtype="str")))


def completed(rows: pd.DataFrame, catalogue: Catalogue, called_free: Sequence[bool] | bool = False) -> pd.DataFrame:
    """With the styles that descriptions give, and what follows from "alcohol-free" beside a row or above it."""
    rows = _filled(rows, STYLE, pd.Series(_styles(rows, catalogue), dtype="str"))
    return _as_alcohol_free(rows, _under_alcohol_free(rows, catalogue) | np.array(called_free), catalogue)


def _filled(rows: pd.DataFrame, column: str, cells: pd.Series) -> pd.DataFrame:
    return rows.assign(**{column: cells.array}) if cells.notna().any() else rows


def _status(name: str, brewery: str, style: str, section: str) -> Status:
    if says("flight", name) or says_only("flight", section):
        return Status.FLIGHT
    is_beer = is_style(style) if style else says_brewery(brewery)
    if not is_beer and (heads_no_beer(section) or names_no_beer(style or name)):
        return Status.NOT_BEER
    if says("keg", f"{name} {section}"):
        return Status.KEG
    if says("sold_out", f"{name} {section}"):
        return Status.SOLD_OUT
    return Status.COMING_SOON if says_only("coming_soon", section) else Status.BEER


def _under_alcohol_free(rows: pd.DataFrame, catalogue: Catalogue) -> Flags:
    """A heading that says nothing but "alcohol-free" makes its beers so, unless one of them is known not to be."""
    names, breweries, sections = _texts(rows, BEER, BREWERY, SECTION)
    printed, found = _printed_strengths(rows), np.zeros(len(rows), bool)
    for section in {section for section in set(sections) if heads_only("alcohol_free", section)}:
        under = np.flatnonzero([its == section for its in sections])
        least = [_least_strength(names[at], breweries[at], catalogue) for at in under[np.isnan(printed[under])]]
        found[under] = not (np.append(printed[under], least) > ALCOHOL_FREE_ABV).any()
    return found


def _as_alcohol_free(rows: pd.DataFrame, is_free: Flags, catalogue: Catalogue) -> pd.DataFrame:
    """The words allow up to 0.5%, so only the catalogue gives a strength. Any other beer says so in its style."""
    names, breweries, printed_styles, statuses = _texts(rows, BEER, BREWERY, STYLE, STATUS)
    strengths, kinds = _printed_strengths(rows), [style or None for style in printed_styles]
    for at in np.flatnonzero(is_free & np.isnan(strengths) & np.not_equal(statuses, Status.NOT_BEER)):
        if (least := _least_strength(names[at], breweries[at], catalogue)) <= ALCOHOL_FREE_ABV:
            strengths[at] = least
        else:
            kinds[at] = styles.resolve(f"alcohol-free {styles.resolve(kinds[at] or names[at]).name}").name
    return _filled(_filled(rows, ABV, pd.Series(strengths)), STYLE, pd.Series(kinds, dtype="str"))


def _printed_strengths(rows: pd.DataFrame) -> Floats:
    return rows.reindex(columns=[ABV])[ABV].to_numpy(float, copy=True)


def _least_strength(name: str, brewery: str, catalogue: Catalogue) -> float:
    """The catalogue's, for the beer or its alcohol-free twin: Heineken has one, and Duvel none. Otherwise NaN."""
    rows = [catalogue.match(name, brewery), catalogue.match(f"{name} 0.0", brewery, 0)]
    return round(float(catalogue.beers[ABV].iloc[[row for row in rows if row is not None]].min()), 2)


def _styles(rows: pd.DataFrame, catalogue: Catalogue) -> list[str | None]:
    """A description, or the heading "Cider", speaks only where neither the catalogue nor the name does."""
    found = []
    for name, brewery, style, description, status, section in zip(
        *_texts(rows, BEER, BREWERY, STYLE, DESCRIPTION, STATUS, SECTION), strict=True
    ):
        told = "Cider" if heads_only("cider", section) else description
        is_unplaced = told and not style and status != Status.NOT_BEER and "style" not in mentioned(name)
        described = style_described(told) if is_unplaced else None
        found.append(described if described and catalogue.match(name, brewery) is None else style or None)
    return found


def _texts(rows: pd.DataFrame, *columns: str) -> list[list[str]]:
    return [
        [cell if isinstance(cell, str) else "" for cell in rows.get(column, [""] * len(rows))] for column in columns
    ]
