import contextlib
import gzip
import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.data import limits
from core.data.tables.numbers import parse_number, parse_price, parse_rating
from core.errors import InputError
from tests.core.data.tables.test_saved_forms import as_csv, as_workbook, as_zip, read

ENTITY_BOMB = '<!DOCTYPE a [<!ENTITY a "aaaa"><!ENTITY b "&a;&a;&a;">]><workbook>&b;</workbook>'
REFUSALS = {
    "empty": lambda: b" \n",
    "binary|not a text file": lambda: b"\x89PNG\r\n\x1a\n" + bytes(range(256)),
    "old Excel": lambda: b"\xd0\xcf\x11\xe0" + bytes(100),
    "Unpacked, it is larger": lambda: gzip.compress(bytes(limits.MAX_UNPACKED_BYTES + 1), 1),
    "on a line": lambda: b"a," * 60_000,
    "columns": lambda: b"a," * 300,
    "limit of 500,000 rows": lambda: b"a\n" * (limits.MAX_ROWS + 2),
    "nesting": lambda: b"[" * 100_000,
    "not valid JSON": lambda: b'[{"beer": "A"',
    "list of objects": lambda: b"[[1, 2]]",
    "Line 2: a quotation mark": lambda: b'beer,abv\n"Big,5\nSmall,4\n',
    "Line 3: a quotation mark": lambda: b'beer,abv\nA,1\n"Big,5\nSmall,4\nThe "Other" One,3\n',
    "two scales: line 2 has 4/5 and line 3 has 8/10": lambda: b"beer,rating\nA,4/5\nB,8/10\n",
    "web page or an XML file": lambda: b"<!DOCTYPE html><p>Beer, style</p>",
    "several tables": lambda: as_zip({"a.csv": "x", "b.csv": "y"}),
    "no CSV": lambda: as_zip({"photo.jpg": "x"}),
    "cut short": lambda: as_workbook()[:200],
    "workbook is damaged": lambda: as_zip({"xl/workbook.xml": ENTITY_BOMB, "[Content_Types].xml": ENTITY_BOMB}),
}


@pytest.mark.parametrize("cause", REFUSALS)
def test_a_refusal_names_its_cause(cause):
    with pytest.raises(InputError, match=cause):
        read(REFUSALS[cause]())


@pytest.mark.parametrize(
    ("parse", "text", "value"),
    [
        (parse_number, "5,2 %", 5.2),
        (parse_number, "5.2% ABV", 5.2),
        (parse_number, "<0.5", 0.5),
        (parse_number, "1.234,5", 1234.5),
        (parse_number, "1\u00a0234", 1234),
        (parse_number, "4,125", 4.125),
        (parse_number, "−1", -1),
        (parse_number, "5-6", math.nan),
        (parse_number, "#DIV/0!", math.nan),
        (parse_number, "5 6", math.nan),
        (parse_price, "$7.50", 7.5),
        (parse_price, "7,- €", 7),
        (parse_price, "¥1,200", 1200),
        (parse_rating, "4/5", 4),
        (parse_rating, "★★★½", 3.5),
        (parse_rating, "Disliked", 1),
    ],
)
def test_numbers_as_people_write_them(parse, text, value):
    assert parse(text) == pytest.approx(value, nan_ok=True)


NAMES = st.text(st.characters(categories=["L", "N", "P"], exclude_characters="&"), min_size=1, max_size=12)


@given(st.lists(st.tuples(NAMES, st.integers(3, 700)), min_size=1, max_size=6), st.sampled_from(",;\t|"))
def test_any_names_and_strengths_come_back(beers, delimiter):
    rows = [[name, tenths / 10] for name, tenths in beers]
    table = read(as_csv(rows, ["beer", "abv"], delimiter, decimal=",").encode("utf-8-sig"))
    assert table.rows.to_numpy().tolist() == rows


@given(st.lists(st.lists(st.text(max_size=12) | st.dates().map(str), min_size=1, max_size=7), max_size=5))
def test_any_cells_are_kept_or_counted_or_refused(rows):
    with contextlib.suppress(InputError):
        log = read(as_csv([["A", "B", "Gose", "5", "4", "2020-01-01"], *rows]).encode("utf-8-sig")).as_log()
        skipped = sum(int(note.split()[0]) for note in log.notes if "skipped" in note)
        assert len(log.rows) + skipped == 1 + sum(any(cell.strip() for cell in row) for row in rows)
