"""The list, and the slider and filters that shape it."""

from dataclasses import replace
from functools import lru_cache
from typing import Final

from markupsafe import Markup

from core.data.styles import FAMILIES
from core.taste import report
from core.taste.engines import DEFAULT_ENGINE, Engine
from core.taste.filters import Filters, places
from core.taste.picks import DEFAULT_CAUTION, LIST_LENGTH
from core.taste.shelf import current_shelf
from core.taste.visitor import Visitor

from ..templates import render
from .beer_list import BeerView, Line

_MOODS: Final = (
    "Surprise me",
    "Adventurous",
    "Curious",
    "Open-minded",
    "Balanced",
    "Choosy",
    "Careful",
    "Cautious",
    "Play it safe",
)
_STRENGTHS: Final = {step / 2: f"{step / 2:g}%" for step in range(1, 29)}


class Suggestions:
    def __init__(self, visitor: Visitor) -> None:
        self._visitor = visitor
        self.engine, self.caution, self._filters = DEFAULT_ENGINE, DEFAULT_CAUTION, Filters()
        # Typing in the search box redraws the page, and changes nothing here.
        self._draw_once = lru_cache(maxsize=1)(self._draw)

    def receive(self, name: str, value: str) -> None:
        if name == "caution":
            self.caution = min(max(int(value), 0), len(_MOODS) - 1)
        else:
            self._filters = _changed(self._filters, name, value)

    def draw(self, view: BeerView) -> Markup:
        return self._draw_once(view, self._visitor.engine(self.engine), self.caution, self._filters)

    def _draw(self, view: BeerView, engine: Engine, caution: int, filters: Filters) -> Markup:
        shelf, found = current_shelf(), engine.recommend(caution, filters, LIST_LENGTH)
        return render(
            "survey/suggestions.html",
            is_personal=bool(self._visitor.kept.profile.tasted),
            filters=filters,
            is_filtered=filters != Filters(),
            families=FAMILIES,
            strengths=_STRENGTHS,
            countries=places(shelf),
            states=sorted(places(shelf, filters.country)) if filters.country else [],
            moods=_MOODS,
            caution=caution,
            uses_caution=engine.uses_caution,
            setting=report.about_setting(self.engine, caution, found),
            remark=found.remark,
            picks=view.beer_list(list(map(Line, found.picks)), "Recommended beers"),
        )


def _changed(filters: Filters, name: str, value: str) -> Filters:
    match name:
        case "least-abv":
            return replace(filters, least_abv=float(value) if value else None)
        case "most-abv":
            return replace(filters, most_abv=float(value) if value else None)
        case "country":
            return replace(filters, country=value or None, state=None)
        case "state":
            return replace(filters, state=value or None)
        case "alcohol-free":
            return replace(filters, alcohol_free=bool(value))
        case "retired":
            return replace(filters, retired=bool(value))
        case "clear-filters":
            return Filters()
    ticked = {*filters.families, name} if value else {*filters.families} - {name}
    return replace(filters, families=tuple(family for family in FAMILIES if family in ticked))
