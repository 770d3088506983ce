"""Autosave and links. An autosave is up to three lines: the present, the last edit, and what Reset returns to."""

from dataclasses import replace
from typing import Final

from ...drawing.artwork import Artwork
from ...physics.limits import LARGEST
from ...replay.envelope import TooLargeError
from ...sandbox.artwork import artwork_of
from ...sandbox.repertoire import EMPTY
from ...sandbox.run import Run
from ...sandbox.setup import FILE, LINK, Setup, decode, encode
from ..room import Outbox
from ..shelf import Shelf
from .desk import Desk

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
        self.heavy = False
        self._mark: tuple[Run | None, str] = (None, "")  # Each with its line, which seldom changes.
        self._origin: tuple[Setup | None, str] = (None, "")
        self._saved: object = None

    def part(self) -> None:
        """Before the scene is replaced."""
        self.save()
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

    def save(self) -> None:
        desk = self._desk
        state = (
            desk.run,
            desk.run.tick if desk.run.small or desk.darkroom else 0,
            desk.settings,
            desk.darkroom,
            self.own,
        )
        if self.saving and state != self._saved:
            text = self.text()
            self._saved, self.heavy = state, len(text) > HEAVY
            self.shelf.autosave(text)

    def text(self) -> str:
        desk, mark = self._desk, self._desk.mark
        present = self._portable() or mark.moment(desk.settings)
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
        setup = self._portable()
        if setup is None:
            raise TooLargeError("This scene is too large for a link: its edits would take too long to replay.")
        return encode(replace(setup, own=False), LINK)

    def _portable(self) -> Setup | None:
        """A crowd is kept as its recipe and its edits, and so comes back as it was at the last of them."""
        desk, run = self._desk, self._desk.run
        motion = (run.system.t, *run.system.x, *run.system.y, *run.system.vx, *run.system.vy) if run.small else ()
        if max(map(abs, motion), default=0.0) > LARGEST:  # No reader would take it, so the last edit stands in.
            return desk.mark.moment(replace(desk.settings, x=0.0, y=0.0))
        if run.small or desk.darkroom or desk.arriving:
            return desk.setup()
        edits = [deed for deed in run.deeds[: run.done] if deed.kind != "land"]
        until = edits[-1].tick if edits else 0
        setup = run.story(desk.settings, until)
        affordable = run.work * until / max(1, run.tick) <= LONGEST_REPLAY
        return replace(setup, deeds=tuple(deed for deed in setup.deeds if deed.tick <= until)) if affordable else None
