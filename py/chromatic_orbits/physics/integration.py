"""The passing of time from one edit of a `System` to the next. How it is sliced into calls changes nothing."""

from contextlib import AbstractContextManager, nullcontext
from copy import copy
from math import floor
from typing import Final

import numpy as np

from ..base.clock import Deadline
from ..base.errors import CannotContinueError, InputError
from ..base.interrupts import holding_interrupts
from ..base.language import _
from ..base.progress import pulse
from ..kernels.integrators.outcome import ARRIVED, OUT_OF_WORK, TOUCHING, UNRESOLVED
from ..kernels.types import Floats
from .integrators.choice import integrator_for, natural_step, plan_for
from .integrators.fixed_step import FixedStep, stepper_for
from .integrators.leapfrog import Stepper, law_for
from .integrators.protocol import WORK_PER_CALL, Grid, Integrator, Progress, Watcher, track_rows
from .state import State
from .validation import MOST_STEPS, MOST_UNSOFTENED

ON_THE_STEP: Final = 1e-9  # A time this near a whole step, as a part of one, is that step.
WORK_PER_SECOND: Final = 2e8  # Low, so that a budget holds on a slow device.
BRIEF: Final = 200  # Steps × bodies. So short a run takes less time than guarding it would.
# Progress is judged over this many calls, which is longer than any close pass takes. With dust or an extra force
# a call is one step, so it takes more of them.
CALLS_JUDGED, SINGLE_STEPS_JUDGED = 20, 3000
MOST_JUDGED: Final = 5e5  # So many of those take about a week.


