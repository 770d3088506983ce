"""Small scenes in plain units, where G = 1."""

from math import sqrt
from typing import Final

import numpy as np

from ..base.language import N_, _
from ..base.portable_math import direction
from ..base.rng import Rng
from ..physics.system import System
from .published import published_system
from .scene import CENTRE_OF_MASS, MADE_HERE, Scene

SUN_MASS: Final = 1000.0
SATELLITE: Final = N_("Satellite")
AU: Final = 100.0  # With that Sun, a year is 198.7 T.
# Standish's JPL elements: a in AU, e, longitude of perihelion and mass in Suns. Then a radius that can be seen.
INNER_PLANETS: Final = {
    N_("Mercury"): (0.38709927, 0.20563593, 77.45779628, 1.6601e-7, 1.2),
    N_("Venus"): (0.72333566, 0.00677672, 131.60246718, 2.4478e-6, 2.2),
    N_("Earth"): (1.00000261, 0.01671123, 102.93768193, 3.0404e-6, 2.3),
    N_("Mars"): (1.52371034, 0.0933941, -23.94362959, 3.2272e-7, 1.6),
}


def round_a_sun(dt: float | None, radius: float = 9.0) -> System:
    system = System(dt=dt)
    system.add(SUN_MASS, radius=radius, name=N_("Sun"))
    return system


def inner_planets() -> System:
    system = round_a_sun(dt=0.04)  # Leapfrog then turns Mercury's perihelion by about 1° a century.
    for name, (a, e, perihelion_deg, mass, radius) in INNER_PLANETS.items():
        system.add_orbit("Sun", a * AU, e, perihelion_deg, m=mass * SUN_MASS, radius=radius, name=name)
    system.centre()
    return system


def sun_earth_moon() -> System:
    system = round_a_sun(dt=0.025, radius=12.0)
    system.add_orbit("Sun", 160.0, m=10.0, radius=2.4, name=N_("Earth"))
    system.add_orbit("Earth", 6.0, m=0.12, radius=0.9, name=N_("Moon"))
    system.centre()
    return system


def binary_star() -> System:
    system = System(dt=0.05)
    system.add(600.0, radius=9.0, name=N_("Star A"))
    system.add_orbit("Star A", 120.0, 0.5, anomaly_deg=180.0, m=400.0, radius=7.0, name=N_("Star B"))
    system.centre()
    system.vy = system.vy + 0.15
    return system


def slingshot() -> System:
    system = round_a_sun(dt=0.005)
    system.add_orbit("Sun", 200.0, anomaly_deg=89.5, m=25.0, radius=3.0, name=N_("Giant"))
    system.add_orbit("Sun", 160.0, 0.6, m=1e-6, radius=0.6, name=N_("Probe"))
    system.centre()
    return system


def figure_eight() -> System:
    system = published_system("figure-eight")
    system.configure(dt=0.002)
    system.radius = 0.04
    return system


def trojans() -> System:
    system = round_a_sun(dt=None)
    system.add_orbit("Sun", 150.0, m=1.0, radius=3.0, name=N_("Jupiter"))
    leads_deg = np.array([60.0, 65.0, 71.0, 78.0, 87.0, 98.0, 112.0])
    system.add_orbit("Sun", 150.0, anomaly_deg=np.concatenate([leads_deg, -leads_deg]))
    system.centre()
    return system


def horseshoe() -> System:
    system = round_a_sun(dt=None)
    system.add_orbit("Sun", 150.0, m=0.5, radius=3.0, name=N_("Planet"))
    system.add_orbit("Sun", 153.5, anomaly_deg=180.0, radius=1.0, name=N_("Companion"))
    system.centre()
    return system


def satellites() -> System:
    system = System(dt=0.125, clamp=(5.0, 25.0), collisions="none")
    system.add(500.0, radius=25.0, name=N_("Sun"), pinned=True)
    for k, (distance, mass) in enumerate(((150.0, 12.0), (200.0, 20.0), (250.0, 8.0))):
        across, up = direction(k / 3 + 0.05)
        speed = 0.7 * sqrt(distance * 500.0 / (25.0 * 25.0))
        system.add(mass, distance * across, distance * up, -speed * up, speed * across, 3.0, f"{SATELLITE} {k + 1}")
    return system


