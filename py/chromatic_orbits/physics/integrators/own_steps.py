"""Drives the Hermite kernels, in which each body takes steps of its own."""

from copy import copy
from typing import Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ... import backend
from ...kernels.bodies import Motion
from ...kernels.integrators import far_fields, hermite, own_steps
from ...kernels.integrators.hermite import NUMBERS, ORDER, SHARE, SLOTS, Particles
from ...kernels.integrators.outcome import OUTCOMES, TOUCHING
from ...kernels.integrators.polynomials import Paths, two_sum
from ...kernels.types import Floats, Ints
from ...kernels.vectors import Vectors
from ..scratch import interleaved, vectors
from ..state import State
from ..table import Table
from .adaptive import STEPS, search_for
from .leapfrog import law_for
from .protocol import NO_TRACK, Grid, Progress, TrackBuffer

TURN: Final = 0.12  # Radians a step.


class Contact(NamedTuple):
    """The bodies just before a collision."""

    ids: Floats
    touching: NDArray[np.bool_]
    lost: Floats  # Of those that touch: minus gm, and then the motion.


class OwnSteps:
    adaptive = True

    def __init__(self, state: State, direction: float) -> None:
        self._state, self._direction = state, direction
        self._tracks = TrackBuffer(state.options.dimensions)
        self._contact: Contact | None = None
        self.resume()

    @property
    def group(self) -> Ints:
        return self._search.index.group

    def resume(self) -> None:
        """Only the bodies that feel the collision start afresh, unless those are most."""
        state, table = self._state, self._state.table
        contact, self._contact = self._contact, None
        particles = _particles_for(table, law_for(state.options.softening, None).eps2, self._direction)
        if contact:
            ahead, ending = float(self._search.soonest[0]), hermite.lowest_level(self._particles)
            if 2 * self._carry_over(contact, particles) < len(table):
                self._begin(particles, ahead, ending)
            if self._particles is not particles or particles.now[2]:
                self.resume()
        else:
            self._began = state.t
            self._begin(particles, 0.0, 0)

    def advance(self, grid: Grid, steps: int, recording: bool, work: int, with_paths: bool) -> Progress:
        bodies, particles, paths = self._state.bodies, self._particles, None
        if with_paths:
            backend.run(own_steps.write_paths, bodies, particles, self._sources, self._terms)
            paths, work = Paths(ORDER, self._terms, SLOTS, *self._time(0.0), self._direction), 1
        track, steps = self._tracks.room(bodies.count, steps) if recording else (NO_TRACK, min(steps, 1 << 26))
        records = bodies, particles, self._sources, self._fields, self._search, track
        result = backend.run(own_steps.advance, *records, self._began, grid.origin, grid.dt, grid.passed, steps, work)
        done, outcome = divmod(result, OUTCOMES)
        if outcome == TOUCHING:
            self._contact = self._note_contact()
        t, lost = self._time(float(self._search.soonest[0]) if outcome == TOUCHING else 0.0)
        return Progress(done, outcome, track, t + lost, paths)

    def is_stale(self) -> bool:
        return False

    def copy(self, state: State) -> "OwnSteps":
        twin = copy(self)
        twin._state, twin._tracks = state, TrackBuffer(state.options.dimensions)
        for name in ("_particles", "_sources", "_fields", "_search", "_terms"):
            setattr(twin, name, backend.copy_of(getattr(self, name)))
        return twin

    def _begin(self, particles: Particles, ahead: float, ending: int) -> None:
        state, table = self._state, self._state.table
        self._particles, self._sources = particles, _sources_for(table)
        self._fields = _fields_for(len(table), len(self._sources.rows), table.dimensions)
        self._search = search_for(table, state.options.collisions)
        self._terms = interleaved(SLOTS * len(table) if len(state.dust) else 0, table.dimensions)
        records = state.bodies, table.record(Motion), particles, self._sources, self._search
        backend.run(own_steps.begin, *records, ahead, ending)

    def _note_contact(self) -> Contact:
        table = self._state.table
        touching = self.group != np.arange(len(table))
        touching[self.group[touching]] = True
        rows = touching.nonzero()[0]
        return Contact(table["id"].copy(), touching, np.vstack([-table["gm"][rows], table.motion[:, rows]]))

    def _carry_over(self, contact: Contact, new: Particles) -> int:
        """Give new particles the steps that are under way, and return how many must start afresh instead."""
        table, old, axes = self._state.table, self._particles, self._state.options.dimensions
        rows = np.minimum(contact.ids.searchsorted(table["id"]), len(contact.ids) - 1)  # As they were.
        changed = (contact.touching[rows] | (contact.ids[rows] != table["id"])).nonzero()[0]
        for before, after in ((old.terms.array, new.terms.array), (old.numbers, new.numbers), (old.level, new.level)):
            before.reshape(len(contact.ids), -1).take(rows, 0, after.reshape(len(rows), -1), "clip")
        new.numbers[NUMBERS * changed + SHARE], new.level[changed] = table["share"][changed], own_steps.FRESH
        new.digits[:], new.now[:2] = old.digits, old.now[:2]
        both = np.hstack([contact.lost, np.vstack([table["gm"][changed], table.motion[:, changed]])]).copy("C")
        changes = own_steps.Changes(both[0], Vectors(both[1 : 1 + axes]), Vectors(both[4 : 4 + axes]))
        return backend.run(own_steps.mark_disturbed, self._state.bodies, new, changes)

    def _time(self, ahead: float) -> tuple[float, float]:
        """So long after the last block, in two parts."""
        now, lost = self._particles.now[:2].tolist()
        return two_sum(self._began, self._direction * (lost + ahead), self._direction * now)


def _particles_for(table: Table, eps2: float, direction: float) -> Particles:
    numbers = np.zeros((len(table), NUMBERS))
    numbers[:, SHARE] = table["share"]
    (level, order, spare), (tally, digits) = (np.zeros(shape, np.int32) for shape in ((3, len(table)), (2, len(STEPS))))
    return Particles(
        eps2=eps2,
        direction=direction,
        tolerance=TURN * TURN * TURN * TURN * TURN * TURN,
        turn=TURN,
        terms=interleaved(SLOTS * len(table), table.dimensions),
        numbers=numbers.reshape(-1),
        level=level,
        order=order,
        spare=spare,
        steps=STEPS,
        tally=tally,
        digits=digits,
        now=np.zeros(3),
        tile=vectors(hermite.TILE_SIZE, table.dimensions),
        rates=np.zeros(hermite.TILE),
    )


def _sources_for(table: Table) -> hermite.Sources:
    rows = table["gm"].nonzero()[0].astype(np.int32)
    return hermite.Sources(rows, table["gm"][rows], interleaved(hermite.MOTION * len(rows), table.dimensions))


def _fields_for(particles: int, sources: int, dimensions: int) -> far_fields.FarFields:
    count = far_fields.FIELDS if sources >= far_fields.FEWEST_SOURCES else 0
    field, near, newest = (
        np.zeros(size, np.int32) for size in (particles if count else 0, count * (far_fields.MOST_NEAR + 1), 1)
    )
    vectors = interleaved(count * far_fields.VECTORS, dimensions)
    return far_fields.FarFields(field, vectors, np.zeros(count * far_fields.NUMBERS), near, newest)
