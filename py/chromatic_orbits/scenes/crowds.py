"""Scenes of thousands of bodies, as recipes. G = 1."""

from typing import Final

import numpy as np

from ..base.portable_math import directions
from ..base.rng import Rng
from ..kernels.roots import cube_root
from ..kernels.types import Floats
from ..physics.elements import motion_on
from ..physics.system import System
from .scene import MADE_HERE, Scene
from .sprays import bell, circling

GROUP: Final = "Crowds"


def galaxies() -> System:
    """Both discs turn the way that the pair does, which is what draws the tails out."""
    system, rng = System(softening=0.2, dt=0.0125, collisions="none"), Rng.from_words("galaxies")
    system.add(1.0, name="Large galaxy")
    system.add_orbit(0, 4.6, 0.6, periapsis_deg=100.0, anomaly_deg=-112.0, m=0.7, name="Small galaxy")
    system.centre()
    for galaxy, size, count in ((0, 1.25, 36_000), (1, 1.0, 26_000)):
        out = rng.uniforms(count)
        distance = size * (0.04 + 0.96 * out * np.sqrt(np.sqrt(out)))
        arm = np.floor(rng.uniforms(count, 0.0, 2.0)) / 2 - 1.1 * np.sqrt(distance / size)
        system.add_dust(*circling(system, galaxy, distance, arm + 0.3 * bell(rng, count)))
    return system


def cold_cloud() -> System:
    system, rng = System(softening=0.015, dt=0.00125, collisions="none"), Rng.from_words("cloud")
    count = 14_000
    # A sunflower's even spacing, jostled: chance clumps would collapse before the web had time to form.
    across, up = directions(np.arange(count, dtype=np.float64) * 0.3819660112501051)
    inside = (np.arange(count) + 0.5) / count
    distance = 1.1 * np.sqrt(1 - np.sqrt(1 - inside))
    x, y = distance * across + 0.003 * bell(rng, count), distance * up + 0.003 * bell(rng, count)
    for _ in range(40):
        (heading_x,), (heading_y,) = directions(rng.uniforms(1))
        waves = rng.uniform(1.0, 4.0)
        shift = directions(waves * (x * heading_x + y * heading_y) + rng.uniform())[0] * 0.016 / waves
        x, y = x + shift * heading_x, y + shift * heading_y
    system.add(1 / count, x, y, -0.55 * y, 0.55 * x)
    system.centre()
    return system


def accretion() -> System:
    system, rng = System(softening=0.004, dt=0.008), Rng.from_words("accretion")
    system.add(1.0, radius=0.07, name="Star")
    count = 6000
    a = rng.uniforms(count, 0.35, 1.6)
    arm_deg = 120 * np.floor(rng.uniforms(count, 0.0, 3.0)) - 170 * a + 70 * bell(rng, count)
    system.add_orbit("Star", a, anomaly_deg=arm_deg, m=0.012 / count, radius=0.0013)
    system.centre()
    return system


def shepherded_ring() -> System:
    system, rng = System(dt=0.025), Rng.from_words("ring")
    system.add(1.0, radius=0.42, name="Planet")
    for name, a, anomaly, m in (
        ("Inner shepherd", 1.4, 40, 5e-5),
        ("Outer shepherd", 1.74, 200, 5e-5),
        ("Gap moon", 1.0, 290, 4e-5),
    ):
        system.add_orbit("Planet", a, anomaly_deg=anomaly, m=m, radius=0.014, name=name)
    system.centre()
    for inner, outer, ringlets, count in ((0.62, 0.93, 7, 40_000), (1.07, 1.25, 4, 34_000), (1.545, 1.595, 2, 16_000)):
        ringlet = np.floor(rng.uniforms(count, 0.0, ringlets)) + 0.5 + 0.5 * bell(rng, count)
        system.add_dust(*circling(system, "Planet", inner + (outer - inner) * ringlet / ringlets, rng.uniforms(count)))
    return system


def asteroid_belt() -> System:
    system, rng = System(dt=0.012), Rng.from_words("belt")
    system.add(1.0, radius=0.035, name="Sun")
    system.add_orbit("Sun", 1.0, m=0.002, radius=0.015, name="Jupiter")
    system.centre()
    system.add_dust(*circling(system, "Sun", 0.54 + 0.22 * bell(rng, 44_000), rng.uniforms(44_000)))
    trojans = np.where(rng.uniforms(12_000) < 0.5, 1.0, -1.0) * (0.18 + 0.06 * bell(rng, 12_000))
    system.add_dust(*circling(system, "Sun", 1.0 + 0.02 * bell(rng, 12_000), trojans))
    system.add_dust(*_hildas(system, rng, 12_000))
    return system


def _hildas(system: System, rng: Rng, count: int) -> list[Floats]:
    """Three turns to Jupiter's two, timed to pass it only at perihelion."""
    e, anomaly = 0.2 + 0.04 * bell(rng, count), rng.uniforms(count, 0.0, 3.0)
    sine, double_sine = directions(anomaly)[1], directions(2 * anomaly)[1]
    true_deg = 360 * anomaly + 57.3 * (2 * e * sine + 1.25 * e * e * double_sine)  # The equation of the centre.
    periapsis_deg = -240 * anomaly + 10 * bell(rng, count)
    ones, sun = np.ones(count), system.body("Sun")
    motion = motion_on(ones, cube_root(4 / 9) * ones, e, periapsis_deg, true_deg, 0 * ones)
    return [column + start for column, start in zip(motion, (sun.x, sun.y, sun.vx, sun.vy), strict=True)]


CROWDS: Final = {
    "galaxies": Scene(
        galaxies,
        "Colliding galaxies",
        GROUP,
        "As they swing past, tides pull a bridge of stars between the two and throw a long tail behind each.",
        "After Toomre & Toomre, ApJ 178, 623 (1972)",
        reach=4.4,
        pace=1.05,
        launch_mass=0.3,
        caveat="Each galaxy's mass is one softened point, and its stars are dust, so the pair never slows and merges.",
    ),
    "cold-cloud": Scene(
        cold_cloud,
        "Cold cloud",
        GROUP,
        "Fourteen thousand bodies all pull on each other. Faint ripples grow into a web, which drains into clusters.",
        MADE_HERE,
        reach=0.95,
        pace=0.075,
        launch_mass=0.05,
    ),
    "accretion": Scene(
        accretion,
        "Planets forming",
        GROUP,
        "Six thousand planetesimals merge as they meet. The largest pull hardest, and sweep their lanes clear.",
        MADE_HERE,
        reach=1.75,
        pace=1.6,
        launch_mass=0.001,
        caveat="The bodies are far larger than life, so millions of years pass in a few orbits.",
    ),
    "shepherds": Scene(
        shepherded_ring,
        "Ring and shepherd moons",
        GROUP,
        "Each moon leaves a wake of ripples in the ringlets, and two of them braid the thin outer ring.",
        MADE_HERE,
        reach=1.85,
        pace=6,
        launch_mass=1e-4,
        caveat="The moons are far heavier than Saturn's shepherds, and the grains do not collide.",
    ),
    "asteroid-belt": Scene(
        asteroid_belt,
        "Asteroid belt",
        GROUP,
        "The view turns with Jupiter. Resonances ripple the belt, the Hildas hold a triangle, and Trojans flank it.",
        MADE_HERE,
        reach=1.2,
        pace=6,
        launch_mass=0.001,
        follow=("Sun", "Jupiter"),
        caveat="Jupiter has twice its real mass, and a circular orbit.",
    ),
}
