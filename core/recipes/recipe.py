"""A recipe as its brewer wrote it, in metric units. Any part may be missing; an amount of 0 means "not given"."""

from enum import StrEnum
from typing import NamedTuple


class HopUse(StrEnum):
    BOIL = "Boil"
    FIRST_WORT = "First wort"
    MASH = "Mash"
    WHIRLPOOL = "Whirlpool"
    DRY_HOP = "Dry hop"


class Fermentable(NamedTuple):
    name: str
    kg: float = 0.0
    lovibond: float | None = None
    ppg: float | None = None
    """Gravity points that a pound gives a US gallon."""
    mashed: bool | None = None
    """Whether the file calls it grain, which the efficiency applies to."""


class Hop(NamedTuple):
    name: str
    grams: float = 0.0
    use: HopUse = HopUse.BOIL
    minutes: float | None = None
    alpha: float | None = None
    celsius: float | None = None


class Yeast(NamedTuple):
    name: str
    attenuation: float | None = None


class Extra(NamedTuple):
    """Fruit, spice, wood, a water salt or a fining. A millilitre counts as a gram."""

    name: str
    grams: float = 0.0
    is_aid: bool = False
    """Whether the file calls it a water agent or a fining."""


class Figures(NamedTuple):
    og: float | None = None
    fg: float | None = None
    abv: float | None = None
    ibu: float | None = None
    srm: float | None = None


class Recipe(NamedTuple):
    """It has no place for a declared style, and its name is only ever shown."""

    name: str = ""
    litres: float | None = None
    efficiency: float | None = None
    boil_minutes: float | None = None
    fermentables: tuple[Fermentable, ...] = ()
    hops: tuple[Hop, ...] = ()
    yeasts: tuple[Yeast, ...] = ()
    extras: tuple[Extra, ...] = ()
    stated: Figures = Figures()
    other_drink: str = ""
    """Set where the file's own type is cider, mead or wine."""
    notes: tuple[str, ...] = ()
    """What the reader had to leave out."""

    @property
    def ingredients(self) -> tuple[Fermentable | Hop | Yeast | Extra, ...]:
        return (*self.fermentables, *self.hops, *self.yeasts, *self.extras)

    @property
    def is_empty(self) -> bool:
        return not self.ingredients and self.stated == Figures()
