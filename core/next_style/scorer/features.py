"""What the scorer sees of a case. A feature is zero where the history does not have what it needs."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Final

import numpy as np

from ...data.columns import UNKNOWN_ID
from ..past import Past
from ..reviews import DAY, HOUR, Flags, Floats, Ints
from .knowledge import Knowledge, index_in

FADES: Final = {"ever": 1.0, "long": 0.99, "medium": 0.95, "short": 0.8, "last few": 0.5}
SITTING: Final = 6 * HOUR
"""Reviews closer together than this are one sitting."""
RECENT_BREWERIES: Final = 8
_NO_STYLE_SHARE: Final = 0.01
"""Cider, say, is taken to be as popular as the average style, and its kin as the average family."""
_TYPICAL_ABV: Final = 6.5


@dataclass(frozen=True)
class Group:
    """Features that are present, hidden and ablated together."""

    by_slot: Mapping[str, Floats | Flags] = field(default_factory=dict)
    """Each is (case, slot), and is weighed in the same way whatever the style."""
    by_case: list[Floats | Flags] = field(default_factory=list)
    profiles: list[Floats] = field(default_factory=list)
    """Each is (case, style), and is weighed style by style."""


class Evidence:
    """The sums that several groups share."""

    def __init__(self, past: Past, knowledge: Knowledge) -> None:
        self.past, self.knowledge, self.reviews = past, knowledge, past.reviews
        self.time = self.reviews.time[past.rows]
        self.usual = knowledge.crowd.usual(self.time, knowledge.prior)
        self.slot_usual = past.to_slots(self.usual, _NO_STYLE_SHARE)
        self.fading = {name: past.fading(rate) for name, rate in FADES.items()}
        self.tallies = {name: past.tally(weights) for name, weights in self.fading.items()}

    @cached_property
    def age(self) -> Floats:
        """Seconds from each earlier review to the latest."""
        return np.asarray(self.past.repeat(self.time) - self.reviews.time[self.past.row], dtype=np.float32)

    def own_lift(self, tally: Floats, smoothing: float) -> Floats:
        return _lift(tally, self.slot_usual, smoothing)

    def crowd_lift(self, counts: Floats | Ints, smoothing: float) -> Floats:
        return self.past.to_slots(_lift(counts.astype(np.float32), self.knowledge.prior, smoothing))


def _lift(counts: Floats, expected: Floats, smoothing: float, total: Floats | None = None) -> Floats:
    """The log of a share over its expected value, after `smoothing` reviews' worth of that value are mixed in."""
    total = counts.sum(1, keepdims=True) if total is None else total
    return np.log((counts / expected + smoothing) / (total + smoothing))


def _root_share(tally: Floats) -> Floats:
    return np.asarray(3 * np.sqrt(tally / (tally.sum(1, keepdims=True) + 1)))


def _popularity(seen: Evidence) -> Group:
    return Group({"usual": np.log(seen.slot_usual * 100)})


def _habits(seen: Evidence) -> Group:
    past = seen.past
    lifts = {f"own {name}": seen.own_lift(seen.tallies[name], 20) for name in ("ever", "long", "medium")}
    shares = {f"share {name}": _root_share(seen.tallies[name]) for name in ("ever", "medium", "short", "last few")}
    recency = {
        "untried": ~past.tried,
        "latest": past.since == 0,
        "recency": 2 / np.log2(past.since.astype(np.float32) + 4),
    }
    revisits = np.log(past.tried.sum(1) / past.length)
    repeats = past.mean(_same_as_before(seen, seen.reviews.slot), seen.fading["long"])
    return Group(lifts | shares | recency, [np.log(past.length) / 2 - 1.5, revisits, 3 * np.sqrt(repeats)])


def _kindred(seen: Evidence) -> Group:
    past, knowledge = seen.past, seen.knowledge
    by_slot = {}
    for kin, codes in (("type", knowledge.style_type), ("family", knowledge.style_family)):
        expected = past.to_slots(seen.usual @ (codes[:, None] == codes).astype(np.float32), 1 / (codes.max() + 1))
        for name, smoothing in (("long", 10), ("short", 4), ("last few", 2)):
            tally = seen.tallies[name]
            by_slot[f"{kin} {name}"] = _lift(
                past.among_kin(tally, codes), expected, smoothing, tally.sum(1, keepdims=True)
            )
    by_slot["after style"] = seen.crowd_lift(knowledge.after_style[seen.reviews.style[past.rows]], 200)
    return Group(by_slot, profiles=[_root_share(past.to_styles(seen.tallies[name])) for name in ("long", "short")])


def _breweries(seen: Evidence) -> Group:
    past, knowledge, reviews = seen.past, seen.knowledge, seen.reviews
    lags = np.arange(RECENT_BREWERIES)
    recent_rows = past.rows[:, None] - np.minimum(lags, past.length[:, None] - 1)
    recent = index_in(knowledge.breweries, reviews.brewery_id[recent_rows].ravel()).reshape(recent_rows.shape)
    ranges = knowledge.brewery_styles[recent].astype(np.float32)
    ranges /= ranges.sum(2, keepdims=True) + 5
    after = knowledge.after_brewery[recent].astype(np.float32)
    after *= 100 / (after.sum(2, keepdims=True) + 100)
    weights = (0.8**lags * (lags > 0) * (lags < past.length[:, None])).astype(np.float32)[:, None]
    latest = past.repeat(reviews.brewery[past.rows])
    had_there = past.tally((reviews.brewery[past.row] == latest) & (latest != UNKNOWN_ID))
    beer = index_in(knowledge.beers, reviews.beer_id[past.row])
    stayed = _same_as_before(seen, reviews.brewery)
    by_slot = {
        "brewery range": past.to_slots(3 * np.sqrt(ranges[:, 0])),
        "brewery lift": seen.crowd_lift(knowledge.brewery_styles[recent[:, 0]], 200),
        "recent ranges": past.to_slots(_root_share((weights @ ranges)[:, 0])),
        "after brewery": seen.crowd_lift(knowledge.after_brewery[recent[:, 0]], 200),
        "after recent": seen.crowd_lift((weights @ after)[:, 0], 200),
        "after beer": seen.crowd_lift(knowledge.after_beer[beer[past.lag == 0]], 100),
        "had there": np.log1p(had_there),
        # People review a beer once, so a style runs out as its best-known beers are ticked off.
        "ticked off": 3 * past.tally(knowledge.beer_share[beer]),
    }
    loyalty = [3 * np.sqrt(past.mean(stayed, seen.fading[name])) for name in ("long", "short")]
    known = np.log1p(knowledge.brewery_styles[recent[:, 0]].sum(1)) / 5
    return Group(by_slot, [stayed[past.lag == 0], *loyalty, known, np.log1p(had_there.sum(1))])


