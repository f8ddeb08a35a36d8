"""Imported data sets: one Parquet file each, which carries its own description."""

import hashlib
import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from typing import Final, NamedTuple

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from ..errors import StorageError
from .folder import flush_to_disk, home, workspace

FORMAT_VERSION: Final = 1

LOG_2008: Final = "log-2008"
LOG_THINNED: Final = "log-thinned"
LOG_FULL: Final = "log-full"
LOG_EXTRACT: Final = "log-extract"
RATINGS: Final = "ratings"
DATED_REVIEWS: Final = "dated-reviews"
BEERS: Final = "beers"
BREWERIES: Final = "breweries"
BREWERYDB: Final = "brewerydb"
BREWTOAD: Final = "brewtoad"
SHOP_LISTINGS: Final = "shop-listings"
CHECKINS: Final = "checkins"
BEERS_2019: Final = "beeradvocate-2019"
BEERS_2020: Final = "beers-2020"
REVIEWS_2020: Final = "reviews-2020"
BREWERSFRIEND: Final = "brewersfriend"
BREWERSFRIEND_RECIPES: Final = "brewersfriend-recipes"

LOGS: Final = (LOG_2008, LOG_THINNED, LOG_FULL, LOG_EXTRACT)

CATALOGUE: Final = "catalogue"
BEERADVOCATE_2020: Final = "beeradvocate-2020"
GROUPS: Final = {CATALOGUE: (BEERS, BREWERIES), BEERADVOCATE_2020: (REVIEWS_2020, BEERS_2020)}
"""The tables that a user sees, and removes, as one data set."""


@dataclass(frozen=True)
class Stored:
    """A data set's description. It changes when the rows do, so it can key a cache."""

    name: str
    rows: int
    size: int
    content_hash: str
    pseudonymous: bool
    """Whether its users have pseudonyms. One person has a different name in each kind of set."""


class _Version(NamedTuple):
    path: Path
    size: int
    inode: int
    changed: int


def path(name: str) -> Path:
    return _path(home(), name)


@cache
def _path(folder: Path, name: str) -> Path:
    return folder / "datasets" / f"{name}.parquet"


def group_of(name: str) -> str:
    return next((group for group, tables in GROUPS.items() if name in tables), name)


def has(name: str) -> bool:
    return path(name).is_file()


def describe(name: str) -> Stored:
    return _described(name, _version(name))


def content_hashes(names: Iterable[str]) -> dict[str, str]:
    return {name: describe(name).content_hash for name in names}


def left_out(name: str, used: int, why: str) -> tuple[str, ...]:
    """For `Results.left_out`, when training uses only so many of a set's rows."""
    rest = describe(name).rows - used
    return (f"{rest:,} rows of {name}, which {why}.",) if rest > 0 else ()


def _version(name: str) -> _Version:
    """Changes when the file does. Pages ask what is here on every rerun, so what was read is kept by it."""
    if not has(name):
        raise StorageError(f"The data set {name} is not here. `nextpint data list` says how to get it.")
    status = path(name).stat()
    return _Version(path(name), status.st_size, status.st_ino, status.st_mtime_ns)


@lru_cache(maxsize=64)
def _described(name: str, version: _Version) -> Stored:
    with _reading(name) as file:
        about = json.loads(file.metadata.metadata[b"nextpint"])
        if about["format"] > FORMAT_VERSION:
            raise StorageError(f"The data set {name} was stored by a newer Next Pint. Upgrade to read it.")
        return Stored(name, file.metadata.num_rows, version.size, about["content_hash"], about["pseudonymous"])


def load(name: str, columns: list[str] | None = None) -> pd.DataFrame:
    describe(name)
    with _reading(name) as file:
        rows: pd.DataFrame = file.read(columns).to_pandas()
    return rows


def verify(name: str) -> Stored:
    """`describe`, after checking every page of the file once."""
    return _verified(name, _version(name))


@lru_cache(maxsize=64)
def _verified(name: str, version: _Version) -> Stored:
    stored = _described(name, version)
    with _reading(name) as parquet:
        for _ in parquet.iter_batches():
            pass
    return stored


@contextmanager
def _reading(name: str) -> Iterator[pq.ParquetFile]:
    try:
        # ParquetFile, unlike read_table, does not import the slow-loading dataset layer.
        with pq.ParquetFile(path(name), page_checksum_verification=True) as file:
            yield file
    except (pa.ArrowException, OSError, ValueError, KeyError, TypeError) as error:
        raise StorageError(
            f"The stored data set {name} is damaged. Add or download it again, or run "
            f"`nextpint data remove {group_of(name)}`. The other data sets are not affected."
        ) from error


def save(name: str, rows: pd.DataFrame, *, pseudonymous: bool = False) -> Stored:
    about = {"format": FORMAT_VERSION, "content_hash": _content_hash(rows), "pseudonymous": pseudonymous}
    table = pa.Table.from_pandas(rows, preserve_index=False)
    table = table.replace_schema_metadata({**table.schema.metadata, b"nextpint": json.dumps(about)})
    with workspace(path(name).parent) as scratch:
        draft = scratch / name
        pq.write_table(table, draft, compression="zstd", write_page_checksum=True)
        flush_to_disk(draft)
        draft.replace(path(name))
    return describe(name)


def _content_hash(rows: pd.DataFrame) -> str:
    """Of the values, not the Parquet bytes, which differ between library versions."""
    digest = hashlib.sha256()
    for _, column in rows.items():
        hashable = column.map(repr) if column.dtype == object else column
        digest.update(pd.util.hash_pandas_object(hashable, index=False).to_numpy().tobytes())
    return digest.hexdigest()
