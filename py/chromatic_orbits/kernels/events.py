"""Looks at the distances for which a run may stop, and says how soon it must look again."""

from dataclasses import dataclass
from math import sqrt
from typing import Final

from .bodies import Bodies
from .measures import pair_rate2
from .types import Floats, Ints, entry
from .vectors import ZERO, Vector, dot, norm2

LONGEST_HOP: Final = 0.1  # Between two looks, as a part of the shortest time scale that matters.
SHORTEST_HOP: Final = 1e-4  # A dip that is over this soon is under a hundred-millionth of the distance deep.
TIME_ROUNDING: Final = 4e-16
TINY: Final = 1e-150

ANY: Final = -1  # In place of an event's first row.
CENTRE: Final = -1  # In place of its second, which makes it an escape.


@dataclass(frozen=True)
class Watch:
    direction: float
    eps2: float
    other_rate: float  # What other forces than gravity may add to a rate of turning.
    pullers: Ints
    rows: Ints  # Two for each event.
    limits: Floats  # 0 for a closest approach.
    values: Floats  # An event comes where its value falls to 0.
    passed: Ints  # One number: whether one did so since the look before.


def fastest_rate2(bodies: Bodies, watch: Watch, row: int) -> float:
    most = 0.0
    for k in range(len(watch.pullers)):
        most = max(most, pair_rate2(bodies, row, int(watch.pullers[k]), watch.eps2))
    return most


def hop_for(gap: Vector, velocity: Vector, limit: float, rate: float) -> tuple[float, float, float]:
    """A distance, how fast it grows, and a time in which it cannot reach the limit and return."""
    distance = sqrt(norm2(gap))
    parting = dot(gap, velocity) / (distance + TINY)
    scale = max(distance, limit) + TINY
    rate = max(rate, sqrt(norm2(velocity)) / scale) + TINY
    hop = LONGEST_HOP / rate
    if limit != 0.0:
        left = abs(distance - limit)
        reaching = 2.0 * left / (abs(parting) + sqrt(parting * parting + 8.0 * scale * rate * rate * left) + TINY)
        hop = min(hop, max(reaching, SHORTEST_HOP / rate))
    return distance, parting, hop


def look_for_approach(bodies: Bodies, watch: Watch, i: int, j: int, limit: float) -> tuple[float, float]:
    rate = sqrt(max(fastest_rate2(bodies, watch, i), fastest_rate2(bodies, watch, j))) + watch.other_rate
    gap = bodies.position[i] - bodies.position[j]
    distance, parting, hop = hop_for(gap, bodies.velocity[i] - bodies.velocity[j], limit, rate)
    return distance - limit if limit != 0.0 else -watch.direction * parting, hop


def look_for_escape(bodies: Bodies, watch: Watch, first: int, last: int, limit: float) -> tuple[float, float]:
    mass = rate2 = farthest = 0.0
    centre = drift = ZERO
    for i in range(bodies.count):
        mass += bodies.m[i]
        centre += bodies.m[i] * bodies.position[i]
        drift += bodies.m[i] * bodies.velocity[i]
    per_mass = 1.0 / mass if mass != 0.0 else 0.0
    for i in range(first, last):
        rate2 = max(rate2, fastest_rate2(bodies, watch, i))
    shortest = 1.0 / TINY
    for i in range(first, last):
        gap = bodies.position[i] - per_mass * centre
        distance, _, hop = hop_for(gap, bodies.velocity[i] - per_mass * drift, limit, sqrt(rate2) + watch.other_rate)
        farthest, shortest = max(farthest, distance), min(shortest, hop)
    return limit - farthest, shortest


@entry
def look(bodies: Bodies, watch: Watch) -> float:
    """Overwrite the values, and return how long no event can come and go in."""
    shortest = 1.0 / TINY
    watch.passed[0] = 0
    for event in range(len(watch.limits)):
        i, j = int(watch.rows[2 * event]), int(watch.rows[2 * event + 1])
        if j == CENTRE:
            last = bodies.count if i == ANY else i + 1
            value, hop = look_for_escape(bodies, watch, max(i, 0), last, watch.limits[event])
        else:
            value, hop = look_for_approach(bodies, watch, i, j, watch.limits[event])
        if watch.values[event] > 0.0 and value <= 0.0:
            watch.passed[0] = 1
        watch.values[event], shortest = value, min(shortest, hop)
    return shortest
