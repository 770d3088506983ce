"""The lessons that are being written on this device. Each change is stored at once."""

import time
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, Final

from ..base.errors import InputError
from ..base.language import _
from ..links.lesson import Lesson, decode, encode
from ..ui.page import Outbox
from ..ui.storage import Entry, Storage

ROOM: Final = "lesson"


@dataclass(eq=False)
class LessonDraft:
    series: str
    key: str = ""  # The record that holds it.
    lesson: Lesson = field(default_factory=Lesson)


class LessonDrafts:
    def __init__(self, out: Outbox) -> None:
        self._storage = Storage(out, ROOM)
        self.open = self.new()
        self._known: list[LessonDraft] = []  # So that Undo and the menu mean the same draft.

    def new(self) -> LessonDraft:
        return LessonDraft(self._storage.new_series())

    def load(self, stored: dict[str, Any]) -> None:
        """Go on with the last one, unless the one that is open is still stored."""
        self._storage.on_stored(stored)
        if self._storage.current and self.open.key not in self._storage.entries:
            with suppress(InputError):  # Choosing it from the menu will say what is wrong.
                self.open = self._draft_at(self._storage.current)

    def chosen(self, card: str) -> LessonDraft:
        keys = (key for key in self._storage.entries if self._storage.card_of(key) == card)
        return self._draft_at(key) if (key := next(keys, "")) else self.new()

    def holding(self, lesson: Lesson) -> LessonDraft:
        """The draft that is just this lesson, or else a new one."""
        text = encode(lesson)
        key = next((key for key, entry in self._storage.kept.items() if entry.text == text), "")
        return self._draft_at(key) if key else self.new()

    def set(self, draft: LessonDraft, lesson: Lesson) -> None:
        """Open a draft, with this in it. An empty lesson deletes it, and its record stays for 30 days."""
        storage, old = self._storage, self._storage.entries.get(draft.key)
        if lesson != Lesson() and (not old or old.deleted or lesson != draft.lesson):
            entry = Entry(encode(lesson), "", time.time(), {"title": lesson.title})
            draft.key = storage.save(entry, draft.series, draft.key or None)
        elif lesson == Lesson() and old and not old.deleted:
            draft.key = storage.replace(draft.key, old._replace(details=old.details | {"deleted": time.time()}))
        else:
            storage.point_at(draft.key or None)
        self.open, draft.lesson = draft, lesson
        self._known += [] if draft in self._known else [draft]

    def view(self) -> dict[str, Any]:
        storage = self._storage
        entries = sorted(storage.entries.items(), key=lambda item: (bool(item[1].deleted), -item[1].saved))
        return {
            "lessonDrafts": [
                *({"key": storage.card_of(key), "name": _name_of(entry)} for key, entry in entries),
                {"key": "new", "name": _("A new lesson")},
            ],
            "lessonDraft": storage.card_of(self.open.key) if self.open.key in storage.kept else "new",
        }

    def _draft_at(self, key: str) -> LessonDraft:
        draft = next((each for each in (self.open, *self._known) if each.key == key), None) or self.new()
        draft.key, draft.lesson = key, decode(self._storage.entries[key].text)
        return draft


def _name_of(entry: Entry) -> str:
    title = str(entry.details.get("title", "")).strip() or _("Untitled lesson")
    return _("{title} (deleted)").format(title=title) if entry.deleted else title
