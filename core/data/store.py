"""Imported data sets: one Parquet file each, which carries its own description."""

import hashlib
import json
from dataclasses import dataclass
from pathlib import Path
from typing import Final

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

LOGS: Final = (LOG_2008, LOG_THINNED, LOG_FULL, LOG_EXTRACT)


@dataclass(frozen=True)
class Stored:
    """A data set's description. It changes when the rows do, so it can key a cache."""

    name: str
    rows: int
    size: int
    content_hash: str
    pseudonymous: bool
    """Whether its users have pseudonyms. One person has a different name in each kind of set."""


def path(name: str) -> Path:
    return home() / "datasets" / f"{name}.parquet"


def has(name: str) -> bool:
    return path(name).is_file()


def describe(name: str) -> Stored:
    if not has(name):
        raise StorageError(f"The data set {name} is not here. `nextpint data list` says how to get it.")
    try:
        footer = pq.read_metadata(path(name))
        about = json.loads(footer.metadata[b"nextpint"])
        if about["format"] > FORMAT_VERSION:
            raise StorageError(f"The data set {name} was stored by a newer Next Pint. Upgrade to read it.")
        size = path(name).stat().st_size
        return Stored(name, footer.num_rows, size, about["content_hash"], about["pseudonymous"])
    except (pa.ArrowException, OSError, ValueError, KeyError, TypeError) as error:
        raise _damaged(name) from error


def load(name: str, columns: list[str] | None = None) -> pd.DataFrame:
    describe(name)
    try:
        # ParquetFile, unlike read_table, does not import the slow-loading dataset layer.
        with pq.ParquetFile(path(name), page_checksum_verification=True) as file:
            rows: pd.DataFrame = file.read(columns).to_pandas()
    except (pa.ArrowException, OSError, ValueError) as error:
        raise _damaged(name) from error
    return rows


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


def _damaged(name: str) -> StorageError:
    return StorageError(
        f"The stored data set {name} is damaged. Add or download it again, or run "
        f"`nextpint data remove {name}`. The other data sets are not affected."
    )
