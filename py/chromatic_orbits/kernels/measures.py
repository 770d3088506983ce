"""Sums over the bodies, in a fixed order, so that they are the same everywhere."""

from math import sqrt

from .bodies import Bodies
from .types import Floats, entry


@entry
def totals(bodies: Bodies, out: Floats) -> None:
    """Overwrite `out` with Σ m times each of: 1, x, y, vx, vy, x vy − y vx, and v² / 2."""
    for place in range(7):
        out[place] = 0.0
    for i in range(bodies.count):
        m = bodies.m[i]
        out[0] += m
        out[1] += m * bodies.x[i]
        out[2] += m * bodies.y[i]
        out[3] += m * bodies.vx[i]
        out[4] += m * bodies.vy[i]
        out[5] += m * (bodies.x[i] * bodies.vy[i] - bodies.y[i] * bodies.vx[i])
        out[6] += 0.5 * m * (bodies.vx[i] * bodies.vx[i] + bodies.vy[i] * bodies.vy[i])


@entry
def tide_at(bodies: Bodies, x: float, y: float, eps2: float) -> float:
    """Σ gm / r³ over the bodies not on this spot: the square of the rate at which they turn a path through it."""
    total = 0.0
    for j in range(bodies.count):
        dx = bodies.x[j] - x
        dy = bodies.y[j] - y
        if bodies.gm[j] != 0.0 and dx * dx + dy * dy > 0.0:
            r2 = dx * dx + dy * dy + eps2
            total += bodies.gm[j] / (r2 * sqrt(r2))
    return total


@entry
def strongest_tide(bodies: Bodies, x: float, y: float, least_gm: float, without: int) -> int:
    """Of the bodies with at least this gm, the row whose gm / r³ is greatest at a point, or −1."""
    best = -1
    best_tide = 0.0
    for j in range(bodies.count):
        if bodies.gm[j] >= least_gm and j != without:
            r2 = (bodies.x[j] - x) * (bodies.x[j] - x) + (bodies.y[j] - y) * (bodies.y[j] - y) + 1e-100
            tide = bodies.gm[j] / (r2 * sqrt(r2))
            if tide > best_tide:
                best = j
                best_tide = tide
    return best
