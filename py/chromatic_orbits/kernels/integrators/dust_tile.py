"""A Hermite step for a tile of grains that share a level, four at a time.

Positions and velocities are float64. All else is float32, in units of half the step and of one length for all dust.
"""

from dataclasses import dataclass
from typing import Final

import numpy as np

from ..gravity.sources import Law
from ..types import Floats, Floats32, Ints, lanes, registers
from ..vectors import ZERO, Interleaved, Vector, Vectors, Vectors32, dot, highest, lowest, norm2, to_float32, to_float64
from .hermite import CROSSING, DEEPEST, MEMORY, TIGHTEST

DERIVATIVES: Final = 6  # The acceleration, and the next five.
LOWER_DERIVATIVES: Final = (4, 3, 2, 1, 0)
POWERS: Final = (1, 2, 3, 4, 5, 6, 7)

# Rows of the tile. A position is in two parts, so that a ring round a far planet keeps its digits.
TILE: Final = 200
COARSE: Final = 0
FINE: Final = TILE
VELOCITY: Final = 2 * TILE
ACCELERATION: Final = 3 * TILE
PULL: Final = 4 * TILE
JERK: Final = 5 * TILE
SNAP: Final = 6 * TILE
TILE_SIZE: Final = 7 * TILE

SOURCE: Final = 3  # Vectors for each source: its position, velocity and acceleration.

# These keep float32 finite.
LARGEST: Final = 1e15  # Of a position, a velocity or an acceleration.
NEAREST2: Final = 1e-22
FARTHEST2: Final = 1e22  # A source farther off than this does not pull.
STRONGEST: Final = 1e37


@dataclass(frozen=True)
class Cloud:
    """The grains lie in order of level, the highest first."""

    law: Law
    direction: float
    tolerance: float  # The sixth power of the turn in a step, as the derivatives measure it.
    turn: float  # The most that any one source may turn a grain in a step, in radians.
    length: float
    row: Ints  # In the table.
    level: Ints  # The one that each asks for.
    position: Vectors  # Where its step began.
    velocity: Vectors
    derivatives: Vectors32  # One after another, each for all the grains.
    longest: Floats32  # Its longest step of late, in steps.
    edges: Ints  # For each level and one more, how many grains have at least that.
    steps: Floats
    digits: Ints
    now: Floats
    tile: Vectors32
    rates: Floats32  # For each grain in the tile, the square of its fastest turn about one source.


@dataclass(frozen=True)
class Pullers:
    rows: Ints
    gm: Floats
    core2: Floats  # Within this distance, squared, the pull is rounded off.
    motion: Interleaved  # At the time of a block. Positions and velocities in the tile are relative to the first's.


def predict(cloud: Cloud, start: int, count: int, halves: float, fully: bool) -> None:
    """How far each has left its straight line so far into the step; `fully`, the velocity gained and acceleration."""
    weight = registers(8)
    exact, grains = 1.0, len(cloud.row)
    for power in POWERS:
        exact *= min(halves, 2.0) / power
        weight[power] = exact
    for i in lanes(count):
        term = cloud.derivatives[5 * grains + start + i]
        gone = np.float32(weight[7]) * term
        gained = np.float32(weight[6]) * term
        acceleration = np.float32(weight[5]) * term
        for k in LOWER_DERIVATIVES:
            term = cloud.derivatives[k * grains + start + i]
            gone += np.float32(weight[k + 2]) * term
            gained += np.float32(weight[k + 1]) * term
            acceleration += np.float32(weight[k]) * term if k else term
        cloud.tile[COARSE + i] = gone
        if fully:
            cloud.tile[VELOCITY + i] = gained
            cloud.tile[ACCELERATION + i] = acceleration


def bounded(vector: Vector) -> Vector:
    return lowest(highest(vector, ZERO - LARGEST), ZERO + LARGEST)


def split(position: Vector) -> tuple[Vector, Vector]:
    near = bounded(position)
    coarse = to_float32(near)
    return coarse, to_float32(near - to_float64(coarse))


def add_pulls(cloud: Cloud, count: int, pullers: Pullers, source: int, half: float) -> None:
    """One source's pull, with its first two derivatives."""
    per_length = 1.0 / cloud.length
    per_area = per_length * per_length
    coarse, fine = split(per_length * (pullers.motion[SOURCE * source] - pullers.motion[0]))
    moving = bounded(half * per_length * (pullers.motion[SOURCE * source + 1] - pullers.motion[1]))
    turning = bounded(half * half * per_length * pullers.motion[SOURCE * source + 2])
    velocity = to_float32(moving)
    acceleration = to_float32(turning)
    gm = np.float32(min(pullers.gm[source] * per_area * (half * half * per_length), STRONGEST))
    core2 = np.float32(min(max(pullers.core2[source] * per_area, NEAREST2), STRONGEST))
    eps2 = np.float32(min(cloud.law.eps2 * per_area, STRONGEST))
    near2 = np.float32(min(cloud.law.near * cloud.law.near * per_area, STRONGEST))
    far2 = np.float32(min(max(cloud.law.far * cloud.law.far * per_area, NEAREST2), STRONGEST))
    crossing = np.float32(cloud.turn * cloud.turn / (CROSSING * CROSSING))
    for i in lanes(count):
        gap = (coarse - cloud.tile[COARSE + i]) + (fine - cloud.tile[FINE + i])
        closing = velocity - cloud.tile[VELOCITY + i]
        swerve = acceleration - cloud.tile[ACCELERATION + i]
        v2 = norm2(closing)
        r2 = norm2(gap) + eps2
        outer2 = max(r2, core2)
        inverse = np.reciprocal(outer2) if outer2 < np.float32(FARTHEST2) else np.float32(0.0)
        # The pull is w times the gap. `slope` and `curve` are w's derivatives by r² / 2, in units of r².
        w = gm * inverse * np.sqrt(inverse)
        power = np.float32(3.0)
        if cloud.law.far > 0.0:
            felt2 = min(max(outer2, near2), far2)
            w = gm * np.sqrt(inverse) * np.reciprocal(felt2)
            power = np.float32(3.0) if felt2 == outer2 else np.float32(1.0)
        slope = -power * w
        curve = power * (power + np.float32(2.0)) * w
        within = np.float32(0.5) * (r2 - outer2) * inverse
        w += within * (slope + np.float32(0.5) * within * curve)
        slope += within * curve
        alpha = dot(gap, closing) * inverse
        w1 = slope * alpha
        w2 = curve * alpha * alpha + slope * ((v2 + dot(gap, swerve)) * inverse)
        cloud.tile[PULL + i] += w * gap
        cloud.tile[JERK + i] += w * closing + w1 * gap
        cloud.tile[SNAP + i] += w * swerve + (w1 + w1) * closing + w2 * gap
        cloud.rates[i] = max(cloud.rates[i], max(w, crossing * v2 * inverse))


