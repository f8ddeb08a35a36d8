"""A beer as a line of a list: on a tap list, among someone's answers, or as a search result."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Final

from ...catalogue.columns import GLUTEN_FREE, LOW_GLUTEN
from ..items.index import ItemIndex
from ..profile.answers import Answer, Beer, Profile
from ..recommendation import Pick
from .flavour_notes import with_flavours

_RESULTS: Final = 5
_OWN_RESULTS: Final = 3


@dataclass(frozen=True)
class Line:
    pick: Pick
    name: str = ""
    """In place of the beer's own."""
    badge: str = ""
    more_facts: tuple[str, ...] = ()
    row: str = ""
    """On a tap list, the row that it stands for."""

    @property
    def facts(self) -> str:
        beer, estimate = self.pick.beer, self.pick.estimated_ibu
        listed = [beer.style or "Style unknown"]
        if beer.abv is not None:
            listed.append(f"{beer.abv:g}%\u00a0ABV")
        if beer.ibu is not None:
            listed.append(f"{beer.ibu:.0f}\u00a0IBU")
        elif estimate is not None:
            listed.append(f"{estimate:.0f}\u00a0IBU (estimated)")
        return " · ".join([*listed, *self.more_facts])

    @property
    def flavours(self) -> str:
        listed = ", ".join(self.pick.flavours).capitalize()
        return f"{listed} (estimated)" if listed and self.pick.flavours_estimated else listed


def flavoured(lines: Sequence[Line]) -> list[Line]:
    picks = with_flavours([line.pick for line in lines])
    return [replace(line, pick=pick) for line, pick in zip(lines, picks, strict=True)]


def of_beers(beers: Sequence[Beer], items: ItemIndex) -> list[Line]:
    return flavoured([Line(items.pick_of(beer)) for beer in beers])


def of_answers(answers: Sequence[Answer], items: ItemIndex) -> list[Line]:
    return flavoured([Line(items.pick_of(answer.beer), more_facts=_origin(answer)) for answer in answers])


def of_search(query: str, profile: Profile, items: ItemIndex) -> list[Line]:
    """The beers that the person added themselves, then the catalogue's."""
    own = [answer.beer for answer in profile.latest(query) if not items.known_as(answer.beer)][:_OWN_RESULTS]
    lines = [Line(items.pick_of(beer), more_facts=("among your answers",)) for beer in own]
    return flavoured([*lines, *(_found(row, items) for row in items.catalogue.search(query, _RESULTS))])


def _found(row: int, items: ItemIndex) -> Line:
    """A search for "gluten free" also finds the barley beers that are sold as such."""
    if items.beers[GLUTEN_FREE].iat[row]:
        return Line(items.pick(row), badge="Gluten-free")
    is_doubtful = items.beers[LOW_GLUTEN].iat[row]
    return Line(items.pick(row), more_facts=("may be only gluten-reduced",) if is_doubtful else ())


def _origin(answer: Answer) -> tuple[str, ...]:
    if answer.opinion is None:
        return ("had, but not rated",) if answer.rated else ("not had yet",)
    return ("from your ratings",) if answer.rated else ()
