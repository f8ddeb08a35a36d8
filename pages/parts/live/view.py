"""A view, and the route by which a visitor's browser reaches theirs."""

import secrets
import threading
from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import Any, Final
from weakref import WeakValueDictionary

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from core.data.text import encodable
from core.errors import NextPintError

Effects = dict[str, Any]
"""What the browser is to do besides drawing. See live.js."""

RERUN: Final[Effects] = {"rerun": True}
"""For when a Streamlit element depends on the view."""
MAX_REQUEST_BYTES: Final = 100_000

# Only a visitor's session holds their views, so a token dies with it.
_VIEWS: Final["WeakValueDictionary[str, View]"] = WeakValueDictionary()


class View(ABC):
    """HTML whose named controls report to `receive`. That runs outside the script, so neither method may use `st`."""

    def __init__(self) -> None:
        self._token = secrets.token_urlsafe()
        self._lock = threading.Lock()
        self._frames = 0
        _VIEWS[self._token] = self

    @abstractmethod
    def receive(self, name: str, value: str) -> Effects | None:
        """A button was pressed or a field changed. A cleared checkbox has an empty value."""

    @abstractmethod
    def draw(self) -> str: ...

    def frame(self, events: Iterable[tuple[str, str]] = ()) -> dict[str, Any]:
        """Frames come by this route and by reruns, in any order, so they are numbered."""
        effects: Effects = {}
        html = problem = ""
        with self._lock:
            for name, value in events:
                try:
                    effects |= self.receive(name, value) or {}
                except NextPintError as error:
                    problem = str(error)
            try:
                html = self.draw()
            except NextPintError as error:
                problem = str(error)
            self._frames += 1
            return {"token": self._token, "number": self._frames, "html": html, "problem": problem, "effects": effects}


def download(file_name: str, utf_8: bytes) -> Effects:
    return {"download": {"name": file_name, "text": utf_8.decode()}}


async def _answer(request: Request) -> Response:
    if (view := _VIEWS.get(request.headers.get("view-token", ""))) is None:
        return Response(status_code=404)
    try:
        events = [(str(name), encodable(str(value))) for name, value in await request.json()]
    except (ValueError, TypeError, RecursionError):
        return Response(status_code=400)
    return JSONResponse(await run_in_threadpool(view.frame, events))


# The browser asks beside the page's own address, whatever base path that has.
ROUTE: Final = Route("/{base:path}live-view", _answer, methods=["POST"], max_body_size=MAX_REQUEST_BYTES)
