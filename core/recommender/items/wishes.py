"""How well each catalogue beer meets a wish for flavours, or for more like one beer."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from ...arrays import Floats
from .. import flavours
from ..profile.answers import Beer
from .features import STRENGTH
from .index import ItemIndex
from .style_similarity import IS_ALCOHOL_FREE


@dataclass(frozen=True)
class Wish:
    wanted: tuple[str, ...] = ()
    avoided: tuple[str, ...] = ()
    """Flavours, or everyday words such as "fruity"."""
    similar_to: Beer | None = None

    def __bool__(self) -> bool:
        return bool(self.wanted or self.avoided or self.similar_to)


def wish_fit(items: ItemIndex, wish: Wish) -> Floats:
    """By catalogue row, from 0 to 1. A beer that does not meet the wish has 0."""
    fit = _flavour_fit(items, wish.wanted, wish.avoided)
    return fit * _likeness(items, wish.similar_to) if wish.similar_to else fit


@lru_cache(maxsize=8)
def _flavour_fit(items: ItemIndex, wanted: tuple[str, ...], avoided: tuple[str, ...]) -> Floats:
    profiles = flavours.of_catalogue(items.catalogue)
    fit = profiles.fit(wanted, avoided).astype(np.float32)
    for word in wanted:
        fit *= profiles.is_marked(word)
    for word in avoided:
        fit *= profiles.lift(word) < 1
    return fit


def _likeness(items: ItemIndex, beer: Beer) -> Floats:
    """In flavour, style and strength."""
    own, features, settings = items.features_of([beer]), items.features, items.settings.wishes
    in_flavour = flavours.of_catalogue(items.catalogue).similarity(flavours.of_beers([beer]))[:, 0]
    likeness = (1 - settings.style_weight) * in_flavour + settings.style_weight * items.similarity[own.style[0]][
        features.style
    ]
    likeness -= settings.strength_weight * np.abs(features.figures[:, STRENGTH] - own.figures[0, STRENGTH])
    likeness[items.rows_of([beer])] = 0
    is_same_sort = (IS_ALCOHOL_FREE[own.style[0]] == IS_ALCOHOL_FREE)[features.style]
    return np.asarray(likeness * (is_same_sort & (likeness >= settings.least_likeness)))
