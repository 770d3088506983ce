"""Where the planets and the Earth are, day by day. A point is a complex number, x + iy."""

from functools import lru_cache
from math import ceil
from typing import Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..kernels.track import Track
from ..physics.units import DAY_S, YEAR_S
from ..scenes.real_sky import part_of_the_sky

Points = NDArray[np.complex128]

PLANETS: Final = ("Mercury", "Venus", "Mars", "Jupiter", "Saturn")  # Those that the eye sees, one for each ink.
FEWEST_ROWS: Final = 400
MOST_ROWS: Final = 30_000  # Up to here there are at least two a day, and past it one.


class Paths(NamedTuple):
    """From the Sun, in AU and years, in the plane of the ecliptic. Each has the shape (2, rows): place and velocity."""

    earth: Points
    planets: tuple[Points, ...]
    step_days: float


@lru_cache(maxsize=2)
def paths_from(day: str, days: int) -> Paths:
    """Over so many days from this one, or back from it."""
    others = ([name] for name in (*PLANETS, "Uranus", "Neptune"))
    system, steps = part_of_the_sky(day, ["Sun"], ["Earth", "Moon"], *others), abs(days)
    if days > 0:
        steps *= max(1, min(ceil(FEWEST_ROWS / days) + 1, MOST_ROWS // days))
    system.configure(dt=abs(days) / steps * DAY_S / YEAR_S, collisions="none")
    count, pieces = len(system), list[Points]()

    def watch(track: Track, taken: int) -> None:
        rows = slice(count if pieces else 0, (taken + 1) * count)  # Each piece begins with the end of the last.
        piece = np.array([track.x[rows] + 1j * track.y[rows], track.vx[rows] + 1j * track.vy[rows]])
        pieces.append(piece.reshape(2, -1, count))

    system.step(steps if days > 0 else -steps, watch)
    sun, earth, *planets = np.concatenate(pieces, axis=1).transpose(2, 0, 1)
    return Paths(earth - sun, tuple(planet - sun for planet in planets[: len(PLANETS)]), abs(days) / steps)
