"""Today's trends, on the Trends tab: four kinds of beer among one city's check-ins."""

from typing import Final

import pandas as pd
import plotly.graph_objects as go
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from core.explore import sources
from core.explore.filters import LogFilters
from core.explore.findings import trends as findings
from core.explore.measures.kinds import FEWEST_RATINGS, KINDS
from core.wording import listed

from .. import address
from ..charts import AMBER, BLUE, show_chart
from ..notices import data_line
from ..tables import download_table
from .controls import show_limits
from .figures import dotted, error_bars

METHOD = f"""
Kinds go by Untappd's style. **Hazy** is its New England and hazy IPAs and pale ales, **sour** every sour and wild ale,
**lager** pale and dark lagers, pilsners and bocks, and **alcohol-free** its non-alcoholic styles, which count under no
other kind. A share is of all check-ins, cider and mead included. A mean needs {FEWEST_RATINGS} ratings.

Titles go by year, since one festival can fill a month. A year's 95% interval comes from resampling its months.
"""
_AXES: Final = {
    "share": {"title": "Share of check-ins", "tickformat": ".1~%", "hoverformat": ".1%", "rangemode": "tozero"},
    "rating": {"title": "Mean rating, out of 5", "hoverformat": ".2f"},
}


def show(controls: DeltaGenerator, filters: LogFilters) -> None:
    options = [measure.title() for measure in _AXES]
    measure = address.one_of(controls.segmented_control, "Show", options, "show", required=True).lower()
    if filters != LogFilters():
        st.info("The filters are for the log chosen above, and do not apply to these check-ins.")
    months, years = (sources.checkin_table(name) for name in ("kinds_by_month", "kinds_by_year"))
    total = years.drop_duplicates("year")["all_checkins"].sum()
    sample = f"One city, Vilnius: {total:,} Untappd check-ins, {months['month'].min()} to {months['month'].max()}"
    data_line(f"Showing {total:,} Untappd check-ins in Vilnius, not the log chosen above.")
    cells = (cell for _ in range(len(KINDS) // 2) for cell in st.columns(2, gap="large"))
    for kind, cell in zip(KINDS, cells, strict=True):
        with cell:
            _show_kind(months[months["kind"] == kind], years[years["kind"] == kind], measure, sample)
    with st.container(horizontal=True):
        download_table(months, "kinds_by_month", "Download by month")
        download_table(years, "kinds_by_year", "Download by year")
    show_limits(sources.CHECKINS.limits, METHOD)


def _show_kind(months: pd.DataFrame, years: pd.DataFrame, measure: str, sample: str) -> None:
    # A month with no check-ins is a gap in the line.
    span = pd.period_range(months["month"].min(), months["month"].max(), freq="M").astype(str).to_series()
    values = months.set_index("month")[measure].reindex(span).tolist()
    monthly = go.Scatter(name="Month", x=span.tolist(), y=values, line={"color": AMBER, "width": 1.3})
    middles = span.groupby(span.str[:4]).agg(lambda each: each.iloc[len(each) // 2])[years["year"].astype(str)]
    yearly = go.Scatter(
        name="Year",
        x=middles.tolist(),
        y=years[measure].tolist(),
        error_y=error_bars(years, measure),
        mode="markers",
        marker={"color": BLUE, "size": 8, "symbol": "square"},
    )
    everything = (
        [dotted("All check-ins", middles.tolist(), years["all_rating"].tolist())] if measure == "rating" else []
    )
    layout = go.Layout(xaxis={"hoverformat": "%B %Y"}, yaxis=_AXES[measure])
    name, finding = f"{years['kind'].iloc[0]}-{measure}", findings.kind_of_beer(years, measure)
    figure = go.Figure([monthly, yearly, *everything], layout)
    partial = months["month"].str[:4].value_counts(sort=False).loc[lambda count: count < 12].index
    note = "Bars are 95% intervals." + (f" Months are missing from {listed(partial)}." if len(partial) else "")
    show_chart(figure, name, finding, sample, note, 280)
