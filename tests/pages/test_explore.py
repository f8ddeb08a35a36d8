import io
import json
from urllib.parse import parse_qs, urlsplit

import msgspec
import pandas as pd
import pytest
from playwright.sync_api import expect

from benchmarks.browser import PHONE, settle
from core.data import store
from core.data.importers import beeradvocate
from core.data.tables.saved_table import SavedTable
from core.explore.comparison import MEASURES
from pages.parts import jobs
from tests.pages.helpers import (
    click,
    download,
    fits_the_window,
    open_page,
    press,
    stored,
    upload,
    with_history,
)
from tests.sources import LOG_LITERALS

FINDINGS = {
    "Overview": "share a brewery 10.1%",
    "Ratings": "the rating rises from -0.39 at under 4%",
    "Repeats": "It is not only same-day tasting",
    "Information": "knowing the last style saves",
    "What follows": "American IPA follows itself",
    "Careers": "The number of styles in ten reviews",
    "Trends": "Pumpkin Ale peaks in October",
    "Map": "American IPA keeps closest company",
    "Compare": "group",
}
HOSTILE = [
    "![x](http://127.0.0.1:9/x.png)",
    "<img src=http://127.0.0.1:9/y>",
    "<a href='http://127.0.0.1:9'>z</a>",
    "=1+1",
]


def test_choices_go_into_the_address_and_the_table_downloads(visit, bare_app):
    page = visit(f"{bare_app}/explore?tab=Repeats")
    page.get_by_role("button", name="Type", exact=True).click()
    expect(page.get_by_text("share a type 12.0% of the time, against 6.7% at random")).to_be_visible()
    page.get_by_role("slider").press("ArrowLeft")
    expect(page.get_by_text("share a type 29.2%")).to_be_visible()
    assert pd.read_csv(io.BytesIO(download(page, "Download CSV"))).set_index(["attribute", "k"])["observed"][
        "style", 2
    ] == pytest.approx(0.0508, abs=1e-4)

    page.get_by_role("button", name="Filters").click()
    page.get_by_test_id("stPopoverBody").get_by_text("100", exact=True).click()
    expect(page.get_by_text("by 169 reviewers").first).to_be_visible()
    assert parse_qs(urlsplit(page.url).query) == {
        "tab": ["Repeats"],
        "attribute": ["Type"],
        "run": ["2"],
        "min": ["100"],
    }
    page.reload()
    expect(page.get_by_text("by 169 reviewers").first).to_be_visible()
    expect(page.get_by_text("Two reviews in a row share a type")).to_be_visible()


def test_with_the_data_any_filter_is_computed(visit, full_app):
    page = visit(f"{full_app}/explore?tab=Map&since=2008-03-01&until=soon&type=German+Lagers&min=7&max=x")
    expect(
        page.get_by_text("2008-03-01 to 2008-05-30; only German Lagers, reviewers with at least 7").first
    ).to_be_visible()
    expect(page.get_by_text("reviews that really came before it")).to_be_visible()
    assert set(pd.read_csv(io.BytesIO(download(page, "Download CSV")))["type"]) == {"German Lagers"}


def test_an_uploaded_history_is_charted_and_its_names_stay_text(visit, bare_app):
    days = pd.date_range("2020-01-01", periods=400).strftime("%Y-%m-%d")
    rows = pd.DataFrame({"date": [*days, "never"], "style": [*HOSTILE * 100, "Stout"], "rating": 4})
    page = visit(f"{bare_app}/explore?log=Your+file")
    upload(page, {"mine.csv": rows.to_csv(index=False)})
    expect(page.get_by_text("400 reviews by 1 reviewer,").first).to_be_visible()
    expect(page.get_by_text("1 row skipped")).to_be_visible()
    expect(page.get_by_text("last fifth of each history is held out")).to_be_visible()
    expect(page.locator(".plain-table")).to_contain_text("![x](")
    for tab in ("What follows", "Careers", "Trends", "Map"):
        press(page, "tab", tab)
        expect(page.locator(".js-plotly-plot").first).to_contain_text("<img")
        assert not page.get_by_role("tabpanel").locator("img, a").count()
    assert "'=1+1" in set(pd.read_csv(io.BytesIO(download(page, "Download CSV")))["style"])
    expect(visit(f"{bare_app}/explore?log=Your+file").locator("input[type=file]")).to_be_attached()


