"""Moments at which a run can stop: a close approach, an escape, or a zero of the user's function."""

import itertools
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import copysign, inf, nan, ulp
from typing import TYPE_CHECKING, Any, Final

import numpy as np

from .. import backend
from ..base.errors import InputError, quoted
from ..base.progress import ProgressBar
from ..kernels import events as kernels
from .forces import BodyKey
from .hierarchy import fastest
from .integrators.shared_steps import SharedSteps
from .validation import number

if TYPE_CHECKING:
    from .system import System

LOOKS_PER_TWIN: Final = 32
MOST_SECANTS: Final = 14  # A function with a jump is then bisected.
MOST_TRIALS: Final = 100


@dataclass(frozen=True)
class Approach:
    """Two bodies come `within` a distance of each other or, with none given, are at their closest."""

    body: BodyKey
    other: BodyKey
    within: float | None = None


@dataclass(frozen=True)
class Escape:
    """A body, or with none given the first of all, passes `beyond` a distance from the centre of mass."""

    beyond: float
    body: BodyKey | None = None


Event = Approach | Escape | Callable[["System"], float]


def checked(stop: Any, system: "System") -> list[Event]:
    events = list(stop) if isinstance(stop, list | tuple) else [stop]
    for event in events:
        if isinstance(event, Approach):
            if system.row(event.body) == system.row(event.other):
                raise InputError("An approach needs two different bodies.")
            if event.within is not None:
                number("within", event.within, positive=True)
        elif isinstance(event, Escape):
            number("beyond", event.beyond, positive=True)
            if event.body is not None:
                system.row(event.body)
        elif not callable(event):
            raise InputError(f"stop is {quoted(event)}; give an Approach, an Escape, or a function of the system.")
    return events


def run_to_first(system: "System", t: float, events: Sequence[Event]) -> tuple["System", Event | None]:
    """Run on towards t. If an event comes first, return it with a twin that has stopped just past it."""
    with ProgressBar(lambda: system.t, t):
        return _run_to_first(system, t, events)


def _run_to_first(system: "System", t: float, events: Sequence[Event]) -> tuple["System", Event | None]:
    direction = 1.0 if t > system.t else -1.0
    lookout = Lookout(events, direction)
    values, hop = lookout.look(system)
    # Where Python has no part in the steps or the looks, a twin goes ahead to find how long nothing happens.
    compiled = not (system.extra_force or any(map(callable, events)))
    # Another is run up to the last look when it is needed. Leapfrog might not retrace its path, so it has more.
    every = 1 if system.active_integrator == "leapfrog" else LOOKS_PER_TWIN
    for count in itertools.count():
        if system.t == t:
            break
        if scouting := compiled and system.active_integrator == "precise":
            scout = system.copy()._begun(direction).integrator
            assert isinstance(scout, SharedSteps)
            system.run_until(scout.quiet_until(lookout.watch(system), t))
            values, hop = lookout.look(system)
        if scouting or count % every == 0:
            before = system.copy()
        looked, earlier = system.t, values
        later = system.t + direction * max(hop, kernels.TIME_ROUNDING * abs(system.t))
        system.run_until(min(later, t) if direction > 0 else max(later, t))
        values, hop = lookout.look(system)
        if lookout.first_passed(earlier, values) is not None:
            before.run_until(looked)
            return _locate(lookout, before, system, earlier, values)
    return system, None


def _locate(
    lookout: "Lookout", before: "System", after: "System", low: list[float], high: list[float]
) -> tuple["System", Event]:
    """Close in until no time lies between the two, by secants that are nudged towards the middle."""
    start, first_span = low, abs(after.t - before.t)
    for count in itertools.count():
        event, span = lookout.first_passed(start, high) or 0, after.t - before.t
        t = 0.5 * (before.t + after.t)
        if t in (before.t, after.t) or count == MOST_TRIALS:
            break
        secant = before.t + span * low[event] / (low[event] - high[event])
        nudge = max(0.02 * span * span / first_span, 2 * ulp(t))
        if count < MOST_SECANTS and abs(t - secant) > nudge:
            t = secant + copysign(nudge, t - secant)
        trial = before.copy()
        trial.run_until(t)
        values = lookout.look(trial)[0]
        if lookout.first_passed(start, values) is None:
            before, low = trial, values
        else:
            after, high = trial, values
    return after, lookout.events[event]


class Lookout:
    def __init__(self, events: Sequence[Event], direction: float) -> None:
        self.events, self._direction = events, direction
        self._watch: tuple[int, list[int], kernels.Watch] | None = None  # For one revision, with its events' places.

    def look(self, system: "System") -> tuple[list[float], float]:
        """Each event's value, which is NaN if its body has gone, and how long none can come and go in."""
        watch, bodies = self.watch(system), system._state.bodies
        assert self._watch
        values, hop = [nan] * len(self.events), backend.run(kernels.look, bodies, watch) if len(watch.limits) else inf
        for place, value in zip(self._watch[1], watch.values.tolist(), strict=True):
            values[place] = value
        for place, event in enumerate(self.events):
            if callable(event):
                rate = fastest(bodies, None, system.softening)[0]
                values[place] = number("The stopping function's value", event(system))
                hop = min(hop, system.dt, kernels.LONGEST_HOP / rate if rate else inf)
        return values, hop

    def first_passed(self, earlier: list[float], later: list[float]) -> int | None:
        for place, (event, before, after) in enumerate(zip(self.events, earlier, later, strict=True)):
            if before > 0 >= after or (callable(event) and before < 0 <= after):
                return place
        return None

    def watch(self, system: "System") -> kernels.Watch:
        """The approaches and escapes whose bodies are still there."""
        if self._watch is None or self._watch[0] != system.revision:
            places, rows, limits = [], [], []
            for place, event in enumerate(self.events):
                if isinstance(event, Approach) and event.body in system and event.other in system:
                    rows += [system.row(event.body), system.row(event.other)]
                elif isinstance(event, Escape) and (len(system) if event.body is None else event.body in system):
                    rows += [kernels.ANY if event.body is None else system.row(event.body), kernels.CENTRE]
                else:
                    continue
                places.append(place)
                limits.append(event.beyond if isinstance(event, Escape) else event.within or 0.0)
            state = system._state
            watch = kernels.Watch(
                direction=self._direction,
                eps2=system.softening * system.softening,
                other_rate=0.01 / system.dt if state.has_forces else 0.0,
                pullers=state.bodies.gm.nonzero()[0].astype(np.int32),
                rows=np.array(rows, np.int32),
                limits=np.array(limits, np.float64),
                values=np.zeros(len(limits)),
                passed=np.zeros(1, np.int32),
            )
            self._watch = system.revision, places, watch
        return self._watch[2]
