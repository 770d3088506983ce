"""Softened direct summation in float64."""

from dataclasses import dataclass
from math import sqrt

from .bodies import Bodies
from .types import Floats, entry, lanes


@dataclass(frozen=True)
class Field:
    """How gravity is summed, and scratch for it."""

    eps2: float  # Never 0, so that two bodies on one spot pull with 0 rather than NaN.
    pullers: int
    # Shape (2 × bodies,): the columns twice over, so that body j + d wraps round without a branch.
    ring_x: Floats
    ring_y: Floats
    ring_gm: Floats
    ring_ax: Floats
    ring_ay: Floats


def pull_in_pairs(bodies: Bodies, field: Field) -> None:
    """Take each pair once, as j with j + d. No sum runs along j, so SIMD reorders nothing."""
    n = len(bodies.x)
    for j in lanes(n):
        field.ring_x[j] = field.ring_x[j + n] = bodies.x[j]
        field.ring_y[j] = field.ring_y[j + n] = bodies.y[j]
        field.ring_gm[j] = field.ring_gm[j + n] = bodies.gm[j]
        field.ring_ax[j] = field.ring_ax[j + n] = bodies.ax[j] = 0.0
        field.ring_ay[j] = field.ring_ay[j + n] = bodies.ay[j] = 0.0
    for d in range(1, n // 2 + 1):
        for j in lanes(d if 2 * d == n else n):
            dx = field.ring_x[j + d] - bodies.x[j]
            dy = field.ring_y[j + d] - bodies.y[j]
            r2 = dx * dx + dy * dy + field.eps2
            w = 1.0 / (r2 * sqrt(r2))
            wx = w * dx
            wy = w * dy
            bodies.ax[j] += field.ring_gm[j + d] * wx
            bodies.ay[j] += field.ring_gm[j + d] * wy
            field.ring_ax[j + d] -= bodies.gm[j] * wx
            field.ring_ay[j + d] -= bodies.gm[j] * wy
    for j in lanes(n):
        bodies.ax[j] = (bodies.ax[j] + field.ring_ax[j] + field.ring_ax[j + n]) * bodies.share[j]
        bodies.ay[j] = (bodies.ay[j] + field.ring_ay[j] + field.ring_ay[j + n]) * bodies.share[j]


def pull_from_few(bodies: Bodies, eps2: float) -> None:
    """Let each body that pulls act on all the others in turn."""
    n = len(bodies.x)
    for j in lanes(n):
        bodies.ax[j] = 0.0
        bodies.ay[j] = 0.0
    for source in range(n):
        gm = bodies.gm[source]
        if gm != 0.0:
            x = bodies.x[source]
            y = bodies.y[source]
            for j in lanes(n):
                dx = x - bodies.x[j]
                dy = y - bodies.y[j]
                r2 = dx * dx + dy * dy + eps2
                w = bodies.share[j] / (r2 * sqrt(r2))
                bodies.ax[j] += gm * (w * dx)
                bodies.ay[j] += gm * (w * dy)


@entry
def pull(bodies: Bodies, field: Field) -> None:
    """Overwrite ax and ay, by whichever way visits fewer pairs."""
    if 2 * field.pullers <= len(bodies.x):
        pull_from_few(bodies, field.eps2)
    else:
        pull_in_pairs(bodies, field)


@entry
def potential_energy(bodies: Bodies, eps2: float) -> float:
    total = 0.0
    for i in range(len(bodies.x)):
        if bodies.gm[i] != 0.0:
            for j in range(len(bodies.x)):
                if j < i or bodies.gm[j] == 0.0:
                    dx = bodies.x[j] - bodies.x[i]
                    dy = bodies.y[j] - bodies.y[i]
                    total -= bodies.gm[i] * bodies.m[j] / sqrt(dx * dx + dy * dy + eps2)
    return total