def _strength_and_ratings(seen: Evidence) -> Group:
    past, reviews = seen.past, seen.reviews
    abv, rating = np.log(reviews.abv[past.row].clip(2, 15) / _TYPICAL_ABV), reviews.rating[past.row]
    latest, usual, lately = (
        abv[past.lag == 0],
        past.mean(abv, seen.fading["long"]),
        past.mean(abv, seen.fading["short"]),
    )
    style_abv = past.to_slots(np.log(seen.knowledge.style_abv.clip(2, 15) / _TYPICAL_ABV))
    # Against the drinker's own mean and spread, so that any rating scale will do.
    surprise = rating - past.repeat(past.mean(rating))
    liking = np.nan_to_num(surprise / past.repeat(np.sqrt(past.mean(surprise**2)) + 1e-3))
    by_slot = {
        "step from latest": 3 * np.abs(style_abv - latest[:, None]),
        "step from usual": 3 * np.abs(style_abv - usual[:, None].astype(np.float32)),
        "liked": past.tally(liking) / (seen.tallies["ever"] + 2),
        "liked lately": past.tally(liking * seen.fading["short"]),
    }
    return Group(by_slot, [3 * latest, 6 * usual, 5 * lately, liking[past.lag == 0], ~np.isnan(usual)])


def _timing(seen: Evidence) -> Group:
    past = seen.past
    gap = seen.reviews.gap[past.row]
    log_gap = np.log(gap.clip(60, 400 * DAY) / DAY) / 3
    same_sitting = np.where(np.isnan(gap), np.nan, gap < SITTING)
    sitting, month = past.tally(seen.age < SITTING), past.tally(seen.age < 30 * DAY)
    clock = [wave(2 * np.pi * (seen.time % period) / period) for period in (DAY, 7 * DAY) for wave in (np.sin, np.cos)]
    pace = [
        past.mean(values, seen.fading[name]) for values in (log_gap, same_sitting) for name in ("medium", "last few")
    ]
    counts = [np.log(tally.sum(1)) / 2 for tally in (sitting, month)]
    return Group(
        {"this sitting": _root_share(sitting), "this month": seen.own_lift(month, 20)},
        [log_gap[past.lag == 0], *pace, *counts, *(each / 2 for each in clock)],
    )


def _season(seen: Evidence) -> Group:
    return Group({"season": 2 * seen.past.to_slots(seen.knowledge.crowd.season(seen.time, seen.usual))})


def _trends(seen: Evidence) -> Group:
    crowd = seen.knowledge.crowd
    by_slot = {f"trend {days}": 3 * seen.past.to_slots(crowd.trend(seen.time, days, seen.usual)) for days in (2, 7, 30)}
    return Group(by_slot, [crowd.covers(seen.time)])


def _same_as_before(seen: Evidence, column: Ints) -> Flags:
    row = seen.past.row
    return np.asarray((column[row] == column[row - 1]) & (seen.reviews.position[row] > 0) & (column[row] != UNKNOWN_ID))


GROUPS: Final[dict[str, Callable[[Evidence], Group]]] = {
    "What is popular": _popularity,
    "Your own styles": _habits,
    "Kindred styles": _kindred,
    "Breweries and beers": _breweries,
    "Strength and ratings": _strength_and_ratings,
    "Pace and sittings": _timing,
    "The season": _season,
    "Crowd trends": _trends,
}


@dataclass(frozen=True)
class Features:
    """The groups' features side by side, as the network takes them."""

    names: list[str]
    by_slot: Floats
    """(feature, case, slot)"""
    by_case: Floats
    """(case, feature)"""
    profile: Floats
    """(case, feature): the profiles, then `by_case` again."""


def stack(groups: Mapping[str, Group], hidden: Mapping[str, Flags] | None = None) -> Features:
    """`hidden` names the cases in which a group is to look absent."""
    by_slot = np.array([each for group in groups.values() for each in group.by_slot.values()], dtype=np.float32)
    ones = np.ones(by_slot.shape[1])
    by_case = np.array([ones, *(each for group in groups.values() for each in group.by_case)], dtype=np.float32)
    slot_owners = np.array([name for name, group in groups.items() for _ in group.by_slot])
    case_owners = np.array(["", *(name for name, group in groups.items() for _ in group.by_case)])
    for values, owners in ((by_slot, slot_owners), (by_case, case_owners)):
        values[np.isnan(values)] = 0
        for name, cases in (hidden or {}).items():
            values[np.ix_(owners == name, cases)] = 0
    profiles = [each for group in groups.values() for each in group.profiles]
    names = [name for group in groups.values() for name in group.by_slot]
    return Features(names, by_slot, by_case.T, np.hstack([*profiles, by_case.T]))
