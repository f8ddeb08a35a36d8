"""From amounts as written to weights. Whatever had to be worked out or chosen is said in a note."""

import re
from typing import Final

from ....wording import listed
from ... import lexicon
from ...figures.estimates import DEFAULT_BOIL_MINUTES, USUAL_LITRES, Estimates, alpha_of, kg_per_litre
from ...figures.formulas import ABV_PER_GRAVITY, GRAMS_PER_OUNCE, points
from ...figures.vitals import hop_ibu
from ...recipe import Extra, Fermentable, Hop, HopUse, Recipe, Yeast
from ...units import Units
from . import measures
from .ingredients import Ingredient, ListItem
from .items import is_bare_entry
from .measures import Dimension, Measurement
from .vocabulary import START_OF_BOIL

_USUAL_ATTENUATION: Final = 0.76
_ROUNDING: Final = 1.2
"""Two units' amounts may differ by this ratio and still be meant as the same."""
_THOUSANDS: Final = re.compile(r"[1-9]\d?[.,]\d{3} ?[gm]", re.IGNORECASE)
_INTO: Final = re.compile(r"\.? (?:into (?:the )?boil|(?:after|from) (?:the )?start|nach kochbeginn)", re.IGNORECASE)
_GRAMS_A_PACKET: Final = 11.5
_USUAL_MINUTES: Final = (0, 5, 10, 15, 20, 30, 45, 60, 90)


