"""From text as it was pasted to rows: no markup, a table's units in its cells, and broken lines joined."""

import csv
import html
import re
import unicodedata
from collections.abc import Iterator
from typing import Final, NamedTuple

from . import arithmetic, measures
from .headings import heading
from .measures import NUMBER, Dimension
from .names import pieces, recognised
from .specifications import is_label
from .vocabulary import SENTENCE, phrase


class TextRow(NamedTuple):
    text: str
    lines: tuple[int, ...]
    """The positions of the lines that it was written on."""
    is_table_heading: bool = False


_MARKUP: Final = re.compile(
    r"\[/?(?:[biu*]|url|size|colou?r|font|list|quote|code|table|tr|center)(?:=[^\]]{0,200})?\]"
    r"|</?[a-z]{1,6}(?: [^<>]{0,200})?/?>?(?<![a-z] )|\*\*|__|`|[®™\u200b\ufeff\xad]|(?<=\])\(http[^)]{0,300}\)",
    re.IGNORECASE,
)
_CELL_MARKUP: Final = re.compile(r"\[/?t[dh]\]|</t[dh]>|\.{4,}|_{4,}", re.IGNORECASE)
_BULLET: Final = re.compile(
    r"^(?:[-–—*•·▪◦●■□☐✓>#=+\U0001f300-\U0001faff\ufe0f]+\s*"
    r"|\d{1,2}[.)]\s+(?=\d+[.,]?\d* ?[a-z%]|[A-Z][a-z]{2}|[A-Z]+-?\d\d))+"
)
_UNIT_IN_LABEL: Final = re.compile(
    rf" ?\((?:in )?(l|lit[er]+s?|gal(?:lons)?|kg|g|lbs?|oz|min(?:utes)?|%|°?p|ebc|srm)\) ?[:=]\s*({NUMBER})(?= *$|  )",
    re.I,
)
"""As in "Batch size (gallons): 5.5"."""
_BOTH_GRAVITIES: Final = re.compile(r"(?i)og ?/ ?fg\W*([\d.,]+) ?/ ?([\d.,]+)")
_BATCH_IN_G: Final = re.compile(r"(?i)batch(?: size)?\W*[\d.]{1,4} ?g\b|\b[\d.]{1,4} ?g(?= batch)")
_BOIL_THEN_TIMED_ITEM: Final = re.compile(
    r"(?i)(boil\D{1,8}\d+ ?min\w*|\d+[ -]?min\w* boil)[.,;:] ([^,;]+(?:(?: at|@) ?\d+\b(?! ?[%°.])|\d ?min).*)"
)
_RULE: Final = re.compile(r"[-=_*~]{3,}")
_CELLS: Final = re.compile(r"\s*[|\t;]\s*| {2,}")

_COLUMNS: Final = {
    "% AA": phrase(r"%? ?(?:aa|a\.a\.|al(?:ph|f)a(?:[ -]?(?:acids?|säure|zuur))?|α)(?: ?\(?%\)?)?"),
    "": phrase(r"#|no\.|nr\.?|cost|price|inventory"),
    "{unit}": phrase(r"amount|amt|weight|qty|quantity|menge|gewicht|hoeveelheid|massa?|kg|g|grams?|lbs?|oz"),
    "min": phrase(r"(?:boil |step )?time|(?:koch)?zeit|dauer|(?:kook|rust)?tijd|duur|min(?:utes|uten|s)?"),
    "{colour}": phrase(r"colou?r|farbe|kleur|ebc|srm|°l|lovibond"),
    "°": phrase(r"(?:step )?temp(?:eratu+re?)?\.?|°[cf]"),
    "IBU": phrase(r"[ie]bus?"),
    "ppg": phrase(r"ppg"),
    "%": phrase(r"%/ibu|(?:bill|grist) ?%|%(?: of)?(?: grist| bill)?|percent(?:age)?|share|anteil|aandeel"),
    "text": phrase(
        r"name|naam|ingredients?|item|variety|sorte|soort|type?|use|usage|form|unit|einheit|description|step|origin"
        r"|supplier|notes?|when|addition|stage|gabe|rast|stap|zutat|fermentables?|grains?|malts?|malz|mout|hops?|hopfen"
        r"|yeast|lab(?:oratory)?|attenuation|yield|potential|mashed|late|sugar|or|verwendung|gebruik"
    ),
}
"""What a bare number means under each heading of a table."""
_COLUMN: Final = re.compile(
    "(?:" + "|".join(each.pattern for each in _COLUMNS.values()) + r")(?: ?[(\[][^()]{1,8}[)\]]| in \w{1,3}\b)?", re.I
)
_UNIT: Final = phrase(r"kg|g|grams?|lbs?|oz|ebc|srm|°[lcf]|days?|tsp|ml|l|gal|pkg")
_LONGEST_CELL: Final = 50


