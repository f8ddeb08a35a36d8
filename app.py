"""Navigation. Start the app with `nextpint` or `streamlit run app.py`."""

import asyncio
import gc
import os
import sys
import threading
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

import streamlit as st
from starlette.formparsers import MultiPartParser

# Streamlit would do this only once the app runs, which is after `lifespan` has started.
sys.path.insert(0, str(Path(__file__).parent))

from pages.parts import startup
from pages.parts.memory import release_closed_sessions
from pages.parts.storage.browser import run_with_storage

# The models are small: spare BLAS threads would only spin, on cores that other visitors need.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
# At its default of 700, the collector would go through the libraries and the catalogue again and again.
gc.set_threshold(50_000)
# Starlette would write any upload over 1 MB to a temporary file. Streamlit's own limit bounds the memory.
MultiPartParser.spool_max_size = sys.maxsize

PAGES = Path(__file__).parent / "pages"


@asynccontextmanager
async def lifespan(_: st.App) -> AsyncIterator[None]:
    threading.Thread(target=startup.load_ahead, daemon=True).start()
    sweeper = asyncio.create_task(release_closed_sessions())
    yield
    sweeper.cancel()


def main() -> None:
    st.set_page_config(page_title="Next Pint", page_icon=PAGES / "parts" / "pint.svg", layout="wide")
    st.html(PAGES / "parts" / "app.css")
    st.container(key="script-slot").html(PAGES / "parts" / "double_tap.html", unsafe_allow_javascript=True)
    home = st.Page(PAGES / "home.py", title="Next Pint", default=True)
    page = st.navigation(
        [
            home,
            st.Page(PAGES / "survey.py", title="Survey"),
            st.Page(PAGES / "next.py", title="Next"),
            st.Page(PAGES / "explore.py", title="Explore"),
            st.Page(PAGES / "recipe.py", title="Recipe"),
            st.Page(PAGES / "data.py", title="Data"),
        ],
        position="top",
    )

    def run() -> None:
        # Waits for `lifespan`, so that nothing meets a half-loaded library.
        startup.load_libraries()
        from pages.parts.notices import explained_errors, show_outdated_models

        with explained_errors():
            show_outdated_models()
            page.run()
        startup.first_page_sent.set()

    run_with_storage(run, needs_entries=page is not home)


# Without st.App, a first request straight to a sub-page would skip this navigation.
app = st.App(main, lifespan=lifespan)
