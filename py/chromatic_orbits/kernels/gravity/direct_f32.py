"""The light bodies' pull on each other in float32, which has twice the SIMD lanes."""

from dataclasses import dataclass
from typing import Final

import numpy as np

from ..bodies import Bodies
from ..types import Floats32, lanes
from ..vectors import ZERO, Vectors32, highest, largest, lowest, norm2, to_float32, to_float64
from .sources import Sources

SMALLEST_R2: Final = 1e-24  # In units of the scene's size; 1 / r³ still fits float32.
DIAGONALS: Final = (0, 1)
BACK_COPIES: Final = (0, 1, 2, 3)
RESOLUTION: Final = 2.0**-10  # A gap this small a part of the scene keeps only four digits.


@dataclass(frozen=True)
class Ring32:
    """Scratch like `direct.Ring`, recentred and rescaled, since SI units overflow float32."""

    position: Vectors32
    gm: Floats32
    own_gm: Floats32  # For the first of a pair. It is not repeated, so that padding pulls on nothing.
    acceleration: Vectors32  # What each body gets as the first of a pair.
    back: Vectors32  # And as the second.


def too_coarse(bodies: Bodies, size: float, eps2: float) -> bool:
    """Whether float32 would smear many bodies together, as it does in far-apart clumps or beside a runaway."""
    finest2 = RESOLUTION * size * RESOLUTION * size - eps2
    n = bodies.count
    close = 0
    if finest2 > 0.0:
        for j in range(n - 4):
            other = j + 1 + j // 3 % 4  # An uneven stride, so that no regular order hides a clump.
            close += int(norm2(bodies.position[other] - bodies.position[j]) < finest2)
    return 16 * close > n


def sum_ring(ring: Ring32, n: int, eps2: np.float32) -> None:
    """Take two diagonals at once, which share their loads of body j. Each has its own copy of the `back` columns."""
    padded = (n + 3) // 4 * 4  # A scalar tail would cost as much as three more rounds of SIMD.
    for d in range(1, n // 2 + 1, 2):
        for j in lanes(padded):
            position = ring.position[j]
            gm = ring.own_gm[j]
            total = ring.acceleration[j]
            for diagonal in DIAGONALS:
                other = j + d + diagonal
                gap = ring.position[other] - position
                r2 = norm2(gap) + eps2
                w = np.reciprocal(r2 * np.sqrt(r2))
                gap *= w
                total += ring.gm[other] * gap
                ring.back[other + diagonal * 2 * n] -= gm * gap
            ring.acceleration[j] = total


def pull_in_float32(bodies: Bodies, sources: Sources, ring: Ring32, eps2: float) -> bool:
    """Overwrite the accelerations, or return False where float32 is too coarse for the scene."""
    n = bodies.count
    low = high = bodies.position[0]
    heaviest = 1e-300
    for j in range(n):
        low = lowest(low, bodies.position[j])
        high = highest(high, bodies.position[j])
        heaviest = max(heaviest, sources.light_gm[j])
    size = largest(high - low)
    if size * size <= eps2 or too_coarse(bodies, size, eps2):
        return False
    shrink = 1.0 / size
    # With 4k + 1 places, the spare ones massless, the diagonals are whole and come in twos.
    places = (n + 2) // 4 * 4 + 1
    lighten = 1.0 / heaviest
    for j in lanes(n):
        ring.position[j] = ring.position[j + places] = to_float32((bodies.position[j] - 0.5 * (low + high)) * shrink)
        ring.gm[j] = ring.gm[j + places] = ring.own_gm[j] = np.float32(sources.light_gm[j] * lighten)
    for j in range(n, places + 3):
        ring.own_gm[j] = 0
    for j in range(n, places):
        ring.gm[j] = ring.gm[j + places] = 0
    for j in lanes(n):
        ring.acceleration[j] = to_float32(ZERO)
    for j in lanes(4 * places):
        ring.back[j] = to_float32(ZERO)
    sum_ring(ring, places, np.float32(max(eps2 * shrink * shrink, SMALLEST_R2)))
    unit = heaviest * shrink * shrink
    for j in lanes(n):
        total = ring.acceleration[j]
        for copy in BACK_COPIES:
            total += ring.back[j + copy * places]
        bodies.acceleration[j] = unit * to_float64(total)
    return True
