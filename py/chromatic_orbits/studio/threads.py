"""The strokes whose threads are in flight, and the ink that they lay as the ticks pass."""

import zlib
from typing import Final

import numpy as np

from ..drawing.segments import WEIGHTS, SegmentBuffer
from .painting import TICKS_PER_S, Command, Kind
from .strokes import Stroke, figure
from .symmetry import repeated

# A thread's id is below zero, where no body's is. Ids come round again, since float32 must also hold the copy's number.
THREAD_IDS: Final = 256
STROKE_IDS: Final = 2000


class ThreadLayer:
    def __init__(self) -> None:
        self.strokes: dict[int, tuple[Stroke, int]] = {}  # By number, each with the tick at which it ends.
        self.in_flight = 0  # Threads, with all their copies.
        self.digest = ""  # Of every command so far.
        self._begun = 0
        self._brush: tuple[int, Stroke] | None = None  # The latest, which a step lengthens.

    def apply(self, command: Command) -> None:
        self.digest = f"{zlib.crc32(f'{self.digest} {command.tick} {command.quanta}'.encode()):08x}"
        if command.kind != Kind.BRUSH_STEP:
            self._begun += 1
            number, stroke = self._begun, Stroke(command)
        elif self._brush:
            number, stroke = self._brush[0], Stroke(self._brush[1].head, (*self._brush[1].steps, command))
        else:
            return
        if command.kind != Kind.RIBBON:
            self._brush = number, stroke
        if command.kind != Kind.BRUSH:
            self.strokes[number] = stroke, stroke.end
            self._count()

    def draw(self, after: int, until: int, segment_buffer: SegmentBuffer | None, fade: float) -> None:
        """Lay the ink of these ticks. `fade` is the rate, per second, at which it decays meanwhile."""
        if not self.strokes:
            return
        if segment_buffer:
            pieces = []
            for number, (stroke, _) in self.strokes.items():
                (segments, ticks), style = figure(stroke, segment_buffer.nib.tolerance), stroke.head.style
                first, last = ticks.searchsorted((after, until), "right").tolist()
                due = segments[first:last].copy()
                due[:, 11] -= THREAD_IDS * (1 + number % STROKE_IDS)
                if fade:
                    due[:, WEIGHTS] *= np.exp(fade / TICKS_PER_S * (ticks[first:last, None] - until))
                pieces.append(repeated(due, style.symmetry, bool(style.mirror)))
            segment_buffer.add(np.concatenate(pieces))
        if any(end <= until for _, end in self.strokes.values()):
            self.strokes = {number: each for number, each in self.strokes.items() if each[1] > until}
            self._count()

    def _count(self) -> None:
        self.in_flight = sum(stroke.count for stroke, _ in self.strokes.values())
