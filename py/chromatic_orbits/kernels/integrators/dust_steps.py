"""Moves dust in Hermite steps of its own, along the paths that the bodies have taken."""

from dataclasses import dataclass
from typing import Final

import numpy as np

from ..bodies import Motion
from ..types import Floats, Floats32, entry, lanes
from .hermite import (
    ACCELERATION,
    BASE,
    LEVELS,
    MOTION,
    OFFSET,
    VELOCITY,
    Particles,
    Sources,
    begin_steps,
    block_start,
    estimate_pulls,
    evaluate,
    load,
    next_step,
    reach_block,
    sort_block,
    take_block,
)
from .polynomials import Paths, motion_after

CAUTION: Final = 1
FARTHEST: Final = 1e12  # In the units of `Grains`.


@dataclass(frozen=True)
class Grains:
    """Dust seen from above: positions from an origin in units of `length`, and velocities in units of `speed`."""

    origin_x: float
    origin_y: float
    length: float
    speed: float
    x: Floats32
    y: Floats32
    vx: Floats32
    vy: Floats32


def read_sources(particles: Particles, sources: Sources, paths: Paths, began: float) -> None:
    span = ((began - paths.began) + particles.direction * particles.now[0]) - paths.lost
    per_scale = 1.0 / paths.scale
    for source in range(len(sources.rows)):
        at = paths.slots * int(sources.rows[source])
        time = (span + particles.direction * particles.now[1]) * per_scale
        gone, velocity, acceleration = motion_after(paths.terms, at, paths.order, time)
        sources.motion[MOTION * source + BASE] = paths.terms[at]
        sources.motion[MOTION * source + OFFSET] = gone
        sources.motion[MOTION * source + VELOCITY] = particles.direction * per_scale * velocity
        sources.motion[MOTION * source + ACCELERATION] = per_scale * per_scale * acceleration


@entry
def follow(
    motion: Motion, particles: Particles, sources: Sources, paths: Paths, began: float, until: float, fresh: bool
) -> float:
    """Take the blocks of dust that end by a time, and return how many steps of a grain the next unit of time holds."""
    if fresh:
        load(particles, motion, 0)
        read_sources(particles, sources, paths, began)
        estimate_pulls(particles, sources, 0)
        begin_steps(particles, sources, 0, CAUTION)
        sort_block(particles, 0, LEVELS - 1)
    while next_step(particles) <= (particles.direction * (until - began) - particles.now[0]) - particles.now[1]:
        top = reach_block(particles)
        read_sources(particles, sources, paths, began)
        first = block_start(particles, top)
        take_block(particles, sources, first, top)
        sort_block(particles, first, top)
    rate = 0.0
    end = motion.count
    while end:  # A level at a time, each found by bisection.
        level = particles.level[particles.order[end - 1]]
        low, high = 0, end - 1
        while low < high:
            middle = (low + high) // 2
            low, high = (middle + 1, high) if particles.level[particles.order[middle]] > level else (low, middle)
        rate += (end - low) / particles.steps[level]
        end = low
    return rate


@entry
def show(motion: Motion, particles: Particles, began: float, t: float) -> None:
    ahead = (particles.direction * (t - began) - particles.now[0]) - particles.now[1]
    evaluate(particles, ahead, motion.position, motion.velocity)


def narrow(column: Floats, origin: float, unit: float, out: Floats32) -> None:
    per_unit = 1.0 / unit
    for i in lanes(len(out)):
        out[i] = np.float32(min(max((column[i] - origin) * per_unit, -FARTHEST), FARTHEST))


@entry
def fill_grains(grains: Grains, motion: Motion) -> None:
    narrow(motion.x, grains.origin_x, grains.length, grains.x)
    narrow(motion.y, grains.origin_y, grains.length, grains.y)
    narrow(motion.vx, 0.0, grains.speed, grains.vx)
    narrow(motion.vy, 0.0, grains.speed, grains.vy)
