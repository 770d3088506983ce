"""Autosave and links. An autosave is up to three lines: the present, the last edit, and what Reset returns to."""

from copy import copy
from dataclasses import replace
from typing import Final

from ..drawing.artwork import Artwork
from ..links.envelope import TooLargeError
from ..ui.page import Outbox
from ..ui.storage import Storage
from ..viewer.artwork import artwork_of
from ..viewer.document import FILE, LINK, Document, decode, encode
from ..viewer.menu import EMPTY
from ..viewer.run import Run
from ..viewer.session import Session

LONGEST_REPLAY: Final = 1.5e10  # In pairs summed: some fifteen seconds. Past it, a crowd is saved body by body.
HEAVY: Final = 200_000  # Characters. A longer autosave would cost a frame, so it waits for an edit or a pause.
SAME_START: Final = "="  # The third line has the first one's bodies, which may be megabytes.
THUMBNAIL_S: Final = 12.0


def thumbnail_of(text: str) -> Artwork:
    document = decode(text.partition("\n")[0], FILE)
    start = Run(document)
    if start.step_work * document.until > LONGEST_REPLAY / 8:  # Its first moment will have to do.
        return artwork_of(replace(document, edits=(), until=0, exposure=None), start, THUMBNAIL_S)
    return artwork_of(document, ahead_s=THUMBNAIL_S)


class Autosave:
    def __init__(self, out: Outbox, session: Session) -> None:
        self._out, self._session = out, session
        self.storage = Storage(out, "sandbox")
        self.own = False  # The scene has work in it, so it stays in storage when another is opened.
        self.saving = False  # Not for a link or a first visit that has only been watched.
        self._heavy = False
        self._paused: tuple[Run, ...] = ()  # A crowd's run, and a copy from its last pause.
        self._mark: tuple[Run | None, str] = (None, "")  # Each with its line, which seldom changes.
        self._origin: tuple[Document | None, str] = (None, "")
        self._saved: object = None

    def part(self) -> None:
        """Before the scene is replaced."""
        self.save()
        self._paused = ()
        if self.own:
            self.storage.leave()

    def start_saving(self, own: bool) -> None:
        if not self.saving:
            self._out.effect("setAddress", "")  # A reload should now bring back this work, not the link it began from.
        self.saving, self.own = True, own
        self.save()

    def resume(self, key: str) -> None:
        entry = self.storage.entries[key]
        if key == self.storage.draft and self.saving:
            return
        first, mark, last = [*entry.text.split("\n"), "", ""][:3]
        present = decode(first, FILE)
        origin = decode(last.removeprefix(SAME_START), FILE) if last else None
        if origin and last.startswith(SAME_START):
            origin = replace(origin, key=present.key, snapshot=present.snapshot)
        run, marked = Run(present), Run(decode(mark, FILE)) if mark else None
        self.part()
        self._session.open(run, origin, marked)
        self.storage.resume(key)
        self.saving, self.own = not entry.name, present.own

    def save(self, unless_heavy: bool = False) -> None:
        """`unless_heavy` spares a large scene a save for a mere change of view."""
        session, run = self._session, self._session.run
        if not self.saving:
            return
        if session.settings.paused and not run.small and not session.arriving and self._paused_at() != run.tick:
            self._paused, unless_heavy = (run, copy(run)), False
        tick = run.tick if run.small or session.exposure_layer else self._paused_at()
        state = (run, tick, session.settings, session.exposure_layer, self.own)
        if state != self._saved and not (unless_heavy and self._heavy):
            text = self.text()
            self._saved, self._heavy = state, len(text) > HEAVY
            self.storage.autosave(text)

    def text(self) -> str:
        session, mark = self._session, self._session.mark
        still = session.run if session.settings.paused else self._paused[1] if self._paused_at() else mark
        present = self._portable(still.tick) or still.moment(session.settings)
        if self._mark[0] is not mark:
            last_edit = mark.moment(session.settings) if mark.small else None
            self._mark = mark, encode(last_edit, FILE) if last_edit else ""
        origin = session.origin
        if origin.snapshot and origin.snapshot is present.snapshot:
            last = SAME_START + encode(replace(origin, key=EMPTY, snapshot=None), FILE)
        else:
            self._origin = self._origin if self._origin[0] is origin else (origin, encode(origin, FILE))
            last = self._origin[1]
        return "\n".join([encode(replace(present, own=self.own), FILE), self._mark[1], last])

    def link(self) -> str:
        session = self._session
        document = self._portable(session.run.tick if session.settings.paused else 0)
        if document is None and self._portable(0):
            raise TooLargeError(
                "This moment would take too long to replay from a link. Rewind first, to link the scene as last edited."
            )
        if document is None:
            raise TooLargeError("This scene is too large for a link: its edits would take too long to replay.")
        return encode(replace(document, own=False), LINK)

    def _paused_at(self) -> int:
        """The tick at which a crowd was last paused, or 0 if it has been edited since."""
        return self._paused[1].tick if self._paused and self._paused[0] is self._session.run else 0

    def _portable(self, tick: int) -> Document | None:
        """A crowd is kept as its recipe and its edits, to replay to this tick or to a later last edit."""
        session, run = self._session, self._session.run
        if run.small or session.exposure_layer or session.arriving:
            return session.document()
        until = max([tick, *(edit.tick for edit in run.edits[: run.done] if edit.kind != "land")])
        document = run.story(session.settings, until)
        affordable = run.work * until / max(1, run.tick) <= LONGEST_REPLAY
        return (
            replace(document, edits=tuple(edit for edit in document.edits if edit.tick <= until))
            if affordable
            else None
        )
