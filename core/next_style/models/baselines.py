"""What a model has to beat."""

from functools import cached_property
from typing import Final

import numpy as np

from ...data.artifacts import Arrays
from ...progress import Progress
from ..lesson import Lesson
from ..metrics import mrr
from ..past import RECENT_FADE, Past, in_batches
from ..reviews import Floats
from .base import BASELINE, Model

_SMOOTHINGS: Final = (1, 3, 10, 30, 100, 300)
_DRAWS: Final = 4093
"""A prime, so that times that are all whole days or hours still meet every draw."""


class MostCommon(Model):
    key, label, kind = "most_common", "Most common styles", BASELINE

    @classmethod
    def fit(cls, lesson: Lesson, progress: Progress) -> Arrays:
        return {"prior": lesson.prior(lesson.cases), "settings": np.array("the same list for everyone")}

    def score(self, past: Past) -> Floats:
        return past.share_out(self.arrays["prior"])


class RandomDraw(Model):
    """The paper's baseline: styles drawn from the prior, without replacement."""

    key, label, kind = "random", "Random draw", BASELINE
    gives_probabilities = False

    @classmethod
    def fit(cls, lesson: Lesson, progress: Progress) -> Arrays:
        settings = np.array("drawn from the prior, without replacement")
        return {"prior": lesson.prior(lesson.cases), "seed": np.array(lesson.seed), "settings": settings}

    @cached_property
    def _draws(self) -> Floats:
        # Ordering by weight over an exponential draw samples without replacement (Efraimidis and Spirakis, 2006).
        prior = self.arrays["prior"]
        keys = prior / np.random.default_rng(int(self.arrays["seed"])).exponential(size=(_DRAWS, len(prior)))
        return np.asarray(keys / keys.sum(1, keepdims=True), dtype=np.float32)

    def score(self, past: Past) -> Floats:
        reviews = past.reviews
        return past.share_out(self._draws[(reviews.time[past.rows] + reviews.position[past.rows]) % _DRAWS])


class OwnFrequencies(Model):
    key, label, kind = "own_frequencies", "Own frequencies", BASELINE

    @classmethod
    def fit(cls, lesson: Lesson, progress: Progress) -> Arrays:
        counts = in_batches(Past.tally, lesson.reviews, lesson.validation_cases)
        prior, truth = lesson.prior(lesson.trial_cases), lesson.targets(lesson.validation_cases)
        smoothing = max(_SMOOTHINGS, key=lambda reviews: mrr(counts + reviews * prior, truth))
        settings = np.array(f"smoothed with {smoothing} reviews' worth of the prior")
        return {"prior": lesson.prior(lesson.cases), "smoothing": np.array(smoothing), "settings": settings}

    def score(self, past: Past) -> Floats:
        counts = past.tally() + float(self.arrays["smoothing"]) * past.share_out(self.arrays["prior"])
        return np.asarray(counts / counts.sum(1, keepdims=True))


class RecentFrequencies(MostCommon):
    key, label, kind = "recent_frequencies", "Own recent frequencies", BASELINE

    @classmethod
    def fit(cls, lesson: Lesson, progress: Progress) -> Arrays:
        return super().fit(lesson, progress) | {"settings": np.array(f"decayed by {RECENT_FADE} a review")}

    def score(self, past: Past) -> Floats:
        # The prior only orders the styles that the drinker has never had.
        counts = past.tally(past.fading(RECENT_FADE)) + 1e-6 * super().score(past)
        return np.asarray(counts / counts.sum(1, keepdims=True))
