"""The main view: the card, the search box and the taste profile, beside the list that they shape."""

from functools import lru_cache
from typing import Final

from core.taste import palate
from core.taste.cards import next_card
from core.taste.drinker import Drinker
from core.taste.visitor import Visitor

from ..live.view import RERUN, Effects
from ..templates import render
from .beer_list import ANSWER_BUTTONS, BeerView, Line
from .search import Search
from .suggestions import Suggestions

_ENOUGH_ANSWERS: Final = 10
_FAMILIES_AT_EACH_END: Final = 3


class ForYou(BeerView):
    def __init__(self, visitor: Visitor) -> None:
        super().__init__(visitor)
        self.search, self.suggestions = Search(visitor), Suggestions(visitor)
        self.method_is_open = False
        self._study = lru_cache(maxsize=1)(_study)

    def receive(self, name: str, value: str) -> Effects:
        if name in self.search.fields:
            self.search.fields[name] = value
            return {}
        effects: Effects = {}
        if name in ANSWER_BUTTONS:
            effects = self.answer(name, value)
        elif name == "add":
            self.search.add_own_beer(liked=value == "like")
            effects = self.stored()
        else:
            self.suggestions.receive(name, value)
        return effects | (RERUN if self.method_is_open else {})

    def draw(self) -> str:
        person = self.visitor.drinker
        card, tastes, leanings = self._study(person)
        count = len(person.profile.tasted)
        return render(
            "survey/for_you.html",
            card=card and self.shown(card),
            progress=f"{count} of {_ENOUGH_ANSWERS}" if count < _ENOUGH_ANSWERS else f"{count:,} answers",
            can_undo=self.visitor.kept.can_undo,
            search=self.search.draw(self),
            tastes=tastes,
            leanings=leanings,
            suggestions=self.suggestions.draw(self),
        )


def _study(person: Drinker) -> tuple[Line | None, list[palate.FamilyTaste], list[str]]:
    row, tastes = next_card(person), palate.families(person)
    del tastes[_FAMILIES_AT_EACH_END:-_FAMILIES_AT_EACH_END]
    return None if row is None else Line(person.shelf.pick(row)), tastes, palate.leanings(person)
