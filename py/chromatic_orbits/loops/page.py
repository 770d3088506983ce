"""The page that makes the poster of a date."""

from dataclasses import replace
from datetime import timedelta
from typing import Any, Final

from ..base.errors import InputError
from ..base.language import _
from ..drawing.artwork import Artwork, Replay
from ..drawing.camera import Camera
from ..drawing.look import Look
from ..links.addresses import fragment_in
from ..scenes import ephemeris
from ..ui.autosave import Record
from ..ui.document_page import STAGE, DocumentPage
from ..ui.look_controls import LookControls, needs_repaint
from ..ui.storage import Entry
from .artwork import DIAL, artwork_of
from .document import Loops, between, link_to, loops_at

CAMERA: Final = Camera(0.0, 0.0, 2.16 * DIAL)
SATURNS_YEAR: Final = timedelta(days=10_759)  # What a first visit shows.
PAINTING_S: Final = 3.0
TOLERANCE: Final = 0.05


class LoopsPage(DocumentPage[Loops]):
    def __init__(self) -> None:
        super().__init__("loops")
        today = ephemeris.today().date()
        self.loops = Loops(max(today - SATURNS_YEAR, ephemeris.FIRST.date()), today)
        self.parts.append(LookControls(lambda: self.loops.look, self._restyle))
        self._replay: Replay | None = None  # None until the stage has been wiped for these loops.
        self._painted = 0.0  # The part that is on the stage.

    def document(self) -> Loops:
        return self.loops

    def revert(self, document: Loops) -> None:
        if (document.first, document.last) != (self.loops.first, self.loops.last):
            self._replay, self._painted = None, 0.0
        elif needs_repaint(self.loops.look, document.look):
            self._replay = None
        self.loops = document

    def encode(self, document: Loops) -> Record:
        return link_to(document), {}

    def open_entry(self, entry: Entry) -> None:
        self._open(loops_at(entry.text))

    def open_address(self, fragment: str) -> None:
        self._open(loops_at(fragment), fragment)

    def open_file(self, data: bytes, name: str) -> None:
        if not (fragment := fragment_in(data)):
            raise InputError(_("This file has no link in it. Open a PNG that was exported with its link."))
        self._open(loops_at(fragment))

    def open_first_visit(self, shown: int) -> None:
        self._open(self.loops)

    def title(self) -> str:
        return artwork_of(self.loops).title

    def thumbnail(self, entry: Entry) -> Artwork:
        return artwork_of(loops_at(entry.text))

    def artwork(self) -> Artwork:
        return artwork_of(self.loops, titled=bool(self.export_panel.sheet.title))

    def link(self) -> str:
        return link_to(self.loops)

    def on_days(self, value: dict[str, str]) -> None:
        self.revert(between(value["first"], value["last"], self.loops.look))

    def repaint(self, surface: str) -> None:
        self._replay = None

    def moving(self) -> bool:
        return self.stale or self._painted < 1

    def frame(self, elapsed_s: float) -> None:
        drawing, look = self.out.drawing(STAGE), self.loops.look
        if not self._replay:
            self._replay = artwork_of(self.loops).replay(TOLERANCE)
            drawing.wipe(CAMERA, look)
        self._painted = 1.0 if self.calm else min(1.0, self._painted + elapsed_s / PAINTING_S)
        for batch, _part in self._replay.run_to(self._painted):
            drawing.ink(batch)
        drawing.develop(look.tone(self._replay.load))
        drawing.begin()
        drawing.look_through(CAMERA)
        self._replay.draw_bodies(drawing)

    def settle(self) -> None:
        if "poster" in self.in_sight:
            self.export_panel.refresh_preview(self.loops)
        super().settle()

    def view(self) -> dict[str, Any]:
        return {"title": self.title(), "firstDay": str(self.loops.first), "lastDay": str(self.loops.last)}

    def _restyle(self, look: Look) -> None:
        self.revert(replace(self.loops, look=look))

    def _open(self, loops: Loops, fragment: str = "") -> None:
        self.leave(fragment)
        self.revert(loops)
