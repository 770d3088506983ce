"""Gravity summed pair by pair in float64."""

from dataclasses import dataclass
from math import sqrt
from typing import Final

from ..bodies import Bodies
from ..types import Floats, lanes
from ..vectors import ZERO, Vectors, norm2
from .sources import HEAVIES, Law, Sources

ONE_SPOT2: Final = 1e-100  # Bodies this close, squared, are on one spot: no direction to pull in, and no energy.


@dataclass(frozen=True)
class Ring:
    """Scratch of shape (2 × bodies,): the columns twice over, so that body j + d wraps round without a branch."""

    position: Vectors
    gm: Floats
    acceleration: Vectors


def pull_in_pairs(bodies: Bodies, ring: Ring, eps2: float) -> None:
    """Take each pair once, as j with j + d. No sum runs along j, so SIMD reorders nothing."""
    n = bodies.count
    for j in lanes(n):
        ring.position[j] = ring.position[j + n] = bodies.position[j]
        ring.gm[j] = ring.gm[j + n] = bodies.gm[j]
        ring.acceleration[j] = ring.acceleration[j + n] = bodies.acceleration[j] = ZERO
    for d in range(1, n // 2 + 1):
        for j in lanes(d if 2 * d == n else n):
            gap = ring.position[j + d] - bodies.position[j]
            r2 = norm2(gap) + eps2
            pull = 1.0 / (r2 * sqrt(r2)) * gap
            bodies.acceleration[j] += ring.gm[j + d] * pull
            ring.acceleration[j + d] -= bodies.gm[j] * pull
    for j in lanes(n):
        total = bodies.acceleration[j] + ring.acceleration[j] + ring.acceleration[j + n]
        bodies.acceleration[j] = total * bodies.share[j]


def pull_from_few(bodies: Bodies, law: Law) -> None:
    """Let each body that pulls act on all the others in turn."""
    n = bodies.count
    for j in lanes(n):
        bodies.acceleration[j] = ZERO
    for source in range(n):
        gm = bodies.gm[source]
        if gm != 0.0:
            position = bodies.position[source]
            for j in lanes(n):
                gap = position - bodies.position[j]
                r2 = norm2(gap) + law.eps2
                felt2 = min(max(r2, law.near * law.near), law.far * law.far) if law.far > 0.0 else r2
                bodies.acceleration[j] += gm * (bodies.share[j] / (felt2 * sqrt(r2)) * gap)


def add_heavy_pulls(bodies: Bodies, sources: Sources, ring: Ring, eps2: float) -> None:
    """To what the light bodies do to each other, add every pair with a heavy body in it, and apply the shares."""
    n = bodies.count
    for k in range(sources.counts[HEAVIES]):
        bodies.acceleration[sources.heavy[k]] = ZERO
    for k in range(sources.counts[HEAVIES]):
        source = int(sources.heavy[k])
        position = bodies.position[source]
        gm = bodies.gm[source]
        for j in lanes(n):
            gap = position - bodies.position[j]
            r2 = norm2(gap) + eps2
            pull = 1.0 / (r2 * sqrt(r2)) * gap
            bodies.acceleration[j] += gm * pull
            ring.acceleration[j] = sources.light_gm[j] * pull
        reaction = ZERO
        for j in range(n):
            reaction += ring.acceleration[j]
        bodies.acceleration[source] -= reaction
    for j in lanes(n):
        bodies.acceleration[j] *= bodies.share[j]


def well_depth(r2: float, law: Law) -> float:
    """Minus the potential of a unit gm, where r2 includes the softening."""
    if law.far > 0.0:
        clamped = min(max(sqrt(r2), law.near), law.far)
        return (2.0 - sqrt(r2) / clamped) / clamped
    return 1.0 / sqrt(r2) if r2 > ONE_SPOT2 else 0.0


def binding_of(bodies: Bodies, law: Law, sources: Sources, source: int) -> float:
    """Minus the potential energy of one puller's pairs. A pair belongs to its heavy body, or else to the earlier."""
    rank = bodies.gm[source] - sources.light_gm[source]
    total = 0.0
    for j in range(bodies.count):
        other_rank = bodies.gm[j] - sources.light_gm[j]
        if bodies.m[j] != 0.0 and (bodies.gm[j] == 0.0 or other_rank < rank or (other_rank == rank and j > source)):
            total += bodies.m[j] * well_depth(norm2(bodies.position[j] - bodies.position[source]) + law.eps2, law)
    return float(bodies.gm[source] * total)
