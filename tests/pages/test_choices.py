"""A choice has one home, whatever the browser and the server do. These need a browser: AppTest mounts nothing late."""

import json
import re

import pytest
from playwright.sync_api import expect

from benchmarks.browser import PHONE, free_port, serve, settle, slow_line
from benchmarks.walk import walk
from core.recipes.formats.export import to_beerxml
from tests.core.recipes.brews import LEARNED
from tests.pages.helpers import beers, fill, press, stored_names, upload


def test_a_short_random_walk_finds_nothing_wrong(browser, home):
    assert list(walk(browser, home, seed=1, length=12, pages=("survey", "recipe", "explore", "next"))) == []


def test_a_filter_in_a_closed_popover_shows_the_address_and_stays_in_it(visit, full_app):
    page = visit(f"{full_app}/explore?min=100&min_abv=5.5")
    press(page, "tab", "Ratings")
    page.get_by_role("button", name="Filters").click()
    expect(page.get_by_label("Reviewers with at least")).to_have_value("100")
    expect(page.get_by_label("ABV from (%)")).to_have_value("5.5")
    fill(page, "ABV from (%)", "")
    page.keyboard.press("Escape")
    press(page, "tab", "Careers")
    expect(page).to_have_url(f"{full_app}/explore?min=100&tab=Careers")


def test_gluten_free_holds_through_a_restart_and_no_other_beer_is_shown_meanwhile(visit, home):
    port = free_port()
    with serve(home, port=port) as app:
        page = visit(f"{app.url}/survey")
        ordinary = page.locator(".beer-name").all_inner_texts()
        page.get_by_text("Filters", exact=True).click()
        page.get_by_text("Gluten-free only").click()
        expect(page.get_by_text("Filters are on")).to_be_visible()
        settle(page)
        safe, session = page.locator(".beer-name").all_inner_texts(), page.evaluate("nextPintStorage.visit")
        page.evaluate(
            """() => {
                const names = () => [...document.querySelectorAll('.beer-name')].map(each => each.textContent);
                window.seen = [];
                new MutationObserver(() => seen.push(...names())).observe(document, {subtree: true, childList: true});
            }"""
        )
    with serve(home, port=port):
        page.wait_for_function("session => nextPintStorage.visit !== session", arg=session, timeout=90_000)
        settle(page)
        assert set(page.evaluate("seen")) <= set(safe)
        assert page.locator(".beer-name").all_inner_texts() == safe != ordinary


def test_one_of_several_recipes_is_renamed_edited_removed_and_put_back(visit, bare_app):
    page = visit(f"{bare_app}/recipe?view=Edit+recipe")
    fill(page, "Name", "My example")
    upload(page, {"stout.xml": to_beerxml(LEARNED["Irish Stout"])})
    expect(page.locator(".verdict h2")).to_have_text("Irish Stout")
    settle(page)
    for label, text in (("Name", "Renamed"), ("Efficiency %", "5..5"), ("Batch (L)", "21")):
        fill(page, label, text)
    press(page, "button", "Remove “Renamed”")
    expect(page.locator(".recipe-name")).to_have_text("My example")
    page.get_by_role("button", name="Put back").click()
    expect(page.locator(".recipe-name")).to_have_text("Renamed")
    settle(page)
    page.reload()
    settle(page)
    expect(page.get_by_label("Batch (L)")).to_have_value("21")
    expect(page.get_by_label("Efficiency %")).to_have_value("5..5")
    expect(page.get_by_text("one of these 2 recipes")).to_be_visible()


def test_an_ingredient_typed_in_full_is_the_one_taken_and_all_stay_in_view(visit, bare_app):
    page, names = visit(f"{bare_app}/recipe", PHONE), ["Wheat malt", "Pilsner malt", "Honey", "Saaz"]
    for name in names:
        page.get_by_role("combobox", name="Ingredients").fill(name)
        expect(page.get_by_role("option").first).to_have_text(name)
        page.keyboard.press("Enter")
        settle(page)
    for name in names:
        expect(page.get_by_test_id("stMultiSelect").get_by_text(name, exact=True)).to_be_in_viewport(ratio=1)


