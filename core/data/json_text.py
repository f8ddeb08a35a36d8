"""A user's JSON, within the limits."""

import json
import re
from typing import Any

import numpy as np

from ..errors import InputError
from . import limits

_STRING = re.compile(r'"[^"\\]*+(?:\\.[^"\\]*+)*+"?', re.DOTALL)


def parse_json(text: str) -> Any:
    """Sizes up the structure first, since parsing is what would exhaust memory or the stack."""
    limits.check(text.count('"'), 4 * limits.MAX_CELLS, "quotation marks")
    marks = np.frombuffer(_STRING.sub("", text).encode(), dtype=np.uint8)
    opens, closes = (marks == ord("[")) | (marks == ord("{")), (marks == ord("]")) | (marks == ord("}"))
    limits.check(int(opens.sum()), 2 * limits.MAX_ROWS, "JSON lists and objects")
    limits.check(int((marks == ord(",")).sum()), limits.MAX_CELLS, "values")
    depths = np.where(opens[opens | closes], np.int8(1), np.int8(-1)).cumsum(dtype=np.int32)
    limits.check(int(depths.max(initial=0)), limits.MAX_NESTING, "levels of nesting")
    try:
        return json.loads(text, strict=False)
    except ValueError as error:
        raise InputError(f"This is not valid JSON: {error}.") from error