def _is_a_measured_phrase(line: str) -> bool:
    return bool(measures.measures(line)) and len(re.findall(r"[^\W\d]{3,}", line)) >= 3


def _is_weighed(line: str) -> bool:
    return bool(measures.of(line, Dimension.WEIGHT) and pieces(line))


COLUMN_MARKS: Final = (_is_a_measured_phrase, _is_weighed)
"""Where both sides of a printed page have such lines, they are two columns of text and not one table."""


def rows(lines: list[str]) -> list[TextRow]:
    joined = _joined(list(_with_units([_plain(line) for line in lines])))
    return [row._replace(text=text) for row in joined for text in _run_on(row.text)]


def _run_on(text: str) -> list[str]:
    """A whole list may be written on one line, with semicolons, or after its batch size or the length of the boil."""
    if (boil := _BOIL_THEN_TIMED_ITEM.fullmatch(text)) and _is_weighed(boil[2]):
        return [boil[1], *_run_on(boil[2])]
    label, _, rest = text.partition(": ")
    if measures.of(label, Dimension.VOLUME) and not pieces(label) and _is_weighed(rest):
        return [label, *_run_on(rest.replace(": ", " "))]
    is_a_list = text.count("; ") > 1 and len(measures.of(text, Dimension.WEIGHT)) > 1 and not SENTENCE.match(text)
    return list(filter(None, re.split(r"; (?![^()]*\))|(?<!lb|oz)\. (?=[A-Z])", text))) if is_a_list else [text]


def _plain(line: str) -> str:
    line = re.sub("(?<=[0-9])(?=[¼-¾⅐-⅞])", " ", html.unescape(line)).replace("º", "°").replace("˚", "°")
    line = unicodedata.normalize("NFKC", _MARKUP.sub("", _CELL_MARKUP.sub("\t", line)))
    line = _RULE.sub(" ", line.translate({ord("⁄"): "/", ord("−"): "-", ord("’"): "'"}))
    line = _UNIT_IN_LABEL.sub(r": \2 \1", line)
    line = _BOTH_GRAVITIES.sub(r"OG \1, FG \2", _BATCH_IN_G.sub(r"\g<0>al", line))
    line = arithmetic.worked_out(_BULLET.sub("", line.strip(" |")).strip(" ="))
    return line if re.search(r"\w|%", line) else ""


def _with_units(lines: list[str]) -> Iterator[TextRow]:
    """Gives each bare number in a table the unit of its column."""
    columns: list[str] = []
    for position, line in enumerate(lines):
        cells = _cells(line, columns)
        if found := _columns(line):
            columns = found
        elif heading(line):
            columns = []
        elif columns and (len(cells) == len(columns) or _lacks_its_last_cells(cells, columns)):
            line = " | ".join(
                f"{cell} {unit}" if unit != "text" and re.fullmatch(NUMBER, cell) else cell
                for cell, unit in zip(cells, columns, strict=False)
                if unit
            )
        elif columns:
            line = _by_order(line, [unit for unit in columns if unit != "text"])
        if line := re.sub(rf"(?<=\d) ?\| ({_UNIT.pattern})(?= \||$)", r" \1", line.strip(" \t;,"), flags=re.I):
            yield TextRow(re.sub(r"\s*\t\s*|(?<=[^\s\d:.,]) {2,}(?=[^\s(])", " | ", line), (position,), bool(found))


def _cells(line: str, columns: list[str]) -> list[str]:
    """By whichever separator gives a cell for each column."""
    splits = (next(csv.reader([line], delimiter=mark), []) for mark in "\t|;,")
    return [cell.strip() for cell in next((each for each in splits if len(each) == len(columns)), _CELLS.split(line))]