def paper() -> System:
    system = System(G=2 / 3, dt=0.5, clamp=(15.0, 30.0), collisions="absorb")
    system.add(0.8, radius=8.0, name=N_("Main body"), pinned=True)
    rng = Rng.from_words("paper")
    for k, part_of_circular in enumerate((0.03, 0.75, -0.5, 0.35, 0.9, -0.65, 0.5)):
        across, up = direction((k + rng.uniform()) / 7)
        distance = rng.uniform(130.0, 260.0)
        speed = part_of_circular * sqrt(distance * system.G * 0.8 / (30.0 * 30.0))
        system.add(0.6, distance * across, distance * up, -speed * up, speed * across, 6.0, pulls=False)
    return system


CLASSROOM: Final = {
    "inner-planets": Scene(
        inner_planets,
        _("Inner planets"),
        _("Classroom"),
        _("The farther a planet is from the Sun, the slower it goes: Mercury makes four turns to the Earth's one."),
        "Standish, JPL Keplerian elements for approximate positions",
        reach=185,
        pace=25,
        launch_mass=0.01,
        caveat=_("Here 1 AU is 100, the Sun 1000 and a year 199. Bodies are larger than life and start at perihelion."),
    ),
    "sun-earth-moon": Scene(
        sun_earth_moon,
        _("Sun, Earth and Moon"),
        _("Classroom"),
        _("Follow the Earth, and the Moon's wavy path closes into a loop, well inside a Hill sphere of radius 24."),
        MADE_HERE,
        reach=190,
        pace=16,
        launch_mass=0.1,
        caveat=_("The masses of the Earth and the Moon are exaggerated 3,300 times, to make the Moon's orbit visible."),
    ),
    "binary-star": Scene(
        binary_star,
        _("Binary star"),
        _("Classroom"),
        _("Seen from their centre of mass, the stars draw two closed ellipses. Free the camera to see them sail off."),
        MADE_HERE,
        reach=140,
        pace=40,
        launch_mass=1,
        follow=(CENTRE_OF_MASS,),
    ),
    "slingshot": Scene(
        slingshot,
        _("Slingshot"),
        _("Classroom"),
        _("The probe passes just behind the giant, borrows its speed and leaves the Sun for good."),
        MADE_HERE,
        reach=300,
        pace=16,
        launch_mass=0.01,
    ),
    "figure-eight": Scene(
        figure_eight,
        _("Figure eight"),
        _("Classroom"),
        _("Three equal masses chase each other along one curve. Add a fourth and see how long the dance lasts."),
        "Moore (1993); Chenciner & Montgomery, Ann. Math. 152, 881 (2000)",
        reach=1.35,
        pace=0.9,
        launch_mass=0.01,
    ),
    "trojans": Scene(
        trojans,
        _("Trojans"),
        _("Classroom"),
        _("The view turns with Jupiter. Asteroids 60° ahead and behind draw tadpoles round its Lagrange points."),
        MADE_HERE,
        reach=190,
        pace=500,
        launch_mass=0.01,
        follow=("Sun", "Jupiter"),
    ),
    "horseshoe": Scene(
        horseshoe,
        _("Horseshoe orbit"),
        _("Classroom"),
        _("The view turns with the planet. Its companion creeps up on it, swaps lanes and backs off, again and again."),
        MADE_HERE,
        reach=190,
        pace=1200,
        launch_mass=0.01,
        follow=("Sun", "Planet"),
    ),
    "satellites": Scene(
        satellites,
        _("Satellites"),
        _("Sketches"),
        _("Far from the sun the pull never weakens, so the orbits swing round like petals and no satellite escapes."),
        _("After a p5.js sketch, Orbital Mechanics"),
        reach=300,
        pace=45,
        launch_mass=10,
        look="satellites",
        caveat=_("This is not Newton's law: distances are clamped between 5 and 25, and the sun is pinned."),
    ),
    "paper": Scene(
        paper,
        _("Paper"),
        _("Sketches"),
        _("Small bodies feel only the main one. Any that touches it vanishes in a flash."),
        _("After a p5.js sketch, Orbital Simulation"),
        reach=300,
        pace=180,
        launch_mass=0.6,
        look="paper",
        caveat=_("This is not Newton's law: distances are clamped between 15 and 30, and only the pinned body pulls."),
    ),
}
