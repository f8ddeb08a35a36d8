"""The page's one view: the answer, beside a style up close or the recipe's own tables."""

from typing import Final

from core.errors import InputError
from core.recipes import advice, remarks
from core.recipes.classify import Answer, Ranked, classify
from core.recipes.draft import Draft

from ..live.view import Effects, View
from ..templates import render
from . import editor, style
from .answer import draw_answer
from .description import Description
from .settings import Settings

_FIT, _TYPICAL, _CLOSER, _EDIT = _TABS = ("Fit", "Typical", "Get closer", "Edit recipe")
_BEST_MATCH: Final = ""


class Bench(View):
    is_whole: bool
    """A whole recipe, as against a few figures and names."""
    settings: Settings
    draft: Draft

    def __init__(self) -> None:
        super().__init__()
        self._description = Description()
        self._tab, self._style_name = _FIT, _BEST_MATCH

    def receive(self, name: str, value: str) -> Effects | None:
        if name == "tab":
            self._tab = value
        elif name == "style":
            self._style_name = value
        elif name in {"apply", "export"} and self.draft.problem:
            raise InputError(f"First put this right, under {_EDIT}. {self.draft.problem}")
        elif name == "apply":
            self.draft.replace(self._advice(self._answer())[1].recipe)
        elif self.is_whole:
            return editor.receive(self.draft, self.settings.units, name, value)
        else:
            self._description.receive(name, value)
        return None

    def draw(self) -> str:
        description = "" if self.is_whole else self._description.draw()
        try:
            answer = self._answer()
        except InputError as error:
            return render("recipe/bench.html", description=description, problem=error)
        tabs = _TABS if self.is_whole else _TABS[:-1]
        tab = self._tab if self._tab in tabs else _FIT
        return render(
            "recipe/bench.html",
            description=description,
            problem="",
            slip=self.is_whole and self.draft.problem,
            answer=draw_answer(answer, self.settings),
            tabs=tabs,
            tab=tab,
            styles=[] if tab == _EDIT else [each.name for each in answer.ranked],
            style=self._style_name,
            detail=self._detail(tab, answer),
            readings=render(
                "recipe/table.html", headings=("As written", "Read as"), rows=remarks.readings(answer.brew)
            ),
        )

    def _detail(self, tab: str, answer: Answer) -> str:
        if tab == _EDIT:
            return editor.draw(self.draft, self.settings.units, answer)
        if not answer.ranked:
            return ""
        if tab == _CLOSER:
            return style.draw_advice(self._style(answer), *self._advice(answer), self.draft if self.is_whole else None)
        if tab == _TYPICAL:
            return style.draw_typical(self._style(answer), self.settings)
        return style.draw_fit(answer, self._style(answer), self.settings)

    def _answer(self) -> Answer:
        recipe = self.draft.recipe if self.is_whole else self._description.recipe(self.settings.units)
        return classify([recipe], self.settings.guide, self.settings.model)[0]

    def _style(self, answer: Answer) -> Ranked:
        return next((each for each in answer.ranked if each.name == self._style_name), answer.ranked[0])

    def _advice(self, answer: Answer) -> tuple[advice.Plan, advice.Plan]:
        guide, model, units = self.settings
        return advice.toward(answer.brew, guide, self._style(answer).name, model, units)
