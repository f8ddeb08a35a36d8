"""A visitor's work outlasts reloads, restarts and other pages, and a closed visit's memory is given back."""

import json
import time

import pytest
from playwright.sync_api import expect

from benchmarks.browser import free_port, serve, settle
from benchmarks.command_cost import resident_bytes
from core.recipes.formats.export import to_beerxml
from core.recommender.profile.answers import MAX_ANSWERS, Answer, Beer, Profile
from core.recommender.profile.serialization import to_file
from tests.core.recipes.brews import LEARNED
from tests.pages.helpers import (
    beers,
    fill,
    press,
    stored_names,
    upload,
)
from tests.pages.test_storage import ENTRIES_1


def ratings(names, rating):
    return "date,beer,style,rating\n" + "".join(f"2024-03-20,Zq {name},Gose,{rating}\n" for name in names)


def test_work_outlasts_a_restart_and_a_reload_until_it_is_erased(visit, home):
    port = free_port()
    with serve(home, port=port) as app:
        page = visit(f"{app.url}/next?view=You")
        upload(page, {"mine.csv": ratings("abcdefghijkl", 4)})
        expect(page.get_by_role("heading", name="Next up: Gose")).to_be_visible()
        press(page, "link", "Survey")
        press(page, "tab", "Tap list")
        upload(page, {"taps.csv": "name,style\nNight Shift,Porter"})
        expect(beers(page, "The tap list")).to_contain_text(["Night Shift"])
        press(page, "link", "Recipe")
        upload(page, {"stout.xml": to_beerxml(LEARNED["Irish Stout"])})
        expect(page.locator(".verdict h2")).to_have_text("Irish Stout")
        press(page, "tab", "Edit recipe")
        fill(page, "Batch (L)", "21")
    with serve(home, port=port):
        expect(page.get_by_test_id("stApp")).to_have_attribute(
            "data-test-connection-state", "CONNECTED", timeout=70_000
        )
        page.wait_for_timeout(500)
        settle(page)
        fill(page, "Name", "Renamed")
        expect(page.locator(".recipe-name")).to_have_text("Renamed")
        page.reload()
        expect(page.locator(".verdict header")).to_contain_text("RenamedIrish Stout")
        settle(page)
        expect(page.get_by_label("Batch (L)")).to_have_value("21")
        page.goto(f"{app.url}/survey?view=Tap+list")
        expect(beers(page, "The tap list")).to_contain_text(["Night Shift"])
        page.goto(f"{app.url}/next?view=You")
        expect(page.get_by_role("heading", name="Next up: Gose")).to_be_visible()
        press(page, "link", "Data")
        press(page, "button", "Erase them all")
        press(page, "button", "Erase everything of mine for good")
        assert stored_names(page) == []


def test_work_outlasts_a_connection_that_is_down_until_the_session_has_expired(visit, home):
    with serve(home, settings={"STREAMLIT_SERVER_DISCONNECTED_SESSION_TTL": "1"}) as app:
        page = visit(f"{app.url}/recipe?view=Edit+recipe")
        fill(page, "Batch (L)", "21")
        session = page.evaluate("nextPintStorage.visit")
        page.context.set_offline(True)
        page.evaluate("line.close()")
        page.wait_for_timeout(3000)
        page.context.set_offline(False)
        expect(page.get_by_test_id("stApp")).to_have_attribute("data-test-connection-state", "CONNECTED")
        page.wait_for_timeout(500)
        settle(page)
        fill(page, "Name", "Renamed")
        expect(page.locator(".recipe-name")).to_have_text("Renamed")
        expect(page.get_by_label("Batch (L)")).to_have_value("21")
        assert page.evaluate("nextPintStorage.visit") != session


def test_an_answer_that_the_browser_missed_is_sent_again(visit, bare_app):
    page = visit(f"{bare_app}/survey")
    for count, fault in enumerate(("nextPintStorage.sync = () => {}; 0", "delete nextPintStorage.sync"), 1):
        page.evaluate(fault)
        page.locator(".st-key-card button").first.click()
        expect(page.get_by_text(f"{count} of 10")).to_be_visible()
        settle(page)
    page.wait_for_function("nextPintStorage.applied === 2")
    assert len(stored_names(page)) == 2