def pull(cloud: Cloud, start: int, count: int, pullers: Pullers, half: float, halves: float) -> None:
    """On the grains as they will be so far into their step."""
    predict(cloud, start, count, halves, True)
    origin = pullers.motion[0]
    drift = pullers.motion[1]
    per_length = 1.0 / cloud.length
    for i in lanes(count):
        straight = (cloud.position[start + i] - origin) + halves * half * cloud.velocity[start + i]
        coarse, fine = split(per_length * straight + to_float64(cloud.tile[COARSE + i]))
        cloud.tile[COARSE + i] = coarse
        cloud.tile[FINE + i] = fine
        moving = bounded(half * per_length * (cloud.velocity[start + i] - drift))
        cloud.tile[PULL + i] = to_float32(moving)
    for i in lanes(count):
        cloud.tile[VELOCITY + i] += cloud.tile[PULL + i]
        cloud.tile[PULL + i] = cloud.tile[JERK + i] = cloud.tile[SNAP + i] = ZERO
        cloud.rates[i] = 0.0
    for source in range(len(pullers.rows)):
        add_pulls(cloud, count, pullers, source, half)


def keep_pulls(cloud: Cloud, start: int, count: int) -> None:
    grains = len(cloud.row)
    for i in lanes(count):
        cloud.derivatives[start + i] = cloud.tile[PULL + i]
        cloud.derivatives[grains + start + i] = cloud.tile[JERK + i]
        cloud.derivatives[2 * grains + start + i] = cloud.tile[SNAP + i]


def correct(cloud: Cloud, start: int, count: int, half: float) -> None:
    """End the step. Each rate becomes the sixth power of the step, as a part of the longest that is allowed."""
    grains = len(cloud.row)
    per_turn2, per_tolerance = np.float32(4.0 / (cloud.turn * cloud.turn)), np.float32(64.0 / cloud.tolerance)
    for i in lanes(count):
        a = cloud.tile[PULL + i]
        jerk = cloud.tile[JERK + i]
        snap = cloud.tile[SNAP + i]
        a_less = a - cloud.derivatives[start + i]
        jerk_plus = jerk + cloud.derivatives[grains + start + i]
        jerk_less = jerk - cloud.derivatives[grains + start + i]
        snap_plus = snap + cloud.derivatives[2 * grains + start + i]
        snap_less = snap - cloud.derivatives[2 * grains + start + i]
        gained = a + cloud.derivatives[start + i] + (np.float32(1 / 15) * snap_plus - np.float32(0.4) * jerk_less)
        cloud.tile[VELOCITY + i] = gained
        cloud.tile[COARSE + i] = gained + (np.float32(1 / 15) * jerk_plus - np.float32(0.4) * a_less)
        fifth = np.float32(7.5) * (np.float32(3.0) * (a_less - jerk_plus) + snap_less)
        fourth = np.float32(1.5) * (snap_plus - jerk_less) + fifth
        third = np.float32(0.75) * (np.float32(5.0) * (jerk_plus - a_less) - snap_less) + fourth
        third -= np.float32(0.5) * fifth
        cloud.derivatives[3 * grains + start + i] = third
        cloud.derivatives[4 * grains + start + i] = fourth
        cloud.derivatives[5 * grains + start + i] = fifth
        longest = max(np.float32(1.0), np.float32(MEMORY) * cloud.longest[start + i])
        cloud.longest[start + i] = longest
        low = np.sqrt(norm2(a)) * np.sqrt(norm2(snap)) + norm2(jerk) + np.float32(1e-36)
        high = np.sqrt(norm2(third)) * np.sqrt(norm2(fifth)) + norm2(fourth)
        turned6 = per_tolerance * high * np.reciprocal(low) * min(np.sqrt(longest), np.float32(1 / TIGHTEST))
        turned2 = per_turn2 * cloud.rates[i]
        floor2 = np.float32(1 / (DEEPEST * DEEPEST)) * turned2
        cloud.rates[i] = max(turned2 * turned2 * turned2, min(turned6, floor2 * floor2 * floor2))
    keep_pulls(cloud, start, count)
    speed = cloud.length / half
    for i in lanes(count):
        gone = (half + half) * cloud.velocity[start + i] + cloud.length * to_float64(cloud.tile[COARSE + i])
        cloud.position[start + i] += gone
        cloud.velocity[start + i] += speed * to_float64(cloud.tile[VELOCITY + i])
