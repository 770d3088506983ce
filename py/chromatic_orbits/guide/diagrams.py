"""Figures of a few bodies, drawn as lines. G = 1, except in the real sky."""

from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from math import degrees, hypot, pi, sqrt
from typing import Final

import numpy as np

from ..base.language import local_date
from ..drawing.camera import Camera
from ..kernels.types import Floats
from ..physics.system import System
from ..physics.trajectory import Trajectory, trajectory
from ..scenes.ephemeris import solar_system

SECTORS: Final = 12
COMET_STEPS: Final = 400  # Of leapfrog, in a lap.
MARS_DAYS: Final = 780  # The Earth laps Mars about this often.
SPECK: Final = 1e-6  # A radius, since a point would pass through a planet.
HILL_PLANET_RADIUS: Final = 0.04  # Of its Hill sphere's: about as wide as it is drawn.


@dataclass(frozen=True)
class Diagram:
    paths: list[Floats]  # One for each body, of shape (moments, 2). NaN once it has crashed.
    sizes: list[float]  # Their radii on screen, in CSS pixels.
    camera: Camera
    reading: str
    seconds: float = 8.0
    guides: list[Floats] = field(default_factory=list)  # Faint lines that stand still.


def paths_of(run: Trajectory) -> list[Floats]:
    """With y turned over, since it runs down the screen."""
    return list(np.stack([run.x.T, -run.y.T], axis=2))


def sun_and_planet(eccentricity: float, system: System) -> System:
    """A planet of no mass with a semi-major axis of 1, at its furthest."""
    system.add(m=1.0, pinned=True)
    system.add(m=0.0, x=1 + eccentricity, vy=sqrt((1 - eccentricity) / (1 + eccentricity)))
    return system


def softening(per_cent: int) -> Diagram:
    run = trajectory(sun_and_planet(0.58, System(softening=per_cent / 100)), 24 * pi, 1500)
    distance = np.hypot(run.x[:, 1], run.y[:, 1])
    tip = 1 + int(np.argmax((distance[1:-1] > distance[:-2]) & (distance[1:-1] > distance[2:])))
    slip = abs(degrees(np.arctan2(run.y[tip, 1], run.x[tip, 1])))
    return Diagram(
        paths_of(run), [7, 4], Camera(0, 0, 3.6), f"ε = {per_cent}% of the orbit: it slips {slip:.0f}° a lap", 14
    )


def integrators(steps_per_lap: int) -> Diagram:
    dt, steps = 2 * pi / steps_per_lap, 4 * steps_per_lap
    leapfrog = sun_and_planet(0.3, System(dt=dt, integrator="leapfrog"))
    x, y, vx, vy = (float(column[1]) for column in (leapfrog.x, leapfrog.y, leapfrog.vx, leapfrog.vy))
    run, states = trajectory(leapfrog, steps * dt, steps + 1), [(x, y, vx, vy)]
    for _ in range(steps):
        pull = dt / hypot(x, y) ** 3
        x, y, vx, vy = x + dt * vx, y + dt * vy, vx - pull * x, vy - pull * y
        states.append((x, y, vx, vy))
    euler = np.array(states)
    ours, theirs = worst_drift(run.x[:, 1], run.y[:, 1], run.vx[:, 1], run.vy[:, 1]), worst_drift(*euler.T)
    reading = f"{steps_per_lap} steps a lap. Worst energy error: leapfrog {ours:.2%}, Euler {theirs:.0%}"
    return Diagram([*paths_of(run), euler[:, :2] * (1, -1)], [7, 4, 4], Camera(0.4, 0, 4.8), reading)


def worst_drift(x: Floats, y: Floats, vx: Floats, vy: Floats) -> float:
    energy = (vx * vx + vy * vy) / 2 - 1 / np.hypot(x, y)
    return float(np.abs(energy / energy[0] - 1).max())


def comet(per_cent: int) -> Diagram:
    """Three laps, with a fixed step and with steps of the engine's own choosing."""
    fixed, adaptive = (
        trajectory(sun_and_planet(per_cent / 100, system), 6 * pi, 3 * COMET_STEPS + 1)
        for system in (System(dt=2 * pi / COMET_STEPS, integrator="leapfrog"), System())
    )
    misses = [hypot(run.x[-1, 1] - run.x[0, 1], run.y[-1, 1] - run.y[0, 1]) for run in (fixed, adaptive)]
    ours = "under a billionth" if misses[1] < 1e-9 else f"{misses[1]:.0e}"
    reading = f"Eccentricity {per_cent / 100:.2f}. After three laps the fixed step is out by {misses[0]:.1%}"
    return Diagram(
        [*paths_of(adaptive), paths_of(fixed)[1]],
        [7, 4, 4],
        Camera(0.8, 0, 3.2),
        f"{reading} of the orbit’s size, and the adaptive one by {ours}",
    )


