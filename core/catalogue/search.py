"""Search as people type: any order, unfinished words, slips of the keyboard, no accents."""

from bisect import bisect_left
from collections.abc import Iterable
from enum import IntEnum
from itertools import pairwise
from typing import Final

import numpy as np
import pandas as pd
import pyarrow as pa
from numpy.typing import NDArray
from rapidfuzz import process
from rapidfuzz.distance import OSA

from ..arrays import Floats
from ..data import styles
from ..data.columns import STYLE
from ..data.style_words import style_words
from ..data.text import simplify
from . import names
from .claims import says_alcohol_free, says_low_gluten
from .columns import ALCOHOL_FREE, FAME, GLUTEN_FREE

_LONGEST_QUERY: Final = 200
_MOST_WORDS: Final = 8
_LONG_WORD: Final = 7
ALSO_SPELLED: Final = {"lite": "light", "light": "lite"}
"""Too far apart to pass as a slip."""
# A typed word scores 1 where it is found whole in a beer's name, and less for each of these.
_AS_PREFIX: Final = 0.8
_WITH_EDITS: Final = {1: 0.65, 2: 0.5}
_IN_BREWERY: Final = 0.95
_IN_STYLE: Final = 0.8
_FAME_WEIGHT: Final = 0.7
"""Enough that a famous beer, misspelt, comes before an obscure one that has the misspelling in its name."""


class _Leeway(IntEnum):
    NONE = 0
    LITTLE = 1
    """Unfinished words, and slips after the first letter of a long one."""
    ANY = 2


def word_table(words_of: Iterable[Iterable[str]]) -> pa.Table:
    """Each word, in order, with the positions in `words_of` that have it."""
    lists = pa.array(map(list, words_of), pa.list_(pa.string()))
    pairs = pa.table({"word": lists.flatten(), "member": lists.value_parent_indices().cast(pa.int32())})
    table = pairs.group_by("word", use_threads=False).aggregate([("member", "list")])
    return table.rename_columns({"member_list": "members"}).sort_by("word")


class _WordIndex:
    def __init__(self, table: pa.Table, size: int) -> None:
        self._size = size
        self._words: list[str] = table["word"].to_numpy().tolist()
        members = table["members"].combine_chunks()
        self._starts, self._members = members.offsets.to_numpy(), members.values.to_numpy()

    def has(self, word: str) -> bool:
        start, end = self._starting_with(word)
        return start < end and self._words[start] == word

    def scores(self, word: str, leeway: _Leeway) -> Floats:
        """How well each member has the word."""
        scores = np.zeros(self._size, np.float32)
        start, end = self._starting_with(word)
        if leeway and self.has(other := ALSO_SPELLED.get(word, "")):
            position, _ = self._starting_with(other)
            scores[self._having(position, position + 1)] = _WITH_EDITS[1]
        if leeway is _Leeway.ANY or (leeway and len(word) >= _LONG_WORD):
            for position, edits in self._misspellings(word, anywhere=start == end and leeway is _Leeway.ANY):
                scores[self._having(position, position + 1)] = _WITH_EDITS[edits]
        if leeway:
            scores[self._having(start, end)] = _AS_PREFIX
        if self.has(word):
            scores[self._having(start, start + 1)] = 1
        return scores

    def _misspellings(self, word: str, *, anywhere: bool) -> list[tuple[int, int]]:
        """Positions and edit counts, the furthest first. The first letter is trusted while it finds anything."""
        if len(word) < 4 or not word.isalpha():
            return []
        most_edits = 1 if len(word) < _LONG_WORD else 2
        for start, end in [self._starting_with(word[0]), (0, len(self._words))]:
            near = process.extract(word, self._words[start:end], scorer=OSA.distance, score_cutoff=most_edits, limit=50)
            if near or not anywhere:
                break
        return [(start + offset, int(edits)) for _, edits, offset in reversed(near) if edits]

    def _starting_with(self, prefix: str) -> tuple[int, int]:
        return bisect_left(self._words, prefix), bisect_left(self._words, prefix + "\U0010ffff")

    def _having(self, first_word: int, end_word: int) -> NDArray[np.int32]:
        members: NDArray[np.int32] = self._members[self._starts[first_word] : self._starts[end_word]]
        return members


class Searcher:
    def __init__(
        self, beers: pd.DataFrame, brewery_of: NDArray[np.int32], name_words: pa.Table, brewery_words: pa.Table
    ) -> None:
        style_names = beers[STYLE].cat.categories
        self._names = _WordIndex(name_words, len(beers))
        self._breweries = _WordIndex(brewery_words, int(brewery_of.max()) + 1)
        self._styles = _WordIndex(word_table(map(_style_search_words, style_names)), len(style_names))
        self._brewery_of, self._style_of = brewery_of, beers[STYLE].cat.codes.to_numpy()
        self._fame = _FAME_WEIGHT * beers[FAME].to_numpy()
        self._keep_to = {
            names.NO_ALCOHOL: beers[ALCOHOL_FREE].to_numpy(bool),
            names.LOW_GLUTEN: beers[GLUTEN_FREE].to_numpy(bool),
        }

    def search(self, query: str, limit: int, *, strictly: bool) -> list[int]:
        query = query[:_LONGEST_QUERY]
        words = (names.words(query) or tuple(simplify(query).split()))[:_MOST_WORDS]
        if not words:
            return []
        scores = np.array([self._scores(word, _Leeway.LITTLE if strictly else _Leeway.ANY) for word in words])
        for position, pair in enumerate(pairwise(words)):
            if self._names.has(joined := "".join(pair)) or self._breweries.has(joined):
                both = scores[position : position + 2]
                np.maximum(both, self._scores(joined, _Leeway.NONE), out=both)
        # A diet is never taken for the start of a word, nor forgiven: "alcohol-free stout" is not Narwhal.
        diets = {names.NO_ALCOHOL: says_alcohol_free(query), names.LOW_GLUTEN: says_low_gluten(query)}
        claims = [position for position, word in enumerate(words) if diets.get(word)]
        for position in claims:
            scores[position] = self._keep_to[words[position]] | (self._names.scores(words[position], _Leeway.NONE) > 0)
        found = np.count_nonzero(scores, axis=0) * scores[claims].all(axis=0)
        rows = np.flatnonzero(found == len(words))
        if not rows.size and len(words) >= 3 and not strictly:
            rows = np.flatnonzero(found == len(words) - 1)
        total = scores[:, rows].sum(axis=0) + self._fame[rows]
        best: list[int] = rows[np.argsort(-total, kind="stable")[:limit]].tolist()
        return best

    def _scores(self, word: str, leeway: _Leeway) -> Floats:
        in_brewery = (_IN_BREWERY * self._breweries.scores(word, leeway)).take(self._brewery_of)
        in_style = (_IN_STYLE * self._styles.scores(word, leeway)).take(self._style_of)
        scores: Floats = np.maximum(self._names.scores(word, leeway), np.maximum(in_brewery, in_style))
        return scores


def _style_search_words(style: str) -> set[str]:
    plain = {*names.words(style), *style_words().words(style)}
    slang = {word for word in ("neipa", "dipa", "ris", "apa", "ipl") if styles.resolve(word).name == style}
    alcohol_free = {"alcohol", "free", "non", "alcoholic", "na"} if "nonalcoholic" in plain else set()
    return plain | slang | alcohol_free
