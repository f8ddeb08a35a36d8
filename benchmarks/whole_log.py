"""A log of the public one's size, from the download button through Explore, Next and retraining, in a browser.

python -m benchmarks.whole_log [--sources log-full openml] [--files FOLDER] [--no-retraining]

Its reviewers are simulated, so it gives times and memory only. Each source's file is written in that source's format
and served on loopback. A copy of the app is run, with the written files' checksums in place of the real ones.
The dated reviews and the catalogue must be in NEXTPINT_HOME. --files keeps the written files for another run.
"""

import argparse
import gzip
import hashlib
import json
import re
import shutil
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Final
from urllib.parse import urlsplit

import psutil
from playwright.sync_api import Page

from core.data import intake, sources, store
from core.data.columns import BEER_ID, BREWERY, BREWERY_ID
from core.data.folder import sha256

from . import ROOT
from .browser import chromium, new_visitor, serve, settle
from .command_cost import resident_bytes

FILES: Final = {store.LOG_FULL: "beeradvocate.json.gz", sources.OPENML: "beer_reviews.arff"}
TABS: Final = ("Ratings", "Repeats", "Information", "What follows", "Careers", "Trends", "Map", "Compare")
_APP: Final = ("core", "pages", "artifacts", ".streamlit")
_HOUR_MS: Final = 3_600_000


def lay_out(source: str, file: Path, served: Path) -> dict[str, str]:
    """Puts the log and the catalogue where their sources have them. Gives each real checksum's stand-in."""

    def place(name: str, file_name: str = "") -> Path:
        path = served / (urlsplit(intake.sources_named([name])[0].address).path.lstrip("/") + file_name)
        path.parent.mkdir(parents=True, exist_ok=True)
        return path

    beers = store.load(store.BEERS).rename(
        columns=lambda name: name if name in (BEER_ID, BREWERY_ID) else f"beer_{name}"
    )
    tables = {
        "beer.csv.gz": beers.rename(columns={"beer_beer": "beer_name"}),
        "brewery.csv.gz": store.load(store.BREWERIES).rename(columns={BREWERY: "brewery_name"}),
    }
    for name, table in tables.items():
        place(store.CATALOGUE, name).write_bytes(gzip.compress(table.to_csv(index=False).encode()))
    written = [(store.CATALOGUE, name) for name in tables]
    if source == sources.OPENML:
        (served / file.name).symlink_to(file)
        with file.open("rb") as stream:
            md5 = hashlib.file_digest(stream, "md5").hexdigest()
        description = {"url": f"https://openml.invalid/{file.name}", "md5_checksum": md5}
        place(source).write_text(json.dumps({"data_set_description": description}))
    else:
        place(source, file.name).symlink_to(file)
        written.append((source, file.name))
    return {sources.checksums()[name][file_name]: sha256(place(name, file_name)) for name, file_name in written}


def copy_app(folder: Path, checksums: dict[str, str]) -> Path:
    for name in _APP:
        shutil.copytree(ROOT / name, folder / name)
    pinned = folder / "core" / "data" / "checksums.toml"
    for real, stand_in in checksums.items():
        pinned.write_text(pinned.read_text().replace(real, stand_in))
    return Path(shutil.copy(ROOT / "app.py", folder))


@contextmanager
def mirror(folder: Path) -> Iterator[str]:
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def report(name: str, pid: int, step: Callable[[], object]) -> None:
    """Time on the clock and on the processor, and peak memory, of the app and its job together."""
    peak, finished = 0, threading.Event()

    def watch() -> None:
        nonlocal peak
        while not finished.wait(0.2):
            peak = max(peak, resident_bytes(pid))

    def processor_seconds() -> float:
        return float(sum(psutil.Process(pid).cpu_times()[:4]))

    threading.Thread(target=watch, daemon=True).start()
    start, used = time.perf_counter(), processor_seconds()
    step()
    finished.set()
    seconds, used = time.perf_counter() - start, processor_seconds() - used
    print(f"{name}: {seconds:.1f} s, {used:.1f} s of processor time, {peak / 1e9:.2f} GB", flush=True)


