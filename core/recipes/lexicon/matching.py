"""Finds which entry of a table an ingredient's name means, in any word order, spelling or language."""

import csv
import re
from bisect import bisect_left
from collections.abc import Iterable, Mapping
from functools import cache, lru_cache
from itertools import pairwise
from pathlib import Path
from typing import Final, Generic, NamedTuple, TypeVar

from ...data.text import simplify

Entry = TypeVar("Entry")
Row = Mapping[str, str]

TIERS: Final = ("codes", "spellings", "hints")
"""A table's columns of names, surest first. A code's words must be next to each other; others may be anywhere."""
CODE, SPELLING, HINT = range(3)

_LONGEST_NAME: Final = 200
_SHORTEST_CORRECTED: Final = 6
_JOINS: Final = re.compile(
    r"(?<=\d)(?=[a-z])|(?<=[a-z])(?=\d)"
    r"|(?<=\bcara)(?!mel|fa?\b|fa\d|way|stan|gill)(?=[a-z])"
    r"|(?<=\brost)(?=gerste|weizen|roggen)|(?<=weizen)(?=rauch|rost|cara)|(?<=roggen)(?=rost|cara)"
    r"|(?<=[a-z]{3})(?=(?:malz|mout|malt|flocken|vlokken|zucker|suiker|hopfen|hefe|extrakt|malzextrakt)\b)"
    r"|(?<=[a-z]{4})(?=(?:siroop|sirup|stok|stokjes|stangen?|zaad|zaden|samen|schoten?|bonen|bohnen|wurzel|wortel)\b)"
)


def read_table(name: str) -> list[dict[str, str]]:
    with Path(__file__).with_name(f"{name}.csv").open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def _singular(word: str) -> str:
    if word.isdecimal():
        return word.lstrip("0") or "0"
    if word.endswith("ies"):
        return word[:-3] + "y"
    return word[:-1] if len(word) > 3 and word.endswith("s") and not word.endswith("ss") else word


@cache
def _translations() -> dict[str, list[str]]:
    return {
        _singular(spelling): row["word"].split()
        for row in read_table("words")
        for spelling in row["spellings"].split("|")
    }


@lru_cache(maxsize=4096)
def words(name: str) -> tuple[str, ...]:
    """In English and the singular: "Weizenmalz hell" gives wheat, malt, light; "WLP001" gives wlp, 1."""
    text = simplify(name[:_LONGEST_NAME].replace("™", " ")).replace("white labs", "wlp")
    singulars = map(_singular, _JOINS.sub(" ", text).split())
    return tuple(english for word in singulars for english in _translations().get(word, (word,)))


class Match(NamedTuple, Generic[Entry]):
    """Sorts best first: the surer tier, then more words, then the earlier row."""

    tier: int
    fewer_words: int
    row: int
    entry: Entry


class Lexicon(Generic[Entry]):
    def __init__(self, entries: Iterable[tuple[Entry, Row]]) -> None:
        self._by_word: dict[str, list[tuple[frozenset[str], Match[Entry]]]] = {}
        self._by_own_name: dict[tuple[str, ...], Match[Entry]] = {}
        vocabulary: set[str] = set()
        for position, (entry, row) in enumerate(entries):
            own = words(row["name"])
            self._by_own_name[own] = Match(SPELLING, -len(own), position, entry)
            for tier, column in enumerate(TIERS):
                for spelling in filter(None, row.get(column, "").split("|")):
                    parts = words(spelling)
                    needed = frozenset([" ".join(parts)] if tier == CODE else parts)
                    match = Match(tier, -len(parts), position, entry)
                    self._by_word.setdefault(max(needed), []).append((needed, match))
                    vocabulary.update(parts)
        self._long_words = sorted(word for word in vocabulary if len(word) >= _SHORTEST_CORRECTED)

    def exact(self, name: str) -> Match[Entry] | None:
        return self._best(words(name))

    def nearest(self, name: str) -> Match[Entry] | None:
        """As `exact`, but forgives a typing slip in a long word where that finds something surer."""
        found = self.exact(name)
        if found and found.tier < HINT:
            return found
        return self._best(self.corrected(name)) or found

    def corrected(self, name: str) -> tuple[str, ...]:
        return tuple(map(self._corrected, words(name)))

    def _best(self, parts: tuple[str, ...]) -> Match[Entry] | None:
        if parts in self._by_own_name:
            return self._by_own_name[parts]
        present = {*parts, *map(" ".join, pairwise(parts))}
        matches = (match for word in present for needed, match in self._by_word.get(word, ()) if needed <= present)
        return min(matches, key=lambda match: match[:3], default=None)

    def _corrected(self, word: str) -> str:
        """To a word with the same first letter that is one slip away, or two for a very long word."""
        if len(word) < _SHORTEST_CORRECTED:
            return word
        from rapidfuzz import process
        from rapidfuzz.distance import OSA

        start, end = (bisect_left(self._long_words, bound) for bound in (word[0], word[0] + "\uffff"))
        slips = 1 if len(word) < 10 else 2
        found = process.extractOne(word, self._long_words[start:end], scorer=OSA.distance, score_cutoff=slips)
        return found[0] if found else word
