import streamlit as st

from pages.parts.explore import careers, controls, habits, information, overview, pairs, trends

TABS = {
    "Overview": overview.show,
    "Repeats": habits.show,
    "Information": information.show,
    "What follows": pairs.show_transitions,
    "Careers": careers.show,
    "Trends": trends.show,
    "Map": pairs.show_map,
}

st.html(overview.STYLE_SHEET)
st.title("Explore")
st.markdown("How people choose their next beer, measured on real review logs or on your own.")

if chosen := controls.choose():
    for tab, show in zip(st.tabs(list(TABS), key="tab", bind="query-params"), TABS.values(), strict=True):
        if tab.open:
            with tab:
                controls.in_fragment(show, chosen)
