"""One visitor's profile during a visit, and the changes that their browser has yet to store.

The browser holds the only lasting copy. It is sent changes, answer by answer, and never the whole profile, so two
open tabs keep each other's answers and an entry that we cannot read is left as it is.
"""

import secrets
import threading
from collections.abc import Mapping
from typing import Any

from .profile import Answer, Beer, Profile
from .saved_profile import entry_name, entry_text, from_entries
from .shelf import Shelf


class KeptProfile:
    def __init__(self) -> None:
        self.profile = Profile()
        self.notes: tuple[str, ...] = ()
        # A tap and a run of the page are served by different threads.
        self._lock = threading.RLock()
        self._visit = secrets.token_hex(8)
        self._serial = self._erased_at = 0
        self._unconfirmed: dict[str, tuple[int, str | None]] = {}
        self._undo: list[tuple[Beer, Answer | None]] = []

    @property
    def can_undo(self) -> bool:
        return bool(self._undo)

    def answer(self, beer: Beer, opinion: float | None) -> None:
        self._set(beer, Answer(beer, opinion))

    def remove(self, beer: Beer) -> None:
        self._set(beer, None)

    def undo(self) -> None:
        """Takes back the last change by hand."""
        with self._lock:
            if self._undo:
                self._set(*self._undo.pop())
                self._undo.pop()

    def replace(self, profile: Profile) -> None:
        with self._lock:
            before, self.profile = self.profile, profile
            self._write([answer for answer in profile if before.answer_to(answer.beer) is not answer])
            self._delete([entry_name(answer.beer) for answer in before if not profile.answer_to(answer.beer)])

    def erase(self) -> None:
        """Everything, even entries that could not be read."""
        with self._lock:
            self.profile, self.notes, self._unconfirmed, self._undo = Profile(), (), {}, []
            self._erased_at = self._serial = self._serial + 1

    def outgoing(self) -> dict[str, Any]:
        """For the browser, which applies the changes whose serial number it has not seen in this visit."""
        with self._lock:
            changes = sorted((serial, name, text) for name, (serial, text) in self._unconfirmed.items())
            return {"visit": self._visit, "erasedAt": self._erased_at, "changes": changes}

    def receive(self, entries: Mapping[str, object], applied: int, shelf: Shelf) -> None:
        """Takes what the browser holds, after it has applied our changes up to the serial number `applied`."""
        with self._lock:
            self._unconfirmed = {name: change for name, change in self._unconfirmed.items() if change[0] > applied}
            on_their_way = {name: text for name, (_, text) in self._unconfirmed.items()}
            held = {**(entries if applied >= self._erased_at else {}), **on_their_way}
            loaded = from_entries({name: text for name, text in held.items() if text is not None})
            before, self.profile, self.notes = self.profile, shelf.linked_profile(loaded.profile), loaded.notes
            # Undoing after another tab's change could bring back what that tab erased.
            if {*before} != {*self.profile}:
                self._undo.clear()
            # A beer that the catalogue has since come to know moves to its new name: written first, then deleted.
            self._write([answer for answer in self.profile if entry_name(answer.beer) not in loaded.entry_names])
            self._delete(sorted(loaded.entry_names - {entry_name(answer.beer) for answer in self.profile}))

    def _set(self, beer: Beer, answer: Answer | None) -> None:
        with self._lock:
            earlier = self.profile.answer_to(beer)
            self.replace(self.profile.with_answers([answer]) if answer else self.profile.without([beer]))
            self._undo.append((beer, earlier))

    def _write(self, answers: list[Answer]) -> None:
        for answer in answers:
            self._queue(entry_name(answer.beer), entry_text(answer))

    def _delete(self, names: list[str]) -> None:
        for name in names:
            self._queue(name, None)

    def _queue(self, name: str, text: str | None) -> None:
        self._serial += 1
        self._unconfirmed[name] = (self._serial, text)
