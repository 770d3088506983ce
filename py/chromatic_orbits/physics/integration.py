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
from ..kernels.integrators.outcome import ARRIVED, TIRED, TOUCHING, UNRESOLVED
from ..kernels.types import Floats
from .collisions import RULES, merge
from .integrators.choice import cushion_for, natural_step, plan_for
from .integrators.leapfrog import NO_LEDGER, WORK_PER_CALL, Leg, Stepper, Watcher
from .integrators.taylor import Precise
from .state import World
from .validation import MOST_STEPS

ON_THE_STEP: Final = 1e-9  # A time this near a whole step, as a part of one, is that step.
WORK_PER_SECOND: Final = 2e8  # Low, so that a budget holds on a slow device.
BRIEF: Final = 200  # Steps × bodies. So short a run takes less time than guarding it would.
MOST_CALLS: Final = 1e7  # Of the longest kind: more than a week.


class Flight:
    def __init__(self, world: World) -> None:
        self.world = world
        self._plan = plan_for(world.bodies, world.options)
        self._dt = world.options.dt
        self._origin, self._count = world.t, 0  # Whole steps are counted, so that time gathers no rounding.
        self._between = False  # Whether `run_until` has stopped between two steps.
        self._held: list[Floats] | None = None  # Leapfrog's last whole step, while it is between two.
        self._uncollided: World | None = None  # And the bodies, if some collided since that step.
        self._stepper: Stepper | None = None
        self._precise: Precise | None = None
        self._ledger = NO_LEDGER  # For merges inside the stepper's kernel.

    @property
    def dt(self) -> float:
        if self._dt is None:
            self._dt = natural_step(self.world.bodies, self.world.dust, self.world.options, self._plan)
        return self._dt

    @property
    def stepper(self) -> Stepper:
        """It also gives accelerations and energy while the precise integrator runs."""
        if self._stepper is None:
            options = self.world.options
            cushion = cushion_for(self.dt) if self._plan.cushioned else 0.0
            rule = RULES[options.collisions]
            self._stepper = Stepper(self.world.table, options.softening, rule, options.gravity, options.clamp, cushion)
            merging = rule is merge and self.world.table["radius"].any()
            self._ledger = self.world.ledger(len(self.world.table)) if merging else NO_LEDGER
        return self._stepper

    @cached_property
    def _dust_law(self) -> Law:
        """Cushioned, unless it is clamped: among so many grains, some pass too close for any step."""
        return replace(self.stepper.law, cushion=0.0 if self.world.options.clamp else cushion_for(self.dt))

    @property
    def is_precise(self) -> bool:
        if self._plan.wary and not self._precise:
            return not backend.run(step_resolves, self.stepper.ready(), self.stepper.law.eps2, self.dt)
        return self._plan.precise or self._precise is not None

    def step(self, steps: int, watcher: Watcher | None, within: float | None) -> int:
        if self._between:
            self._restart_count()
        return self._travel(self.dt, steps, watcher, within)

    def run_until(self, t: float) -> None:
        world = self.world
        replayable = not (len(world.dust) or world.extra_force)
        if self._plan.precise and replayable:
            self._land(t)
            return
        if (t - self._origin) / self.dt > MOST_STEPS:
            raise InputError(
                f"Reaching t = {t:g} would take over {MOST_STEPS:.0e} steps of {self.dt:g}. "
                "Stop sooner, or use a longer dt."
            )
        self._return_to_whole_step()
        self._travel(self.dt, floor((t - self._origin) / self.dt + ON_THE_STEP) - self._count, None, None)
        if t - world.t > ON_THE_STEP * self.dt:
            if not self._precise:
                self._held = [column.copy() for column in _motion(self.stepper.ready())]
            self._land(t)
            if not replayable:
                self._restart_count()
        world.t = t

    def copy(self, world: World) -> "Flight":
        twin = copy(self)
        twin.world, twin._stepper = world, None
        twin._precise = self._precise.copy(world.table) if self._precise else None
        return twin

    def _restart_count(self) -> None:
        self._origin, self._count, self._between = self.world.t, 0, False
        self._held = self._uncollided = None

    def _return_to_whole_step(self) -> None:
        """Leapfrog's short last step was only for show: a run goes on from the whole step before it."""
        if self._uncollided:
            self.world.undo_collisions(self._uncollided)
            self._stepper = None
        if self._held:
            for column, values in zip(_motion(self.world.bodies), self._held, strict=True):
                column[:] = values
            self.world.t = self._origin + self._count * self.dt
        self._between, self._held, self._uncollided = False, None, None

    def _land(self, t: float) -> None:
        """One step of its own length, counted back from t so that it ends there exactly."""
        grid = self._origin, self._count
        self._origin, self._count = t, -1
        try:
            self._travel(t - self.world.t, 1, None, None)
        finally:
            (self._origin, self._count), self._between = grid, True

    def _travel(self, dt: float, steps: int, watcher: Watcher | None, within: float | None) -> int:
        world, first = self.world, self._count
        if len(world.dust):
            world.dust.require_within_reach(dt, world.options, world.bodies.gm)
        deadline = Deadline(within)
        work = WORK_PER_CALL if within is None else max(1, int(min(WORK_PER_CALL, within * WORK_PER_SECOND)))
        dust_work = len(world.dust) * (world.pullers() + 1) if len(world.dust) else 0
        most = max(1, work // (dust_work + 1))
        lengthy = self._plan.precise or steps * (len(world.table) + dust_work) > BRIEF
        # Ctrl+C between a kernel and its bookkeeping would leave t behind the bodies.
        guard: AbstractContextManager[list[bool]] = (
            holding_interrupts() if lengthy and within is None else nullcontext([])
        )
        with guard as interrupted:
            world.moving = True
            try:
                while (left := first + steps - self._count) > 0:
                    began = world.t
                    if world.extra_force:
                        self._pushed_step(dt, watcher)
                    elif self._leg(dt, min(left, most), watcher, work) == TIRED and within is None:
                        self._require_progress(world.t - began, self._origin + (first + steps) * dt)
                    if interrupted or deadline.passed:
                        break
            finally:
                world.moving = False
        return self._count - first

    def _leg(self, dt: float, steps: int, watcher: Watcher | None, work: int) -> int:
        world = self.world
        recording = bool(watcher or len(world.dust))
        if self._plan.precise and not self._precise:
            self._go_precise()
        if self._precise:
            leg = self._precise.advance(self._origin, dt, self._count, steps, recording, work)
            if self._stepper:
                self._stepper.touch()
        else:
            stepper = self.stepper
            ledger = NO_LEDGER if recording or self._held else self._ledger
            leg = stepper.advance(dt, steps, recording, work, self._plan.wary, ledger)
            if ledger.noted[0]:
                world.bury(ledger, lambda step: self._origin + (self._count + step) * dt)
                stepper.carry_on()
        self._count += leg.steps
        world.t = self._origin + self._count * dt if leg.steps else world.t
        try:
            if recording and leg.steps:
                self._show(leg, dt, watcher)
        finally:  # A watcher that fails must not leave a step half taken.
            self._settle(leg, dt)
        return leg.outcome

    def _show(self, leg: Leg, dt: float, watcher: Watcher | None) -> None:
        world = self.world
        if len(world.dust):
            world.dust.follow(world.bodies, leg.track, leg.steps, dt, self._dust_law)
        if watcher:
            watcher(leg.track, leg.steps)

    def _settle(self, leg: Leg, dt: float) -> None:
        world = self.world
        if self._precise and leg.outcome != ARRIVED:
            world.t = self._precise.t
        if leg.outcome == TOUCHING and self._precise:
            world.collide(self._precise.group)
            self._precise.resume()
        elif leg.outcome == TOUCHING:
            self._uncollided = world.copy() if self._held else None
            world.collide(self.stepper.group)
            self.stepper.resume(dt)
        elif leg.outcome == UNRESOLVED and self._precise:
            raise CannotContinueError(
                f"At t = {world.t:.9g}, {world.tightest_pair()} fall into each other, and as points they have no "
                "path past that. Give them a radius so that they merge, or set a softening."
            )
        elif leg.outcome == UNRESOLVED:
            self._go_precise()

    def _go_precise(self) -> None:
        options, self._held = self.world.options, None
        self._precise = Precise(self.world.table, options.softening, RULES[options.collisions], self.world.t)

    def _pushed_step(self, dt: float, watcher: Watcher | None) -> None:
        """Half the extra force, a step of gravity, and the other half: second order, with either integrator."""
        self._push(0.5 * dt)
        count = self._count
        while self._count == count:
            self._leg(dt, 1, watcher, WORK_PER_CALL)
        self._push(0.5 * dt)

    def _push(self, span: float) -> None:
        self.world.push(span)
        if self._precise:
            self._precise.restart(self.world.t)

    def _require_progress(self, gained: float, goal: float) -> None:
        if 0 < gained * MOST_CALLS < goal - self.world.t:
            raise CannotContinueError(
                f"At t = {self.world.t:.9g}, {self.world.tightest_pair()} circle so fast that reaching t = {goal:g} "
                "would take weeks. Stop sooner, give them a radius so that they merge, or set a softening."
            )


def _motion(bodies: Bodies) -> tuple[Floats, ...]:
    return bodies.x, bodies.y, bodies.vx, bodies.vy, bodies.ax, bodies.ay
