"""The passing of time from one edit of a `System` to the next. How it is sliced into calls changes nothing."""

from contextlib import AbstractContextManager, nullcontext
from copy import copy
from dataclasses import replace
from functools import cached_property
from math import floor
from typing import Final

from .. import backend
from ..base.clock import Deadline
from ..base.errors import CannotContinueError, InputError
from ..base.interrupts import holding_interrupts
from ..kernels.bodies import Bodies
from ..kernels.gravity.sources import Law
from ..kernels.integrators.leapfrog import step_resolves
from ..kernels.integrators.outcome import ARRIVED, OUT_OF_WORK, TOUCHING, UNRESOLVED
from ..kernels.types import Floats
from .collisions import RULES
from .integrators.choice import Plan, cushion_for, integrator_for, natural_step, plan_for
from .integrators.leapfrog import Stepper
from .integrators.protocol import WORK_PER_CALL, Grid, Integrator, Progress, Watcher
from .state import State
from .validation import MOST_STEPS

ON_THE_STEP: Final = 1e-9  # A time this near a whole step, as a part of one, is that step.
WORK_PER_SECOND: Final = 2e8  # Low, so that a budget holds on a slow device.
BRIEF: Final = 200  # Steps × bodies. So short a run takes less time than guarding it would.
MOST_CALLS: Final = 1e7  # Of the longest kind: more than a week.


