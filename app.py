"""Navigation. Start the app with `nextpint` or `streamlit run app.py`."""

from pathlib import Path

import streamlit as st

PAGES = Path(__file__).parent / "pages"


def main() -> None:
    # Streamlit puts this folder on the import path only once the app runs.
    from pages.parts.notices import explained_errors

    st.set_page_config(page_title="Next Pint", page_icon=PAGES / "parts" / "pint.svg", layout="wide")
    st.html(PAGES / "parts" / "app.css")
    page = st.navigation(
        [
            st.Page(PAGES / "home.py", title="Next Pint", default=True),
            st.Page(PAGES / "survey.py", title="Survey"),
            st.Page(PAGES / "next.py", title="Next"),
            st.Page(PAGES / "explore.py", title="Explore"),
            st.Page(PAGES / "recipe.py", title="Recipe"),
            st.Page(PAGES / "data.py", title="Data"),
        ],
        position="top",
    )
    with explained_errors():
        page.run()


# Without st.App, a first request straight to a sub-page would skip this navigation.
app = st.App(main)