@pytest.mark.parametrize("styles", ["A", "AA", "ABCDEFG", "AAB" * 7])
def test_a_very_short_history_gets_a_chart_or_a_reason_on_every_tab(styles):
    text = "date,style\n" + "".join(f"2020-01-{day + 1:02},{style}\n" for day, style in enumerate(styles))
    for tab in FINDINGS:
        app = open_page("explore", with_history(text), log="Your file", tab=tab)
        assert app.get("plotly_chart") or "cannot be drawn" in app.info[0].value


def test_runs_that_never_happen_are_not_drawn_on_the_log_scale():
    text = "date,style\n" + "".join(f"2020-01-{day + 1:02},{style}\n" for day, style in enumerate("AAB" * 7))
    app = open_page("explore", with_history(text), log="Your file", tab="Repeats")
    assert json.loads(app.get("plotly_chart")[0].proto.spec)["data"][0]["y"] == [0.35, *[None] * 8]


def test_the_map_names_the_chosen_style_and_its_neighbours_in_bold():
    app = open_page("explore", tab="Map", near="Tripel")
    labels = [each["text"] for each in json.loads(app.get("plotly_chart")[0].proto.spec)["layout"]["annotations"]]
    assert labels[0] == "<b>Tripel</b>"
    assert [label.startswith("<b>") for label in labels[:5]] == [True] * 4 + [False]


def test_someone_who_has_a_log_is_sent_to_it_for_filters_not_to_a_download(nextpint, tmp_path):
    headings = "review_profilename,review_time,beer_style,beer_name,beer_beerid,brewery_id,review_overall\n"
    (tmp_path / "reviews.csv").write_text(headings + "Hop_Head,1200000000,Tripel,Oak,1,1,4\n")
    assert nextpint("data", "add", tmp_path / "reviews.csv").returncode == 0
    app = open_page("explore")
    assert any("choose “Extract”" in caption.value for caption in app.caption)


def test_the_whole_log_is_offered_with_its_size_and_the_view_carries_on_with_it(monkeypatch):
    started = []
    monkeypatch.setattr(jobs, "may_manage_data", lambda: True)
    monkeypatch.setattr(jobs, "start", lambda title, *arguments, place: started.append(arguments))
    app = open_page("explore", tab="Ratings")
    click(app, "Get the whole log (434 MB)")
    assert started == [("fetch", "catalogue", "log-full")]
    store.save(store.LOG_FULL, beeradvocate.read_literals(io.BytesIO(LOG_LITERALS)).rows)
    app.run()
    assert any(caption.value.startswith("Showing 2 reviews") for caption in app.caption)
    assert "Ratings by strength" in app.info[0].value


def test_todays_trends_need_no_data_and_are_marked_as_one_citys():
    app = open_page("explore", tab="Trends", reviews="One city today", show="Rating")
    titles = [json.loads(chart.proto.spec)["layout"]["title"] for chart in app.get("plotly_chart")]
    assert [title["subtitle"]["text"][:17] for title in titles] == ["One city, Vilnius"] * 4
    assert titles[3]["text"].startswith("The mean rating of alcohol-free beer rises")
    (showing,) = [caption.value for caption in app.caption if caption.value.startswith("Showing")]
    assert "in Vilnius" in showing


def test_every_tab_states_its_finding_and_fits_a_phone(visit, bare_app):
    page = visit(f"{bare_app}/explore", PHONE)
    expect(page.locator(".js-plotly-plot")).to_have_count(4)
    for tab, finding in FINDINGS.items():
        press(page, "tab", tab)
        expect(page.locator(".gtitle", has_text=finding)).to_be_visible()
        expect(page.get_by_text("Limits of th")).to_be_visible()
        assert fits_the_window(page)
        assert max(page.locator(".gtitle").evaluate_all("all => all.map(each => each.getBBox().width)")) < PHONE[0] - 32


def test_a_chart_is_saved_as_png_or_svg_with_its_title_source_and_size(visit, bare_app):
    page = visit(f"{bare_app}/explore")

    def saved():
        page.locator(".js-plotly-plot").first.hover()
        return download(page, "Download plot")

    assert saved().startswith(b"\x89PNG")
    page.get_by_text("SVG", exact=True).click()
    settle(page)
    picture = saved().decode()
    assert "estimate reaches 5.93 bits" in picture
    assert "BeerAdvocate, Early 2008: 78,078 reviews" in picture
    assert "Dotted: the log shuffled." in picture


