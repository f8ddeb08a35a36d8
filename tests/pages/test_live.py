import gc
from urllib.parse import urlsplit

import requests
from playwright.sync_api import expect

from benchmarks.browser import serve, settle
from core.errors import InputError
from pages.parts.live import view
from pages.parts.live.view import MAX_REQUEST_BYTES, View


class Tally(View):
    total = 0

    def receive(self, name, value):
        if not value.isdigit():
            raise InputError(f"{value} is no number.")
        self.total += int(value)
        return {name: self.total}

    def draw(self):
        return str(self.total)


def like(page):
    page.get_by_role("button", name="Like", exact=True).click()


def token_of(page):
    with page.expect_request("**/live-view") as sent:
        page.get_by_role("slider").press("ArrowRight")
    return sent.value.headers["view-token"]


def test_a_refused_event_is_reported_and_the_others_count():
    tally = Tally()
    first, second = tally.frame(), tally.frame([("a", "2"), ("b", "x"), ("c", "3")])
    assert (second["html"], second["problem"], second["effects"]) == ("5", "x is no number.", {"a": 2, "c": 5})
    assert second["number"] > first["number"]


def test_a_token_dies_with_its_view():
    tally = Tally()
    token = tally.frame()["token"]
    assert token in view._VIEWS
    del tally
    gc.collect()
    assert token not in view._VIEWS


def test_the_route_answers_only_a_views_own_token_and_a_sound_request(visit, bare_app):
    token, other = (token_of(visit(f"{bare_app}/survey")) for _ in range(2))

    def status(token, body):
        return requests.post(f"{bare_app}/live-view", body, headers={"View-Token": token}, timeout=30).status_code

    assert token != other
    assert status(token, "[]") == 200
    assert status("", "[]") == status(token[:-1], "[]") == 404
    assert status(token, "{") == status(token, "[1]") == status(token, "[" * 5000) == 400
    assert status(token, " " * (MAX_REQUEST_BYTES + 1)) == 413


def test_typing_runs_ahead_of_a_slow_server_and_loses_nothing(visit, bare_app):
    page, held, released = visit(f"{bare_app}/survey"), [], False
    page.route("**/live-view", lambda route: route.continue_() if released else held.append(route))
    box = page.get_by_label("look up a beer")
    box.press_sequentially("orv")
    with page.expect_request("**/live-view") as second:
        held[0].continue_()
    assert second.value.post_data_json == [["query", "orv"]]
    page.keyboard.type("al")
    expect(box).to_have_value("orval")
    released = True
    held[1].continue_()
    expect(page.get_by_role("list", name="Search results").get_by_role("listitem").first).to_contain_text("Orval")
    settle(page)
    expect(box).to_have_value("orval")
    expect(box).to_be_focused()


def test_a_lost_connection_is_said_and_typing_but_no_press_is_sent_again(visit, bare_app):
    page = visit(f"{bare_app}/survey")
    page.route("**/live-view", lambda route: route.abort())
    page.get_by_label("look up a beer").fill("orval")
    with page.expect_event("requestfailed", lambda request: '"like"' in request.post_data):
        like(page)
    expect(page.get_by_role("alert")).to_contain_text("cannot be reached")
    page.unroute("**/live-view")
    expect(page.get_by_role("list", name="Search results")).to_contain_text("Orval")
    expect(page.get_by_text("0 of 10")).to_be_visible()
    expect(page.get_by_role("alert")).to_have_count(0)


def test_a_page_left_open_works_again_after_a_restart(visit, tmp_path):
    with serve(tmp_path) as server:
        page = visit(f"{server.url}/survey")
        like(page)
        expect(page.get_by_text("1 of 10")).to_be_visible()
        before = token_of(page)
    with page.expect_websocket(), serve(tmp_path, port=urlsplit(server.url).port):
        expect(page.get_by_test_id("stApp")).to_have_attribute("data-test-connection-state", "CONNECTED")
        page.get_by_role("slider").press("End")
        page.wait_for_function("old => document.querySelector('.live').view.token !== old", arg=before)
        settle(page)
        like(page)
        expect(page.get_by_text("2 of 10")).to_be_visible()


def test_a_double_click_answers_one_card(visit, bare_app):
    page = visit(f"{bare_app}/survey")
    like(page)
    settle(page)
    page.get_by_role("button", name="Like", exact=True).dblclick(delay=80)
    settle(page)
    expect(page.get_by_text("2 of 10")).to_be_visible()


def test_a_long_run_of_quick_answers_is_all_stored(visit, bare_app):
    page = visit(f"{bare_app}/survey")
    for count in range(1, 51):
        like(page)
        page.get_by_text(f"· {count} of 10" if count < 10 else f"· {count} answers").wait_for()
    page.reload()
    expect(page.get_by_text("50 answers")).to_be_visible()


def test_views_work_under_a_base_path(visit, tmp_path):
    with serve(tmp_path, settings={"STREAMLIT_SERVER_BASE_URL_PATH": "beer"}) as server:
        page = visit(f"{server.url}/beer/survey")
        like(page)
        expect(page.get_by_text("1 of 10")).to_be_visible()
