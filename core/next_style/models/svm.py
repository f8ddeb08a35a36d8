"""The paper's linear one-against-one SVM, with voting (section 5.5)."""

from functools import cache
from typing import Final

import numpy as np

from ...data.artifacts import Arrays
from ...progress import Progress
from ..lesson import Lesson
from ..metrics import mrr
from ..past import Past
from ..reviews import STYLE_COUNT, Floats, Ints
from ..windows import Sizes, Windows, choose_sizes, describe_sizes
from .base import PAPER, Model, fitted_on
from .bits import Bits, size_options

PENALTIES: Final = (0.001, 0.003, 0.01, 0.03, 0.1, 1.0)
MAX_CASES: Final = 250_000
TRIAL_STYLES: Final = 24
"""Settings are tried on the pairs of this many commonest styles: most of the reviews, a twentieth of the pairs."""
WEIGHT_STEP: Final = 0.02
"""Weights are stored as whole multiples of this, in a byte each. Most round to zero, and so compress away."""
_INTERCEPT_SCALING: Final = 10


class SupportVectorMachine(Model):
    key, label, kind = "svm", "SVM", PAPER
    gives_probabilities = False

    @classmethod
    def fit(cls, lesson: Lesson, progress: Progress) -> Arrays:
        windows = Windows.choosing_locations(lesson.reviews, lesson.trial_cases)
        trial_cases = lesson.sample(lesson.trial_cases, MAX_CASES)
        commonest = np.argsort(-lesson.prior(trial_cases), kind="stable")[:TRIAL_STYLES]

        def judge(sizes: Sizes, penalty: float = 0.01) -> float:
            bits = Bits.of(windows, sizes, trial_cases)
            arrays = fit_pairs(lesson, bits, trial_cases, commonest, penalty)
            votes = cls(arrays).predict(lesson.reviews, lesson.validation_cases)
            return mrr(votes, lesson.targets(lesson.validation_cases))

        sizes = choose_sizes(size_options(windows), judge, patience=1)
        penalty = max(PENALTIES, key=lambda each: judge(sizes, each))
        cases = lesson.sample(lesson.cases, MAX_CASES)
        bits = Bits.of(Windows.choosing_locations(lesson.reviews, cases), sizes, cases)
        settings = f"{describe_sizes(sizes)}; penalty C = {penalty}; {fitted_on(len(cases), len(lesson.cases))}"
        return fit_pairs(lesson, bits, cases, np.arange(STYLE_COUNT), penalty) | {"settings": np.array(settings)}

    def score(self, past: Past) -> Floats:
        """Each style's share of the votes. The commoner style wins a tie."""
        arrays = self.arrays
        margins = Bits.from_arrays(arrays).weigh(arrays["weights"], past.reviews, past.rows) + arrays["intercepts"]
        gains, if_all_lost = _ballot(len(arrays["styles"]))
        votes = np.tile(arrays["prior"], (len(past.rows), 1))
        votes[:, arrays["styles"]] += (margins > 0).astype(np.float32) @ gains + if_all_lost
        return past.share_out(votes / votes.sum(1, keepdims=True))


@cache
def _ballot(styles: int) -> tuple[Floats, Floats]:
    """What a win by each pair's first style does to the votes, and the votes if every first style loses."""
    first, second = (np.eye(styles, dtype=np.float32)[side] for side in np.triu_indices(styles, 1))
    return first - second, second.sum(0)


def fit_pairs(lesson: Lesson, bits: Bits, cases: Ints, styles: Ints, penalty: float) -> Arrays:
    """A classifier for each pair of the `styles` that occur in `cases`."""
    from sklearn import config_context
    from sklearn.svm import LinearSVC

    targets = lesson.targets(cases)
    styles = np.intersect1d(styles, targets)
    matrix = bits.matrix(lesson.reviews, cases).astype(np.float64)
    members = [np.flatnonzero(targets == style) for style in styles]
    pairs = np.transpose(np.triu_indices(len(styles), 1))
    weights, intercepts = np.zeros((bits.count, len(pairs)), np.int8), np.zeros(len(pairs), np.float32)
    machine = LinearSVC(C=penalty, dual=False, tol=1e-3, intercept_scaling=_INTERCEPT_SCALING)
    with config_context(assume_finite=True, skip_parameter_validation=True):
        for pair, (first, second) in enumerate(pairs):
            both = np.append(members[first], members[second])
            machine.fit(matrix[both], targets[both] == styles[first])
            steps = machine.coef_[0] / WEIGHT_STEP
            weights[1:, pair] = steps[1:].round().clip(-127, 127)
            intercepts[pair] = machine.intercept_[0] / WEIGHT_STEP + steps[0]
    return bits.arrays() | {
        "styles": styles,
        "weights": weights,
        "intercepts": intercepts,
        "prior": lesson.prior(cases),
    }
