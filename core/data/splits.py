"""Who is held out, and how sure a figure measured on them is."""

import zlib
from typing import Final

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

FOLDS: Final = 5
TEST_FOLD: Final = 0
VALIDATION_FOLD: Final = 1
"""The slice of the training side on which settings are chosen."""
_DRAWN_AT_ONCE: Final = 100_000


def fold(key: str) -> int:
    """A user's, brewery's or recipe's fold: the same in every file, on every machine."""
    return zlib.crc32(key.encode()) % FOLDS


def folds(keys: "pd.Series[str]") -> NDArray[np.int8]:
    codes, distinct = pd.factorize(keys)
    return np.array([fold(key) for key in distinct], dtype=np.int8)[codes]


def bootstrap_interval(
    values: ArrayLike, groups: ArrayLike | None = None, *, draws: int = 1000, seed: int = 0
) -> tuple[float, float]:
    """The 95% percentile interval of the mean of `values`, resampling whole groups (users, say).

    For a paired interval, pass the case-by-case differences between two models.
    """
    cases = np.asarray(values, dtype=np.float64)
    codes = np.arange(len(cases)) if groups is None else pd.factorize(np.asarray(groups))[0]
    sums, counts = np.bincount(codes, cases), np.bincount(codes)
    random = np.random.default_rng(seed)
    blocks = np.array_split(np.arange(draws), min(draws, 1 + draws * len(sums) // _DRAWN_AT_ONCE))
    resamples = (random.integers(len(sums), size=(len(block), len(sums))) for block in blocks)
    means = np.concatenate([sums[drawn].sum(axis=1) / counts[drawn].sum(axis=1) for drawn in resamples])
    low, high = np.percentile(means, [2.5, 97.5])
    return float(low), float(high)
