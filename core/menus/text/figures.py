"""An entry's strength, bitterness, score and prices. A figure that may be a neighbour's is left unread."""

import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Final

from ...data.tables.beer_table import STRONGEST_ABV
from ..servings import Offer, paired, with_sizes
from ..words.phrases import says, says_only
from .parts import CURRENCY_SIGN, Kind, Part
from .roles import MenuEntry, Role, Tagged
from .sections import MenuSection

_LEAST_CERTAINTY: Final = 0.6
_USUAL_ABV: Final = 20
_LITRE: Final = 1
_NAMING: Final = (Role.BREWERY, Role.STYLE, Role.PLACE)
_ZIP_CODE_OR_PHONE: Final = re.compile(r", [A-Z]{2} \d{5}\b|(?<![\d-])(?:\([2-9]\d\d\) ?|[2-9]\d\d-)\d{3}-\d{4}\b")
_KINDS: Final = {Role.ABV: (Kind.PERCENT, STRONGEST_ABV), Role.IBU: (Kind.IBU, 3000), Role.SCORE: (Kind.STARS, 5)}


def with_glasses(entries: Sequence[MenuEntry], currency: str | None) -> list[MenuEntry]:
    """The "0,3" of "Bock 0,3 3,90" is a glass, unless the menu prints strengths bare or does not pour in litres."""
    bare = [each for entry in entries for each in entry.parts if each.part.kind == Kind.NUMBER]
    has_glasses = any(role == Role.SIZE and part.value < _LITRE for part, role, _ in bare)
    has_strengths = any(role == Role.ABV and part.value > _LITRE for part, role, _ in bare)
    if not has_glasses and (has_strengths or currency in ("£", "$")):
        return list(entries)
    glasses = {each for each in bare if each.role == Role.ABV and 0 < each.part.value <= _LITRE}
    return [
        entry._replace(parts=[each._replace(role=Role.SIZE) if each in glasses else each for each in entry.parts])
        for entry in entries
    ]


def figure(entry: MenuEntry, role: Role) -> float | None:
    return next((part.value for part in _sure(entry, role)), None)


def abv(entry: MenuEntry, lines: Sequence[str]) -> float | None:
    """As a field of its own, or else in passing."""
    if printed := [part for part in _sure(entry, Role.ABV) if not _measures_another_thing(part, lines[part.line])]:
        return printed[0].value
    sure, own = _sure_and_own(entry)
    labelled = [each for each in sure if _is_labelled(each.part)]
    if len(strengths := {part.value for part, *_ in labelled or own if _is_strength(part, lines[part.line])}) == 1:
        return strengths.pop()
    return 0 if any(part.text in ("0.0", "0,0") and role != Role.NAME for part, role, _ in own) else None


def is_called_alcohol_free(entry: MenuEntry) -> bool:
    """Among others, as in "light, dark, alcohol-free", it is one of the choices. A lone "N/A" is a missing figure."""
    _, own = _sure_and_own(entry)
    remarks = [
        part.text
        for part, role, _ in own
        if part.kind == Kind.WORDS and role not in (Role.NAME, Role.BREWERY, Role.PLACE)
    ]
    return len(remarks) == 1 and len(remarks[0]) > len("N/A") and says_only("alcohol_free", remarks[0])


def _sure_and_own(entry: MenuEntry) -> tuple[list[Tagged], list[Tagged]]:
    """The parts that are surely this entry's, and those of them that are beside its name or describe it."""
    name_line = entry.having(Role.NAME)[0].line
    sure = [each for each in entry.parts if each.part.line == name_line or each.certainty >= _LEAST_CERTAINTY]
    return sure, [each for each in sure if each.part.line == name_line or each.role == Role.DESCRIPTION]


def _sure(entry: MenuEntry, role: Role) -> list[Part]:
    kind, most = _KINDS[role]
    sure = (each.part for each in entry.parts if each.role == role and each.certainty >= _LEAST_CERTAINTY)
    return [part for part in sure if part.kind in (kind, Kind.NUMBER) and part.value <= most]


def _is_labelled(part: Part) -> bool:
    """As "5% ABV" is, and "5%" is not."""
    return part.kind == Kind.PERCENT and any(map(str.isalpha, part.text))


def _is_strength(part: Part, line: str) -> bool:
    """Not the "10% rye" of a recipe, or the "15% off" of an offer."""
    is_a_share = re.fullmatch(r"\d+ ?%", part.text) and re.match(r" [a-z]", line[part.end :])
    is_possible = part.kind == Kind.PERCENT and part.value <= _USUAL_ABV
    return is_possible and not is_a_share and not _measures_another_thing(part, line)


def _measures_another_thing(part: Part, line: str) -> bool:
    """As in "Stammwürze: 12,5%" and "14% remaining"."""
    before, after = line[: part.start][-20:], line[part.end :][:20]
    return not _is_labelled(part) and (says("measure_before", before) or says("measure_after", after))


def offers(entry: MenuEntry, section: MenuSection) -> list[Offer]:
    """Its own, or else its heading's. A heading's "£4.10 - £5.60" is a range, and says nothing of one beer."""
    is_range = len(section.prices) > 1 and len(section.prices) != len(section.sizes)
    has_own = any(part.kind == Kind.MONEY for part in entry.having(Role.PRICE))
    return with_sizes(list(_own_offers(entry)) or paired(() if is_range or has_own else section.prices), section.sizes)


def _own_offers(entry: MenuEntry) -> Iterator[Offer]:
    """A price goes with a size on its own line, if there is one. Prices farther down may be a missed entry's."""
    apart: list[float | str] = []
    priced = [part.line for part in entry.having(Role.PRICE)]
    told = (part.line for part in entry.having(Role.DESCRIPTION, *_NAMING) if part.line not in priced)
    end = next((number for number in told if priced and priced[0] < number < priced[-1]), math.inf)
    for _, line in groupby((each for each in entry.parts if each.part.line < end), lambda each: each.part.line):
        written: list[float | str] = []
        for part, role, certainty in line:
            if role == Role.PRICE and part.kind in (Kind.MONEY, Kind.NUMBER) and certainty >= _LEAST_CERTAINTY:
                written.append(part.value)
            elif role in (Role.SIZE, Role.DESCRIPTION) and part.kind == Kind.SIZE:
                written.append(part.text)
            elif role == Role.SIZE and part.kind == Kind.NUMBER and 0 < part.value < 1:
                written.append(f"{part.text} l")
        if len(set(map(type, written))) > 1:
            yield from paired(written)
        else:
            apart += written
    yield from paired(apart)


def currency(parts: Sequence[Part], lines: Sequence[str]) -> str | None:
    """The commonest sign. A menu that has none, and pours in ounces or has an American address, is in dollars."""
    signs = [re.search(CURRENCY_SIGN, part.text, re.I) for part in parts if part.kind == Kind.MONEY]
    if counts := Counter(sign[0].rstrip(".") for sign in signs if sign):
        return counts.most_common(1)[0][0]
    has_ounces = any(part.kind == Kind.SIZE and "oz" in part.text.lower() for part in parts)
    return "$" if has_ounces or any(map(_ZIP_CODE_OR_PHONE.search, lines)) else None