class Scales:
    """Weighs a recipe's listings. `recipe` has its figures and batch, and gains the ingredients and notes."""

    def __init__(self, recipe: Recipe, units: Units, grist_kg: float | None) -> None:
        self._recipe, self._units, self._grist_kg = recipe, units, grist_kg
        self._notes: list[str] = []

    def weigh(self, listings: list[ListItem]) -> tuple[Recipe, list[Ingredient]]:
        """The recipe, and each listing's ingredient."""
        ingredients = [self._as_written(each) for each in listings]
        shares = {at: each.amounts[0].value for at, each in enumerate(listings) if _is_by(each, Dimension.PERCENT)}
        if shares and self._grist_kg:
            self._share_out(ingredients, shares, self._grist_kg, "the total weight")
        if not self._recipe.litres:
            self._find_batch(ingredients, listings)
        if shares and not self._grist_kg:
            self._weigh_for_strength(ingredients, shares)
        for at, listing in enumerate(listings):
            if _is_by(listing, Dimension.DOSE, Dimension.IBU):
                ingredients[at] = self._for_the_batch(listing)
            elif isinstance(hop := ingredients[at], Hop) and hop.use is HopUse.BOIL and hop.minutes is None:
                ingredients[at] = self._timed(hop, listing.text)
        self._doubt_first_hop(listings)
        recipe = _with(self._recipe, ingredients)
        return recipe._replace(notes=(*recipe.notes, *self._notes)), ingredients

    def _as_written(self, listing: ListItem) -> Ingredient:
        ingredient, amounts, text, _ = listing
        if not amounts:
            return ingredient
        amount = next((each for each in amounts if each.dimension is Dimension.WEIGHT), amounts[0])
        written = _quoted(text, amount)
        if isinstance(ingredient, Yeast):
            counts = [each.value for each in amounts if each.dimension is Dimension.COUNT]
            by_weight = amount.unit == "g" and max(round(amount.value / _GRAMS_A_PACKET), 1)
            return ingredient._replace(packets=next(iter(counts), by_weight) or None)
        if amount.is_range:
            self._notes.append(f"{ingredient.name}: the middle of {written} was taken.")
        for other in amounts:
            is_weight = other.dimension is amount.dimension is Dimension.WEIGHT
            if is_weight and abs(other.value - amount.value) > max((_ROUNDING - 1) * amount.value, 2):
                self._notes.append(
                    f"{ingredient.name}: {written} and {_quoted(text, other)} differ. The first was taken."
                )
        value = amount.value
        if _THOUSANDS.match(text, amount.start) and (_is_bulky(ingredient) or written[2:6] == ",000"):
            value *= 1000
            self._notes.append(f"{ingredient.name}: {written} was taken for {value:g} g.")
        match amount.dimension, ingredient:
            case Dimension.WEIGHT, _:
                return _weighing(ingredient, value)
            case Dimension.VOLUME, Extra() if re.search(r"(?i)\b(?:barrel|cask)$", ingredient.name):
                return ingredient  # That is its size, and no dose.
            case Dimension.VOLUME, Extra():
                return _weighing(ingredient, 1000 * value * kg_per_litre(ingredient))
            case Dimension.VOLUME, Fermentable():
                kg = value * kg_per_litre(ingredient)
                self._notes.append(f"{ingredient.name}: {written} was taken to weigh {self._units.malt(kg)}.")
                return ingredient._replace(kg=kg)
            case Dimension.COUNT, Extra():
                return ingredient._replace(items=value or None)
            case Dimension.ALPHA_UNITS, Hop() if alpha_of(ingredient):
                alpha = alpha_of(ingredient)
                grams = GRAMS_PER_OUNCE * value / alpha
                self._notes.append(
                    f"{ingredient.name}: {written} is {self._units.hops(grams)} at {alpha:g}% alpha acid."
                )
                return ingredient._replace(grams=grams)
            case Dimension.COUNT | Dimension.VOLUME | Dimension.ALPHA_UNITS, _:
                self._notes.append(f"{ingredient.name}: {written} is not a weight. Give one.")
        return ingredient

    def _find_batch(self, ingredients: list[Ingredient], listings: list[ListItem]) -> None:
        """The strength of the beer is never assumed: without an OG or ABV, a weighed grist gets no batch size."""
        in_one_litre = Estimates(_with(self._recipe, ingredients)._replace(litres=1)).og()
        if in_one_litre and in_one_litre > 1 and (wanted := self._points()):
            litres = round(points(in_one_litre) / wanted, 1)
            reason = "at which this grist gives the stated strength"
        elif not in_one_litre and any(_is_by(each, Dimension.PERCENT, Dimension.DOSE) for each in listings):
            litres, reason = USUAL_LITRES, "a usual size"
        else:
            return
        self._recipe = self._recipe._replace(litres=litres or None)
        self._notes.append(f"No batch size was found. It was set to {self._units.volume(litres)}, {reason}.")

    def _points(self) -> float | None:
        og, fg, abv, *_ = self._recipe.stated
        drop = abv and 1000 * abv / ABV_PER_GRAVITY
        return points(og) if og else drop and (drop + points(fg) if fg else drop / _USUAL_ATTENUATION)

    def _weigh_for_strength(self, ingredients: list[Ingredient], shares: dict[int, float]) -> None:
        def points_of(found: list[Ingredient]) -> float:
            return points(Estimates(_with(self._recipe, found)).og() or 1)

        a_kilogram = points_of([_weighing(ingredients[at], 10 * share) for at, share in shares.items()])
        wanted = (self._points() or 0) - points_of(ingredients)
        if a_kilogram and wanted > 0:
            self._share_out(ingredients, shares, wanted / a_kilogram, "the stated strength")
        else:
            given = listed(f"{share:g}% {ingredients[at].name}" for at, share in shares.items())
            self._notes.append(f"To weigh {given}, the text needs an OG, an ABV or the grist's total weight.")

    def _share_out(self, ingredients: list[Ingredient], shares: dict[int, float], kg: float, basis: str) -> None:
        for at, share in shares.items():
            ingredients[at] = _weighing(ingredients[at], round(10 * share * kg))
        self._notes.append(f"The grist is in percentages. Its weights were worked out from {basis}.")
        if abs((total := sum(shares.values())) - 100) > 2:
            self._notes.append(f"The percentages add up to {total:g}.")

    def _for_the_batch(self, listing: ListItem) -> Ingredient:
        ingredient, (amount, *_), text, _ = listing
        recipe, grams = self._recipe, 0.0
        if recipe.litres and amount.dimension is Dimension.DOSE:
            grams = amount.value * recipe.litres
        elif recipe.litres and isinstance(ingredient, Hop):
            a_gram = hop_ibu(ingredient._replace(grams=1), recipe, recipe.stated.og)
            grams = a_gram and amount.value / a_gram
        outcome = f"is {self._units.hops(grams)} in this batch" if grams else "could not be turned into a weight"
        self._notes.append(f"{ingredient.name}: {_quoted(text, amount)} {outcome}.")
        return _weighing(ingredient, grams)

    def _timed(self, hop: Hop, text: str) -> Hop:
        """A boiled hop whose time is counted from the start of the boil, or not given."""
        boil = self._recipe.boil_minutes or DEFAULT_BOIL_MINUTES
        elapsed = next((each.value for each in measures.of(text, Dimension.TIME) if _INTO.match(text, each.end)), None)
        if (elapsed is None and not START_OF_BOIL.search(text)) or (elapsed or 0) > boil:
            return self._timed_by_bitterness(hop, text)
        minutes = boil - (elapsed or 0)
        self._notes.append(f"{hop.name} is timed from the start of the boil, so it gets {minutes:g} min of {boil:g}.")
        return hop._replace(minutes=minutes)

    def _doubt_first_hop(self, listings: list[ListItem]) -> None:
        """In "30 g Target, 20 g Fuggles at 10 min", the first may be meant for the whole boil."""
        hop, text = next(((hop, text) for hop, _, text, _ in listings if isinstance(hop, Hop)), (None, ""))
        if hop and hop.use is HopUse.BOIL and hop.minutes is not None and is_bare_entry(text):
            self._notes.append(f"{hop.name} has no time of its own, so it gets the next hop's {hop.minutes:g} min.")

    def _timed_by_bitterness(self, hop: Hop, text: str) -> Hop:
        """BeerSmith cuts a long name's time off, but still prints its IBUs."""
        recipe, ibu = self._recipe, measures.first(text, Dimension.IBU)
        if ibu is None or not (recipe.litres and hop.grams):
            return hop
        timed = (hop._replace(minutes=each) for each in _USUAL_MINUTES)
        hop = min(timed, key=lambda each: abs(hop_ibu(each, recipe, recipe.stated.og) - ibu))
        self._notes.append(
            f"{hop.name} has no time. It was set to {hop.minutes} min, which is nearest its {ibu:g} IBU."
        )
        return hop