def mars(year: int) -> Diagram:
    start = datetime(year, 1, 1, tzinfo=UTC)
    system = solar_system(start)
    run = trajectory(system, MARS_DAYS / 365.25, MARS_DAYS + 1)
    earth, planet = (system.ids.tolist().index(system.body(name).id) for name in ("Earth", "Mars"))
    gap = np.stack([axis[:, planet] - axis[:, earth] for axis in (run.x, run.y, run.z) if axis is not None], axis=1)
    distance = np.linalg.norm(gap, axis=1)
    nearest = start + timedelta(days=int(distance.argmin()))
    day = local_date(nearest.year, nearest.month, nearest.day)
    reading = f"In the 26 months from January {year}, Mars is nearest on {day}, at {distance.min():.2f} AU"
    return Diagram([np.zeros_like(gap[:, :2]), gap[:, :2] * (1, -1)], [5, 4], Camera(0, 0, 5.6), reading, 10)


def barycentre(per_cent: int) -> Diagram:
    system = System()
    system.add_orbit(system.add(m=1.0), a=1.0, e=0.45, m=per_cent / 100)
    system.centre()
    run = trajectory(system, 4 * pi / sqrt(1 + per_cent / 100), 400)
    cross = np.array([(-0.05, 0), (0.05, 0), (np.nan, np.nan), (0, -0.05), (0, 0.05)])
    wider = np.ptp(run.x[:, 1]) / np.ptp(run.x[:, 0])
    reading = f"Companion at {per_cent}% of the star’s mass: its orbit is {wider:.1f}× as wide"
    return Diagram(paths_of(run), [8, 8 * (per_cent / 100) ** (1 / 3)], Camera(-0.2, 0, 2.3), reading, 9, [cross])


def sector_areas(path: Floats) -> Floats:
    triangles = np.abs(path[:-1, 0] * path[1:, 1] - path[:-1, 1] * path[1:, 0]) / 2
    areas: Floats = triangles.reshape(SECTORS, -1).sum(axis=1)
    return areas


def equal_areas(per_cent: int) -> Diagram:
    sun, planet = paths_of(trajectory(sun_and_planet(per_cent / 100, System()), 2 * pi, 60 * SECTORS + 1))
    fine, coarse = sector_areas(planet), sector_areas(planet[::2])
    swept = fine + (fine - coarse) / 3  # Chords cut corners, and four times as much when twice as long.
    spokes = [np.array([(0, 0), point]) for point in planet[:-1:60]]
    reading = f"Eccentricity {per_cent / 100:.2f}. Smallest slice {swept.min():.3f}, largest {swept.max():.3f}"
    return Diagram([sun, planet], [7, 4], Camera(per_cent / 100, 0, 2.3), reading, 7, spokes)


def hill_sphere(per_cent: int) -> Diagram:
    system = System(collisions="merge")
    planet = system.add_orbit(system.add(m=1.0), a=1.0, m=1e-3)
    hill = system.hill_radius(planet)
    system.edit(planet, radius=HILL_PLANET_RADIUS * hill)
    system.add_orbit(planet, a=hill * per_cent / 100, radius=SPECK)
    _, centre, moon = paths_of(trajectory(system, 4 * pi, 1400))
    seen = (moon - centre) / hill
    turn = np.linspace(0, 2 * pi, 97)
    distance = np.hypot(*seen.T)
    fate = "is lost to the sun" if np.nanmax(distance) > 1.2 else "crashes" if np.isnan(distance[-1]) else "stays"
    reading = f"At {per_cent}% of the Hill radius, the moon {fate}"
    ring = np.stack([np.cos(turn), np.sin(turn)], 1)
    return Diagram([np.zeros_like(seen), seen], [6, 3], Camera(0, 0, 2.7), reading, 14, [ring])


def slingshot(behind: int) -> Diagram:
    """The planet is wide enough to stop any probe that it would swing right round to its other side."""
    system = System(collisions="merge")
    system.add(m=0.06, x=-2.4, vx=0.8, radius=0.06)
    system.add(m=0.0, x=-behind / 100, y=-1.8, vy=0.6, radius=SPECK)
    run = trajectory(system, 5.6, 500)
    first, last = np.hypot(run.vx[[0, -1], 1], run.vy[[0, -1], 1])
    side = "behind" if behind > 0 else "ahead of"
    reading = f"Aimed {side} the planet, the probe leaves at {last / first:.2f}× its speed"
    if np.isnan(last):
        reading = "Aimed so near the planet, the probe crashes"
    return Diagram(paths_of(run), [8, 3], Camera(0, 0, 3.9), reading, 6)
