"""Moves bodies, and the dust that follows them, in Hermite steps of their own."""

from dataclasses import dataclass
from math import sqrt
from typing import Final

import numpy as np

from ..bodies import Bodies, Motion
from ..collisions.by_level import search_block
from ..collisions.curved import NEVER, CurvedSearch
from ..collisions.merge import flatten, reset_groups
from ..track import Track, record
from ..types import Floats, Floats32, entry, lanes
from ..vectors import Interleaved, norm2
from .hermite import (
    ACCELERATION,
    BASE,
    LEVELS,
    LOST,
    MOTION,
    OFFSET,
    ORDER,
    SLOTS,
    VELOCITY,
    Particles,
    Sources,
    begin_steps,
    elapsed,
    estimate_pulls,
    evaluate,
    load,
    next_step,
    predict,
    reach_block,
    sort_block,
    take_block,
)
from .outcome import ARRIVED, OUT_OF_WORK, OUTCOMES, TOUCHING, UNRESOLVED
from .polynomials import motion_after, shift

HOST_LEVELS: Final = 4  # A body keeps within this many levels of its moons, which would feel its errors.
PAIR_WORK: Final = 4.0
STEP_WORK: Final = 40.0
SOURCE_WORK: Final = 20.0
FARTHEST: Final = 1e12  # In the units of `Grains`.


@dataclass(frozen=True)
class Paths:
    """The bodies' polynomials over some span of time. Only those of the bodies that pull need be there."""

    order: int
    terms: Interleaved
    slots: int  # For each body.
    began: float
    lost: float  # What rounding took from that.
    scale: float  # Their unit of time.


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


def predict_sources(particles: Particles, sources: Sources) -> None:
    for source in range(len(sources.rows)):
        i = int(sources.rows[source])
        offset, velocity, acceleration = predict(particles, i, 0.0)
        sources.motion[MOTION * source + BASE] = particles.terms[SLOTS * i]
        sources.motion[MOTION * source + OFFSET] = offset
        sources.motion[MOTION * source + VELOCITY] = velocity
        sources.motion[MOTION * source + ACCELERATION] = acceleration


def host_of(particles: Particles, sources: Sources, i: int) -> int:
    """The row with the strongest tide on a body whose step has just ended, or its own."""
    host = i
    most = 0.0
    for source in range(len(sources.rows)):
        at = MOTION * source
        r2 = norm2(sources.motion[at + BASE] + sources.motion[at + OFFSET] - particles.terms[SLOTS * i])
        if sources.rows[source] != i and sources.gm[source] > most * r2 * sqrt(r2):
            host, most = int(sources.rows[source]), sources.gm[source] / (r2 * sqrt(r2) + 1e-200)
    return host


def begin_next(
    bodies: Bodies, particles: Particles, sources: Sources, search: CurvedSearch, first: int, top: int
) -> None:
    """Settle the levels of a block's next steps, and look along those for contacts."""
    for place in range(first, bodies.count):
        i = int(particles.order[place])
        highest = int(particles.level[i]) + HOST_LEVELS
        if highest < top:
            host = host_of(particles, sources, i)
            if highest < particles.level[host] <= top:
                particles.level[host] = highest
    sort_block(particles, first, top)
    if len(search.index.group):
        search_block(bodies, particles, search, first)


@entry
def begin(bodies: Bodies, motion: Motion, particles: Particles, sources: Sources, search: CurvedSearch) -> None:
    load(particles, motion)
    predict_sources(particles, sources)
    estimate_pulls(particles, sources)
    predict_sources(particles, sources)
    begin_steps(particles, sources)
    search.soonest[0] = NEVER
    reset_groups(search.index.group, len(search.index.group))
    begin_next(bodies, particles, sources, search, 0, LEVELS - 1)


@entry
def advance(
    bodies: Bodies,
    particles: Particles,
    sources: Sources,
    search: CurvedSearch,
    track: Track,
    began: float,
    origin: float,
    dt: float,
    first: float,
    steps: int,
    work: float,
) -> int:
    """Pass the times origin + (first + 1) dt, and so on for `steps`. The particles' own time runs from `began`.

    The bodies are left at the last of those times, at a contact, or else at the block where the work ran out.
    """
    recording = len(track.x) > 0
    if recording:
        record(bodies, track, 0, 0.0)
    done = 0
    while work > 0.0 and particles.now[2] == 0.0:
        step = next_step(particles)
        while done < steps:
            time = particles.direction * (origin + (first + (done + 1)) * dt - began)
            ahead = (time - particles.now[0]) - particles.now[1]
            if not ahead < min(step, search.soonest[0]):
                break
            done += 1
            if recording or done == steps:
                evaluate(particles, ahead, bodies.position, bodies.velocity)
            if recording:
                record(bodies, track, done, 0.0)
        if done == steps:
            return done * OUTCOMES + ARRIVED
        if search.soonest[0] <= step:
            evaluate(particles, search.soonest[0], bodies.position, bodies.velocity)
            flatten(search.index.group, bodies.count)
            return done * OUTCOMES + TOUCHING
        search.soonest[0] -= step
        top = reach_block(particles)
        predict_sources(particles, sources)
        start = take_block(particles, sources, top)
        begin_next(bodies, particles, sources, search, start, top)
        work -= (bodies.count - start) * (PAIR_WORK * len(sources.rows) + STEP_WORK) + SOURCE_WORK * len(sources.rows)
    if search.soonest[0] == 0.0:  # Bodies that overlap merge, however fast they would have turned.
        evaluate(particles, 0.0, bodies.position, bodies.velocity)
        flatten(search.index.group, bodies.count)
        return done * OUTCOMES + TOUCHING
    evaluate(particles, 0.0, bodies.position, bodies.velocity)
    return done * OUTCOMES + (OUT_OF_WORK if particles.now[2] == 0.0 else UNRESOLVED)


@entry
def write_paths(bodies: Bodies, particles: Particles, sources: Sources, terms: Interleaved) -> None:
    """The sources' paths from now to the next block."""
    for source in range(len(sources.rows)):
        i = int(sources.rows[source])
        shift(particles.terms, SLOTS * i, ORDER, elapsed(particles, i), terms, SLOTS * i)
        terms[SLOTS * i] += particles.terms[SLOTS * i] + particles.terms[SLOTS * i + LOST]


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
        load(particles, motion)
        read_sources(particles, sources, paths, began)
        estimate_pulls(particles, sources)
        begin_steps(particles, sources)
        sort_block(particles, 0, LEVELS - 1)
    while next_step(particles) <= (particles.direction * (until - began) - particles.now[0]) - particles.now[1]:
        top = reach_block(particles)
        read_sources(particles, sources, paths, began)
        sort_block(particles, take_block(particles, sources, top), top)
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