def _is_by(listing: ListItem, *dimensions: Dimension) -> bool:
    by_weight = any(each.dimension is Dimension.WEIGHT for each in listing.amounts)
    return bool(listing.amounts) and listing.amounts[0].dimension in dimensions and not by_weight


def _is_bulky(ingredient: Ingredient) -> bool:
    """Whether "1,200 g" of it cannot mean a gram or so."""
    kind = lexicon.extra(ingredient.name) if isinstance(ingredient, Extra) else None
    return isinstance(ingredient, Fermentable) or bool(kind and kind.group in lexicon.FRUITS)


def _quoted(text: str, amount: Measurement) -> str:
    return f"“{text[amount.start : amount.end]}”"


def _weighing(ingredient: Ingredient, grams: float) -> Ingredient:
    if isinstance(ingredient, Fermentable):
        return ingredient._replace(kg=grams / 1000)
    return ingredient if isinstance(ingredient, Yeast) else ingredient._replace(grams=grams)


def _with(recipe: Recipe, ingredients: list[Ingredient]) -> Recipe:
    return recipe._replace(
        fermentables=tuple(each for each in ingredients if isinstance(each, Fermentable)),
        hops=tuple(each for each in ingredients if isinstance(each, Hop)),
        yeasts=tuple(each for each in ingredients if isinstance(each, Yeast)),
        extras=tuple(each for each in ingredients if isinstance(each, Extra)),
    )
