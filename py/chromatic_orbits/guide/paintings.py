"""Figures that are small studio paintings."""

from dataclasses import dataclass
from typing import Final

from ..base.rng import Rng
from ..drawing.camera import Camera
from ..drawing.look import Look
from ..physics.system import System
from ..studio.painting import TICKS_PER_S, Command, Flight, Kind, Painting
from ..studio.playback import Playback
from ..studio.sketcher import Sketcher
from ..studio.sun import PLANET_RADIUS, SOFTENING, SUN_GM, sideways

APPROACH_S: Final = 0.12


@dataclass(frozen=True)
class Miniature:
    painting: Painting
    camera: Camera
    reading: str
    seconds: float


def launched(flights: list[Flight], seconds: float) -> Painting:
    return Painting(
        "", tuple(Command.fling(0, Kind.LAUNCH, flight) for flight in flights), round(seconds * TICKS_PER_S)
    )


def exposure(seconds: int) -> Miniature:
    painting = launched([sideways(170, 0, 0.7), sideways(0, -290, 0.62), sideways(-400, 0, 0.6)], seconds)
    painting = Painting("", (Command(0, Kind.COLLISIONS_OFF), *painting.commands), painting.end)
    return Miniature(painting, Camera(0, 0, 880), f"Three planets, exposed for {seconds} seconds", 6)


def brush(copies: int) -> Miniature:
    painting = Sketcher(Rng(4), copies).brush(60 - 400j, 90 - 300j, 60 - 210j, laps=1).painting(Look().palette)
    return Miniature(painting, Camera(0, 0, 900), f"One short line, with a symmetry of {copies}", 5)


def collision(speed: int) -> Miniature:
    """Two planets fly abreast, closing at this speed."""
    x, y, vx, _ = sideways(0, -240, 1)
    system = System(softening=SOFTENING)
    system.add(m=SUN_GM, pinned=True)
    for side in (-1, 1):  # Run back from their touch, since the sun's tide changes their speeds on the way to it.
        system.add(m=0.0, x=x, y=y + side * PLANET_RADIUS, vx=-vx, vy=side * speed / 2)
    system.run_until(APPROACH_S)
    bodies = map(system.body, system.ids[1:].tolist())
    painting = launched([(each.x, each.y, -each.vx, -each.vy) for each in bodies], 2.6)
    playback = Playback(painting)
    playback.run_to(painting.end)
    outcome = ("shatter", "merge", "miss")[playback.studio.planets]
    return Miniature(painting, Camera(150, -110, 440), f"Closing at {speed} units a second, they {outcome}", 3.5)


def replay(ticks_at_once: int) -> Miniature:
    flights = [sideways(130 + 36 * k, 25 * k, (0.62 + 0.03 * k) * (-1) ** k) for k in range(7)]
    playback = Playback(painting := launched(flights, 24))
    while playback.tick < painting.end:
        playback.run_to(min(painting.end, playback.tick + ticks_at_once))
    reading = f"{ticks_at_once} at a time: the last state’s digest is {playback.studio.digest()}"
    return Miniature(painting, Camera(0, 0, 840), reading, 8)
