"""Scenes with a spacecraft to fly. Its fuel is part of its mass, so the state alone says how much Δv is left."""

from math import exp, hypot, log
from typing import Final

from ..base.language import N_, _
from ..base.portable_math import direction
from ..physics.system import System
from ..physics.units import DAY_S, SOLAR
from .ephemeris import AU_KM
from .real_sky import DAY, DE421, EARTH_UNITS, part_of_the_sky
from .scene import MADE_HERE, Mission, Scene

CRAFT: Final = N_("Spacecraft")
CRAFT_RADIUS_KM: Final = 0.005  # A point could not crash.
DRY_KG: Final = 1000.0
EXHAUST_M_S: Final = 4400.0  # Hydrogen and oxygen.
GEOSTATIONARY_KM: Final = 42_164.0
TO_THE_MOON: Final = Mission("Earth", "Moon", 10e3, 1575.5, wait_step=600.0, wait_steps=120, horizon=7 * DAY_S)
TO_MARS: Final = Mission("Sun", "Mars", 300e3, 6160.7, wait_step=DAY_S, wait_steps=120, horizon=350 * DAY_S)


def in_si(system: System, kind: str) -> float:
    """The size of the system's unit of a kind."""
    return system.units.size(kind) if system.units else 1.0


def delta_v_of(mass_kg: float) -> int:
    """What a craft of this mass has left, in m/s, by the rocket equation."""
    return round(EXHAUST_M_S * log(max(1.0, mass_kg / DRY_KG)))


def delta_v_left(system: System) -> int:
    return delta_v_of(system.body(CRAFT).m * in_si(system, "mass"))


def after_burn(system: System, forward: float, outward: float) -> dict[str, float]:
    """The craft's velocity and mass after a burn in m/s, along and across its path round the body that rules there."""
    craft = system.body(CRAFT)
    ruler = system.primary_at(craft.x, craft.y)
    about = craft if ruler is None else system.body(ruler)
    vx, vy = craft.vx - about.vx, craft.vy - about.vy
    along_x, along_y = (vx / speed, vy / speed) if (speed := hypot(vx, vy)) else (1.0, 0.0)
    across = outward if (craft.x - about.x) * vy >= (craft.y - about.y) * vx else -outward
    unit = in_si(system, "speed")
    return {
        "vx": craft.vx + (forward * along_x + across * along_y) / unit,
        "vy": craft.vy + (forward * along_y - across * along_x) / unit,
        "m": craft.m * exp(-hypot(forward, outward) / EXHAUST_M_S),
    }


def to_the_moon() -> System:
    system = System(units=EARTH_UNITS)
    system.add(5.9722e24, radius=6371.0, name="Earth")
    system.add_orbit("Earth", 384_400.0, anomaly_deg=65.0, m=7.346e22, radius=1737.4, name="Moon")
    system.centre()
    system.add_orbit("Earth", GEOSTATIONARY_KM, anomaly_deg=225.0, m=TO_THE_MOON.mass_kg, name=CRAFT, pulls=False)
    system.edit(CRAFT, radius=CRAFT_RADIUS_KM)
    return system


def to_mars() -> System:
    sky = part_of_the_sky("2033-01-01", ["Sun"], ["Earth", "Moon"], ["Mars"])
    system = System(units=SOLAR, epoch=sky.epoch)
    system.add(sky.m, sky.x, sky.y, sky.vx, sky.vy, sky.radius, list(sky.names.values()))
    system.centre()
    earth, (cos, sin) = system.body("Earth"), direction(12 / 360)  # The Earth's own orbit, turned a little ahead.
    place, velocity = ((cos * x - sin * y, sin * x + cos * y) for x, y in ((earth.x, earth.y), (earth.vx, earth.vy)))
    system.add(TO_MARS.mass_kg / SOLAR.size("mass"), *place, *velocity, name=CRAFT, pulls=False)
    system.edit(CRAFT, radius=CRAFT_RADIUS_KM / AU_KM)
    return system


MISSIONS: Final = {
    "to-the-moon": Scene(
        to_the_moon,
        _("Fly to the Moon"),
        _("Missions"),
        _("Burn forward until the path reaches the Moon’s orbit, at a moment when the Moon will be there to meet you."),
        MADE_HERE,
        reach=420e3,
        pace=6 * 3600.0,
        launch_mass=1000,
        follow=("Earth",),
        caveat=_("The craft starts in geostationary orbit. The Moon’s orbit is a circle, and the Sun is left out."),
        inks=(4, 3, 0),
        mission=TO_THE_MOON,
    ),
    "to-mars": Scene(
        to_mars,
        _("Fly to Mars"),
        _("Missions"),
        _("Burn forward until the path reaches Mars’s orbit, on a day that brings you there just as Mars comes by."),
        DE421,
        reach=1.6,
        pace=15 * DAY,
        launch_mass=1e-12,
        caveat=_("Orbits are laid flat in one plane, and the craft has already climbed clear of the Earth."),
        inks=(0, 4, 1, 0),
        mission=TO_MARS,
    ),
}
