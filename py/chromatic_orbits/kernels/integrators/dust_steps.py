"""Moves dust in Hermite steps of its own, along the paths that the bodies have taken.

Time here runs from 0, and forward: on the way back the velocities are reversed.
"""

from dataclasses import dataclass
from typing import Final

import numpy as np

from ..axes import AXES
from ..bodies import Motion
from ..types import Floats32, entry, lanes
from ..vectors import ZERO, Vector, to_float64
from .blocks import LEVELS, reach_block
from .dust_tile import COARSE, DERIVATIVES, SOURCE, TILE, VELOCITY, Cloud, Pullers, correct, keep_pulls, predict, pull
from .polynomials import Paths, motion_after

LEVEL6: Final = 64.0  # What a level does to the sixth power of a step.
DROPS: Final = (1.0, LEVEL6, LEVEL6**2, LEVEL6**3, LEVEL6**4)  # Each that a grain passes takes it down a level.
FIRST_DROP: Final = 6
FIRST_RISE: Final = 4  # The most levels that a grain starts above the usual one.
FARTHEST: Final = 1e12  # In the units of `Grains`.


@dataclass(frozen=True)
class Grains:
    """Dust seen from above: positions from an origin, in units of `length`."""

    origin_x: float
    origin_y: float
    length: float
    x: Floats32
    y: Floats32


def read_pullers(cloud: Cloud, pullers: Pullers, paths: Paths, began: float) -> None:
    span = ((began - paths.began) + cloud.direction * cloud.now[0]) - paths.lost
    per_scale = 1.0 / paths.scale
    for source in range(len(pullers.rows)):
        at = paths.slots * int(pullers.rows[source])
        time = (span + cloud.direction * cloud.now[1]) * per_scale
        gone, velocity, acceleration = motion_after(paths.terms, at, paths.order, time)
        pullers.motion[SOURCE * source] = paths.terms[at] + gone
        pullers.motion[SOURCE * source + 1] = cloud.direction * per_scale * velocity
        pullers.motion[SOURCE * source + 2] = per_scale * per_scale * acceleration


def lowest_level(cloud: Cloud) -> int:
    return int(cloud.level[len(cloud.level) - 1])


def since_block(cloud: Cloud, began: float, t: float) -> float:
    return float((cloud.direction * (t - began) - cloud.now[0]) - cloud.now[1])


def level_for(level: int, excess6: float, bottom: int, top: int) -> int:
    """From the sixth power of a step at this level, as a part of the longest allowed."""
    while excess6 > 1.0 and level > bottom:
        level, excess6 = level - 1, excess6 / LEVEL6
    while excess6 * LEVEL6 <= 1.0 and level < top:
        level, excess6 = level + 1, excess6 * LEVEL6
    return level


def move(cloud: Cloud, place: int, to: int, factor: float) -> None:
    """Give a grain a step so many times as long, and swap it with another."""
    grains, scale = len(cloud.row), np.float32(factor * factor)
    for k in range(DERIVATIVES):
        derivative = scale * cloud.derivatives[k * grains + place]
        cloud.derivatives[k * grains + place] = cloud.derivatives[k * grains + to]
        cloud.derivatives[k * grains + to] = derivative
        scale *= np.float32(factor)
    position = cloud.position[place]
    velocity = cloud.velocity[place]
    row, level, longest = int(cloud.row[place]), int(cloud.level[place]), float(cloud.longest[place]) / factor
    cloud.position[place] = cloud.position[to]
    cloud.velocity[place] = cloud.velocity[to]
    cloud.row[place] = cloud.row[to]
    cloud.level[place] = cloud.level[to]
    cloud.longest[place] = cloud.longest[to]
    cloud.position[to] = position
    cloud.velocity[to] = velocity
    cloud.row[to], cloud.level[to], cloud.longest[to] = row, level, np.float32(longest)


def sort_levels(cloud: Cloud, bottom: int, top: int) -> None:
    """Bring the grains of these levels to the ones that they ask for, an edge at a time."""
    for level in range(bottom, top):
        for place in range(int(cloud.edges[level + 1]), int(cloud.edges[level])):
            if cloud.level[place] > level:
                move(cloud, place, int(cloud.edges[level + 1]), 2.0)
                cloud.edges[level + 1] += 1
    while cloud.edges[top + 1] < len(cloud.row):
        for place in range(int(cloud.edges[top]) - 1, int(cloud.edges[top + 1]) - 1, -1):
            if cloud.level[place] < top:
                cloud.edges[top] -= 1
                move(cloud, place, int(cloud.edges[top]), 0.5)
        top -= 1


def try_level(cloud: Cloud, pullers: Pullers, level: int, top: int) -> None:
    """Find the pulls on a level's grains, and their first steps. With no higher derivatives, those are halved."""
    half, end, bottom = 0.5 * cloud.steps[level], int(cloud.edges[level]), max(0, level - FIRST_DROP)
    for start in range(int(cloud.edges[level + 1]), end, TILE):
        count = min(TILE, end - start)
        pull(cloud, start, count, pullers, half, 0.0)
        keep_pulls(cloud, start, count)
        for i in range(count):
            turned2 = 16.0 * float(cloud.rates[i]) / (cloud.turn * cloud.turn)
            cloud.level[start + i] = level_for(level, turned2 * turned2 * turned2, bottom, top)
        pull(cloud, start, count, pullers, half, 0.0)  # The snaps need the accelerations.
        keep_pulls(cloud, start, count)
        for i in range(count):
            for k in range(DERIVATIVES if cloud.level[start + i] == bottom else 0):  # They may have overflowed.
                cloud.derivatives[k * len(cloud.row) + start + i] = ZERO
    sort_levels(cloud, level, top)


