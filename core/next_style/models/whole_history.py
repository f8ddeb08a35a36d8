"""The default model: a network over the whole history, adapted to drinkers unlike those it learned from."""

from collections.abc import Sequence
from functools import cached_property
from typing import Final

import numpy as np
from scipy.special import softmax

from ...arrays import Arrays, Flags, Floats, Ints
from ...progress import Progress
from ..history_batch import HistoryBatch, batches
from ..sequences import ReviewSequences
from ..training_set import MIN_HISTORY, TrainingSet
from .base import OURS, Model, fitted_on
from .neural import adaptation, fit, network
from .neural.adaptation import Adaptation
from .neural.features import GROUPS, FeatureBatch, FeatureContext, stack
from .neural.population import PopulationStats

_SLOTS_AT_ONCE: Final = 1_500_000


class WholeHistory(Model):
    key, label, kind = "whole_history", "Next Pint", OURS

    @classmethod
    def fit(cls, training_set: TrainingSet, progress: Progress, groups: Sequence[str] = tuple(GROUPS)) -> Arrays:
        weights = fit.learn(training_set, groups, progress)
        population = PopulationStats.gather(
            training_set.reviews, np.arange(len(training_set.reviews)), training_set.crowd
        )
        used = min(fit.steps_for(training_set) * fit.BATCH, len(training_set.cases))
        settings = f"a network over the whole history; {fitted_on(used, len(training_set.cases))}"
        return weights | population.arrays() | {"groups": np.array(groups), "settings": np.array(settings)}

    @cached_property
    def population(self) -> PopulationStats:
        return PopulationStats.from_arrays(self.arrays)

    def observe(self, history: HistoryBatch) -> tuple[FeatureContext, FeatureBatch]:
        context = FeatureContext(history, self.population)
        return context, stack({name: GROUPS[name](context) for name in self.arrays["groups"]})

    def network_scores(self, history: HistoryBatch, features: FeatureBatch) -> Floats:
        return np.where(history.open, network.forward(self.arrays, features, history.slot_style).scores, -np.inf)

    def score(self, history: HistoryBatch) -> Floats:
        """Before any adaptation."""
        return softmax(self.network_scores(history, self.observe(history)[1]), axis=-1)

    def adapts(self, reviews: ReviewSequences, cases: Ints) -> Flags:
        """Whether a history is long enough to go by, and in other style names or from other years."""
        is_unfamiliar = reviews.own_naming[cases] | ~self.population.crowd.covers(reviews.time[cases])
        return is_unfamiliar & (reviews.position[cases] + 1 >= MIN_HISTORY)

    def predict(self, reviews: ReviewSequences, cases: Ints) -> Floats:
        """Once adapted, a row falls short of 1 by the chance of a style name that is new to the drinker."""
        probabilities = np.zeros((len(cases), reviews.width), dtype=np.float32)
        adapts = self.adapts(reviews, cases)
        if not adapts.all():
            probabilities[~adapts] = super().predict(reviews, cases[~adapts])
        for piece in _pieces(reviews, cases, np.flatnonzero(adapts)):
            probabilities[piece] = adaptation.probabilities(*self.adapted(reviews, cases[piece]))[:, :-1]
        return probabilities

    def predict_one(self, reviews: ReviewSequences, case: int) -> tuple[Floats, Adaptation | None]:
        """As `predict`, with the personal fit that it rests on, if any, so that explaining it takes no second one."""
        if not self.adapts(reviews, cases := np.array([case]))[0]:
            return self.predict(reviews, cases), None
        fitted = self.adapted(reviews, cases)
        return adaptation.probabilities(*fitted)[:, :-1], fitted

    def adapted(self, reviews: ReviewSequences, cases: Ints) -> Adaptation:
        windows = [adaptation.training_rows(case, reviews.position[case]) for case in cases]
        needed = np.union1d(cases, np.array([row for window in set(windows) for row in window], dtype=int))
        terms = self.terms(reviews, needed)
        fitted = {}
        for window in set(windows):
            known = slice(start := int(np.searchsorted(needed, window.start)), start + len(window))
            fitted[window] = adaptation.fit(terms[:, known], reviews.slot[needed[known] + 1])
        at = np.searchsorted(needed, cases)
        # A replay's cases are in a row, and a slice spares copying their terms.
        own_terms = terms[:, at[0] : at[-1] + 1] if (np.diff(at) == 1).all() else terms[:, at]
        return Adaptation(np.array([fitted[window] for window in windows]), own_terms)

    def terms(self, reviews: ReviewSequences, cases: Ints) -> Floats:
        pieces = []
        for history in batches(reviews, cases):
            context, features = self.observe(history)
            pieces.append(adaptation.terms(context, features, softmax(self.network_scores(history, features), axis=-1)))
        return np.concatenate(pieces, axis=1)


def _pieces(reviews: ReviewSequences, cases: Ints, chosen: Ints) -> list[Ints]:
    """Splits the `chosen` indices of `cases` so that each piece's terms, with those it learns from, fit in memory."""
    opens_user = np.diff(reviews.user[cases[chosen]], prepend=-1) != 0
    rows = 1 + opens_user * np.minimum(reviews.position[cases[chosen]], adaptation.WINDOW)
    cuts = np.flatnonzero(np.diff(np.cumsum(rows) * reviews.width // _SLOTS_AT_ONCE)) + 1
    return np.split(chosen, cuts) if len(chosen) else []
