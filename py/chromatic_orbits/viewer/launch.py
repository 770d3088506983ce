"""From a gesture to an edit, and the path that a launched body will take."""

from contextlib import suppress
from dataclasses import replace
from math import hypot, log, sqrt
from typing import Any, Final, NamedTuple

import numpy as np

from ..base.errors import CannotContinueError, InputError
from ..kernels.drawing.trails import Style
from ..kernels.track import Track
from ..kernels.types import Floats32
from ..physics.system import System
from ..physics.table import MOTION
from ..scenes.sprays import circular_speed
from .load import document_for
from .menu import SOLAR_UNITS
from .projection import Motion, Projection, motion_of
from .run import Run, subset
from .settings import CENTRE, Settings
from .tints import MOST_MAJOR_BODIES
from .trail_buffer import TrailBuffer

CIRCULAR_DRAG: Final = 110.0  # Picture units. A drag this long gives the speed of a circle, wherever it starts.
CLOUD_RADIUS: Final = 42.0  # Picture units.
RING_WIDTH: Final = 0.3  # Of its radius, for a tap.
AHEAD_S: Final = 7.0
AHEAD_STEPS: Final = 6000
AHEAD_BUDGET_S: Final = 0.012
SUN: Final = (1.0, 0.00465)  # Its mass and radius, in SOLAR_UNITS.
STAND_INS: Final = 96  # Of a crowd, for a prediction.


class Aim(NamedTuple):
    """In the picture's units."""

    x: float
    y: float
    dx: float = 0.0
    dy: float = 0.0


def radius_for(run: Run, mass: float) -> float:
    """As dense as the body that is nearest to it in mass, so that it fits the scene."""
    scene, system = run.scene, run.system
    if run.style.radius_per_mass:
        return run.style.radius_per_mass * mass
    solid = [(body.m, body.radius) for body in map(system.body, run.majors) if body.m and body.radius]
    solid = solid or ([SUN] if scene.units._replace(time=SOLAR_UNITS.time) == SOLAR_UNITS else [])
    if not mass:
        return 0.0
    if not solid:
        return (
            0.02 * scene.reach * (1 if not len(system) else min(1.0, mass / (float(system.m.max()) or mass)) ** (1 / 3))
        )
    like, radius = min(solid, key=lambda each: abs(log(each[0]) - log(mass)))
    return float(min(radius * (mass / like) ** (1 / 3), max(radius, 0.06 * scene.reach)))


def new_body(run: Run, mass: float, motion: Motion, name: str = "") -> dict[str, Any]:
    """The details of an "add"."""
    system = run.system
    number = max(
        [
            len(system),
            *(int(name[5:]) for name in system.names.values() if name[:5] == "Body " and name[5:].isdecimal()),
        ]
    )
    x, y, vx, vy = map(float, motion)
    details = {
        "m": mass,
        "x": x,
        "y": y,
        "vx": vx,
        "vy": vy,
        "radius": radius_for(run, mass),
        "name": name or f"Body {number + 1}",
    }
    return details | ({} if run.style.launches_pull else {"pulls": False})


def orbit_speed(system: System, primary: int, distance: float, mass: float) -> float:
    """Of a body of this mass, on a circle round its primary."""
    centre = system.body(primary)
    return float(circular_speed(system, centre.m + (0.0 if centre.pinned else mass), distance))


def launch_motion(run: Run, projection: Projection, aim: Aim, mass: float, circular: bool) -> Motion:
    system = run.system
    x, y, rest_vx, rest_vy = projection.to_scene(aim.x, aim.y)
    _, _, vx, vy = projection.to_scene(aim.x, aim.y, aim.dx, aim.dy)
    primary = _primary_at(run, x, y)
    if primary is None and circular:
        raise InputError("There is nothing here to circle. Turn off Circular orbit, and place a heavy body first.")
    cx, cy, cvx, cvy, own = primary or (x, y, 0.0, 0.0, None)
    distance = hypot(x - cx, y - cy)
    speed = (
        0.0 if not distance else _crowd_speed(run, x, y) if own is None else orbit_speed(system, own, distance, mass)
    )
    if not circular:
        gain = speed * projection.scale / CIRCULAR_DRAG if speed else 1 / run.scene.pace
        return x, y, rest_vx + (vx - rest_vx) * gain, rest_vy + (vy - rest_vy) * gain
    turn = speed / (distance or 1.0) * (-1 if (x - cx) * (vy - rest_vy) < (y - cy) * (vx - rest_vx) else 1)
    return x, y, cvx - turn * (y - cy), cvy + turn * (x - cx)


