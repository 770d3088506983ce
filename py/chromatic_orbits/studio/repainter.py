"""Keeps the stage's ink true to the log: while it plays, as a painting arrives, and after a resize or a scrub."""

from collections.abc import Iterator
from math import exp
from typing import Final

from ..drawing.display_list import DisplayList
from ..drawing.look import Look
from ..drawing.segments import SegmentBuffer
from ..ui.look_controls import needs_repaint
from .document import Document, document_of
from .painting import TICKS_PER_S, Command, Kind, Painting
from .playback import INKED_SLICE, Playback, segment_buffer_for
from .sun import CAMERA

TOLERANCE: Final = 0.06  # World units: a seventh of a device pixel on a large screen.
# A painting arrives at an even pace that would take this long, and slows to real time near its end.
ARRIVAL_S: Final = 2.0
COMPOSITION_ARRIVAL_S: Final = 1.0  # The same for a composition.
FAST_FORWARD_S: Final = 0.5
SETTLING: Final = 0.15  # The time constant of the slowing, as a part of those.
AT_ONCE: Final = 16 * INKED_SLICE  # This much work can be finished inside one event.
FINE_SLICES: Final = 4  # For each frame of a repaint. One that needs more starts with a coarse picture.
COARSE_SLICES: Final = 60
COARSE_TOLERANCE: Final = 1.2
COARSE_DETAIL: Final = 0.3
DISSOLVE_S: Final = 0.8
DISSOLVE_PER_S: Final = 6.0
FADED_LOAD: Final = 1.0  # So little ink cannot be seen.