def begin(motion: Motion, cloud: Cloud, pullers: Pullers) -> None:
    """All try one level. Those that need a far lower one try again there."""
    for i in lanes(motion.count):
        cloud.position[i] = motion.position[i]
        cloud.velocity[i] = cloud.direction * motion.velocity[i]
    level = lowest_level(cloud)
    top = min(level + FIRST_RISE, LEVELS - 1)
    while level > 0 and lowest_level(cloud) == level:
        try_level(cloud, pullers, level, top)
        level = top = level - FIRST_DROP


def take_block(cloud: Cloud, pullers: Pullers, top: int) -> None:
    """End the steps of all levels up to this one. A grain can rise only by one, and only to the top."""
    bottom = lowest_level(cloud)
    for level in range(bottom, top + 1):
        half, end = 0.5 * cloud.steps[level], int(cloud.edges[level])
        for start in range(int(cloud.edges[level + 1]), end, TILE):
            count = min(TILE, end - start)
            pull(cloud, start, count, pullers, half, 2.0)
            correct(cloud, start, count, half)
            low = np.float32(1.0 / LEVEL6 if level < top else -1.0)
            for i in lanes(count):
                change = np.int32(cloud.rates[i] <= low)
                for limit in DROPS:
                    change -= np.int32(cloud.rates[i] > np.float32(limit))
                cloud.level[start + i] = max(np.int32(level) + change, np.int32(0))
    sort_levels(cloud, bottom, top)


@entry
def follow(
    motion: Motion, cloud: Cloud, pullers: Pullers, paths: Paths, began: float, until: float, fresh: bool
) -> float:
    """Take the blocks that end by a time, and return how many steps of a grain the next unit of time holds.

    A grain at level 0 cannot be followed, and stops them all.
    """
    if fresh:
        read_pullers(cloud, pullers, paths, began)
        begin(motion, cloud, pullers)
    while lowest_level(cloud) > 0 and cloud.steps[lowest_level(cloud)] <= since_block(cloud, began, until):
        top = reach_block(cloud.now, cloud.digits, cloud.steps, lowest_level(cloud))
        read_pullers(cloud, pullers, paths, began)
        take_block(cloud, pullers, top)
    rate = 0.0
    for level in range(LEVELS):
        rate += float(cloud.edges[level] - cloud.edges[level + 1]) / cloud.steps[level]
    return rate


@entry
def show(motion: Motion, cloud: Cloud, began: float, t: float) -> None:
    elapsed = since_block(cloud, began, t)
    for level in range(LEVELS):
        half, end = 0.5 * cloud.steps[level], int(cloud.edges[level])
        speed = cloud.length / half
        for start in range(int(cloud.edges[level + 1]), end, TILE):
            count = min(TILE, end - start)
            predict(cloud, start, count, elapsed / half, True)
            for i in range(count):
                row = cloud.row[start + i]
                velocity = cloud.velocity[start + i]
                gone = elapsed * velocity + cloud.length * to_float64(cloud.tile[COARSE + i])
                motion.position[row] = cloud.position[start + i] + gone
                motion.velocity[row] = cloud.direction * (velocity + speed * to_float64(cloud.tile[VELOCITY + i]))
        elapsed += float(cloud.digits[level]) * cloud.steps[level]


def narrowed(value: float, origin: float, per_unit: float) -> np.float32:
    return np.float32(min(max((value - origin) * per_unit, -FARTHEST), FARTHEST))


@entry
def draw_still(motion: Motion, grains: Grains) -> None:
    for i in lanes(motion.count):
        grains.x[i] = narrowed(motion.x[i], grains.origin_x, 1.0 / grains.length)
        grains.y[i] = narrowed(motion.y[i], grains.origin_y, 1.0 / grains.length)


@entry
def draw(motion: Motion, cloud: Cloud, grains: Grains, began: float, t: float) -> None:
    """What `show` and then `draw_still` would, in a third of the time. It leaves the motion as it is."""
    elapsed, per_length = since_block(cloud, began, t), 1.0 / grains.length
    for level in range(LEVELS):
        end = int(cloud.edges[level])
        for start in range(int(cloud.edges[level + 1]), end, TILE):
            count = min(TILE, end - start)
            predict(cloud, start, count, 2.0 * elapsed / cloud.steps[level], False)
            for i in lanes(count):
                gone = elapsed * cloud.velocity[start + i] + cloud.length * to_float64(cloud.tile[COARSE + i])
                position = cloud.position[start + i] + gone
                across = narrowed(position[0], grains.origin_x, per_length)
                up = narrowed(position[1], grains.origin_y, per_length)
                cloud.tile[COARSE + i] = Vector(up if axis else across for axis in AXES)
            for i in range(count):
                grains.x[cloud.row[start + i]] = cloud.tile[COARSE + i][0]
                grains.y[cloud.row[start + i]] = cloud.tile[COARSE + i][1]
        elapsed += float(cloud.digits[level]) * cloud.steps[level]
