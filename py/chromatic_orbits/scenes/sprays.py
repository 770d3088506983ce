"""Many bodies at a stroke. The same seed gives the same bits everywhere, so a spray can be stored as its arguments."""

from typing import Any

import numpy as np

from ..base.errors import InputError
from ..base.portable_math import directions
from ..base.rng import Rng
from ..kernels.types import Floats
from ..physics.editing import Body, BodyKey
from ..physics.elements import Motion
from ..physics.system import System
from ..physics.validation import MOST_GRAIN_PAIRS, MOST_GRAINS, number, whole_number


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
) -> None:
    """A round cloud, densest in the middle. It shares `mass` among its bodies, or with none is dust."""
    count, rng = whole_number("count", count, 1, MOST_GRAINS), Rng(seed)
    distance = number("radius", radius) * np.sqrt(1 - np.sqrt(rng.uniforms(count)))
    across, up = directions(rng.uniforms(count))
    still = np.zeros(count)
    motion = (
        number("x", x) + distance * across,
        number("y", y) + distance * up,
        still + number("vx", vx),
        still + number("vy", vy),
    )
    _scatter(system, motion, mass)


def spray_ring(
    system: System,
    primary: BodyKey,
    radius: float,
    width: float,
    count: int,
    mass: float = 0.0,
    clockwise: bool = False,
    seed: int = 0,
) -> None:
    """A ring on circular orbits round a body. It shares `mass` among its bodies, or with none is dust."""
    count, rng = whole_number("count", count, 1, MOST_GRAINS), Rng(seed)
    if not 0 <= number("width", width) < 2 * number("radius", radius, positive=True):
        raise InputError(f"width is {width:g}; a ring of radius {radius:g} can be from 0 to under {2 * radius:g} wide.")
    distance = radius + 0.5 * width * bell(rng, count)
    _scatter(system, circling(system, primary, distance, rng.uniforms(count), clockwise), mass, system.body(primary))


def bell(rng: Rng, count: int) -> Floats:
    """Between −1 and 1, and mostly near 0."""
    return (rng.uniforms(count) + rng.uniforms(count) + rng.uniforms(count)) / 1.5 - 1


def circular_speed(system: System, mass: float, distance: Any) -> Any:
    """Round this much mass, under the system's own law, which may soften or clamp the distance."""
    soft2 = distance * distance + system.softening * system.softening
    near, far = system.clamp or (0.0, np.inf)
    felt2 = np.minimum(np.maximum(soft2, near * near), far * far)
    return distance * np.sqrt(system.G * mass / (felt2 * np.sqrt(soft2)))


def circling(system: System, primary: BodyKey, distance: Floats, turns: Floats, clockwise: bool = False) -> Motion:
    centre = system.body(primary)
    speed = circular_speed(system, centre.m * centre.pulls, distance) * (-1 if clockwise else 1)
    across, up = directions(turns)
    return centre.x + distance * across, centre.y + distance * up, centre.vx - speed * up, centre.vy + speed * across


def _scatter(system: System, motion: Motion, mass: float, level_with: Body | None = None) -> None:
    count = len(motion[0])
    z, vz = (level_with.z, level_with.vz) if level_with else (0.0, 0.0)
    if number("m", mass) or (len(system.dust) + count) * np.count_nonzero(system.m) > MOST_GRAIN_PAIRS // 10:
        # Under a crowd, the tree moves massless bodies sooner than dust is summed.
        system.add(mass / count, *motion, z=z, vz=vz)
    else:
        system.add_dust(*motion, z=z, vz=vz)
