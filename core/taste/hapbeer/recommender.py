"""The paper's recommender: the cluster nearest the average liked beer, filtered by a classifier."""

from functools import cached_property, lru_cache
from typing import ClassVar

import numpy as np

from ..filters import Filters, allowed
from ..picks import BIASES, LEFT_OUT_AT_MOST, Pick, Recommendation, varied
from ..profile import Profile
from ..shelf import Shelf
from ..traits import Codes, Flags, Floats
from . import classifiers, features


class _ClusterEngine:
    label: ClassVar[str]
    uses_caution: ClassVar[bool]
    learn: "ClassVar[staticmethod[[Codes, Flags], classifiers.Classifier]]"

    def __init__(self, shelf: Shelf, profile: Profile) -> None:
        self._shelf, self._profile = shelf, profile
        self._features = features.encode(shelf.traits_of([answer.beer for answer in profile.tasted]))
        self._liked = np.array([answer.liked for answer in profile.tasted], dtype=bool)

    def recommend(self, caution: int, filters: Filters, count: int) -> Recommendation:
        shelf = self._shelf
        if not self._liked.any():
            return Recommendation([], "This engine starts from your average liked beer, so like at least one.")
        centres, catalogue_features, clusters = _clustered(shelf)
        average = features.vectors(self._features[self._liked]).mean(axis=0)
        nearest = ((centres - average) ** 2).sum(axis=1).argmin()
        rows = np.flatnonzero(allowed(shelf, filters) & (clusters == nearest))
        rows = np.setdiff1d(rows, shelf.rows_of(answer.beer for answer in self._profile.tasted))
        if not len(rows):
            return Recommendation([], "No beer in your cluster fits these filters.")
        margins = classifiers.margins_from(self.learn, self._features, self._liked, catalogue_features[rows])
        passing = np.flatnonzero(classifiers.passes(margins, self._bias(caution)))
        # The paper draws at random until a beer passes, which never ends if none does, and favours the obscure.
        order, _ = varied(shelf.renown[rows[passing]], shelf.traits[rows[passing]], count)
        chosen = passing[order]
        picks = [
            shelf.pick(row, self._chance(margin), self._reason(catalogue_features[row]))
            for row, margin in zip(rows[chosen].tolist(), margins[chosen].tolist(), strict=True)
        ]
        return Recommendation(picks, self._remark(picks), len(passing), len(rows))

    def left_out_verdicts(self, caution: int) -> tuple[Flags, Flags]:
        margins, liked = self._left_out
        return classifiers.passes(margins, self._bias(caution)), liked

    @cached_property
    def _left_out(self) -> tuple[Floats, Flags]:
        known, liked = self._features[-LEFT_OUT_AT_MOST:], self._liked[-LEFT_OUT_AT_MOST:]
        return classifiers.leave_one_out(self.learn, known, liked), liked

    def _bias(self, caution: int) -> float:
        return BIASES[caution] if self.uses_caution else 1

    def _chance(self, margin: float) -> float | None:
        return None

    def _remark(self, picks: list[Pick]) -> str:
        if not picks:
            cure = "Move the slider towards Surprise me" if self.uses_caution else "Answer a few more"
            return f"The classifier rejects every beer in your cluster. {cure}."
        return "With no dislike to learn from, the classifier lets every beer through." if self._liked.all() else ""

    def _reason(self, beer_features: Codes) -> str:
        in_common = ((self._features == beer_features) & (beer_features != features.ABSENT)) & self._liked[:, None]
        nearest = in_common.sum(axis=1).argmax()
        shared = np.array(["category", "style", "ABV band", "IBU band"])[in_common[nearest]]
        if not len(shared):
            return "In the cluster nearest your average liked beer."
        return f"Shares its {', '.join(shared)} with {self._profile.tasted[nearest].beer.name}, which you liked."


class NaiveBayesEngine(_ClusterEngine):
    label = "HapBeer: Naive Bayes"
    uses_caution = True
    learn = staticmethod(classifiers.naive_bayes)

    def _chance(self, margin: float) -> float | None:
        return float(0.5 + 0.5 * np.tanh(margin / 2)) if np.isfinite(margin) else None


class SvmEngine(_ClusterEngine):
    label = "HapBeer: SVM"
    uses_caution = False
    learn = staticmethod(classifiers.linear_svm)


@lru_cache(maxsize=2)
def _clustered(shelf: Shelf) -> tuple[Floats, Codes, Codes]:
    """The centres over today's features, then each catalogue beer's features and nearest centre."""
    fitted = shelf.model.clusters
    columns = dict(zip(fitted.feature_names.tolist(), fitted.centres.T, strict=True))
    centres = np.column_stack([columns.get(name, np.zeros(len(fitted.centres))) for name in features.NAMES])
    encoded = features.encode(shelf.traits).astype(np.int16)
    return centres, encoded, ((centres**2).sum(axis=1) - 2 * features.dot(encoded, centres.T)).argmin(axis=1)