def test_a_friends_history_joins_my_answers_only_if_i_say_so_and_can_be_taken_back(visit, bare_app):
    page = visit(f"{bare_app}/survey?view=Your+answers")
    upload(page, {"mine.csv": ratings("abc", 5)}, "An Untappd export")
    press(page, "button", "These are mine: add them to my answers")
    press(page, "button", "Remove this history")
    page.goto(f"{bare_app}/next?view=You")
    settle(page)
    upload(page, {"friend.csv": ratings("bcde", 1)})
    expect(page.get_by_text("Using friend.csv")).to_be_visible()
    press(page, "link", "Survey")
    press(page, "tab", "Your answers")
    expect(page.get_by_text("3 liked, 0 not")).to_be_visible()
    press(page, "button", "These are mine: add them to my answers")
    page.reload()
    expect(page.get_by_text("1 liked, 4 not")).to_be_visible()
    page.get_by_role("button", name="Remove this import").last.click()
    expect(page.get_by_text("3 liked, 0 not")).to_be_visible()


def test_an_uploaded_tap_list_outlasts_a_change_of_tab_and_the_pasted_one_is_kept(visit, bare_app):
    page = visit(f"{bare_app}/survey?view=Tap+list")
    page.get_by_label("Paste or type").fill("Orval")
    press(page, "button", "Rank these")
    upload(page, {"taps.csv": "name,style\nNight Shift,Porter"})
    expect(beers(page, "The tap list")).to_contain_text(["Orval", "Night Shift"])
    press(page, "tab", "For you")
    press(page, "tab", "Tap list")
    expect(beers(page, "The tap list")).to_contain_text(["Orval", "Night Shift"])
    press(page, "button", "Remove this list")
    expect(beers(page, "The tap list")).to_contain_text(["Orval"])


def test_a_profile_at_the_limit_is_kept(visit, bare_app):
    described = (
        Beer(f"Zq {number} {'x' * 150}", "Shed " * 20, "Gose", key=f"shed|zq {number}") for number in range(MAX_ANSWERS)
    )
    page = visit(f"{bare_app}/survey?view=Your+answers")
    upload(page, {"full.json": to_file(Profile(tuple(Answer(beer, 1) for beer in described)))})
    expect(page.get_by_text("20,000 liked")).to_be_visible()
    page.wait_for_function("window.nextPintStorage.applied > 20000")
    page.reload()
    expect(page.get_by_text("20,000 liked")).to_be_visible()
    expect(page.get_by_test_id("stAlert")).to_have_count(0)


def test_answers_that_version_1_left_in_local_storage_move_over(visit, bare_app):
    page = visit(bare_app)
    page.evaluate(
        f"Object.entries({json.dumps(ENTRIES_1)}).forEach(([name, text]) => localStorage['nextpint.' + name] = text)"
    )
    for _ in range(2):
        page.goto(f"{bare_app}/survey")
        expect(page.get_by_text("2 of 10")).to_be_visible()
    assert stored_names(page) == sorted(ENTRIES_1)


def test_a_browser_that_stores_nothing_is_told_so(visit, bare_app):
    page = visit(bare_app)
    page.add_init_script("IDBFactory.prototype.open = () => { throw new Error('Turned off'); }")
    page.goto(f"{bare_app}/survey")
    expect(page.get_by_text("storage is full or turned off")).to_be_visible()
    page.get_by_role("button", name="Like", exact=False).nth(1).click()
    expect(page.get_by_text("1 of 10")).to_be_visible()


def test_a_closed_visits_uploads_leave_the_servers_memory(browser, home, tmp_path):
    (big := tmp_path / "big.xml").write_bytes(b"x" * 45_000_000)
    with serve(home, settings={"STREAMLIT_SERVER_DISCONNECTED_SESSION_TTL": "1"}) as app:
        page = browser.new_page()
        page.goto(f"{app.url}/recipe")
        settle(page)
        before = 0
        # The server fills its caches after the first page.
        while before < (before := resident_bytes(app.pid)) - 1e6:
            time.sleep(3)
        page.locator("input[type=file]").set_input_files([big] * 3)
        expect(page.get_by_text("more than the limit")).to_be_visible()
        assert resident_bytes(app.pid) > before + 40e6
        page.close()
        deadline = time.monotonic() + 20
        while resident_bytes(app.pid) > before + 25e6:
            assert time.monotonic() < deadline
            time.sleep(0.2)


@pytest.mark.parametrize(
    ("address", "steps", "shown"),
    [
        ("explore?tab=Repeats&min=100", [("button", "Type"), ("tab", "Map"), ("tab", "Repeats")], "share a type"),
        ("next?view=Leaderboard", [("radio", "MRR"), ("tab", "Reviewers"), ("tab", "Leaderboard")], "MRR@5"),
    ],
)
def test_choices_outlast_a_tab_a_reload_and_going_back(visit, bare_app, address, steps, shown):
    page = visit(f"{bare_app}/{address}")
    for step in steps:
        press(page, *step)
        page.reload()
        settle(page)
    chosen = page.url
    press(page, "link", "Data")
    page.go_back()
    expect(page.get_by_text(shown).first).to_be_visible()
    assert page.url == chosen != f"{bare_app}/{address}"
