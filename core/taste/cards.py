"""Which beer to ask about next: one that the person has probably had, and whose answer we could least guess."""

from typing import Final

import numpy as np

from .drinker import Drinker
from .style_space import CLOSENESS
from .traits import Floats, Traits

_ENTHUSIAST_ODDS: Final = 0.35
_RAREST: Final = 0.02


def next_card(drinker: Drinker) -> int | None:
    """A catalogue row; None when every well-known beer has been asked about."""
    front = drinker.shelf.front
    worth = _chances_of_knowing(drinker) * _information(drinker, front.traits)
    worth[front.positions_of(np.concatenate([drinker.tasted_rows, drinker.untried_rows]))] = 0
    best = int(worth.argmax())
    return int(front.rows[best]) if worth[best] > 0 else None


def _chances_of_knowing(drinker: Drinker) -> Floats:
    """Enthusiasts and everyday drinkers know different beers, and the beers that someone has had tell which."""
    shelf, habits, front = drinker.shelf, drinker.shelf.model.habits, drinker.shelf.front
    slots, had = front.traits.slot, front.positions_of(drinker.tasted_rows)
    to_enthusiasts, to_anyone = np.maximum([habits.familiarity[slots], 0.6 * front.renown**4], _RAREST)
    log_odds = np.log(_ENTHUSIAST_ODDS) + np.log(to_enthusiasts[had] / to_anyone[had]).sum()
    enthusiast = 0.5 + 0.5 * np.tanh(log_odds / 2)
    lift = (drinker.reach.by_slot[slots] + _RAREST) / (habits.baseline[slots].clip(0) + _RAREST)
    known = enthusiast * to_enthusiasts * lift + (1 - enthusiast) * to_anyone
    # Someone who has had none of three stouts is unlikely to have had the fourth.
    tried, untried = (
        _near(front.traits, drinker.evidence.beers),
        _near(front.traits, shelf.traits[drinker.untried_rows]),
    )
    return np.asarray(np.minimum(known, 1) * (2 + tried) / (2 + tried + untried))


def _information(drinker: Drinker, beers: Traits) -> Floats:
    """High where the verdict is in doubt, where having had it tells people apart, and in styles not yet covered."""
    chances = drinker.liking.chances(beers)
    doubt = 0.5 + 4 * chances * (1 - chances)
    clue_sizes = np.linalg.norm(drinker.shelf.model.habits.clues, axis=1)
    telling = np.maximum(clue_sizes, 0.3 * clue_sizes.max() + 1e-9)[beers.slot]
    return np.asarray(doubt * telling / (1 + _near(beers, drinker.evidence.beers)))


def _near(beers: Traits, others: Traits) -> Floats:
    """How many of `others` each beer is like, with part marks."""
    return np.asarray(CLOSENESS[others.style].sum(axis=0)[beers.style])
