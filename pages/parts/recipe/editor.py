"""The recipe's fields and tables."""

from functools import cache

from core.recipes import lexicon, sheet
from core.recipes.classify import Answer
from core.recipes.draft import Draft
from core.recipes.formats.export import to_beerxml
from core.recipes.recipe import Figures, HopUse
from core.recipes.units import Units

from ..live.view import Effects, download
from ..templates import render


def receive(draft: Draft, units: Units, name: str, value: str) -> Effects | None:
    shown = draft.sheet(units)
    match name.split("."):
        case ["export"]:
            return download("recipe.xml", to_beerxml(draft.recipe))
        case ["undo"]:
            draft.undo()
        case [field] if field in shown.fields:
            draft.edit(shown.with_field(field, value))
        case [section, number]:
            draft.edit(shown.without_row(section, int(number)))
        case [section, number, column]:
            draft.edit(shown.with_cell(section, int(number), column, value))
    return None


def draw(draft: Draft, units: Units, answer: Answer) -> str:
    return render(
        "recipe/editor.html",
        sheet=draft.sheet(units),
        draft=draft,
        batch=sheet.batch_cells(units),
        tables=sheet.tables(units),
        figures=Figures._fields,
        uses=list(HopUse),
        names=suggested_names(by_section=True),
        best=next(iter(answer.ranked), None),
    )


@cache
def suggested_names(*, by_section: bool = False) -> str:
    sections = lexicon.known_names()
    everything = {"names": [name for names in sections.values() for name in names]}
    return render("recipe/names.html", sections=sections if by_section else everything)
