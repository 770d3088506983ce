"""Scenes of thousands of bodies, as recipes. G = 1."""

from collections.abc import Sequence
from math import sqrt
from typing import Final

import numpy as np

from ..base.language import _
from ..base.portable_math import direction, directions
from ..base.rng import Rng
from ..kernels.roots import cube_root
from ..kernels.types import Floats
from ..physics.elements import motion_on
from ..physics.system import System
from ..physics.table import SPACE_MOTION
from .scene import MADE_HERE, Scene
from .sprays import bell, circling

GROUP: Final = _("Crowds")


def galaxies() -> System:
    """Both discs turn the way that the pair does, which is what draws the tails out."""
    system, rng = System(dt=0.0125, collisions="none"), Rng.from_words("galaxies")
    system.add(1.0, name="Large galaxy")
    system.add_orbit(0, 4.6, 0.6, periapsis_deg=100.0, anomaly_deg=-112.0, m=0.7, name="Small galaxy")
    system.centre()
    system.softening = 0.2  # Links hold this recipe, whose orbit takes no account of it.
    for galaxy, size, count in ((0, 1.25, 36_000), (1, 1.0, 26_000)):
        out = rng.uniforms(count)
        distance = size * (0.04 + 0.96 * out * np.sqrt(np.sqrt(out)))
        arm = np.floor(rng.uniforms(count, 0.0, 2.0)) / 2 - 1.1 * np.sqrt(distance / size)
        system.add_dust(*circling(system, galaxy, distance, arm + 0.3 * bell(rng, count)))
    return system


def merging_galaxies() -> System:
    """Each is a core, a disc and a halo. The halos take up the energy of the orbit, which is why it decays."""
    system = System(softening=0.1, dt=0.04, integrator="leapfrog", collisions="none", dimensions=3)
    rng, pair = Rng.from_words("merger"), System()
    pair.add(1.0)
    pair.add_orbit(0, 4.2, 0.65, periapsis_deg=100.0, anomaly_deg=-115.0, m=0.8)
    pair.centre()
    for row, name, count, tilt_deg in ((0, "Large galaxy", 11_200, 12.0), (1, "Small galaxy", 9_000, -40.0)):
        whole = pair.body(row)
        masses, motion = _galaxy(rng, count, system.softening)
        level, rise = direction(tilt_deg / 360)
        for y, z in (motion[1:3], motion[4:]):
            y[:], z[:] = level * y - rise * z, rise * y + level * z
        motion[:3] *= sqrt(whole.m)
        motion[3:] *= sqrt(sqrt(whole.m))
        motion += np.array([[whole.x], [whole.y], [0.0], [whole.vx], [whole.vy], [0.0]])
        system.edit(system.add(whole.m * masses, **dict(zip(SPACE_MOTION, motion, strict=True)))[0], name=name)
    system.centre()
    return system


def _galaxy(rng: Rng, count: int, softening: float) -> tuple[Floats, Floats]:
    """The masses, which make 1, and the motion. In its plane a disc of Kuzmin's pulls as Plummer's ball does."""
    core, disc, halo, disc_scale, halo_scale = 0.16, 0.22, 0.62, 0.6, 0.8
    parts = (core, softening), (2 * disc, disc_scale + softening), (1.15 * halo, halo_scale)  # Before they are cut off.
    in_halo = count // 5
    in_disc = count - in_halo - 1
    outside = 1 - 0.5 * rng.uniforms(in_disc)
    r = disc_scale * np.sqrt(1 / (outside * outside) - 1)
    speed = r * np.sqrt(sum(m / ((r * r + a * a) * np.sqrt(r * r + a * a)) for m, a in parts))
    across, up = directions(rng.uniforms(in_disc))
    stars = np.array([r * across, r * up, 0 * r, -speed * up, speed * across, 0 * r])
    stars += np.array([size * bell(rng, in_disc) for size in (0.0, 0.0, 0.05, 0.08, 0.08, 0.08)])
    masses = np.repeat([core, disc / in_disc, halo / in_halo], [1, in_disc, in_halo])
    return masses, np.hstack([np.zeros((6, 1)), stars, _plummer_ball(rng, in_halo, halo_scale, parts)])


def star_cluster() -> System:
    system = System(softening=0.03, dt=0.02, integrator="leapfrog", collisions="none", dimensions=3)
    rng, count, giants, scale = Rng.from_words("cluster"), 4000, 20, 0.6
    masses = np.repeat([50.0, 1.0], [giants, count - giants]) / (count + 49 * giants)
    system.add(masses, **dict(zip(SPACE_MOTION, _plummer_ball(rng, count, scale, [(1.1, scale)]), strict=True)))
    system.centre()
    return system


def _plummer_ball(rng: Rng, count: int, scale: float, parts: Sequence[tuple[float, float]]) -> Floats:
    """The motion of its inner seven eighths, in the potential of Plummer balls with these masses and scales."""
    root = 0.955 * rng.uniforms(3 * count).reshape(3, count).max(axis=0)  # The cube root of the mass within.
    r = scale * root / np.sqrt(1 - root * root)
    part = rng.uniforms(4 * count + 100)  # Of the speed of escape, by rejection (Aarseth, Hénon and Wielen, 1974).
    rest = 1 - part * part
    part = part[rng.uniforms(len(part), 0.0, 0.1) < part * part * rest * rest * rest * np.sqrt(rest)][:count]
    speed = part * np.sqrt(sum(2 * m / np.sqrt(r * r + a * a) for m, a in parts))
    return np.vstack([r * _any_way(rng, count), speed * _any_way(rng, count)])


