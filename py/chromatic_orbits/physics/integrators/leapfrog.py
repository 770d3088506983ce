"""Drives the leapfrog kernels over a table of bodies. `System` and the studio both step through this."""

from typing import Final

import numpy as np

from ... import backend
from ...kernels.bodies import Bodies
from ...kernels.collisions.remove import MergeLog
from ...kernels.gravity import methods
from ...kernels.gravity.sources import PULLERS, Law, Sources
from ...kernels.integrators import leapfrog
from ...kernels.integrators.outcome import OUTCOMES, TOUCHING
from ...kernels.types import Ints
from ..collisions import Rule, absorb, apply
from ..scratch import contacts_for, field_for
from ..table import Table
from .protocol import NO_TRACK, WORK_PER_CALL, Progress, TrackBuffer, Watcher

METHODS: Final = {"auto": methods.AUTO, "direct": methods.DIRECT, "tree": methods.TREE}
METHOD_NAMES: Final = {methods.DIRECT: "direct", methods.FLOAT32: "float32", methods.TREE: "tree"}

SMALLEST_EPS2: Final = 1e-200  # At distance 0, 1 / r³ is then 1e300: still finite.
TREE_WORK: Final = 300  # For each body.
NO_MERGE_LOG: Final = MergeLog(0.0, np.zeros(1, np.int32), np.empty(0, np.int32), *np.empty((4, 0)))


def law_for(softening: float, clamp: tuple[float, float] | None) -> Law:
    return Law(max(softening * softening, SMALLEST_EPS2), *(clamp or (0.0, 0.0)))


class Stepper:
    def __init__(
        self,
        table: Table,
        softening: float,
        rule: Rule | None,
        method: str = "direct",
        clamp: tuple[float, float] | None = None,
    ) -> None:
        self.table = table
        self.rule = rule
        self.law = law_for(softening, clamp)
        self._asked = methods.DIRECT if clamp else METHODS[method]
        self._tracks = TrackBuffer(table.dimensions)
        self._capacity = -1
        self._contacts = contacts_for(0, 0, table.dimensions, False)
        self._prepared: Bodies | None = None

    @property
    def group(self) -> Ints:
        return self._contacts.index.group

    @property
    def sources(self) -> Sources:
        return self._field.sources

    def touch(self) -> None:
        """Say that the rule, or a column's values, changed. Added and removed rows are noticed unaided."""
        self._prepared = None

    def ready(self) -> Bodies:
        """The bodies, with their accelerations up to date."""
        if self._prepared is not self.table.record(Bodies):
            self.resume(0.0)
        return self.table.record(Bodies)

    def step(self, dt: float, steps: int, watcher: Watcher | None = None) -> None:
        while steps > 0:
            progress = self.advance(dt, steps, watcher is not None, WORK_PER_CALL)
            if watcher:
                watcher(progress.track, progress.steps)
            if self.rule and progress.outcome == TOUCHING:
                self.table.remove_rows(apply(self.table, self.group, self.rule))
                self.resume(dt)
            steps -= progress.steps

    def advance(
        self, dt: float, steps: int, recording: bool, work: int, merge_log: MergeLog = NO_MERGE_LOG
    ) -> Progress:
        """One kernel call. After a contact, resolve `group` and call `resume`.

        With a log, which a recording cannot have, it merges bodies as it goes. Shorten the table, then `mark_current`.
        """
        bodies = self.ready()
        steps = min(steps, max(1, work // self._step_work))
        track, steps = self._tracks.room(len(self.table), steps) if recording else (NO_TRACK, steps)
        result = backend.run(leapfrog.advance, bodies, self._field, self._contacts, track, merge_log, dt, steps)
        return Progress(result // OUTCOMES, result % OUTCOMES, track)

    def resume(self, dt: float) -> None:
        """Take stock of the bodies, and finish the step of this length that a contact cut short."""
        count = len(self.table)
        if count > self._capacity:
            self._capacity = _ample(count)
            self._field = field_for(self._capacity, self.table.dimensions, self._asked, self.law)
        if not self._contacts_fit():
            capacity = self._capacity if self.rule else 0
            self._contacts = contacts_for(
                capacity, min(capacity, _ample(self._sought())), self.table.dimensions, self.rule is absorb
            )
        backend.run(leapfrog.resume, self.table.record(Bodies), self._field, self._contacts, dt)
        self.mark_current()

    def mark_current(self) -> None:
        """Say that the kernels know the table as it is."""
        self._prepared = self.table.record(Bodies)
        count, pullers = len(self.table), int(self._field.sources.counts[PULLERS])
        by_tree = methods.method_for(self._asked, pullers, count) == methods.TREE
        self._step_work = 10 + count * (TREE_WORK if by_tree else pullers + 4)

    def method(self) -> str:
        return METHOD_NAMES[methods.method_for(self._asked, int(np.count_nonzero(self.table["gm"])), len(self.table))]

    def potential_energy(self, G: float) -> float:
        return backend.run(leapfrog.potential_energy, self.ready(), self._field, G)

    def _sought(self) -> int:
        """Contacts are sought among the solid bodies or, where those are most of a crowd, among all of it."""
        return min(len(self.table), 2 * int(np.count_nonzero(self.table["radius"])))

    def _contacts_fit(self) -> bool:
        rows, room = len(self._contacts.index.group), len(self._contacts.parts.row)
        if not self.rule:
            return not rows
        return rows >= len(self.table) and (room >= len(self.table) or room >= self._sought())


def _ample(count: int) -> int:
    return count + count // 4 + 8
