"""Launch and interaction times in a real browser, against an empty Streamlit app, on the data in NEXTPINT_HOME.

python -m benchmarks.speed [launch] [interactions]
"""

import statistics
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
from playwright.sync_api import Browser, Page

from core.data.folder import home

from . import stopwatch
from .browser import ROOT, chromium, new_visitor, serve

EMPTY_APP = Path(__file__).with_name("empty_app.py")
PAGES = ("", "survey", "next", "explore", "recipe", "data")
LAUNCHES = 3
REPEATS = 40
QUERIES = ("guiness", "sierra nevada pale", "dogfish 60 min", "westmalle", "kolsch", "punk ipa", "old rasputin")

Action = Callable[[Page, int], object]


def _slide(page: Page, turn: int) -> None:
    page.get_by_role("slider").first.press("ArrowRight" if turn % 2 else "ArrowLeft")


def _change_user(page: Page, turn: int) -> None:
    page.get_by_role("combobox", name="Reviewer").click()
    page.locator("[role=option][aria-selected=false]").nth(turn % 4).click()


def _edit_recipe(page: Page, turn: int) -> None:
    field = page.get_by_label("OG", exact=True)
    field.fill(f"1.0{40 + turn}")
    field.press("Enter")


INTERACTIONS: dict[str, tuple[str, str, Action]] = {
    "A like": ("survey", "", lambda page, turn: page.locator(".st-key-like button").click()),
    "Survey's slider": ("survey", "", _slide),
    "A search": (
        "survey",
        "",
        lambda page, turn: page.get_by_label("look up a beer").fill(QUERIES[turn % len(QUERIES)]),
    ),
    "A change of user": ("next", "Reviewers", _change_user),
    "Next's slider": ("next", "Reviewers", _slide),
    "Explore's slider": ("explore", "Repeats", _slide),
    "A recipe edit": ("recipe", "Edit recipe", _edit_recipe),
}
"""Each one's page, the tab to open first, and what to do on each turn."""


def _open(browser: Browser) -> Page:
    page = new_visitor(browser)
    stopwatch.attach(page)
    return page


def _launch_seconds(browser: Browser, script: Path, address: str) -> float:
    page = _open(browser)
    start = time.time()
    with serve(home(), script) as server:
        page.goto(f"{server.url}/{address}")
        seconds = stopwatch.finished_at(page) - start
    page.close()
    return seconds


def launches(browser: Browser) -> None:
    targets = {"Empty app": (EMPTY_APP, "")} | {f"/{address}": (ROOT / "app.py", address) for address in PAGES}
    rounds = [[_launch_seconds(browser, *target) for target in targets.values()] for _ in range(LAUNCHES)]
    medians = [statistics.median(times) for times in zip(*rounds, strict=True)]
    print(f"Launch to a finished page, median of {LAUNCHES} (target: 2 times the empty app)")
    for name, seconds in zip(targets, medians, strict=True):
        print(f"  {name:18} {seconds:5.2f} s  {seconds / medians[0]:4.2f}x", flush=True)


def _rerun_times(browser: Browser, url: str, tab: str, act: Action) -> list[float]:
    page = _open(browser)
    page.goto(url)
    stopwatch.finished_at(page)
    if tab:
        page.get_by_role("tab", name=tab).click()
        stopwatch.finished_at(page)
    times = [stopwatch.rerun_seconds(page, partial(act, page, turn)) for turn in range(REPEATS)]
    page.close()
    return times


def interactions(browser: Browser) -> None:
    def report(name: str, times: list[float]) -> None:
        median, slow = np.percentile(times, [50, 95])
        ratio = slow / np.percentile(empty, 95)
        print(f"  {name:18} median {median * 1000:4.0f} ms  95th {slow * 1000:4.0f} ms  {ratio:4.2f}x", flush=True)

    with serve(home(), EMPTY_APP) as server:
        empty = _rerun_times(browser, server.url, "", lambda page, turn: page.get_by_text("Again").click())
    print(f"Interactions, {REPEATS} each (target: a 95th percentile of 2.5 times the empty app's)")
    report("Empty app", empty)
    with serve(home()) as server:
        for name, (address, tab, act) in INTERACTIONS.items():
            report(name, _rerun_times(browser, f"{server.url}/{address}", tab, act))


def main(*wanted: str) -> None:
    with chromium() as browser:
        for name, measure in {"launch": launches, "interactions": interactions}.items():
            if name in wanted or not wanted:
                measure(browser)


if __name__ == "__main__":
    main(*sys.argv[1:])