def _any_way(rng: Rng, count: int) -> Floats:
    z, (across, up) = rng.uniforms(count, -1.0, 1.0), directions(rng.uniforms(count))
    return np.array([across * np.sqrt(1 - z * z), up * np.sqrt(1 - z * z), z])


def cold_cloud() -> System:
    system, rng = System(softening=0.015, dt=0.00125, collisions="none"), Rng.from_words("cloud")
    count = 14_000
    # A sunflower's even spacing, jostled: chance clumps would collapse before the web had time to form.
    across, up = directions(np.arange(count, dtype=np.float64) * 0.3819660112501051)
    inside = (np.arange(count) + 0.5) / count
    distance = 1.1 * np.sqrt(1 - np.sqrt(1 - inside))
    x, y = distance * across + 0.003 * bell(rng, count), distance * up + 0.003 * bell(rng, count)
    for _wave in range(40):
        (heading_x,), (heading_y,) = directions(rng.uniforms(1))
        waves = rng.uniform(1.0, 4.0)
        shift = directions(waves * (x * heading_x + y * heading_y) + rng.uniform())[0] * 0.016 / waves
        x, y = x + shift * heading_x, y + shift * heading_y
    system.add(1 / count, x, y, -0.55 * y, 0.55 * x)
    system.centre()
    return system


def accretion() -> System:
    system, rng = System(dt=0.008), Rng.from_words("accretion")
    system.add(1.0, radius=0.07, name="Star")
    count = 6000
    a = rng.uniforms(count, 0.35, 1.6)
    arm_deg = 120 * np.floor(rng.uniforms(count, 0.0, 3.0)) - 170 * a + 70 * bell(rng, count)
    system.add_orbit("Star", a, anomaly_deg=arm_deg, m=0.012 / count, radius=0.0013)
    system.centre()
    system.softening = 0.004  # Links hold this recipe, whose orbits take no account of it.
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
        _("Colliding galaxies"),
        GROUP,
        _("As they swing past, tides pull a bridge of stars between the two and throw a long tail behind each."),
        _("After Toomre & Toomre, ApJ 178, 623 (1972)"),
        reach=4.4,
        pace=1.05,
        launch_mass=0.3,
        caveat=_(
            "Each galaxy's mass is one softened point, and its stars are dust, so the pair never slows and merges."
        ),
    ),
    "galaxy-merger": Scene(
        merging_galaxies,
        _("Merging galaxies"),
        GROUP,
        _("Twenty thousand bodies pull on each other. The galaxies throw out tails, slow down and become one."),
        _("After Barnes, ApJ 331, 699 (1988)"),
        reach=3.3,
        pace=0.56,
        launch_mass=0.1,
        look="stars",
        caveat=_("Each body stands for millions of stars, and the halos of dark matter are drawn as stars too."),
    ),
    "star-cluster": Scene(
        star_cluster,
        _("Star cluster"),
        GROUP,
        _("Twenty giants pass energy to four thousand light stars, and sink to the middle as the rest spread out."),
        _("After Plummer, MNRAS 71, 460 (1911)"),
        reach=1.9,
        pace=0.6,
        launch_mass=0.02,
        look="stars",
        caveat=_("The pull is softened at close range, so no tight pairs form."),
    ),
    "cold-cloud": Scene(
        cold_cloud,
        _("Cold cloud"),
        GROUP,
        _("Fourteen thousand bodies pull on each other. Faint ripples grow into a web, which drains into clusters."),
        MADE_HERE,
        reach=0.95,
        pace=0.075,
        launch_mass=0.05,
    ),
    "accretion": Scene(
        accretion,
        _("Planets forming"),
        GROUP,
        _("Six thousand planetesimals merge as they meet. The largest pull hardest, and sweep their lanes clear."),
        MADE_HERE,
        reach=1.75,
        pace=1.6,
        launch_mass=0.001,
        caveat=_("The bodies are far larger than life, so millions of years pass in a few orbits."),
    ),
    "shepherds": Scene(
        shepherded_ring,
        _("Ring and shepherd moons"),
        GROUP,
        _("Each moon leaves a wake of ripples in the ringlets, and two of them braid the thin outer ring."),
        MADE_HERE,
        reach=1.85,
        pace=6,
        launch_mass=1e-4,
        caveat=_("The moons are far heavier than Saturn's shepherds, and the grains do not collide."),
    ),
    "asteroid-belt": Scene(
        asteroid_belt,
        _("Asteroid belt"),
        GROUP,
        _("The view turns with Jupiter. Resonances ripple the belt, the Hildas hold a triangle, and Trojans flank it."),
        MADE_HERE,
        reach=1.2,
        pace=6,
        launch_mass=0.001,
        follow=("Sun", "Jupiter"),
        caveat=_("Jupiter has twice its real mass, and a circular orbit."),
    ),
}
