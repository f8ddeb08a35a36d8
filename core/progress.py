"""How long work tells a page or the terminal where it is."""

from collections.abc import Callable, Collection, Iterator
from typing import TypeVar

Item = TypeVar("Item")

Progress = Callable[[str, float], None]
"""Takes what is being done, and the share of the work that is finished, from 0 to 1."""


def silent(message: str, done: float) -> None:
    """Progress that nobody watches."""


def within(progress: Progress, start: float, end: float) -> Progress:
    """Progress for a step that covers `start` to `end` of the whole."""
    return lambda message, done: progress(message, start + (end - start) * done)


def in_steps(progress: Progress, items: Collection[Item]) -> Iterator[tuple[Item, Progress]]:
    """Each item, with progress for its equal share of the whole."""
    for index, item in enumerate(items):
        yield item, within(progress, index / len(items), (index + 1) / len(items))
