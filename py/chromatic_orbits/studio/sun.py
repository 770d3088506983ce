"""The studio's world: its sun, and the launches that suit it. The shorter side of any screen is 900 units."""

from math import sqrt, tau
from typing import Any, Final

from ..drawing.camera import Camera
from .painting import TICKS_PER_S, Flight

CAMERA: Final = Camera(0.0, 0.0, 900.0)
SUBSTEPS: Final = 4
DT: Final = 1 / (TICKS_PER_S * SUBSTEPS)
SOFTENING: Final = 30.0  # It also makes every ellipse turn a little each lap, which is what draws a rosette.
SUN_RADIUS: Final = 17.0
PLANET_RADIUS: Final = 5.0
REFERENCE_RADIUS: Final = 0.3 * CAMERA.span
REFERENCE_PERIOD_S: Final = 8.0


def _softened_cube(radius: float) -> float:
    squared = radius * radius + SOFTENING * SOFTENING
    return squared * sqrt(squared)


SUN_GM: Final = (tau / REFERENCE_PERIOD_S) * (tau / REFERENCE_PERIOD_S) * _softened_cube(REFERENCE_RADIUS)


def circular_speed(radius: Any) -> Any:
    """At one radius, or an array of them."""
    return radius * (SUN_GM / (radius * radius + SOFTENING * SOFTENING) ** 1.5) ** 0.5


def sideways(x: float, y: float, of_circular: float) -> Flight:
    """A flight at right angles to the sun, at a multiple of circular speed. Positive is clockwise on screen."""
    turning = of_circular * sqrt(SUN_GM / _softened_cube(sqrt(x * x + y * y)))
    return x, y, -y * turning, x * turning


def furthest(flight: Flight) -> float:
    """Roughly how far from the sun a flight gets; infinite if it escapes."""
    x, y, vx, vy = flight
    energy = (vx * vx + vy * vy) / 2 - SUN_GM / sqrt(x * x + y * y + SOFTENING * SOFTENING)
    if energy >= 0:
        return float("inf")
    spin = (x * vy - y * vx) / SUN_GM
    return max(sqrt(x * x + y * y), -SUN_GM / (2 * energy) * (1 + sqrt(max(0.0, 1 + 2 * energy * spin * spin))))
