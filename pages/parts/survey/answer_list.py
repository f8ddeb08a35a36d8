"""Every answer so far, to search, change or remove."""

from typing import Final

from core.taste.profile import Answer
from core.taste.shelf import current_shelf

from ..live.view import Effects
from ..templates import render
from .beer_list import BeerView, Line

_SHOWN: Final = 30


class AnswerList(BeerView):
    _query = ""

    def receive(self, name: str, value: str) -> Effects | None:
        if name != "query":
            return self.answer(name, value)
        self._query = value
        return None

    def draw(self) -> str:
        profile, shelf = self.visitor.kept.profile, current_shelf()
        likes, latest = sum(answer.liked for answer in profile), profile.latest(self._query)
        lines = [Line(shelf.pick_of(answer.beer), more_facts=_origin(answer)) for answer in latest[:_SHOWN]]
        return render(
            "survey/answer_list.html",
            likes=likes,
            dislikes=len(profile.tasted) - likes,
            can_undo=self.visitor.kept.can_undo,
            count=len(profile),
            query=self._query,
            found=len(latest),
            shown=_SHOWN,
            answers=self.beer_list(lines, "Your answers", removable=True),
        )


def _origin(answer: Answer) -> tuple[str, ...]:
    return ("from your ratings",) if answer.rated else ("not had yet",) if answer.opinion is None else ()
