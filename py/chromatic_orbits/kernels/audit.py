"""Checks the tree against direct sums for a few bodies. Where pulls nearly cancel, its usual error is too much."""

from math import sqrt
from typing import Final

from .bodies import Bodies
from .sources import Sources
from .types import Ints, registers

LANES: Final = (0, 1)
PASSED: Final = 4  # Leads of the bodies within the tolerance over those beyond it.
FAILED: Final = -8
MOST_SAMPLES: Final = 40
STRIDE: Final = sqrt(2) - 1  # The golden ratio would fall in step with the tree's quarters.


def sampled(order: Ints, n: int, k: int) -> int:
    """However many are taken, they lie evenly along the order."""
    turns = (k + 0.5) * STRIDE
    return int(order[int((turns - int(turns)) * n)])


def is_near(bodies: Bodies, body: int, ax: float, ay: float, tolerance: float) -> bool:
    share = bodies.share[body]
    off_x = bodies.ax[body] - share * ax
    off_y = bodies.ay[body] - share * ay
    size = abs(ax) + abs(ay) + 1e-300  # Squares of the pulls themselves could overflow.
    off2 = (off_x / size) * (off_x / size) + (off_y / size) * (off_y / size)
    return bool(off2 <= tolerance * tolerance * ((ax / size) * (ax / size) + (ay / size) * (ay / size)))


def score_two(bodies: Bodies, sources: Sources, eps2: float, first: int, second: int, tolerance: float) -> int:
    """One for each of the two whose pull is near enough, less one for each whose is not. Each has a SIMD lane."""
    x = registers(2)
    y = registers(2)
    core2 = registers(2)
    ax = registers(2)
    ay = registers(2)
    x[0], y[0], core2[0] = bodies.x[first], bodies.y[first], sources.core2[first]
    x[1], y[1], core2[1] = bodies.x[second], bodies.y[second], sources.core2[second]
    for j in range(len(bodies.x)):
        for lane in LANES:
            dx = bodies.x[j] - x[lane]
            dy = bodies.y[j] - y[lane]
            r2 = max(dx * dx + dy * dy + eps2, max(core2[lane], sources.core2[j]))
            w = 1.0 / (r2 * sqrt(r2))
            ax[lane] += bodies.gm[j] * (w * dx)
            ay[lane] += bodies.gm[j] * (w * dy)
    near = int(is_near(bodies, first, ax[0], ay[0], tolerance)) + int(is_near(bodies, second, ax[1], ay[1], tolerance))
    return 2 * near - 2


def passes_audit(bodies: Bodies, sources: Sources, eps2: float, order: Ints, tolerance: float) -> bool:
    """Whether most of ax and ay seem to be within the tolerance."""
    n = len(bodies.x)
    lead = k = 0
    while FAILED < lead < PASSED and k < MOST_SAMPLES:
        lead += score_two(bodies, sources, eps2, sampled(order, n, k), sampled(order, n, k + 1), tolerance)
        k += 2
    return lead > 0
