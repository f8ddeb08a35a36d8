"""One tap list for several people: each one's best pick, and the beer that suits them all."""

import gzip
import secrets
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import PurePath
from typing import Any, Final

import numpy as np

from ..data.tables.beer_table import BeerTable
from ..errors import InputError
from ..recommender.items.index import ItemIndex
from ..recommender.pipeline import Recommender
from ..recommender.profile import serialization
from ..recommender.profile.answers import Profile
from ..recommender.profile.ratings import read_history, read_ratings
from ..recommender.recommendation import Pick
from .ranking import Tap

MAX_FRIENDS: Final = 8
LONGEST_NAME: Final = 30
YOU: Final = "You"


@dataclass(frozen=True)
class Friend:
    name: str
    answers: bytes
    """A profile's file, compressed: of an Untappd export, no venue, comment or date is left."""
    is_here: bool = True
    id: str = field(default_factory=lambda: secrets.token_hex(4))

    @cached_property
    def profile(self) -> Profile:
        return serialization.from_file(gzip.decompress(self.answers)).profile


@dataclass(frozen=True)
class Friends:
    """As the visitor's browser keeps them."""

    people: tuple[Friend, ...] = ()

    def adding(self, name: str, file_name: str, profile: Profile) -> "Friends":
        if len(self.people) >= MAX_FRIENDS:
            raise InputError(f"The table is full at {MAX_FRIENDS} friends. Remove one to add another.")
        name = name.strip() or PurePath(file_name).stem
        # Every export has the same file name, which names nobody.
        name = self._unused("Friend" if name.lower().startswith(("next-pint", "untappd", "checkin-report")) else name)
        return Friends((*self.people, Friend(name, gzip.compress(serialization.to_file(profile), 3))))

    def renaming(self, friend_id: str, name: str) -> "Friends":
        return self._changing(friend_id, name=self.without(friend_id)._unused(name.strip() or "Friend"))

    def seating(self, friend_id: str, *, is_here: bool) -> "Friends":
        return self._changing(friend_id, is_here=is_here)

    def without(self, friend_id: str) -> "Friends":
        return Friends(tuple(each for each in self.people if each.id != friend_id))

    def _changing(self, friend_id: str, **changes: Any) -> "Friends":
        return Friends(tuple(replace(each, **changes) if each.id == friend_id else each for each in self.people))

    def _unused(self, name: str) -> str:
        name, taken = name[:LONGEST_NAME], {YOU, *(each.name for each in self.people)}
        names = (name, *(f"{name[: LONGEST_NAME - 3]} {number}" for number in range(2, MAX_FRIENDS + 3)))
        return next(each for each in names if each not in taken)


def read_friend(data: bytes, items: ItemIndex) -> serialization.Loaded:
    """From their exported answers, their Untappd export, or any table of their ratings."""
    if serialization.is_profile(data):
        return _with_tastes(serialization.from_file(data))
    return friend_from(read_history(data), items)


def friend_from(table: BeerTable, items: ItemIndex) -> serialization.Loaded:
    ratings = read_ratings(table, items)
    return _with_tastes(serialization.Loaded(Profile().with_ratings(ratings.answers), ratings.notes))


def _with_tastes(loaded: serialization.Loaded) -> serialization.Loaded:
    if not loaded.profile.tasted:
        raise InputError("This file has no likes, dislikes or ratings to go by.")
    return loaded


@dataclass(frozen=True)
class Round:
    best: dict[str, tuple[Tap, Pick]]
    """By person: the beer, with their own chance and reason."""
    shared: Tap
    """The beer whose least keen drinker is keenest. An average would let two fans outvote someone who hates it."""
    chances: dict[str, float]
    """By person, of liking `shared`."""


def order_round(taps: Sequence[Tap], people: Mapping[str, Recommender]) -> Round:
    """`YOU` are given only a beer that keeps to your diet, so there must be one."""
    picks = {name: recommender.assess([tap.pick.beer for tap in taps]) for name, recommender in people.items()}
    chances = np.array([[pick.probability or 0 for pick in own] for own in picks.values()])
    if YOU in people:
        chances[list(people).index(YOU), [not tap.keeps_to_diet for tap in taps]] = -1
    shared = np.lexsort((chances.mean(axis=0), chances.min(axis=0)))[-1]
    return Round(
        {name: (taps[at], own[at]) for (name, own), at in zip(picks.items(), chances.argmax(axis=1), strict=True)},
        taps[shared],
        dict(zip(people, chances[:, shared].tolist(), strict=True)),
    )
