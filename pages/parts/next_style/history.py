"""Picking someone from a log, and stepping through their history with every model."""

from collections.abc import Callable

from core.next_style.drinker import Drinker
from core.next_style.reviewers import Roster

from ..live.view import RERUN, Effects, View
from ..templates import render
from . import markup


class Picker(View):
    """Searches on the server, since a list of thousands of names would stall the browser."""

    user: str | None

    def __init__(self, roster: Roster, remark: Callable[[str], str] | None = None) -> None:
        super().__init__()
        self._roster, self._remark = roster, remark
        self._search("")

    def receive(self, name: str, value: str) -> Effects | None:
        before = self.user
        if name == "search":
            self._search(value)
        elif value in self._matches:
            self.user = value
        return None if self.user == before else RERUN

    def draw(self) -> str:
        return render("next_style/picker.html", typed=self._typed, matches=self._matches, user=self.user)

    def _search(self, typed: str) -> None:
        self._typed = typed
        self._matches = {
            name: f"{name} · {count:,} beer{'s' * (count != 1)}" + (f" · {self._remark(name)}" if self._remark else "")
            for name, count in self._roster.search(typed).items()
        }
        self.user = next(iter(self._matches), None)


class Steps(View):
    def __init__(self, drinker: Drinker) -> None:
        super().__init__()
        self._drinker, self._known = drinker, max(len(drinker) - 1, 1)

    def receive(self, name: str, value: str) -> None:
        self._known = min(max(int(value), 1), len(self._drinker))

    def draw(self) -> str:
        drinker, known = self._drinker, self._known
        return render(
            "next_style/steps.html",
            known=known,
            length=len(drinker),
            timeline=markup.timeline(drinker, known),
            last_round=markup.last_round(drinker, known),
            lists=drinker.every_model(known),
            actual=drinker.style_name(known) if known < len(drinker) else None,
            kinds=markup.KINDS,
        )
