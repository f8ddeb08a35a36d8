"""A tap list as people paste it from a menu or type it off a chalkboard: no headings, and figures anywhere."""

import math
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Final

import pandas as pd

from ..data import limits, styles
from ..data.columns import ABV, BEER, BREWERY, IBU, PRICE, STYLE
from ..data.tables.beer_table import BeerTable
from ..data.tables.numbers import parse_number, parse_price
from ..data.text import simplify
from ..errors import InputError

MAX_LINES: Final = 5000
MAX_LINE_CHARACTERS: Final = 1000

_NUMBER: Final = r"(?<![\d.,])\d{1,2}(?:[.,]\d{1,2})?(?!\d)"
_MONEY: Final = r"(?<![\d.,])\d{1,6}(?:[.,]\d{3})?(?:[.,]\d{1,2})?(?!\d)"
_CURRENCY: Final = r"(?:[$€£¥₹₽]|(?<![a-z])(?:eur|usd|gbp|chf|kr|kč|zł|sek|nok|dkk)(?![a-z]))"
_FIGURES: Final = {
    ABV: rf"(?:\b(?:abv|alc)\b[.: ]*)?<? ?({_NUMBER}) ?%(?: ?\b(?:abv|alc|vol)\b\.?)*"
    rf"|\babv[: ]*({_NUMBER})|({_NUMBER}) ?abv\b",
    IBU: r"\bibus?: ?(\d{1,3})\b|(?<![\d.,])(\d{1,3}) ?ibus?\b|\bibus? (\d{1,3})\b",
    PRICE: rf"{_CURRENCY}({_MONEY})|({_MONEY}) ?{_CURRENCY}(?! ?\d)|{_CURRENCY} ({_MONEY})|({_MONEY}) ?{_CURRENCY}",
}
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
    words: list[str] = field(default_factory=list)


def read_menu(text: str, is_brewery: Callable[[str], bool]) -> BeerTable:
    """A beer a line. A line with only a style, a brewery or figures completes the beer above it."""
    lines = [(number, line.strip()) for number, line in enumerate(text.splitlines(), 1) if line.strip()]
    limits.check(len(lines), MAX_LINES, "lines in a tap list")
    limits.check(max((len(line) for _, line in lines), default=0), MAX_LINE_CHARACTERS, "characters on a line")

    def names_brewery(part: str) -> bool:
        return bool(_BREWERY_WORD.search(simplify(part))) or (not _is_style(part) and is_brewery(part))

    entries: list[_Entry] = []
    remarks: dict[str, list[int]] = {}
    for number, line in lines:
        entry, unread = _entry(number, line)
        remark = "had a number with no % or currency sign, which was left unread" if unread else ""
        if not entry.figures and (line.endswith(":") or _HEADING.fullmatch(simplify(line))):
            remark = "skipped as a heading"
        elif entries and _completes(entry, entries[-1], names_brewery):
            entries[-1].figures |= entry.figures
            entries[-1].words += entry.words
            remark = "read as details of the beer above"
        elif entry.words:
            entries.append(entry)
        else:
            remark = "skipped for having no beer name"
        remarks.setdefault(remark, []).append(number)
    if not entries:
        raise InputError("No line names a beer. Put one on each line, as in: Guinness Draught, 4.2%, $7")
    rows = [_named(entry.words, names_brewery) | entry.figures for entry in entries]
    notes = tuple(_note(remark, numbers) for remark, numbers in remarks.items() if remark)
    return BeerTable(pd.DataFrame(rows, index=[entry.line for entry in entries]), notes)


def _entry(number: int, line: str) -> tuple[_Entry, bool]:
    """The line's figures and remaining words, and whether it had a number that could be either ABV or price."""
    rest = _NOISE.sub("|", _BULLET.sub("", line.replace("\u00a0", " ")))
    entry = _Entry(number, {})
    for column, pattern in _FIGURES.items():
        parse = parse_price if column == PRICE else parse_number
        values = [parse("".join(groups)) for groups in re.findall(pattern, rest, re.IGNORECASE)]
        # Of several prices the largest is the full glass's, which compares best between beers.
        if values and not math.isnan(value := max(values) if column == PRICE else values[-1]):
            entry.figures[column] = value
        rest = re.sub(pattern, "|", rest, flags=re.IGNORECASE)
    parts = [part for piece in _BREAK.split(rest) if (part := piece.strip(' -/*"“”')) and not _is_serving(part)]
    # A number that comes first is a name, as "1664" is.
    bare = [part for part in parts[1 if re.match(r"\d{3,4}\b", rest) else 0 :] if re.fullmatch(_MONEY, part)]
    entry.words = [part for part in parts if part not in bare]
    if len(bare) == 1 and ABV in entry.figures and PRICE not in entry.figures:
        entry.figures[PRICE] = parse_price(bare.pop())
    return entry, bool(bare)


def _is_serving(part: str) -> bool:
    return bool(_SERVING.fullmatch(simplify(part)))


def _is_style(part: str) -> bool:
    return styles.resolve(part).exact


def _completes(entry: _Entry, above: _Entry, names_brewery: Callable[[str], bool]) -> bool:
    if entry.figures.keys() & above.figures.keys():
        return False
    if not entry.words:
        return True
    if _is_style(" ".join(entry.words)):
        return bool(entry.figures) and not above.figures and not any(map(_is_style, above.words))
    brewery, *others = entry.words
    is_a_line_of_its_own = bool(_BREWERY_WORD.search(simplify(brewery))) and all(map(_is_style, others))
    return is_a_line_of_its_own and not (others and above.figures) and not any(map(names_brewery, above.words))


def _named(words: list[str], names_brewery: Callable[[str], bool]) -> dict[str, object]:
    """Which part is the beer, which its brewery and which its style."""
    brewery = next((part for part in [*words[1:], words[0]] if len(words) > 1 and names_brewery(part)), None)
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
