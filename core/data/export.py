"""Tables as CSV that a spreadsheet opens safely."""

import pandas as pd

_FORMULA_STARTS = ("=", "+", "-", "@")


def to_csv(table: pd.DataFrame) -> bytes:
    """UTF-8 CSV in which text that a spreadsheet would run as a formula starts with an apostrophe."""
    inert = table.rename(columns=_inert).apply(
        lambda column: column if pd.api.types.is_numeric_dtype(column) else column.astype(object).map(_inert)
    )
    text: str = inert.to_csv(index=False)
    # Excel needs the byte-order mark to show accents; scripts are happier without it.
    return text.encode("utf-8" if text.isascii() else "utf-8-sig")


def _inert(value: object) -> object:
    return f"'{value}" if isinstance(value, str) and value.lstrip().startswith(_FORMULA_STARTS) else value
