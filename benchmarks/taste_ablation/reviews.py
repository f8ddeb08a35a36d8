"""A measure on the text of real reviews."""

from typing import Final

import numpy as np

from core.recommender import flavours
from core.recommender.items.index import ItemIndex

from .cases import Values

_FEWEST_BEERS: Final = 5


def style_pairs(items: ItemIndex) -> Values:
    """Correlation of a style's similarities with likeness in flavour"""
    profiles, styles = flavours.of_catalogue(items.catalogue), items.features.style
    codes = np.flatnonzero(np.bincount(styles[~profiles.estimated]) >= _FEWEST_BEERS)
    means = np.array([profiles.deviations[(styles == code) & ~profiles.estimated].mean(axis=0) for code in codes])
    likeness, similarity = np.corrcoef(means), items.similarity[np.ix_(codes, codes)]
    for at, others in enumerate(~np.eye(len(codes), dtype=bool)):
        yield np.corrcoef(likeness[at, others], similarity[at, others])[0, 1]
