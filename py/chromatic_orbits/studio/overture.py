"""What the studio paints for a visitor who has not touched it yet."""

from dataclasses import replace
from typing import Final

from ..base.portable_math import direction
from ..base.rng import Rng
from .aim import tap
from .artwork import seeded
from .gallery import GALLERY, OVERTURE
from .painting import TICKS_PER_S, Command, Kind, Painting

IDLE_EVERY_TICKS: Final = 9 * TICKS_PER_S
CALM_AHEAD: Final = 2  # Under reduced motion it is painted this many times further ahead, and left still.


def idle_launches(after: int, until: int) -> tuple[Command, ...]:
    """Petals that depend only on the tick, so the recorded opening and the live engine agree."""
    first = max(after, GALLERY[OVERTURE].ticks + IDLE_EVERY_TICKS // 3) // IDLE_EVERY_TICKS + 1
    launches = []
    for tick in range(first * IDLE_EVERY_TICKS, until + 1, IDLE_EVERY_TICKS):
        rng = Rng(tick)
        (across, down), radius = direction(rng.uniform()), rng.uniform(250.0, 425.0)
        launches.append(Command.fling(tick, Kind.LAUNCH, tap(radius * across, radius * down, "petal", 1, rng)))
    return tuple(launches)


def is_overture(painting: Painting) -> bool:
    """Nobody has painted on it or remixed it."""
    if painting.seed != OVERTURE:
        return False
    own = {each for each in painting.commands if each.kind.paints or each.kind == Kind.REMIX}
    return own <= set(idle_launches(0, painting.end))


def overture(shown: int, calm: bool) -> Painting:
    """The overture, painted ahead or up to the tick that the recording has reached."""
    painting = seeded(OVERTURE)
    if calm:
        return replace(painting, end=CALM_AHEAD * painting.end)
    return replace(painting, commands=idle_launches(0, shown), end=max(painting.end, shown))
