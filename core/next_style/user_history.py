"""One person's history, and what the models make of it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Final, Self

import numpy as np
import pandas as pd

from ..data import logs, styles
from ..data.columns import STYLE, TIME, TYPE, USER
from ..data.tables.beer_table import SOLE_USER
from ..progress import Progress, silent
from ..wording import counted
from . import models
from .forecast import LIST_LENGTH, Prediction, SlotNamer, compare
from .history_batch import HistoryBatch
from .models.base import Model
from .reasons import explain
from .sequences import ReviewSequences
from .training_set import MIN_HISTORY

TOP: Final = 5
_DAYS_BETWEEN_TAPS: Final = 2
_FEWEST_TO_SUM_UP: Final = 20
_REPLAYED_AT_ONCE: Final = 5000


@dataclass(frozen=True)
class Forecast:
    """The default model's view of the next beer."""

    predictions: list[Prediction]
    reasons: list[list[str]]
    untried: float
    """The chance of a style that is not in the history."""


class UserHistory:
    def __init__(self, log: pd.DataFrame, others: ReviewSequences | None = None) -> None:
        """`log` is one user's rows, in the layout of `data.logs`. `others` lends names, as in `SlotNamer`."""
        self.log = log.reset_index(drop=True)
        self.reviews = ReviewSequences.of(self.log)
        self._others = others

    @classmethod
    def from_styles(cls, names: Sequence[str], today: pd.Timestamp) -> Self:
        """From beers tapped in, oldest first. They have no dates, so they are taken to be a few days apart."""
        times = pd.date_range(end=today.normalize(), periods=len(names), freq=f"{_DAYS_BETWEEN_TAPS}D")
        return cls(logs.arrange(pd.DataFrame({USER: SOLE_USER, TIME: times, STYLE: list(names)})))

    def __len__(self) -> int:
        return len(self.log)

    @cached_property
    def groups(self) -> list[str]:
        """Each review's family if the history has its own style names, and otherwise its BeerAdvocate type."""
        if self.reviews.own_naming[-1]:
            return [styles.resolve(self.reviews.names[name]).family for name in self.reviews.name]
        return self.log[TYPE].tolist()

    @cached_property
    def commonest_groups(self) -> list[str]:
        return [name for name, _ in Counter(self.groups).most_common()]

    def summary(self) -> str:
        """What the history is made of, as counts, since a share of a few beers would mislead."""
        style, times = Counter(map(self.style_name, range(len(self)))).most_common(1)[0]
        if len(self) < _FEWEST_TO_SUM_UP:
            return f"With {counted(len(self), 'beer')}, this history is too short to have favourites"
        group, level = self.commonest_groups[0], "family" if self.reviews.own_naming[-1] else "type"
        return (
            f"Of {len(self):,} beers, the commonest style is {style}, with {times:,}, and the commonest {level} is "
            f"{group}, with {self.groups.count(group):,}"
        )

    def style_name(self, row: int) -> str:
        return self.reviews.names[int(self.reviews.name[row])]

    def forecast(self, count: int = LIST_LENGTH) -> Forecast:
        model, cases = models.load(models.DEFAULT), self.reviews.latest
        history = HistoryBatch(self.reviews, cases)
        probabilities, adapted = model.predict_one(self.reviews, cases[0])
        predictions = SlotNamer(self.reviews, cases, self._others).lists(probabilities)[0][:count]
        untried = max(0.0, 1 - float(probabilities[history.tried].sum()))
        return Forecast(predictions, explain(model, self.log, history, adapted, predictions), untried)

    def every_model(self, known: int) -> dict[Model, list[Prediction]]:
        """Each model's list after the first `known` reviews."""
        return compare(models.load_all(), self.reviews, known - 1, self._others)

    def replay(self, model: Model, most: int | None = None, progress: Progress = silent) -> pd.DataFrame:
        """Predicts the last `most` reviews, each from those before it.

        By time: whether the style was in the model's top five (`hit`), and the `chance` that the model gave to that.
        """
        every_case = self.reviews.cases(MIN_HISTORY)[-most if most else 0 :]
        pieces = []
        for start in range(0, len(every_case), _REPLAYED_AT_ONCE):
            progress("Replaying the history", start / len(every_case))
            cases = every_case[start : start + _REPLAYED_AT_ONCE]
            namer = SlotNamer(self.reviews, cases, self._others)
            names, probabilities, _ = (each[:, :TOP] for each in namer.ranked(model.predict(self.reviews, cases)))
            actual = np.array(self.reviews.names, dtype=object)[self.reviews.name[cases + 1]]
            figures = {"hit": (names == actual[:, None]).any(1), "chance": probabilities.sum(1, dtype=float)}
            pieces.append(pd.DataFrame(figures, pd.Index(self.log[TIME])[cases + 1]))
        return pd.concat(pieces)
