"""The paper's k-th order Markov model (section 5.2)."""

from collections.abc import Iterator

import numpy as np

from ...data.artifacts import Arrays
from ...progress import Progress
from ..lesson import Lesson
from ..metrics import mrr
from ..past import Past
from ..reviews import Floats, Ints
from ..windows import ATTRIBUTES, Windows, count_windows, describe_sizes, look_up, pack_sizes, unpack_sizes
from .base import PAPER, Model, fitted_on


class Markov(Model):
    """P(style | window) by maximum likelihood, on the one attribute and k that do best on validation users."""

    key, label, kind = "markov", "Markov", PAPER

    @classmethod
    def fit(cls, lesson: Lesson, progress: Progress) -> Arrays:
        trials = Windows.choosing_locations(lesson.reviews, lesson.trial_cases)
        truth = lesson.targets(lesson.validation_cases)
        each = every_order(trials, lesson.trial_cases, trials, lesson.validation_cases)
        # Judged without the fall-back to the prior, which would flatter windows too long ever to recur.
        scores = {(attribute, k): mrr(counts, truth) for attribute, k, counts in each}
        attribute, k = max(scores, key=scores.__getitem__)
        windows = Windows.choosing_locations(lesson.reviews, lesson.cases)
        settings = f"{describe_sizes({attribute: k})}; {fitted_on(len(lesson.cases), len(lesson.cases))}"
        return count_windows(windows.keys(attribute, k, lesson.cases), lesson.targets(lesson.cases)) | {
            "sizes": pack_sizes({attribute: k}),
            "locations": windows.locations,
            "prior": lesson.prior(lesson.cases),
            "settings": np.array(settings),
        }

    def score(self, past: Past) -> Floats:
        ((attribute, k),) = unpack_sizes(self.arrays["sizes"]).items()
        keys = Windows(past.reviews, self.arrays["locations"]).keys(attribute, k, past.rows)
        return past.share_out(with_fall_back(look_up(self.arrays, keys), self.arrays["prior"]))


def with_fall_back(counts: Floats, prior: Floats) -> Floats:
    """Shares of the counts, in which the prior breaks ties and answers for a window never seen."""
    nudged = counts + prior / 100
    return np.asarray(nudged / nudged.sum(1, keepdims=True))


def every_order(fitted: Windows, fitted_cases: Ints, asked: Windows, cases: Ints) -> Iterator[tuple[str, int, Floats]]:
    """For each attribute and k, how often each style followed the windows of `cases`."""
    following = fitted.reviews.style[fitted_cases + 1]
    for attribute in ATTRIBUTES:
        for k in fitted.sizes(attribute):
            table = count_windows(fitted.keys(attribute, k, fitted_cases), following)
            yield attribute, k, look_up(table, asked.keys(attribute, k, cases))
