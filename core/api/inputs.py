"""What the calls share: data and names as Python users hold them, and notes about how they were read."""

import inspect
import numbers
import os
import reprlib
import sys
import traceback
import warnings
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from itertools import takewhile
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any, Final, TypeAlias

from ..data import limits
from ..errors import InputError, NextPintWarning

if TYPE_CHECKING:
    import pandas as pd

    from ..data.tables.column_use import ColumnUse
    from ..data.tables.grid import Grid

PathLike: TypeAlias = str | os.PathLike[str]
File: TypeAlias = PathLike | IO[str] | IO[bytes] | bytes
Data: TypeAlias = "File | pd.DataFrame"
OnNote: TypeAlias = Callable[[str], None]

_CORE: Final = str(Path(__file__).parents[1])
_ROW: Final = "row"
_LONGEST_NAME: Final = 255
_ROWS_A_LABEL: Final = 3
"""An unnamed index of numbers that recur this often may be of people."""


def warn(note: str) -> None:
    """The default `on_note`. The warning points at the caller's line."""
    files = (frame.f_code.co_filename for frame, _ in traceback.walk_stack(inspect.currentframe()))
    ours = takewhile(lambda file: file.startswith(_CORE), files)
    warnings.warn(note, NextPintWarning, stacklevel=len(list(ours)) + 1)


def note_columns(columns: "ColumnUse | None", on_note: OnNote) -> None:
    """Says which of a table's columns were used. When all were, that is not worth a warning."""
    if columns and (columns.unused or on_note is not warn):
        on_note(str(columns))


def is_file(source: object) -> bool:
    """A path, an open file or a file's bytes."""
    return isinstance(source, str | os.PathLike | bytes) or callable(getattr(source, "read", None))


def as_path(source: PathLike) -> Path:
    path = os.fsdecode(source)
    if not path or "\n" in path or "\0" in path or len(Path(path).name.encode(errors="replace")) > _LONGEST_NAME:
        raise InputError(f"{described(path)} is not a path. For a file's text, pass io.StringIO(text).")
    return Path(os.path.expanduser(path))  # noqa: PTH111, as Path's own raises for a name such as "~menu.txt"


def content(source: Any) -> bytes:
    """A file's bytes, or a table's as CSV."""
    if isinstance(source, str | os.PathLike):
        return limits.read_file(as_path(source))
    if not is_file(source):
        return _spread(as_table(source)).to_csv(index=False).encode(errors="replace")
    try:
        data = source if isinstance(source, bytes) else source.read(limits.MAX_FILE_BYTES + 1)
    except (OSError, ValueError) as error:
        raise InputError(f'Cannot read the open file ({error}). Open it with mode "rb", or pass its path.') from error
    limits.check_size(len(data))
    return data.encode(errors="replace") if isinstance(data, str) else data


def as_table(source: Any) -> "pd.DataFrame":
    """From a DataFrame, a Series, records or a dict of columns. An index of more than row numbers is a column."""
    import pandas as pd

    refusal = f"Expected a path, an open file or a DataFrame, not {described(source)}"
    if not isinstance(source, Iterable):
        raise InputError(f"{refusal}.")
    try:
        table = pd.DataFrame(source)
    except (TypeError, ValueError) as error:
        raise InputError(f"{refusal}: {error}.") from error
    headings = [" ".join(map(str, each if isinstance(each, tuple) else [each])).strip() for each in table.columns]
    if repeated := [heading for heading, count in Counter(headings).items() if count > 1]:
        raise InputError(f"Two columns are headed {repeated[0]}.")
    levels = {}
    for level in map(table.index.get_level_values, range(table.index.nlevels)):
        are_row_numbers = pd.api.types.is_numeric_dtype(level) and level.nunique() * _ROWS_A_LABEL > len(level)
        if level.name not in (None, _ROW) or (len(level) and not are_row_numbers):
            levels[str(level.name or ("date" if isinstance(level, pd.DatetimeIndex) else "index"))] = level
    columns = levels | {heading: table.iloc[:, at].array for at, heading in enumerate(headings)}
    return pd.DataFrame(columns, pd.RangeIndex(len(table), name=_ROW), copy=False)


def _spread(table: "pd.DataFrame") -> "pd.DataFrame":
    """A column of dicts becomes one for each field, such as "beer.name", as it does in a JSON file."""
    import pandas as pd

    held = [name for name, cells in table.items() if cells.dtype == object and dict in map(type, cells)]
    if not held:
        return table
    records: list[Any] = table[held].to_dict("records")
    fields = pd.json_normalize(records).dropna(axis=1, how="all")
    return table.drop(columns=held).assign(**{str(path): cells.array for path, cells in fields.items()})


def as_grid(source: Any) -> "Grid":
    """A table's cells as text, so that it is read as a file is. Its rows go by position, and a file's by line."""
    from ..data.tables.grid import Grid, read_grid

    if is_file(source):
        return read_grid(content(source))
    cells = _spread(as_table(source)).astype("str").fillna("")
    cells = cells.assign(**{str(heading): column.str.strip() for heading, column in cells.items()})
    return Grid(cells[(cells != "").any(axis=1)])


def as_list(names: object) -> list[str]:
    """Names, less the gaps among them. One name stands for a list of one, not for its letters."""
    if isinstance(names, Mapping | bytes) or getattr(names, "ndim", 1) > 1:
        raise InputError(f"Expected a name or a list of names, not {described(names)}.")
    given = [names] if isinstance(names, str) or not isinstance(names, Iterable) else names
    listed = []
    for position, name in enumerate(given):
        # 1664 is a beer, and 1056 a yeast.
        if isinstance(name, str | numbers.Real) and not isinstance(name, bool) and not is_gap(name):
            listed.append(name.strip() if isinstance(name, str) else f"{float(name):.10g}")
        elif not is_gap(name):
            raise InputError(f"Item {position} is {described(name)}, where a name was expected.")
    return list(filter(None, listed))


def is_gap(value: object) -> bool:
    """None, NaN, or one of pandas' marks for a missing value."""
    pandas = sys.modules.get("pandas")
    marks = (None, pandas.NA, pandas.NaT) if pandas else (None,)
    return any(value is mark for mark in marks) or (isinstance(value, numbers.Real) and value != value)


def described(value: object) -> str:
    """Briefly, for a message."""
    return f"a {type(value).__name__}" if getattr(value, "ndim", 0) else reprlib.repr(value)