class Integration:
    def __init__(self, state: State, direction: float) -> None:
        self.state, self.direction = state, direction
        self.plan = plan_for(state)
        self._origin, self._count = state.t, 0  # Whole steps are counted, so that time gathers no rounding.
        self._between = False  # Whether `run_until` has stopped between two steps.
        self._midstep = False  # Whether the last call ran out of work between two.
        self._last_row: tuple[Floats, list[Floats]] | None = None  # The ids and the motion before that, for a watcher.
        self._held: Floats | None = None  # Leapfrog's last whole step, while it is between two.
        self._uncollided: State | None = None  # And the bodies, if some collided since that step.
        self._integrator: Integrator | None = None
        self._stepper: Stepper | None = None
        state.dust.restart()

    @property
    def dt(self) -> float:
        if self.plan.dt is None:
            self.plan = self.plan._replace(dt=natural_step(self.state, self.plan.integrator))
        assert self.plan.dt
        return self.plan.dt

    @property
    def integrator(self) -> Integrator:
        if self._integrator is None:
            self._integrator = integrator_for(self.state, self.plan, self.direction)
        return self._integrator

    @property
    def stepper(self) -> Stepper:
        """It gives the accelerations and the energy, under any integrator."""
        if self.plan.integrator == "leapfrog":
            assert isinstance(self.integrator, FixedStep)
            return self.integrator.stepper
        if self._stepper is None:
            exact = self.state.pullers() <= MOST_UNSOFTENED
            self._stepper = stepper_for(self.state, "direct" if exact else self.state.options.gravity)
            self._stepper.rule = None
        return self._stepper

    def step(self, steps: int, watcher: Watcher | None, within: float | None) -> int:
        if self._between:
            self._restart_count()
        return self._advance(self.direction * self.dt, steps, watcher, within)

    def run_until(self, t: float) -> None:
        if self.plan.integrator != "leapfrog":
            self._step_to(t)
            return
        state, dt = self.state, self.direction * self.dt
        if (t - self._origin) / dt > MOST_STEPS:
            raise InputError(
                _(
                    "Reaching t = {t:g} would take over {most:.0e} steps of {dt:g}. Stop sooner, or use a longer dt."
                ).format(t=t, most=MOST_STEPS, dt=self.dt)
            )
        self._return_to_whole_step()
        whole = floor((t - self._origin) / dt + ON_THE_STEP) - self._count
        if self._midstep and whole < 1:
            self._restart_count()
        self._advance(dt, whole, None, None)
        if (t - state.t) / dt > ON_THE_STEP:
            self.stepper.ready()
            self._held = state.table.motion.copy()
            self._step_to(t)
            if len(state.dust) or state.has_forces:  # Those cannot be taken back.
                self._restart_count()
        state.t = t

    def pass_times(self, grid: Grid, count: int, watcher: Watcher | None) -> None:
        """Run through the next times of another grid than its own."""
        own = self._origin, self._count
        self._origin, self._count = grid.origin, grid.passed
        try:
            self._advance(grid.dt, count, watcher, None)
        finally:
            (self._origin, self._count), self._between = own, True

    def copy(self, state: State) -> "Integration":
        twin = copy(self)
        twin.state, twin._stepper = state, None
        twin._integrator = self._integrator and self._integrator.copy(state)
        return twin

    def _restart_count(self) -> None:
        if self._midstep and self.plan.integrator == "leapfrog":
            self._integrator = None
        self._origin, self._count, self._between, self._midstep = self.state.t, 0, False, False
        self._held = self._uncollided = self._last_row = None

    def _return_to_whole_step(self) -> None:
        """Leapfrog's short last step was only for show: a run goes on from the whole step before it."""
        if self._uncollided:
            self.state.undo_collisions(self._uncollided)
            self._integrator = None
        if self._held is not None:
            self.state.table.motion[:] = self._held
            self.state.t = self._origin + self._count * self.direction * self.dt
            self.stepper.touch()
        self._between, self._held, self._uncollided = False, None, None

    def _step_to(self, t: float) -> None:
        """One step of its own length, counted back from t so that it ends there exactly."""
        self.pass_times(Grid(t, t - self.state.t, -1), 1, None)

    def _advance(self, dt: float, steps: int, watcher: Watcher | None, within: float | None) -> int:
        state, first, deadline = self.state, self._count, Deadline(within)
        work = WORK_PER_CALL if within is None else max(1, int(min(WORK_PER_CALL, within * WORK_PER_SECOND)))
        lengthy = self.integrator.adaptive or len(state.dust) or steps * len(state.table) > BRIEF
        judged = SINGLE_STEPS_JUDGED if len(state.dust) or state.extra_force else CALLS_JUDGED
        calls, since = 0, state.t
        # Ctrl+C between a kernel and its bookkeeping would leave t behind the bodies.
        guard: AbstractContextManager[list[bool]] = (
            holding_interrupts() if lengthy and within is None else nullcontext([])
        )
        with guard as interrupted:
            state.moving = True
            try:
                if self.integrator.is_stale():
                    self._integrator = None
                while (left := first + steps - self._count) > 0:
                    if state.has_forces and not self.integrator.adaptive:
                        self._kicked_step(dt, watcher)
                    elif self._call_kernel(dt, left, watcher, work) == OUT_OF_WORK and within is None:
                        calls += 1
                        if calls % judged == 0:
                            self._require_progress(state.t - since, self._origin + (first + steps) * dt)
                            since = state.t
                    pulse()
                    if interrupted or deadline.passed:
                        break
            finally:
                state.moving = False
        return self._count - first

    def _call_kernel(self, dt: float, steps: int, watcher: Watcher | None, work: int) -> int:
        state, grid, dusty = self.state, Grid(self._origin, dt, self._count), len(self.state.dust) > 0
        if dusty:
            progress = self._advance_for_dust(grid, steps, bool(watcher), work)
        else:
            progress = self.integrator.advance(grid, steps, bool(watcher), work, False)
        if self._stepper:
            self._stepper.touch()
        self._count += progress.steps
        state.t = grid.time_after(progress.steps) if progress.steps else state.t
        self._midstep = progress.outcome != ARRIVED and progress.t != grid.time_after(progress.steps)
        self._join_rows(progress, bool(watcher))
        try:
            if watcher and progress.steps:
                self._move_dust(progress)
                watcher(progress.track, progress.steps)
        finally:  # A watcher that fails must not leave a step half taken.
            self._settle(progress)
        return progress.outcome

    def _advance_for_dust(self, grid: Grid, steps: int, recording: bool, work: int) -> Progress:
        """Go only as far as the dust can follow with this much work, even if that falls short of a whole step."""
        state = self.state
        horizon = state.dust.horizon(state.t, self.direction, work)
        state.dust.begin(state.bodies, law_for(state.options.softening, state.options.clamp), state.t, self.direction)
        fitting = int(min(steps, (horizon - grid.time_after(0)) / grid.dt))
        if fitting > 0 or not self.integrator.adaptive or (grid.time_after(1) - horizon) * self.direction <= 0:
            return self.integrator.advance(grid, max(1, fitting), recording, work, True)
        progress = self.integrator.advance(Grid(horizon, grid.dt, -1), 1, recording, work, True)
        return progress._replace(steps=0, outcome=OUT_OF_WORK, t=horizon) if progress.steps else progress

    def _move_dust(self, progress: Progress) -> None:
        if progress.paths and len(self.state.dust):
            self.state.dust.follow(self.state.table, self.state.revision, progress.paths, self.state.t)

    def _join_rows(self, progress: Progress, recording: bool) -> None:
        """A call can stop between two rows. The next track still starts a whole step before its row 1."""
        ids, before, self._last_row = self.state.table["id"], self._last_row, None
        if not (recording and len(ids) and (before or self._midstep)):
            return
        columns = track_rows(progress.track, progress.steps + 1, len(ids))
        if before:
            places = np.minimum(before[0].searchsorted(ids), len(before[0]) - 1)
            known = before[0][places] == ids
            for column, old in zip(columns, before[1], strict=True):
                column[0, known] = old[places[known]]
        if self._midstep:
            self._last_row = ids.copy(), [column[-1].copy() for column in columns]

    def _settle(self, progress: Progress) -> None:
        state = self.state
        if progress.outcome != ARRIVED:
            state.t = progress.t
        self._move_dust(progress)
        if progress.outcome == TOUCHING:
            if self._held is not None and not self._uncollided:
                self._uncollided = state.copy()
            state.collide(self.integrator.group)
            self.integrator.resume()
        elif progress.outcome == UNRESOLVED:
            raise CannotContinueError(
                _(
                    "At t = {t:.9g}, {pair} fall into each other, and as points they have no path "
                    "past that. Give them a radius so that they merge, or set a softening."
                ).format(t=state.t, pair=state.tightest_pair())
            )

    def _kicked_step(self, dt: float, watcher: Watcher | None) -> None:
        """Half of the other forces, a step of leapfrog, and the other half: second order, like leapfrog itself."""
        self.state.kick(0.5 * dt)
        count = self._count
        while self._count == count:
            self._call_kernel(dt, 1, watcher, WORK_PER_CALL)
        self.state.kick(0.5 * dt)

    def _require_progress(self, gained: float, goal: float) -> None:
        if 0 < abs(gained) * MOST_JUDGED < abs(goal - self.state.t):
            raise CannotContinueError(
                _(
                    "At t = {t:.9g}, {pair} circle so fast that reaching t = {goal:g} would take "
                    "weeks. Stop sooner, give them a radius so that they merge, or set a softening."
                ).format(t=self.state.t, pair=self.state.tightest_pair(), goal=goal)
            )
