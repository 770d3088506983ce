"""Collects the segments that moving bodies leave, until the painter takes them."""

from math import exp
from typing import Final, NamedTuple

import numpy as np

from .. import backend
from ..kernels.drawing.strokes import SEGMENT_FLOATS, Nib, Pens, trace
from ..kernels.track import Track
from ..kernels.types import Floats32

WEIGHTS: Final = slice(8, 10)


class Batch(NamedTuple):
    """Multiply the ink already there by `keep`, then add `segments`, which took `seconds` to paint."""

    segments: Floats32
    keep: float
    seconds: float


class SegmentBuffer:
    def __init__(self, nib: Nib) -> None:
        self.nib = nib
        self._load = np.zeros(1)
        self._scratch = np.empty((0, SEGMENT_FLOATS), np.float32)
        self._pending: list[Batch] = []

    @property
    def load(self) -> float:
        """All the ink now on the sheet, as area × density."""
        return float(self._load[0])

    def trace(self, track: Track, steps: int, pens: Pens, start_s: float, fade: float = 0.0) -> None:
        """Ink a track. `fade` is the rate, per second, at which all ink decays meanwhile."""
        if len(self._scratch) < steps * len(pens.ink):
            self._scratch = np.empty((2 * steps * len(pens.ink), SEGMENT_FLOATS), np.float32)
        seconds = steps * self.nib.step_s
        keep = exp(-fade * seconds)
        self._load[0] *= keep
        count = backend.run(trace, track, steps, pens, self.nib, start_s, fade, self._scratch, self._load)
        self._pending.append(Batch(self._scratch[:count].copy(), keep, seconds))

    def add(self, segments: Floats32, share: float = 1.0) -> None:
        """Ink that was not traced from a track. Only this share of it counts toward the load."""
        self._load[0] += share * load_of(segments)
        self._pending.append(Batch(segments, 1.0, 0.0))

    def dim(self, keep: float) -> None:
        self._load[0] *= keep
        self._pending.append(Batch(self._scratch[:0], keep, 0.0))

    @property
    def latest(self) -> Floats32:
        """What was last traced."""
        return self._pending[-1].segments

    def clear(self) -> None:
        self._load[0] = 0.0
        self._pending = [Batch(self._scratch[:0], 0.0, 0.0)]

    def take(self) -> Batch:
        """All that was traced since the last call, as one batch."""
        batches, self._pending = self._pending, []
        return batches[0] if len(batches) == 1 else join(batches)


def load_of(segments: Floats32) -> float:
    """Their area × density."""
    ends = segments.view(np.complex64)
    area = np.abs(ends[:, 2] - ends[:, 0]) * (np.abs(ends[:, 1]) + np.abs(ends[:, 3]))
    return float((area * (segments[:, 8] + segments[:, 9])).sum()) / 2


def join(batches: list[Batch]) -> Batch:
    """One batch with the effect of these in turn. Their weights are changed in place."""
    keep, seconds = 1.0, 0.0
    for batch in reversed(batches):
        if keep != 1.0:
            batch.segments[:, WEIGHTS] *= keep
        keep *= batch.keep
        seconds += batch.seconds
    nothing = np.empty((0, SEGMENT_FLOATS), np.float32)
    return Batch(np.concatenate([nothing, *(batch.segments for batch in batches)]), keep, seconds)
