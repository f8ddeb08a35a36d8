"""One visitor's browser, and a server that can be restarted under it."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from urllib.parse import urlsplit

from playwright.sync_api import Browser, BrowserContext, Error, Page

from ..browser import DESKTOP, Server, free_port, serve, settle, tap_line

_CONNECTED = "[data-test-connection-state=CONNECTED]"
# A session then expires within the shortest outage.
_SETTINGS = {"STREAMLIT_SERVER_DISCONNECTED_SESSION_TTL": "1"}


class Visit:
    def __init__(self, context: BrowserContext, servers: ExitStack, home: Path, script: Path) -> None:
        self._context, self._servers, port = context, servers, free_port()
        self._start: Callable[[], Server] = lambda: servers.enter_context(serve(home, script, _SETTINGS, port))
        self.url = self._start().url
        self.page = context.new_page()

    @property
    def page_name(self) -> str | None:
        return (urlsplit(self.page.url).path.strip("/") or "home") if self.page.url.startswith(self.url) else None

    def take(self, act: Callable[[], object]) -> None:
        # A control may be covered by a popover, or gone. The step is then one on which nothing happens.
        with suppress(Error):
            act()
        if self.page_name:
            self.page.wait_for_selector(_CONNECTED)
            settle(self.page)

    def drop_connection(self) -> None:
        self._context.set_offline(True)
        self.page.evaluate("line.close()")
        self.page.wait_for_timeout(2500)
        self._context.set_offline(False)

    def restart_server(self) -> None:
        self._servers.close()
        self.page.wait_for_selector(_CONNECTED, state="detached")
        self._start()

    @contextmanager
    def second_tab(self) -> Iterator[Page]:
        """At the same address, with the same storage and a session of its own."""
        with self._context.new_page() as tab:
            tab.goto(self.page.url)
            settle(tab)
            yield tab


@contextmanager
def open_visit(browser: Browser, home: Path, script: Path) -> Iterator[Visit]:
    with ExitStack() as servers, browser.new_context(viewport={"width": DESKTOP[0], "height": DESKTOP[1]}) as context:
        context.set_default_timeout(120_000)
        tap_line(context)
        yield Visit(context, servers, home, script)
