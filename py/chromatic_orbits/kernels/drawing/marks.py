"""Marks: the small things that the overlay draws by the hundred. They are decoration, so `sin` is allowed here."""

from math import cos, floor, sin
from typing import Final

from ..bodies import Bodies
from ..types import Floats32, entry
from .strokes import Pens

# A mark is x, y, radius, opacity, an index into the colours, a shape, and a streak's tail as x, y from its head.
MARK_FLOATS: Final = 8
DISC: Final = 0
GLOW: Final = 1
RING: Final = 2
STREAK: Final = 3
SUN_COLOUR: Final = 5  # After the five inks.
STAR_COLOUR: Final = 6


def put(out: Floats32, index: int, x: float, y: float, radius: float, opacity: float, colour: float, shape: int) -> int:
    at = index * MARK_FLOATS
    out[at] = x
    out[at + 1] = y
    out[at + 2] = radius
    out[at + 3] = opacity
    out[at + 4] = colour
    out[at + 5] = shape
    out[at + 6] = 0.0
    out[at + 7] = 0.0
    return index + 1


def noise(seed: float) -> float:
    """A number in [0, 1) that looks unrelated to the next seed's."""
    spun = sin(seed * 12.9898 + 4.1) * 24634.6345
    return spun - floor(spun)


@entry
def planets(bodies: Bodies, pens: Pens, time_s: float, shining: bool, out: Floats32) -> int:
    """At most two marks for a planet and one for a spark. Grains show only as ink."""
    count = 0
    for i in range(bodies.count):
        if pens.pen[i] > 0.0 and pens.drying[i] == 0.0:
            size = max(bodies.radius[i], 1.9 * pens.pen[i])
            if shining:
                count = put(out, count, bodies.x[i], bodies.y[i], 3.6 * size, 0.85, pens.ink[i], GLOW)
            colour = float(SUN_COLOUR) if shining else pens.ink[i]
            count = put(out, count, bodies.x[i], bodies.y[i], 0.62 * size, 1.0, colour, DISC)
        elif pens.flow[i] > 0.5:
            wet = 1.0 - (time_s - pens.born[i]) * pens.drying[i]
            if wet > 0.0:
                count = put(out, count, bodies.x[i], bodies.y[i], 1.3, wet, pens.ink[i], DISC)
    return count


@entry
def stars(width: float, height: float, time_s: float, opacity: float, out: Floats32) -> None:
    """Fill `out` with stars that twinkle where they are."""
    for i in range(len(out) // MARK_FLOATS):
        size = noise(i + 0.5) * noise(i + 0.6)
        twinkle = 0.7 + 0.3 * sin(time_s * (0.6 + 1.8 * noise(i + 0.7)) + i)
        x = (noise(i + 0.1) - 0.5) * width
        y = (noise(i + 0.3) - 0.5) * height
        put(out, i, x, y, 0.6 + 0.9 * size, opacity * twinkle * (0.22 + 0.7 * size), float(STAR_COLOUR), DISC)


@entry
def warp(reach: float, time_s: float, opacity: float, out: Floats32) -> None:
    """Fill `out` with stars that accelerate outward, grow, and start again elsewhere once past `reach`."""
    for i in range(len(out) // MARK_FLOATS):
        lives = time_s / (2.2 + 2.6 * noise(i + 0.2)) + noise(i + 0.4)
        age = lives - floor(lives)
        seed = i + 0.37 * (floor(lives) % 1000)
        angle = 6.2832 * noise(seed + 0.8)
        start = 0.05 + 0.45 * noise(seed + 0.9)
        distance = reach * (start + age * age * age)
        tail = reach * 0.07 * age * age
        x = cos(angle)
        y = sin(angle)
        put(out, i, x * distance, y * distance, 0.4 + 1.5 * age * age, opacity * 0.75 * age, float(STAR_COLOUR), STREAK)
        out[i * MARK_FLOATS + 6] = -x * tail
        out[i * MARK_FLOATS + 7] = -y * tail
