"""What training learns from the crowd. It holds BeerAdvocate's ids and weights, and no names but our own."""

from dataclasses import dataclass, fields
from functools import cached_property
from typing import Final, Self

import numpy as np
from numpy.typing import NDArray

from ..data.artifacts import Bundle
from .style_space import STYLES
from .traits import Codes, Floats

PART: Final = "taste"


@dataclass(frozen=True, eq=False)
class _Weights:
    """Arrays that are saved together, in a file named after the class."""

    def save(self, bundle: Bundle) -> None:
        arrays = {field.name: np.asarray(getattr(self, field.name)) for field in fields(self)}
        compact = {name: each.astype(np.float32) if each.dtype.kind == "f" else each for name, each in arrays.items()}
        bundle.save_arrays(type(self).__name__.lower(), compact)

    @classmethod
    def load(cls, bundle: Bundle) -> Self:
        name = cls.__name__.lower()
        try:
            return cls(**bundle.arrays(name))
        except TypeError as error:
            raise bundle.damaged(f"{name}.npz") from error


@dataclass(frozen=True, eq=False)
class Crowd(_Weights):
    """The crowd's score: style + brewery + strength within the style + the beer's own effect."""

    style_names: NDArray[np.str_]
    style_effects: Floats
    strength_effect: Floats
    brewery_ids: Codes
    brewery_effects: Floats
    beer_ids: Codes
    beer_effects: Floats
    beer_slots: Codes
    """The most rated beers have a slot in the tables of `Tastes` and `Habits`."""
    starter_keys: NDArray[np.str_]
    starter_beer_ids: Codes
    starter_brewery_ids: Codes
    """With no data the starter list has no ids, so the model brings them."""

    @cached_property
    def standing(self) -> Floats:
        """By style code. A style that is newer than the ratings stands where its nearest rated one does."""
        effects = dict(zip(self.style_names.tolist(), self.style_effects.tolist(), strict=True))
        middling = float(self.style_effects.mean())
        return np.array([effects.get(style.beeradvocate, middling) for style in STYLES], dtype=np.float32)


@dataclass(frozen=True, eq=False)
class Tastes(_Weights):
    """How people differ from the crowd."""

    factors: Floats
    """By slot: beers with like factors are over- and underrated by the same people."""
    covariance: Floats
    """Of people's weights on the figures and the factors."""
    calibration: Floats
    """The slope and intercept that turn a score into the log-odds of a like."""


@dataclass(frozen=True, eq=False)
class Habits(_Weights):
    """Which beers people go on to drink and like, given ten that they have had. All by slot."""

    clues: Floats
    responses: Floats
    baseline: Floats
    familiarity: Floats
    """The share of people who have had the beer."""


@dataclass(frozen=True, eq=False)
class Clusters(_Weights):
    """HapBeer's k-means centres."""

    feature_names: NDArray[np.str_]
    centres: Floats


@dataclass(frozen=True, eq=False)
class Model:
    crowd: Crowd
    tastes: Tastes
    habits: Habits
    clusters: Clusters

    def save(self, bundle: Bundle) -> None:
        for weights in (self.crowd, self.tastes, self.habits, self.clusters):
            weights.save(bundle)

    @classmethod
    def load(cls, bundle: Bundle) -> "Model":
        return cls(Crowd.load(bundle), Tastes.load(bundle), Habits.load(bundle), Clusters.load(bundle))
