"""The recipe's fields and tables."""

from typing import Any, Final

import pandas as pd
import streamlit as st

from core.recipes import sheet
from core.recipes.formats.export import to_beerxml
from core.recipes.recipe import Figures, HopUse, Recipe
from core.recipes.units import Units

from . import source

_START: Final = "recipe-editor-start"


def edit(units: Units) -> None:
    """Streamlit's tables hold edits to what they were first given, so that recipe is kept while they are on show."""
    key = f"edit-{source.revision()}-{'-'.join(map(str, units))}"
    if f"{key}-name" not in st.session_state:
        st.session_state[_START] = source.current()
    start: Recipe = st.session_state[_START]

    with st.container(horizontal=True):
        fields = {sheet.NAME: st.text_input("Name", start.name, key=f"{key}-name", width=180)}
        for cell in sheet.batch_cells(units):
            shown = cell.show(getattr(start, cell.field))
            fields[cell.field] = st.text_input(cell.heading, shown, key=f"{key}-{cell.field}", width=92)
    rows = {table.field: _table(table, start, f"{key}-{table.field}") for table in sheet.tables(units)}
    st.caption("A blank cell takes a typical value. Figures that you measured go here:")
    with st.container(horizontal=True):
        for name in Figures._fields:
            fields[name] = st.text_input(units.label(name), key=f"{key}-{name}", width=96)

    recipe, stale = sheet.edited(start, fields, rows, units)
    if stale:
        source.replace(recipe)
        st.rerun()
    source.keep(recipe)
    st.download_button(
        "Export as BeerXML", lambda: to_beerxml(recipe), "recipe.xml", "application/xml", on_click="ignore"
    )


def _table(table: sheet.Table, recipe: Recipe, key: str) -> list[dict[Any, Any]]:
    columns = st.column_config
    settings = {
        cell.field: columns.TextColumn(cell.heading, help=cell.meaning or None, alignment="right")
        for cell in table.cells
    } | {
        sheet.NAME: columns.TextColumn(table.title),
        sheet.USE: columns.SelectboxColumn(
            "Use", options=list(map(str, HopUse)), default=str(HopUse.BOIL), required=True
        ),
    }
    rows = pd.DataFrame(table.rows(recipe), columns=[sheet.ORIGIN, *table.columns])
    edited = st.data_editor(
        rows.astype({sheet.ORIGIN: float} | dict.fromkeys(table.columns, "str")),
        key=key,
        num_rows="dynamic",
        hide_index=True,
        column_order=table.columns,
        column_config=settings,
        placeholder="",
    )
    return edited.to_dict("records")
