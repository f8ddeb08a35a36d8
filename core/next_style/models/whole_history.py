"""The default model: a network over the whole history, adapted to drinkers unlike those it learned from."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Final

import numpy as np

from ...data.artifacts import Arrays
from ...numerics import softmax
from ...progress import Progress
from ..lesson import MIN_HISTORY, Lesson
from ..past import Past, batches
from ..reviews import Flags, Floats, Ints, Reviews
from ..scorer import adaptation, learning, network
from ..scorer.features import GROUPS, Evidence, Features, stack
from ..scorer.knowledge import Knowledge
from .base import OURS, Model, fitted_on

_SLOTS_AT_ONCE: Final = 1_500_000


class WholeHistory(Model):
    key, label, kind = "whole_history", "Next Pint", OURS

    @classmethod
    def fit(cls, lesson: Lesson, progress: Progress, groups: Sequence[str] = tuple(GROUPS)) -> Arrays:
        weights = learning.learn(lesson, groups, progress)
        knowledge = Knowledge.gather(lesson.reviews, np.arange(len(lesson.reviews)), lesson.crowd)
        used = min(learning.steps_for(lesson) * learning.BATCH, len(lesson.cases))
        settings = f"a network over the whole history; {fitted_on(used, len(lesson.cases))}"
        return weights | knowledge.arrays() | {"groups": np.array(groups), "settings": np.array(settings)}

    @cached_property
    def knowledge(self) -> Knowledge:
        return Knowledge.from_arrays(self.arrays)

    def observe(self, past: Past) -> tuple[Evidence, Features]:
        seen = Evidence(past, self.knowledge)
        return seen, stack({name: GROUPS[name](seen) for name in self.arrays["groups"]})

    def network_scores(self, past: Past, features: Features) -> Floats:
        return np.where(past.open, network.forward(self.arrays, features, past.slot_style).scores, -np.inf)

    def score(self, past: Past) -> Floats:
        """Before any adaptation."""
        return softmax(self.network_scores(past, self.observe(past)[1]))

    def adapts(self, reviews: Reviews, cases: Ints) -> Flags:
        """Whether a history is long enough to go by, and in other style names or from other years."""
        is_unfamiliar = reviews.own_naming[cases] | ~self.knowledge.crowd.covers(reviews.time[cases])
        return is_unfamiliar & (reviews.position[cases] + 1 >= MIN_HISTORY)

    def predict(self, reviews: Reviews, cases: Ints) -> Floats:
        """Once adapted, a row falls short of 1 by the chance of a style name that is new to the drinker."""
        chances = np.zeros((len(cases), reviews.width), dtype=np.float32)
        adapts = self.adapts(reviews, cases)
        if not adapts.all():
            chances[~adapts] = super().predict(reviews, cases[~adapts])
        for piece in _pieces(reviews, cases, np.flatnonzero(adapts)):
            for index, (weights, terms) in zip(piece, self.adapted(reviews, cases[piece]), strict=True):
                chances[index] = adaptation.probabilities(weights, terms)[:-1]
        return chances

    def adapted(self, reviews: Reviews, cases: Ints) -> Iterator[tuple[Floats, Floats]]:
        """Each case's personal weights, and its terms."""
        windows = [adaptation.lessons_for(case, reviews.position[case]) for case in cases]
        needed = np.union1d(cases, np.array([row for window in set(windows) for row in window], dtype=int))
        terms = self.terms(reviews, needed)
        fitted = {}
        for window in set(windows):
            known = slice(start := int(np.searchsorted(needed, window.start)), start + len(window))
            fitted[window] = adaptation.fit(terms[:, known], reviews.slot[needed[known] + 1])
        for window, index in zip(windows, np.searchsorted(needed, cases), strict=True):
            yield fitted[window], terms[:, index]

    def terms(self, reviews: Reviews, cases: Ints) -> Floats:
        pieces = []
        for past in batches(reviews, cases):
            seen, features = self.observe(past)
            pieces.append(adaptation.terms(seen, features, softmax(self.network_scores(past, features))))
        return np.concatenate(pieces, axis=1)


def _pieces(reviews: Reviews, cases: Ints, chosen: Ints) -> list[Ints]:
    """Splits the `chosen` indices of `cases` so that each piece's terms, with those it learns from, fit in memory."""
    opens_user = np.diff(reviews.user[cases[chosen]], prepend=-1) != 0
    rows = 1 + opens_user * np.minimum(reviews.position[cases[chosen]], adaptation.WINDOW)
    cuts = np.flatnonzero(np.diff(np.cumsum(rows) * reviews.width // _SLOTS_AT_ONCE)) + 1
    return np.split(chosen, cuts) if len(chosen) else []
