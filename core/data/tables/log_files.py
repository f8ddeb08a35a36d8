"""A log named on the command line: a stored data set, or a file in any format that we read."""

from pathlib import Path

from ...errors import InputError
from .. import limits, logs, store
from ..importers import files
from .beer_table import BeerTable, Choices, interpret
from .grid import read_grid


def open_log(name_or_path: str, choices: Choices | None = None) -> BeerTable:
    path = Path(name_or_path)
    if name_or_path in store.LOGS and not path.exists():
        return BeerTable(logs.load(name_or_path))
    if path.is_file() and not (choices and choices.headings) and (kind := files.kind_of(path)) in files.LOG_KINDS:
        # BeerAdvocate's own formats have no size limit. A copy that a spreadsheet has changed is a user's table.
        try:
            imported = files.read(str(kind), [path])
            return BeerTable(logs.with_types(imported.rows), imported.notes)
        except InputError:
            if kind == files.LITERALS or path.stat().st_size > limits.MAX_FILE_BYTES:
                raise
    return interpret(read_grid(limits.read_file(path)), choices).as_log()
