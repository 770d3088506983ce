"""Gravity summed pair by pair in float64."""

from dataclasses import dataclass
from math import sqrt
from typing import Final

from ..bodies import Bodies
from ..types import Floats, lanes
from .sources import HEAVIES, Law, Sources

ONE_SPOT2: Final = 1e-100  # Bodies this close, squared, are on one spot: no direction to pull in, and no energy.


@dataclass(frozen=True)
class Ring:
    """Scratch of shape (2 × bodies,): the columns twice over, so that body j + d wraps round without a branch."""

    x: Floats
    y: Floats
    gm: Floats
    ax: Floats
    ay: Floats


def pull_in_pairs(bodies: Bodies, ring: Ring, eps2: float) -> None:
    """Take each pair once, as j with j + d. No sum runs along j, so SIMD reorders nothing."""
    n = bodies.count
    for j in lanes(n):
        ring.x[j] = ring.x[j + n] = bodies.x[j]
        ring.y[j] = ring.y[j + n] = bodies.y[j]
        ring.gm[j] = ring.gm[j + n] = bodies.gm[j]
        ring.ax[j] = ring.ax[j + n] = bodies.ax[j] = 0.0
        ring.ay[j] = ring.ay[j + n] = bodies.ay[j] = 0.0
    for d in range(1, n // 2 + 1):
        for j in lanes(d if 2 * d == n else n):
            dx = ring.x[j + d] - bodies.x[j]
            dy = ring.y[j + d] - bodies.y[j]
            r2 = dx * dx + dy * dy + eps2
            w = 1.0 / (r2 * sqrt(r2))
            wx = w * dx
            wy = w * dy
            bodies.ax[j] += ring.gm[j + d] * wx
            bodies.ay[j] += ring.gm[j + d] * wy
            ring.ax[j + d] -= bodies.gm[j] * wx
            ring.ay[j + d] -= bodies.gm[j] * wy
    for j in lanes(n):
        bodies.ax[j] = (bodies.ax[j] + ring.ax[j] + ring.ax[j + n]) * bodies.share[j]
        bodies.ay[j] = (bodies.ay[j] + ring.ay[j] + ring.ay[j + n]) * bodies.share[j]


def pull_from_few(bodies: Bodies, law: Law, core2: Floats) -> None:
    """Let each body that pulls act on all the others in turn."""
    n = bodies.count
    for j in lanes(n):
        bodies.ax[j] = 0.0
        bodies.ay[j] = 0.0
    for source in range(n):
        gm = bodies.gm[source]
        if gm != 0.0:
            x = bodies.x[source]
            y = bodies.y[source]
            own_core2 = core2[source]
            for j in lanes(n):
                dx = x - bodies.x[j]
                dy = y - bodies.y[j]
                r2 = dx * dx + dy * dy + law.eps2
                if law.far > 0.0:
                    clamped2 = min(max(r2, law.near * law.near), law.far * law.far)
                    w = bodies.share[j] / (clamped2 * sqrt(r2))
                else:
                    r2 = max(r2, max(own_core2, core2[j]))
                    w = bodies.share[j] / (r2 * sqrt(r2))
                bodies.ax[j] += gm * (w * dx)
                bodies.ay[j] += gm * (w * dy)


def add_heavy_pulls(bodies: Bodies, sources: Sources, ring: Ring, eps2: float) -> None:
    """ax and ay hold what the light bodies do to each other. Add every pair with a heavy body in it, and the shares."""
    n = bodies.count
    for k in range(sources.counts[HEAVIES]):
        bodies.ax[sources.heavy[k]] = 0.0
        bodies.ay[sources.heavy[k]] = 0.0
    for k in range(sources.counts[HEAVIES]):
        source = int(sources.heavy[k])
        x = bodies.x[source]
        y = bodies.y[source]
        gm = bodies.gm[source]
        own_core2 = sources.core2[source]
        for j in lanes(n):
            dx = x - bodies.x[j]
            dy = y - bodies.y[j]
            r2 = max(dx * dx + dy * dy + eps2, max(own_core2, sources.core2[j]))
            w = 1.0 / (r2 * sqrt(r2))
            bodies.ax[j] += gm * (w * dx)
            bodies.ay[j] += gm * (w * dy)
            ring.ax[j] = sources.light_gm[j] * (w * dx)
            ring.ay[j] = sources.light_gm[j] * (w * dy)
        back_x = back_y = 0.0
        for j in range(n):
            back_x += ring.ax[j]
            back_y += ring.ay[j]
        bodies.ax[source] -= back_x
        bodies.ay[source] -= back_y
    for j in lanes(n):
        bodies.ax[j] *= bodies.share[j]
        bodies.ay[j] *= bodies.share[j]


def well_depth(r2: float, core2: float, law: Law) -> float:
    """Minus the potential of a unit gm, where r2 includes the softening."""
    if law.far > 0.0:
        clamped = min(max(sqrt(r2), law.near), law.far)
        return (2.0 - sqrt(r2) / clamped) / clamped
    outer2 = max(r2, core2)
    return (1.5 - 0.5 * r2 / outer2) / sqrt(outer2) if outer2 > ONE_SPOT2 else 0.0


def binding_of(bodies: Bodies, law: Law, sources: Sources, source: int) -> float:
    """Minus the potential energy of one puller's pairs. A pair belongs to its heavy body, or else to the earlier."""
    rank = bodies.gm[source] - sources.light_gm[source]
    total = 0.0
    for j in range(bodies.count):
        other_rank = bodies.gm[j] - sources.light_gm[j]
        if bodies.m[j] != 0.0 and (bodies.gm[j] == 0.0 or other_rank < rank or (other_rank == rank and j > source)):
            dx = bodies.x[j] - bodies.x[source]
            dy = bodies.y[j] - bodies.y[source]
            total += bodies.m[j] * well_depth(dx * dx + dy * dy + law.eps2, sources.core2[source], law)
    return float(bodies.gm[source] * total)
