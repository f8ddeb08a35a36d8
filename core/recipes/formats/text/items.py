"""Where one ingredient ends and the next begins, in a row that lists several."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import Final

from ... import lexicon
from ...recipe import HopUse
from . import additions, measures, names
from .measures import NUMBER, Dimension, Measurement
from .names import is_timed
from .vocabulary import HOP_USES, START_OF_BOIL, Topic, meaning

_AMOUNTS: Final = (Dimension.WEIGHT, Dimension.VOLUME, Dimension.COUNT, Dimension.DOSE, Dimension.ALPHA_UNITS)
_SEPARATOR: Final = re.compile(r"[,;] | \+ | / | & | (?:and|und|en|plus) ")
_BRACKETED_WEIGHT: Final = re.compile(rf"\(({NUMBER} ?(?:g|oz))\.?\)")
_AND: Final = re.compile(r" (?:\+|&|and|und|en|plus) $")
_WITH: Final = re.compile(r" (?:with|mit|met) $")
_OTHERWISE: Final = re.compile(r"\b(?:or|oder|per|pro|in|of)\W*$", re.IGNORECASE)
_BARE_MINUTES: Final = re.compile(r"[ (@]\d?[05]\)?[ ,/]+$")
_LEADING_MINUTES: Final = re.compile(r"^(?:T-)?([1-9][05]|0|5(?=:))(?::| [-–]) (?=[\d./]+ ?(?:oz|g)\b)")


def items(row: str, topic: Topic) -> Iterator[tuple[str, str]]:
    """Each one's text, and the timing that another gives it."""
    row = _LEADING_MINUTES.sub(r"\1 min: ", row) if lexicon.hop(row) else row
    parts = [part for item in _divided(additions.without_total(row), topic) for part in _apart_from_unweighed(item)]
    return zip(parts, _shared_timings(parts), strict=True)


def amounts_in(text: str) -> list[list[Measurement]]:
    """Each with whatever restates it."""
    colours = {each.start for each in names.colours(text)}
    return measures.equivalents(text, [each for each in measures.of(text, *_AMOUNTS) if each.start not in colours])


def _shared_timings(parts: list[str]) -> Iterator[str]:
    """What one item says for others: "30 min: 1 oz Saaz, 1 oz Perle", or "1 oz Saaz, 1 oz Perle at 30 min"."""
    lead = parts[0][: amounts[0][0].start] if (amounts := amounts_in(parts[0])) else ""
    for at in range(len(parts)):
        timed = next((later for later in range(at, len(parts)) if is_timed(parts[later])), at)
        if is_timed(lead) and not names.pieces(lead):
            yield lead
        elif timed > at and _go_in_together(parts[at : timed + 1]):
            yield measures.without(parts[timed], measures.of(parts[timed], Dimension.ALPHA, Dimension.PERCENT))
        else:
            yield ""


def _go_in_together(run: list[str]) -> bool:
    """Whether the first item takes the time of the last, which alone has one.

    A mere comma does not join a bittering hop to the rest, nor a hop to more of itself.
    """
    first, *others = map(lexicon.hop, run)
    if first is None:
        return meaning(run[-1], HOP_USES) is HopUse.DRY_HOP or bool(others[-1] and all(map(_AND.search, run[:-1])))
    is_listed = first.group != "bittering" and first not in others and is_bare_entry(run[0])
    return any(others) and (is_listed or bool(_AND.search(run[0])))


def is_bare_entry(item: str) -> bool:
    """Whether an item runs on into the next, and says nothing of when it goes in."""
    has_a_time = is_timed(item) or START_OF_BOIL.search(item) or _BARE_MINUTES.search(item)
    runs_on = item.endswith(" ") and not item.endswith(("; ", ". ")) and not _AND.search(item)
    return runs_on and not has_a_time and not measures.of(item, Dimension.IBU)


