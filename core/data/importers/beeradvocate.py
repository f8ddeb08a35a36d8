"""BeerAdvocate's files: logs as CSV or as Python literals, ratings, dated reviews and the catalogue."""

import ast
import html
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import IO, Final

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.csv

from ...errors import InputError
from .. import logs, store
from ..columns import ABV, BEER, BEER_ID, BREWERY, BREWERY_ID, LOCATION, RATING, STYLE, TIME, USER

MAX_LINE_BYTES: Final = 1 << 20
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
    "review/profileName": USER,
    "user/profileName": USER,
    "review/time": TIME,
    "review/timeUnix": TIME,
    "beer/beerId": BEER_ID,
    "beer/name": BEER,
    "beer/brewerId": BREWERY_ID,
    "beer/style": STYLE,
    "beer/ABV": ABV,
    "review/overall": RATING,
}
_TEXT_COLUMNS: Final = (USER, BEER, BREWERY, STYLE, LOCATION)
LOG: Final = "log"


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
    skipped: int = 0
    """Rows that lacked something that every row needs."""
    pseudonymous: bool = False

    @property
    def notes(self) -> tuple[str, ...]:
        lacking = "a user, time, style or other needed value"
        return (f"{self.skipped:,} rows skipped for lacking {lacking}.",) if self.skipped else ()


def csv_kind(headings: list[str]) -> str | None:
    kind = next((name for name, kind in _KINDS.items() if kind.headings <= set(headings)), None)
    # Untappd's exports, among others, have a brewery's id and name too.
    return None if kind == store.BREWERIES and len(headings) > 2 else kind


def read_csv(stream: IO[bytes], headings: list[str], kind: str) -> Imported:
    """Streams a file in the source's own CSV, keeping each name once, so that huge logs fit in memory."""
    types = {heading: _CSV_COLUMNS[heading][1] for heading in headings if heading in _CSV_COLUMNS}
    batches = pyarrow.csv.open_csv(
        stream,
        read_options=pyarrow.csv.ReadOptions(block_size=1 << 24),
        parse_options=pyarrow.csv.ParseOptions(newlines_in_values=True),
        convert_options=pyarrow.csv.ConvertOptions(
            column_types=types, include_columns=list(types), null_values=[""], strings_can_be_null=True
        ),
    )
    return _tidy(batches.read_all().to_pandas().rename(columns=lambda heading: _CSV_COLUMNS[heading][0]), kind)


def from_openml(reviews: pd.DataFrame) -> Imported:
    known = reviews[[heading for heading in reviews if heading in _CSV_COLUMNS]]
    return _tidy(known.rename(columns=lambda heading: _CSV_COLUMNS[heading][0]), LOG)


def read_literals(stream: IO[bytes]) -> Imported:
    """Reads the log that has one Python dict literal a line."""
    from joblib import Parallel, delayed

    batches = Parallel(n_jobs=-1)(delayed(_parse_literals)(lines) for lines in _batches(stream))
    return _tidy(pa.concat_tables(batches).to_pandas(), LOG)


def _batches(stream: IO[bytes]) -> Iterator[list[bytes]]:
    while lines := list(islice(_lines(stream), 5000)):
        yield lines


def _lines(stream: IO[bytes]) -> Iterator[bytes]:
    while line := stream.readline(MAX_LINE_BYTES + 1):
        if len(line) > MAX_LINE_BYTES:
            raise InputError(f"A line is longer than the limit of {MAX_LINE_BYTES >> 20} MB.")
        if line.strip():
            yield line


def _parse_literals(lines: list[bytes]) -> pa.Table:
    reviews = pd.DataFrame(map(_parse_literal, lines), columns=list(dict.fromkeys(_LITERAL_KEYS.values())), dtype="str")
    return pa.table(
        {
            column: pa.array(values.mask(values == ""), pa.string()).dictionary_encode()
            if column in _TEXT_COLUMNS
            else pd.to_numeric(values, errors="coerce").astype(float)
            for column, values in reviews.items()
        }
    )


def _parse_literal(line: bytes) -> dict[str, str]:
    """Empty for a line that is no review, which is then counted as skipped."""
    try:
        review = ast.literal_eval(line.decode(errors="replace"))
        return {column: str(review[key]) for key, column in _LITERAL_KEYS.items() if review.get(key) is not None}
    except (ValueError, SyntaxError, TypeError, AttributeError, MemoryError, RecursionError):
        return {}


def _tidy(raw: pd.DataFrame, kind: str) -> Imported:
    needed = list(_KINDS[kind].needed)
    rows = raw.dropna(subset=needed)
    if rows.empty:
        raise InputError(f"No row has all of: {', '.join(needed)}.")
    for column in rows.columns.intersection(list(_TEXT_COLUMNS)).difference([USER]):
        rows[column] = _unescaped(rows[column])
    if TIME in rows:
        rows[TIME] = rows[TIME].to_numpy(np.int64).astype("datetime64[s]")
    pseudonymous = USER in rows and has_pseudonyms(rows)
    if kind == LOG:
        log = logs.arrange(rows)
        return Imported(log_name(log), log, len(raw) - len(rows), pseudonymous)
    kept = rows[[*needed, *_KINDS[kind].optional]].reset_index(drop=True)
    typed = kept.astype({column: logs.LAYOUT[column] for column in kept.columns})
    return Imported(kind, typed, len(raw) - len(rows), pseudonymous)


def _unescaped(names: pd.Series) -> pd.Series:
    coded = names.astype("category")
    clean = pd.Categorical([html.unescape(str(name)).strip() for name in coded.cat.categories])
    return pd.Series(clean.take(coded.cat.codes.to_numpy(), allow_fill=True), index=names.index)


def has_pseudonyms(rows: pd.DataFrame) -> bool:
    return bool(pd.Series(rows[USER].unique(), dtype="str").str.fullmatch(r"reviewer\d+").all())


def log_name(log: pd.DataFrame) -> str:
    if has_pseudonyms(log):
        return store.LOG_2008 if log[TIME].min().year == log[TIME].max().year == 2008 else store.LOG_THINNED
    return store.LOG_FULL if len(log) >= FULL_LOG_ROWS else store.LOG_EXTRACT
