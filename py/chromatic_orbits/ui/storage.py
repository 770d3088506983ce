"""Autosave and "My paintings".

Each save goes under a new key and removes the key that this tab saved before. Two tabs that start from one painting
therefore end with one copy each, and neither can write over the other.
"""

import os
import time
from typing import Any, Final, NamedTuple

from ..base.wording import tidy_title
from .page import Outbox

LONG_TEXT: Final = 200_000  # Characters. The page stores more as a blob, which its thread need not read or copy.


class Entry(NamedTuple):
    text: str  # As in a link.
    name: str  # Empty for a draft. A named entry is never changed by painting on.
    saved: float  # Seconds since 1970.


class Storage:
    def __init__(self, out: Outbox, room: str) -> None:
        self._out = out
        self._prefix, self._current_key = f"{room}/work/", f"{room}/current"
        self.entries: dict[str, Entry] = {}
        self.current: str | None = None  # What a bare visit reopens.
        self.draft: str | None = None  # The entry that the next save replaces.

    def load(self, stored: dict[str, Any]) -> None:
        """Records that are not ours, or are damaged, stay in storage untouched."""
        self.entries = {}
        for key, record in stored.items():
            if key.startswith(self._prefix) and isinstance(record, dict):
                entry = Entry(record.get("text"), record.get("name"), record.get("saved"))  # type: ignore[arg-type]
                if [type(entry.text), type(entry.name)] == [str, str] and isinstance(entry.saved, int | float):
                    self.entries[key] = entry._replace(saved=entry.saved if 0 < entry.saved < 2**32 else 0)
        current = stored.get(self._current_key)
        self.current = current if isinstance(current, str) and current in self.entries else None

    def autosave(self, text: str) -> None:
        if self.draft in self.entries and self.entries[self.draft].text == text:
            return
        replaced = {self.draft: None} if self.draft else {}
        self.draft = self.current = self._new_key()
        self._write({**replaced, self.draft: Entry(text, "", time.time())}, {self._current_key: self.current})

    def keep(self, text: str, name: str) -> None:
        self._write({self._new_key(): Entry(text, tidy_title(name), time.time())})

    def resume(self, key: str) -> None:
        """Go on with an entry: a draft in place, a named one as a copy."""
        self.draft = None if self.entries[key].name else key
        self.current = key
        self._write({}, {self._current_key: key})

    def leave(self, forget: bool = False) -> None:
        """The draft stays in storage as it is, and the next save starts another."""
        self.draft = None
        if forget:
            self.current = None
            self._write({}, {self._current_key: None})

    def rename(self, key: str, name: str) -> None:
        """Under a new key, so that another tab's next save cannot remove it."""
        if key in self.entries and tidy_title(name) != self.entries[key].name:
            renamed = self._new_key()
            pointer = {self._current_key: renamed} if self.current == key else {}
            self._write({key: None, renamed: self.entries[key]._replace(name=tidy_title(name))}, pointer)
            self.current = pointer.get(self._current_key, self.current)
            self.draft = None if self.draft == key else self.draft

    def remove(self, key: str) -> Entry | None:
        entry = self.entries.get(key)
        self._write({key: None})
        return entry

    def restore(self, entry: Entry) -> None:
        self._write({self._new_key(): entry})

    def _new_key(self) -> str:
        return self._prefix + os.urandom(8).hex()

    def _write(self, entries: dict[str, Entry | None], others: Any = ()) -> None:
        """In one transaction, with at most one new entry. None deletes."""
        self.entries = {key: entry for key, entry in (self.entries | entries).items() if entry}
        records = {key: entry and entry._asdict() for key, entry in entries.items()}
        apart: list[Any] = []
        for key, record in records.items():
            if record and len(record["text"]) > LONG_TEXT:
                apart = [key, record.pop("text").encode(errors="replace")]
        self._out.effect("store", records | dict(others), *apart)
