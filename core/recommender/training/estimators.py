"""The estimators behind the model, on plain arrays."""

from collections.abc import Sequence

import numpy as np
from scipy import linalg
from sklearn.utils.extmath import randomized_svd

from ...arrays import Floats, Ints

Term = tuple[Ints, Floats | float]
"""Each value's group, and what the group's effect is multiplied by."""


def additive_effects(values: Floats, terms: Sequence[Term], sweeps: int = 25) -> list[Floats]:
    """Ridge regression with a penalty of 1, by backfitting. Returns each term's effects."""
    residuals = values.astype(np.float64)
    effects = [np.zeros(groups.max() + 1) for groups, _ in terms]
    sizes = [np.bincount(groups, np.broadcast_to(factor, groups.shape) ** 2) for groups, factor in terms]
    for _ in range(sweeps):
        for effect, size, (groups, factor) in zip(effects, sizes, terms, strict=True):
            step = (np.bincount(groups, residuals * factor) - effect) / (size + 1)
            effect += step
            residuals -= step[groups] * factor
    return effects


def weight_covariance(grams: Floats, moments: Floats, noise: float, steps: int = 15) -> Floats:
    """How people's regression weights vary, by expectation-maximisation, from each one's XᵀX and Xᵀy."""
    covariance = 0.01 * np.eye(moments.shape[1])
    for _ in range(steps if len(moments) else 0):
        posteriors = np.linalg.inv(grams / noise + np.linalg.inv(covariance))
        weights = (posteriors @ moments[..., None])[..., 0] / noise
        covariance = posteriors.mean(axis=0) + weights.T @ weights / len(weights)
    return covariance


def hidden_from_revealed(likes: Floats, revealed_shares: Floats, rank: int, seed: int) -> tuple[Floats, Floats, Floats]:
    """A low-rank ridge regression of users' hidden likes on their revealed ones: (inputs, outputs, intercepts).

    Each of a user's likes is revealed with their own probability. The expectation over all such draws has a closed
    form, as in Steck's EASE, so none is sampled. Unlike EASE, it is trained for users with few answers.
    """
    shares = revealed_shares[:, None]
    shown, hidden = likes * shares, likes * (1 - shares)
    mean_shown = shown.mean(axis=0)
    gram, products = shown.T @ shown, shown.T @ hidden
    np.fill_diagonal(gram, shown.sum(axis=0) + 1)
    np.fill_diagonal(products, 0)
    gram -= len(shown) * np.outer(mean_shown, mean_shown)
    products -= np.outer(mean_shown, hidden.sum(axis=0))
    weights = linalg.solve(gram, products, assume_a="pos")
    *_, outputs = randomized_svd(weights * np.sqrt(gram.diagonal())[:, None], min(rank, len(gram)), random_state=seed)
    inputs = weights @ outputs.T
    return inputs, outputs.T, hidden.mean(axis=0) - mean_shown @ inputs @ outputs
