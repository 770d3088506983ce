"""Drives the leapfrog kernels over a table of bodies. `System` and the studio both step through this."""

from collections.abc import Callable
from typing import Final

import numpy as np

from .. import backend
from ..kernels import gravity, leapfrog
from ..kernels.bodies import Bodies
from ..kernels.contacts import Contacts
from ..kernels.track import Track
from .collisions import Rule, resolve
from .table import Table

# Called with a track and the number of steps in it, while the table still has the bodies that it shows.
Watcher = Callable[[Track, int], None]

SMALLEST_EPS2: Final = 1e-200  # At distance 0, 1 / r³ is then 1e300: still finite.
TRACK_CELLS: Final = 1 << 16  # Steps × bodies recorded in one kernel call.
PAIRS_PER_CALL: Final = 1 << 26  # About a tenth of a second, so that Ctrl+C is heard.
NO_TRACK: Final = Track(*np.empty((4, 0)))


class Stepper:
    def __init__(self, table: Table, softening: float, rule: Rule | None) -> None:
        self.table = table
        self.eps2 = max(softening * softening, SMALLEST_EPS2)
        self.rule = rule
        self._track = NO_TRACK
        self._prepared: Bodies | None = None

    def touch(self) -> None:
        """Say that the rule, or a column's values, changed. Added and removed rows are noticed unaided."""
        self._prepared = None

    def ready(self) -> Bodies:
        """The bodies, with ax and ay up to date."""
        if self._prepared is not self.table.record(Bodies):
            backend.run(gravity.pull, self._prepare(), self._field)
        return self.table.record(Bodies)

    def step(self, dt: float, steps: int, watcher: Watcher | None = None) -> None:
        while steps > 0:
            bodies = self.ready()
            count = max(1, len(self.table))
            chunk = min(steps, max(1, PAIRS_PER_CALL // (count * (self._field.pullers + 1))))
            track = NO_TRACK
            if watcher:
                chunk = min(chunk, max(1, TRACK_CELLS // count))
                track = self._track_of((chunk + 1) * count)
            completed = backend.run(leapfrog.advance, bodies, self._field, self._contacts, track, dt, chunk)
            taken = min(completed + 1, chunk)
            if watcher:
                watcher(track, taken)
            if self.rule and completed < chunk:
                resolve(self.table, self._contacts.group, self.rule)
                backend.run(leapfrog.finish, self._prepare(), self._field, dt)
            steps -= taken

    def _prepare(self) -> Bodies:
        bodies = self._prepared = self.table.record(Bodies)
        count = len(self.table)
        self._field = gravity.Field(self.eps2, int(np.count_nonzero(bodies.gm)), *np.empty((5, 2 * count)))
        solid = np.flatnonzero(bodies.radius if self.rule else ()).astype(np.int32)
        solid = solid[np.argsort(bodies.x[solid], kind="stable")]
        self._contacts = Contacts(solid, np.empty(len(solid)), np.arange(count, dtype=np.int32))
        return bodies

    def _track_of(self, cells: int) -> Track:
        if len(self._track.x) < cells:
            self._track = Track(*np.empty((4, 2 * cells)))
        return self._track
