"""Many bodies at a stroke. The same seed gives the same bits everywhere, so a spray can be stored as its arguments."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from ..base.errors import InputError
from ..base.language import _
from ..base.portable_math import directions
from ..base.rng import Rng
from ..kernels.types import Floats
from ..physics.editing import Body, BodyKey
from ..physics.elements import Motion
from ..physics.system import System
from ..physics.table import SPACE_MOTION
from ..physics.validation import MOST_GRAIN_PAIRS, MOST_GRAINS, number, numbers, whole_number

Plane = Sequence[Sequence[float]]  # Two unit vectors in space, at right angles.


def spray_cloud(
    system: System,
    x: float,
    y: float,
    radius: float,
    count: int,
    mass: float = 0.0,
    vx: float = 0.0,
    vy: float = 0.0,
    seed: int = 0,
    z: float = 0.0,
    vz: float = 0.0,
    plane: Plane | None = None,
) -> None:
    """A round, flat cloud, densest in the middle. It shares `mass` among its bodies, or with none is dust."""
    count, rng = whole_number("count", count, 1, MOST_GRAINS), Rng(seed)
    distance = number("radius", radius) * np.sqrt(1 - np.sqrt(rng.uniforms(count)))
    across, up = directions(rng.uniforms(count))
    centre = [number(name, value) for name, value in zip(SPACE_MOTION, (x, y, z, vx, vy, vz), strict=True)]
    _scatter(system, centre, (distance * across, distance * up, 0 * distance, 0 * distance), plane, mass)


def spray_ring(
    system: System,
    primary: BodyKey,
    radius: float,
    width: float,
    count: int,
    mass: float = 0.0,
    clockwise: bool = False,
    seed: int = 0,
    plane: Plane | None = None,
) -> None:
    """A ring on circular orbits round a body. It shares `mass` among its bodies, or with none is dust."""
    count, rng = whole_number("count", count, 1, MOST_GRAINS), Rng(seed)
    if not 0 <= number("width", width) < 2 * number("radius", radius, positive=True):
        raise InputError(
            _("width is {width:g}; a ring of radius {radius:g} can be from 0 to under {widest:g} wide.").format(
                width=width, radius=radius, widest=2 * radius
            )
        )
    distance, centre = radius + 0.5 * width * bell(rng, count), system.body(primary)
    ring = _circles(system, centre, distance, rng.uniforms(count), clockwise)
    _scatter(system, [getattr(centre, name) for name in SPACE_MOTION], ring, plane, mass)


def bell(rng: Rng, count: int) -> Floats:
    """Between −1 and 1, and mostly near 0."""
    return (rng.uniforms(count) + rng.uniforms(count) + rng.uniforms(count)) / 1.5 - 1


def circular_speed(system: System, mass: float, distance: Any) -> Any:
    """Round this much mass, under the system's own law, which may soften or clamp the distance."""
    soft2 = distance * distance + system.softening * system.softening
    near, far = system.clamp or (0.0, np.inf)
    felt2 = np.minimum(np.maximum(soft2, near * near), far * far)
    return distance * np.sqrt(system.G * mass / (felt2 * np.sqrt(soft2)))


def circling(system: System, primary: BodyKey, distance: Floats, turns: Floats) -> Motion:
    centre = system.body(primary)
    x, y, vx, vy = _circles(system, centre, distance, turns, False)
    return centre.x + x, centre.y + y, centre.vx + vx, centre.vy + vy


def _circles(system: System, centre: Body, distance: Floats, turns: Floats, clockwise: bool) -> Motion:
    speed = circular_speed(system, centre.m * centre.pulls, distance) * (-1 if clockwise else 1)
    across, up = directions(turns)
    return distance * across, distance * up, -speed * up, speed * across


def _scatter(system: System, centre: list[float], flat: Motion, plane: Plane | None, mass: float) -> None:
    """Lay a motion in two axes into the plane, about a centre in three."""
    axes = numbers("plane", np.ravel([[1, 0, 0], [0, 1, 0]] if plane is None else plane))
    if np.shape(axes) != (6,):
        raise InputError("plane must be two directions, each with an x, a y and a z.")
    (first, second), (x, y, vx, vy), count = np.reshape(axes, (2, 3, 1)), flat, len(flat[0])
    motion = np.array(centre)[:, None] + np.vstack([first * x + second * y, first * vx + second * vy])
    columns = dict(zip(SPACE_MOTION, motion, strict=True))
    if number("m", mass) or (len(system.dust) + count) * np.count_nonzero(system.m) > MOST_GRAIN_PAIRS // 10:
        # Under a crowd, the tree moves massless bodies sooner than dust is summed.
        system.add(mass / count, **columns)
    else:
        system.add_dust(**columns)
