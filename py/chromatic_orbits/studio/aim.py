"""Turns a finger, a mouse or the keyboard into a flight, and shows where it would go."""

from dataclasses import dataclass
from functools import lru_cache
from math import hypot
from typing import Final

import numpy as np

from ..base.rng import Rng
from ..kernels.track import Track
from ..kernels.types import Floats
from ..physics.collisions import merge
from ..physics.integrators.leapfrog import Stepper
from .model import add_planet, sky
from .painting import TICKS_PER_S, Command, Flight, Kind
from .sun import DT, SOFTENING, SUBSTEPS, sideways

PENS: Final = ("ribbon", "brush", "ring", "petal", "comet")
# The launch speed of each pen that is a body, as a range of multiples of circular speed.
TAP_SPEEDS: Final = {"ring": (0.9, 1.1), "petal": (0.62, 0.68), "comet": (0.6, 0.8)}
SLING_GAIN_PER_S: Final = 1.5
FASTEST_SLING: Final = 900.0
PREVIEW_STEPS: Final = 6 * TICKS_PER_S * SUBSTEPS
STEPS_PER_DOT: Final = 18


def tap(x: float, y: float, pen: str, direction: int, rng: Rng) -> Flight:
    return sideways(x, y, direction * rng.uniform(*TAP_SPEEDS[pen]))


@dataclass(frozen=True)
class Aim:
    """A slingshot in world units: the planet waits at (x, y) and the band is drawn back by (pull_x, pull_y)."""

    x: float
    y: float
    pull_x: float = 0.0
    pull_y: float = 0.0

    @property
    def drawn(self) -> bool:
        return bool(self.pull_x or self.pull_y)

    @property
    def flight(self) -> Flight:
        gain = SLING_GAIN_PER_S / max(1.0, hypot(self.pull_x, self.pull_y) * SLING_GAIN_PER_S / FASTEST_SLING)
        return Command.fling(0, Kind.LAUNCH, (self.x, self.y, -self.pull_x * gain, -self.pull_y * gain)).flight


@lru_cache(maxsize=8)
def preview(flight: Flight, sun_burns: bool) -> tuple[Floats, bool]:
    """Points along a flight, of shape (n, 2), and whether it ends in the sun. The planet's own engine runs it."""
    table = sky()
    add_planet(table, flight)
    pieces: list[Floats] = []

    def watch(track: Track, steps: int) -> None:
        if len(table) == 2:
            pieces.append(np.stack([track.x[3 : 2 * steps + 2 : 2], track.y[3 : 2 * steps + 2 : 2]], axis=1))

    Stepper(table, SOFTENING, merge if sun_burns else None).step(DT, PREVIEW_STEPS, watch)
    path = np.concatenate(pieces)
    return np.concatenate([path[STEPS_PER_DOT - 1 : -1 : STEPS_PER_DOT], path[-1:]]), len(table) == 1
