"""Fits the network's answer to one drinker, from their own earlier check-ins only.

The network learned from people who wrote one review a beer before 2012. Someone who checks in every pint, years later,
under other style names, is more repetitive and more bursty, and likes other things. So their prediction is a small
softmax regression over the network's log-probability and a few plain facts about their history. It starts as a blend
of the network and their own shares, and a ridge penalty holds it there until their own check-ins say otherwise.
"""

from typing import Final, NamedTuple

import numpy as np
from scipy.special import softmax

from ....arrays import Floats, Ints
from ....data.columns import UNKNOWN_ID
from ...history_batch import RECENT_FADE
from ...sequences import DAY
from .features import FeatureBatch, FeatureContext

REFIT_EVERY: Final = 25
EARLY_REFIT_EVERY: Final = 5
WINDOW: Final = 400
"""How many of the latest check-ins a fit learns from."""
STARTING_WEIGHTS: Final = {
    "network": 0.5,
    "recent share": 0.3,
    "lifetime share": 0.35,
    "had there": 0.25,
    "own family short": 0.2,
    "own family last few": 0.15,
    "usual": 0.0,
    "latest": 0.0,
    "share medium": 0.0,
    "share last few": 0.0,
    "this sitting": 0.0,
    "own sequence": 0.0,
    "own season": 0.0,
    "untried": 0.9,
    "new name": 0.9,
}
"""Rounded means of the fits to validation users in disguise: see `benchmarks.next_style_disguise`."""
TERMS: Final = tuple(STARTING_WEIGHTS)
START: Final[Floats] = np.array(list(STARTING_WEIGHTS.values()), dtype=np.float32)
PENALTIES: Final[Floats] = np.array([3 if term in {"untried", "new name"} else 25 for term in TERMS], dtype=np.float32)
"""People differ most in how often they try something new, so those two weights are the freest."""
_NEW_NAME_ODDS: Final = 0.05
_NEWTON_STEPS: Final = 8
_CURVATURE_CASES: Final = 64
_LAST_STEP: Final = 1.0
"""A step under one standard error long is safe, and ends so near the optimum that no other is needed."""
_YEAR: Final = 365.25 * DAY


class Adaptation(NamedTuple):
    weights: Floats
    """(case, term)"""
    terms: Floats


def training_rows(case: int, position: int) -> range:
    """The user's earlier cases that the fit for this one learns from. All of their outcomes are known by then."""
    end = case - position % (REFIT_EVERY if position >= 2 * REFIT_EVERY else EARLY_REFIT_EVERY)
    return range(max(case - position, end - WINDOW), end)


def terms(context: FeatureContext, features: FeatureBatch, network: Floats) -> Floats:
    """(term, case, outcome). The outcomes are the slots, and lastly a name that has no slot yet.

    After `TERMS` comes an offset, which is minus infinity for an outcome that cannot happen and otherwise zero.
    """
    history, slot = context.history, context.reviews.slot
    share = _share(history.tally(fade=RECENT_FADE))
    slot_before = np.where(context.reviews.position[history.row] > 0, slot[history.row - 1], UNKNOWN_ID)
    years = np.arange(1, (context.time - context.reviews.time[history.first]).max() // _YEAR + 2) * _YEAR
    by_slot = dict(zip(features.names, features.by_slot, strict=True)) | {
        "network": np.log(network + 1e-30),
        "recent share": np.log(share * 100),
        "lifetime share": np.log(_share(context.tallies["ever"]) * 100),
        "own family short": _family_excess(context, context.tallies["short"], share, 2),
        "own family last few": _family_excess(context, context.tallies["last few"], share, 1),
        "own sequence": _excess(history.tally_matching(slot_before, slot[history.rows]), share),
        "own season": _excess(history.tally_aged(years - 30 * DAY, years + 15 * DAY), share),
    }
    stacked = np.zeros((len(TERMS) + 1, len(history.rows), history.reviews.width + 1), dtype=np.float32)
    for index, name in enumerate(TERMS):
        if name in by_slot:
            stacked[index, :, :-1] = by_slot[name]
    stacked[TERMS.index("network"), :, -1] = np.log(_NEW_NAME_ODDS)
    stacked[TERMS.index("new name"), :, -1] = 2
    stacked[-1] = np.where(np.column_stack([history.open, context.reviews.own_naming[history.rows]]), 0, -np.inf)
    return stacked


def _share(counts: Floats) -> Floats:
    return np.asarray((counts + 0.2) / (counts.sum(1, keepdims=True) + 20))


def _family_excess(context: FeatureContext, counts: Floats, share: Floats, smoothing: float) -> Floats:
    """As `_excess`, for each slot's whole family."""
    history = context.history
    expected = share * history.open * counts.sum(1, keepdims=True) / (share * history.open).sum(1, keepdims=True)
    had, usual = (
        history.sum_by_group(each, context.population.style_family) + smoothing for each in (counts, expected)
    )
    return np.log(had / usual)


def _excess(counts: Floats, share: Floats) -> Floats:
    """The log of a count over what the drinker's usual shares would give, shrunk where both are small."""
    return np.asarray(np.log((counts + 2) / (counts.sum(1, keepdims=True) * share + 2)))


def probabilities(weights: Floats, stacked: Floats) -> Floats:
    """`weights` is one for each term, or (case, term)."""
    if weights.ndim == 1:
        scores = (weights @ stacked[:-1].reshape(len(weights), -1)).reshape(stacked.shape[1:])
    else:
        scores = np.einsum("ct,tco->co", weights, stacked[:-1])
    scores += stacked[-1]
    return np.asarray(softmax(scores, axis=-1))


def fit(stacked: Floats, slots: Ints, penalties: Floats = PENALTIES) -> Floats:
    """Newton's method on the penalised likelihood of the `slots` that came next, halving any step that is no gain.

    The curvature only steers the steps, so a sample of the cases will do for it.
    """
    cases = np.arange(len(slots))
    happened = cases, np.where(stacked[-1, cases, slots] < 0, -1, slots)
    values, observed = stacked[:-1].reshape(len(TERMS), -1), stacked[:-1, *happened].sum(1)
    every = -(-len(slots) // _CURVATURE_CASES)
    sample = np.ascontiguousarray(stacked[:-1, ::every])

    def evaluated(weights: Floats) -> tuple[float, Floats]:
        predicted = probabilities(weights, stacked)
        return -np.log(predicted[happened] + 1e-30).sum() + penalties @ (weights - START) ** 2 / 2, predicted

    weights = START
    loss, predicted = evaluated(weights)
    for _ in range(_NEWTON_STEPS):
        gradient = values @ predicted.ravel() - observed + penalties * (weights - START)
        curvature = _curvature(sample, predicted[::every]) * (len(slots) / sample.shape[1])
        step = np.linalg.solve(curvature + np.diag(penalties), gradient).astype(np.float32)
        if gradient @ step < _LAST_STEP:
            return weights - step
        for size in 0.5 ** np.arange(8, dtype=np.float32):
            if (trial := evaluated(weights - size * step))[0] < loss:
                weights, (loss, predicted) = weights - size * step, trial
                break
    return weights


def _curvature(values: Floats, predicted: Floats) -> Floats:
    """The Hessian of the log loss: the terms' covariance under each case's prediction, summed over the cases."""
    weighted = values * predicted
    expected = weighted @ np.ones(predicted.shape[1], dtype=np.float32)
    return np.asarray(weighted.reshape(len(values), -1) @ values.reshape(len(values), -1).T - expected @ expected.T)
