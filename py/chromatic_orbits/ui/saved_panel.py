""" "My paintings", "My scenes" and "My scripts": the stored entries as cards, with thumbnails."""

import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any, Final

from ..base.errors import InputError
from ..drawing.artwork import Artwork
from ..export import raster
from ..export.layout import Layout
from ..export.sheet import Sheet, Size
from .jobs import JobQueue
from .page import Outbox
from .storage import Entry, Storage

THUMBNAIL: Final = Sheet(Size("Thumbnail", 360, 360), caption=False)
PAGE: Final = 12  # Cards shown at first, and added by "Show more".


class SavedPanel:
    def __init__(
        self,
        out: Outbox,
        jobs: JobQueue,
        storage: Storage,
        present: Callable[[], tuple[str, str]],
        artwork: Callable[[str], Artwork] | None,
    ) -> None:
        """`present` gives the text of what is on the stage, and a name for it. `artwork` reads such a text."""
        self._out, self._jobs, self._storage, self._present, self._artwork = out, jobs, storage, present, artwork
        self._cards: list[dict[str, Any]] = []
        self._pictured: set[str] = set()
        self._shown, self._in_sight = PAGE, False
        self._deleted: list[Entry] = []

    def refresh(self) -> None:
        """Called while the section is in sight."""
        newest = sorted(self._storage.entries.items(), key=lambda item: -item[1].saved)[: self._shown]
        self._cards = [self._card(key, entry) for key, entry in newest]
        for key in self._pictured.difference(key for key, _ in newest):  # Each autosave replaces an entry.
            self._pictured.remove(key)
            self._jobs.cancel(key)
        for key, entry in newest:
            if self._artwork and key not in self._pictured:
                self._pictured.add(key)
                with suppress(InputError):  # Opening it will say what is wrong.
                    layout = Layout(self._artwork(entry.text), THUMBNAIL)
                    self._jobs.add(key, partial(raster.picture, layout), partial(self._out.effect, "showPicture", key))

    def on_sight(self, names: list[str]) -> None:
        if "mine" in names and not self._in_sight:
            self._out.effect("readStore")  # Another tab may have saved since.
        self._in_sight = "mine" in names

    def on_keep(self, value: str) -> None:
        text, name = self._present()
        self._storage.keep(text, value.strip() or name)
        self._out.news = "Kept on this device."

    def on_rename(self, key: str, value: str) -> None:
        self._storage.rename(key, value)

    def on_delete(self, key: str) -> None:
        if entry := self._storage.remove(key):
            self._deleted.append(entry)

    def on_undelete(self) -> None:
        if self._deleted:
            self._storage.restore(self._deleted.pop())

    def on_show_more(self) -> None:
        self._shown += PAGE

    def view(self) -> dict[str, Any]:
        return {
            "shelf": self._cards,
            "shelfHasMore": len(self._storage.entries) > self._shown,
            "deleted": bool(self._deleted),
        }

    def _card(self, key: str, entry: Entry) -> dict[str, Any]:
        saved = time.localtime(entry.saved)
        when = f"{saved.tm_mday} {time.strftime('%b %Y, %H:%M', saved)}"
        label = entry.name or f"the draft of {when}"
        return {
            "key": key,
            "name": entry.name,
            "when": "On the stage now" if key == self._storage.draft else when,
            "open": f"Open {label}",
            "delete": f"Delete {label}",
        }
