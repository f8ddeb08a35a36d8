"""The data folder, and writes to it that happen whole or not at all."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import platformdirs

from ..errors import StorageError


def home() -> Path:
    return Path(os.environ.get("NEXTPINT_HOME") or platformdirs.user_data_path("nextpint")).expanduser()


@contextmanager
def workspace(parent: Path) -> Iterator[Path]:
    """An empty folder for unfinished files, on the same disk as `parent` so that a rename publishes them.

    One writer works in `parent` at a time, so whatever an earlier, killed one left here can be swept away.
    """
    from filelock import FileLock, Timeout

    scratch = parent / ".unfinished"
    try:
        parent.mkdir(parents=True, exist_ok=True)
        with FileLock(parent / ".lock", blocking=False):
            shutil.rmtree(scratch, ignore_errors=True)
            scratch.mkdir()
            try:
                yield scratch
            finally:
                shutil.rmtree(scratch, ignore_errors=True)
    except Timeout as error:
        raise StorageError(f"Another job is writing to {parent}. Try again when it has ended.") from error
    except OSError as error:
        raise StorageError(
            f"Could not write to {parent}: {error.strerror or error}. What was there before is intact."
        ) from error


def flush_to_disk(path: Path) -> None:
    """Call before a rename publishes `path`, or a power cut could leave the new name on an empty file."""
    with path.open("r+b") as file:
        os.fsync(file.fileno())
