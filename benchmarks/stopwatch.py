"""Times a Streamlit page from inside the browser, up to the last thing that it draws."""

from collections.abc import Callable

from playwright.sync_api import Page

_WATCH = """
window.watch = {acted: null, sent: null, drawn: 0};
const now = () => performance.timeOrigin + performance.now();
for (const type of ['keydown', 'input', 'click']) {
    addEventListener(type, (event) => { window.watch.acted ??= performance.timeOrigin + event.timeStamp; }, true);
}
const send = WebSocket.prototype.send;
WebSocket.prototype.send = function (data) { window.watch.sent ??= now(); return send.call(this, data); };
// For screen readers, a data grid fills its canvas a fifth of a second late, and what a list announced is cleared
// after seven seconds, in the middle of some later turn. Neither is drawn.
const UNSEEN = 'canvas, [data-live-announcer]';
const isSeen = ({target}) => !(target.closest ? target : target.parentElement)?.closest(UNSEEN);
new MutationObserver((changes) => { if (changes.some(isSeen)) window.watch.drawn = now(); }).observe(document, {
    subtree: true, childList: true, characterData: true, attributeFilter: ['data-test-script-state']});
"""
_AT_REST = """quiet => window.watch.sent && Date.now() - Math.max(window.watch.drawn, window.watch.sent) > quiet
    && document.querySelector('[data-testid=stApp][data-test-script-state=notRunning]')
    && document.querySelector('[data-testid=stMain] [data-testid=stElementContainer]')
    && !document.querySelector('[data-stale=true], [data-testid=stSkeleton], [aria-busy=true]')"""


def attach(page: Page) -> None:
    """Call before the page opens an address."""
    page.add_init_script(_WATCH)


def finished_at(page: Page, quiet_ms: int = 1000) -> float:
    """When the page last changed, in Unix seconds, once it has stayed the same for `quiet_ms`."""
    page.wait_for_function(_AT_REST, arg=quiet_ms, polling=100)
    return float(page.evaluate("window.watch.drawn")) / 1000


def time_of(page: Page, act: Callable[[], object]) -> float:
    """Seconds from `act`, which is one click, key press or upload, to the last change on the page."""
    page.evaluate("window.watch.acted = window.watch.sent = null")
    act()
    end = finished_at(page, 350)
    return end - float(page.evaluate("window.watch.acted ?? window.watch.sent")) / 1000
