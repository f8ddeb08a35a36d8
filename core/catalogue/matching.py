"""Finds the catalogue's beer that a name on a menu or in a history surely is: the candidates, for `comparison`."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Final

import numpy as np
import pandas as pd

from ..data.columns import ABV, STYLE
from . import names
from .columns import LOW_GLUTEN, RATING_COUNT, REVIEW_COUNT_2019, STARTER
from .comparison import surest
from .description import BreweryName, Description, Renown, describe, described, wordings
from .tables import Tables

_WELL_KNOWN_RATINGS: Final = 100
_WELL_KNOWN_REVIEWS: Final = 300
_MOST_NAMESAKES: Final = 3
"""A name that more breweries use than this is only looked for in the starter list, and at the brewery given."""
_BEER_THEN_BREWERY: Final = re.compile(r"(.{1,200}?)(?: [-–—|@] | by |, | \()(.+)")

Query = tuple[str, str, float | None, str]
"""A beer's name, brewery, ABV and style."""


class Matcher:
    def __init__(self, beers: pd.DataFrame, tables: Tables) -> None:
        self._names, self._brewery_table = tables.names["names"], tables.breweries
        self._brewery_of = tables.brewed_by["brewery"].to_numpy()
        self._letters: list[str] = tables.namesakes["letters"].to_numpy().tolist()
        self._rows = tables.namesakes["row"].to_numpy()
        self._breweries = self._brewery_of[self._rows]
        self._is_starter_name = tables.namesakes["in_starter"].to_numpy()
        self._abv, self._low_gluten = beers[ABV].to_numpy(), beers[LOW_GLUTEN].to_numpy()
        self._styles, self._style_codes = beers[STYLE].cat.categories.tolist(), beers[STYLE].cat.codes.to_numpy()
        much_rated = (beers[RATING_COUNT] >= _WELL_KNOWN_RATINGS) | (beers[REVIEW_COUNT_2019] >= _WELL_KNOWN_REVIEWS)
        self._renown = np.where(beers[STARTER], Renown.IN_STARTER, much_rated)
        self._famous = set(self._brewery_of[self._renown > Renown.OBSCURE].tolist())
        self.breweries_called: dict[str, list[int]] = {}
        """By each spelling, without spaces."""
        for number, spellings in enumerate(tables.breweries["spellings"].to_pylist()):
            for spelling in filter(None, spellings.replace(" ", "").split("|")):
                self.breweries_called.setdefault(spelling, []).append(number)
        self.description = lru_cache(maxsize=8192)(self._description)
        self._brewery = lru_cache(maxsize=4096)(self._brewery_name)

    def match(self, name: str, brewery: str, abv: float | None, style: str) -> int | None:
        whole = describe(name, brewery, abv, style)
        if (row := self._surest(whole)) is not None or brewery:
            return row
        if parts := _BEER_THEN_BREWERY.fullmatch(name):
            asked = describe(parts[1], parts[2], whole.abv, style)
            return self._surest(asked) if asked.brewery.joined & self.breweries_called.keys() else None
        return self._before_its_brewery(whole)

    def _before_its_brewery(self, whole: Description) -> int | None:
        """As in "Jaipur Thornbridge". With nothing to set them apart, the last words must be the beer's own brewery."""
        main = whole.wordings[0]
        for cut in range(1, len(main.words)):
            own, spelling = main.words[:cut], names.without_trade_words(main.words[cut:])
            if breweries := self.breweries_called.get("".join(spelling)):
                wording = main._replace(words=own, name=names.split(own))
                row = self._surest(whole._replace(wordings=(wording,), brewery=BreweryName.spelled([spelling])))
                # A beer that was turned down under the whole name, as for its strength, gets no second hearing.
                if row is not None and self._brewery_of[row] in breweries and row not in self._namesakes(whole):
                    return row
        return None

    def _surest(self, asked: Description) -> int | None:
        if not (asked.wordings[0].words or asked.wordings[0].edition):
            return None
        return surest(asked, ((row, self.description(row)) for row in sorted(set(self._namesakes(asked)))))

    def _namesakes(self, asked: Description) -> Iterator[int]:
        given, brand = asked.brewery.words, min(asked.brewery.spellings, default=())
        breweries, main = self._called(asked.brewery.joined), asked.wordings[0]
        # There is an Oyster brewery, but "Oyster Stout" is not its stout.
        branded = self._called(names.openings(main.words))
        breweries |= (
            branded if not branded or self._is_rare(self._entries(main.name.letters)) else branded & self._famous
        )
        for wording in asked.wordings:
            for number in breweries:
                entries = self._entries(wording.without(self._brewery(number).words | given).letters)
                if entries.start < entries.stop:
                    yield from self._rows[entries][self._breweries[entries] == number].tolist()
            readings = (wording.name, wording.without(given), names.split(brand + wording.words))
            for entries in map(self._entries, {name.letters for name in readings} - {""}):
                if entries.start < entries.stop:
                    rows = self._rows[entries]
                    yield from (rows if self._is_rare(entries) else rows[self._is_starter_name[entries]]).tolist()

    def _called(self, spellings: Iterable[str]) -> set[int]:
        return {number for spelling in spellings for number in self.breweries_called.get(spelling, ())}

    def _is_rare(self, entries: slice) -> bool:
        return len(set(self._breweries[entries].tolist())) <= _MOST_NAMESAKES

    def _entries(self, letters: str) -> slice:
        return slice(bisect_left(self._letters, letters), bisect_right(self._letters, letters))

    def _description(self, row: int) -> Description:
        return described(
            tuple(dict.fromkeys(each for name in self._names[row].as_py().split("\n") for each in wordings(name))),
            self._brewery(int(self._brewery_of[row])),
            self._styles[self._style_codes[row]],
            float(self._abv[row]),
            low_gluten=bool(self._low_gluten[row]),
            renown=Renown(self._renown[row]),
        )

    def _brewery_name(self, number: int) -> BreweryName:
        written = (self._brewery_table[column][number].as_py() for column in ("spellings", "owners"))
        return BreweryName.spelled(*([tuple(each.split()) for each in text.split("|") if each] for text in written))
