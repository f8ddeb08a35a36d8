"""A tap list as people paste it from a menu or type it off a chalkboard: no headings, and figures anywhere."""

import math
import re
from collections import defaultdict
from dataclasses import dataclass
from itertools import zip_longest
from typing import Final

import pandas as pd

from ..data import limits, styles
from ..data.columns import ABV, BEER, BREWERY, IBU, PRICE, STYLE
from ..data.tables.beer_table import BeerTable
from ..data.tables.numbers import parse_number, parse_price
from ..data.text import simplify
from ..errors import InputError
from .shelf import Shelf

MAX_LINES: Final = 2000
MAX_LINE_CHARACTERS: Final = 1000
_MOST_PARTS: Final = 6
"""What follows these on a line is tasting notes."""

_NUMBER: Final = r"(?<![\d.,])\d{1,2}(?:[.,]\d{1,2})?(?!\d)"
_MONEY: Final = r"(?<![\d.,])\d{1,6}(?:[.,]\d{3})?(?:[.,]\d{1,2})?(?!\d)"
_CURRENCY: Final = r"(?:[$€£¥₹₽]|(?<![a-z])(?:eur|usd|gbp|chf|kr|kč|zł|sek|nok|dkk)(?![a-z]))"
_FIGURES: Final = {
    ABV: (
        rf"(?:\b(?:abv|alc)\b[.: ]*)?<? ?({_NUMBER}) ?%(?: ?\b(?:abv|alc|vol)\b\.?)*",
        rf"\babv: ?({_NUMBER})",
        rf"(?<![$€£])({_NUMBER}) ?abv\b",
        rf"\babv ({_NUMBER})",
    ),
    IBU: (r"\bibus?: ?(\d{1,3})\b", r"(?<![\d.,$€£])(\d{1,3}) ?ibus?\b", r"\bibus? (\d{1,3})\b"),
    PRICE: (
        rf"{_CURRENCY}({_MONEY})",
        rf"({_MONEY}){_CURRENCY}",
        rf"{_CURRENCY} ({_MONEY})",
        rf"({_MONEY}) {_CURRENCY}",
    ),
}
"""The ways to write each, least mistakable first: in "Heineken 0.0 $5" the sign belongs to the 5."""
_NO_DECIMAL_COMMA: Final = re.compile(r"(?<=\.\d),|(?<=\.\d\d),|,(?=\d{1,2}\.\d)")
_NOISE: Final = re.compile(
    r"(?<![\d.,])\d{1,4}(?:[.,]\d{1,3})? ?(?:fl\.? ?)?(?:oz|ml|cl|l)\b\.?|\b(?:n/a|no) (?:ibu|abv)s?\b", re.IGNORECASE
)
_BULLET: Final = re.compile(
    r"^(?:[-*•·–]\s|(?:tap |#)\d{1,3}[.):]?\s|\d{1,3}(?:[.)](?!\d)|:\s|\t| [-–|] ))\s*", re.IGNORECASE
)
_BREAK: Final = re.compile(r"[\t|;•·–—()\[\]]|,(?!\d)|(?<!\d),|: | [-/@] | by | {2,}|\.{3,}|…")
_SERVING: Final = re.compile(r"(half |1 2 |1 3 |2 3 )?(pint|half|glass|can|bottle|draft|draught|keg|cask|pitcher)?")
_BREWERY_WORD: Final = re.compile(r"\b(brew(ing|ery|ers|co)|brauerei|brasserie|brouwerij|beer co|bryggeri|pivovar)\b")
_HEADING: Final = re.compile(
    r"((our|todays|guest|craft|current|whats|now|on|the|and|draft|draught|tap|taps|list|menu|beer|beers|name|pouring|"
    r"bottles|cans|cask|keg|ipas|lagers|stouts|sours|ales|ciders|specials)( |$))+"
)


@dataclass
class _Entry:
    line: int
    figures: dict[str, float]
    words: list[str]
    """What stands between the figures and separators."""
    is_heading: bool
    has_stray_number: bool


def read_menu(text: str, shelf: Shelf) -> BeerTable:
    """A beer a line. A line with only a style, a brewery or figures completes the beer above it."""
    limits.check(len(text), MAX_LINES * MAX_LINE_CHARACTERS, "characters in a tap list")
    lines = [(number, line.strip()) for number, line in enumerate(text.splitlines(), 1) if line.strip()]
    limits.check(len(lines), MAX_LINES, "lines in a tap list")
    limits.check(max((len(line) for _, line in lines), default=0), MAX_LINE_CHARACTERS, "characters on a line")
    if len(lines) == 1 and _names_several_beers(names := re.split("[,;]", lines[0][1]), shelf):
        lines = list(enumerate(names, 1))

    beers: list[_Entry] = []
    remarks: dict[str, list[int]] = defaultdict(list)
    entries = [_entry(number, line) for number, line in lines]
    for entry, below in zip_longest(entries, entries[1:]):
        if entry.has_stray_number:
            remarks["with a number left unread, as it has no % or currency sign"].append(entry.line)
        if entry.is_heading:
            remarks["skipped as a heading"].append(entry.line)
        elif beers and _completes(entry, beers[-1], below):
            beers[-1].figures |= entry.figures
            beers[-1].words += entry.words
            remarks["read as details of the beer above"].append(entry.line)
        elif entry.words:
            beers.append(entry)
        else:
            remarks["skipped for having no beer name"].append(entry.line)
    if not beers:
        raise InputError("No line names a beer. Put one on each line, as in: Guinness Draught, 4.2%, $7")
    rows = pd.DataFrame([_named(beer.words, shelf) | beer.figures for beer in beers], [beer.line for beer in beers])
    return BeerTable(rows, tuple(_note(remark, numbers) for remark, numbers in remarks.items()))


