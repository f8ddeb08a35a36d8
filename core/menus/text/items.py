"""What each entry says of its item, and why an item that is beer may yet not be one to order."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Final

from ...data.text import clean_name, simplify
from ..rows import Status
from ..servings import Offer
from ..words.kinds import kinds_in
from ..words.phrases import countries, heads_beer, is_empty_tap, places, says, says_brewery, says_only
from . import figures
from .naming import Naming
from .parts import Kind, Part
from .roles import MenuEntry, Role
from .sections import MenuSection

_LEAST_CHANCES: Final = {Status.BEER: 0.5, Status.DOUBTFUL: 0.1, Status.NOT_BEER: 0}
_OUTVOTED: Final = 3
_LONGEST_BADGE: Final = 6
"""In words. In a longer text, "sold out" is part of a story."""


@dataclass(frozen=True)
class Listed:
    """An item as the menu lists it."""

    naming: Naming
    abv: float | None
    is_called_free: bool
    ibu: float | None
    score: float | None
    offers: list[Offer]
    description: str
    status: Status
    section: MenuSection
    name_line: int
    lines: range
    joint: str
    """What stands between its name and its brewery, whichever comes first."""
    is_name_first: bool


def listed(entry: MenuEntry, section: MenuSection, lines: Sequence[str]) -> Listed | None:
    name, brewery, style = (_words(entry, role, lines) for role in (Role.NAME, Role.BREWERY, Role.STYLE))
    named = entry.having(Role.NAME)
    if not name or is_empty_tap(name) or all(part.kind in (Kind.MONEY, Kind.PERCENT) for part in named):
        return None
    brewery = brewery or _brewery_before_country(entry)
    zeros = [part.text for part, role, _ in entry.parts if part.text in ("0.0", "0,0") and role != Role.NAME]
    told = [part for part, role, _ in entry.parts if role != Role.OTHER]
    described = (list(run) for _, run in groupby(entry.having(Role.DESCRIPTION), lambda part: part.line))
    return Listed(
        Naming(" ".join([_one_choice(name), *zeros[:1]]), brewery, style and _one_choice(style)),
        figures.abv(entry, lines),
        figures.is_called_alcohol_free(entry),
        figures.figure(entry, Role.IBU),
        figures.figure(entry, Role.SCORE),
        figures.offers(entry, section),
        " ".join(lines[run[0].line][run[0].start : run[-1].end] for run in described),
        _status(entry, f"{brewery or ''} {name}".strip(), section, lines),
        section,
        named[0].line,
        range(told[0].line, told[-1].line + 1),
        *_joint(named, entry.having(Role.BREWERY), lines),
    )


def in_one_layout(items: Sequence[Listed]) -> list[Listed]:
    """An item that is read against the layout of the others is read their way."""
    layouts = Counter((item.joint, item.is_name_first) for item in items)
    agreed = []
    for item in items:
        name, brewery, style = naming = item.naming
        alike, opposite = (layouts[item.joint, is_first] for is_first in (item.is_name_first, not item.is_name_first))
        if brewery and not says_brewery(brewery):
            if opposite >= _OUTVOTED * alike:
                naming = Naming(brewery, name, style)
            elif (item.joint, item.is_name_first) == (", ", True) and 2 * alike <= len(items):
                naming = Naming(f"{name}, {brewery}", None, style)
        agreed.append(replace(item, naming=naming))
    return agreed


def with_shared_prices(items: Iterable[Listed]) -> list[Listed]:
    """In "Bud, Coors, Miller $4" the price is that of all three."""
    shared = []
    for _, run in groupby(items, lambda item: item.name_line):
        *others, last = run
        is_shared = not any(item.offers for item in others)
        shared += [*(replace(item, offers=last.offers) if is_shared else item for item in others), last]
    return shared


def merged(items: Iterable[Listed]) -> list[Listed]:
    """A beer that a section lists again, for another size or just as before, is one row."""
    distinct: list[Listed] = []
    latest: dict[object, int] = {}
    for item in items:
        name, brewery, style = item.naming
        beer = (simplify(name) or name, brewery, style, item.abv, item.is_called_free)
        key = (beer, item.status, item.section.title, item.section.brewery)
        if key in latest and _are_alike((first := distinct[latest[key]]).offers, item.offers):
            distinct[latest[key]] = replace(first, offers=list(dict.fromkeys(first.offers + item.offers)))
        else:
            latest[key] = len(distinct)
            distinct.append(item)
    return distinct


def _are_alike(first: list[Offer], second: list[Offer]) -> bool:
    return {*first} == {*second} or all(offer.serving for offer in first + second)


def _status(entry: MenuEntry, name: str, section: MenuSection, lines: Sequence[str]) -> Status:
    by_chance = next(status for status, least in _LEAST_CHANCES.items() if entry.chance_of_beer >= least)
    numbered = {part.line for part in entry.having(Role.TAP)} | {
        part.line for part in entry.having(Role.OTHER) if part.kind == Kind.NUMBER and not part.start
    }
    name_line = entry.having(Role.NAME)[0].line
    badges = [
        part.text
        for part, *_ in entry.parts
        if part.kind == Kind.WORDS and part.text.count(" ") < _LONGEST_BADGE
        if part.line == name_line or part.line not in numbered
    ]
    # The last word of "Tasting Flight" passes for a size.
    sizes = [part.text for part in entry.having(Role.SIZE, Role.STYLE) if part.line == name_line]
    if says("flight", " ".join([name, *sizes[:1]])) or says_only("flight", section.title):
        return Status.FLIGHT
    if by_chance == Status.NOT_BEER:
        return by_chance
    is_address = says("address", lines[name_line]) and not entry.having(Role.PRICE)
    if any(says("style_noun", text.rpartition(" ")[2]) for text in (name, _words(entry, Role.STYLE, lines) or "")):
        by_chance = Status.BEER
    elif not entry.having(Role.ABV, Role.STYLE) and (is_address or _is_soft_drink(name, section)):
        by_chance = Status.DOUBTFUL
    if says("keg", lines[name_line]) or says("keg", section.title):
        return Status.KEG
    if any(says("sold_out", text) for text in [*badges, section.title]) or says_only("retired", section.title):
        return Status.SOLD_OUT
    own_line = [part.text for part, *_ in entry.parts if part.line == name_line]
    if any(says_only("coming_soon", text) for text in [*own_line, section.title]):
        return Status.COMING_SOON
    return by_chance


def _is_soft_drink(name: str, section: MenuSection) -> bool:
    """By its last word, as "Dr. Brown's Cream Soda" under "Beverages". Among beers, one may be called anything."""
    return kinds_in(name)[-1:] == (frozenset({"soft"}),) and bool(section.title) and not heads_beer(section.title)


def _brewery_before_country(entry: MenuEntry) -> str | None:
    """As in "Fog - Tin Shed, UK". A town that is not a well-known one mostly has one word."""
    match [part.text for part in entry.having(Role.PLACE)]:
        case [first, country] if " " in first and simplify(first) not in places():
            return first if simplify(country) in {*countries(), "uk"} else None
    return None


def _joint(name: list[Part], brewery: list[Part], lines: Sequence[str]) -> tuple[str, bool]:
    if not brewery:
        return "", True
    first, second = sorted([name, brewery])
    before, after = first[-1], second[0]
    return "\n" * (after.line - before.line) or lines[after.line][before.end : after.start], first is name


def _one_choice(text: str) -> str:
    """A "Weizen hell, dunkel oder alkoholfrei" must not pass for alcohol-free."""
    choices = re.split(r"(?i)(,| / | \(?(?:or|also|oder|auch|ou|of|ook|o|nebo|eller) )", text)
    is_among_others = len(choices) > 1 and says("alcohol_free", "".join(choices[2:])) and choices[1:-1] != [","]
    return choices[0] if is_among_others else text


def _words(entry: MenuEntry, role: Role, lines: Sequence[str]) -> str | None:
    """The first run of parts in this role, as the menu wrote it."""
    runs = groupby(entry.parts, lambda each: (each.role, each.part.line))
    run = next((list(run) for (its, _), run in runs if its == role), None)
    if not run or (role != Role.NAME and all(each.part.kind != Kind.WORDS for each in run)):
        return None
    line, start, end = lines[run[0].part.line], run[0].part.start, run[-1].part.end
    text = line[start:end]
    if line[start - 1 : start] == "#" and text[0].isdigit():
        text = f"#{text}"
    if re.match(r"[^(]*\)", text):
        text = f"({text}"
    if len(re.findall('["“”„]', text)) == 1:
        text = re.sub('["“”„]', "", text)
    return clean_name(text + ")" * (text.count("(") > text.count(")")) + "!" * line.startswith("!", end))
