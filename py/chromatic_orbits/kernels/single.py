"""The light bodies' pull on each other in float32, which has twice the SIMD lanes."""

from dataclasses import dataclass
from typing import Final

import numpy as np

from .bodies import Bodies
from .sources import Sources
from .types import Floats32, lanes

SMALLEST_R2: Final = 1e-24  # In units of the scene's size; 1 / r³ still fits float32.
BLURRED: Final = 2.0**-10  # A gap this small a part of the scene keeps only four digits.


@dataclass(frozen=True)
class Ring32:
    """Scratch like `direct.Ring`, recentred and rescaled, since SI units overflow float32."""

    x: Floats32
    y: Floats32
    gm: Floats32
    ax: Floats32  # What each body gets as the first of a pair.
    ay: Floats32
    back_x: Floats32  # And as the second.
    back_y: Floats32


def blurs(bodies: Bodies, size: float, eps2: float) -> bool:
    """Whether float32 would smear many bodies together, as it does in far-apart clumps or beside a runaway."""
    finest2 = BLURRED * size * BLURRED * size - eps2
    n = len(bodies.x)
    close = 0
    if finest2 > 0.0:
        for j in range(n - 4):
            other = j + 1 + j // 3 % 4  # An uneven stride, so that no regular order hides a clump.
            dx = bodies.x[other] - bodies.x[j]
            dy = bodies.y[other] - bodies.y[j]
            close += int(dx * dx + dy * dy < finest2)
    return 16 * close > n


def sum_ring(ring: Ring32, n: int, eps2: np.float32, core2: np.float32) -> None:
    padded = (n + 3) // 4 * 4  # A scalar tail would cost as much as three more rounds of SIMD.
    for d in range(1, n // 2 + 1):
        for j in lanes(d if 2 * d == n else padded):
            dx = ring.x[j + d] - ring.x[j]
            dy = ring.y[j + d] - ring.y[j]
            r2 = max(dx * dx + dy * dy + eps2, core2)
            w = np.reciprocal(r2 * np.sqrt(r2))
            wx = w * dx
            wy = w * dy
            ring.ax[j] += ring.gm[j + d] * wx
            ring.ay[j] += ring.gm[j + d] * wy
            ring.back_x[j + d] -= ring.gm[2 * padded + j] * wx
            ring.back_y[j + d] -= ring.gm[2 * padded + j] * wy


def pull_in_float32(bodies: Bodies, sources: Sources, ring: Ring32, eps2: float) -> bool:
    """Overwrite ax and ay, or return False where float32 is too coarse for the scene."""
    n = len(bodies.x)
    left = right = bodies.x[0]
    bottom = top = bodies.y[0]
    heaviest = 1e-300
    for j in range(n):
        left = min(left, bodies.x[j])
        right = max(right, bodies.x[j])
        bottom = min(bottom, bodies.y[j])
        top = max(top, bodies.y[j])
        heaviest = max(heaviest, sources.light_gm[j])
    size = max(right - left, top - bottom)
    if size * size <= max(eps2, sources.core2[n]) or blurs(bodies, size, eps2):
        return False
    shrink = 1.0 / size
    lighten = 1.0 / heaviest
    padded = (n + 3) // 4 * 4
    for j in lanes(n):
        ring.x[j] = ring.x[j + n] = np.float32((bodies.x[j] - 0.5 * (left + right)) * shrink)
        ring.y[j] = ring.y[j + n] = np.float32((bodies.y[j] - 0.5 * (bottom + top)) * shrink)
        ring.gm[j] = ring.gm[j + n] = ring.gm[2 * padded + j] = np.float32(sources.light_gm[j] * lighten)
    for j in range(n, padded):  # A third copy of gm is for the first of each pair, so that padding pulls on nothing.
        ring.gm[2 * padded + j] = 0
    for j in lanes(2 * n):
        ring.ax[j] = ring.ay[j] = ring.back_x[j] = ring.back_y[j] = np.float32(0.0)
    core2 = max(sources.core2[n] * shrink * shrink, SMALLEST_R2)
    sum_ring(ring, n, np.float32(eps2 * shrink * shrink), np.float32(core2))
    unit = heaviest * shrink * shrink
    for j in lanes(n):
        bodies.ax[j] = unit * (float(ring.ax[j]) + float(ring.back_x[j]) + float(ring.back_x[j + n]))
        bodies.ay[j] = unit * (float(ring.ay[j]) + float(ring.back_y[j]) + float(ring.back_y[j + n]))
    return True