def _apart_from_unweighed(item: str) -> list[str]:
    """No unit marks where the second starts in "30 g Fuggles, S-04" or "30 g Saaz, 1 Whirlfloc at 10 min"."""
    for mark in _SEPARATOR.finditer(_outside_brackets(item)):
        head, tail = item[: mark.start()], item[mark.end() :]
        is_yeast = re.search(r"(?i)\d\d|yeast", tail) and not is_timed(tail) and lexicon.named_yeast(tail)
        is_other = {"malt", "hop"} & set(map(names.kind_of_name, names.pieces(head)))
        is_counted = re.match(r"\d ", tail) and lexicon.extra(tail) and not amounts_in(tail)
        if is_other and amounts_in(head) and (is_counted or (is_yeast and not measures.measures(tail))):
            return [head, tail]
    return [item]


def _outside_brackets(text: str) -> str:
    return re.sub(r"\([^()]*\)|\[[^][]*\]", lambda aside: "_" * len(aside[0]), text)


def _divided(text: str, topic: Topic) -> Iterator[str]:
    """A row may list several ingredients. What follows "or" is a substitute, and stays with its item."""
    if lexicon.hop(text) and len(_BRACKETED_WEIGHT.findall(text)) == len(measures.of(text, Dimension.WEIGHT)) > 1:
        text = _BRACKETED_WEIGHT.sub(r"\1", text)  # "Mosaic: 15 min (20 g), 5 min (30 g)"
    outside = _outside_brackets(text)
    starts = [group[0] for group in amounts_in(text) if outside[group[0].start] != "_"]
    if any(each.dimension is Dimension.WEIGHT for each in starts):
        starts = [each for each in starts if each.dimension is not Dimension.ALPHA_UNITS]
    if not starts and topic is not Topic.HOPS:
        starts = [each for each in measures.of(text, Dimension.PERCENT) if outside[each.start] != "_"]
    cuts = [0]
    if starts and _follows_a_whole_item(text, starts[0].start):
        cuts.append(starts[0].start)
    lead = text[cuts[-1] : starts[0].start] if starts else ""
    amount_leads = bool(starts) and not (names.recognised(lead) or measures.of(lead, Dimension.TIME))
    for before, amount in pairwise(starts):
        separators = list(_SEPARATOR.finditer(outside, before.end, amount.start))
        between = text[before.end : amount.start]
        if _OTHERWISE.search(between):
            continue
        if amount_leads and (separators or names.pieces(between)):
            cuts.append(amount.start)
        elif separators:
            cuts.append(separators[-1].end())
        elif _WITH.search(between) and names.recognised(text[amount.end :]):
            cuts.append(amount.start)  # "Water, 30 L with 2 ml lactic acid"
        elif lexicon.hop(lead) and is_timed(between) and is_timed(text[amount.end :]):
            cuts.append(amount.start)  # "Citra 50 g whirlpool 50 g dry hop"
        elif _is_weighed_name(between, before, amount):
            cuts.append(before.end)  # "Pale malt 2 kg Munich 1 kg"
    if not starts and topic in {Topic.MALTS, Topic.HOPS, Topic.EXTRAS}:
        marks = [0, *(each.end() for each in _SEPARATOR.finditer(outside)), len(text)]
        cuts = marks[:-1] if all(names.recognised(text[start:end]) for start, end in pairwise(marks)) else cuts
    for start, end in pairwise([*cuts, len(text)]):
        yield text[start:end]


def _is_weighed_name(between: str, before: Measurement, amount: Measurement) -> bool:
    is_weighed = before.dimension is amount.dimension is Dimension.WEIGHT
    return is_weighed and names.recognised(between) and not is_timed(between)


def _follows_a_whole_item(text: str, start: int) -> bool:
    """Whether one with no unit comes first: "Perle to 25 IBU, 20 g Saaz", "Zest of 3 limes and 9 g salt"."""
    head = text[:start]
    if _AND.search(head) and measures.bare_numbers(head):
        return names.recognised(head) and names.recognised(text[start:])
    is_closed = any(each.end() == start for each in _SEPARATOR.finditer(head))
    return is_closed and bool(measures.of(head, Dimension.IBU) and lexicon.hop(head) and lexicon.hop(text[start:]))
