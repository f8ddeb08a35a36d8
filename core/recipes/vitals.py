"""A recipe's five figures: those stated, those computed from its ingredients, and which to go by."""

from typing import Final, NamedTuple

from ..errors import InputError
from . import formulas, lexicon
from .formulas import gravity, points
from .quantities import FIGURES, OG
from .recipe import Fermentable, Figures, Hop, HopUse, Recipe

_Weighed = list[tuple[Fermentable, lexicon.MaltKind | None]]

DEFAULT_EFFICIENCY: Final = 72.0
DEFAULT_BOIL_MINUTES: Final = 60.0

_DEFAULT_ATTENUATION: Final = 75.0
_DEFAULT_ALPHA: Final = 7.0
_DEFAULT_WHIRLPOOL_MINUTES, _DEFAULT_WHIRLPOOL_CELSIUS = 15.0, 85.0
_BOIL_DILUTION: Final = 0.9
"""Through the boil, wort averages about this share of its final gravity points."""
_SUGAR_ATTENUATION: Final = {"lactose": 0.0, "dextrin sugar": 0.1} | dict.fromkeys(
    ("sugar", "dark sugar", "honey", *lexicon.FRUITS), 1.15
)
"""Apparent attenuation: it passes 1 for simple sugars because alcohol is lighter than water."""

_BEERSMITH_DEFAULTS: Final = (1.046, 1.010)
_GAP_FROM_A_DEFAULT: Final = {"og": 6, "fg": 12}
"""In points. BeerSmith leaves that OG and FG in a recipe that was never measured, so they are doubted sooner."""
_NOTICEABLE: Final = {"og": 3, "fg": 3, "abv": 0.4, "ibu": 6, "srm": 2}
_GROSS: Final = {"og": (15, 1.35), "fg": (24, 1), "abv": (1.5, 1.35), "ibu": (25, 2.5), "srm": (6, 1.8)}
"""Two values differ grossly past both this gap and this ratio. Gravities are in points."""
_AS_FAR_AS_IT_MATTERS: Final = {"ibu": 100, "srm": formulas.BLACK}


class Vitals(NamedTuple):
    used: Figures
    stated: Figures
    computed: Figures
    overruled: tuple[str, ...]
    """The stated figures that are too far from the computed ones to be believed."""

    def disagreeing(self) -> list[str]:
        pairs = zip(Figures._fields, self.stated, self.computed, strict=True)
        gaps = {name: abs(_size(name, a) - _size(name, b)) for name, a, b in pairs if a is not None and b is not None}
        return [name for name, gap in gaps.items() if gap > _NOTICEABLE[name] or name in self.overruled]


def kind_of(fermentable: Fermentable) -> lexicon.MaltKind | None:
    kind = lexicon.malt(fermentable.name)
    if kind and fermentable.mashed and kind.name in {"Honey", "Coffee"}:
        return lexicon.malt_kinds()[f"{kind.name} malt"]
    return kind


def vitals(recipe: Recipe) -> Vitals:
    """Each figure is computed from the ones already settled, so a stale OG takes its FG and ABV with it."""
    stated, weighed = recipe.stated, _weighed(recipe)
    extracts = _extract_points(recipe, weighed)
    used: dict[str, float | None] = {}
    computed: dict[str, float | None] = {}
    overruled: list[str] = []

    def settle(name: str, estimate: float | None, *, sure: bool) -> float | None:
        """`sure` says that the estimate rests on a whole list of known ingredients."""
        if estimate is not None and not FIGURES[name].low <= estimate <= FIGURES[name].high:
            estimate = None
        follows_stale_og = name in {"fg", "abv"} and "og" in overruled
        given = getattr(stated, name)
        if (
            given is not None
            and estimate is not None
            and (follows_stale_og or (sure and _is_stale(name, stated, estimate)))
        ):
            overruled.append(name)
            given = None
        computed[name], used[name] = estimate, estimate if given is None else given
        return used[name]

    og = settle("og", gravity(sum(extracts)) if extracts else None, sure=all(kind or f.ppg for f, kind in weighed))
    fg = settle("fg", _final_gravity(recipe, og, weighed, extracts), sure=bool(extracts))
    settle("abv", formulas.abv(og, fg) if og and fg else None, sure=bool(extracts or stated.fg))
    hops_are_known = all(each.grams and (each.alpha or lexicon.hop(each.name)) for each in recipe.hops)
    settle("ibu", _bitterness(recipe, og, bool(extracts)), sure=bool(recipe.hops) and hops_are_known)
    settle("srm", _colour(recipe, weighed), sure=all(kind or each.lovibond for each, kind in weighed))
    return Vitals(Figures(**used), stated, Figures(**computed), tuple(overruled))


def check(recipe: Recipe) -> Recipe:
    """Refuses a recipe whose strength cannot be known, or whose parts cannot all be true."""
    stated = recipe.stated
    if stated.og and stated.fg and stated.fg >= stated.og and not any(each.kg for each in recipe.fermentables):
        raise InputError(f"FG {stated.fg:.3f} is impossible: it must be below the OG, {stated.og:.3f}.")
    if stated.og or stated.abv:
        return recipe
    weighed = _weighed(recipe)
    if weighed and not recipe.litres:
        raise InputError("The batch size is missing, and without it or an OG the amounts say nothing of strength.")
    if gravity(sum(_extract_points(recipe, weighed))) > OG.high:
        kg = sum(each.kg for each in recipe.fermentables)
        raise InputError(
            f"{kg:g} kg of fermentables in a batch size of {recipe.litres:g} L is impossible. Check the units."
        )
    return recipe


