"""What an ingredient is, whatever a program, maltster or person calls it.

The tables beside this file are model-written from general brewing knowledge. Their colours, yields, alpha acids and
attenuations are typical values, used only where a recipe gives none.
"""

from collections.abc import Callable, Iterable
from functools import cache, lru_cache
from typing import Final, NamedTuple

from ..figures.formulas import EBC_PER_SRM
from ..recipe import Extra, Fermentable, Hop, Recipe, Yeast
from .matching import HINT, Lexicon, read_table, words

SUGARS: Final = frozenset({"sugar", "dark sugar", "honey", "lactose", "dextrin sugar"})
FRUITS: Final = frozenset({"fruit", "grape", "apple"})

_DRY_EXTRACT_PPG: Final = 44
_NUMBERED_BY_COLOUR: Final = frozenset({"Crystal malt", "Light crystal malt", "Dark crystal malt"})
_DECLARED_MALTS: Final = {
    "extract": "Light extract",
    "dry extract": "Light dry extract",
    "sugar": "Sugar",
    "honey": "Honey",
    "fruit": "Fruit",
}
_DECLARED_YEASTS: Final = {
    "lager": ("Lager yeast", "German Lager (WLP830)"),
    "weizen": ("Wheat beer yeast", "Weihenstephan Weizen (3068)"),
    "kveik": ("Kveik", "Voss kveik"),
    "Brett": ("Brettanomyces", "Brettanomyces"),
    "lactic": ("Souring bacteria", "Lactobacillus"),
    "mixed culture": ("Mixed culture", "Lambic Blend (3278)"),
    "wine": ("Wine yeast", "Wine yeast"),
}
"""What an unknown strain of each type is called, and the strain that stands in for it."""


class MaltKind(NamedTuple):
    name: str
    group: str
    lovibond: float
    ppg: float
    made_of: tuple[tuple[str, float], ...] = ()
    """For an extract, the malts that it stands for, with their shares."""
    is_grain: bool = False


class Variety(NamedTuple):
    """A hop or a yeast."""

    name: str
    group: str
    typical: float
    """Alpha acid or attenuation, in percent."""
    stand_in: str
    """The older variety that the models know it as; for most, itself."""


class ExtraKind(NamedTuple):
    name: str
    group: str


@cache
def malt_kinds() -> dict[str, MaltKind]:
    kinds = {}
    for row in read_table("malts"):
        parts = (part.split(":") for part in row["made_of"].split("|") if part)
        made_of = tuple((name, float(percent) / 100) for name, percent in parts)
        is_grain = not made_of and row["group"] not in SUGARS
        kinds[row["name"]] = MaltKind(
            row["name"], row["group"], float(row["lovibond"]), float(row["ppg"]), made_of, is_grain
        )
    return kinds


@cache
def _fermentables() -> Lexicon[MaltKind]:
    """Programs list fruit among the fermentables, so flavourings follow the malts here."""
    malts = [(malt_kinds()[row["name"]], row) for row in read_table("malts")]
    others = [(MaltKind(row["name"], row["group"], 0, float(row["ppg"])), row) for row in read_table("extras")]
    return Lexicon(malts + others)


@cache
def _varieties(table: str, typical: str) -> Lexicon[Variety]:
    rows = read_table(table)
    groups = {row["name"]: row["group"] for row in rows}
    return Lexicon(
        (Variety(row["name"], groups[stand_in], float(row[typical]), stand_in), row)
        for row in rows
        for stand_in in [row["like"] or row["name"]]
    )


@cache
def _extras() -> Lexicon[ExtraKind]:
    """Programs list lactose, sugar and souring bacteria among the extras, so those follow the flavourings here."""
    rows = read_table("extras")
    rows += [row for row in read_table("malts") if row["group"] in {*SUGARS, "hulls"}]
    rows += [row for row in read_table("yeasts") if row["group"] in {"lactic", "Brett"}]
    return Lexicon((ExtraKind(row["name"], row["group"]), row) for row in rows)


@lru_cache(maxsize=4096)
def malt(name: str) -> MaltKind | None:
    """With the colour that its name gives, as in "Crystal 60" or "Caramel 120 EBC"."""
    if not (match := _fermentables().nearest(name)):
        return None
    kind, parts = match.entry, words(name)
    if kind.name not in malt_kinds() and "malt" in parts:
        return None
    if kind.made_of and {"dry", "dried"} & {*parts}:
        kind = kind._replace(ppg=_DRY_EXTRACT_PPG)
    for word, unit in zip(parts, (*parts[1:], ""), strict=True):
        is_colour = unit in {"l", "lovibond", "srm", "ebc"} or kind.name in _NUMBERED_BY_COLOUR
        if is_colour and word.isdecimal() and 5 <= int(word) <= 1500:
            return kind._replace(lovibond=int(word) / (EBC_PER_SRM if unit == "ebc" else 1))
    return kind


