"""Where the major bodies have been, kept as it happened, so that it can be seen from any frame afterwards."""

from collections.abc import Iterable
from typing import Final

import numpy as np

from .. import backend
from ..kernels.drawing import trails
from ..kernels.track import Track
from ..kernels.types import Floats, Floats32
from ..physics.table import MOTION_IN
from .projection import Projection
from .run import Run
from .settings import Follow
from .tracked import TrackedBodies, as_track

ROWS: Final = 4096
ROWS_PER_S: Final = 12  # At least.
TOLERANCE: Final = 1e-4  # Of the scene's reach.


class TrailBuffer:
    def __init__(self, run: Run, also: Iterable[int] = ()) -> None:
        self.tracked = TrackedBodies()
        self._times, self._motion, self._filled = np.zeros(ROWS), np.zeros((2 * run.system.dimensions, ROWS, 0)), 0
        self.note(run, also)

    def note(self, run: Run, also: Iterable[int] = ()) -> None:
        """Record the present, after an edit or before following more bodies."""
        system, scene = run.system, run.scene
        self._limits = TOLERANCE * scene.reach, scene.pace / ROWS_PER_S
        self._past: trails.Past | None = None
        self._retrack(run, also)
        now = Track(**{name: getattr(system, name) for name in MOTION_IN[system.dimensions]})
        self._remember(self.tracked.gather(now, 0), 0, system.t, 0.0)

    def watch(self, run: Run, also: Iterable[int], track: Track, steps: int) -> Floats:
        """Record these steps, and return the tracked bodies’ motion in them."""
        self._retrack(run, also)
        motion = self.tracked.gather(track, steps)
        self._remember(motion, 1, run.system.t, run.system.dt)
        return motion

    def since(self, t: float) -> tuple[Floats, Floats]:
        """The rows' times and their motion, of shape (4 or 6, rows, columns)."""
        first = max(0, int(self._times[: self._filled].searchsorted(t)) - 1)
        return self._times[first : self._filled], self._motion[:, first : self._filled]

    def at(self, times: Floats) -> Floats:
        """The motion at any times that it holds, by the cubic between rows. The velocities are only linear."""
        known = self._times[: self._filled]
        after = known.searchsorted(times).clip(min(1, self._filled - 1), self._filled - 1)
        before = np.maximum(after - 1, 0)
        span = (known[after] - known[before])[:, None]
        s = ((times - known[before])[:, None] / np.where(span > 0, span, 1.0)).clip(0, 1)
        first, second = self._motion[:, before], self._motion[:, after]
        motion: Floats = first + s * (second - first)
        axes = len(motion) // 2
        chord = second[:axes] - first[:axes]
        motion[:axes] += s * (1 - s) * ((1 - s) * (span * first[axes:] - chord) - s * (span * second[axes:] - chord))
        return motion

    def seen(self, run: Run, follow: Follow, projection: Projection, motion: Floats) -> Floats:
        """Rows of this buffer as the camera saw them, or would have."""
        return np.array(projection._replace(pose=self.tracked.poses(run.system, follow, motion)).see(*motion))

    def points(self, run: Run, follow: Follow, projection: Projection, tints: Floats, style: trails.Style) -> Floats32:
        """Rows of points, given one of `tints` for each tracked body."""
        times, motion = self.since(run.system.t - style.lasts)
        out = np.empty((len(tints) * style.most, trails.POINT_FLOATS), np.float32)
        seen = as_track(self.seen(run, follow, projection, motion))
        return out[: backend.run(trails.trails, seen, times, tints, style, np.empty(trails.DOWN + 1), out)]

    def reach_back(self, wanted: float) -> float:
        """How much of this time the rows can hold. It is less where a fast body uses them up."""
        kept = ROWS * 7 // 8
        held = self._times[self._filled - 1] - self._times[self._filled - kept] if self._filled >= kept else wanted
        return min(wanted, float(held) or wanted)

    def _retrack(self, run: Run, also: Iterable[int]) -> None:
        taken = self.tracked.update(run, also)
        if taken is None:
            return
        if (more := len(self.tracked.ids) - self._motion.shape[2]) > 0:
            added = np.zeros((len(self._motion), ROWS, more))
            self._motion, self._past = np.concatenate([self._motion, added], axis=2), None
        self._motion[:, : self._filled, taken] = np.nan

    def _remember(self, motion: Floats, first: int, t: float, dt: float) -> None:
        self._past = self._past or trails.Past(self._times, as_track(self._motion), *self._limits)
        last = motion.shape[1] - 1
        self._filled = backend.run(trails.remember, self._past, self._filled, as_track(motion), first, last, t, dt)
