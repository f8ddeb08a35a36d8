"""How long work tells a page or the terminal where it is."""

from collections.abc import Callable

Progress = Callable[[str, float], None]
"""Takes what is being done, and the share of the work that is finished, from 0 to 1."""


def silent(message: str, done: float) -> None:
    """Progress that nobody watches."""


def within(progress: Progress, start: float, end: float) -> Progress:
    """Progress for a step that covers `start` to `end` of the whole."""
    return lambda message, done: progress(message, start + (end - start) * done)
