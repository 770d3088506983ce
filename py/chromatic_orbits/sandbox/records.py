"""A scene as it is stored and as it is linked. docs/formats.md describes both."""

from dataclasses import replace
from typing import Final

from ..base.language import _
from ..drawing.artwork import Artwork
from ..links.envelope import TooLargeError
from ..viewer.artwork import artwork_of
from ..viewer.document import FILE, LINK, Document, decode, encode
from ..viewer.menu import EMPTY
from ..viewer.run import Run
from ..viewer.settings import Settings
from ..viewer.simulation import Simulation

LONGEST_REPLAY: Final = 1.5e10  # In pairs summed: some fifteen seconds.
SAME_START: Final = "="  # The third line has the first one's bodies, which may be megabytes.
THUMBNAIL_S: Final = 12.0


class RecordWriter:
    """Writes three lines: the present, the last edit, and what Reset returns to. The last two seldom change."""

    def __init__(self) -> None:
        self._mark: tuple[Run | None, str] = (None, "")
        self._origin: tuple[Document | None, str] = (None, "")

    def text(self, simulation: Simulation, settings: Settings) -> str:
        run, mark, origin = simulation.run, simulation.mark, simulation.origin
        present = simulation.document(settings)
        marks_the_present = simulation.mark_pending or (not simulation.opening and mark.system.t == run.system.t)
        if not marks_the_present and self._mark[0] is not mark:
            self._mark = mark, encode(mark.saved(Settings()), FILE)
        if origin.snapshot and origin.snapshot is present.snapshot:
            last = SAME_START + encode(replace(origin, key=EMPTY, snapshot=None), FILE)
        else:
            self._origin = self._origin if self._origin[0] is origin else (origin, encode(origin, FILE))
            last = self._origin[1]
        return "\n".join([encode(present, FILE), "" if marks_the_present else self._mark[1], last])


def read_record(text: str) -> tuple[Run, Document | None, Run | None]:
    """What `Session.open` takes."""
    first, mark, last = [*text.split("\n"), "", ""][:3]
    present = decode(first, FILE)
    origin = decode(last.removeprefix(SAME_START), FILE) if last else None
    if origin and last.startswith(SAME_START):
        origin = replace(origin, key=present.key, snapshot=present.snapshot)
    return Run(present), origin, Run(decode(mark, FILE)) if mark else None


def thumbnail_of(text: str) -> Artwork:
    document = decode(text.partition("\n")[0], FILE)
    start = Run(document)
    if start.step_work * (document.until - start.tick) > LONGEST_REPLAY / 8:  # Its first moment will have to do.
        return artwork_of(start.recipe(document.settings, start.tick), start, THUMBNAIL_S)
    return artwork_of(document, ahead_s=THUMBNAIL_S)


def link_to(simulation: Simulation, settings: Settings) -> str:
    """A few bodies fit in a link as they are. A crowd goes as its recipe: at its last edit, unless it is paused."""
    run = simulation.run
    if run.small or simulation.layer or simulation.opening:
        return encode(replace(simulation.document(settings), checkpoint=None), LINK)
    last_edit = max([0, *(edit.tick for edit in run.edits[: run.done] if edit.kind != "land")])
    until, work_per_tick = run.tick if settings.paused else last_edit, run.work / max(1, run.tick)
    if work_per_tick * last_edit > LONGEST_REPLAY:
        raise TooLargeError(_("This scene is too large for a link: its edits would take too long to replay."))
    if work_per_tick * until > LONGEST_REPLAY:
        raise TooLargeError(
            _("This moment would take too long to replay from a link. Rewind first, to link the scene as last edited.")
        )
    return encode(run.recipe(settings, until), LINK)
