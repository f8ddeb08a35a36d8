"""One person's history, and what the models make of it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Final, Self

import pandas as pd

from ..data import logs
from ..data.columns import STYLE, TIME, TYPE, USER
from ..data.tables.beer_table import SOLE_USER
from . import models
from .forecast import LIST_LENGTH, Guess, Shortlister, compare
from .lesson import MIN_HISTORY
from .metrics import NOT_RANKED
from .models.base import Model
from .past import Past
from .reasons import explain
from .reviews import Reviews

TOP: Final = 5
_DAYS_BETWEEN_TAPS: Final = 2


@dataclass(frozen=True)
class Outlook:
    """The default model's view of the next beer."""

    guesses: list[Guess]
    reasons: list[list[str]]
    untried: float
    """The chance of a style that is not in the history."""


class Drinker:
    def __init__(self, log: pd.DataFrame, others: Reviews | None = None) -> None:
        """`log` is one user's rows, in the layout of `data.logs`. `others` lends names, as in `Shortlister`."""
        self.log = log.reset_index(drop=True)
        self.reviews = Reviews.of(self.log)
        self._others = others

    @classmethod
    def from_styles(cls, styles: Sequence[str], today: pd.Timestamp) -> Self:
        """From beers tapped in, oldest first. They have no dates, so they are taken to be a few days apart."""
        times = pd.date_range(end=today.normalize(), periods=len(styles), freq=f"{_DAYS_BETWEEN_TAPS}D")
        return cls(logs.arrange(pd.DataFrame({USER: SOLE_USER, TIME: times, STYLE: list(styles)})))

    def __len__(self) -> int:
        return len(self.log)

    @cached_property
    def types(self) -> list[str]:
        return self.log[TYPE].tolist()

    @cached_property
    def commonest_types(self) -> list[str]:
        return [name for name, _ in Counter(self.types).most_common()]

    def style_name(self, row: int) -> str:
        return self.reviews.names[int(self.reviews.name[row])]

    def outlook(self, count: int = LIST_LENGTH) -> Outlook:
        model, cases = models.load(models.DEFAULT), self.reviews.latest
        chances = model.predict(self.reviews, cases)
        guesses = Shortlister(self.reviews, cases, self._others).lists(chances)[0][:count]
        untried = max(0.0, 1 - float(chances[Past(self.reviews, cases).tried].sum()))
        return Outlook(guesses, explain(model, self.log, self.reviews, int(cases[0]), guesses), untried)

    def every_model(self, known: int) -> dict[Model, list[Guess]]:
        """Each model's list after the first `known` reviews."""
        return compare(models.load_all(), self.reviews, known - 1, self._others)

    def replay(self, model: Model, most: int | None = None) -> pd.DataFrame:
        """Predicts the last `most` reviews, each from those before it.

        By time: whether the style was in the model's top five (`hit`), and the `chance` that the model gave to that.
        """
        cases = self.reviews.cases(MIN_HISTORY)[-most if most else 0 :]
        shortlister = Shortlister(self.reviews, cases, self._others)
        lists = [each[:TOP] for each in shortlister.lists(model.predict(self.reviews, cases))]
        hits = [place_of(self.style_name(case + 1), each) <= TOP for case, each in zip(cases, lists, strict=True)]
        chances = [sum(guess.probability for guess in each) for each in lists]
        return pd.DataFrame({"hit": hits, "chance": chances}, pd.Index(self.log[TIME])[cases + 1])


def place_of(name: str, guesses: Sequence[Guess]) -> int:
    return next((place for place, guess in enumerate(guesses, 1) if guess.name == name), NOT_RANKED)
