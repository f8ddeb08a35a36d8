"""What a line was taken for, in a few words."""

from ....wording import in_days
from ...figures.formulas import MINUTES_A_DAY
from ...recipe import Extra, Fermentable, FermentationStep, Figures, Hop, MashStep, Yeast
from ...units import METRIC, Units
from .directions import HopStep, Step
from .ingredients import Ingredient

_FEWEST_GRAMS_IN_OUNCES, _FEWEST_GRAMS_AS_MALT = 14, 1000


def of_ingredient(ingredient: Ingredient, units: Units) -> str:
    details: tuple[object, ...]
    match ingredient:
        case Fermentable(kg=kg, lovibond=colour, is_late=is_late):
            amount = units.malt(kg) if kg else "no amount"
            kind, details = "Fermentable", (amount, colour and units.malt_colour(colour), is_late and "added late")
        case Hop(_, grams, use, minutes, alpha, celsius):
            amount = units.hops(grams) if grams else "no amount"
            kind, details = "Hop", (amount, alpha and f"{alpha:g}% alpha", _timed(use.lower(), celsius, minutes, units))
        case Yeast(packets=packets):
            kind, details = "Yeast", (packets and f"{packets:g} {'packet' if packets == 1 else 'packets'}",)
        case Extra(grams=grams, items=items, use=when, minutes=minutes):
            amount = _weight(grams, units) if grams else f"× {items:g}" if items else "no amount"
            kind, details = "Extra", (amount, _timed((when or "").lower(), None, minutes, units))
    return f"{kind}: " + ", ".join(map(str, filter(None, (ingredient.name, *details))))


def of_step(step: Step, units: Units) -> str:
    match step:
        case MashStep(celsius, minutes):
            return _timed("Mash", celsius, minutes, units)
        case FermentationStep(name, celsius, days):
            return _timed(name, celsius, days and days * MINUTES_A_DAY, units)
        case HopStep(use, celsius, minutes):
            return _timed(use, celsius, minutes, units)


def of_specification(name: str, value: float, units: Units) -> str:
    if name in Figures._fields:
        return units.labelled(name, value)
    return {
        "litres": f"Batch {units.volume(value)}",
        "boil_litres": f"Boil size {units.volume(value)}",
        "boil_minutes": f"Boil {value:g} min",
        "grist_kg": f"Grist {units.malt(value)}",
        "carbonation": f"{value:.2g} volumes of CO₂",
        "chloride": f"Chloride {value:g} mg/L",
        "sulphate": f"Sulphate {value:g} mg/L",
    }.get(name, f"{name.capitalize()} {value:.3g}%")


def _weight(grams: float, units: Units) -> str:
    if grams >= _FEWEST_GRAMS_AS_MALT:
        return units.malt(grams / 1000)
    return (METRIC if grams < _FEWEST_GRAMS_IN_OUNCES else units).hops(grams)


def _timed(what: str, celsius: float | None, minutes: float | None, units: Units) -> str:
    time = (
        "" if minutes is None else in_days(minutes / MINUTES_A_DAY) if minutes >= MINUTES_A_DAY else f"{minutes:g} min"
    )
    heat = "" if celsius is None else f"at {units.temperature(celsius)}"
    return " ".join(filter(None, (what, time, heat)))
