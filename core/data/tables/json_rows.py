"""The rows of a JSON document, however deep they lie, with what each holds as an object spread into columns."""

import re
from typing import Any, Final

from ...errors import InputError
from ...wording import listed
from .. import limits
from ..json_text import parse_json
from .headings import OUTER, count_known

_ROWS_TO_JUDGE_BY: Final = 50
_ABOUT_THE_PAGE: Final = re.compile(r"(?i)(^|\.)_?(meta|pagination|paging|page_?info|links|notifications)\.")

JsonRow = dict[str, Any]
"""Values by their path, as in "beer.name"."""


def json_document(text: str) -> Any:
    one_object_a_line = re.match(r"\s*\{[^\n]*\}\s*\n\s*\{", text)
    return parse_json("[" + re.sub(r"\}(?=[ \t\r]*\n\s*\{)", "},", text) + "]" if one_object_a_line else text)


def json_rows(text: str) -> list[JsonRow]:
    document = json_document(text)
    if isinstance(document, dict):
        return _rows_inside(document) or _rows_of_frame(document) or [_spread(document)]
    if not _lists_objects(document):
        raise InputError("The JSON is not a list of objects with one for each row.")
    return _rows_of(document)


def _lists_objects(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(each, dict) for each in value)


def _spread(record: dict[str, Any], path: str = "") -> JsonRow:
    row: JsonRow = {}
    for key, value in record.items():
        row |= _spread(value, f"{path}{key}.") if isinstance(value, dict) else {path + key: value}
    return row


def _paths(rows: list[JsonRow]) -> set[str]:
    return {path for row in rows[:_ROWS_TO_JUDGE_BY] for path in row}


def _known(rows: list[JsonRow]) -> int:
    return count_known(list(_paths(rows)))


def _rows_of_frame(document: dict[str, Any]) -> list[JsonRow]:
    """Of a table as pandas saves it: headings apart from the data, a column to each key, or a row to each."""
    headings, data = document.get("columns"), document.get("data")
    if isinstance(headings, list) and isinstance(data, list):
        limits.check(len(data), limits.MAX_ROWS, "rows")
        is_whole = all(isinstance(row, list) and len(row) == len(headings) for row in data)
        return [dict(zip(map(str, headings), row, strict=True)) for row in data] if is_whole else []
    limits.check(sum(len(part) for part in document.values() if isinstance(part, list)), limits.MAX_CELLS, "cells")
    parts: dict[str, Any] = {
        key: dict(enumerate(part)) if isinstance(part, list) else part for key, part in document.items()
    }
    if not _lists_objects(list(parts.values())):
        return []
    labels = next(iter(parts.values())).keys()
    if count_known(list(parts)) > 1 and all(part.keys() == labels for part in parts.values()):
        return [_spread({"key": label} | {key: part[label] for key, part in parts.items()}) for label in labels]
    rows = [_spread({"key": key} | part) for key, part in parts.items()]
    return rows if _known(rows) > max(_known([_spread(document)]), 1) else []


def _rows_of(records: list[dict[str, Any]]) -> list[JsonRow]:
    """The records themselves, unless each holds the real rows: an API's pages, or people with their check-ins."""
    rows = [_spread(record) for record in records]
    if (known := _known(rows)) > 2:
        return rows
    inner = []
    for record, fields in zip(records, rows, strict=True):
        shared = {
            f"{OUTER}.{path}": value
            for path, value in fields.items()
            if not isinstance(value, list) and not _ABOUT_THE_PAGE.search(path)
        }
        inner += [shared | row for row in _rows_inside(record)]
    return inner if _known(inner) > max(known, 1) else rows


def _rows_inside(record: dict[str, Any]) -> list[JsonRow]:
    """Of the list with the most headings that we know. Another like it would be lost, so it is refused."""
    lists = {path: _rows_of(value) for path, value in _spread(record).items() if _lists_objects(value)}
    most = max(map(_known, lists.values()), default=0)
    best = [path for path, rows in lists.items() if _known(rows) == most]
    paths = _paths(lists[best[0]]) if best else set()
    alike = [path for path, rows in lists.items() if path in best or count_known(list(paths & _paths(rows))) > 1]
    if len(alike) > 1 and most > 1:
        raise InputError(
            f"The JSON has several lists of rows ({listed(alike[:5])}). Save one list, with every row in it."
        )
    return lists[best[0]] if len(best) == 1 else []
