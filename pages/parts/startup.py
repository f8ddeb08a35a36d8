"""What the server loads ahead of need."""

import pkgutil
import threading
import time
from importlib import import_module
from pathlib import Path
from typing import Final

first_page_sent: Final = threading.Event()
_SECONDS_TO_DRAW: Final = 2


def load_libraries() -> None:
    for name in ("pandas", "jinja2"):
        import_module(name)


def load_ahead() -> None:
    """The libraries while the browser fetches its scripts, and all else once it has drawn the first page."""
    load_libraries()
    first_page_sent.wait()
    time.sleep(_SECONDS_TO_DRAW)
    import_module("core.warm_up").warm_up()
    for module in pkgutil.walk_packages([str(Path(__file__).parent)], f"{__package__}."):
        import_module(module.name)
