"""Periods and axes as measured from the motion, for Kepler's third law."""

from math import isnan
from typing import Final, NamedTuple

import numpy as np

from .. import backend
from ..kernels.drawing.periods import Periods, time_periods
from ..kernels.types import Floats
from .run import Run
from .tracked import TrackedBodies, as_track

COLUMNS: Final = 128  # More than are ever tracked.


class Period(NamedTuple):
    body: int
    primary: int
    period: float  # 0 until it has been round once.
    axis: float
    part: float  # Of the lap in progress.


class PeriodTimer:
    def __init__(self) -> None:
        self._primaries, self._numbers = np.full(COLUMNS, -1, np.int32), np.zeros((7, COLUMNS))
        self._pairs: dict[int, tuple[int, int]] = {}

    def assign_primaries(self, run: Run, tracked: TrackedBodies) -> None:
        """Find who orbits whom now. A body whose primary has changed starts again."""
        system, pairs = run.system, {}
        for column, body in enumerate(tracked.ids):
            primary = run.primary_of(body) if body in system else None
            self._primaries[column] = (
                tracked.ids.index(primary) if primary is not None and primary in tracked.ids else -1
            )
            if primary is not None and self._primaries[column] >= 0:
                pairs[column] = body, primary
                if self._pairs.get(column) != pairs[column] or self._was_lost(column):
                    mu = system.G * (system.body(body).m + system.body(primary).m)
                    self._numbers[:, column] = mu, 0, 0, np.inf, 0, 0, 0
        self._pairs = pairs

    def watch(self, motion: Floats, dt: float) -> None:
        _, rows, count = motion.shape
        backend.run(
            time_periods, Periods(self._primaries[:count], *self._numbers[:, :count]), as_track(motion), rows - 1, dt
        )

    def laps(self) -> list[Period]:
        _, angle, _, _, _, period, axis = self._numbers.tolist()
        timed = [(at, pair) for at, pair in self._pairs.items() if not self._was_lost(at)]
        return [Period(*pair, period[at], axis[at], abs(angle[at]) / (2 * np.pi)) for at, pair in timed]

    def _was_lost(self, column: int) -> bool:
        """A body that is not tracked for a while, as when a crowd grows round it, has no motion there."""
        return isnan(self._numbers[1, column])
