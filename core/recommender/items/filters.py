"""Which of the catalogue's beers a list may hold."""

from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Final

import numpy as np

from ...arrays import Flags
from ...catalogue.claims import ALCOHOL_FREE_ABV, says_low_gluten
from ...catalogue.columns import GLUTEN_FREE, IMITATES, LOW_GLUTEN
from ...catalogue.places import tidy_place
from ...data import styles
from ...data.columns import ABV, COUNTRY, RETIRED, STATE
from ...data.styles import ALCOHOL_FREE, FAMILIES
from ...data.text import simplify
from ...errors import InputError
from ..profile.answers import Beer, Profile
from .index import ItemIndex
from .style_similarity import FAMILY_OF, IS_ALCOHOL_FREE, style_code
from .wishes import Wish, wish_fit

_ALSO_CALLED: Final = {
    "us": "United States",
    "usa": "United States",
    "uk": "United Kingdom",
    "britain": "United Kingdom",
    "holland": "Netherlands",
    "czechia": "Czech Republic",
}


@dataclass(frozen=True)
class ItemFilters:
    families: tuple[str, ...] = ()
    least_abv: float | None = None
    most_abv: float | None = None
    alcohol_free: bool = False
    country: str | None = None
    state: str | None = None
    retired: bool = False
    """Whether to include beers that are no longer brewed."""
    gluten_free: bool = False
    """Known to be brewed without barley, wheat or rye. Gluten-reduced beers are not."""
    wish: Wish = field(default_factory=Wish)

    @property
    def diet(self) -> str:
        """To go before "beer"."""
        return "alcohol-free " * self.alcohol_free + "gluten-free " * self.gluten_free


def allowed(items: ItemIndex, filters: ItemFilters) -> Flags:
    """By catalogue row. A beer whose ABV or home is unknown fails a filter on it."""
    mask = _allowed(items, replace(filters, wish=Wish()))
    return mask & (wish_fit(items, filters.wish) > 0) if filters.wish else mask


@lru_cache(maxsize=16)
def _allowed(items: ItemIndex, filters: ItemFilters) -> Flags:
    beers, features = items.beers, items.features
    mask = np.ones(len(beers), dtype=bool) if filters.retired else ~beers[RETIRED].to_numpy(bool)
    is_alcohol_free = features.abv <= np.float32(ALCOHOL_FREE_ABV)
    if filters.families:
        codes = [FAMILIES.index(family) for family in filters.families if family != ALCOHOL_FREE]
        in_family = np.isin(FAMILY_OF, codes)[features.style] | (is_alcohol_free & (ALCOHOL_FREE in filters.families))
        if filters.alcohol_free:
            in_family |= beers[IMITATES].isin(filters.families).to_numpy()
        mask &= in_family
    if filters.alcohol_free:
        mask &= is_alcohol_free
    if filters.gluten_free:
        mask &= beers[GLUTEN_FREE].to_numpy(bool)
    if filters.least_abv is not None:
        mask &= beers[ABV].to_numpy(np.float32) >= np.float32(filters.least_abv)
    if filters.most_abv is not None:
        mask &= beers[ABV].to_numpy(np.float32) <= np.float32(filters.most_abv)
    for column, place in ((COUNTRY, filters.country), (STATE, filters.state)):
        if place:
            mask &= (beers[column] == place).to_numpy(bool)
    return mask


def with_dietary_needs(filters: ItemFilters, profile: Profile, items: ItemIndex) -> tuple[ItemFilters, list[str]]:
    """Keeps someone who likes only alcohol-free or gluten-free beers to those, with what to tell them.

    With no likes, the beer that they want more like speaks for them.
    """
    likes, remarks, subject = _likes(profile), [], "All your likes are"
    if not likes and (beer := filters.wish.similar_to):
        likes, subject = [beer], f"{beer.name} is"
    wants_alcohol = filters.families or filters.least_abv
    if likes and not (wants_alcohol or filters.alcohol_free) and all(map(_is_alcohol_free, likes)):
        filters = replace(filters, alcohol_free=True)
        remarks.append(f"{subject} alcohol-free, so these are too.")
    # Cider and seltzer have no gluten, but liking them alone is no sign of avoiding it.
    beers = [beer for beer in likes if styles.resolve(beer.style).family != styles.NOT_BEER]
    if beers and not filters.gluten_free and all(_is_low_gluten(beer, items) for beer in beers):
        filters = replace(filters, gluten_free=True)
        remarks.append(f"{subject} gluten-free or gluten-reduced, so these are gluten-free.")
    if filters.gluten_free:
        remarks.append("These are brewed without barley, wheat or rye, but recipes change: check the label.")
    return filters, remarks


def keeps_to_diet(beer: Beer, filters: ItemFilters, items: ItemIndex) -> bool:
    """For a beer on a menu. As in the catalogue, it takes a listed ABV, or to be known as gluten-free."""
    has_no_alcohol = beer.abv is not None and beer.abv <= ALCOHOL_FREE_ABV
    return (has_no_alcohol or not filters.alcohol_free) and (not filters.gluten_free or items.is_gluten_free(beer))


def stand_ins(items: ItemIndex, profile: Profile) -> Flags:
    """By catalogue row: alcohol-free versions of the kinds that are liked, by someone who has liked no such version."""
    likes = _likes(profile)
    families = [] if any(map(_is_alcohol_free, likes)) else [styles.resolve(beer.style).family for beer in likes]
    return items.beers[IMITATES].isin(families).to_numpy()


def _likes(profile: Profile) -> list[Beer]:
    return [answer.beer for answer in profile.tasted if answer.liked]


def _is_alcohol_free(beer: Beer) -> bool:
    return bool(IS_ALCOHOL_FREE[style_code(beer.style)]) if beer.abv is None else beer.abv <= ALCOHOL_FREE_ABV


def _is_low_gluten(beer: Beer, items: ItemIndex) -> bool:
    listed = items.beers[LOW_GLUTEN].iloc[items.rows_of([beer])]
    return any(listed) or says_low_gluten(f"{beer.name} {beer.style}")


@lru_cache(maxsize=16)
def places(items: ItemIndex, country: str | None = None) -> list[str]:
    """The countries that have beers, or a country's states; the one with the most first."""
    beers = items.beers
    counts = (beers[STATE][beers[COUNTRY] == country] if country else beers[COUNTRY]).value_counts()
    return [str(place) for place in counts.index[counts > 0] if place]


def as_listed(filters: ItemFilters, items: ItemIndex) -> ItemFilters:
    """Typed filters, with each name spelt as the catalogue spells it."""
    country = filters.country and country_named(filters.country, items)
    states = items.beers[STATE].dropna().unique().tolist()
    return replace(
        filters,
        families=tuple(_listed(family, list(FAMILIES), "family") for family in filters.families),
        country=country,
        state=filters.state and _listed(filters.state, places(items, country) if country else states, "state"),
    )


def country_named(typed: str, items: ItemIndex) -> str:
    name = _ALSO_CALLED.get(simplify(typed).replace(" ", "")) or tidy_place(typed.title(), "")[0]
    return _listed(name or typed, places(items), "country")


def _listed(typed: str, names: list[str], what: str) -> str:
    """The name that was typed or, failing that, the only one that contains it: "stout" is "Porter & stout"."""
    wanted = simplify(typed)
    exact = [name for name in names if simplify(name) == wanted]
    found = exact or [name for name in names if f" {wanted} " in f" {simplify(name)} "]
    if len(found) == 1 or exact:
        return found[0]
    raise InputError(f"“{typed}” does not name one {what}. Some choices: {'; '.join((found or names)[:20])}.")
