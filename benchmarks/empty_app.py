"""What the speed benchmark compares with: as little as can be launched and rerun."""

import streamlit as st

st.session_state.runs = st.session_state.get("runs", 0) + 1
st.button("Again")
st.text(f"Run {st.session_state.runs}")
