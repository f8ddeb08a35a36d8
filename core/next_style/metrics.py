"""How a ranking is scored. The paper's section 6.2 defines accuracy and mean reciprocal rank."""

from typing import Final

import numpy as np

from .reviews import Floats, Ints

CUTS: Final = (1, 5, 10)
NOT_RANKED: Final = 10_000


def best_first(scores: Floats, count: int) -> Ints:
    """The best slots of each case. Of equal scores, the earlier slot comes first."""
    return np.argsort(-scores, axis=-1, kind="stable")[..., :count]


def ranks(scores: Floats, truth: Ints) -> Ints:
    """The true slot's place in `best_first`, from 1, so a tie never favours it. A score of zero is not ranked."""
    true_score = np.take_along_axis(scores, truth[:, None], 1)
    ahead = (scores > true_score) | ((scores == true_score) & (np.arange(scores.shape[1]) < truth[:, None]))
    return np.where(true_score[:, 0] > 0, ahead.sum(1) + 1, NOT_RANKED)


def reciprocal_ranks(places: Ints, cut: int = 10) -> Floats:
    """1 / rank within the top `cut`, and 0 below it. Their mean is the MRR."""
    return np.asarray((places <= cut) / places)


def mrr(scores: Floats, truth: Ints) -> float:
    return float(reciprocal_ranks(ranks(scores, truth)).mean())
