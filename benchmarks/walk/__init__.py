"""A seeded random walk over the app in a real browser, which checks after every step that nothing is wrong or lost."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import cycle
from pathlib import Path
from random import Random
from typing import Final

from playwright.sync_api import Browser

from .. import ROOT
from . import checks, steps
from .visit import open_visit

_EPISODE: Final = 8
"""Steps, of which the first opens an address."""


def walk(
    browser: Browser,
    home: Path,
    seed: int,
    length: int,
    pages: Sequence[str] = tuple(steps.ADDRESSES),
    script: Path = ROOT / "app.py",
    on_step: Callable[[str], None] = lambda _: None,
) -> Iterator[str]:
    """Takes `length` steps, shared out among the `pages` in turn. Gives each new fault, with the steps before it."""
    random, taken, known, tried = Random(seed), [], set[str](), Counter[tuple[str, str]]()
    addresses = {page: cycle(random.sample(each, len(each))) for page, each in steps.ADDRESSES.items()}
    with open_visit(browser, home, script) as visit:
        before, episode = checks.Seen(), steps.Episode(visit, random, tried)
        for number in range(length):
            page = pages[number * len(pages) // length]
            if visit.page_name != page or number % _EPISODE == 0:
                step, episode = steps.arrive(visit, next(addresses[page])), steps.Episode(visit, random, tried)
            else:
                step = episode.next_step()
            taken.append(step.description)
            on_step(step.description)
            visit.take(step.act)
            after = checks.look(visit.page)
            # A second tab costs as much as several steps, and what it would show tends to last.
            if faults := checks.faults(visit, step, before, after, known, in_second_tab=number % 4 == 3):
                known.update(faults)
                story = [f"At {after.address}, in step {number} of seed {seed}, after:", *taken[-_EPISODE:]]
                yield "\n".join([*faults, *story])
            before = after
