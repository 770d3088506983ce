"""When work is saved, which record it goes to, and the address that reopens it."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Final

from .page import Outbox
from .storage import LONG_TEXT, Entry, Storage

EVERY_S: Final = 2.0  # While time passes.
CHARACTERS_PER_S: Final = 2e6  # A longer record is saved less often, to keep to a few per cent of the time.

Record = tuple[str, dict[str, Any]]  # An entry's text and details.


@dataclass(eq=False)
class Draft:
    """Where the open work goes. A link or a named entry that is only looked at goes nowhere."""

    series: str
    fragment: str = ""  # What opens it, until it is edited.
    key: str = ""  # The record that holds it.
    saving: bool = False
    own: bool = False  # It has work in it. Otherwise the next such draft takes its record.
    state: object = field(default=None, repr=False)  # What that record holds.


class Autosave:
    def __init__(self, out: Outbox, storage: Storage, encode: Callable[[Any], Record]) -> None:
        self._out, self._storage, self._encode = out, storage, encode
        self.draft = Draft(storage.new_series())
        self._unowned = ""  # The record of the last draft that had no work in it.
        self._address: object = None
        self._length, self._since_s = 0, 0.0

    @property
    def heavy(self) -> bool:
        """Whether a save would cost a frame."""
        return self._length > LONG_TEXT

    def begin(self, **fields: Any) -> None:
        self.switch_to(Draft(self._storage.new_series(), **fields))

    def resume(self, key: str, state: object) -> None:
        """Go on with an entry: a draft in place, and a named one as a copy once it is edited."""
        entry = self._storage.entries[key]
        self.begin(key=key, saving=not entry.name, own=not entry.details.get("unedited"), state=state)
        self._length = len(entry.text)
        self._unowned = self._unowned if self.draft.own else key
        if self._storage.current != key:
            self._storage.point_at(key)

    def switch_to(self, draft: Draft) -> None:
        self.draft, self._length = draft, 0
        self._out.effect("holdRecord", draft.key)

    def claim(self) -> None:
        """The work was edited."""
        self.draft.saving = self.draft.own = True
        self.draft.fragment = ""

    def follow(self, old_key: str, new_key: str) -> None:
        """An entry was named, deleted or brought back. If it is the draft's, it is not saved over from here on."""
        if old_key == self._unowned:
            self._unowned = ""
        if old_key == self.draft.key:
            draft, entry = self.draft, self._storage.entries[new_key]
            draft.key, draft.fragment, draft.own = new_key, "", True
            draft.series, draft.saving = self._storage.new_series(), not (entry.name or entry.deleted)
            self._out.effect("holdRecord", new_key)
            self.show_address()

    def is_due(self, elapsed_s: float) -> bool:
        self._since_s += elapsed_s
        return self._since_s >= max(EVERY_S, self._length / CHARACTERS_PER_S)

    def save_after(self, ms: int) -> None:
        if self.draft.saving:
            self._out.effect("sendLater", "save", ms)

    def save(self, state: object) -> None:
        draft, storage, self._since_s = self.draft, self._storage, 0.0
        if not draft.saving or (state == draft.state and draft.key in storage.entries):
            return
        (text, details), old = self._encode(state), storage.entries.get(draft.key)
        retired = draft.key if old and not (old.name or old.deleted) else "" if draft.own else self._unowned
        entry = Entry(text, "", time.time(), details | ({} if draft.own else {"unedited": True}))
        first = not draft.key.startswith(draft.series)
        draft.key, draft.state, self._length = storage.save(entry, draft.series, retired or None), state, len(text)
        self._unowned = draft.key if not draft.own else "" if retired == self._unowned else self._unowned
        self._out.effect("holdRecord", draft.key)
        if first and draft.own:
            self._out.effect("keepStorage")
        if first:
            self.show_address()

    def show_address(self, push: bool = False) -> None:
        """Have a reload reopen this work. With `push`, Back returns to what was open before."""
        draft = self.draft
        address = draft.fragment, draft.series if draft.key.startswith(draft.series) else draft.key
        if push or address != self._address:
            self._address = address
            self._out.effect("setAddress", *address, push)

    def forget_address(self) -> None:
        """The browser has moved to another."""
        self._address = None
