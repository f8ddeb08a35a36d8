"""Launch and interaction times in a real browser, against an empty Streamlit app, on the data in NEXTPINT_HOME.

python -m benchmarks.speed [launch] [interactions]
"""

import statistics
import sys
import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import numpy as np
from playwright.sync_api import Browser, Page

from core.data.folder import home

from . import ROOT, stopwatch
from .browser import chromium, new_visitor, serve

EMPTY_APP = Path(__file__).with_name("empty_app.py")
PAGES = ("", "survey", "next", "explore", "recipe", "data")
LAUNCHES = 3
REPEATS = 40
QUERIES = ("guiness", "sierra nevada pale", "dogfish 60 min", "westmalle", "kolsch", "punk ipa", "old rasputin")

Action = Callable[[Page, int], object]


def _slide(page: Page, turn: int) -> None:
    page.get_by_role("slider").first.press("ArrowLeft" if turn % 2 else "ArrowRight")


def _change_user(page: Page, turn: int) -> None:
    page.get_by_role("combobox", name="Reviewer").select_option(index=turn + 1)


def _enter(label: str, texts: Sequence[str]) -> Action:
    def act(page: Page, turn: int) -> None:
        field = page.get_by_label(label, exact=True)
        field.fill(texts[turn % len(texts)])
        # The entry starts with Enter, and not with the typing.
        page.evaluate("window.watch.acted = null")
        field.press("Enter")

    return act


def _search(label: str, queries: Sequence[str]) -> Action:
    return lambda page, turn: page.get_by_label(label).fill(queries[turn % len(queries)])


INTERACTIONS: dict[str, tuple[str, str, Action]] = {
    "A like": ("survey", "", lambda page, turn: page.get_by_role("button", name="Like", exact=True).click()),
    "Survey's slider": ("survey", "", _slide),
    "Next's slider": ("next", "Reviewers", _slide),
    "Repeats' slider": ("explore", "Repeats", _slide),
    "Information's slider": ("explore", "Information", _slide),
    "Careers' slider": ("explore", "Careers", _slide),
    "A beer search": ("survey", "", _search("look up a beer", QUERIES)),
    "A reviewer search": ("next", "Reviewers", _search("Search by name", [str(number) for number in range(10, 50)])),
    "A change of user": ("next", "Reviewers", _change_user),
    "A recipe's gravity": ("recipe", "Edit recipe", _enter("OG", [f"1.0{points}" for points in range(40, 80)])),
    "A recipe's malt": ("recipe", "Edit recipe", _enter("Pale malt: kg", [f"{3 + n / 20}" for n in range(40)])),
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


def _timings(browser: Browser, url: str, tab: str, act: Action) -> list[stopwatch.Timing]:
    page = _open(browser)
    page.goto(url)
    stopwatch.finished_at(page)
    if tab:
        page.get_by_role("tab", name=tab).click()
        stopwatch.finished_at(page)
    times = [stopwatch.time_of(page, partial(act, page, turn)) for turn in range(REPEATS)]
    page.close()
    return times


def interactions(browser: Browser) -> None:
    with serve(home(), EMPTY_APP) as server:
        empty = _timings(browser, server.url, "", lambda page, turn: page.get_by_text("Again").click())
    clicks, reruns = zip(*empty, strict=True)

    def report(name: str, times: Sequence[float]) -> None:
        median, slow = np.percentile(times, [50, 95])
        ratios = (f"{slow / np.percentile(each, 95):4.2f}x" for each in (clicks, reruns))
        print(f"  {name:22} median {median * 1000:3.0f} ms  95th {slow * 1000:3.0f} ms ", *ratios, flush=True)

    print(f"Interactions, {REPEATS} each. 95th percentile against the empty app's click, and its rerun (target: 2.5)")
    report("Empty app's click", clicks)
    report("Empty app's rerun", reruns)
    with serve(home()) as server:
        for name, (address, tab, act) in INTERACTIONS.items():
            report(name, [each.from_input for each in _timings(browser, f"{server.url}/{address}", tab, act)])


def main(*wanted: str) -> None:
    with chromium() as browser:
        for name, measure in {"launch": launches, "interactions": interactions}.items():
            if name in wanted or not wanted:
                measure(browser)


if __name__ == "__main__":
    main(*sys.argv[1:])