def test_a_bad_address_falls_back_and_filters_that_need_data_say_so():
    app = open_page(
        "explore", log="nowhere", tab="Information", k="99", attribute="Colour", min="-3", since="2008-03-01"
    )
    assert "78\\,078 reviews" in "".join(each.value for each in app.caption)
    assert app.slider("k").value == 1
    assert "they are not applied" in app.warning[0].value


def test_the_address_takes_a_log_by_its_name():
    app = open_page("explore", log="log-thinned", tab="Ratings", by="Year")
    assert "305\\,729 reviews" in "".join(each.value for each in app.caption)


def test_a_family_in_the_address_is_named_as_in_the_command_and_shares_chosen_by_style_say_so():
    rows = [f"2020-01-{day % 28 + 1:02},{'American IPA' if day % 2 else 'English Porter'}" for day in range(80)]
    history, view = with_history("\n".join(["date,style", *rows])), {"log": "Your file", "tab": "Compare"}
    app = open_page("explore", history, **view, family="ipa", vs_family="Porter")
    traces = json.loads(app.get("plotly_chart")[0].proto.spec)["data"]
    assert "Porter" in traces[1]["name"]
    assert "differ by definition" in app.info[0].value


def test_a_history_from_another_page_is_offered_here():
    app = open_page("explore", with_history("date,style\n2020-01-20,Gose\n2020-01-21,Bock\n"))
    assert any(each.value.startswith("To explore **mine") for each in app.markdown)


def test_the_address_holds_both_groups_filters():
    rows = [f"2020-01-{day % 28 + 1:02},{'Gose,4.5,2' if day % 2 else 'Tripel,9,4'}.{day % 3}" for day in range(80)]
    history = with_history("\n".join(["date,style,abv,rating", *rows]))
    view = {"log": "Your file", "tab": "Compare", "measure": "Rating by experience"}
    app = open_page("explore", history, **view, beer_style="Gose", vs_min_abv="8.5")
    traces = json.loads(app.get("plotly_chart")[0].proto.spec)["data"]
    assert {each["name"]: round(each["y"][-1]) for each in traces} == {"First: Gose": -1, "Second: 8.5% ABV or more": 1}


def test_a_day_that_is_no_date_leads_to_the_column_picker():
    app = open_page("explore", log="Your file")
    app.file_uploader[0].upload("club.csv", b"Day,Bought,Opened,Style\nMonday,2022-01-01,2022-01-03,Gose\n").run()
    next(box for box in app.selectbox if box.label == "Date").set_value("Opened").run()
    click(app, "Use these columns")
    assert any("2022\\-01\\-03" in caption.value for caption in app.caption)


def test_a_column_of_people_is_asked_about_and_unused_cells_stay_out_of_the_browser():
    rows = [f"{name},2020-01-{day + 1:02},Gose,secret {day},{day % 5}" for day, name in enumerate(["ann", "bo"] * 5)]
    app = open_page("explore", log="Your file")
    app.file_uploader[0].upload("club.csv", "\n".join(["name,date,style,Remarks,Points,beer", *rows]).encode()).run()
    assert "Does “name” say whose row" in app.info[0].value
    click(app, "Use these columns")

    def saved():
        return msgspec.json.decode(stored(app)["history.v1"], type=SavedTable)

    assert (saved().table.rows["user"].nunique(), saved().columns.unused) == (2, ("Remarks", "Points"))
    assert any("Not used" in each.value and "Points" in each.value for each in app.caption)
    app.toggle[0].set_value(True).run()
    next(box for box in app.selectbox if box.label == "Rating").set_value("Points").run()
    click(app, "Use these columns")
    assert saved().table.rows["rating"].max() == 4
    assert "secret" not in saved().table.rows.to_csv() + stored(app)["history.v1"]


@pytest.mark.parametrize("measure", MEASURES)
def test_every_measure_compares_two_ready_made_groups(measure):
    app = open_page("explore", tab="Compare", min="10", vs_min="100", measure=measure)
    assert app.get("plotly_chart") or "cannot be drawn" in app.info[0].value
