import json
from urllib.parse import parse_qs, urlsplit

import pandas as pd
import pytest
from playwright.sync_api import expect
from streamlit.testing.v1 import AppTest

from benchmarks.browser import PHONE, settle
from core.data.tables.beer_table import interpret
from core.data.tables.grid import read_grid
from pages.parts.explore import pairs
from pages.parts.uploads import History
from tests.conftest import ROOT

FINDINGS = {
    "Repeats": "It is not only same-day tasting",
    "Information": "knowing the last style saves",
    "What follows": "American IPA follows itself",
    "Careers": "Ten reviews hold 8.5 different styles",
    "Trends": "Pumpkin Ale peaks in October",
    "Map": "American IPA keeps closest company",
}
HOSTILE = [
    "![x](http://127.0.0.1:9/x.png)",
    "<img src=http://127.0.0.1:9/y>",
    "<a href='http://127.0.0.1:9'>z</a>",
    "=1+1",
]


def open_tab(page, name):
    page.get_by_role("tab", name=name).click()
    settle(page)


def download(page):
    with page.expect_download() as started:
        page.get_by_test_id("stDownloadButton").first.get_by_role("button").first.click()
    return pd.read_csv(started.value.path())


def test_every_tab_states_its_finding_and_fits_a_phone(visit, either_app):
    page = visit(f"{either_app}/explore", PHONE)
    expect(page.get_by_text("share a brewery 10.1% of the time, against 0.53% at random")).to_be_visible()
    for tab, finding in FINDINGS.items():
        open_tab(page, tab)
        expect(page.get_by_text(finding)).to_be_visible()
        expect(page.get_by_text("Limits of th")).to_be_visible()
        expect(page.locator(".js-plotly-plot").first).to_be_visible()
        assert page.get_by_test_id("stMain").evaluate("main => main.scrollWidth <= main.clientWidth")


def test_choices_go_into_the_address_and_the_table_downloads(visit, bare_app):
    page = visit(f"{bare_app}/explore?tab=Repeats")
    page.get_by_role("button", name="Type", exact=True).click()
    expect(page.get_by_text("share a type 12.0% of the time, against 6.7% at random")).to_be_visible()
    page.get_by_role("slider").press("ArrowLeft")
    expect(page.locator(".window").get_by_text("share a type 29.2% of the time")).to_be_visible()
    assert download(page).set_index(["attribute", "k"])["observed"]["style", 2] == pytest.approx(0.0508, abs=1e-4)

    page.get_by_role("button", name="Filters").click()
    page.get_by_test_id("stPopoverBody").get_by_text("100", exact=True).click()
    expect(page.get_by_text("by 169 reviewers")).to_be_visible()
    assert parse_qs(urlsplit(page.url).query) == {
        "tab": ["Repeats"],
        "attribute": ["Type"],
        "run": ["2"],
        "min": ["100"],
    }
    page.reload()
    expect(page.get_by_text("by 169 reviewers")).to_be_visible()
    expect(page.locator(".window").get_by_text("Two reviews in a row share a type")).to_be_visible()


def test_a_bad_address_falls_back_and_filters_that_need_data_say_so(visit, bare_app):
    page = visit(f"{bare_app}/explore?log=nowhere&tab=Information&k=99&attribute=Colour&min=-3&since=2008-03-01")
    expect(page.get_by_text("78,078 reviews")).to_be_visible()
    expect(page.get_by_text("Bits at k = 1")).to_be_visible()
    expect(page.get_by_text("they are not applied")).to_be_visible()


def test_with_the_data_any_filter_is_computed(visit, full_app):
    page = visit(f"{full_app}/explore?tab=Map&since=2008-03-01&until=soon&type=German+Lagers&min=7&max=x")
    expect(page.get_by_text("2008-03-01 to 2008-05-30; only reviewers with at least 7")).to_be_visible()
    expect(page.get_by_text("reviews that really came before it")).to_be_visible()
    assert set(download(page)["type"]) == {"German Lagers"}