def carried_over(before: Vitals, edited: Recipe, typed: Figures | None = None) -> Recipe:
    """The edited recipe, with each stated figure moved as far as the edit moves its computed twin.

    A brewer who measured 2 points under the estimate will do so again; an overruled figure is dropped, and one
    that was `typed` with the edit stands as it is.
    """
    moved: dict[str, float | None] = (typed or Figures())._asdict()
    for name, given, was in zip(Figures._fields, before.stated, before.computed, strict=True):
        if given is None or name in before.overruled or moved[name] is not None:
            continue
        now = getattr(vitals(edited._replace(stated=Figures(**moved))).computed, name)
        if now is None or was is None or now == was:
            moved[name] = given
        elif name in {"ibu", "srm"} and min(given, was) > 0:
            moved[name] = now * given / was
        else:
            moved[name] = given + now - was
        moved[name] = min(max(moved[name] or 0, FIGURES[name].low), FIGURES[name].high)
    return edited._replace(stated=Figures(**moved))


def _size(name: str, value: float) -> float:
    return points(value) if name in {"og", "fg"} else min(value, _AS_FAR_AS_IT_MATTERS.get(name, value))


def _is_stale(name: str, stated: Figures, computed: float) -> bool:
    low, high = sorted((_size(name, getattr(stated, name)), _size(name, computed)))
    gap, ratio = _GROSS[name]
    if (name == "og" and stated[:2] == _BEERSMITH_DEFAULTS) or (name == "fg" and stated.fg == _BEERSMITH_DEFAULTS[1]):
        gap, ratio = _GAP_FROM_A_DEFAULT[name], 1
    return high - low > gap and high > low * ratio


def _weighed(recipe: Recipe) -> _Weighed:
    return [(each, kind_of(each)) for each in recipe.fermentables if each.kg]


def _extract_points(recipe: Recipe, weighed: _Weighed) -> list[float]:
    if not recipe.litres:
        return []
    efficiency = (recipe.efficiency or DEFAULT_EFFICIENCY) / 100
    extracts = []
    for each, kind in weighed:
        ppg = each.ppg or (kind.ppg if kind else 35)
        mashed = (kind is None or kind.is_grain) if each.mashed is None else each.mashed
        extracts.append(ppg * formulas.pounds_per_gallon(each.kg, recipe.litres) * (efficiency if mashed else 1))
    return extracts


def _final_gravity(recipe: Recipe, og: float | None, weighed: _Weighed, extracts: list[float]) -> float | None:
    if og is None:
        return None
    if recipe.stated.abv and not extracts:
        return og - recipe.stated.abv / formulas.ABV_PER_GRAVITY
    of_yeasts = (each.attenuation or ((kind := lexicon.yeast(each.name)) and kind.typical) for each in recipe.yeasts)
    attenuation = max((each for each in of_yeasts if each), default=_DEFAULT_ATTENUATION) / 100
    if total := sum(extracts):
        rates = (_SUGAR_ATTENUATION.get(kind.group, attenuation) if kind else attenuation for _, kind in weighed)
        attenuation = sum(rate * extract for rate, extract in zip(rates, extracts, strict=True)) / total
    return gravity(points(og) * (1 - attenuation))


def _bitterness(recipe: Recipe, og: float | None, grist_is_weighed: bool) -> float | None:
    weighed = any(each.grams for each in recipe.hops)
    if not recipe.litres or not (weighed or (grist_is_weighed and not recipe.hops)):
        return None
    return sum(hop_ibu(each, recipe, og) for each in recipe.hops)


def hop_ibu(hop: Hop, recipe: Recipe, og: float | None) -> float:
    if not recipe.litres or hop.use is HopUse.DRY_HOP:
        return 0.0
    variety = lexicon.hop(hop.name)
    alpha = (hop.alpha or (variety.typical if variety else _DEFAULT_ALPHA)) * hop.grams * 10 / recipe.litres
    wort = gravity(points(og or 1.05) * _BOIL_DILUTION)
    boil = recipe.boil_minutes or DEFAULT_BOIL_MINUTES
    match hop.use:
        case HopUse.FIRST_WORT:
            return formulas.first_wort_ibu(alpha, boil, wort)
        case HopUse.MASH:
            return formulas.mash_hop_ibu(alpha, boil, wort)
        case HopUse.WHIRLPOOL:
            minutes = _DEFAULT_WHIRLPOOL_MINUTES if hop.minutes is None else hop.minutes
            return formulas.whirlpool_ibu(alpha, minutes, wort, hop.celsius or _DEFAULT_WHIRLPOOL_CELSIUS)
        case _:
            return formulas.tinseth(alpha, boil if hop.minutes is None else hop.minutes, wort)


def _colour(recipe: Recipe, weighed: _Weighed) -> float | None:
    if not (recipe.litres and weighed):
        return None
    colour_units = sum(
        (each.lovibond or (kind.lovibond if kind else 3)) * formulas.pounds_per_gallon(each.kg, recipe.litres)
        for each, kind in weighed
    )
    return formulas.morey(colour_units)
