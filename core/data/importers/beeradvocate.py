"""BeerAdvocate's files: logs as CSV or as Python literals, ratings, dated reviews and the catalogue."""

import ast
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice, takewhile
from typing import IO, Final

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.csv

from ...errors import InputError
from .. import limits, logs, mojibake, store
from ..columns import ABV, BEER, BEER_ID, BREWERY, BREWERY_ID, LOCATION, RATING, STYLE, TIME, USER
from ..text import clean_name

FULL_LOG_ROWS: Final = 1_000_000
"""A log with real names and fewer rows than this is an extract, and must not replace the whole one."""

_NAMES = pa.dictionary(pa.int32(), pa.string())
_CSV_COLUMNS: Final = {
    "review_profilename": (USER, _NAMES),
    "review_time": (TIME, pa.float64()),
    "beer_beerid": (BEER_ID, pa.float64()),
    "beer_id": (BEER_ID, pa.float64()),
    "beer_name": (BEER, _NAMES),
    "brewery_id": (BREWERY_ID, pa.float64()),
    "brewery_name": (BREWERY, _NAMES),
    "beer_style": (STYLE, _NAMES),
    "beer_abv": (ABV, pa.float32()),
    "review_overall": (RATING, pa.float32()),
    "user_location": (LOCATION, _NAMES),
}
_LITERAL_KEYS: Final = {
    USER: (b"review/profileName", b"user/profileName"),
    TIME: (b"review/time", b"review/timeUnix"),
    BEER_ID: (b"beer/beerId", b""),
    BEER: (b"beer/name", b""),
    BREWERY_ID: (b"beer/brewerId", b""),
    STYLE: (b"beer/style", b""),
    ABV: (b"beer/ABV", b""),
    RATING: (b"review/overall", b""),
}
"""Each column's key in the whole log, and in the course extract where that differs."""
_KEY_AND_VALUE: Final = re.compile(
    rb"""['"]([\w/]++)['"]: *+[ub]?('[^'\\]*+(?:\\.[^'\\]*+)*+'|"[^"\\]*+(?:\\.[^"\\]*+)*+"|-?[\d.]++(?=L?[,} ]))"""
)
_TEXT_COLUMNS: Final = (USER, BEER, BREWERY, STYLE, LOCATION)
LOG: Final = "log"
_UNIX_SECONDS: Final = (2e8, 4e9)


@dataclass(frozen=True)
class _Kind:
    headings: frozenset[str]
    """What its header has, at least."""
    needed: tuple[str, ...]
    """Columns without which a row is skipped."""
    optional: tuple[str, ...] = ()


# The first match wins: a log also has the headings of the kinds after it.
_KINDS: Final = {
    LOG: _Kind(frozenset({"review_profilename", "review_time", "beer_style", "beer_beerid"}), (USER, TIME, STYLE)),
    store.RATINGS: _Kind(frozenset({"review_profilename", "beer_beerid", "review_overall"}), (USER, BEER_ID, RATING)),
    store.DATED_REVIEWS: _Kind(frozenset({"beer_beerid", "review_time", "review_overall"}), (BEER_ID, TIME), (RATING,)),
    store.BEERS: _Kind(
        frozenset({"beer_id", "brewery_id", "beer_name", "beer_style", "beer_abv"}),
        (BEER_ID, BREWERY_ID, BEER, STYLE),
        (ABV,),
    ),
    store.BREWERIES: _Kind(frozenset({"brewery_id", "brewery_name"}), (BREWERY_ID, BREWERY)),
}


@dataclass(frozen=True)
class Imported:
    name: str
    rows: pd.DataFrame
    notes: tuple[str, ...] = ()
    """What was skipped."""
    pseudonymous: bool = False


def csv_kind(headings: list[str]) -> str | None:
    kind = next((name for name, kind in _KINDS.items() if kind.headings <= set(headings)), None)
    # Untappd's exports, among others, have a brewery's id and name too.
    return None if kind == store.BREWERIES and len(headings) > 2 else kind


def columns_read(headings: list[str]) -> dict[str, str]:
    """Our column to its heading in the source's own CSV."""
    return {_CSV_COLUMNS[heading][0]: heading for heading in headings if heading in _CSV_COLUMNS}


def read_csv(stream: IO[bytes], headings: list[str]) -> Imported:
    """Reads the rows under the header of a file in the source's own CSV."""
    return _read_rows(stream, headings, pyarrow.csv.ParseOptions(newlines_in_values=True))


def read_arff(stream: IO[bytes]) -> Imported:
    """Reads OpenML's copy of the log."""
    header = takewhile(lambda line: not line.lower().startswith(b"@data"), _lines(stream))
    headings = [found[1].decode() for line in header if (found := re.match(rb"(?i)@attribute\s+['\"]?(\w+)", line))]
    dialect = pyarrow.csv.ParseOptions(quote_char="'", escape_char="\\", invalid_row_handler=_skip_comments)
    return _read_rows(stream, headings, dialect, missing="?")


def _skip_comments(row: pyarrow.csv.InvalidRow) -> str:
    return "skip" if row.text.startswith("%") else "error"


