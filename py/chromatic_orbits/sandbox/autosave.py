"""Autosave and links. An autosave is up to three lines: the present, the last edit, and what Reset returns to."""

from copy import copy
from dataclasses import replace
from typing import Final

from ..drawing.artwork import Artwork
from ..links.envelope import TooLargeError
from ..ui.page import Outbox
from ..ui.storage import Shelf
from ..viewer.artwork import artwork_of
from ..viewer.document import FILE, LINK, Setup, decode, encode
from ..viewer.menu import EMPTY
from ..viewer.run import Run
from ..viewer.session import Desk

LONGEST_REPLAY: Final = 1.5e10  # In pairs summed: some fifteen seconds. Past it, a crowd is saved body by body.
HEAVY: Final = 200_000  # Characters. A longer autosave would cost a frame, so it waits for an edit or a pause.
SAME_START: Final = "="  # The third line has the first one's bodies, which may be megabytes.
THUMBNAIL_S: Final = 12.0


def thumbnail_of(text: str) -> Artwork:
    setup = decode(text.partition("\n")[0], FILE)
    start = Run(setup)
    if start.step_work * setup.until > LONGEST_REPLAY / 8:  # Its first moment will have to do.
        return artwork_of(replace(setup, deeds=(), until=0, exposure=None), start, THUMBNAIL_S)
    return artwork_of(setup, ahead_s=THUMBNAIL_S)


class Keeper:
    def __init__(self, out: Outbox, desk: Desk) -> None:
        self._out, self._desk = out, desk
        self.shelf = Shelf(out, "sandbox")
        self.own = False  # The scene has work in it, so it stays on the shelf when another is opened.
        self.saving = False  # Not for a link or a first visit that has only been watched.
        self._heavy = False
        self._paused: tuple[Run, ...] = ()  # A crowd's run, and a copy from its last pause.
        self._mark: tuple[Run | None, str] = (None, "")  # Each with its line, which seldom changes.
        self._origin: tuple[Setup | None, str] = (None, "")
        self._saved: object = None

    def part(self) -> None:
        """Before the scene is replaced."""
        self.save()
        self._paused = ()
        if self.own:
            self.shelf.leave()

    def start_saving(self, own: bool) -> None:
        if not self.saving:
            self._out.effect("setAddress", "")  # A reload should now bring back this work, not the link it began from.
        self.saving, self.own = True, own
        self.save()

    def resume(self, key: str) -> None:
        entry = self.shelf.entries[key]
        if key == self.shelf.draft and self.saving:
            return
        first, mark, last = [*entry.text.split("\n"), "", ""][:3]
        present = decode(first, FILE)
        origin = decode(last.removeprefix(SAME_START), FILE) if last else None
        if origin and last.startswith(SAME_START):
            origin = replace(origin, key=present.key, snapshot=present.snapshot)
        run, marked = Run(present), Run(decode(mark, FILE)) if mark else None
        self.part()
        self._desk.open(run, origin, marked)
        self.shelf.resume(key)
        self.saving, self.own = not entry.name, present.own

    def save(self, unless_heavy: bool = False) -> None:
        """`unless_heavy` spares a large scene a save for a mere change of view."""
        desk, run = self._desk, self._desk.run
        if not self.saving:
            return
        if desk.settings.paused and not run.small and not desk.arriving and self._paused_at() != run.tick:
            self._paused, unless_heavy = (run, copy(run)), False
        tick = run.tick if run.small or desk.darkroom else self._paused_at()
        state = (run, tick, desk.settings, desk.darkroom, self.own)
        if state != self._saved and not (unless_heavy and self._heavy):
            text = self.text()
            self._saved, self._heavy = state, len(text) > HEAVY
            self.shelf.autosave(text)

    def text(self) -> str:
        desk, mark = self._desk, self._desk.mark
        still = desk.run if desk.settings.paused else self._paused[1] if self._paused_at() else mark
        present = self._portable(still.tick) or still.moment(desk.settings)
        if self._mark[0] is not mark:
            last_edit = mark.moment(desk.settings) if mark.small else None
            self._mark = mark, encode(last_edit, FILE) if last_edit else ""
        origin = desk.origin
        if origin.snapshot and origin.snapshot is present.snapshot:
            last = SAME_START + encode(replace(origin, key=EMPTY, snapshot=None), FILE)
        else:
            self._origin = self._origin if self._origin[0] is origin else (origin, encode(origin, FILE))
            last = self._origin[1]
        return "\n".join([encode(replace(present, own=self.own), FILE), self._mark[1], last])

    def link(self) -> str:
        desk = self._desk
        setup = self._portable(desk.run.tick if desk.settings.paused else 0)
        if setup is None and self._portable(0):
            raise TooLargeError(
                "This moment would take too long to replay from a link. Rewind first, to link the scene as last edited."
            )
        if setup is None:
            raise TooLargeError("This scene is too large for a link: its edits would take too long to replay.")
        return encode(replace(setup, own=False), LINK)

    def _paused_at(self) -> int:
        """The tick at which a crowd was last paused, or 0 if it has been edited since."""
        return self._paused[1].tick if self._paused and self._paused[0] is self._desk.run else 0

    def _portable(self, tick: int) -> Setup | None:
        """A crowd is kept as its recipe and its edits, to replay to this tick or to a later last edit."""
        desk, run = self._desk, self._desk.run
        if run.small or desk.darkroom or desk.arriving:
            return desk.setup()
        until = max([tick, *(deed.tick for deed in run.deeds[: run.done] if deed.kind != "land")])
        setup = run.story(desk.settings, until)
        affordable = run.work * until / max(1, run.tick) <= LONGEST_REPLAY
        return replace(setup, deeds=tuple(deed for deed in setup.deeds if deed.tick <= until)) if affordable else None
