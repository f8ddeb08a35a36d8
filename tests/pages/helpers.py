"""Steps that the page tests share: with AppTest, which is quick, and in a browser."""

import json

import msgspec
from playwright.sync_api import expect
from streamlit.testing.v1 import AppTest

from benchmarks.browser import open_list, settle
from core.data.tables.beer_table import interpret
from core.data.tables.grid import read_grid
from core.data.tables.saved_table import SavedTable
from pages.parts.storage.browser import BrowserStore
from tests.conftest import ROOT

HOSTILE = '![x](http://127.0.0.1:9/a.png) <img src="http://127.0.0.1:9/b.png"> **bold**'
_STORE = "remembered-browser-store"


def open_page(name, entries=None, **query):
    """A page under AppTest, for a visitor whose browser holds `entries`."""
    app, store = AppTest.from_file(ROOT / "pages" / f"{name}.py", default_timeout=60), BrowserStore()
    store.receive(entries or {}, 0)
    app.session_state[_STORE] = (None, store)
    app.query_params.update(query)
    app.run()
    assert not app.exception
    return app


def stored(app):
    return app.session_state[_STORE][1].entries


def with_history(text, name="mine.csv"):
    return {"history.v1": msgspec.json.encode(SavedTable.of(name, interpret(read_grid(text.encode())))).decode()}


def html_of(app):
    """Of the page's templates and beer lists."""
    return "".join(
        [*(each.proto.body for each in app.get("html")), *(each.proto.json for each in app.get("bidi_component"))]
    )


def click(app, label):
    next(button for button in app.button if button.label == label).click().run()
    assert not app.exception


def press(page, role, name):
    page.get_by_role(role, name=name, exact=True).first.click()
    settle(page)


def fill(page, label, text):
    field = page.get_by_label(label, exact=True)
    # While a run is under way, a field that has moved is on the page twice.
    expect(field).to_have_count(1)
    field.fill(text)
    field.press("Enter")
    settle(page)


def choose(page, label, option):
    open_list(page, label)
    page.keyboard.press("Control+A")
    page.keyboard.type(option)
    page.get_by_role("option", name=option).first.click()
    settle(page)


def upload(page, files, label=""):
    """`files` maps names to text or bytes. `label` is part of the uploader's."""
    given = [
        {"name": name, "mimeType": "text/plain", "buffer": data.encode() if isinstance(data, str) else data}
        for name, data in files.items()
    ]
    page.get_by_test_id("stFileUploader").filter(has_text=label).locator("input").set_input_files(given)


def download(page, label):
    with page.expect_download() as started:
        page.get_by_role("button", name=label).first.click()
    return started.value.path().read_bytes()


def beers(page, label="Recommended beers"):
    return page.get_by_role("list", name=label).get_by_role("listitem")


def stored_names(page):
    """Of the entries in the browser's storage."""
    return page.evaluate(
        """async () => {
            const database = await window.nextPintStorage.database;
            const request = database.transaction("entries").objectStore("entries").getAllKeys();
            return new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
        }"""
    )


def fits_the_window(page):
    return page.get_by_test_id("stMain").evaluate("main => main.scrollWidth <= main.clientWidth")


def field(app, name):
    """A bound widget, whose key ends in a count once it has been replaced."""
    widgets = (*app.text_input, *app.selectbox, *app.multiselect, *app.radio, *app.checkbox, *app.number_input)
    return next(each for each in (*widgets, *app.slider) if (each.key or "").partition("~")[0] == name)


def chart_title(chart):
    return json.loads(chart.proto.spec)["layout"]["title"]["text"].replace("<br>", "")