class Repainter:
    def __init__(self) -> None:
        self.open(document_of(Painting()))

    def open(self, document: Document, shown: int = 0, seconds: float = ARRIVAL_S) -> None:
        """Start on a painting, which then arrives stroke by stroke from the tick `shown`."""
        self.seed, self.look, self.jump, self.name = document.seed, document.look, document.jump, document.name
        self.live = Playback(Painting(self.seed, document.commands))
        self.target = document.moment  # Where the live studio should be.
        self.length = document.length
        self._segment_buffer = segment_buffer_for(TOLERANCE)
        self._heaviest, self._dissolving_s = 0, 0.0
        self._travel_in(seconds)
        self._drawing = DisplayList("")
        self._repainting: Iterator[bool] | None = self._arrive(shown)
        self._seeking = False

    @property
    def document(self) -> Document:
        return Document(self.seed, self.live.commands, self.look, self.target, self.length, self.jump, self.name)

    @property
    def painting(self) -> Painting:
        """What the stage shows, or is about to."""
        return self.document.painting

    @property
    def behind(self) -> bool:
        return self.live.tick < self.target

    @property
    def busy(self) -> bool:
        return self.behind or self._repainting is not None or self._dissolving_s > 0

    @property
    def finished(self) -> bool:
        """Every pen has lifted and the log has no more, so time stops."""
        studio = self.live.studio
        return studio.tick == self.length and studio.still and not (studio.fading and self.load > FADED_LOAD)

    @property
    def load(self) -> float:
        return self._segment_buffer.load

    def give(self, *commands: Command) -> None:
        """Stamp commands with the tick shown, and drop whatever the log held beyond it."""
        # Undo goes back in time to a picture that had stopped, or was about to, so that it stops there again.
        stopped = self.finished or self.target == self.live.studio.composition.ticks
        kept = self.live.commands if self.length == self.target else self.painting.commands
        self.live.commands = (*kept, *(command._replace(tick=self.target) for command in commands))
        self.jump = self.jump if self.length == self.target and not stopped else object()
        self.length = self.target
        if self.behind:
            self.finish_arrival()
        else:
            self.live.run_to(self.target, self._segment_buffer)

    def lift_composition(self) -> None:
        """Take its pens away if it has just finished, so that they add no afterglow to what comes next."""
        studio, lift = self.live.studio, Command(self.target, Kind.LIFT)
        if self.length == self.target == studio.composition.ticks > 0 and lift not in self.live.commands:
            self.live.commands += (lift,)

    def revise(self, painting: Painting) -> None:
        """Show a changed log at once."""
        moment = painting.end if self.target == self.length else min(self.target, painting.end)
        self.jump, self.length = self.jump if painting.end == self.length else object(), painting.end
        self.seek(painting.commands, moment)

    def dissolve(self, commands: tuple[Command, ...], at_once: bool) -> None:
        """Start an empty sky under the ink that is there, which fades away."""
        segment_buffer = self._segment_buffer
        self.open(Document("", commands, self.look, 0, 0, object()))
        if not at_once:
            self._segment_buffer, self._repainting, self._dissolving_s = segment_buffer, None, DISSOLVE_S

    def finish_arrival(self) -> None:
        """Stop pacing an arrival. A light one ends here and now."""
        self._pace = float("inf")
        if not self.behind or self._seeking:
            return
        work = (self.target - self.live.tick) * len(self.live.studio.table) + self.painting.cost()
        if work <= AT_ONCE:
            self.live.run_to(self.target, self._segment_buffer)

    def fast_forward(self, ticks: int) -> None:
        self.target += ticks
        self.length, self.jump = max(self.length, self.target), object()
        self._travel_in(FAST_FORWARD_S)

    def scrub(self, tick: int) -> None:
        self.jump = object()
        self.seek(self.live.commands, max(0, min(tick, self.length)))

    def rewind(self) -> None:
        """To watch it again, which changes nothing that Undo need take back."""
        self.seek(self.live.commands, 0)

    def restyle(self, look: Look) -> None:
        before, self.look = self.look, look
        if needs_repaint(before, look):
            self.repaint()

    def revert(self, document: Document) -> None:
        """Time goes back only if the change was one of time."""
        jumped, self.jump = document.jump is not self.jump, document.jump
        if jumped or document.commands != self.live.commands:
            self.seed, self.look, self.name = document.seed, document.look, document.name
            self.length = document.length if jumped else max(self.length, document.length)
            last = document.commands[-1].tick if document.commands else 0
            self.seek(document.commands, document.moment if jumped else max(self.target, last))
        else:
            self.restyle(document.look)

    def seek(self, commands: tuple[Command, ...], tick: int) -> None:
        """Show another moment, or another log."""
        self._heaviest = max(self._heaviest, self.live.work)
        self.live = Playback(Painting(self.seed, commands))
        self.target, self._seeking, self._dissolving_s = tick, True, 0.0
        self._repainting = self._repaint(self.live)

    def repaint(self) -> None:
        self._dissolving_s = 0.0
        if not self.behind:
            self._repainting = self._repaint(self._twin())
        elif self._seeking:
            self.seek(self.live.commands, self.target)
        else:
            shown, self.live, self._segment_buffer = self.live.tick, self._twin(), segment_buffer_for(TOLERANCE)
            self._repainting = self._arrive(shown)

    def advance(self, drawing: DisplayList, elapsed_s: float, ticks: int) -> bool:
        """Add this frame's ink, playing on by `ticks` if nothing else is due. Return whether it is fit to show."""
        self._drawing = drawing
        if self._repainting:
            fit = next(self._repainting, None)
            if fit is not None:
                return fit
            self._repainting, self._seeking = None, False
        elif self.behind:
            left = self.target - self.live.tick
            pace = self._pace if self._pace == float("inf") else min(self._pace, TICKS_PER_S + left / self._settling_s)
            goal = self.live.tick + round(min(left, max(1.0, pace * (elapsed_s or 1 / TICKS_PER_S))))
            next(self.live.slices(goal, self._segment_buffer, FINE_SLICES), None)
        else:
            self.target += ticks
            self.length = max(self.length, self.target)
            self.live.run_to(self.target, self._segment_buffer)
        if self._dissolving_s > 0:
            self._segment_buffer.dim(exp(-DISSOLVE_PER_S * elapsed_s))
            self._dissolving_s -= elapsed_s
            if self._dissolving_s <= 0:  # The new stroke has faded too.
                self.repaint()
        drawing.ink(self._segment_buffer.take())
        return True

    def _travel_in(self, seconds: float) -> None:
        self._pace, self._settling_s = (self.target - self.live.tick) / seconds, SETTLING * seconds

    def _twin(self) -> Playback:
        return Playback(Painting(self.seed, self.live.commands))

    def _arrive(self, shown: int) -> Iterator[bool]:
        self._drawing.wipe(CAMERA, self.look)
        for _ in self.live.skip_unseen(self.target):
            yield True
        for _ in self.live.slices(shown, self._segment_buffer, FINE_SLICES):
            self._drawing.ink(self._segment_buffer.take())
            yield False

    def _repaint(self, playback: Playback) -> Iterator[bool]:
        if max(self._heaviest, self.live.work) > FINE_SLICES * INKED_SLICE:
            self._drawing.wipe(CAMERA, self.look, detail=COARSE_DETAIL)
            self._segment_buffer = segment_buffer_for(COARSE_TOLERANCE, longest=120)
            yield from (True for _ in self._replay(playback, self._segment_buffer, COARSE_SLICES))
            yield True
            playback = self._twin()
        segment_buffer = segment_buffer_for(TOLERANCE)
        self._drawing.wipe(CAMERA, self.look)
        yield from (False for _ in self._replay(playback, segment_buffer, FINE_SLICES))
        self.live, self._segment_buffer = playback, segment_buffer

    def _replay(self, playback: Playback, segment_buffer: SegmentBuffer, scale: float) -> Iterator[None]:
        yield from playback.skip_unseen(self.target)
        while True:
            playback.commands = self.live.commands  # The visitor may have added to them meanwhile.
            next(playback.slices(self.target, segment_buffer, scale), None)
            playback.run_to(playback.tick, segment_buffer)
            self._drawing.ink(segment_buffer.take())
            if playback.tick == self.target:
                return
            yield
