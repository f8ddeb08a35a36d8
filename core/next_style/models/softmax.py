"""The paper's softmax regression (section 5.4)."""

from typing import Final

import numpy as np

from ...data.artifacts import Arrays
from ...numerics import softmax
from ...progress import Progress
from ..descent import descend
from ..lesson import Lesson
from ..metrics import mrr
from ..past import Past
from ..reviews import STYLE_COUNT, Floats, Ints
from ..windows import Sizes, Windows, choose_sizes, describe_sizes
from .base import PAPER, Model, fitted_on
from .bits import Bits, size_options

MAX_TRIAL_CASES: Final = 200_000
_BATCH: Final = 1024
_PASSES: Final = 2
_MIN_STEPS: Final = 100


class SoftmaxRegression(Model):
    key, label, kind = "softmax", "Softmax regression", PAPER

    @classmethod
    def fit(cls, lesson: Lesson, progress: Progress) -> Arrays:
        windows = Windows.choosing_locations(lesson.reviews, lesson.trial_cases)
        trial_cases = lesson.sample(lesson.trial_cases, MAX_TRIAL_CASES)

        def judge(sizes: Sizes) -> float:
            bits = Bits.of(windows, sizes, trial_cases)
            scores = bits.weigh(fit_weights(lesson, bits, trial_cases), lesson.reviews, lesson.validation_cases)
            return mrr(softmax(scores), lesson.targets(lesson.validation_cases))

        sizes = choose_sizes(size_options(windows), judge, patience=2)
        bits = Bits.of(Windows.choosing_locations(lesson.reviews, lesson.cases), sizes, lesson.cases)
        return bits.arrays() | {
            "weights": fit_weights(lesson, bits, lesson.cases).astype(np.float16),
            "settings": np.array(f"{describe_sizes(sizes)}; {fitted_on(len(lesson.cases), len(lesson.cases))}"),
        }

    def score(self, past: Past) -> Floats:
        scores = Bits.from_arrays(self.arrays).weigh(self.arrays["weights"], past.reviews, past.rows)
        return past.share_out(softmax(scores))


def fit_weights(lesson: Lesson, bits: Bits, cases: Ints) -> Floats:
    """Stochastic gradient ascent on the likelihood, from the prior. Stopping after two passes is the only penalty."""
    shuffled = np.random.default_rng(lesson.seed).permutation(cases)
    matrix, targets = bits.matrix(lesson.reviews, shuffled), lesson.targets(shuffled)
    weights = {"bits": np.zeros((bits.count, STYLE_COUNT), dtype=np.float32)}
    weights["bits"][0] = np.log(lesson.prior(cases))
    starts = range(0, len(cases), _BATCH)

    def gradients(step: int) -> Arrays:
        batch = slice(start := starts[step % len(starts)], start + _BATCH)
        error = softmax(matrix[batch] @ weights["bits"])
        error[np.arange(len(error)), targets[batch]] -= 1
        return {"bits": matrix[batch].T @ error / len(error)}

    descend(weights, gradients, round(lesson.effort * max(_PASSES * len(starts), _MIN_STEPS)), 0.005, {})
    return weights["bits"]
