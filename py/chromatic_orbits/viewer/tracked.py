"""Picks the few bodies that are followed one by one out of a track of all."""

from collections.abc import Iterable

import numpy as np

from ..kernels.track import Track
from ..kernels.types import Floats
from ..physics.system import System
from ..physics.table import MOTION, MOTION_IN
from .projection import Pose, pose_of, share_of
from .run import Run
from .settings import CENTRE, Follow


def as_track(motion: Floats) -> Track:
    """From shape (4 or 6, rows, columns)."""
    names = MOTION_IN[len(motion) // 2]
    return Track(**dict(zip(names, np.ascontiguousarray(motion).reshape(len(names), -1), strict=True)))


class TrackedBodies:
    """Gives each a column, which it keeps until it has gone and another needs one. The first is the centre of mass."""

    def __init__(self) -> None:
        self.ids = [CENTRE]
        self._tracked_for: object = None
        self._rows = np.zeros(1, np.intp)
        self._gone: list[int] = []
        self._weights = np.zeros(0)
        self._names: tuple[str, ...] = MOTION

    def update(self, run: Run, also: Iterable[int] = ()) -> list[int] | None:
        """Return the columns that changed hands, or None if nothing at all has changed."""
        system, also = run.system, tuple(also)
        if self._tracked_for == (id(system), system.revision, also):
            return None
        self._tracked_for = id(system), system.revision, also
        wanted = {CENTRE, *run.majors, *(body for body in also if body in system)}
        free = [column for column, body in enumerate(self.ids) if body not in wanted]
        taken = []
        for body in sorted(wanted.difference(self.ids)):
            taken.append(free.pop() if free else len(self.ids))
            self.ids[taken[-1] : taken[-1] + 1] = [body]
        masses = system.m
        self._rows = system.ids.searchsorted(self.ids).clip(0, max(0, len(system) - 1))
        self._gone, self._names = free, MOTION_IN[system.dimensions]
        self._weights = masses / (masses.sum() or 1.0)
        return taken

    def gather(self, track: Track, steps: int) -> Floats:
        """Their motion, of shape (4 or 6, steps + 1, columns), with NaN for any that has gone."""
        count = len(self._weights)
        motion = np.zeros((len(self._names), steps + 1, len(self.ids)))
        for axis, name in enumerate(self._names if count else ()):
            everyone = getattr(track, name)[: (steps + 1) * count].reshape(steps + 1, count)
            motion[axis] = everyone[:, self._rows]
            motion[axis, :, 0] = everyone @ self._weights
        if self._gone:
            motion[:, :, self._gone] = np.nan
        return motion

    def poses(self, system: System, follow: Follow, motion: Floats) -> Pose:
        """The followed frame in each row of such a motion, shaped to broadcast over it."""
        return pose_of([motion[:, :, self.ids.index(body), None] for body in follow], share_of(system, follow))
