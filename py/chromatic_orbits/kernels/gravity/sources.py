"""The law of gravity in force, and which of the bodies that pull are heavy."""

from dataclasses import dataclass
from typing import Final

from ..bodies import Bodies
from ..types import Floats, Ints

PULLERS: Final = 0  # Places in `Sources.counts`.
HEAVIES: Final = 1

MOST_HEAVIES: Final = 32
HEAVY_RATIO: Final = 16.0  # A heavy body outweighs the average of the crowd this many times.


@dataclass(frozen=True)
class Law:
    eps2: float  # The softening, squared. Never 0, so that two bodies on one spot pull with 0 rather than NaN.
    near: float  # Distances are clamped between these two, unless `far` is 0.
    far: float


@dataclass(frozen=True)
class Sources:
    """The few heavy bodies are always summed exactly, so that no shortcut bends the orbits round them."""

    counts: Ints
    heavy: Ints  # Their rows, heaviest first.
    light_gm: Floats  # By body: gm, or 0 for a heavy one.


def rank_heaviest(bodies: Bodies, heavy: Ints, room: int) -> int:
    count = 0
    for i in range(bodies.count):
        if bodies.gm[i] > (bodies.gm[heavy[room - 1]] if count == room else 0.0):
            count = min(count + 1, room)
            place = count - 1
            while place > 0 and bodies.gm[heavy[place - 1]] < bodies.gm[i]:
                heavy[place] = heavy[place - 1]
                place -= 1
            heavy[place] = i
    return count


def classify_sources(bodies: Bodies, sources: Sources) -> None:
    """Overwrite `sources`. It holds until a mass changes."""
    n = bodies.count
    heavies = rank_heaviest(bodies, sources.heavy, min(MOST_HEAVIES, 3 + n // 128))
    for i in range(n):
        sources.light_gm[i] = bodies.gm[i]
    for k in range(heavies):
        sources.light_gm[sources.heavy[k]] = 0.0
    crowd = 0
    crowd_gm = 0.0
    for i in range(n):
        crowd += int(sources.light_gm[i] != 0.0)
        crowd_gm += sources.light_gm[i]
    sources.counts[PULLERS] = crowd + heavies
    while heavies > 0 and bodies.gm[sources.heavy[heavies - 1]] * crowd < HEAVY_RATIO * crowd_gm:
        heavies -= 1
        sources.light_gm[sources.heavy[heavies]] = bodies.gm[sources.heavy[heavies]]
    sources.counts[HEAVIES] = heavies
