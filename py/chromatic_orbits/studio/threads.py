"""The strokes whose threads are in flight, and the ink that they lay as the ticks pass."""

import zlib
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import takewhile
from typing import Final

import numpy as np

from ..drawing.segments import WEIGHTS, SegmentBuffer
from ..kernels.types import Floats32
from .painting import TICKS_PER_S, Command, Kind
from .strokes import Stroke, figure
from .symmetry import repeated

# A thread's id is below zero, where no body's is. Ids come round again, since float32 must also hold the copy's number.
THREAD_IDS: Final = 256
STROKE_IDS: Final = 2000
LOAD_SHARE: Final = 0.5  # The painter dims a picture as it fills. Fine threads leave dark between them, and need less.


@dataclass
class Drawing:
    """A stroke that has begun."""

    stroke: Stroke
    first_id: int
    end: int = 0
    whole: Stroke | None = None  # With the steps still to come, if they are known. Its figure is then made only once.
    weight: float = 1.0  # What later strokes' veils have left of it. The rest of it is laid to match.


class ThreadLayer:
    def __init__(self) -> None:
        self.strokes: list[Drawing] = []
        self.in_flight = 0  # Threads, with all their copies.
        self.digest = ""  # Of every command so far.
        self._begun = 0
        self._brush: Drawing | None = None  # The latest, which a step lengthens.

    def apply(self, command: Command, segment_buffer: SegmentBuffer | None) -> None:
        self.digest = f"{zlib.crc32(f'{self.digest} {command.tick} {command.quanta}'.encode()):08x}"
        others = [each for each in self.strokes if each is not self._brush]
        if command.kind != Kind.BRUSH_STEP:
            self._veil(1 - command.style.veil / 100, [*others, *filter(None, [self._brush])], segment_buffer)
            self._begun += 1
            drawing = Drawing(Stroke(command), -THREAD_IDS * (1 + self._begun % STROKE_IDS))
            if command.kind == Kind.BRUSH:
                self._brush = drawing
                return
            self.strokes.append(drawing)
        elif self._brush:
            drawing, self.strokes = self._brush, [*others, self._brush]
            drawing.stroke = Stroke(drawing.stroke.head, (*drawing.stroke.steps, command))
        else:
            return
        if drawing.whole and len(drawing.whole.steps) < len(drawing.stroke.steps):
            drawing.whole = None
        drawing.end = drawing.stroke.end
        self._count()

    def foresee(self, commands: Iterable[Command]) -> None:
        """Say what the log holds from here on."""
        if self._brush:
            head, steps = self._brush.stroke
            ahead = takewhile(lambda command: command.kind != Kind.BRUSH, commands)
            self._brush.whole = Stroke(head, (*steps, *(each for each in ahead if each.kind == Kind.BRUSH_STEP)))

    def draw(self, after: int, until: int, segment_buffer: SegmentBuffer | None, fade: float) -> None:
        """Lay the ink of these ticks. `fade` is the rate, per second, at which it decays meanwhile."""
        if segment_buffer and self.strokes:
            tolerance = segment_buffer.nib.tolerance
            inks = [_ink(each, after, until, tolerance, fade) for each in self.strokes]
            segment_buffer.add(np.concatenate(inks), LOAD_SHARE)
        if any(each.end <= until for each in self.strokes):
            self.strokes = [each for each in self.strokes if each.end > until]
            self._count()

    def _veil(self, keep: float, beneath: list[Drawing], segment_buffer: SegmentBuffer | None) -> None:
        for each in beneath:
            each.weight *= keep
        if segment_buffer and keep < 1:
            segment_buffer.dim(keep)

    def _count(self) -> None:
        self.in_flight = sum(each.stroke.threads for each in self.strokes)


def _ink(drawing: Drawing, after: int, until: int, tolerance: float, fade: float) -> Floats32:
    (segments, ticks), style = figure(drawing.whole or drawing.stroke, tolerance), drawing.stroke.head.style
    first, last = ticks.searchsorted((after, until), "right").tolist()
    due = segments[first:last].copy()
    due[:, 11] += drawing.first_id
    due[:, WEIGHTS] = drawing.weight * (np.exp(fade / TICKS_PER_S * (ticks[first:last, None] - until)) if fade else 1)
    return repeated(due, style.symmetry, bool(style.mirror))