@lru_cache(maxsize=4096)
def hop(name: str) -> Variety | None:
    match = _varieties("hops", "alpha").nearest(name)
    return match.entry if match else None


@lru_cache(maxsize=4096)
def yeast(name: str) -> Variety | None:
    match = _varieties("yeasts", "attenuation").nearest(name)
    return match.entry if match else None


def named_yeast(text: str) -> Variety | None:
    """A strain that the text names outright, as against one that a word such as "lager" hints at."""
    match = _varieties("yeasts", "attenuation").exact(text)
    return match.entry if match and match.tier < HINT else None


@lru_cache(maxsize=4096)
def extra(name: str) -> ExtraKind | None:
    match = _extras().nearest(name)
    return match.entry if match else None


def as_understood(name: str) -> str:
    """A flavouring's or sugar's name in English, with its typing slips put right."""
    return " ".join(_extras().corrected(name))


@cache
def declared_malt(declared: str) -> MaltKind | None:
    return malt(_DECLARED_MALTS[declared]) if declared in _DECLARED_MALTS else None


@lru_cache(maxsize=4096)
def declared_yeast(name: str, declared: str) -> Variety | None:
    """A known strain is what it is. The declared type outweighs a mere hint: "Munich" could be a weizen or a lager."""
    match = _varieties("yeasts", "attenuation").nearest(name)
    if declared not in _DECLARED_YEASTS:
        return match.entry if match else None
    label, typical = _DECLARED_YEASTS[declared]
    stand_in = yeast(typical)
    if match and (match.tier < HINT or declared == "weizen" or (stand_in and match.entry.group == stand_in.group)):
        return match.entry
    return stand_in and stand_in._replace(name=label)


@lru_cache(maxsize=4096)
def section(name: str) -> str:
    """Where a bare name belongs: "Crystal 60" is a malt, "Crystal hops" a hop and "Munich Lager" a yeast."""
    lexicons: dict[str, Lexicon[MaltKind] | Lexicon[Variety] | Lexicon[ExtraKind]] = {
        "malt": _fermentables(),
        "hop": _varieties("hops", "alpha"),
        "yeast": _varieties("yeasts", "attenuation"),
        "extra": _extras(),
    }
    said = [each for each in ("malt", "hop", "yeast") if each in words(name)]
    if said and not ((kind := extra(name)) and kind.group == "aid"):
        return said[0]
    found = {each: lexicon.exact(name) for each, lexicon in lexicons.items()}
    if not any(found.values()):
        found = {each: lexicon.nearest(name) for each, lexicon in lexicons.items()}
    if found["malt"] and (
        found["malt"].entry.name not in malt_kinds() or (found["malt"].tier == HINT and found["extra"])
    ):
        found["malt"] = None
    ranks = {each: match[:2] for each, match in found.items() if match}
    return min(ranks, key=ranks.__getitem__, default="extra")


def is_respelling(old: str, new: str, identify: Callable[[str], object]) -> bool:
    """As against another ingredient. Extras come in broad kinds, so they need a word in common, as unknown names do."""
    kind = identify(old)
    is_narrow = isinstance(kind, MaltKind | Variety)
    return old == new or (kind == identify(new) and (is_narrow or not set(words(old)).isdisjoint(words(new))))


def from_names(names: Iterable[str]) -> Recipe:
    """A recipe from a plain list of ingredients. What is not recognised ends up among its extras."""
    sections: dict[str, list[str]] = {"malt": [], "hop": [], "yeast": [], "extra": []}
    for name in names:
        sections[section(name)].append(name)
    return Recipe(
        fermentables=tuple(map(Fermentable, sections["malt"])),
        hops=tuple(map(Hop, sections["hop"])),
        yeasts=tuple(map(Yeast, sections["yeast"])),
        extras=tuple(map(Extra, sections["extra"])),
    )


@cache
def known_names() -> dict[str, list[str]]:
    """For suggestions while typing, by a recipe's field. Each is placed in its own section by `from_names`."""
    flavourings = [row["name"] for row in read_table("extras") if row["group"] != "aid"]
    hops = [name if section(name) == "hop" else f"{name} hops" for row in read_table("hops") for name in [row["name"]]]
    yeasts = [row["name"] for row in read_table("yeasts")]
    return {"fermentables": list(malt_kinds()), "hops": hops, "yeasts": yeasts, "extras": flavourings}
