"""What the speed benchmark compares charts with: an app that only draws the figures in a file, a set at each click."""

import json
import os
from pathlib import Path

import streamlit as st

st.session_state.runs = st.session_state.get("runs", 0) + 1
st.button("Again")
sets = json.loads(Path(os.environ["FIGURES"]).read_bytes())
for number, figure in enumerate(sets[(st.session_state.runs - 1) % len(sets)]):
    st.plotly_chart(figure, key=f"figure-{number}")
