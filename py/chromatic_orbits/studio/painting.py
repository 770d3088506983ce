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
HEADINGS: Final = 256  # In a whole turn of a brush's line.
MOST_BRUSH_STEPS: Final = 28
THREAD_COST: Final = 200  # A lap of one thread is about as much ink as a planet lays in this many ticks.

Flight = tuple[float, float, float, float]  # x, y, vx, vy


class Style(NamedTuple):
    """What the sliders change about a stroke, or about a composition that is remixed."""

    threads: int = 24
    curl: int = 0  # Slows the launch, so that threads turn more tightly round the sun.
    twist: int = 0  # Turns each thread a little further round the sun than the last.
    laps: int = 1
    symmetry: int = 1
    mirror: int = 0
    inks: int = 0  # One of INK_RUNS.
    veil: int = 0  # The per cent that it takes from all the ink beneath it.


# The inks at a stroke's heart and at its rim. It runs through those between.
INK_RUNS: Final = (
    *((0, 4), (0, 3), (0, 2), (0, 1), (1, 3), (1, 4), (2, 4), (3, 4)),
    *((4, 0), (4, 2), (3, 1), (2, 0), (0, 0), (1, 1), (2, 2), (3, 3), (4, 4)),
)
STYLE_RANGES: Final = {
    "threads": (2, 60),
    "curl": (-12, 10),
    "twist": (-20, 20),
    "laps": (1, 5),
    "symmetry": (1, 12),
    "mirror": (0, 1),
    "inks": (0, len(INK_RUNS) - 1),
    "veil": (0, 60),
}


class Kind(IntEnum):
    """The numbers are part of the link format."""

    LAUNCH = 0
    COMET = 1
    CLEAR = 2
    FADE_ON = 3
    FADE_OFF = 4
    COLLISIONS_ON = 5
    COLLISIONS_OFF = 6
    RIBBON = 7
    BRUSH = 8
    BRUSH_STEP = 9
    LIFT = 10  # The composition's pens.
    REMIX = 11  # The composition. Only ever the first command.
    LAUNCHES = 12  # A launch whose ink has a symmetry,
    COMETS = 13  # and a comet.

    @property
    def flies(self) -> bool:
        return self in _FLYING

    @property
    def paints(self) -> bool:
        """It begins a stroke."""
        return self in _FLYING or self == Kind.BRUSH


_FLYING: Final = frozenset({Kind.LAUNCH, Kind.COMET, Kind.RIBBON, Kind.LAUNCHES, Kind.COMETS})
_FAR, _STYLE = (-FURTHEST, FURTHEST), tuple(STYLE_RANGES.values())
# The range of each number that a command holds.
QUANTA: Final[dict[Kind, tuple[tuple[int, int], ...]]] = {
    Kind.LAUNCH: (_FAR,) * 4,
    Kind.COMET: (_FAR,) * 4,
    Kind.RIBBON: (_FAR,) * 4 + _STYLE,
    Kind.BRUSH: (_FAR, _FAR, (-1, 1), *_STYLE),
    Kind.BRUSH_STEP: ((-HEADINGS // 2, HEADINGS // 2),),
    Kind.REMIX: _STYLE,
    Kind.LAUNCHES: (*(_FAR,) * 4, STYLE_RANGES["symmetry"]),
    Kind.COMETS: (*(_FAR,) * 4, STYLE_RANGES["symmetry"]),
}


class Command(NamedTuple):
    tick: int
    kind: Kind
    quanta: tuple[int, ...] = ()

    @classmethod
    def fling(cls, tick: int, kind: Kind, flight: Flight) -> "Command":
        """Rounded when it is made, so the first run and every replay start from the same numbers."""
        return cls(tick, kind, tuple(max(-FURTHEST, min(FURTHEST, round(value * QUANTUM))) for value in flight))

    @property
    def place(self) -> tuple[float, float]:
        return self.quanta[0] / QUANTUM, self.quanta[1] / QUANTUM

    @property
    def flight(self) -> Flight:
        x, y, vx, vy = self.quanta[:4]
        return x / QUANTUM, y / QUANTUM, vx / QUANTUM, vy / QUANTUM

    @property
    def threaded(self) -> bool:
        """It has a whole style. A planet or a comet has only a symmetry."""
        return self.kind in (Kind.RIBBON, Kind.BRUSH, Kind.REMIX)

    @property
    def comet(self) -> bool:
        return self.kind in (Kind.COMET, Kind.COMETS)

    @property
    def style(self) -> Style:
        if self.threaded:
            return Style(*self.quanta[-len(Style._fields) :])
        return Style(symmetry=self.quanta[4] if len(self.quanta) > 4 else 1)

    def styled(self, style: Style) -> "Command":
        if self.threaded:
            return self._replace(quanta=self.quanta[: -len(style)] + style)
        if style.symmetry == 1:
            return Command(self.tick, Kind.COMET if self.comet else Kind.LAUNCH, self.quanta[:4])
        return Command(self.tick, Kind.COMETS if self.comet else Kind.LAUNCHES, (*self.quanta[:4], style.symmetry))


@dataclass(frozen=True)
class Painting:
    seed: str = ""  # Empty for an empty sky.
    commands: tuple[Command, ...] = ()
    end: int = 0  # The tick at which it is shown. Commands stamped with it have been carried out.
    look: dict[str, Any] = field(default_factory=dict)
    name: str = ""  # Of a piece of brushwork, which has no seed to go by.

    def cost(self) -> int:
        """At most how many planet-ticks a replay takes, beyond the seed's own planets."""
        planets = [each for each in self.commands if each.kind in (Kind.LAUNCH, Kind.LAUNCHES)]
        planets = sorted(planets, key=lambda each: -each.style.symmetry)[:MAX_PLANETS]
        comets = [each.style.symmetry for each in self.commands if each.comet]
        comet_ticks = min(len(comets) * COMET_LIFE_S * TICKS_PER_S, MAX_COMETS * self.end) * max(comets, default=1)
        cost = (comet_ticks + len(comets) * COMET_RELEASE_TICKS) * GRAINS_PER_COMET
        laps = 0  # Of all the copies of the latest stroke's threads.
        for each in self.commands:
            if each.threaded:
                style = each.style
                laps = style.threads * style.laps * style.symmetry * (1 + style.mirror)
            if each.kind in (Kind.RIBBON, Kind.BRUSH_STEP):
                cost += laps * THREAD_COST // (1 if each.threaded else 8)
            elif each.kind == Kind.REMIX:
                cost += 8 * laps // each.style.laps * self.end  # A composition has up to eight pens to a thread.
        return cost + sum((self.end - each.tick) * each.style.symmetry for each in planets)
