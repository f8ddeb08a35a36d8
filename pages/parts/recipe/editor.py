"""The recipe's fields and ingredients, and its export."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, Final

import streamlit as st

from core.data.text import simplify
from core.recipes.classification.classify import Classification, classify
from core.recipes.editing.draft import Draft, FormChange
from core.recipes.editing.form import NAME, USE, FormTable, RecipeForm, Row, batch_cells, boil_cell, tables
from core.recipes.editing.suggestions import suggestions
from core.recipes.explaining import verdict
from core.recipes.formats.export import Export, exported
from core.recipes.guides import styles
from core.recipes.recipe import Figures, HopUse, ReadLine

from ..session import after_last_edit
from ..tables import show_table
from ..templates import render
from ..text import plain
from ..widgets import Widget, bound
from .settings import RecipeSettings
from .workspace import change_draft, current_draft, edits

_CELL_PIXELS, _YES_NO_PIXELS, _USE_PIXELS = 62, 78, 118
_AT_A_TEMPERATURE: Final = (HopUse.WHIRLPOOL, HopUse.DRY_HOP)
_ADD: Final = {
    "fermentables": "Add a malt or sugar",
    "hops": "Add a hop",
    "yeasts": "Add a yeast",
    "extras": "Add a fruit, spice or other",
}

_Edit = Callable[[RecipeForm, Any], RecipeForm]


def show_editor(answer: Classification, settings: RecipeSettings) -> None:
    draft, units, vitals = current_draft(), settings.units, answer.brew.vitals
    form = draft.form(units)
    with st.container(key="so-far"):
        figures = verdict.figures(answer.brew, units)
        st.html(render("recipe/so_far.html", best=next(iter(answer.ranked), None), figures=figures))

    _show_lines(draft.recipe.lines)

    def field(label: str, name: str, **options: Any) -> None:
        text = form.text(name, draft.recipe)
        _editing(
            st.text_input,
            label,
            key=f"field-{name}",
            value=text,
            edit=lambda now, new: now.with_field(name, new),
            **options,
        )

    field("Name", NAME)
    with st.container(horizontal=True, gap="xsmall", key="batch"):
        for cell in (*batch_cells(units), boil_cell(units)):
            field(cell.heading, cell.field, placeholder=cell.typical)
    for table in tables(units):
        with st.container(gap="xsmall", key=f"table-{table.field}"):
            for row in form.rows[table.field]:
                _show_row(table, row)
            _offer_row(table)
    st.caption("Grey values are typical or computed. Type a figure that you measured, or clear one to compute it.")
    with st.container(horizontal=True, gap="xsmall", key="stated"):
        for name in Figures._fields:
            field(units.label(name), name, placeholder=units.figure(name, getattr(vitals.computed, name)))
    _show_export(draft, answer, settings)


def _show_lines(lines: Sequence[ReadLine]) -> None:
    if lines:
        unused = sum(not each.taken_for for each in lines)
        count = f"{unused} of {len(lines)} not used" if unused else "all used"
        with st.expander(f"What each line of the text was taken for ({count})"):
            show_table([{"Line": text, "Taken for": meant or "Not used"} for text, meant in lines], of_figures=False)


def _editing(widget: Widget, *arguments: Any, key: str, value: str | None, edit: _Edit, **settings: Any) -> None:
    """A widget whose changes edit the recipe that it was drawn for."""
    number = edits().picked

    def save(text: str | None) -> None:
        _apply(number, lambda form: edit(form, text))

    bound(widget, *arguments, key=f"recipe-{key}", value=value, save=save, **settings)


def _apply(number: int, change: FormChange) -> None:
    change_draft(lambda draft: draft.edit(change), number)


def _show_row(table: FormTable, row: Row) -> None:
    """Plain fields and not a data editor, which drops the cursor when it is redrawn and is hard to use on a phone."""
    key = f"{table.field}-{row.number}"

    def of_cell(column: str, blank: str | None = "") -> dict[str, Any]:
        return {
            "key": f"{key}-{column}",
            "value": row.texts[column] or blank,
            "edit": lambda form, text: form.with_cell(table, row.number, column, text),
        }

    typical = table.typical(row)
    with st.container(horizontal=True, gap="xxsmall", vertical_alignment="bottom", key=f"ingredient-{key}"):
        _editing(st.text_input, table.title, **of_cell(NAME))
        for cell in table.cells:
            is_idle = cell.field == "celsius" and row.texts[USE] not in _AT_A_TEMPERATURE and not row.texts[cell.field]
            _editing(
                st.text_input,
                cell.heading,
                placeholder="" if is_idle else typical.get(cell.field),
                disabled=is_idle,
                width=_CELL_PIXELS if len(table.cells) > 1 else _USE_PIXELS,
                **of_cell(cell.field),
            )
            if table.use and cell is table.cells[0]:
                options = list(table.use.options)
                width = _USE_PIXELS if len(options) > 2 else _YES_NO_PIXELS
                looks: dict[str, Any] = {"placeholder": "", "filter_mode": None, "width": width}
                _editing(st.selectbox, table.use.heading, options, **of_cell(USE, None), **looks)
        st.button(
            f"Remove {plain(row.texts[NAME])}",
            icon=":material/close:",
            type="tertiary",
            key=f"remove-row-{key}",
            on_click=_apply,
            args=(edits().picked, partial(RecipeForm.without_row, table=table, number=row.number)),
        )


def _offer_row(table: FormTable) -> None:
    _editing(
        st.selectbox,
        _ADD[table.field],
        suggestions(table.field),
        key=f"add-{table.field}",
        value=None,
        edit=lambda form, name: form.with_added(table, name or ""),
        placeholder=_ADD[table.field],
        label_visibility="collapsed",
        accept_new_options=True,
        filter_mode="contains",
    )


def _show_export(draft: Draft, answer: Classification, settings: RecipeSettings) -> None:
    def export(of: Classification) -> Export:
        return exported(of.brew.recipe, styles(settings.guide)[of.ranked[0].name] if of.ranked else None)

    @after_last_edit
    def latest() -> bytes:
        return export(*classify([draft.recipe], settings.guide, settings.model)).data

    with st.container(horizontal=True):
        st.download_button(
            "Export as BeerXML",
            latest,
            f"{simplify(draft.recipe.name).replace(' ', '-')[:60] or 'recipe'}.xml",
            "text/xml",
            on_click="ignore",
            disabled=bool(draft.problem),
            type="primary",
        )
        st.button("Undo", on_click=change_draft, args=(Draft.undo, edits().picked), disabled=not draft.can_undo)
    if notes := export(answer).notes:
        st.caption(plain(" ".join(notes)))