class Integration:
    def __init__(self, state: State) -> None:
        self.state = state
        self._plan = plan_for(state.bodies, state.options)
        self._dt = state.options.dt
        self._origin, self._count = state.t, 0  # Whole steps are counted, so that time gathers no rounding.
        self._between = False  # Whether `run_until` has stopped between two steps.
        self._held: list[Floats] | None = None  # Leapfrog's last whole step, while it is between two.
        self._uncollided: State | None = None  # And the bodies, if some collided since that step.
        self._stepper: Stepper | None = None
        self._integrator: Integrator | None = None

    @property
    def dt(self) -> float:
        if self._dt is None:
            self._dt = natural_step(self.state.bodies, self.state.dust, self.state.options, self._plan)
        return self._dt

    @property
    def stepper(self) -> Stepper:
        """It also gives accelerations and energy while the precise integrator runs."""
        if self._stepper is None:
            options = self.state.options
            cushion = cushion_for(self.dt) if self._plan.cushioned else 0.0
            rule = RULES[options.collisions]
            self._stepper = Stepper(self.state.table, options.softening, rule, options.gravity, options.clamp, cushion)
        return self._stepper

    @property
    def integrator(self) -> Integrator:
        if self._integrator is None:
            self._integrator = integrator_for(self.state, self._plan, lambda: self.stepper)
        return self._integrator

    @cached_property
    def _dust_law(self) -> Law:
        """Cushioned, unless it is clamped: among so many grains, some pass too close for any step."""
        return replace(self.stepper.law, cushion=0.0 if self.state.options.clamp else cushion_for(self.dt))

    @property
    def is_precise(self) -> bool:
        if self._plan.wary:
            return not backend.run(step_resolves, self.stepper.ready(), self.stepper.law.eps2, self.dt)
        return self._plan.precise

    def step(self, steps: int, watcher: Watcher | None, within: float | None) -> int:
        if self._between:
            self._restart_count()
        return self._advance(self.dt, steps, watcher, within)

    def run_until(self, t: float) -> None:
        state = self.state
        replayable = not (len(state.dust) or state.extra_force)
        if self._plan.precise and replayable:
            self._step_to(t)
            return
        if (t - self._origin) / self.dt > MOST_STEPS:
            raise InputError(
                f"Reaching t = {t:g} would take over {MOST_STEPS:.0e} steps of {self.dt:g}. "
                "Stop sooner, or use a longer dt."
            )
        self._return_to_whole_step()
        self._advance(self.dt, floor((t - self._origin) / self.dt + ON_THE_STEP) - self._count, None, None)
        if t - state.t > ON_THE_STEP * self.dt:
            if not self.integrator.adaptive:
                self._held = [column.copy() for column in _motion(self.stepper.ready())]
            self._step_to(t)
            if not replayable:
                self._restart_count()
        state.t = t

    def copy(self, state: State) -> "Integration":
        twin = copy(self)
        twin.state, twin._stepper = state, None
        twin._integrator = self._integrator.copy(state.table) if self._integrator else None
        return twin

    def _restart_count(self) -> None:
        self._origin, self._count, self._between = self.state.t, 0, False
        self._held = self._uncollided = None

    def _return_to_whole_step(self) -> None:
        """Leapfrog's short last step was only for show: a run goes on from the whole step before it."""
        if self._uncollided:
            self.state.undo_collisions(self._uncollided)
            self._stepper = self._integrator = None
        if self._held:
            for column, values in zip(_motion(self.state.bodies), self._held, strict=True):
                column[:] = values
            self.state.t = self._origin + self._count * self.dt
        self._between, self._held, self._uncollided = False, None, None

    def _step_to(self, t: float) -> None:
        """One step of its own length, counted back from t so that it ends there exactly."""
        grid = self._origin, self._count
        self._origin, self._count = t, -1
        try:
            self._advance(t - self.state.t, 1, None, None)
        finally:
            (self._origin, self._count), self._between = grid, True

    def _advance(self, dt: float, steps: int, watcher: Watcher | None, within: float | None) -> int:
        state, first = self.state, self._count
        if len(state.dust):
            state.dust.require_within_reach(dt, state.options, state.bodies.gm)
        deadline = Deadline(within)
        work = WORK_PER_CALL if within is None else max(1, int(min(WORK_PER_CALL, within * WORK_PER_SECOND)))
        dust_work = len(state.dust) * (state.pullers() + 1) if len(state.dust) else 0
        most = max(1, work // (dust_work + 1))
        lengthy = self._plan.precise or steps * (len(state.table) + dust_work) > BRIEF
        # Ctrl+C between a kernel and its bookkeeping would leave t behind the bodies.
        guard: AbstractContextManager[list[bool]] = (
            holding_interrupts() if lengthy and within is None else nullcontext([])
        )
        with guard as interrupted:
            state.moving = True
            try:
                while (left := first + steps - self._count) > 0:
                    began = state.t
                    if state.extra_force:
                        self._pushed_step(dt, watcher)
                    elif self._call_kernel(dt, min(left, most), watcher, work) == OUT_OF_WORK and within is None:
                        self._require_progress(state.t - began, self._origin + (first + steps) * dt)
                    if interrupted or deadline.passed:
                        break
            finally:
                state.moving = False
        return self._count - first

    def _call_kernel(self, dt: float, steps: int, watcher: Watcher | None, work: int) -> int:
        state = self.state
        recording = bool(watcher or len(state.dust))
        progress = self.integrator.advance(Grid(self._origin, dt, self._count), steps, recording, work)
        if self._stepper and self.integrator.adaptive:
            self._stepper.touch()
        self._count += progress.steps
        state.t = self._origin + self._count * dt if progress.steps else state.t
        try:
            if recording and progress.steps:
                self._show(progress, dt, watcher)
        finally:  # A watcher that fails must not leave a step half taken.
            self._settle(progress, dt)
        return progress.outcome

    def _show(self, progress: Progress, dt: float, watcher: Watcher | None) -> None:
        state = self.state
        if len(state.dust):
            state.dust.follow(state.bodies, progress.track, progress.steps, dt, self._dust_law)
        if watcher:
            watcher(progress.track, progress.steps)

    def _settle(self, progress: Progress, dt: float) -> None:
        state = self.state
        integrator = self.integrator
        if progress.outcome != ARRIVED:
            state.t = integrator.time_reached(Grid(self._origin, dt, self._count))
        if progress.outcome == TOUCHING:
            self._uncollided = state.copy() if self._held else None
            state.collide(integrator.group)
            integrator.resume(dt)
        elif progress.outcome == UNRESOLVED and integrator.adaptive:
            raise CannotContinueError(
                f"At t = {state.t:.9g}, {state.tightest_pair()} fall into each other, and as points they have no "
                "path past that. Give them a radius so that they merge, or set a softening."
            )
        elif progress.outcome == UNRESOLVED:
            self._plan, self._integrator, self._held = Plan(precise=True), None, None

    def _pushed_step(self, dt: float, watcher: Watcher | None) -> None:
        """Half the extra force, a step of gravity, and the other half: second order, with either integrator."""
        self._push(0.5 * dt)
        count = self._count
        while self._count == count:
            self._call_kernel(dt, 1, watcher, WORK_PER_CALL)
        self._push(0.5 * dt)

    def _push(self, span: float) -> None:
        self.state.push(span)
        self.integrator.restart(self.state.t)

    def _require_progress(self, gained: float, goal: float) -> None:
        if 0 < gained * MOST_CALLS < goal - self.state.t:
            raise CannotContinueError(
                f"At t = {self.state.t:.9g}, {self.state.tightest_pair()} circle so fast that reaching t = {goal:g} "
                "would take weeks. Stop sooner, give them a radius so that they merge, or set a softening."
            )


def _motion(bodies: Bodies) -> tuple[Floats, ...]:
    return bodies.x, bodies.y, bodies.vx, bodies.vy, bodies.ax, bodies.ay
