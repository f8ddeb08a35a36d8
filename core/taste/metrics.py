"""How one person's ranking or verdicts are scored. Each is averaged over people afterwards."""

import numpy as np
from numpy.typing import ArrayLike


def auc(scores: ArrayLike, liked: ArrayLike) -> float:
    """The share of (like, dislike) pairs in which the like scores higher; a tie counts half (Mann and Whitney)."""
    values, positive = np.asarray(scores), np.asarray(liked, dtype=bool)
    likes, dislikes = values[positive], np.sort(values[~positive])
    wins = np.searchsorted(dislikes, likes, "left") + np.searchsorted(dislikes, likes, "right")
    return float(wins.sum() / (2 * len(likes) * len(dislikes)))


def dislikes_in_top(scores: ArrayLike, liked: ArrayLike, count: int = 5) -> float:
    """The share of dislikes among the `count` best scores. Beers tied for the last places share them evenly."""
    values, disliked = np.asarray(scores), ~np.asarray(liked, dtype=bool)
    count = min(count, len(values))
    last = np.sort(values)[-count]
    above = values > last
    return float((disliked[above].sum() + (count - above.sum()) * disliked[values == last].mean()) / count)


def ndcg(hits: ArrayLike, likes: int, count: int = 10) -> float:
    """Σ hit(rank) / log2(rank + 1) over the first `count` ranks, over the most that `likes` hidden likes allow.

    Järvelin and Kekäläinen's measure, with gains of 0 and 1.
    """
    discounts = 1 / np.log2(np.arange(count) + 2)
    gains = np.asarray(hits, dtype=float)[:count]
    return float(gains @ discounts[: len(gains)] / discounts[:likes].sum())


def verdict_errors(recommended: ArrayLike, liked: ArrayLike) -> dict[str, float]:
    """HapBeer's two errors: all wrong verdicts, and false positives alone, each over all verdicts.

    The second falls to nothing by recommending nothing, so the share recommended goes with it.
    """
    said, truth = np.asarray(recommended, dtype=bool), np.asarray(liked, dtype=bool)
    return {
        "classification_error": float(np.mean(said != truth)),
        "recommendation_error": float(np.mean(said & ~truth)),
        "share_recommended": float(np.mean(said)),
    }