def test_an_uploaded_history_is_charted_and_its_names_stay_text(visit, bare_app):
    days = pd.date_range("2020-01-01", periods=400).strftime("%Y-%m-%d")
    rows = pd.DataFrame({"date": [*days, "never"], "style": [*HOSTILE * 100, "Stout"], "rating": 4})
    page = visit(f"{bare_app}/explore?log=Your+file")
    upload = {"name": "mine.csv", "mimeType": "text/csv", "buffer": rows.to_csv(index=False).encode()}
    page.locator("input[type=file]").set_input_files(upload)
    expect(page.get_by_text("400 reviews by 1 reviewer,")).to_be_visible()
    expect(page.get_by_text("1 row skipped")).to_be_visible()
    expect(page.get_by_text("last fifth of each history is held out")).to_be_visible()
    expect(page.locator(".findings")).to_contain_text("<img src=")
    for tab in ("What follows", "Careers", "Trends", "Map"):
        open_tab(page, tab)
        expect(page.locator(".js-plotly-plot").first).to_contain_text("<img")
        assert not page.get_by_role("tabpanel").locator("img, a").count()
    assert "'=1+1" in set(download(page)["style"])
    expect(visit(f"{bare_app}/explore?log=Your+file").locator("input[type=file]")).to_be_attached()


@pytest.mark.parametrize("styles", ["A", "AA", "ABCDEFG", "AAB" * 7])
def test_a_very_short_history_gets_a_chart_or_a_reason_on_every_tab(styles):
    text = "date,style\n" + "".join(f"2020-01-{day + 1:02},{style}\n" for day, style in enumerate(styles))
    history = History("short.csv", "id", interpret(read_grid(text.encode())))
    for tab in FINDINGS:
        app = AppTest.from_file(ROOT / "pages" / "explore.py", default_timeout=60)
        app.session_state["shared-history"] = history
        app.query_params.update(log="Your file", tab=tab)
        app.run()
        assert not app.exception
        assert app.get("plotly_chart") or "cannot be drawn" in app.info[0].value


def test_runs_that_never_happen_are_not_drawn_on_the_log_scale():
    text = "date,style\n" + "".join(f"2020-01-{day + 1:02},{style}\n" for day, style in enumerate("AAB" * 7))
    app = AppTest.from_file(ROOT / "pages" / "explore.py", default_timeout=60)
    app.session_state["shared-history"] = History("mine.csv", "id", interpret(read_grid(text.encode())))
    app.query_params.update(log="Your file", tab="Repeats")
    app.run()
    assert json.loads(app.get("plotly_chart")[0].proto.spec)["data"][0]["y"] == [0.35, *[None] * 8]


def test_a_history_from_another_page_is_offered_here(visit, bare_app):
    page = visit(f"{bare_app}/next")
    upload = {"name": "mine.csv", "mimeType": "text/csv", "buffer": b"date,style\n2020-01-20,Gose\n2020-01-21,Bock\n"}
    page.locator("input[type=file]").set_input_files(upload)
    expect(page.get_by_text("Remove this history")).to_be_visible()
    page.get_by_role("link", name="Explore").first.click()
    expect(page.get_by_text("To explore mine.csv")).to_be_visible()
    page.get_by_text("Your file", exact=True).click()
    expect(page.get_by_text("2 reviews by 1 reviewer,")).to_be_visible()


def test_the_map_names_every_neighbour_even_at_one_height():
    table = pd.DataFrame({"style": list("ABCDEF"), "x": range(6), "y": [0, 0, 0, 0, 0, 1]})
    labels = pairs._labels(table, list("ABCD"))
    assert [label["text"] for label in labels] == ["<b>A</b>", "<b>B</b>", "<b>C</b>", "<b>D</b>", "F"]
    assert len({label["y"] for label in labels}) == 5


def test_someone_who_has_a_log_is_sent_to_it_for_filters_not_to_a_download(nextpint, tmp_path):
    headings = "review_profilename,review_time,beer_style,beer_name,beer_beerid,brewery_id,review_overall\n"
    (tmp_path / "reviews.csv").write_text(headings + "Hop_Head,1200000000,Tripel,Oak,1,1,4\n")
    assert nextpint("data", "add", tmp_path / "reviews.csv").returncode == 0
    app = AppTest.from_file(ROOT / "pages" / "explore.py", default_timeout=60).run()
    assert any("choose “Extract”" in caption.value for caption in app.caption)
