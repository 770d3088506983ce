"""A painting is a seed and the commands given since, each stamped with its tick."""

from dataclasses import dataclass, field
from enum import IntEnum
from typing import Any, Final, NamedTuple

TICKS_PER_S: Final = 60
QUANTUM: Final = 8  # Positions and velocities are stored in eighths of a world unit.
FURTHEST: Final = 4000 * QUANTUM  # No stored position or velocity is larger.
MAX_PLANETS: Final = 240
MAX_COMETS: Final = 4
GRAINS_PER_COMET: Final = 2000
COMET_LIFE_S: Final = 12
COMET_RELEASE_TICKS: Final = 30  # Releasing its grains costs about as much as flying them this long.

Flight = tuple[float, float, float, float]  # x, y, vx, vy


class Kind(IntEnum):
    """The numbers are part of the link format."""

    LAUNCH = 0
    COMET = 1
    CLEAR = 2
    FADE_ON = 3
    FADE_OFF = 4
    COLLISIONS_ON = 5
    COLLISIONS_OFF = 6

    @property
    def flies(self) -> bool:
        return self <= Kind.COMET


class Command(NamedTuple):
    tick: int
    kind: Kind
    quanta: tuple[int, ...] = ()  # The flight, for the kinds that fly.

    @classmethod
    def fling(cls, tick: int, kind: Kind, flight: Flight) -> "Command":
        """Rounded when it is made, so the first run and every replay start from the same numbers."""
        return cls(tick, kind, tuple(max(-FURTHEST, min(FURTHEST, round(value * QUANTUM))) for value in flight))

    @property
    def flight(self) -> Flight:
        x, y, vx, vy = self.quanta
        return x / QUANTUM, y / QUANTUM, vx / QUANTUM, vy / QUANTUM


@dataclass(frozen=True)
class Painting:
    seed: str = ""  # Empty for an empty sky.
    commands: tuple[Command, ...] = ()
    end: int = 0  # The tick at which it is shown. Commands stamped with it have been carried out.
    look: dict[str, Any] = field(default_factory=dict)

    def cost(self) -> int:
        """At most how many planet-ticks a replay takes, beyond the seed's own planets."""
        launches = [command.tick for command in self.commands if command.kind == Kind.LAUNCH][:MAX_PLANETS]
        comets = sum(command.kind == Kind.COMET for command in self.commands)
        comet_ticks = min(comets * COMET_LIFE_S * TICKS_PER_S, MAX_COMETS * self.end) + comets * COMET_RELEASE_TICKS
        return sum(self.end - tick for tick in launches) + comet_ticks * GRAINS_PER_COMET
