"""Falling round the Earth: Newton's cannon."""

from math import hypot
from typing import Final

from ...base.language import N_, _
from ...base.portable_math import direction
from ...links.lesson import Step
from ...physics.system import System
from .experiment import HANDLE, Experiment, speed

UNITS: Final = ("km", "s", "kg")
EARTH: Final = N_("Earth")
EARTH_KG: Final = 5.9722e24
EARTH_KM: Final = 6371.0
TOWER_KM: Final = 1000.0
STATION_KM: Final = 420.0
BALL_KM: Final = 1e-4  # A point would fall through the ground.
THROW_KM_S: Final = 5.0
ARROWS: Final = ("names", "velocity")


def steps() -> list[Step]:
    return [_drop_and_throw(), _miss_the_ground(), _float(), _escape()]


def _earth() -> System:
    system = System(units=UNITS, collisions="absorb")
    system.add(EARTH_KG, radius=EARTH_KM, name=EARTH)
    return system


def _thrown(speeds: dict[str, float]) -> System:
    system = _earth()
    for name, sideways in speeds.items():
        system.add(0.0, y=EARTH_KM + TOWER_KM, vx=sideways, radius=BALL_KM, name=name)
    return system


def _named(*speeds: int) -> dict[str, float]:
    return {f"{each} km/s": float(each) for each in speeds}


def _drop_and_throw() -> Step:
    dropped, thrown = N_("Dropped"), N_("Thrown")
    system = _thrown({thrown: THROW_KM_S})
    x, y = ((EARTH_KM + TOWER_KM) * part for part in direction(0.3))
    system.add(0.0, x, y, radius=BALL_KM, name=dropped)
    trial = Experiment(system, 760, 9000, 6, x=700.0, y=6200.0, overlays=ARROWS)
    start = trial.start()
    landed = {start.names[impact.lost]: impact.t for impact in trial.end().impacts}
    return trial.step(
        _(
            "Imagine two towers, each {height} tall, far above the air. From one, a ball is dropped. At the same "
            "moment, a ball is thrown sideways from the other at {speed}."
        ).format(height=trial.written(TOWER_KM, "length"), speed=trial.written(THROW_KM_S, "speed")),
        _("Which ball lands first?"),
        [_("The dropped ball"), _("The thrown ball"), _("Both at once")],
        _(
            "The dropped ball lands after {dropped}, and the thrown one after {thrown}. On flat ground they would land "
            "together. But the Earth is round, and its surface curves away under the thrown ball."
        ).format(dropped=trial.written(landed[dropped], "time"), thrown=trial.written(landed[thrown], "time")),
    )


def _miss_the_ground() -> Step:
    balls = _named(5, 6, 7, 8)
    trial = Experiment(_thrown(balls), 8600, 24000, 12, y=-1500.0)
    end = trial.end()
    slowest = next(name for name in balls if name in end)
    return trial.step(
        _("Now four balls leave one tower, each faster than the last. None of them has an engine."),
        _("Which is the slowest ball that never lands?"),
        [*balls, _("They all land")],
        _(
            "The ball at {speed} falls all the time, yet the ground curves away just as fast. After {period} it is "
            "back at the tower, as fast as it left. That is an orbit: a fall that keeps missing."
        ).format(speed=slowest, period=trial.written(end.elements(slowest).period, "time")),
    )


def _float() -> Step:
    system, station = _earth(), N_("Space station")
    system.add_orbit(EARTH, EARTH_KM + STATION_KM, anomaly_deg=-90, clockwise=True, name=station)
    orbit, ground = system.elements(station), _earth()
    ground.add(0.0, y=EARTH_KM)
    trial = Experiment(system, orbit.period, 19000, overlays=ARROWS)
    return trial.step(
        _("The space station circles {height} above the ground. The astronauts inside it float.").format(
            height=trial.written(STATION_KM, "length")
        ),
        _("How strong is gravity up there, compared with on the ground?"),
        [_("There is none"), _("About a tenth"), _("About half"), _("Nearly as strong")],
        _(
            "Gravity there is {share:.0%} as strong as on the ground. It bends the station’s path, at {speed}, into "
            "one lap every {period}. The astronauts float because they and the station are falling together."
        ).format(
            share=hypot(system.ax[1], system.ay[1]) / hypot(ground.ax[1], ground.ay[1]),
            speed=trial.written(speed(system, station), "speed"),
            period=trial.written(orbit.period, "time"),
        ),
    )


def _escape() -> Step:
    balls = _named(9, 10, 11, 12)
    system = _thrown(balls)
    orbits = {name: system.elements(name) for name in balls}
    last = [name for name in balls if orbits[name].bound][-1]
    first = next(name for name in balls if not orbits[name].bound)
    trial = Experiment(system, orbits[last].period, 1.5 * orbits[last].farthest, 14, y=-0.38 * orbits[last].farthest)
    return trial.step(
        _("Back on the tower, we throw harder still."),
        _("Which is the slowest ball that never comes back?"),
        [*balls, _("They all come back")],
        _(
            "The ball at {bound} gets {farthest} from the Earth’s centre, and returns after {period}. The one at "
            "{free} never does: gravity weakens too quickly to stop it. Start again, pause, and drag a ball’s arrow to "
            "find the limit, the escape speed."
        ).format(
            bound=last,
            farthest=trial.written(orbits[last].farthest, "length", 2),
            period=trial.written(orbits[last].period, "time", 2),
            free=first,
        ),
        HANDLE,
    )
