"""Ranks what a bar or shop has, whether or not the catalogue knows the beers."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import compress
from typing import Final

import pandas as pd

from ..data.tables.beer_table import BeerTable
from ..recommender import flavours
from ..recommender.explain.listing import Line
from ..recommender.items.filters import ItemFilters, keeps_to_diet
from ..recommender.pipeline import Recommender
from ..recommender.profile.answers import Beer
from ..recommender.recommendation import Pick
from .corrections import TapRow, rows_of
from .identity import beers_of
from .rows import Status
from .servings import Volume, is_for_one, volume

_WORTH_BUYING: Final = 0.5
_MOST_FLAVOURS: Final = 4


@dataclass(frozen=True)
class Tap:
    key: str
    """Its row's label in the table."""
    name: str
    """As the list gave it."""
    pick: Pick
    price: float | None
    serving: str | None
    """What the price buys, as the list wrote it."""
    size: Volume
    known_as: Beer | None
    """The catalogue's beer, if it has this one."""
    keeps_to_diet: bool
    """True of every beer, for someone who has none."""
    best_value: bool = False


def rank(table: BeerTable, recommender: Recommender, menu: str = "", filters: ItemFilters | None = None) -> list[Tap]:
    """The rows that are beers, the likeliest like first. `menu` tells this menu from any other.

    Of the `filters`, only a diet counts: the beers that keep to it come before the rest.
    """
    every = rows_of(table)
    is_beer = [row.status == Status.BEER for row in every]
    if not any(is_beer):
        return []
    items, rows = recommender.items, list(compress(every, is_beer))
    beers = list(compress(beers_of(every, items, menu), is_beer))
    currency = _currency(every, items.countries_of(beers))
    picks = _with_described_flavours(recommender.assess(beers), rows)
    taps = [
        Tap(
            str(key),
            row.beer or "",
            pick,
            row.price or None,
            row.serving,
            volume(row.serving, row.vessel, currency),
            items.known_as(pick.beer),
            not filters or keeps_to_diet(pick.beer, filters, items),
        )
        for key, row, pick in zip(table.rows.index[is_beer], rows, picks, strict=True)
    ]
    taps.sort(key=lambda tap: (not tap.keeps_to_diet, -(tap.pick.probability or 0)))
    values = list(map(_value, taps))
    if sum(tap.price is not None for tap in taps) > 1 and max(values) > 0:
        best = values.index(max(values))
        taps[best] = replace(taps[best], best_value=True)
    return taps


def as_line(tap: Tap, diet: str = "") -> Line:
    facts = [f"costs\u00a0{tap.price:,.2f}" + (f" ({tap.serving})" if tap.serving else "")] if tap.price else []
    if not tap.known_as:
        facts.append("not in the catalogue")
    elif tap.known_as.name.casefold() != tap.name.casefold():
        facts.append(f"taken as {tap.known_as.name}")
    value = f"best value as {tap.size.assumed}" if tap.size.assumed else "best value"
    badge = ", ".join(diet.split() * tap.keeps_to_diet + [value] * tap.best_value)
    return Line(tap.pick, tap.name, badge.capitalize(), tuple(facts), tap.key)


def as_table(taps: Sequence[Tap]) -> pd.DataFrame:
    """For a spreadsheet."""
    return pd.DataFrame(
        {
            "Beer": tap.name,
            "Brewery": tap.pick.beer.brewery,
            "Style": tap.pick.beer.style,
            "ABV": tap.pick.beer.abv,
            "Price": tap.price,
            "Serving": tap.serving,
            "Chance": None if tap.pick.probability is None else round(tap.pick.probability, 3),
            "Why": tap.pick.reason,
        }
        for tap in taps
    )


def _currency(rows: Sequence[TapRow], origins: Sequence[str]) -> str | None:
    """The menu's. One that prints bare prices beside ounces, or for mostly American beers, is American."""
    if printed := Counter(row.currency for row in rows if row.currency):
        return printed.most_common(1)[0][0]
    has_ounces = any(re.search("(?i)oz|ounce", row.serving or "") for row in rows)
    is_domestic = origins.count("United States") > max(1, sum(map(bool, origins)) / 2)
    return "$" if has_ounces or is_domestic else None


def _with_described_flavours(picks: list[Pick], rows: list[TapRow]) -> list[Pick]:
    """What the menu says of a beer beats an estimate from its style."""
    if not any(row.description for row in rows):
        return picks
    mentioned = flavours.mentions([row.description or "" for row in rows], [row.beer or "" for row in rows])
    return [
        replace(pick, flavours=tuple(compress(flavours.FLAVOURS, own))[:_MOST_FLAVOURS], flavours_estimated=False)
        if own.any() and pick.flavours_estimated
        else pick
        for pick, own in zip(picks, mentioned, strict=True)
    ]


def _value(tap: Tap) -> float:
    """Liked beer for the money. A cheap beer that will probably be left is no bargain."""
    probability = tap.pick.probability or 0
    is_a_candidate = tap.keeps_to_diet and probability >= _WORTH_BUYING and is_for_one(tap.serving)
    return probability * tap.size.millilitres / tap.price if tap.price and is_a_candidate else 0
