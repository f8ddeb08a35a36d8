"""A running app and a real browser, for the benchmarks and the browser tests."""

import os
import re
import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from playwright.sync_api import Browser, BrowserContext, Page, sync_playwright

from . import ROOT

# The headless shell draws the same pages in two thirds of the processor time.
CHROMIUM = shutil.which("chromium-headless-shell") or shutil.which("chromium") or shutil.which("chromium-browser")
DESKTOP, PHONE = (1280, 900), (390, 844)

_FINISHED = """() => document.querySelector('[data-testid=stApp][data-test-script-state=notRunning]')
    && document.querySelector('[data-testid=stMain] [data-testid=stElementContainer]')
    && !document.querySelector('[data-stale=true], [data-testid=stSkeleton], [aria-busy=true]')
    && !window.line?.isBusy
    && !(performance.now() - window.nextPintTap?.timeStamp < 500)"""


@dataclass(frozen=True)
class Server:
    url: str
    pid: int


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


@contextmanager
def serve(
    home: Path, script: Path = ROOT / "app.py", settings: Mapping[str, str] | None = None, port: int = 0
) -> Iterator[Server]:
    """Runs `script` on loopback. Unless `settings` names a mirror, a download goes to a closed local port."""
    port = port or free_port()
    environment = {
        "NEXTPINT_HOME": str(home),
        "NEXTPINT_MIRROR": f"http://127.0.0.1:{free_port()}",
        **(settings or {}),
    }
    options = [f"--server.port={port}", "--server.address=127.0.0.1", "--server.headless=true"]
    # Without Rich, a traceback goes to stderr, where a failed test shows it.
    options += ["--browser.gatherUsageStats=false", "--logger.enableRich=false"]
    command = [sys.executable, "-m", "streamlit", "run", str(script), *options]
    with subprocess.Popen(command, env=os.environ | environment, stdout=subprocess.DEVNULL) as process:
        try:
            _await_port(port, process)
            yield Server(f"http://127.0.0.1:{port}", process.pid)
        finally:
            process.kill()


def _await_port(port: int, process: "subprocess.Popen[bytes]") -> None:
    deadline = time.monotonic() + 120
    while process.poll() is None and time.monotonic() < deadline:
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", port)) == 0:
                return
        time.sleep(0.01)
    raise RuntimeError("The app did not start.")


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=["--disable-gpu", "--disable-quic"])


def new_visitor(browser: Browser, size: tuple[int, int] = DESKTOP, *, dark: bool = False) -> Page:
    """A page with its own storage, as a separate person would have."""
    page = browser.new_page(viewport={"width": size[0], "height": size[1]}, color_scheme="dark" if dark else "light")
    page.set_default_timeout(60_000)
    tap_line(page)
    return page


def tap_line(where: Page | BrowserContext) -> None:
    """Lets `settle` see a request that is not answered yet, and `slow_line` delay the answers."""
    where.add_init_script(path=Path(__file__).with_name("line.js"))


@contextmanager
def slow_line(page: Page, milliseconds: int) -> Iterator[None]:
    """The server then finishes a run while the browser still shows the page as it was, as on a phone in a pub."""
    page.evaluate(f"window.lag = {milliseconds}")
    try:
        yield
    finally:
        page.evaluate("window.lag = 0")


def settle(page: Page) -> None:
    """Waits until the script has run, with any rerun, and a further tap would not be taken for a double tap."""
    page.wait_for_function(_FINISHED)
    page.wait_for_timeout(300)
    page.wait_for_function(_FINISHED)


def open_list(page: Page, label: str) -> None:
    """Of a selectbox or multiselect. A list closes when the page scrolls, which the browser reports a frame late."""
    # A pattern, since plain text would match in either case.
    box = page.get_by_role("combobox", name=re.compile(re.escape(label)))
    box.evaluate("box => box.scrollIntoView({block: 'center'})")
    page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")
    box.click()


def screenshot(page: Page, path: Path) -> None:
    """The whole page. Streamlit scrolls inside the window, so the window grows to fit."""
    size = page.viewport_size
    assert size
    height = page.evaluate("document.querySelector('[data-testid=stMain]').scrollHeight")
    page.set_viewport_size({"width": size["width"], "height": max(height, size["height"])})
    settle(page)
    page.screenshot(path=path)
    page.set_viewport_size(size)
