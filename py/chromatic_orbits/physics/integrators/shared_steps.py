"""Drives the precise kernels. The table shows the time asked for, while the step itself may have begun earlier."""

from copy import copy
from functools import cache
from typing import Final

import numpy as np

from ... import backend
from ...kernels.events import Watch
from ...kernels.forces import Forces
from ...kernels.integrators import collocation, shared_steps
from ...kernels.integrators.outcome import OUTCOMES
from ...kernels.integrators.polynomials import Paths
from ...kernels.integrators.shared_steps import BEGAN, ENDS_TOUCHING, PLANNED, SCALE, TIMED_FROM
from ...kernels.integrators.taylor_series import COUPLE, ORDER, STATE, TERMS, Series
from ...kernels.types import Floats, Ints
from ...kernels.vectors import Interleaved
from .. import extra_force
from ..scratch import interleaved, vectors
from ..state import State
from .adaptive import search_for
from .protocol import NO_TRACK, WORK_PER_CALL, Grid, Progress, TrackBuffer

PAIR_WORK: Final = 250  # For one pair in one step.
BATCH_PAIRS: Final = 24


class SharedSteps:
    adaptive = True

    def __init__(self, state: State, direction: float, longest: float) -> None:
        """`longest` limits a step under other forces than gravity."""
        self._state, self._direction, self._longest = state, direction, longest
        self._tracks = TrackBuffer(state.options.dimensions)
        self._clock = np.zeros(shared_steps.CLOCK)
        self._clock[BEGAN] = state.t
        self.resume()

    @property
    def group(self) -> Ints:
        return self._shared.search.index.group

    def resume(self) -> None:
        state, table = self._state, self._state.table
        count, axes = len(table), table.dimensions
        start = np.zeros((count, STATE, axes))
        start[:, 0], start[:, 1] = table.motion[:axes].T, table.motion[3 : 3 + axes].T
        pairs, core, batch = _pairs(table["gm"])
        if state.has_forces:
            order, couples = collocation.ORDER, 0
            fitting = _collocation(count, axes, bool(state.extra_force), self._longest, state.kernel_forces())
        else:
            order, couples, fitting = ORDER, (max(core, batch) + 1) // 2, _no_collocation(axes)
        eps2, packed = state.options.softening * state.options.softening, Interleaved(start.reshape(-1, axes))
        terms, gaps, pulls = (
            interleaved(TERMS * count, axes),
            vectors(COUPLE * couples, axes),
            vectors(2 * couples, axes),
        )
        squares, weights = np.zeros((2, COUPLE * couples))
        series = Series(
            eps2, order, packed, pairs, core, batch, terms, gaps, squares, weights, pulls, np.empty(4 * couples)
        )
        search = search_for(table, state.options.collisions)
        self._clock[PLANNED] = self._clock[ENDS_TOUCHING] = 0.0
        self._shared = shared_steps.SharedStep(self._direction, series, fitting, self._clock, search)
        self._step_work = PAIR_WORK * (len(pairs) // 2 + count * (1 + len(state.forces)) // 4 + 1)
        self._last_call: tuple[tuple[float, Floats, Floats], Floats] | None = None

    def advance(self, grid: Grid, steps: int, recording: bool, work: int, with_paths: bool) -> Progress:
        bodies, shared, clock = self._state.bodies, self._shared, self._clock
        if shared.collocation.external and not clock[PLANNED]:
            self._plan_under_extra_force()
        track, steps = self._tracks.room(bodies.count, steps) if recording else (NO_TRACK, min(steps, 1 << 26))
        own_steps = 1 if with_paths or shared.collocation.external else max(1, work // self._step_work)
        result = backend.run(
            shared_steps.advance, bodies, shared, track, grid.origin, grid.dt, grid.passed, steps, own_steps
        )
        paths = None
        if with_paths:
            timing = clock[[TIMED_FROM, TIMED_FROM + 1, SCALE]].tolist()
            paths = Paths(shared.series.order, shared.series.terms, TERMS, *timing)
        return Progress(*divmod(result, OUTCOMES), track, float(clock[BEGAN]), paths)

    def quiet_until(self, watch: Watch, t: float) -> float:
        """A time on the way to t, up to which no event comes. This spoils the state, so it is for a twin."""
        state, looks = self._state, max(1, WORK_PER_CALL // self._step_work)
        return backend.run(shared_steps.scout, state.bodies, self._shared, watch, NO_TRACK, state.t, t, looks)

    def is_stale(self) -> bool:
        """A function may read a variable that was set between two runs."""
        if self._last_call is None:
            return False
        arguments, result = self._last_call
        return not (self._state.call_extra_force(*arguments) == result).all()

    def copy(self, state: State) -> "SharedSteps":
        twin = copy(self)
        twin._state, twin._tracks = state, TrackBuffer(state.options.dimensions)
        twin._shared = backend.copy_of(self._shared)
        twin._clock = twin._shared.clock
        return twin

    def _plan_under_extra_force(self) -> None:
        """The kernel returns for the force at each node. This loop is most of such a run, so it does little else."""
        state, fitting, clock = self._state, self._shared.collocation, self._clock
        plan, force = backend.prepared(shared_steps.plan, state.bodies, self._shared), state.bound_force()
        position, velocity, pulls = fitting.position.array, fitting.velocity.array, fitting.acceleration.array
        began, lost, node, step = clock.item(BEGAN), clock.item(BEGAN + 1), fitting.counts.item, fitting.numbers.item
        if node(collocation.NODE) == collocation.IDLE:
            plan()
        while not clock.item(PLANNED):
            t = began + (collocation.NODE_TIMES[node(collocation.NODE)] * step(collocation.STEP) + lost)
            extra_force.call(force, t, position, velocity, pulls)
            if node(collocation.NODE) == collocation.NODES - 1:
                self._last_call = (t, position.copy(), velocity.copy()), pulls.copy()
            plan()


def _collocation(count: int, axes: int, external: bool, longest: float, forces: Forces) -> collocation.Collocation:
    weights, counts = _weights() if count else np.empty(0), np.array([collocation.IDLE, 0], np.int32)
    differences, gained, offset = (interleaved(each * count, axes) for each in (collocation.NODES, 1, 1))
    numbers, trial = np.zeros(collocation.NUMBERS), (vectors(count, axes) for _ in range(3))
    return collocation.Collocation(
        external, longest, forces, weights, counts, numbers, differences, gained, offset, *trial
    )


@cache
def _no_collocation(axes: int) -> collocation.Collocation:
    return _collocation(0, axes, False, 1e300, Forces(np.empty(0, np.int32), np.empty(0), interleaved(0, axes)))


@cache
def _weights() -> Floats:
    return np.array(collocation.weight_tables())


def _pairs(gm: Floats) -> tuple[Ints, int, int]:
    """The pairs in the order that `Series` wants, with its `core` and `batch`."""
    pullers = gm.nonzero()[0].tolist()
    core = [row for k, later in enumerate(pullers) for earlier in pullers[:k] for row in (earlier, later)]
    pairs = np.array(core, np.int32)
    if 0 < len(pullers) < len(gm):
        outer = np.empty((len(gm) - len(pullers), len(pullers), 2), np.int32)
        outer[:, :, 0] = pullers
        outer[:, :, 1] = (gm == 0).nonzero()[0][:, None]
        pairs = np.concatenate([pairs, outer.reshape(-1)])
    return pairs, len(core) // 2, len(pullers) * (BATCH_PAIRS // max(1, len(pullers)) + 1)
