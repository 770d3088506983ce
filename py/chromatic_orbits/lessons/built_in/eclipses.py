"""Why eclipses are rare: the tilt of the Moon's orbit."""

from typing import Any, Final, NamedTuple

import numpy as np

from ...base.language import N_, _, local_date
from ...base.wording import listed
from ...links.lesson import Step
from ...physics.system import System
from ...physics.trajectory import trajectory
from ...physics.units import SOLAR, factor
from ...scenes.dates import date_at
from ...scenes.ephemeris import BODIES
from ...scenes.real_sky import part_of_the_sky
from .experiment import SUN, Experiment

EARTH: Final = N_("Earth")
MOON: Final = N_("Moon")
KM: Final = factor("km", "length", SOLAR)
MOON_AU: Final = 386_900 * KM  # At the start. The Sun's pull then makes the month its real length.
TILT_DEG: Final = 5.145
NODE_DEG: Final = 80.0  # Any would do. With a few, a third shadow just grazes the Earth.
YEAR: Final = 2027
DAYS: Final = 365


class NewMoon(NamedTuple):
    t: float
    miss: float  # How far the middle of the Moon's shadow passes from the Earth's.
    eclipse: bool  # Whether any of the shadow touches the Earth.


def steps() -> list[Step]:
    return [_flat(), _tilted(), _real_year()]


def new_moons(system: System) -> list[NewMoon]:
    """In the coming year. The Moon's path across the line to the Sun is straight enough between two days."""
    path = trajectory(system, times=np.linspace(0, 1, DAYS + 1))
    sun, earth, moon = (np.array([path.x, path.y, path.z])[:, :, system.row(name)] for name in (SUN, EARTH, MOON))
    sunward, moonward = (sun - earth) / _length(sun - earth), moon - earth
    along = (moonward * sunward).sum(axis=0)
    across = moonward - along * sunward
    ahead = sunward[0] * moonward[1] - sunward[1] * moonward[0]
    radius = {name: BODIES[name][1] * KM for name in (SUN, EARTH, MOON)}
    reach = radius[EARTH] + radius[MOON] + (radius[SUN] + radius[MOON]) * along / _length(sun - moon)
    found = []
    for day in np.flatnonzero((ahead[:-1] < 0) & (ahead[1:] >= 0)):
        part = ahead[day] / (ahead[day] - ahead[day + 1])
        miss = float(abs(across[2, day] + part * (across[2, day + 1] - across[2, day])))
        found.append(NewMoon(float(day + part) / DAYS, miss, bool(miss < reach[day])))
    return found


def _length(vectors: np.ndarray) -> np.ndarray:
    lengths: np.ndarray = np.sqrt((vectors * vectors).sum(axis=0))
    return lengths


def _model(tilt_deg: float) -> System:
    """The Earth keeps to a circle, so that a camera which turns with it can stay on it."""
    system = System(dimensions=3, units=SOLAR)
    sized: dict[str, dict[str, Any]] = {
        name: {"m": gm / BODIES[SUN][0], "radius": radius * KM, "name": name} for name, (gm, radius) in BODIES.items()
    }
    system.add(**sized[SUN])
    system.add_orbit(SUN, 1.0, **sized[EARTH])
    system.add_orbit(EARTH, MOON_AU, inclination_deg=tilt_deg, node_deg=NODE_DEG, anomaly_deg=-NODE_DEG, **sized[MOON])
    earth, pair = system.body(EARTH), system.centre_of_mass([EARTH, MOON])
    for body in map(system.body, (EARTH, MOON)):  # It is the pair's centre that is to keep to the circle.
        system.edit(
            body.id, **{key: getattr(body, key) + getattr(earth, key) - at for key, at in pair._asdict().items()}
        )
    return system


def _flat() -> Step:
    trial = Experiment(_model(0.0), 1.0, 2.6 * MOON_AU, 20, follow=(SUN, EARTH), x=1.0, trail=1)
    moons = new_moons(trial.start())
    return trial.step(
        _(
            "We look down on the Earth and the Moon, to scale. The Sun stays far off to the left. In a solar eclipse, "
            "the Moon’s shadow falls on the Earth. Suppose that the Moon’s orbit lay flat, in the plane of the "
            "Earth’s."
        ),
        _("How many solar eclipses would there be in a year?"),
        [_("None at all"), _("About two"), _("About twelve"), _("One every day")],
        _(
            "There would be {count}: one at every new moon, each time that the Moon passes on the Sun’s side of the "
            "Earth. That happens every {month}. Real eclipses are much rarer, so something is wrong with the flat "
            "model."
        ).format(
            count=sum(moon.eclipse for moon in moons),
            month=trial.written((moons[-1].t - moons[0].t) / (len(moons) - 1), "time"),
        ),
    )


def _tilted() -> Step:
    trial = Experiment(_model(TILT_DEG), 1.0, 2.3 * MOON_AU, 20, follow=(SUN, EARTH), x=1.0, tilt=90.0, trail=2)
    moons = new_moons(trial.start())
    return trial.step(
        _(
            "The real orbit is tilted by {tilt:.0f}°. Now we look from the side, with the Sun still far off to the "
            "left. Each time that the Moon reaches the left end, it is new. Is it level with the Earth then?"
        ).format(tilt=TILT_DEG),
        _("How many solar eclipses are there in a year now?"),
        [_("None at all"), _("About two"), _("About twelve"), _("One every day")],
        _(
            "Of {moons} new moons, only {count} cast a shadow on the Earth. The others pass above or below it, by up "
            "to {miss}, and the Earth’s radius is only {radius}."
        ).format(
            moons=len(moons),
            count=sum(moon.eclipse for moon in moons),
            miss=trial.written(max(moon.miss for moon in moons), "length", 2),
            radius=trial.written(BODIES[EARTH][1] * KM, "length", 2),
        ),
    )


def _real_year() -> Step:
    system = part_of_the_sky(f"{YEAR}-01-01", [SUN], [EARTH], [MOON])
    trial = Experiment(system, 1.0, 2.6 * MOON_AU, 20, follow=(EARTH,), tilt=72.0, trail=3)
    start = trial.start()
    times = [moon.t for moon in new_moons(trial.start()) if moon.eclipse]
    dates = [local_date(day.year, day.month, day.day) for t in times if (day := date_at(start, t))]
    return trial.step(
        _(
            "This is the real Moon in {year}. Its tilted orbit keeps nearly the same direction in space while the "
            "Earth carries it round the Sun. An eclipse needs a new moon just where the two orbits’ planes cross."
        ).format(year=str(YEAR)),
        _("How far apart are one year’s solar eclipses?"),
        [_("About a week"), _("About three months"), _("About six months"), _("There is no pattern")],
        _(
            "The engine finds eclipses on {dates}, which are {gap} apart. The line where the planes cross points at "
            "the Sun only twice a year. Those are the eclipse seasons. Look the dates up in an almanac."
        ).format(dates=listed(dates), gap=trial.written(times[-1] - times[0], "time")),
    )
