"""Explore: how people choose their next beer."""

import streamlit as st

from pages.parts import address
from pages.parts.charts import pick_picture_format
from pages.parts.explore import (
    careers,
    compare,
    controls,
    habits,
    information,
    overview,
    pairs,
    ratings,
    style_map,
    trends,
)

TABS = {
    "Overview": overview.show,
    "Ratings": ratings.show,
    "Repeats": habits.show,
    "Information": information.show,
    "What follows": pairs.show,
    "Careers": careers.show,
    "Trends": trends.show,
    "Map": style_map.show,
    "Compare": compare.show,
}

st.title("Explore", anchor=False)
st.markdown("How people choose their next beer, measured on real review logs or on your own.")

if chosen := controls.choose():
    label, tab = address.open_tab(list(TABS), "tab")
    with tab:
        # Trends has other reviews to offer, and says itself which it shows.
        if label != "Trends":
            chosen.show_data_line()
        controls.in_fragment(TABS[label], chosen)
    pick_picture_format()
