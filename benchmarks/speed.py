"""Launch and interaction times in a real browser, against bare Streamlit apps, on the data in NEXTPINT_HOME.

python -m benchmarks.speed [launch] [PART OF AN INTERACTION'S NAME]…
"""

import json
import statistics
import sys
import tempfile
import time
from contextlib import closing
from functools import partial
from pathlib import Path

import numpy as np
from playwright.sync_api import Browser, Page

from core.data.folder import home

from . import ROOT, stopwatch
from .browser import chromium, new_visitor, serve, settle
from .interactions import INTERACTIONS, Interaction, tap

EMPTY_APP, FIGURES_APP = (Path(__file__).with_name(f"{name}_app.py") for name in ("empty", "figures"))
PAGES = ("", "survey", "next", "explore", "recipe", "data")
LAUNCHES = 3
REPEATS = 12
_SECONDS_TO_WARM_UP = 6
_AGAIN = Interaction("", tap("Again"))
_FIGURES = """() => [...document.querySelectorAll('.js-plotly-plot')].map(({data, layout: {template, ...layout}}) =>
    JSON.parse(JSON.stringify({data, layout}, (key, value) => key.startsWith('_') ? undefined : value)))"""


def _open(browser: Browser) -> Page:
    page = new_visitor(browser)
    stopwatch.attach(page)
    return page


def _launch_seconds(browser: Browser, script: Path, address: str, figures: Path) -> float:
    """Leaves Explore's figures in a file, for the app that only draws them."""
    page = _open(browser)
    start = time.time()
    with serve(home(), script, {"FIGURES": str(figures)}) as server:
        page.goto(f"{server.url}/{address}")
        seconds = stopwatch.finished_at(page) - start
        if address == "explore":
            figures.write_text(json.dumps([page.evaluate(_FIGURES)]))
    page.close()
    return seconds


def launches(browser: Browser) -> None:
    targets = {"Empty app": (EMPTY_APP, "")} | {f"/{address}": (ROOT / "app.py", address) for address in PAGES}
    targets["Explore's figures"] = (FIGURES_APP, "")
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "figures.json"
        rounds = [[_launch_seconds(browser, *target, file) for target in targets.values()] for _ in range(LAUNCHES)]
    medians = [statistics.median(times) for times in zip(*rounds, strict=True)]
    print(f"Launch to a finished page, median of {LAUNCHES}")
    for name, seconds in zip(targets, medians, strict=True):
        print(f"  {name:18} {seconds:5.2f} s  {seconds / medians[0]:4.2f}x", flush=True)


def _timings(browser: Browser, url: str, interaction: Interaction) -> tuple[list[float], list[object]]:
    """Each turn's seconds, and the figures at the start and after each step. The first turn is not counted."""
    page = _open(browser)
    page.goto(f"{url}/{interaction.address}")
    stopwatch.finished_at(page)
    times, figures = [], [page.evaluate(_FIGURES)]
    for turn in range(REPEATS + 1):
        if interaction.before:
            interaction.before(page, turn)
            settle(page)
            figures.append(page.evaluate(_FIGURES))
        times.append(stopwatch.time_of(page, partial(interaction.act, page, turn)))
        figures.append(page.evaluate(_FIGURES))
    page.close()
    return times[1:], figures


def warm_up(browser: Browser, url: str) -> None:
    """One visit has the server fill its caches."""
    with closing(_open(browser)) as page:
        page.goto(url)
        stopwatch.finished_at(page)
    time.sleep(_SECONDS_TO_WARM_UP)


def interactions(browser: Browser, wanted: list[str]) -> None:
    print(f"Interactions, {REPEATS} each: 95th percentile, against an empty app and one that draws the same figures")
    with tempfile.TemporaryDirectory() as folder, serve(home(), EMPTY_APP) as empty, serve(home()) as server:
        file, without_charts, with_charts = Path(folder) / "figures.json", [], []
        warm_up(browser, server.url)
        click = np.percentile([each for _ in range(3) for each in _timings(browser, empty.url, _AGAIN)[0]], 95)
        print(f"  {'Empty app':30} {click * 1000:20.0f} ms")
        with serve(home(), FIGURES_APP, {"FIGURES": str(file)}) as drawing:
            for name in wanted:
                times, figures = _timings(browser, server.url, interaction := INTERACTIONS[name])
                median, slow = np.percentile(times, [50, 95])
                line = f"  {name:30} median {median * 1000:4.0f} ms  {slow * 1000:4.0f} ms  {slow / click:5.1f}x empty"
                if any(figures):
                    # The bare app goes through the same figures, those that stood before each turn included.
                    file.write_text(json.dumps(figures))
                    again = _AGAIN._replace(before=interaction.before and _AGAIN.act)
                    drawn = np.percentile(_timings(browser, drawing.url, again)[0], 95)
                    line += f"  {slow / drawn:4.1f}x figures"
                    with_charts += [each / drawn for each in times]
                else:
                    without_charts += [each / click for each in times]
                print(line, flush=True)
    for ratios, kind, baseline in ((without_charts, "without", "empty"), (with_charts, "with", "figures")):
        if ratios:
            print(f"  All {len(ratios)} turns {kind} charts: {np.percentile(ratios, 95):.1f}x {baseline}")


def main(*words: str) -> None:
    with chromium() as browser:
        if "launch" in words or not words:
            launches(browser)
        if wanted := [name for name in INTERACTIONS if not words or any(word in name for word in words)]:
            interactions(browser, wanted)


if __name__ == "__main__":
    main(*sys.argv[1:])
