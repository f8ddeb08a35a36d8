"""What must hold after any step."""

import json
import pkgutil
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any, Final
from urllib.parse import parse_qs, urlsplit

import msgspec
from playwright.sync_api import Page

from core.recommender.profile.serialization import from_entries
from pages import parts
from pages.parts.storage.documents import Document
from pages.parts.storage.preferences import Kept

from ..browser import settle
from .steps import Effect, Step
from .visit import Visit

_LOOK: Final = Path(__file__).with_name("look.js").read_text(encoding="utf-8")
_ANSWER: Final = "answer."
_LOOKS: Final = 3


@dataclass(frozen=True)
class Seen:
    address: str = ""
    has_crashed: bool = False
    has_unfinished_upload: bool = False
    stored: Mapping[str, str] = field(default_factory=dict)
    controls: Mapping[str, list[str]] = field(default_factory=dict)
    """What each one in view shows, by its key."""
    results: list[str] = field(default_factory=list)

    @property
    def query(self) -> dict[str, list[str]]:
        return parse_qs(urlsplit(self.address).query)


def look(page: Page) -> Seen:
    return Seen(**page.evaluate(_LOOK)) if page.url.startswith("http") else Seen()


def faults(visit: Visit, step: Step, before: Seen, after: Seen, known: set[str], *, in_second_tab: bool) -> list[str]:
    """Only new ones that last: on a busy machine, a page can seem settled before its run has begun."""
    found: list[str] = []
    for _ in range(_LOOKS if after.address else 0):
        found = [*_crashes(after), *_unreadable(after), *_at_odds_with_address(after), *_losses(step, before, after)]
        if in_second_tab and known.issuperset(found) and not after.has_unfinished_upload:
            with visit.second_tab() as tab:
                found = list(_differences(look(visit.page), look(tab)))
        if not (found := [each for each in found if each not in known]):
            break
        visit.page.wait_for_timeout(1000)
        settle(visit.page)
        after = look(visit.page)
    return found


def _crashes(seen: Seen) -> Iterator[str]:
    if seen.has_crashed:
        yield "The page shows an exception."


def _unreadable(seen: Seen) -> Iterator[str]:
    answers = {name.removeprefix(_ANSWER): text for name, text in seen.stored.items() if name.startswith(_ANSWER)}
    yield from from_entries(answers).notes
    for name, text in seen.stored.items():
        try:
            msgspec.json.decode(text, type=_kinds().get(name.partition(".")[0], Any))
        except msgspec.DecodeError as error:
            yield f"The stored {name} cannot be read: {error}."


@cache
def _kinds() -> dict[str, Any]:
    """The type of each document that the pages declare."""
    modules = (import_module(each.name) for each in pkgutil.walk_packages(parts.__path__, f"{parts.__name__}."))
    declared = (each for module in modules for each in vars(module).values() if isinstance(each, Document | Kept))
    documents = (each.document if isinstance(each, Kept) else each for each in declared)
    return {document.name: document.kind for document in documents}


def _at_odds_with_address(seen: Seen) -> Iterator[str]:
    """For numbers only. A name may be shown in other words, and is left to `_differences`."""
    for key, (value, *_) in seen.query.items():
        shown = seen.controls.get(key, [])
        if value.isdigit() and len(shown) == 1 and shown[0].isdigit() and shown != [value]:
            yield f"The address has {key}={value}, and its control shows {shown[0]}."


def _losses(step: Step, before: Seen, after: Seen) -> Iterator[str]:
    if not before.address or step.effect is Effect.ANYTHING:
        return
    if step.effect is Effect.ONE_CHOICE:
        if len(gone := _things(before) - _things(after)) > 1:
            yield f"More than one thing has gone from the browser's storage: {sorted(gone)}."
    elif changed := sorted(name for name, text in before.stored.items() if after.stored.get(name) != text):
        yield f"The browser's {changed} changed unasked."
    changed = sorted(key for key, values in before.query.items() if after.query.get(key) != values)
    if (step.effect is Effect.NOTHING and changed) or (step.effect is Effect.TAB and len(changed) > 1):
        yield f"The address lost {changed} unasked."


def _things(seen: Seen) -> set[str]:
    """Each entry, and each member of a document's mappings, such as an edited recipe."""
    things = set(seen.stored)
    for name, text in seen.stored.items():
        if isinstance(document := json.loads(text), dict):
            mappings = {part: each for part, each in document.items() if isinstance(each, dict)}
            things |= {f"{name}/{part}/{member}" for part, each in mappings.items() for member in each}
    return things


def _differences(here: Seen, afresh: Seen) -> Iterator[str]:
    """A second tab knows only the address and the storage. Its panels are closed, so it may show less."""
    if afresh.has_crashed:
        yield "A second tab shows an exception."
    for key, shown in afresh.controls.items():
        if here.controls.get(key, shown) != shown:
            yield f"The control {key} shows {here.controls[key]}, and in a second tab {shown}."
    if others := [result for result in afresh.results if result not in here.results]:
        yield f"A second tab shows what this one does not: {others[0][:300]!r}."
