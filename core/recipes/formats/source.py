"""A recipe's own part of its file, packed small enough to keep in the browser."""

import json
import zlib
from typing import Any

from lxml import etree

from ...data import limits
from ...data.json_text import parse_json
from ...errors import InputError
from ..recipe import SourceRecord
from .loose_xml import Element, parse_xml


def of_xml(name: str, element: Element) -> SourceRecord:
    return SourceRecord(name, zlib.compress(etree.tostring(element, with_tail=False), 1))


def of_json(name: str, value: object) -> SourceRecord:
    return SourceRecord(name, zlib.compress(json.dumps(value, separators=(",", ":"), check_circular=False).encode(), 1))


def as_xml(source: SourceRecord) -> Element:
    return parse_xml(_text(source))[0]


def as_json(source: SourceRecord) -> Any:
    return parse_json(_text(source))


def _text(source: SourceRecord) -> str:
    try:
        return zlib.decompressobj().decompress(source.compressed, limits.MAX_UNPACKED_BYTES).decode(errors="replace")
    except zlib.error as error:
        raise InputError("The copy of this recipe's file is damaged. Add the file again.") from error