def _read_rows(
    stream: IO[bytes], headings: list[str], dialect: pyarrow.csv.ParseOptions, missing: str = ""
) -> Imported:
    """Streams, and keeps each name once, so that huge logs fit in memory."""
    if (kind := csv_kind(headings)) is None:
        raise InputError("It does not have BeerAdvocate's columns.")
    types = {heading: _CSV_COLUMNS[heading][1] for heading in headings if heading in _CSV_COLUMNS}
    reader = pyarrow.csv.open_csv(
        stream,
        pyarrow.csv.ReadOptions(block_size=1 << 24, column_names=headings),
        dialect,
        pyarrow.csv.ConvertOptions(
            column_types=types, include_columns=list(types), null_values=["", missing], strings_can_be_null=True
        ),
    )
    rows = _joined(pa.Table.from_batches([batch]) for batch in reader)
    return _tidy(rows.rename(columns=lambda heading: _CSV_COLUMNS[heading][0]), kind)


def _joined(tables: Iterable[pa.Table]) -> pd.DataFrame:
    kept, count = [], 0
    for table in tables:
        count += len(table)
        limits.check(count, limits.MAX_SOURCE_ROWS, "rows")
        kept.append(table)
    if not count:
        raise InputError("It has no rows.")
    rows: pd.DataFrame = pa.concat_tables(kept).to_pandas()
    return rows


def read_literals(stream: IO[bytes]) -> Imported:
    """Reads the log that has one Python dict literal a line. A line that is no review is counted as skipped."""
    return _tidy(_joined(map(_parse_literals, _batches(stream))), LOG)


def _batches(stream: IO[bytes]) -> Iterator[list[bytes]]:
    while lines := list(islice(_lines(stream), 50_000)):
        yield lines


def _lines(stream: IO[bytes]) -> Iterator[bytes]:
    while line := stream.readline(limits.MAX_LINE_CHARACTERS + 1):
        limits.check(len(line), limits.MAX_LINE_CHARACTERS, "characters on a line")
        if line.strip():
            yield line


def _parse_literals(lines: list[bytes]) -> pa.Table:
    """Each line is only cut into keys and values, as evaluating its text would take most of the time."""
    reviews = [dict(_KEY_AND_VALUE.findall(line)) for line in lines]
    columns = {}
    for column, (key, other_key) in _LITERAL_KEYS.items():
        literals = pa.array([review.get(key) or review.get(other_key) for review in reviews], pa.binary())
        coded = literals.dictionary_encode()
        values = pd.Series(map(_evaluated, coded.dictionary.to_pylist()), dtype="str")
        if column in _TEXT_COLUMNS:
            columns[column] = pa.array(values, pa.string()).take(coded.indices).dictionary_encode()
        else:
            columns[column] = pa.array(pd.to_numeric(values, errors="coerce").astype(float)).take(coded.indices)
    return pa.table(columns)


def _evaluated(literal: bytes) -> str | None:
    text = literal.decode(errors="replace")
    if text[0] in "'\"" and "\\" not in text:
        return text[1:-1] or None
    try:
        return str(ast.literal_eval(text))
    except (ValueError, SyntaxError):
        return None


def _tidy(raw: pd.DataFrame, kind: str) -> Imported:
    needed = list(_KINDS[kind].needed)
    rows = raw.assign(**{name: _cleaned(raw[name]) for name in _TEXT_COLUMNS if name in raw}).dropna(subset=needed)
    if rows.empty:
        raise InputError(f"No row has all of: {', '.join(needed)}.")
    skipped = len(raw) - len(rows)
    notes = (f"Rows skipped for lacking one of {', '.join(needed)}: {skipped:,}.",) if skipped else ()
    if (rows.filter([BEER_ID, BREWERY_ID]) % 1 > 0).any(axis=None):
        raise InputError("Its ids are not whole numbers.")
    if np.isinf(rows.filter([RATING, ABV]).to_numpy()).any():
        raise InputError("It has an infinite rating or ABV.")
    if TIME in rows:
        if not rows[TIME].between(*_UNIX_SECONDS).all():
            raise InputError("Its review times are not Unix seconds.")
        rows[TIME] = rows[TIME].to_numpy(np.int64).astype("datetime64[s]")
    if kind == LOG:
        return as_imported_log(logs.arrange(rows), notes)
    kept = rows[[*needed, *_KINDS[kind].optional]].reset_index(drop=True)
    typed = kept.astype({column: logs.LAYOUT[column] for column in kept.columns})
    return Imported(kind, typed, notes, USER in rows and has_pseudonyms(rows[USER]))


def _cleaned(names: pd.Series) -> pd.Series:
    coded = names.astype("category")
    clean = pd.Categorical([clean_name(mojibake.repair(str(name))) for name in coded.cat.categories])
    return pd.Series(clean.take(coded.cat.codes.to_numpy(), allow_fill=True), index=names.index)


def has_pseudonyms(users: pd.Series) -> bool:
    return bool(pd.Series(users.unique(), dtype="str").str.fullmatch(r"reviewer\d+").all())


def as_imported_log(log: pd.DataFrame, notes: tuple[str, ...]) -> Imported:
    """Names a log by its content."""
    if not has_pseudonyms(log[USER]):
        return Imported(store.LOG_FULL if len(log) >= FULL_LOG_ROWS else store.LOG_EXTRACT, log, notes)
    within_2008 = log[TIME].min().year == log[TIME].max().year == 2008
    return Imported(store.LOG_2008 if within_2008 else store.LOG_THINNED, log, notes, pseudonymous=True)
