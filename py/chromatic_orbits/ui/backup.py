"""The saved work of every room as one file: a line that names the format, then a line of JSON for each record."""

import io
import json
import re
import time
from collections.abc import Callable
from functools import partial
from typing import Any, Final

from ..base.errors import InputError
from ..base.language import _, ngettext
from ..base.wording import listed
from ..printing.raster import Job, Step
from .jobs import JobQueue, in_parts
from .page import Outbox
from .storage import WORK, Entry, Storage, store

FORMAT: Final = "Chromatic Orbits backup"
VERSION: Final = 1
SUFFIX: Final = ".jsonl"
LARGEST: Final = 500_000_000  # Bytes.
KEY: Final = re.compile(rf"(studio|sandbox|lab|lesson|loops){WORK}[0-9a-f-]{{1,40}}")
NOUNS: Final[dict[str, Callable[[int], str]]] = {
    "studio": lambda count: ngettext("{count:,} painting", "{count:,} paintings", count),
    "sandbox": lambda count: ngettext("{count:,} scene", "{count:,} scenes", count),
    "lab": lambda count: ngettext("{count:,} script", "{count:,} scripts", count),
    "loops": lambda count: ngettext("{count:,} poster", "{count:,} posters", count),
    "lesson": lambda count: ngettext("{count:,} lesson", "{count:,} lessons", count),
}


def is_backup(data: bytes) -> bool:
    return f'"format": "{FORMAT}"'.encode() in data[:80]


class Backup:
    def __init__(self, out: Outbox, jobs: JobQueue, storage: Storage) -> None:
        self._out, self._jobs, self._storage = out, jobs, storage
        self._restoring: dict[str, Entry] = {}

    def on_back_up(self) -> None:
        self._out.effect("readStore", "write_backup", "")

    def on_write_backup(self, stored: dict[str, Any]) -> None:
        entries = _entries_in(stored)
        if not entries:
            raise InputError(_("Nothing is saved on this device yet."))
        if sum(len(entry.text) for entry in entries.values()) > 0.99 * LARGEST:
            raise InputError(
                _("Your saved work is over {largest} MB, the most that a backup holds.").format(
                    largest=LARGEST // 10**6
                )
            )
        name = f"chromatic-orbits-backup-{time.strftime('%Y-%m-%d')}{SUFFIX}"
        self._jobs.add_file(name, "application/jsonl", partial(_write, entries))

    def restore(self, data: bytes) -> None:
        self._restoring = _read(data)
        self._out.effect("readStore", "merge_backup", "")

    def on_merge_backup(self, stored: dict[str, Any]) -> None:
        """It only adds: what is here already stays as it is."""
        here = {(entry.text, entry.name) for entry in _entries_in(stored).values()}
        new = {k: e for k, e in self._restoring.items() if k not in stored and (e.text, e.name) not in here}
        store(self._out, dict(new))
        self._storage.read_all()
        self._restoring, rooms = {}, [key.partition("/")[0] for key in new]
        added = [
            noun(rooms.count(room)).format(count=rooms.count(room)) for room, noun in NOUNS.items() if room in rooms
        ]
        self._out.news = (
            _("Restored {added}.").format(added=listed(added))
            if new
            else _("Everything in that backup is here already.")
        )


def _entries_in(stored: dict[str, Any]) -> dict[str, Entry]:
    entries = {key: Entry.of(record) for key, record in stored.items() if KEY.fullmatch(key)}
    return {key: entry for key, entry in entries.items() if entry and not entry.deleted}


def _write(entries: dict[str, Entry]) -> Job[None]:
    yield Step(0.0, part=_line({"format": FORMAT, "version": VERSION, "records": len(entries)}))
    for done, (key, entry) in enumerate(entries.items()):
        for step in in_parts(_line({"key": key, **entry._asdict()})):
            yield step._replace(progress=done / len(entries))


def _line(value: dict[str, Any]) -> bytes:
    return json.dumps(value).encode() + b"\n"


def _read(data: bytes) -> dict[str, Entry]:
    if len(data) > LARGEST:
        raise InputError(_("This backup is over {largest} MB, which is the limit.").format(largest=LARGEST // 10**6))
    try:
        head, *records = (json.loads(line) for line in io.BytesIO(data) if line.strip())
        newer, expected = head["version"] > VERSION, head["records"]
        entries = {} if newer else _entries_in({record["key"]: record for record in records})
    except (ValueError, TypeError, KeyError, RecursionError):
        newer, expected, entries = False, -1, {}
    if newer:
        raise InputError(_("This backup was made by a newer version of Chromatic Orbits. Reload the page to update."))
    if len(entries) != expected:
        raise InputError(_("This backup is damaged: part of it is missing or was changed. Nothing was restored."))
    return entries