def _names_several_beers(parts: list[str], shelf: Shelf) -> bool:
    """As "Guinness, Duvel, Stone IPA" does, and "Guinness, Irish Stout, 4.2%" does not."""
    return len({shelf.catalogue.match(part) for part in parts} - {None}) > 1


def _entry(number: int, line: str) -> _Entry:
    rest = _NOISE.sub("|", _NO_DECIMAL_COMMA.sub("|", _BULLET.sub("", line.replace("\u00a0", " "))))
    figures = {}
    for column, patterns in _FIGURES.items():
        values: list[float] = []
        for pattern in patterns:
            values += map(parse_price if column == PRICE else parse_number, re.findall(pattern, rest, re.IGNORECASE))
            rest = re.sub(pattern, "|", rest, flags=re.IGNORECASE)
        # Of several prices the largest is the full glass's, which compares best between beers.
        if values := [value for value in values if not math.isnan(value)]:
            figures[column] = max(values) if column == PRICE else values[-1]
    parts = [part for piece in _BREAK.split(rest) if (part := piece.strip(' -/*"“”')) and not _is_serving(part)]
    # A long number near the start is a name, as "1664" is, and the "805" of "Firestone Walker | 805 | Blonde".
    names = [part for part in parts[: 2 if len(parts) > 2 or PRICE in figures else 1] if re.fullmatch(r"\d{3,4}", part)]
    numbers = [part for part in parts if re.fullmatch(r"[\d.,]+", part) and part not in names]
    words = [part for part in parts if part not in numbers][:_MOST_PARTS]
    if len(numbers) == 1 and ABV in figures and PRICE not in figures and parse_price(numbers[0]) > 0:
        figures[PRICE] = parse_price(numbers.pop())
    is_heading = not figures and (line.endswith(":") or bool(_HEADING.fullmatch(simplify(line))))
    return _Entry(number, figures, words, is_heading, has_stray_number=bool(numbers))


def _is_serving(part: str) -> bool:
    return bool(_SERVING.fullmatch(simplify(part)))


def _is_style(part: str) -> bool:
    return styles.resolve(part).exact


def _says_brewery(part: str) -> bool:
    return bool(_BREWERY_WORD.search(simplify(part)))


def _completes(entry: _Entry, above: _Entry, below: _Entry | None) -> bool:
    if entry.figures.keys() & above.figures.keys():
        return False
    if not entry.words:
        return True
    if _is_style(" ".join(entry.words)):
        # "Lager" alone may well be a beer, so it takes figures, here or next, to make it a detail.
        figures_follow = below is not None and below.figures and all(map(_says_brewery, below.words))
        return bool(entry.figures or figures_follow) and not above.figures and not any(map(_is_style, above.words))
    first, *others = entry.words
    is_a_brewery_line = _says_brewery(first) and all(map(_is_style, others)) and not (others and above.figures)
    return is_a_brewery_line and not any(map(_says_brewery, above.words))


def _named(words: list[str], shelf: Shelf) -> dict[str, object]:
    """Which part is the beer, which its brewery and which its style."""
    candidates = [*words[1:], words[0]] if len(words) > 1 else []
    breweries = (part for part in candidates if _says_brewery(part) or (not _is_style(part) and shelf.is_brewery(part)))
    brewery = next(breweries, None)
    rest = list(words)
    if brewery:
        rest.remove(brewery)
    name, *rest = rest
    start = next((at for at, part in enumerate(rest) if styles.resolve(part).name != styles.OTHER), len(rest))
    # Untappd spells a style in two parts, "IPA - American".
    style = rest[start : start + (2 if _is_style(" ".join(rest[start : start + 2])) else 1)]
    others = [part for part in rest if part not in style]
    return {BEER: name, BREWERY: brewery or next(iter(others), None), STYLE: " - ".join(style) or None}


def _note(remark: str, numbers: list[int]) -> str:
    plural = "s" if len(numbers) > 1 else ""
    where = ", ".join(map(str, numbers[:5])) + (", …" if len(numbers) > 5 else "")
    return f"{len(numbers):,} line{plural} {remark} (line{plural} {where})."
