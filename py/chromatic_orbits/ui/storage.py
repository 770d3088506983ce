"""A room's records in the browser's storage. docs/formats.md describes them.

A record is never written over: a save makes a new key and retires the old one, unless another tab is showing that.
"""

import os
import time
from itertools import count
from typing import Any, Final, NamedTuple

from .page import Outbox

WORK: Final = "/work/"
LONG_TEXT: Final = 200_000  # Characters. More is stored as bytes, which the page's thread need not parse.
DELETED_KEPT_S: Final = 30 * 24 * 3600


class Entry(NamedTuple):
    text: str  # The document, in its room's format.
    name: str  # Empty for a draft. A named entry never changes.
    saved: float  # Seconds since 1970.
    details: dict[str, Any]  # What the text leaves out: the sheet, the moment, when it was deleted.

    @classmethod
    def of(cls, record: Any) -> "Entry | None":
        """None for a record that is not ours, or is damaged."""
        if not isinstance(record, dict):
            return None
        text, name, saved, details = (record.get(field) for field in cls._fields)
        if not (isinstance(text, str) and isinstance(name, str) and isinstance(saved, int | float)):
            return None
        return cls(text, name, saved if 0 < saved < 2**32 else 0, details if isinstance(details, dict) else {})

    @property
    def deleted(self) -> float:
        """When, or 0."""
        when = self.details.get("deleted", 0)
        return when if isinstance(when, int | float) else 0


def store(out: Outbox, records: dict[str, Any], retired: str | None = None) -> None:
    """In one transaction. None deletes."""
    long_texts: list[Any] = []
    for key, record in records.items():
        if isinstance(record, Entry):
            records[key] = record = record._asdict()
            if len(record["text"]) > LONG_TEXT:
                long_texts += [key, record.pop("text").encode(errors="replace")]
    out.effect("store", records, retired, *long_texts)


class Storage:
    def __init__(self, out: Outbox, room: str) -> None:
        self._out, self._room, self._current_key = out, room, f"{room}/current"
        self.entries: dict[str, Entry] = {}  # Those that have been read or written here.
        self.current: str | None = None  # What a bare visit reopens.
        self._cards: dict[str, str] = {}
        self._card_numbers = count()
        self._written: dict[str, Entry | None] = {}  # Since the last request to read.

    @property
    def kept(self) -> dict[str, Entry]:
        """Those that are not deleted, the newest first."""
        return dict(sorted(((k, e) for k, e in self.entries.items() if not e.deleted), key=lambda item: -item[1].saved))

    def load(self, stored: dict[str, Any]) -> None:
        """Add some records. Damaged ones stay in storage untouched."""
        found = {key: Entry.of(record) for key, record in stored.items() if key.startswith(self._room + WORK)}
        self.entries |= {key: entry for key, entry in found.items() if entry}
        current = stored.get(self._current_key)
        self.current = current if isinstance(current, str) and current in self.kept else None

    def read_all(self) -> None:
        self._written = {}
        self._out.effect("readStore", "stored", f"{self._room}/")

    def on_stored(self, stored: dict[str, Any]) -> None:
        """All of the room's records, as they were when they were asked for."""
        self.entries = {}
        self.load(stored)
        self.entries = {key: entry for key, entry in (self.entries | self._written).items() if entry}
        self._cards = {key: card for key, card in self._cards.items() if key in self.entries}
        expired = [key for key, entry in self.entries.items() if 0 < entry.deleted < time.time() - DELETED_KEPT_S]
        if expired:
            self._write(dict.fromkeys(expired))

    def new_series(self) -> str:
        """The start that the keys of one draft's saves share."""
        return self._room + WORK + os.urandom(6).hex()

    def newest(self, start: str) -> str | None:
        """The latest key that starts so."""
        return next((key for key in self.kept if start and key.startswith(start)), None)

    def card_of(self, key: str) -> str:
        """A name for an entry that lasts through its saves, so that its card stays put under a pointer."""
        if key not in self._cards:  # Not the key itself, which lives on beside its successor if another tab holds it.
            self._cards[key] = f"card-{next(self._card_numbers)}"
        return self._cards[key]

    def save(self, entry: Entry, series: str, retired: str | None) -> str:
        """Store it as the current one, and return its key."""
        self.current = key = self._key_after(retired, series)
        self._write({key: entry}, retired, pointing=True)
        return key

    def replace(self, key: str, entry: Entry) -> str:
        """As the user asked, so whether or not another tab is showing it. Return the new key."""
        new_key, pointing = self._key_after(key, key.partition("-")[0]), self.current == key
        self.current = new_key if pointing else self.current
        self._write({key: None, new_key: entry}, pointing=pointing)
        return new_key

    def point_at(self, key: str | None) -> None:
        self.current = key
        self._write({}, pointing=True)

    def _key_after(self, old: str | None, series: str) -> str:
        key = f"{series}-{os.urandom(4).hex()}"
        if old in self._cards:
            self._cards[key] = self._cards.pop(old)
        return key

    def _write(self, entries: dict[str, Entry | None], retired: str | None = None, pointing: bool = False) -> None:
        changes = entries | ({retired: None} if retired else {})
        self.entries = {key: entry for key, entry in (self.entries | changes).items() if entry}
        # Only the last few can still be on their way.
        self._written = dict([*(self._written | changes).items()][-16:])
        store(self._out, entries | ({self._current_key: self.current} if pointing else {}), retired)