def walk(page: Page, url: str, source: str, retrains: bool) -> Iterator[tuple[str, Callable[[], object]]]:
    def drawn() -> None:
        settle(page)
        page.locator(".js-plotly-plot").first.wait_for()
        if page.get_by_test_id("stException").count():
            raise SystemExit(f"{page.url} crashed.")

    def download(label: str) -> None:
        page.get_by_role("button", name=label).click()
        page.wait_for_url("**log=Whole*")

    def open_tab(name: str) -> None:
        page.get_by_role("tab", name=name).click()
        drawn()

    def visit(address: str) -> None:
        page.goto(url + address)
        drawn()

    def reviewer_shown(name: str) -> None:
        page.get_by_text(re.compile(rf"^{name}\d* \([\d,]+ beers?\)")).wait_for()
        settle(page)

    def open_reviewers() -> None:
        page.goto(f"{url}/next")
        reviewer_shown("simulated")

    def find_reviewer(name: str) -> None:
        page.get_by_label("Find a reviewer").fill(name)
        page.keyboard.press("Enter")
        reviewer_shown(name)

    def press(label: str) -> None:
        page.get_by_role("button", name=label).click()
        settle(page)

    def retrain() -> None:
        page.goto(f"{url}/data")
        page.get_by_text("What can be retrained here").click()
        page.get_by_role("button", name="Retrain on this data").click()
        print(page.get_by_test_id("stAlert").filter(has_text="Training: ").inner_text())

    visit("/explore")
    if source == sources.OPENML:
        # It is offered once the first source has failed, which this mirror lacks.
        page.get_by_role("button", name="Get the whole log").click()
    yield "Download and import", partial(download, "OpenML" if source == sources.OPENML else "Get the whole log")
    yield "Overview", drawn
    for name in TABS:
        yield name, partial(open_tab, name)
    yield "Overview of IPAs since 2009", partial(visit, "/explore?log=Whole+log&family=IPA&since=2009-01-01")
    yield "Next", open_reviewers
    yield "Finding a reviewer", partial(find_reviewer, "simulated123")
    yield "Next reviewer", partial(press, "Next reviewer")
    if retrains:
        yield "Retraining", retrain
        yield "Overview after retraining", partial(visit, "/explore?log=Whole+log")
        yield "Next after retraining", open_reviewers
        yield "Leaderboard after retraining", partial(visit, "/next?view=Leaderboard")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sources", nargs="+", choices=FILES, default=list(FILES))
    parser.add_argument("--files", type=Path)
    parser.add_argument("--retraining", action=argparse.BooleanOptionalAction, default=True)
    arguments = parser.parse_args()
    for source in arguments.sources:
        with tempfile.TemporaryDirectory() as temporary:
            scratch = Path(temporary)
            if not (file := (arguments.files or scratch).absolute() / FILES[source]).exists():
                subprocess.run([sys.executable, "-m", "benchmarks.synthetic_log", file], cwd=ROOT, check=True)
            print(f"{source}: simulated reviewers, {file.stat().st_size / 1e6:.0f} MB")
            script = copy_app(scratch / "app", lay_out(source, file, scratch / "served"))
            with (
                mirror(scratch / "served") as address,
                serve(scratch / "home", script, {"NEXTPINT_MIRROR": address}) as app,
                chromium() as browser,
            ):
                page = new_visitor(browser)
                page.set_default_timeout(2 * _HOUR_MS)
                # The stored log is the same from either source, so it is retrained on once.
                retrains = arguments.retraining and source == arguments.sources[0]
                for name, step in walk(page, app.url, source, retrains):
                    report(name, app.pid, step)


if __name__ == "__main__":
    main()
