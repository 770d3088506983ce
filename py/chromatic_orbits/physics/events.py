"""Moments at which a run can stop: a close approach, an escape, or a zero of the user's function."""

import itertools
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import inf, nan
from typing import TYPE_CHECKING, Any, Final, NamedTuple

import numpy as np

from ..base.errors import InputError, quoted
from ..base.progress import ProgressBar
from ..kernels.types import Floats
from .forces import BodyKey
from .hierarchy import fastest
from .validation import number

if TYPE_CHECKING:
    from .system import System

LONGEST_HOP: Final = 0.1  # Between two looks, as a part of the shortest time scale that matters.
LOOKS_PER_TWIN: Final = 32
SHORTEST_HOP: Final = 1e-4  # A dip that is over this soon is under a hundred-millionth of the distance deep.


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


class Look(NamedTuple):
    value: float  # An approach or an escape comes where it falls to 0. NaN if its body has gone.
    hop: float  # How long no event can come and go in.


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
    looks = [_look(event, system, direction) for event in events]
    # A twin is run up to the last look when it is needed. Leapfrog might not retrace its path, so it has more.
    every = 1 if system.active_integrator == "leapfrog" else LOOKS_PER_TWIN
    for count in itertools.count():
        if system.t == t:
            break
        if count % every == 0:
            before = system.copy()
        looked, hop = system.t, min((look.hop for look in looks), default=inf)
        later = system.t + direction * max(hop, 4e-16 * abs(system.t))
        system.run_until(min(later, t) if direction > 0 else max(later, t))
        earlier, looks = looks, [_look(event, system, direction) for event in events]
        if (event := _first_passed(events, earlier, looks)) is not None:
            before.run_until(looked)
            return _bisect(before, system, events, earlier, event, direction)
    return system, None


def _bisect(
    before: "System", after: "System", events: Sequence[Event], looks: list[Look], event: Event, direction: float
) -> tuple["System", Event]:
    for _ in range(80):
        middle = 0.5 * (before.t + after.t)
        if middle in (before.t, after.t):
            break
        trial = before.copy()
        trial.run_until(middle)
        passed = _first_passed(events, looks, [_look(each, trial, direction) for each in events])
        before, after, event = (trial, after, event) if passed is None else (before, trial, passed)
    return after, event


def _first_passed(events: Sequence[Event], earlier: list[Look], later: list[Look]) -> Event | None:
    for event, (before, _), (after, _) in zip(events, earlier, later, strict=True):
        if before > 0 >= after or (callable(event) and before < 0 <= after):
            return event
    return None


def _look(event: Event, system: "System", direction: float) -> Look:
    state = system._state
    if callable(event):
        rate = fastest(state.bodies, None, system.softening)[0]
        value = number("The stopping function's value", event(system))
        return Look(value, min(system.dt, LONGEST_HOP / rate if rate else inf))
    named = [event.body, event.other] if isinstance(event, Approach) else [event.body] * (event.body is not None)
    if not (len(system) and all(body in system for body in named if body is not None)):
        return Look(nan, inf)
    rows, motion = [system.row(body) for body in named if body is not None], state.table.motion
    rate = fastest(state.bodies, rows or None, system.softening)[0] + (0.01 / system.dt if state.has_forces else 0.0)
    if isinstance(event, Escape):
        centre = np.array(system._centre_of_mass())[:, None]
        distance, _, hop = _hop(motion[:, rows or slice(None)] - centre, event.beyond, rate)
        return Look(event.beyond - distance, hop)
    distance, parting, hop = _hop(motion[:, rows[:1]] - motion[:, rows[1:]], event.within, rate)
    return Look(-direction * parting if event.within is None else distance - event.within, hop)


@np.errstate(all="ignore")
def _hop(apart: Floats, limit: float | None, rate: float) -> tuple[float, float, float]:
    """The greatest distance, how fast that one grows, and a time in which none can reach the limit and return."""
    x, y, z, vx, vy, vz = apart
    distance = np.sqrt(x * x + y * y + z * z)
    parting = (x * vx + y * vy + z * vz) / (distance + 1e-300)
    scale = np.maximum(distance, limit or 1e-300)
    rates = np.maximum(rate, np.sqrt(vx * vx + vy * vy + vz * vz) / scale)
    hops = LONGEST_HOP / rates
    if limit is not None:
        gap, swerve = np.abs(distance - limit), 4 * scale * rates * rates
        reaching = 2 * gap / (np.abs(parting) + np.sqrt(parting * parting + 2 * swerve * gap) + 1e-300)
        hops = np.minimum(hops, np.maximum(reaching, SHORTEST_HOP / rates))
    farthest = int(distance.argmax())
    return float(distance[farthest]), float(parting[farthest]), float(hops.min())
