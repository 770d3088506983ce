"""Drives the Hermite kernels, in which each body takes steps of its own."""

from copy import copy
from typing import Final

from ... import backend
from ...kernels.bodies import Motion
from ...kernels.integrators import own_steps
from ...kernels.integrators.hermite import ORDER, SLOTS
from ...kernels.integrators.outcome import OUTCOMES, TOUCHING
from ...kernels.integrators.polynomials import two_sum
from ...kernels.types import Ints
from ..scratch import interleaved
from ..state import State
from .adaptive import particles_for, search_for, sources_for
from .leapfrog import law_for
from .protocol import NO_TRACK, Grid, Progress, TrackBuffer

ACCURACY: Final = (0.12, 0.12)


class OwnSteps:
    adaptive = True

    def __init__(self, state: State, direction: float) -> None:
        self._state, self._direction = state, direction
        self._tracks = TrackBuffer(state.options.dimensions)
        self.resume()

    @property
    def group(self) -> Ints:
        return self._search.index.group

    def resume(self) -> None:
        state, table = self._state, self._state.table
        self._began, law = state.t, law_for(state.options.softening, None)
        self._particles = particles_for(table["share"], table.dimensions, law, self._direction, ACCURACY)
        self._sources, self._search = sources_for(table), search_for(table, state.options.collisions)
        self._terms = interleaved(SLOTS * len(table) if len(state.dust) else 0, table.dimensions)
        backend.run(own_steps.begin, state.bodies, table.record(Motion), self._particles, self._sources, self._search)

    def advance(self, grid: Grid, steps: int, recording: bool, work: int, with_paths: bool) -> Progress:
        bodies, particles, paths = self._state.bodies, self._particles, None
        if with_paths:
            backend.run(own_steps.write_paths, bodies, particles, self._sources, self._terms)
            paths, work = own_steps.Paths(ORDER, self._terms, SLOTS, *self._time(0.0), self._direction), 1
        track, steps = self._tracks.room(bodies.count, steps) if recording else (NO_TRACK, min(steps, 1 << 26))
        records = bodies, particles, self._sources, self._search, track
        result = backend.run(own_steps.advance, *records, self._began, grid.origin, grid.dt, grid.passed, steps, work)
        done, outcome = divmod(result, OUTCOMES)
        t, lost = self._time(float(self._search.soonest[0]) if outcome == TOUCHING else 0.0)
        return Progress(done, outcome, track, t + lost, paths)

    def is_stale(self) -> bool:
        return False

    def copy(self, state: State) -> "OwnSteps":
        twin = copy(self)
        twin._state, twin._tracks = state, TrackBuffer(state.options.dimensions)
        twin._particles, twin._sources, twin._search, twin._terms = map(
            backend.copy_of, (self._particles, self._sources, self._search, self._terms)
        )
        return twin

    def _time(self, ahead: float) -> tuple[float, float]:
        """So long after the last block, in two parts."""
        now, lost = self._particles.now[:2].tolist()
        return two_sum(self._began, self._direction * (lost + ahead), self._direction * now)
