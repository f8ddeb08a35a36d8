"""Median interaction times of this checkout and another, taken turn about so that the machine's pace tells on both.

python -m benchmarks.speed_beside OTHER_APP.py OTHER_DATA_FOLDER PART_OF_A_NAME…, for controls that both have.
"""

import statistics
import sys
from functools import partial
from pathlib import Path

from core.data.folder import home

from . import stopwatch
from .browser import chromium, new_visitor, serve, settle
from .interactions import INTERACTIONS
from .speed import REPEATS, warm_up


def main(script: str, other_home: str, *words: str) -> None:
    with chromium() as browser, serve(home()) as ours, serve(Path(other_home), Path(script)) as theirs:
        urls, ratios = (ours.url, theirs.url), []
        for url in urls:
            warm_up(browser, url)
        for name, (address, act, before) in INTERACTIONS.items():
            if not any(word in name for word in words):
                continue
            times: dict[str, list[float]] = {url: [] for url in urls}
            pages = {url: new_visitor(browser) for url in urls}
            for url, page in pages.items():
                stopwatch.attach(page)
                page.goto(f"{url}/{address}")
                stopwatch.finished_at(page)
            for turn in range(REPEATS + 1):
                for url, page in pages.items():
                    if before:
                        before(page, turn)
                        settle(page)
                    times[url].append(stopwatch.time_of(page, partial(act, page, turn)))
            here, there = (statistics.median(times[url][1:]) * 1000 for url in urls)
            ratios.append(here / there)
            print(f"{name:32} {here:4.0f} ms here, {there:4.0f} ms there: {ratios[-1]:.2f}x", flush=True)
            for page in pages.values():
                page.close()
    print(f"Geometric mean of {len(ratios)}: {statistics.geometric_mean(ratios):.2f}x")


if __name__ == "__main__":
    main(*sys.argv[1:])
