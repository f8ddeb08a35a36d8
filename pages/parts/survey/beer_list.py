"""What the views that list beers share: a line of the list, and its answer buttons."""

from dataclasses import dataclass
from typing import Final

from markupsafe import Markup

from core.taste.picks import Pick
from core.taste.profile import DISLIKE, LIKE, Beer
from core.taste.visitor import Visitor

from ..live.view import Effects, View
from ..templates import render

_OPINIONS: Final = {"like": LIKE, "dislike": DISLIKE, "untried": None}
ANSWER_BUTTONS: Final = (*_OPINIONS, "remove", "undo")


@dataclass(frozen=True)
class Line:
    pick: Pick
    name: str = ""
    """In place of the beer's own."""
    badge: str = ""
    more_facts: tuple[str, ...] = ()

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


class BeerView(View):
    def __init__(self, visitor: Visitor) -> None:
        super().__init__()
        self.visitor = visitor
        # Not only the latest lists: a quick second tap can land on a row as it was before the first.
        self._shown: dict[str, Beer] = {}

    def shown(self, line: Line) -> Line:
        self._shown[line.pick.beer.identity] = line.pick.beer
        return line

    def beer_list(self, lines: list[Line], label: str, *, removable: bool = False) -> Markup:
        rows = [(self.shown(line), self.visitor.kept.profile.answer_to(line.pick.beer)) for line in lines]
        return render("survey/beer_list.html", rows=rows, label=label, removable=removable)

    def answer(self, button: str, identity: str) -> Effects:
        if button == "undo":
            self.visitor.kept.undo()
        elif beer := self._shown.get(identity):
            if button == "remove":
                self.visitor.kept.remove(beer)
            else:
                self.visitor.kept.answer(beer, _OPINIONS[button])
        return self.stored()

    def stored(self) -> Effects:
        """For storage.js."""
        return {"answers": self.visitor.kept.outgoing()}
