"""Where bodies would go after an edit that has not been made: the engine, run ahead on a copy."""

from contextlib import suppress
from copy import copy
from dataclasses import replace
from typing import Any, Final

import numpy as np

from ..base.errors import CannotContinueError
from ..kernels.drawing.trails import Style
from ..kernels.track import Track
from ..kernels.types import Floats32
from .load import document_for
from .majors import subset
from .projection import Projection
from .run import Run
from .settings import CENTRE, Follow
from .tints import MOST_MAJOR_BODIES
from .trail_buffer import TrailBuffer

AHEAD_S: Final = 7.0
AHEAD_STEPS: Final = 6000
AHEAD_BUDGET_S: Final = 0.012
STAND_INS: Final = 96  # For a crowd.
ADDED: Final = -2  # Stands for the id of the body that is added.

Changes = dict[int, dict[str, Any]]  # The fields to change, by id.


class Prediction:
    """`start` is the copy just after the edit, and `end` as far as it got. `same` gives a body's id in those."""

    def __init__(self, run: Run, follow: Follow, changes: Changes, seconds: float = AHEAD_S) -> None:
        twin, follow = run, tuple(filter(run.has, follow))
        kept = sorted({*run.majors, *follow, *changes} - {CENTRE, ADDED})
        self.same = {body: body for body in (*kept, CENTRE)}
        if len(run.system) > MOST_MAJOR_BODIES or len(run.system.dust):
            twin = _proxy_run(run, kept)
            self.same |= {body: row for row, body in enumerate(kept)}
        if edits := [[self.same[body], fields] for body, fields in changes.items() if body != ADDED]:
            twin = twin.after("edit", changes=edits)
        if ADDED in changes:
            twin = twin.after("add", **changes[ADDED])
            self.same[ADDED] = int(twin.system.ids[-1])
        self.start, self.end = twin, copy(twin)
        self._follow = tuple(self.same[body] for body in follow)
        also = (*self._follow, *(self.same[body] for body in changes))
        self.trails = TrailBuffer(self.end, also)

        def watch(track: Track, steps: int) -> None:
            self.trails.watch(self.end, also, track, steps)

        steps = min(round(AHEAD_STEPS * seconds / AHEAD_S), round(seconds * twin.steps_per_s) + 1)
        with suppress(CannotContinueError):
            self.end.advance(steps, watch, AHEAD_BUDGET_S * seconds / AHEAD_S)

    def collides(self, body: int) -> bool:
        return self.same[body] not in self.end.system

    def path(self, body: int, projection: Projection) -> Floats32:
        """As the camera will see it, of shape (points, 2)."""
        ids, end = self.trails.tracked.ids, self.end
        if not all(each in ids for each in (*self._follow, self.same[body])):
            return np.empty((0, 2), np.float32)
        tints = np.array([0.0 if each == self.same[body] else -1.0 for each in ids])
        style = Style(end.system.t - self.start.system.t + end.system.dt, 0.0, 4e3, 4e3, 1500)
        return self.trails.points(end, self._follow, projection, tints, style)[::-1, :2]


def _proxy_run(run: Run, kept: list[int]) -> Run:
    """The major bodies, and a few heavy, soft bodies in place of the crowd, so that a prediction fits in a frame."""
    system, masses = run.system, run.system.m
    rows = system.ids.searchsorted(kept)
    others = np.delete(np.arange(len(system)), rows)
    shares, options = masses[rows], replace(run.asked, gravity="auto")
    if masses[others].sum() > 0.05 * masses.sum():
        sample = others[:: len(others) // STAND_INS + 1]
        rows = np.concatenate([rows, sample])
        shares = np.concatenate([shares, np.full(len(sample), masses[others].sum() / len(sample))])
        softening = max(system.softening, 0.06 * run.scene.reach)
        options = replace(options, softening=softening, dt=system.dt, integrator="leapfrog", collisions="none")
    few = subset(system, rows, options)
    few.m = shares
    return Run(document_for(few, run.start.key, run.scene))
