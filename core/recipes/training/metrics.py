"""Scores for a ranking of styles, with 95% bootstrap intervals."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, Final

import numpy as np
from numpy.typing import NDArray

from ...data.splits import bootstrap_interval
from ..models.network import Labels

Scores = NDArray[np.floating[Any]]

_CALIBRATION_BINS: Final = 15
_DRAWS: Final = 300


def ranks(scores: Scores, labels: Labels) -> Labels:
    """Of the true class, from 1. A tie goes against it."""
    return np.asarray((scores >= scores[np.arange(len(labels)), labels][:, None]).sum(axis=1))


def balanced_accuracy(right: NDArray[np.bool_], labels: Labels) -> float:
    """The mean, over the classes that occur, of the share of each that is named first."""
    sizes = np.bincount(labels)
    return float((np.bincount(labels, right)[sizes > 0] / sizes[sizes > 0]).mean())


def calibration_error(confidence: Scores, right: NDArray[np.bool_]) -> float:
    """ECE: the mean gap between the top probability and the hit rate, over 15 equal bins."""
    bins = np.minimum((confidence * _CALIBRATION_BINS).astype(int), _CALIBRATION_BINS - 1)
    return float(np.abs(np.bincount(bins, confidence - right)).sum() / len(right))


def measures(
    scores: Scores, labels: Labels, tops: Sequence[int], groups: NDArray[Any] | None = None, *, calibrated: bool = True
) -> Iterator[dict[str, object]]:
    """One row a metric. Top-k intervals resample `groups`; the others resample single cases."""
    rank, confidence = ranks(scores, labels), scores.max(axis=1)
    for top in tops:
        low, high = bootstrap_interval(rank <= top, groups)
        yield {"metric": f"top-{top}", "value": (rank <= top).mean(), "low": low, "high": high}

    right, everyone = rank == 1, np.arange(len(labels))
    draws = np.random.default_rng(0).integers(len(labels), size=(_DRAWS, len(labels)))
    others: dict[str, Callable[[Labels], float]] = {
        "balanced top-1": lambda rows: balanced_accuracy(right[rows], labels[rows])
    }
    if calibrated:
        others["calibration error"] = lambda rows: calibration_error(confidence[rows], right[rows])
    for name, metric in others.items():
        low, high = np.percentile([metric(rows) for rows in draws], [2.5, 97.5])
        yield {"metric": name, "value": metric(everyone), "low": low, "high": high}
