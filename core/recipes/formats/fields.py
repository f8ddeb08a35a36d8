"""What the readers share: a record's fields in any letter case, and the words that programs use for the same thing."""

import re
import unicodedata
from collections.abc import Mapping
from functools import lru_cache
from typing import Any, Final

from ...data import limits
from ...data.text import clean_name, simplify
from ...errors import InputError
from .. import quantities
from ..formulas import SUCROSE_PPG, points
from ..quantities import FIGURES, Quantity
from ..recipe import Figures, HopUse

MAX_INGREDIENTS: Final = 200
MAX_NAME_CHARACTERS: Final = 200
CONTROLS: Final = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
"""Control characters, and others that XML cannot hold."""

_HOP_USES: Final = {
    HopUse.DRY_HOP: r"dry|ferment|primary|secondary|keg|packag|bottl|stopf",
    HopUse.FIRST_WORT: r"first|fwh|vorderw",
    HopUse.WHIRLPOOL: r"whirl|aroma|stand|steep|flame|knock|hop ?back|dip",
    HopUse.MASH: r"mash|sparge",
    HopUse.BOIL: r"boil|bitter|kettle|late|flavo|koch|^$",
}


class Fields:
    """One record. A value that cannot be used is left out with a note, unless it is `required`."""

    __slots__ = ("_values", "notes", "owner")

    def __init__(self, values: Mapping[str, Any], notes: list[str], owner: str = "") -> None:
        self._values, self.notes, self.owner = values, notes, owner

    @classmethod
    def of_json(cls, value: object, notes: list[str]) -> "Fields":
        values = {key.lower(): each for key, each in value.items()} if isinstance(value, dict) else {}
        # Converters from XML leave its entities behind.
        if isinstance(name := values.get("name"), str):
            values["name"] = clean_name(name[: 2 * MAX_NAME_CHARACTERS])
        return cls(values, notes)

    def text(self, key: str) -> str:
        value = self._values.get(key)
        return tidy(str(value)[: 2 * MAX_NAME_CHARACTERS]) if isinstance(value, str | int | float) else ""

    def code(self, key: str) -> str:
        """A number that stands for something, which some programs write as 2.0."""
        return re.sub(r"(?<=\d)[.,]0+$", "", self.text(key))

    def named(self, key: str) -> str:
        """The ingredient's name, which messages about this record will start with."""
        self.owner = self.text(key) or "Unnamed"
        return self.owner

    def record(self, key: str) -> "Fields":
        inner = Fields.of_json(self._values.get(key), self.notes)
        inner.owner = self.owner
        return inner

    def records(self, key: str) -> list["Fields"]:
        value = self._values.get(key)
        items = value if isinstance(value, list) else [value]
        limits.check(len(items), MAX_INGREDIENTS, "ingredients of a kind in one recipe")
        return [Fields.of_json(each, self.notes) for each in items if isinstance(each, dict)]

    def required(self, quantity: Quantity, *keys: str, unit: str = "") -> float:
        """The first of `keys` that is neither blank nor zero, or else 0. An unusable value refuses the recipe."""
        try:
            return next((value for key in keys if (value := self._read(key, quantity, unit))), 0.0)
        except InputError as error:
            raise InputError(self._about(error)) from error

    def optional(self, quantity: Quantity, *keys: str, unit: str = "", zero: bool = False) -> float | None:
        """Programs write zero for "not measured", so it counts only if `zero` is set."""
        for key in keys:
            try:
                value = self._read(key, quantity, unit)
            except InputError as error:
                self.notes.append(f"{self._about(error)} It was left out.")
            else:
                if value or (zero and value == 0):
                    return value
        return None

    def amount_of_extra(self, key: str, unit: str) -> float:
        """In grams. Extras also come in tablets, packets and items, which count as "not given"."""
        try:
            return self._read(key, quantities.GRAMS, unit) or 0.0
        except InputError:
            return 0.0

    def ppg(self, percent: tuple[str, ...], potential: tuple[str, ...] = ()) -> float | None:
        """From a yield in percent, or else from a potential such as 1.037."""
        if share := self.optional(quantities.YIELD, *percent):
            return share * SUCROSE_PPG / 100
        return points(self.optional(quantities.POTENTIAL, *potential) or 1) or None

    def figures(self, **keys: tuple[str, ...]) -> Figures:
        stated = Figures(**{name: self.optional(FIGURES[name], *each) for name, each in keys.items()})
        return stated._replace(fg=None) if stated.og is None and stated.fg == 1 else stated

    def _read(self, key: str, quantity: Quantity, unit: str) -> float | None:
        written = self._values.get(key)
        if written is None:
            return None
        if isinstance(written, dict):
            measure = self.record(key)
            written, unit = measure._values.get("value"), measure.text("unit").lower() or unit
        return _value(str(written)[:100] if written is not None else "", quantity, unit)

    def _about(self, error: InputError) -> str:
        return f"{self.owner}: {error}" if self.owner else str(error)


def _value(written: str, quantity: Quantity, unit: str) -> float | None:
    value = quantities.read(written, quantity, unit)
    if not value or (quantity is quantities.OG and value == 1):
        return value and 0.0
    return quantities.checked(value, quantity, written)


@lru_cache(maxsize=4096)
def tidy(name: str) -> str:
    return " ".join(CONTROLS.sub(" ", unicodedata.normalize("NFC", name)).split())[:MAX_NAME_CHARACTERS]


def hop_use(hop: Fields, written: str) -> HopUse:
    if use := _hop_use(written):
        return use
    raise InputError(f"{hop.owner}: the hop use “{written}” is not boil, first wort, mash, whirlpool or dry hop.")


@lru_cache(maxsize=256)
def _hop_use(written: str) -> HopUse | None:
    return next((use for use, pattern in _HOP_USES.items() if re.search(pattern, simplify(written))), None)


def is_mashed(fermentable_type: str) -> bool | None:
    """None for types such as "Adjunct" and "Other", which hold both flaked oats and fruit."""
    kind = fermentable_type.lower()
    if any(word in kind for word in ("extract", "sugar", "honey", "fruit", "juice")):
        return False
    return True if "grain" in kind or "malt" in kind else None


def is_aid(extra_type: str) -> bool:
    return extra_type.lower().startswith(("water", "fining"))


def other_drink(recipe_type: str) -> str:
    return kind if (kind := recipe_type.lower()) in {"cider", "perry", "mead", "wine", "kombucha", "soda"} else ""


def yeast_name(name: str, laboratory: str, product: str) -> str:
    """With the maker's code, which tells strains apart better than names such as "American Ale" do."""
    if not product or product.lower() in name.lower():
        return name
    return tidy(f"{name} ({laboratory} {product})" if laboratory else f"{name} ({product})")
