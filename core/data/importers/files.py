"""Tells a data file by its content, and hands it to the right importer."""

import csv
import io
import re
import tarfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import chain
from pathlib import Path
from typing import IO, Any, Final

import pyarrow as pa

from ...errors import InputError
from ...progress import Progress, silent
from .. import limits, store
from ..tables.unpack import ARCHIVE_ERRORS, decompressed
from . import beeradvocate, brewerydb, brewtoad
from .beeradvocate import Imported

_LITERALS, _ARFF, _ARCHIVE = "literals", "arff", "archive"
LOG_KINDS: Final = (_LITERALS, _ARFF, beeradvocate.LOG)

BREWERYDB_PAGE: Final = re.compile(r"(^|/)data/brewerydb/[^/]+/[^/.][^/]*\.json$")
_BREWTOAD_FILE: Final = re.compile(r"(^|/)brewtoad_recipes_\d+\.csv$")
_OPENING_BYTES: Final = 8192


class _WatchedFile(io.FileIO):
    """Reports how far it has been read, which is every importer's progress."""

    def __init__(self, path: Path, on_read: Callable[[float], None]) -> None:
        super().__init__(path)
        self._size, self._on_read = max(path.stat().st_size, 1), on_read

    def readinto(self, buffer: Any) -> int | None:
        self._on_read(self.tell() / self._size)
        return super().readinto(buffer)


@contextmanager
def opened(path: Path, progress: Progress = silent) -> Iterator[IO[bytes]]:
    try:
        with io.BufferedReader(_WatchedFile(path, lambda done: progress(f"Reading {path.name}", done))) as file:
            yield decompressed(file)
    except (*ARCHIVE_ERRORS, tarfile.TarError) as error:
        cause = getattr(error, "strerror", None) or "it is damaged or cut short"
        raise InputError(f"Cannot read {path.name}: {cause}.") from error


def kind_of(path: Path) -> str | None:
    """Which source's own format the file is in, if any."""
    with opened(path) as stream:
        opening = stream.read(_OPENING_BYTES)
    if opening[257:262] == b"ustar":
        return _ARCHIVE
    if re.search(rb"(?im)^@relation\b", opening):
        return _ARFF
    if re.match(rb"(\s*\{\})*\s*\{", opening):
        if b"beer/style" in opening:
            return _LITERALS
        return store.BREWERYDB if b'"numberOfPages"' in opening else None
    headings = _headings(opening)
    return store.BREWTOAD if set(headings) >= brewtoad.HEADINGS else beeradvocate.csv_kind(headings)


def comes_in_pieces(kind: str) -> bool:
    return kind in (store.BREWERYDB, store.BREWTOAD)


def read(kind: str, paths: Sequence[Path], progress: Progress = silent) -> Imported:
    """One data set, from one file or from the pieces that it comes in."""
    try:
        if comes_in_pieces(kind):
            progress(f"Reading {kind}", 0)
            return _from_pieces(kind, map(limits.read_file, sorted(paths)))
        with opened(paths[0], progress) as stream:
            if kind == _ARCHIVE:
                return _from_archive(stream)
            if kind == _LITERALS:
                return beeradvocate.read_literals(stream)
            if kind == _ARFF:
                return beeradvocate.read_arff(stream)
            return beeradvocate.read_csv(stream, _headings(stream.readline(_OPENING_BYTES)))
    except (pa.ArrowException, ValueError, KeyError, TypeError, SyntaxError, AttributeError) as error:
        raise InputError(f"It is not in its source's format: {str(error)[:200]}") from error


def members(stream: IO[bytes], wanted: re.Pattern[str]) -> Iterator[tuple[str, bytes]]:
    """Reads the wanted files of a tar archive as they pass. Nothing is unpacked to disk."""
    with tarfile.open(fileobj=stream, mode="r|") as archive:
        for member in archive:
            limits.check(member.offset + member.size, limits.MAX_ARCHIVE_BYTES, "unpacked bytes")
            if member.isfile() and wanted.search(member.name) and (file := archive.extractfile(member)):
                yield member.name, limits.read_at_most(file, limits.MAX_FILE_BYTES, member.name)


def _headings(opening: bytes) -> list[str]:
    return next(csv.reader(opening.decode("utf-8-sig", errors="replace").split("\n")[0].splitlines()), [])


def _from_archive(stream: IO[bytes]) -> Imported:
    found = members(stream, re.compile(f"{BREWERYDB_PAGE.pattern}|{_BREWTOAD_FILE.pattern}"))
    if (first := next(found, None)) is None:
        raise InputError("The archive holds neither BreweryDB's pages nor Brewtoad's recipes.")
    if BREWERYDB_PAGE.search(first[0]):
        return _from_pieces(store.BREWERYDB, (data for _, data in chain([first], found)))
    return _from_pieces(store.BREWTOAD, (data for _, data in sorted([first, *found])))


def _from_pieces(kind: str, pieces: Iterable[bytes]) -> Imported:
    return Imported(kind, brewerydb.read_pages(pieces) if kind == store.BREWERYDB else brewtoad.read_files(pieces))
