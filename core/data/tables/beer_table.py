"""A history, log or tap list: a user's table under our column names, typed."""

import unicodedata
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Final

import pandas as pd

from ...errors import InputError
from ...wording import counted
from .. import logs
from ..columns import ABV, BEER, BEER_ID, BREWERY_ID, IBU, PRICE, RATING, SCORE, STYLE, TIME, USER
from ..text import clean_name
from . import numbers
from .column_use import Choices as Choices
from .column_use import ColumnUse, MissingColumnsError, match_headings
from .dates import date_texts, holds_clocks, parse_dates, with_clocks
from .grid import Grid
from .headings import LABELS, heading_key, heading_words, headings_for

STRONGEST_ABV: Final = 70
SOLE_USER: Final = "you"
"""The user of a table that has no user column."""

_CLOCK_WORDS: Final = frozenset({"time", "hour", "clock", "zeit", "uhrzeit", "heure", "hora", "tijd"})
_FIGURES: Final[dict[str, tuple[Callable[[str], float], float]]] = {
    ABV: (numbers.parse_number, STRONGEST_ABV),
    IBU: (numbers.parse_number, 3000),
    RATING: (numbers.parse_rating, 1000),
    SCORE: (numbers.parse_number, 5),
    PRICE: (numbers.parse_price, 1e7),
    BEER_ID: (numbers.parse_id, 2e9),
    BREWERY_ID: (numbers.parse_id, 2e9),
}
"""Each numeric column's parser and largest possible value."""


@dataclass(frozen=True)
class BeerTable:
    rows: pd.DataFrame
    """Only the columns that the file has, in file order, indexed by line number. Empty cells are NaN."""
    notes: tuple[str, ...] = ()
    """Every row that was skipped and every value that was not understood, counted. Show these."""
    columns: ColumnUse | None = None
    """None unless it was read from a table with headings. Show this too."""

    def having(self, *needed: str) -> "BeerTable":
        """The rows that have all of these columns filled in, with the others counted in `notes`."""
        if absent := [LABELS[column] for column in needed if column not in self.rows]:
            problem = f"No column was recognised as the {' or the '.join(absent)}."
            raise MissingColumnsError(" ".join([problem, *self.notes, str(self.columns or "")]).strip())
        rows, notes = self.rows, list(self.notes)
        for column in needed:
            notes += _note(rows.index[rows[column].isna()], f"skipped for having no {LABELS[column]}")
            rows = rows[rows[column].notna()]
        if rows.empty:
            wanted = " and ".join(f"a {LABELS[column]}" for column in needed)
            raise InputError(" ".join([f"No row has {wanted}.", *self.notes]))
        return replace(self, rows=rows, notes=tuple(notes))

    def as_log(self) -> "BeerTable":
        """In the layout of `logs`, with types."""
        dated = self.having(TIME, STYLE, *([USER] if USER in self.rows else []))
        rows = dated.rows if USER in self.rows else dated.rows.assign(**{USER: SOLE_USER})
        return replace(dated, rows=logs.with_types(logs.arrange(rows)))


