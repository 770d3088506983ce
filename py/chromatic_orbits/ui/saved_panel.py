""" "My paintings", "My scenes" and "My scripts": the stored entries as cards, with thumbnails."""

import time
from contextlib import suppress
from functools import partial
from typing import Any, Final, Protocol

from ..base.errors import InputError
from ..base.language import _, local_date
from ..base.wording import tidy_title
from ..drawing.artwork import Artwork
from ..printing import raster
from ..printing.layout import Layout
from ..printing.sheet import Sheet, Size
from .autosave import Autosave
from .jobs import JobQueue
from .page import Outbox
from .storage import Entry, Storage
from .undo import Change, UndoHistory

THUMBNAIL: Final = Sheet(Size("Thumbnail", 360, 360), caption=False)
PAGE: Final = 12  # Cards shown at first, and added by "Show more".


class Room(Protocol):
    def title(self) -> str: ...
    def describe(self, entry: Entry) -> dict[str, Any]: ...
    def thumbnail(self, entry: Entry) -> Artwork | None: ...
    def on_save(self) -> None: ...


class SavedPanel:
    def __init__(
        self, out: Outbox, jobs: JobQueue, storage: Storage, autosave: Autosave, history: UndoHistory, room: Room
    ) -> None:
        self._out, self._jobs, self._storage = out, jobs, storage
        self._autosave, self._history, self._room = autosave, history, room
        self._pictured: dict[str, str] = {}  # The text that each card's picture shows.
        self._shown, self._in_sight = PAGE, False

    def key_of(self, card: str) -> str | None:
        return next((key for key in self._storage.entries if card in (key, self._storage.card_of(key))), None)

    def refresh(self) -> None:
        """Called while the section is in sight."""
        cards = {self._storage.card_of(key): entry for key, entry in self._listed()}
        for card in self._pictured.keys() - cards.keys():
            del self._pictured[card]
            self._jobs.cancel(card)
        for card, entry in cards.items():
            if self._pictured.get(card) != (shown := f"{entry.saved}{entry.text[-8:]}"):
                self._pictured[card] = shown
                self._jobs.add(card, partial(self._paint, entry), partial(self._show_picture, card))

    def on_sight(self, names: list[str]) -> None:
        if "mine" in names and not self._in_sight:
            self._storage.read_all()  # Another tab may have saved since.
        self._in_sight = "mine" in names

    def on_keep(self, value: str) -> None:
        self._autosave.claim()
        self._autosave.draft.state = None  # A record of its own, even if this is a named one, unchanged.
        self._room.on_save()
        self._amend(self._autosave.draft.key, name=value.strip() or self._room.title())
        self._out.effect("resetForm", "keep")
        self._out.news = _("Kept on this device.")

    def on_rename(self, key: str, value: str) -> None:
        self._amend(key, name=value)

    def on_delete(self, key: str) -> None:
        self._amend(key, deleted=time.time())
        self._out.news = _("Deleted. It can be brought back for 30 days.")

    def on_undelete(self) -> None:
        if deleted := self._deleted():
            self._amend(max(deleted)[1], deleted=0)

    def on_show_more(self) -> None:
        self._shown += PAGE

    def view(self) -> dict[str, Any]:
        return {
            "saved": [self._card(key, entry) for key, entry in self._listed()] if self._pictured else [],
            "savedHasMore": len(self._storage.kept) > self._shown,
            "deleted": bool(self._deleted()),
        }

    def _amend(self, card: str, **changes: Any) -> None:
        if key := self.key_of(card):
            card = self._storage.card_of(key)
            self._room.on_save()  # So that the card on the stage is kept at the moment shown.
            self._history.record(self._label(card, **changes))

    def _label(self, card: str, name: str | None = None, deleted: float | None = None) -> Change:
        """Set an entry's name, or when it was deleted."""
        if not (key := self.key_of(card)):
            return Change(partial(self._label, card))
        old = self._storage.entries[key]
        details = {field: value for field, value in old.details.items() if field != "unedited"}
        details |= {} if deleted is None else {"deleted": deleted}
        new = old._replace(name=old.name if name is None else tidy_title(name), details=details)
        self._autosave.follow(key, self._storage.replace(key, new))
        return Change(partial(self._label, card, old.name, old.deleted))

    def _listed(self) -> list[tuple[str, Entry]]:
        return list(self._storage.kept.items())[: self._shown]

    def _deleted(self) -> list[tuple[float, str]]:
        return [(entry.deleted, key) for key, entry in self._storage.entries.items() if entry.deleted]

    def _paint(self, entry: Entry) -> raster.Job[bytes]:
        with suppress(InputError):  # Opening it will say what is wrong.
            if artwork := self._room.thumbnail(entry):
                return (yield from raster.picture(Layout(artwork, THUMBNAIL)))
        return b""

    def _show_picture(self, card: str, image: bytes) -> None:
        if image:
            self._out.effect("showPicture", card, image)

    def _card(self, key: str, entry: Entry) -> dict[str, Any]:
        saved = time.localtime(entry.saved)
        when = f"{local_date(*saved[:3], short=True)}, {time.strftime('%H:%M', saved)}"
        label = entry.name or _("the draft of {when}").format(when=when)
        return {
            "key": self._storage.card_of(key),
            "name": entry.name,
            "untitled": _("Untitled"),
            "when": _("On the stage now") if key == self._autosave.draft.key else when,
            "open": _("Open {work}").format(work=label),
            "delete": _("Delete {work}").format(work=label),
        } | self._room.describe(entry)
