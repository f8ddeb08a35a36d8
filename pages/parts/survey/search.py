"""Looking up a beer, and adding one that is not there."""

from typing import Final

from markupsafe import Markup

from core.taste.profile import DISLIKE, LIKE
from core.taste.shelf import current_shelf
from core.taste.style_space import STYLES, UNKNOWN_STYLE
from core.taste.typed_names import own_beer
from core.taste.visitor import Visitor

from ..templates import render
from .beer_list import BeerView, Line

_RESULTS: Final = 5
_STYLE_NAMES: Final = sorted(each.name for each in STYLES[:UNKNOWN_STYLE])
_BLANK: Final = dict.fromkeys(("query", "own-brewery", "own-style", "own-abv"), "")


class Search:
    def __init__(self, visitor: Visitor) -> None:
        self._visitor = visitor
        self.fields = dict(_BLANK)
        self._added = ""

    def add_own_beer(self, *, liked: bool) -> None:
        (beer,) = current_shelf().linked([own_beer(*self.fields.values())])
        self._visitor.kept.answer(beer, LIKE if liked else DISLIKE)
        self.fields, self._added = dict(_BLANK), beer.name

    def draw(self, view: BeerView) -> Markup:
        shelf, query = current_shelf(), self.fields["query"].strip()
        lines = [Line(shelf.pick(row)) for row in shelf.catalogue.search(query, _RESULTS)] if query else []
        added, self._added = self._added, ""
        results = lines and view.beer_list(lines, "Search results")
        return render(
            "survey/search.html", fields=self.fields, query=query, results=results, styles=_STYLE_NAMES, added=added
        )
