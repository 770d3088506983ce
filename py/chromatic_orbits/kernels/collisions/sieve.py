"""Sifts every pair of a few hundred bodies for drifts whose boxes overlap, in 16 bits and eight pairs at a time.

Its cost hardly depends on how the bodies move. They stand in a ring, and each meets the half that follows it.
"""

from dataclasses import dataclass
from typing import Final

import numpy as np

from ..bodies import Bodies
from ..gravity.kdtree import HIGH, LOW, Partition
from ..types import Floats, Floats32, Ints16, lanes
from .swept_boxes import MARGIN, ROUNDING

MOST_SIFTED: Final = 640
EDGE: Final = 16_000.0  # Of the grid, so that a difference fits 16 bits. What lies beyond it is put on it.
DIAGONALS: Final = (1, 2, 3, 4)

# Where each side's column starts. It holds the ring twice over, like `direct.Ring`.
LEFT: Final = 0
RIGHT: Final = 2 * MOST_SIFTED
BOTTOM: Final = 2 * RIGHT
TOP: Final = 3 * RIGHT
PLACES: Final = 4 * RIGHT
SIDES: Final = (LEFT, RIGHT, BOTTOM, TOP)


@dataclass(frozen=True)
class Sieve:
    grid: Floats  # The x and y of its middle, and its cells to a unit of length.
    unrounded: Floats32
    boxes: Ints16
    clear: Ints16  # By body: a bit for each band of the ring after it, which is 0 if it overlaps a box there.


def lay_grid(sieve: Sieve, parts: Partition) -> None:
    """Over twice the box of the bodies in a partition."""
    left, bottom, right, top = parts.boxes[LOW], parts.boxes[LOW + 1], parts.boxes[HIGH], parts.boxes[HIGH + 1]
    sieve.grid[0], sieve.grid[1] = 0.5 * (left + right), 0.5 * (bottom + top)
    sieve.grid[2] = EDGE / max(max(right - left, top - bottom), 1e-60)


def ring_size(count: int) -> int:
    """Whole SIMD vectors, with empty boxes in the spare places."""
    return (count + 7) & -8


def band_shift(size: int) -> int:
    """Half the ring is cut into at most 15 bands, whose width is this power of two."""
    return 2 + int(size > 120) + int(size > 240) + int(size > 480)


def separation(boxes: Ints16, i: int, j: int) -> np.int16:
    """Negative if two boxes lie apart."""
    across = np.int16(boxes[RIGHT + j] - boxes[LEFT + i]) | np.int16(boxes[RIGHT + i] - boxes[LEFT + j])
    up = np.int16(boxes[TOP + j] - boxes[BOTTOM + i]) | np.int16(boxes[TOP + i] - boxes[BOTTOM + j])
    return np.int16(across | up)


def draw_boxes(bodies: Bodies, sieve: Sieve, dt: float) -> None:
    """Each rounding keeps order, so boxes that overlap still do. Only float32 turns into integers in SIMD."""
    size = ring_size(bodies.count)
    middle_x, middle_y, scale = sieve.grid[0], sieve.grid[1], sieve.grid[2]
    span, slack = (1.0 + ROUNDING) * dt * scale, ROUNDING * EDGE
    for i in lanes(8):
        sieve.unrounded[LEFT + size - 8 + i] = np.float32(EDGE)
        sieve.unrounded[RIGHT + size - 8 + i] = np.float32(-EDGE)
    for i in lanes(bodies.count):
        x, y = (bodies.x[i] - middle_x) * scale, (bodies.y[i] - middle_y) * scale
        from_x, from_y = x - span * bodies.vx[i], y - span * bodies.vy[i]
        margin = MARGIN * scale * bodies.radius[i] + slack
        sieve.unrounded[LEFT + i] = np.float32(min(x, from_x) - margin)
        sieve.unrounded[RIGHT + i] = np.float32(max(x, from_x) + margin)
        sieve.unrounded[BOTTOM + i] = np.float32(min(y, from_y) - margin)
        sieve.unrounded[TOP + i] = np.float32(max(y, from_y) + margin)
    for i in lanes(size):
        for side in SIDES:
            rounded = np.int16(min(np.float32(EDGE), max(np.float32(-EDGE), sieve.unrounded[side + i])))
            sieve.boxes[side + i] = sieve.boxes[side + size + i] = rounded
        sieve.clear[i] = -1


def sift(bodies: Bodies, sieve: Sieve, dt: float) -> None:
    """Overwrite `clear`."""
    draw_boxes(bodies, sieve, dt)
    size = ring_size(bodies.count)
    for d in range(0, size >> 1, 4):
        other_bands = np.int16(~(1 << (d >> band_shift(size))))
        for i in lanes(size):
            apart = np.int16(-1)
            for diagonal in DIAGONALS:
                apart = np.int16(apart & separation(sieve.boxes, i, i + d + diagonal))
            sieve.clear[i] = np.int16(sieve.clear[i] & ((apart >> 15) | other_bands))
    sieve.clear[bodies.count] = 0


def next_suspect(sieve: Sieve, body: int) -> int:
    """The first from this one on that is not clear, or else the count of bodies."""
    while sieve.clear[body] == -1:
        body += 1
    return body
