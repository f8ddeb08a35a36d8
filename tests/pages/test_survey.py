import json
import re

from playwright.sync_api import expect

from benchmarks.browser import PHONE, settle
from core.data import intake
from core.recommender.explain import report
from core.recommender.recommendation import BIASES
from pages.parts import jobs
from tests.pages.helpers import (
    HOSTILE,
    beers,
    chart_title,
    choose,
    click,
    download,
    fits_the_window,
    html_of,
    open_page,
    press,
    stored,
    stored_names,
    upload,
)


def answer(page, query, name):
    page.get_by_label("Or look up a beer that you know").fill(query)
    button = beers(page, "Search results").get_by_role("button", name=f"Like {name}", exact=True)
    button.click()
    expect(button).to_have_attribute("aria-pressed", "true")
    settle(page)


def in_expander(app, key):
    """AppTest forgets after each run that an expander is open."""
    app.session_state[key] = True
    app.run()
    app.session_state[key] = True
    return app


def labelled(widgets, label):
    return next(each for each in widgets if each.label.startswith(label))


def test_cards_and_search_shape_the_list_on_a_phone(either_app, visit):
    page = visit(f"{either_app}/survey", PHONE)
    expect(beers(page)).to_have_count(10)
    card = page.locator(".taste-card strong")
    first = card.inner_text()
    page.get_by_role("button", name="Haven't had it").press("Enter")
    expect(card).not_to_have_text(first)
    press(page, "button", "Undo")
    expect(card).to_have_text(first)
    answer(page, "guiness", "Guinness Draught")
    expect(beers(page).first).to_contain_text("Like Guinness Draught, which you liked")
    expect(page.locator(".taste-profile")).to_contain_text("Porter & stout")
    page.get_by_role("slider").press("End")
    expect(page.get_by_text("a chance of at least 95%")).to_be_visible()
    assert fits_the_window(page)


def test_filters_narrow_the_list_and_can_be_cleared():
    app = open_page("survey")
    unfiltered = html_of(app)
    labelled(in_expander(app, "filters-open").pills, "Kinds of beer").set_value(["Porter & stout"])
    labelled(app.selectbox, "ABV up to").set_value(4.5)
    labelled(app.selectbox, "Brewed in").set_value("Ireland").run()
    listed = app.get("bidi_component")[-1].proto.json
    assert "Guinness Draught" in listed
    assert listed.count("<li>") == len(re.findall(r"(Stout|Porter) \S+ ([0-3]|4\.[0-5]|4)[.\d]*%", listed))
    click(in_expander(app, "filters-open"), "Clear filters")
    assert html_of(app) == unfiltered


def test_the_papers_bias_is_one_click_from_the_slider():
    app = open_page("survey")
    app.radio("engine").set_value("naive-bayes").run()
    assert "like at least one" in app.info[0].value
    for verdict in ("Like", "Like", "Dislike", "Dislike"):
        click(app, verdict)
    assert any("at bias 0.5" in each.value for each in app.caption)
    app.session_state["method"] = True
    app.run()
    assert labelled(app.metric, "Recommendation error").value.endswith("%")
    title, curves = chart_title(app.get("plotly_chart")[0]), report.curves(report.LEFT_OUT, "naive-bayes")
    errors, shares = curves.iloc[[0, BIASES.index(0.001)]][["recommendation_error", "share_recommended"]].T.to_numpy()
    assert title.startswith("Naive Bayes with bias 0.001 takes")
    assert re.findall(r"[\d.]+%", title) == [*map("{:.1%}".format, errors), *map("{:.0%}".format, shares)]


def test_a_beer_that_is_not_there_can_be_added():
    app = open_page("survey")
    app.text_input[0].set_value("Shed Night").run()
    click(app, "Add as a like")
    assert "Give it a name and a style" in app.error[0].value
    labelled(app.selectbox, "Style").set_value("Oatmeal Stout")
    click(app, "Add as a like")
    assert "Like Shed Night, which you liked" in html_of(app)


def test_answers_stay_in_one_browser_until_erased(bare_app, visit):
    page = visit(f"{bare_app}/survey")
    answer(page, "orval", "Orval")
    answer(page, "duvel", "Duvel")
    page.evaluate("localStorage.setItem('nextpint.answer.v1.torn', '{\"name\": \"To')")
    page.reload()
    expect(page.get_by_text("Damage was found in 1 of the 3 answers")).to_be_visible()
    expect(visit(f"{bare_app}/survey").get_by_text("0 of 10")).to_be_visible()

    press(page, "tab", "Your answers")
    press(page, "button", "Dislike Orval")
    expect(page.get_by_text("1 liked, 1 not")).to_be_visible()
    press(page, "button", "Remove your answer to Duvel")
    exported = download(page, "Export")
    assert [(each["name"], each["opinion"]) for each in json.loads(exported)["answers"]] == [("Orval", -1)]
    assert len(stored_names(page)) == 2

    press(page, "button", "Erase")
    press(page, "button", "Erase all my answers for good")
    assert stored_names(page) == []
    upload(page, {"answers.json": exported})
    expect(page.get_by_text("0 liked, 1 not")).to_be_visible()


