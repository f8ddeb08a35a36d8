"""Times a Streamlit page from inside the browser, up to the last thing that it draws."""

from collections.abc import Callable

from playwright.sync_api import Page

_WATCH = """
window.watch = {sent: null, drawn: 0};
const send = WebSocket.prototype.send;
WebSocket.prototype.send = function (data) { window.watch.sent ??= Date.now(); return send.call(this, data); };
new MutationObserver(() => { window.watch.drawn = Date.now(); }).observe(
    document, {subtree: true, childList: true, characterData: true, attributeFilter: ['data-test-script-state']});
"""
_AT_REST = """quiet => window.watch.sent && Date.now() - Math.max(window.watch.drawn, window.watch.sent) > quiet
    && document.querySelector('[data-testid=stApp][data-test-script-state=notRunning]')
    && document.querySelector('[data-testid=stMain] [data-testid=stElementContainer]')
    && !document.querySelector('[data-stale=true], [data-testid=stSkeleton]')"""


def attach(page: Page) -> None:
    """Call before the page opens an address."""
    page.add_init_script(_WATCH)


def finished_at(page: Page, quiet_ms: int = 1000) -> float:
    """When the page last changed, in Unix seconds, once it has stayed the same for `quiet_ms`."""
    page.wait_for_function(_AT_REST, arg=quiet_ms, polling=100)
    return float(page.evaluate("window.watch.drawn")) / 1000


def rerun_seconds(page: Page, act: Callable[[], object]) -> float:
    """From the request that `act` makes the browser send, which is after any typing pause, to the last change."""
    page.evaluate("window.watch.sent = null")
    act()
    return finished_at(page, 350) - float(page.evaluate("window.watch.sent")) / 1000
