"""Scenes in three dimensions, with real sizes and masses. All but one start from JPL's sky."""

from collections.abc import Sequence
from functools import partial
from typing import Final

from ..base.language import N_, _
from ..physics.system import System
from ..physics.units import DAY_S, SOLAR, YEAR_S
from .dates import julian_date, time_at
from .ephemeris import AU_KM, solar_system
from .scene import Scene

SKY: Final = "sky"  # The key of the scene that the sandbox opens at any date.
HOUR, DAY = 3600 / YEAR_S, DAY_S / YEAR_S
EARTH_UNITS: Final = ("km", "s", "kg")
SKY_INKS: Final = (0, 2, 0, 4, 3, 1, 0, 2, 4, 3, 1)  # In the opening palette the Earth is blue and Mars red.
GROUP: Final = _("The real sky")
DE421: Final = _("JPL’s ephemeris DE421")


def part_of_the_sky(date: str, *groups: Sequence[str]) -> System:
    """One body for each group of names, at their centre of mass, with the first one's name and radius."""
    sky = solar_system(date)
    part = System(dimensions=3, units=SOLAR, epoch=sky.epoch)
    for names in groups:
        first, mass = sky.body(names[0]), sum(sky.body(name).m for name in names)
        part.add(mass, radius=first.radius, name=first.name, **sky.centre_of_mass(list(names))._asdict())
    return part


def earth_moon_and_station() -> System:
    system = part_of_the_sky("2027-01-01", ["Earth"], ["Moon"])
    system.centre()
    system.convert(EARTH_UNITS)
    system.epoch = None  # Without the Sun, the Moon soon leaves its real path.
    # The equator is tilted by 23.44° about x, so this orbit is inclined to it by the station's 51.64°.
    system.add_orbit("Earth", 6798.0, inclination_deg=51.64 - 23.44, m=420e3, radius=0.05, name=N_("Space station"))
    return system


def pluto_and_halley() -> System:
    outer = ([name] for name in ("Jupiter", "Saturn", "Uranus", "Neptune", "Pluto"))
    system = part_of_the_sky("1994-02-17", ["Sun", "Mercury", "Venus", "Earth", "Moon", "Mars"], *outer)
    # JPL's elements of 1P/Halley for that day.
    angles = {"inclination_deg": 162.26269, "node_deg": 58.42008, "mean_anomaly_deg": 38.38426}
    system.add_orbit("Sun", 17.834144, 0.96714291, 111.33249, radius=5.5 / AU_KM, name=N_("Halley"), **angles)
    system.run_until(time_at(system, "2027-01-01"))
    system.t, system.epoch = 0.0, julian_date("2027-01-01")
    return system


def kozai_lidov() -> System:
    system = System(dimensions=3, units=SOLAR)
    system.add(1.0, radius=0.00465, name=N_("Star"))
    system.add_orbit("Star", 1.0, 0.1, 90.0, inclination_deg=65.0, m=3e-6, radius=4.26e-5, name=N_("Planet"))
    system.add_orbit("Star", 6.0, anomaly_deg=70.0, m=0.8, radius=0.0035, name=N_("Companion"))
    system.centre()
    return system


REAL_SKY: Final = {
    SKY: Scene(
        partial(solar_system, "2000-01-01T12:00"),
        _("The sky today"),
        GROUP,
        _("The planets, where they really are. Zoom out to find Pluto, or in on the Earth to find the Moon."),
        DE421,
        reach=1.5,
        pace=10 * DAY,
        launch_mass=3e-6,
        tilt_deg=40.0,
        trail_s=60,
        inks=SKY_INKS,
    ),
    "earth-moon-station": Scene(
        earth_moon_and_station,
        _("Earth, Moon and station"),
        GROUP,
        _("To scale, the Moon is thirty Earths away. Zoom in: the station is 420 km up, and laps us in 93 minutes."),
        DE421,
        reach=370e3,
        pace=6 * 3600.0,
        launch_mass=1000,
        follow=("Earth",),
        caveat=_("The Sun is left out, and the station starts at no particular place."),
        tilt_deg=34.0,
        trail_s=60,
        inks=(4, 3, 0),
    ),
    "eclipse-2027": Scene(
        partial(solar_system, "2027-08-02T08:45"),
        _("The eclipse of 2\u00a0August 2027"),
        GROUP,
        _("Seen from near the Sun, the Moon’s shadow crosses the Earth. This total eclipse peaks at 10:07 UTC."),
        DE421,
        reach=12e3 / AU_KM,
        pace=HOUR / 10,
        launch_mass=1e-12,
        follow=("Earth",),
        tilt_deg=91.3,
        turn_deg=-140.5,
        grid=False,
        inks=SKY_INKS,
    ),
    "pluto-halley": Scene(
        pluto_and_halley,
        _("Pluto and Halley"),
        GROUP,
        _("Pluto leans 17° out of the planets’ plane. Halley’s comet leans 18°, runs backwards and returns in 2061."),
        _("JPL’s ephemeris DE421 and small-body database"),
        reach=39,
        pace=5,
        launch_mass=0.001,
        caveat=_("The four inner planets are counted in with the Sun."),
        tilt_deg=72.0,
        turn_deg=-5.0,
        trail_s=50,
        inks=(0, 3, 3, 4, 4, 1, 0),
    ),
    "kozai-lidov": Scene(
        kozai_lidov,
        _("Kozai–Lidov cycles"),
        GROUP,
        _("A second star makes the planet trade tilt for stretch: from a steep circle to a long ellipse, and back."),
        "Kozai, Astron. J. 67, 591 (1962); Lidov, Planet. Space Sci. 9, 719 (1962)",
        reach=2.0,
        pace=7,
        launch_mass=0.001,
        follow=("Star",),
        tilt_deg=72.0,
        turn_deg=35.0,
        trail_s=3,
        inks=(0, 4, 1),
    ),
}
