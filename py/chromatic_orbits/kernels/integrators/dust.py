"""Dust in float32: drift, kick, drift along a recorded track of the bodies that pull it."""

from dataclasses import dataclass
from typing import Final

import numpy as np

from ..bodies import Bodies
from ..gravity.sources import Law
from ..roots import cube_root
from ..track import Track
from ..types import Floats, Floats32, entry, lanes

BLOCK: Final = 1024  # Grains that stay in the nearest cache through all the steps of a call.
SMALLEST_R2: Final = 1e-20
LARGEST: Final = 1e30  # Of a core or a strength, which as infinities would make NaN of each other.
FARTHEST: Final = 1e12  # In the dust's own units. Its cube fits float32.


@dataclass(frozen=True)
class Grains:
    """Positions from an origin in units of `length`, and velocities in units of `speed`, so that any units fit."""

    origin_x: float
    origin_y: float
    length: float
    speed: float
    x: Floats32
    y: Floats32
    vx: Floats32
    vy: Floats32


def drift(grains: Grains, start: int, end: int, span: np.float32) -> None:
    for i in lanes(start, end):
        grains.x[i] += span * grains.vx[i]
        grains.y[i] += span * grains.vy[i]


def kick(grains: Grains, start: int, end: int, source: Floats32, at: int, law: Law) -> None:
    x = source[at]
    y = source[at + 1]
    strength = source[at + 2]
    core2 = source[at + 3]
    area = grains.length * grains.length
    eps2 = np.float32(law.eps2 / area)
    near2 = np.float32(law.near * law.near / area)
    far2 = np.float32(law.far * law.far / area)
    for i in lanes(start, end):
        dx = x - grains.x[i]
        dy = y - grains.y[i]
        r2 = max(dx * dx + dy * dy + eps2, core2)
        felt2 = min(max(r2, near2), far2) if law.far > 0.0 else r2
        w = strength * np.reciprocal(felt2 * np.sqrt(r2))
        grains.vx[i] += w * dx
        grains.vy[i] += w * dy


def midway(column: Floats, at: int, n: int, origin: float, length: float) -> float:
    return float(max(-FARTHEST, min((0.5 * (column[at] + column[at + n]) - origin) / length, FARTHEST)))


@entry
def follow(grains: Grains, bodies: Bodies, track: Track, steps: int, dt: float, law: Law, source: Floats32) -> None:
    """Advance the grains. Within its radius or its cushion a body pulls like a uniform ball.

    `source` is scratch, with four numbers for each step of each body that pulls.
    """
    n = bodies.count
    area = grains.length * grains.length
    pullers = 0
    for body in range(n):
        if bodies.gm[body] != 0.0:
            core = max(bodies.radius[body], cube_root(law.cushion * bodies.gm[body]))
            for step in range(steps):
                at = 4 * (pullers * steps + step)
                source[at] = midway(track.x, step * n + body, n, grains.origin_x, grains.length)
                source[at + 1] = midway(track.y, step * n + body, n, grains.origin_y, grains.length)
                source[at + 2] = min(bodies.gm[body] * dt / (area * grains.speed), LARGEST)
                source[at + 3] = min(max(core * core / area, SMALLEST_R2), LARGEST)
            pullers += 1
    half = np.float32(0.5 * dt * grains.speed / grains.length)
    for start in range(0, len(grains.x), BLOCK):
        end = min(start + BLOCK, len(grains.x))
        for step in range(steps):
            drift(grains, start, end, half)
            for puller in range(pullers):
                kick(grains, start, end, source, 4 * (puller * steps + step), law)
            drift(grains, start, end, half)