def interpret(grid: Grid, choices: Choices | None = None, ignore: Collection[str] = ()) -> BeerTable:
    """Names and types the columns that we have a use for, less those in `ignore`, and drops the rest."""
    if grid.cells.empty and not grid.overlong:
        raise InputError("No row was found under the headings.")
    choices = choices or Choices()
    notes = _note(grid.overlong, "skipped for having more cells than there are headings")
    columns = {}
    used = match_headings(grid, choices, ignore)
    clock = _clock_heading(grid, used.values()) if TIME in used else None
    date_parts: list[str] = []
    if TIME not in {*used, *ignore, *choices.headings}:
        notes += [
            f"“{heading}” was not used, as “{filled.iloc[0][:40]}” is not a date."
            for heading in headings_for(TIME, grid.cells.columns.tolist())
            if len(filled := grid.cells[heading][grid.cells[heading] != ""]) and heading not in used.values()
        ]
    for column, heading in used.items():
        texts = grid.cells[heading]
        if column == TIME:
            texts, date_parts = date_texts(grid.cells, heading)
            values = parse_dates(texts, choices.day_first)
            values = with_clocks(values, grid.cells[clock]) if clock else values
        elif column in _FIGURES:
            values = _figures(texts, column)
        else:
            names = _each_distinct(texts, clean_name).astype("str")
            columns[column] = names if column == BEER else _one_spelling(names)
            if column == USER:
                respelled = names.index[names.notna() & (names != columns[USER])]
                notes += _note(respelled, "joined to a user whose name differs only in case or a full stop")
            continue
        unread = texts[values.isna() & (texts != "")]
        if len(unread) and len(unread := unread[~_each_distinct(unread, numbers.is_blank).astype(bool)]):
            label = LABELS.get(column, "id")
            notes += _note(
                unread.index, f"with the {label} left blank, as “{unread.iloc[0][:40]}” is not a possible one"
            )
        # Untappd writes 0 for a check-in with no rating. In anyone's own sheet, 0 is a rating.
        zero_is_blank = column in (IBU, SCORE) or (column == RATING and heading_key(heading) == "ratingscore")
        columns[column] = values.mask(values == 0) if zero_is_blank else values
    if USER in columns and columns[USER].isna().all():
        del columns[USER], used[USER]
    unused = tuple(heading for heading in grid.cells.columns if heading not in {*used.values(), clock, *date_parts})
    return BeerTable(pd.DataFrame(columns, index=grid.cells.index), tuple(notes), ColumnUse(used, unused))


def _clock_heading(grid: Grid, used: Collection[str]) -> str | None:
    """Of a separate column of times of day."""
    named = (
        each for each in grid.cells.columns if each not in used and not _CLOCK_WORDS.isdisjoint(heading_words(each))
    )
    return next((heading for heading in named if holds_clocks(grid.cells[heading])), None)


def _figures(texts: pd.Series, column: str) -> pd.Series:
    parse, highest = _FIGURES[column]
    values = _each_distinct(texts, parse).astype(float)
    if column == RATING:
        numbers.check_one_scale(texts)
    if column == ABV:
        values = numbers.as_percent(values, texts)
    return values.where(values.between(-highest if column == RATING else 0, highest))


def _one_spelling(names: pd.Series) -> pd.Series:
    """Gose, gose and GOSE are one name, spelled as it most often is."""
    counts = names.value_counts()
    commonest: dict[str, str] = {}
    spellings = {
        name: commonest.setdefault(unicodedata.normalize("NFKC", name).casefold().rstrip("."), name)
        for _, name in sorted(zip((-counts).tolist(), counts.index.tolist(), strict=True))
    }
    return names if len(commonest) == len(spellings) else names.map(spellings).astype("str")


def _each_distinct(texts: pd.Series, convert: Callable[[str], object]) -> pd.Series:
    codes, distinct = texts.factorize(use_na_sentinel=False)
    converted: list[Any] = [convert(str(text)) for text in distinct.tolist()]
    return pd.Series(converted).take(codes).set_axis(texts.index)


def note(remark: str, lines: Sequence[int], noun: str = "line", place: str = "line") -> str:
    """Counts the lines that `remark` is about, and names the first few."""
    where = ", ".join(map(str, lines[:5])) + (", …" if len(lines) > 5 else "")
    return f"{counted(len(lines), noun)} {remark} ({place}{'s' if len(lines) > 1 else ''} {where})."


def _note(lines: Iterable[int], remark: str) -> list[str]:
    """A DataFrame's rows have no lines, and its index is named so."""
    return (
        [note(remark, listed, "row", "row" if getattr(lines, "name", None) == "row" else "line")]
        if (listed := list(lines))
        else []
    )