def tap_again(page, button):
    # The second tap is dated 200 ms after the first, however long this machine took to show the next beer.
    page.locator(button).first.evaluate(
        """button => {
            const {clientX, clientY, timeStamp} = window.nextPintTap;
            const tap = new MouseEvent('click', {bubbles: true, clientX, clientY});
            button.dispatchEvent(Object.defineProperty(tap, 'timeStamp', {value: timeStamp + 200}));
        }"""
    )
    settle(page)


def test_a_double_tap_removes_one_ingredient(visit, bare_app):
    page, button = visit(f"{bare_app}/recipe?view=Edit+recipe"), "[class*=st-key-remove-row-hops] button:visible"
    hops = page.locator(button).count()
    page.locator(button).first.click()
    settle(page)
    tap_again(page, button)
    assert page.locator(button).count() == hops - 1 > 0


@pytest.mark.parametrize("button", ["[class*=st-key-answer-like] button", ".beer-buttons [name=like]"])
def test_a_double_tap_answers_one_beer(visit, bare_app, button):
    page = visit(f"{bare_app}/survey")
    page.locator(button).first.click()
    expect(page.get_by_text("1 of 10")).to_be_visible()
    settle(page)
    tap_again(page, button)
    assert len(stored_names(page)) == 1
    page.locator(button).first.click()
    expect(page.get_by_text("2 of 10")).to_be_visible()


def test_answers_are_saved_after_the_database_closes_and_beside_a_document_over_the_quota(visit, bare_app):
    page = visit(f"{bare_app}/survey?view=Your+answers")
    page.evaluate(
        """async () => {
            (await nextPintStorage.database).close();
            navigator.storage.persist = async () => (window.wasAsked = true);
            const put = IDBObjectStore.prototype.put;
            IDBObjectStore.prototype.put = function (text, name) {
                if (name.startsWith('history') && !window.hasRoom) throw new DOMException('', 'QuotaExceededError');
                return put.call(this, text, name);
            };
        }"""
    )
    upload(page, {"mine.csv": "beer,style,rating\nZq a,Gose,5\nZq b,Gose,1"})
    press(page, "button", "These are mine: add them to my answers")
    expect(page.get_by_text("storage is full")).to_be_visible()
    assert [name.partition(".")[0] for name in stored_names(page)] == ["answer", "answer", "imports"]
    assert page.evaluate("window.hasRoom = wasAsked")
    beers(page, "Your answers").first.get_by_role("button", name="Remove").click()
    expect(page.get_by_text("storage is full")).to_have_count(0)
    assert "history.v1" in stored_names(page)


def test_an_exported_profile_is_never_read_as_a_table_of_ratings(visit, bare_app):
    answers = [{"name": f"Zq {name}", "style": "Gose", "score": 4.5, "opinion": -1} for name in "abc"]
    exported = {"answers.json": json.dumps({"nextpint-profile": 1, "answers": answers})}
    page = visit(f"{bare_app}/next?view=You")
    upload(page, exported)
    expect(page.get_by_text(re.compile("answers exported from Next Pint"))).to_be_visible()
    page.goto(f"{bare_app}/survey?view=Your+answers")
    settle(page)
    upload(page, exported)
    expect(page.get_by_text("0 liked, 3 not")).to_be_visible()


def test_a_click_made_before_an_upload_is_answered_keeps_the_upload(visit, bare_app):
    page = visit(f"{bare_app}/next?view=You")
    with slow_line(page, 1500):
        with page.expect_response(re.compile("upload_file")):
            upload(page, {"mine.csv": "date,style\n2020-01-20,Gose\n"})
        page.wait_for_timeout(1200)
        page.get_by_role("tab", name="Leaderboard").click()
    settle(page)
    press(page, "tab", "You")
    expect(page.get_by_text("Using mine.csv")).to_be_visible()


def test_beers_tapped_in_on_a_slow_line_count_once_each(visit, bare_app):
    page = visit(f"{bare_app}/next?view=You")
    with slow_line(page, 1500):
        for name in ("Tripel", "Tripel", "Saison"):
            page.get_by_role("button", name=name, exact=True).click()
            page.wait_for_timeout(400)
    expect(page.locator(".next-round li")).to_have_text([re.compile(name) for name in ("Tripel", "Tripel", "Saison")])
