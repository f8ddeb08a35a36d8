"""Tells a data file by its content, and hands it to the right importer."""

import csv
import re
import tarfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Final

import pyarrow as pa

from ...errors import InputError
from .. import limits, store
from ..tables.unpack import ARCHIVE_ERRORS, decompressed
from . import beeradvocate, brewerydb, brewtoad
from .beeradvocate import Imported

MAX_SOURCE_BYTES: Final = 4 << 30

BREWERYDB_PAGE: Final = re.compile(r"(^|/)data/brewerydb/[^/]+/[^/.][^/]*\.json$")
_BREWTOAD_FILE: Final = re.compile(r"(^|/)brewtoad_recipes_\d+\.csv$")
LITERALS: Final = "literals"
LOG_KINDS: Final = (LITERALS, beeradvocate.LOG)
_ARCHIVE: Final = "archive"


@contextmanager
def _opened(path: Path) -> Iterator[IO[bytes]]:
    try:
        with path.open("rb") as file:
            yield decompressed(file)
    except (*ARCHIVE_ERRORS, tarfile.TarError) as error:
        cause = getattr(error, "strerror", None) or "it is damaged or cut short"
        raise InputError(f"Cannot read {path.name}: {cause}.") from error


def _headings(opening: bytes) -> list[str]:
    return next(csv.reader(opening.decode("utf-8-sig", errors="replace").replace("\0", "").splitlines()), [])


def kind_of(path: Path) -> str | None:
    """Which source's own format the file is in, if any."""
    with _opened(path) as stream:
        opening = stream.read(8192)
    if opening[257:262] == b"ustar":
        return _ARCHIVE
    if opening.lstrip().startswith(b"{"):
        if b"beer/style" in opening:
            return LITERALS
        return store.BREWERYDB if b'"numberOfPages"' in opening else None
    headings = _headings(opening)
    return store.BREWTOAD if set(headings) >= brewtoad.HEADINGS else beeradvocate.csv_kind(headings)


def comes_in_pieces(kind: str) -> bool:
    return kind in (store.BREWERYDB, store.BREWTOAD)


def read(kind: str, paths: Sequence[Path]) -> Imported:
    """One data set, from one file or from the pieces that it comes in."""
    try:
        if comes_in_pieces(kind):
            return _from_pieces(kind, (limits.read_file(path) for path in sorted(paths)))
        with _opened(paths[0]) as stream:
            if kind == _ARCHIVE:
                return _from_archive(stream)
            if kind == LITERALS:
                return beeradvocate.read_literals(stream)
            headings = _headings(stream.read(8192))
            stream.seek(0)
            return beeradvocate.read_csv(stream, headings, kind)
    except (pa.ArrowException, ValueError, KeyError, TypeError, SyntaxError, AttributeError) as error:
        raise InputError(f"{paths[0].name} is not in its source's format: {str(error)[:200]}") from error


def members(stream: IO[bytes], wanted: re.Pattern[str]) -> Iterator[tuple[str, bytes]]:
    """Reads the wanted files of a tar archive as they pass. Nothing is unpacked to disk."""
    with tarfile.open(fileobj=stream, mode="r|") as archive:
        for member in archive:
            limits.check(member.offset + member.size, MAX_SOURCE_BYTES, "unpacked bytes")
            if member.isfile() and wanted.search(member.name) and (file := archive.extractfile(member)):
                yield member.name, limits.read_at_most(file, limits.MAX_FILE_BYTES, member.name)


def _from_archive(stream: IO[bytes]) -> Imported:
    found = members(stream, re.compile(f"{BREWERYDB_PAGE.pattern}|{_BREWTOAD_FILE.pattern}"))
    name, first = next(found, ("", b""))
    if BREWERYDB_PAGE.search(name):
        return _from_pieces(store.BREWERYDB, (data for pieces in ([(name, first)], found) for _, data in pieces))
    if not name:
        raise InputError("The archive holds neither BreweryDB's pages nor Brewtoad's recipes.")
    return _from_pieces(store.BREWTOAD, (data for _, data in sorted([(name, first), *found])))


def _from_pieces(kind: str, pieces: Iterator[bytes]) -> Imported:
    return Imported(kind, brewerydb.read_pages(pieces) if kind == store.BREWERYDB else brewtoad.read_files(pieces))