def test_two_tabs_share_their_answers(bare_app, browser):
    with browser.new_context() as context:
        one, other = context.new_page(), context.new_page()
        for page in (one, other):
            page.goto(f"{bare_app}/survey")
            settle(page)
        answer(one, "orval", "Orval")
        answer(other, "duvel", "Duvel")
        expect(one.get_by_text("2 of 10")).to_be_visible()
        assert len(stored_names(other)) == 2


def test_a_history_ranks_a_tap_list_and_names_stay_text(bare_app, visit):
    page = visit(f"{bare_app}/survey?view=Your+answers")
    quoted = '"' + HOSTILE.replace('"', '""') + '"'
    ratings = [f"{quoted},Gose,5", *(f"Salt {n},Gose,4\nSoot {n},Oatmeal Stout,2" for n in range(25))]
    upload(page, {"mine.csv": "\n".join(["beer,style,rating", *ratings])}, "An Untappd export")
    press(page, "button", "These are mine: add them to my answers")
    expect(page.get_by_text("26 liked, 25 not")).to_be_visible()
    press(page, "tab", "For you")
    expect(beers(page).first).to_contain_text(HOSTILE)

    press(page, "tab", "Tap list")
    page.get_by_label("Paste or type").fill(
        f"name,style,price\nNight,Oatmeal Stout,5\n{quoted.replace('x', 'y')},Gose,6"
    )
    press(page, "button", "Rank these")
    taps = beers(page, "The tap list")
    expect(taps).to_have_count(2)
    expect(taps.first).to_contain_text(f"{HOSTILE.replace('x', 'y')} Best value")
    assert download(page, "Download CSV").decode("utf-8-sig").splitlines()[2].startswith("Night,")
    expect(page.get_by_test_id("stMain").locator("img")).to_have_count(0)


def test_a_beer_that_was_added_is_found_by_search():
    app = open_page("survey")
    app.text_input[0].set_value("Shed Night").run()
    labelled(app.selectbox, "Style").set_value("Oatmeal Stout")
    click(app, "Add as a like")
    app.text_input[0].set_value("shed ni").run()
    assert "among your answers" in app.get("bidi_component")[0].proto.json


def test_filters_and_flavours_hold_while_their_expanders_are_closed_and_on_other_pages(visit, bare_app):
    page = visit(f"{bare_app}/survey")
    page.get_by_text("Or start from styles and flavours").click()
    choose(page, "I want it", "roasty")
    page.keyboard.press("Escape")
    page.get_by_text("Or start from styles and flavours").click()
    page.get_by_text("Filters", exact=True).click()
    choose(page, "Brewed in", "United States")
    choose(page, "State or region", "California")
    choose(page, "Brewed in", "Ireland")
    page.get_by_text("Alcohol-free only").click()
    page.get_by_text("Filters", exact=True).click()
    expect(beers(page)).to_have_text([re.compile("Guinness 0")])
    for role, name in (("tab", "Tap list"), ("link", "Data"), ("link", "Survey")):
        press(page, role, name)
    expect(beers(page)).to_have_text([re.compile("Guinness 0")])
    expect(page.get_by_text("Roasty", exact=True)).to_be_visible()
    page.get_by_text("Filters", exact=True).click()
    expect(page.get_by_label("Alcohol-free only")).to_be_checked()
    press(page, "button", "Clear filters")
    expect(beers(page)).to_have_count(10)


def test_styles_flavours_and_a_country_shape_the_list():
    app = open_page("survey")
    in_expander(app, "start-open").pills("liked-styles").set_value(["Dry stout"]).run()
    assert "Like Dry stout, which you liked" in html_of(app)
    in_expander(app, "start-open").pills("liked-styles").set_value([]).run()
    assert "Dry stout" not in html_of(app)
    labelled(in_expander(app, "start-open").multiselect, "I want it").set_value(["smoky"]).run()
    assert "Schlenkerla" in html_of(app)
    click(app, "Back to all beers")
    assert "Lervig" not in html_of(app)
    app.selectbox("where").set_value("Norway").run()
    assert "Lervig" in html_of(app)
    assert open_page("survey", stored(app)).selectbox("where").value == "Norway"


def test_more_beers_are_offered_only_to_whoever_manages_the_data(monkeypatch):
    started = []
    monkeypatch.setattr(jobs, "start", lambda *arguments: started.append(arguments))
    monkeypatch.setattr(jobs, "may_manage_data", lambda: False)
    assert "Get many thousands more beers" not in [button.label for button in open_page("survey").button]
    monkeypatch.setattr(jobs, "may_manage_data", lambda: True)
    click(open_page("survey"), "Get many thousands more beers")
    ((_, *command),) = started
    assert command[0] == "fetch"
    assert 0 < sum(source.megabytes for source in intake.sources_named(command[1:])) < 20


def test_on_a_phone_the_tenth_answer_and_more_like_this_lead_to_the_list(bare_app, visit):
    page = visit(f"{bare_app}/survey", PHONE)
    heading = page.get_by_role("heading", name="Your next pints")
    for count in range(1, 10):
        page.locator(".st-key-card button").nth(1).click()
        expect(page.get_by_text(f"{count} of 10")).to_be_visible()
        settle(page)
    expect(heading).not_to_be_in_viewport()
    page.locator(".st-key-card button").nth(1).click()
    expect(heading).to_be_in_viewport()
    press(page, "tab", "Your answers")
    beers(page, "Your answers").last.get_by_role("button", name="More like").click()
    expect(page.get_by_role("heading", name="More like")).to_be_in_viewport()