def ring_for(run: Run, projection: Projection, aim: Aim) -> dict[str, Any]:
    """Through the point tapped, or between the two ends of a drag."""
    start, end = projection.to_scene(aim.x, aim.y), projection.to_scene(aim.x + aim.dx, aim.y + aim.dy)
    x, y, _, _, primary = _primary_at(run, *start[:2]) or (0.0, 0.0, 0.0, 0.0, None)
    if primary is None:
        raise InputError("A ring needs one heavy body to circle. Place one first, or spray a cloud.")
    first, second = (hypot(point[0] - x, point[1] - y) for point in (start, end))
    if min(first, second) <= run.system.body(primary).radius:
        raise InputError(f"A ring needs room round {run.name_of(primary)}. Start and end it further out.")
    return {"primary": primary, "radius": (first + second) / 2, "width": abs(first - second) or RING_WIDTH * first}


def cloud_for(run: Run, projection: Projection, aim: Aim, circular: bool) -> dict[str, Any]:
    motion = launch_motion(run, projection, aim, 0.0, circular)
    return dict(zip(MOTION, map(float, motion), strict=True), radius=CLOUD_RADIUS / projection.scale)


def prediction(run: Run, settings: Settings, projection: Projection, body: dict[str, Any]) -> tuple[Floats32, bool]:
    """The path ahead as the camera will see it, of shape (points, 2), and whether it ends in a collision."""
    twin, follow = run, tuple(filter(run.has, settings.follow))
    if len(run.system) > MOST_MAJOR_BODIES or len(run.system.dust):
        kept = sorted({*run.majors, *follow} - {CENTRE})
        twin, follow = _proxy_run(run, kept), tuple(each if each == CENTRE else kept.index(each) for each in follow)
    twin = twin.after("add", **body)
    new, began = int(twin.system.ids[-1]), twin.system.t
    also = (*follow, new)
    trails = TrailBuffer(twin, also)

    def watch(track: Track, steps: int) -> None:
        trails.watch(twin, also, track, steps)

    with suppress(CannotContinueError):
        twin.advance(min(AHEAD_STEPS, round(AHEAD_S * twin.steps_per_s) + 1), watch, AHEAD_BUDGET_S)
    if not all(each in trails.tracked.ids for each in also):
        return np.empty((0, 2), np.float32), True
    tints = np.array([0.0 if each == new else -1.0 for each in trails.tracked.ids])
    style = Style(twin.system.t - began + twin.system.dt, 0.0, 4e3, 4e3, 1500)
    return trails.points(twin, follow, projection, tints, style)[::-1, :2], new not in twin.system


def _primary_at(run: Run, x: float, y: float) -> tuple[float, float, float, float, int | None] | None:
    """The motion and id of the body that rules at a point. In a crowd with no leader, that is its centre of mass."""
    system = run.system
    masses = system.m
    if masses[system.ids.searchsorted(run.majors)].sum() < 0.2 * masses.sum():
        return *motion_of(system, CENTRE), None
    primary = run.primary_at(x, y)
    return None if primary is None else (*motion_of(system, primary), primary)


def _crowd_speed(run: Run, x: float, y: float) -> float:
    """Of a circle round a crowd's centre, from the mass within it."""
    system, centre = run.system, run.system.centre_of_mass()
    distance = hypot(x - centre.x, y - centre.y)
    within = system.m[np.hypot(system.x - centre.x, system.y - centre.y) < distance].sum()
    return sqrt(system.G * within / distance) if distance else 0.0


def _proxy_run(run: Run, kept: list[int]) -> Run:
    """The major bodies, and a few heavy, soft bodies in place of the crowd, so that a prediction fits in a frame."""
    system, masses = run.system, run.system.m
    rows = system.ids.searchsorted(kept)
    others = np.delete(np.arange(len(system)), rows)
    shares, options = masses[rows], replace(run.asked, gravity="auto")
    if masses[others].sum() > 0.05 * masses.sum():
        sample = others[:: len(others) // STAND_INS + 1]
        rows = np.concatenate([rows, sample])
        shares = np.concatenate([shares, np.full(len(sample), masses[others].sum() / len(sample))])
        softening = max(system.softening, 0.06 * run.scene.reach)
        options = replace(options, softening=softening, dt=system.dt, integrator="leapfrog", collisions="none")
    few = subset(system, rows, options)
    few.m = shares
    return Run(document_for(few, run.start.key, run.scene))
