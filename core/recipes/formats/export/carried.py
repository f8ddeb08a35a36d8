"""What the translations into BeerXML share."""

from collections.abc import Sequence
from typing import Final, NamedTuple

from ....wording import in_days
from ... import quantities
from ...quantities import Quantity
from ..fields import Fields
from .records import packs
from .schema import Record

STAGES: Final = ("PRIMARY", "SECONDARY", "TERTIARY")


class Carried(NamedTuple):
    """What a recipe's file says, in BeerXML's terms. Its ingredients are in the order in which they were read."""

    record: Record
    lost: list[str]
    """What the file has that BeerXML cannot hold."""


class Stage(NamedTuple):
    """Of fermentation."""

    name: str
    days: float | None
    celsius: float | None


def texts(fields: Fields, **keys: str) -> Record:
    return {tag: text for tag, key in keys.items() if (text := fields.prose(key) or fields.text(key))}


def numbers(fields: Fields, quantity: Quantity = quantities.NUMBER, unit: str = "", **keys: str) -> Record:
    return {tag: fields.quietly(quantity, key, unit=unit) for tag, key in keys.items()}


def by_volume(fields: Fields, key: str, unit: str = "") -> Record:
    """Empty for an amount that is not a volume."""
    if not quantities.is_volume(*fields.measure(key, unit)):
        return {}
    return {"AMOUNT_IS_WEIGHT": False} | numbers(fields, quantities.VOLUME, unit, AMOUNT=key)


def yeast_amount(fields: Fields, key: str, unit: str, form: str) -> Record:
    if count := quantities.count(*fields.measure(key, unit)):
        return packs(count, form)
    kg = fields.quietly(quantities.KG, key, unit=unit)
    return by_volume(fields, key, unit) or ({"AMOUNT": kg, "AMOUNT_IS_WEIGHT": True} if kg else {})


def with_fermentation(carried: Carried, stages: Sequence[Stage]) -> Carried:
    """BeerXML has three stages, so a longer schedule is also written out in the notes."""
    record = dict(carried.record, FERMENTATION_STAGES=min(len(stages), len(STAGES)) or None)
    for tag, stage in zip(STAGES, stages, strict=False):
        record |= {f"{tag}_AGE": stage.days, f"{tag}_TEMP": stage.celsius}
    if len(stages) <= len(STAGES):
        return Carried(record, carried.lost)
    schedule = "; ".join(
        f"{name} {in_days(days or 0)} at {celsius or 0:.3g} °C".strip() for name, days, celsius in stages
    )
    lost = "fermentation steps after the third (now in the notes)"
    return Carried(with_note(record, f"Fermentation: {schedule}."), [*carried.lost, lost])


def with_note(record: Record, note: str) -> Record:
    return record | {"NOTES": "\n".join(filter(None, (record.get("NOTES"), note)))}


def present(*found: tuple[str, bool]) -> list[str]:
    return [what for what, is_there in found if is_there]
