"""From a gesture to the details of an edit that adds something."""

from math import dist, hypot, log, sqrt
from typing import Any, Final, NamedTuple

from ..base.errors import InputError
from ..base.language import _
from ..physics.system import System
from ..physics.units import factor
from ..scenes.sprays import circular_speed
from .projection import (
    LEVEL,
    ZERO,
    Motion,
    Projection,
    cross,
    dot,
    fields_of,
    halves,
    motion_of,
    plus,
    position_of,
    positions_in,
)
from .run import BODY, Run
from .settings import CENTRE

CIRCULAR_DRAG: Final = 110.0  # Picture units. A drag this long gives the speed of a circle, wherever it starts.
CLOUD_RADIUS: Final = 42.0  # Picture units.
RING_WIDTH: Final = 0.3  # Of its radius, for a tap.
SUN_KM: Final = 695_700.0  # Its radius.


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
    if not solid and (units := system.units):
        solid = [(factor("Msun", "mass", units), SUN_KM * factor("km", "length", units))]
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
    details = {
        "m": mass,
        **fields_of(motion, system),
        "radius": radius_for(run, mass),
        "name": name or f"{BODY} {number + 1}",
    }
    return details | ({} if run.style.launches_pull else {"pulls": False})


def orbit_speed(system: System, primary: int, distance: float, mass: float) -> float:
    """Of a body of this mass, on a circle round its primary."""
    centre = system.body(primary)
    return float(circular_speed(system, centre.m + (0.0 if centre.pinned else mass), distance))


def launch_motion(run: Run, projection: Projection, aim: Aim, mass: float, circular: bool) -> Motion:
    """In space a body is launched across the view, level with what it will circle."""
    primary, depth = _primary_at(run, projection, aim)
    if primary is None and circular:
        raise InputError(_("There is nothing here to circle. Turn off Circular orbit, and place a heavy body first."))
    position, rest = halves(projection.to_scene(aim.x, aim.y, depth=depth))
    pull = plus(projection.to_scene(*aim, depth=depth)[3:], rest, -1.0)
    centre, drift = (position, ZERO) if primary is None else halves(motion_of(run.system, primary))
    outward = plus(position, centre, -1.0)
    speed = distance = hypot(*outward)
    if distance and primary is not None:
        speed = _crowd_speed(run, distance) if primary == CENTRE else orbit_speed(run.system, primary, distance, mass)
    if not circular:
        gain = speed * projection.scale / CIRCULAR_DRAG if speed else 1 / run.scene.pace
        return *position, *plus(rest, pull, gain)
    along = cross(projection.axes[2], outward)
    return *position, *plus(drift, along, speed / (distance or 1.0) * (-1 if dot(along, pull) < 0 else 1))


def ring_for(run: Run, projection: Projection, aim: Aim) -> dict[str, Any]:
    """Through the point tapped, or between the two ends of a drag."""
    primary = _primary_at(run, projection, aim)[0]
    if primary is None or primary == CENTRE:
        raise InputError(_("A ring needs one heavy body to circle. Place one first, or spray a cloud."))
    centre = projection.place(*position_of(run.system, primary))
    first, second = (dist(end, centre) / projection.scale for end in (aim[:2], (aim.x + aim.dx, aim.y + aim.dy)))
    if min(first, second) <= run.system.body(primary).radius:
        raise InputError(
            _("A ring needs room round {primary}. Start and end it further out.").format(primary=run.name_of(primary))
        )
    ring = {"primary": primary, "radius": (first + second) / 2, "width": abs(first - second) or RING_WIDTH * first}
    return ring | _plane_of(run, projection)


def cloud_for(run: Run, projection: Projection, aim: Aim, circular: bool) -> dict[str, Any]:
    motion = fields_of(launch_motion(run, projection, aim, 0.0, circular), run.system)
    return motion | {"radius": CLOUD_RADIUS / projection.scale} | _plane_of(run, projection)


def _plane_of(run: Run, projection: Projection) -> dict[str, Any]:
    plane = [[float(part) for part in axis] for axis in projection.axes[:2]]
    return {"plane": plane} if run.system.dimensions == 3 and projection.axes is not LEVEL else {}


def _primary_at(run: Run, projection: Projection, aim: Aim) -> tuple[int | None, float]:
    """The body that rules at a point of the picture, and its depth. In a crowd with no leader, that is CENTRE."""
    system, masses = run.system, run.system.m

    def depth_of(body: int | None) -> float:
        return 0.0 if body is None else float(projection.depth(*position_of(system, body)))

    def ruler_at(depth: float) -> int | None:
        return run.primary_at(*projection.to_scene(aim.x, aim.y, depth=depth)[:3])

    if masses[system.ids.searchsorted(run.majors)].sum() < 0.2 * masses.sum():
        return CENTRE, depth_of(CENTRE)
    if system.dimensions == 3:  # A planet rules only near its own depth, so those nearest on the screen are tried.
        nearest = sorted(run.majors, key=lambda body: dist(projection.place(*position_of(system, body)), aim[:2]))
        for body in nearest[:3]:
            if ruler_at(depth_of(body)) == body:
                return body, depth_of(body)
    return (primary := ruler_at(0.0)), depth_of(primary)


def _crowd_speed(run: Run, distance: float) -> float:
    """Of a circle round a crowd's centre, from the mass within it."""
    system = run.system
    offsets = zip(positions_in(system, system.dimensions), position_of(system, CENTRE), strict=False)
    within = system.m[sum((column - at) ** 2 for column, at in offsets) < distance * distance].sum()
    return sqrt(system.G * within / distance)
