"""A plan's steps, read off the difference between two recipes, so that each is true of the result."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from ...wording import listed
from ..recipe import Extra, ExtraUse, Fermentable, Figures, Hop, HopUse, Recipe
from ..units import Units

_Item = TypeVar("_Item", Fermentable, Hop, Extra)


def steps(before: Recipe, after: Recipe, units: Units) -> list[str]:
    def malt(kg: float) -> str:
        return units.hops(1000 * kg) if kg < units.malt.size else f"{units.malt.number(kg, 4)} {units.malt.unit}"

    def other(grams: float) -> str:
        return malt(grams / 1000)

    lines = [] if before.litres else [f"Brew {units.volume(after.litres or 0)}."]
    lines += _changes(before.fermentables, after.fermentables, "kg", malt, lambda each: each.name)
    lines += _changes(before.hops, after.hops, "grams", units.hops.__call__, _hop_words)
    lines += _changes(before.extras, after.extras, "grams", other, _extra_words)
    if before.yeasts != after.yeasts:
        gone = [each.name for each in before.yeasts if each not in after.yeasts]
        instead = f", in place of {listed(gone)}" if gone else ""
        lines.append(f"Ferment with {listed(each.name for each in after.yeasts)}{instead}.")
    if after.mash_celsius and after.mash_celsius != before.mash_celsius:
        lines.append(f"Mash at {units.temperature(after.mash_celsius)}.")
    if before.stated != after.stated == Figures():
        lines.append("Go by the computed figures: those stated were for the recipe as it was.")
    return lines


def directions(recipe: Recipe, units: Units) -> list[str]:
    """The whole recipe, as steps from nothing."""
    return steps(Recipe(), recipe, units)


def figures_in_words(figures: Figures, units: Units) -> str:
    return ", ".join(units.labelled(name, value) for name, value in figures._asdict().items() if value is not None)


def _changes(
    before: Sequence[_Item],
    after: Sequence[_Item],
    field: str,
    weight: Callable[[float], str],
    words: Callable[[_Item], str],
) -> Iterator[str]:
    """Rows that read alike are summed."""
    old: dict[str, float] = {}
    new: dict[str, float] = {}
    for totals, items in ((old, before), (new, after)):
        for each in items:
            totals[words(each)] = totals.get(words(each), 0) + getattr(each, field)
    unweighed = {each.name for each in before if not getattr(each, field)} & {each.name for each in after}
    kept = {words(each) for each in before if each.name in unweighed}
    if gone := [name for name in old if name not in new and name not in kept]:
        yield f"Leave out the {listed(gone)}."
    for name, amount in new.items():
        if amount and not old.get(name):
            yield f"Add {weight(amount)} of {name}."
        elif amount != old.get(name, 0):
            yield f"{'Raise' if amount > old[name] else 'Cut'} the {name} from {weight(old[name])} to {weight(amount)}."


def _hop_words(hop: Hop) -> str:
    if hop.use is HopUse.BOIL:
        return f"{hop.name} ({'boil' if hop.minutes is None else f'{hop.minutes:g} min'})"
    return f"{hop.name} ({hop.use.lower()})"


def _extra_words(extra: Extra) -> str:
    if extra.use is ExtraUse.BOIL and extra.minutes is not None:
        return f"{extra.name} ({extra.minutes:g} min)"
    return f"{extra.name} ({extra.use.lower()})" if extra.use else extra.name
