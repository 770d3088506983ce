"""The light bodies' pull on each other in float32, which has twice the SIMD lanes."""

from dataclasses import dataclass
from typing import Final

import numpy as np

from ..bodies import Bodies
from ..types import Floats32, lanes
from .sources import Sources

SMALLEST_R2: Final = 1e-24  # In units of the scene's size; 1 / r³ still fits float32.
DIAGONALS: Final = (0, 1)
BACK_COPIES: Final = (0, 1, 2, 3)
RESOLUTION: Final = 2.0**-10  # A gap this small a part of the scene keeps only four digits.


@dataclass(frozen=True)
class Ring32:
    """Scratch like `direct.Ring`, recentred and rescaled, since SI units overflow float32."""

    x: Floats32
    y: Floats32
    gm: Floats32
    own_gm: Floats32  # For the first of a pair. It is not repeated, so that padding pulls on nothing.
    ax: Floats32  # What each body gets as the first of a pair.
    ay: Floats32
    back_x: Floats32  # And as the second.
    back_y: Floats32


def too_coarse(bodies: Bodies, size: float, eps2: float) -> bool:
    """Whether float32 would smear many bodies together, as it does in far-apart clumps or beside a runaway."""
    finest2 = RESOLUTION * size * RESOLUTION * size - eps2
    n = bodies.count
    close = 0
    if finest2 > 0.0:
        for j in range(n - 4):
            other = j + 1 + j // 3 % 4  # An uneven stride, so that no regular order hides a clump.
            dx = bodies.x[other] - bodies.x[j]
            dy = bodies.y[other] - bodies.y[j]
            close += int(dx * dx + dy * dy < finest2)
    return 16 * close > n


def sum_ring(ring: Ring32, n: int, eps2: np.float32, core2: np.float32) -> None:
    """Take two diagonals at once, which share their loads of body j. Each has its own copy of the `back` columns."""
    padded = (n + 3) // 4 * 4  # A scalar tail would cost as much as three more rounds of SIMD.
    cushioned = core2 > eps2  # A scene has one or the other.
    for d in range(1, n // 2 + 1, 2):
        for j in lanes(padded):
            x = ring.x[j]
            y = ring.y[j]
            gm = ring.own_gm[j]
            ax = ring.ax[j]
            ay = ring.ay[j]
            for diagonal in DIAGONALS:
                other = j + d + diagonal
                dx = ring.x[other] - x
                dy = ring.y[other] - y
                r2 = max(dx * dx + dy * dy, core2) if cushioned else dx * dx + dy * dy + eps2
                w = np.reciprocal(r2 * np.sqrt(r2))
                dx *= w
                dy *= w
                ax += ring.gm[other] * dx
                ay += ring.gm[other] * dy
                ring.back_x[other + diagonal * 2 * n] -= gm * dx
                ring.back_y[other + diagonal * 2 * n] -= gm * dy
            ring.ax[j] = ax
            ring.ay[j] = ay


def pull_in_float32(bodies: Bodies, sources: Sources, ring: Ring32, eps2: float) -> bool:
    """Overwrite ax and ay, or return False where float32 is too coarse for the scene."""
    n = bodies.count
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
    if size * size <= max(eps2, sources.core2[n]) or too_coarse(bodies, size, eps2):
        return False
    shrink = 1.0 / size
    places = (
        n + 2
    ) // 4 * 4 + 1  # With 4k + 1 places, the spare ones massless, the diagonals are whole and come in twos.
    lighten = 1.0 / heaviest
    for j in lanes(n):
        ring.x[j] = ring.x[j + places] = np.float32((bodies.x[j] - 0.5 * (left + right)) * shrink)
        ring.y[j] = ring.y[j + places] = np.float32((bodies.y[j] - 0.5 * (bottom + top)) * shrink)
        ring.gm[j] = ring.gm[j + places] = ring.own_gm[j] = np.float32(sources.light_gm[j] * lighten)
    for j in range(n, places + 3):
        ring.own_gm[j] = 0
    for j in range(n, places):
        ring.gm[j] = ring.gm[j + places] = 0
    for j in lanes(n):
        ring.ax[j] = ring.ay[j] = np.float32(0.0)
    for j in lanes(4 * places):
        ring.back_x[j] = ring.back_y[j] = np.float32(0.0)
    soft2 = max(eps2 * shrink * shrink, SMALLEST_R2)
    sum_ring(ring, places, np.float32(soft2), np.float32(sources.core2[n] * shrink * shrink))
    unit = heaviest * shrink * shrink
    for j in lanes(n):
        ax = ring.ax[j]
        ay = ring.ay[j]
        for copy in BACK_COPIES:
            ax += ring.back_x[j + copy * places]
            ay += ring.back_y[j + copy * places]
        bodies.ax[j] = unit * float(ax)
        bodies.ay[j] = unit * float(ay)
    return True
