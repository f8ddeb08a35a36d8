import streamlit as st

st.title("Next Pint")
