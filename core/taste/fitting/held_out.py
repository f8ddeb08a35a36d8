"""Held-out people's ratings as the profiles and beers that the engines take."""

import numpy as np

from ...data import store
from ...data.columns import ABV, BEER, BEER_ID, STYLE
from ..described import figure
from ..profile import DISLIKE, LIKE, Answer, Beer, Profile
from ..shelf import Shelf
from ..traits import Codes, Traits
from .ratings import REVEALED, Person


class HeldOut:
    def __init__(self, shelf: Shelf) -> None:
        self.shelf = shelf
        self.beer_ids: Codes = shelf.beers[BEER_ID].to_numpy()
        """By catalogue row."""
        self._rows = {beer_id: row for row, beer_id in enumerate(self.beer_ids.tolist())}
        self._beers: dict[int, Beer] = {}
        # The catalogue folds a few listings into others. They are still scored, by their style and strength.
        if store.has(store.BEERS):
            listed = store.load(store.BEERS, [BEER_ID, BEER, STYLE, ABV])
            for beer_id, name, style, abv in listed[~listed[BEER_ID].isin(self.beer_ids)].itertuples(index=False):
                self._beers[beer_id] = Beer(name, style=style, abv=figure(abv))

    def beer(self, beer_id: int) -> Beer:
        if beer_id not in self._beers:
            row = self._rows.get(beer_id)
            self._beers[beer_id] = Beer(str(beer_id)) if row is None else self.shelf.beer(row)
        return self._beers[beer_id]

    def revealed(self, person: Person, count: int = REVEALED) -> Profile:
        shown = zip(person.beer_ids[:count].tolist(), person.liked[:count].tolist(), strict=True)
        return Profile(tuple(Answer(self.beer(beer_id), LIKE if liked else DISLIKE) for beer_id, liked in shown))

    def traits(self, person: Person) -> Traits:
        return self.shelf.traits_of([self.beer(beer_id) for beer_id in person.beer_ids.tolist()])

    def hits(self, rows: Codes, beer_ids: Codes) -> Codes:
        """For each catalogue row, 1 if it is one of `beer_ids`."""
        return np.isin(self.beer_ids[rows], beer_ids).astype(np.int8)