def _lacks_its_last_cells(cells: list[str], columns: list[str]) -> bool:
    if not 1 < len(cells) < len(columns) or re.search(r"\d", cells[0]):
        return False
    return all((unit != "text") == bool(re.fullmatch(NUMBER, cell)) for cell, unit in zip(cells, columns, strict=False))


def _columns(line: str) -> list[str]:
    """The unit of each column, if the line is a table's heading."""
    headings = re.split(r"\s*[|\t;,]\s*| {2,}", line.strip())
    if not all(map(_COLUMN.fullmatch, headings)) and not re.search(r"\w", _COLUMN.sub("", line)):
        headings = [match[0] for match in _COLUMN.finditer(line)]
    known = sum(bool(_COLUMN.fullmatch(each)) for each in headings)
    if known < max(2, len(headings) / 2) or re.search(r"\d", line) or heading(line):
        return []
    units = []
    for each in headings:
        meant = next((unit for unit, pattern in _COLUMNS.items() if pattern.match(each)), "text")
        named = _UNIT.search(each)
        units.append(named[0] if named and meant != "text" else "text" if "{" in meant else meant)
    has_amounts = any(map(_COLUMNS["{unit}"].match, headings))
    return units if set(units) != {"text"} or len(units) > 2 or has_amounts else []


def _by_order(line: str, units: list[str]) -> str:
    """For a table whose cells only spaces divide, as a PDF's: its numbers, counted from the right."""
    found = measures.measures(line)
    bare = [match.end() for match in measures.bare_numbers(line)]
    ends = sorted([*bare, *(each.end for each in found)])
    if len(ends) >= len(units) > 0 and not SENTENCE.match(line):
        for end, unit in zip(reversed(ends), reversed(units), strict=False):
            line = f"{line[:end]} {unit}{line[end:]}" if end in bare else line
    return line


def _joined(found: list[TextRow]) -> Iterator[TextRow]:
    """Web pages copy as a cell a line, and print wraps long lines."""
    position = 0
    while position < len(found):
        row, is_in_cells = found[position], False
        position += 1
        while position < len(found) and not row.is_table_heading and not found[position].is_table_heading:
            following = found[position]
            is_adjacent = following.lines[0] == row.lines[-1] + 1
            if _is_next_cell(row.text, following.text, is_in_cells):
                mark, is_in_cells = " | ", True
            elif (is_label(row.text) and following.text[0].isdigit()) or (
                is_adjacent and _is_wrapped(row.text, following.text)
            ):
                mark = " "
            else:
                break
            row = TextRow(row.text + mark + following.text, row.lines + following.lines)
            position += 1
        yield row


def _is_next_cell(row: str, cell: str, is_in_cells: bool) -> bool:
    if len(cell) > _LONGEST_CELL or re.search(r":(?![^()]*\))", row + cell) or (not is_in_cells and heading(row)):
        return False
    (has_amount, is_amount), (has_name, is_name) = (
        [bool(test(each)) for each in (row, cell)]
        for test in (lambda text: measures.of(text, Dimension.WEIGHT), pieces)
    )
    if is_name:
        return has_amount and not has_name and not is_amount and not heading(cell)
    if is_amount:
        return not has_amount and recognised(row) and not measures.of(row, Dimension.PERCENT, Dimension.COUNT)
    return is_in_cells and not re.fullmatch(r"(?i)hops|malts|yeast|mash|fermentation", cell)


def _is_wrapped(row: str, following: str) -> bool:
    is_in_brackets = row.count("(") > row.count(")") and following.count(")") > following.count("(")
    if (
        is_in_brackets
        or re.search(r" or(?: [A-Z][a-z]+ Labs)?$", row)
        or row.endswith(("@", " at", " of", " for", " and", " to"))
    ):
        return True
    if following.startswith("(") and measures.measures(following) and not pieces(following):
        return True
    is_prose = SENTENCE.match(row) or re.search(r"\w{3}\. [A-Z][a-z]+ [a-z]", row)
    is_unfinished = len(row) > _LONGEST_CELL and row[-1] not in ".!?:" and bool(is_prose)
    return is_unfinished and (following[0].islower() or bool(re.match(r"\(|\d+ ?(?:°|min|day|hour)", following)))
