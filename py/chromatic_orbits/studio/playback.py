"""Runs a painting's log through the studio. The live stage, repaints and every export are one of these."""

from collections.abc import Iterator
from typing import Final

from ..drawing.segments import SegmentBuffer
from ..kernels.drawing.strokes import Nib
from .model import Studio
from .painting import TICKS_PER_S, Command, Kind, Painting
from .remix import composition_of
from .sun import DT

WIPED_AFTER_TICKS: Final = 25 * TICKS_PER_S  # Fade leaves 7e-14 of the ink by then: nothing, however dense it was.
VEILED_AWAY: Final = 2e-4
# In body-ticks. One slice is a few milliseconds of work, and a tick costs some even with no bodies.
INKED_SLICE: Final = 24_000
DRY_SLICE: Final = 160_000
TICK_OVERHEAD: Final = 12
FORESEEN: Final = 64  # Commands: more than a brush stroke has.
THREADS_PER_BODY: Final = 3  # A thread is not stepped, so it costs less.


def segment_buffer_for(tolerance: float, longest: int = 32) -> SegmentBuffer:
    return SegmentBuffer(Nib(DT, 1.0, tolerance, longest))


def first_visible_tick(commands: tuple[Command, ...], until: int) -> int:
    """Ink from before this tick has been cleared, veiled or faded away by `until`."""
    faded_for, later, start, left = 0, until, 0, 1.0
    switches = [command for command in commands if command.tick <= until and command.kind != Kind.BRUSH_STEP]
    for command in reversed(switches):
        if command.kind == Kind.CLEAR:
            start = max(start, command.tick)
        elif command.threaded and command.kind.paints:
            left *= 1 - command.style.veil / 100
            if left < VEILED_AWAY:
                return max(start, command.tick - 1)
        elif command.kind == Kind.FADE_ON:
            faded_for += later - command.tick
            if faded_for >= WIPED_AFTER_TICKS:
                return max(start, command.tick + faded_for - WIPED_AFTER_TICKS)
        if command.kind in (Kind.FADE_ON, Kind.FADE_OFF):
            later = command.tick
    return start


class Playback:
    def __init__(self, painting: Painting) -> None:
        self.studio = Studio(painting.seed, composition_of(painting))
        self._commands = painting.commands
        self.done = 0  # How many commands have been carried out.
        self.work = 0  # Body-ticks so far: what a replay to here will cost.
        self.run_to(0)

    @property
    def commands(self) -> tuple[Command, ...]:
        """Those not yet carried out may be replaced."""
        return self._commands

    @commands.setter
    def commands(self, commands: tuple[Command, ...]) -> None:
        self._commands = commands
        self._foresee()

    def _foresee(self) -> None:
        self.studio.threads.foresee(self._commands[self.done : self.done + FORESEEN])

    @property
    def tick(self) -> int:
        return self.studio.tick

    @property
    def _work_per_tick(self) -> int:
        return len(self.studio.table) + self.studio.threads.in_flight // THREADS_PER_BODY + TICK_OVERHEAD

    def run_to(self, tick: int, segment_buffer: SegmentBuffer | None = None) -> None:
        self.work += (tick - self.tick) * self._work_per_tick
        while self.done < len(self.commands) and (command := self.commands[self.done]).tick <= tick:
            self.studio.advance(command.tick - self.tick, segment_buffer)
            self.studio.apply(command, segment_buffer)
            self.done += 1
            if command.kind == Kind.BRUSH:
                self._foresee()
        self.studio.advance(tick - self.tick, segment_buffer)

    def slices(self, tick: int, segment_buffer: SegmentBuffer | None, scale: float = 1.0) -> Iterator[None]:
        """Run to a tick, pausing after each slice of work so that the caller can stay responsive."""
        allowance = scale * (INKED_SLICE if segment_buffer else DRY_SLICE)
        while self.tick < tick:
            limit = self.work + allowance
            while self.tick < tick and self.work < limit:
                affordable = int(limit - self.work) // self._work_per_tick
                next_command = self.commands[self.done].tick if self.done < len(self.commands) else tick
                self.run_to(min(tick, next_command, self.tick + max(1, affordable)), segment_buffer)
            if self.tick < tick:
                yield

    def skip_unseen(self, tick: int) -> Iterator[None]:
        """Run without ink through the part that leaves no trace at `tick`."""
        return self.slices(first_visible_tick(self.commands, tick), None)
