"""How much of a user's file is read. Each limit is well above real use, and stated in docs/commands.md."""

from pathlib import Path
from typing import IO, Final

from ..errors import InputError

MAX_FILE_BYTES: Final = 50 << 20
MAX_UNPACKED_BYTES: Final = 100 << 20
MAX_LINE_CHARACTERS: Final = 100_000
MAX_ROWS: Final = 500_000
MAX_COLUMNS: Final = 200
MAX_CELLS: Final = 8_000_000
MAX_NESTING: Final = 50

# The public data sets, in their own formats, are streamed and may be far larger.
MAX_SOURCE_BYTES: Final = 2 << 30
MAX_ARCHIVE_BYTES: Final = 1 << 30
MAX_SOURCE_ROWS: Final = 30_000_000


def read_file(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return read_at_most(file, MAX_FILE_BYTES, "The file")
    except OSError as error:
        raise InputError(f"Cannot open {path}: {error.strerror}.") from error


def read_at_most(stream: IO[bytes], limit: int, what: str) -> bytes:
    data = stream.read(limit + 1)
    check_size(len(data), limit, what)
    return data


def check_size(size: int, limit: int = MAX_FILE_BYTES, what: str = "The file") -> None:
    if size > limit:
        raise InputError(f"{what} is larger than the limit of {limit >> 20} MB.")


def check(count: int, limit: int, what: str) -> None:
    if count > limit:
        raise InputError(f"This has more than the limit of {limit:,} {what}.")
