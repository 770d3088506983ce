"""Moves bodies in Hermite steps of their own."""

from dataclasses import dataclass
from math import sqrt
from typing import Final

from ..bodies import Bodies, Motion
from ..collisions.by_level import search_block
from ..collisions.curved import NEVER, CurvedSearch
from ..collisions.merge import flatten, reset_groups
from ..gravity.direct import ONE_SPOT2
from ..track import Track, record
from ..types import Floats, entry
from ..vectors import ZERO, Interleaved, Vectors, norm2
from .blocks import LEVELS, move_time, reach_block
from .far_fields import SMALL_BLOCK, FarFields, pull_by_fields, renew_fields
from .hermite import (
    LOST,
    ORDER,
    SLOTS,
    Particles,
    Sources,
    begin_steps,
    block_start,
    elapsed,
    end_steps,
    estimate_pulls,
    evaluate,
    fill_tile,
    host_of,
    load,
    lowest_level,
    mark_begun,
    predict_source,
    sort_block,
    take_block,
)
from .outcome import ARRIVED, OUT_OF_WORK, OUTCOMES, TOUCHING, UNRESOLVED
from .polynomials import add_exactly, shift

HOST_LEVELS: Final = 4  # A body keeps within this many levels of its moons, which would feel its errors.
PAIR_WORK: Final = 4.0
STEP_WORK: Final = 40.0
SOURCE_WORK: Final = 20.0
FIELD_WORK: Final = 200.0  # For a step in a far field.
FRESH: Final = 0  # As a level, it marks a body that is to start afresh.
UNFELT: Final = 1e-8  # A collision that changes a body's pull by less than this part lets its step go on.


@dataclass(frozen=True)
class Changes:
    """The bodies that a collision has taken away, with their gm negative, and those that it has left instead."""

    gm: Floats
    position: Vectors
    velocity: Vectors


def predict_sources(particles: Particles, sources: Sources) -> None:
    for source in range(len(sources.rows)):
        predict_source(particles, sources, source)


def keep_hosts_in_step(particles: Particles, sources: Sources, first: int) -> None:
    """Among the bodies whose steps have just ended."""
    top = 0
    for place in range(first, len(particles.order)):
        top = max(top, int(particles.level[particles.order[place]]))
    for place in range(first, len(particles.order)):
        i = int(particles.order[place])
        highest = int(particles.level[i]) + HOST_LEVELS
        host = host_of(sources, particles.terms[SLOTS * i], i) if highest < top else -1
        if host >= 0 and highest < particles.level[sources.rows[host]] <= top:
            particles.level[sources.rows[host]] = highest


def step_block(
    bodies: Bodies, particles: Particles, sources: Sources, fields: FarFields, first: int, top: int
) -> float:
    """End a block's steps, and return the work that it took."""
    count = bodies.count - first
    small = count <= SMALL_BLOCK and len(fields.field) > 0
    if small:
        fill_tile(particles, first, count)
        if pull_by_fields(particles, sources, fields, first):
            end_steps(particles, first, count, top)
            return count * FIELD_WORK
    predict_sources(particles, sources)
    if small:
        renew_fields(particles, sources, fields, bodies.gm, first)
    take_block(particles, sources, first, top)
    return count * (PAIR_WORK * len(sources.rows) + STEP_WORK) + SOURCE_WORK * len(sources.rows)


@entry
def mark_disturbed(bodies: Bodies, particles: Particles, changes: Changes) -> int:
    """Mark the bodies that feel a collision, at once or a step later. Return how many are to start afresh."""
    fresh = 0
    for i in range(bodies.count):
        at_once = later = ZERO
        for k in range(len(changes.gm)):
            gap = changes.position[k] - bodies.position[i]
            r2 = norm2(gap) + particles.eps2 + ONE_SPOT2
            at_once += changes.gm[k] / (r2 * sqrt(r2)) * gap
            gap += (
                particles.direction * particles.steps[particles.level[i]] * (changes.velocity[k] - bodies.velocity[i])
            )
            r2 = norm2(gap) + particles.eps2 + ONE_SPOT2
            later += changes.gm[k] / (r2 * sqrt(r2)) * gap
        felt2 = bodies.share[i] * (norm2(at_once) + norm2(later))
        if not felt2 <= 4.0 * UNFELT * UNFELT * norm2(particles.terms[SLOTS * i + 2]):
            particles.level[i] = FRESH
        fresh += int(particles.level[i] == FRESH)
    return fresh


def fall_in(particles: Particles, first: int, ahead: float, ending: int) -> float:
    """Give the fresh bodies one short step that began at a block, as if they had always been on their new paths.

    They were loaded `ahead`, within a step of the level `ending`. The time moves up to that block, and what is then
    left of `ahead` is returned.
    """
    level = ending
    for place in range(first, len(particles.order)):
        level = min(level, int(particles.level[particles.order[place]]))
    for digit in range(ending - 1, level - 1, -1):
        if ahead >= particles.steps[digit]:
            particles.digits[digit] = 1
            ahead -= particles.steps[digit]
            move_time(particles.now, particles.steps[digit])
    for place in range(first, len(particles.order)):
        i = int(particles.order[place])
        at = SLOTS * i
        position = particles.terms[at]
        shift(particles.terms, at, ORDER, -ahead, particles.terms, at)
        add_exactly(particles.terms, at, at + LOST, position)
        particles.level[i] = level
        mark_begun(particles, i)
    return ahead


@entry
def begin(
    bodies: Bodies,
    motion: Motion,
    particles: Particles,
    sources: Sources,
    search: CurvedSearch,
    ahead: float,
    ending: int,
) -> None:
    """Start the fresh bodies' steps, so long after the last block. `ending` was the lowest level until then."""
    sort_block(particles, 0, LEVELS - 1)
    first, now, lost = block_start(particles, FRESH), particles.now[0], particles.now[1]
    move_time(particles.now, ahead)
    load(particles, motion, first)
    predict_sources(particles, sources)
    estimate_pulls(particles, sources, first)
    predict_sources(particles, sources)
    begin_steps(particles, sources, first)
    particles.now[0], particles.now[1] = now, lost
    if first:
        ahead = fall_in(particles, first, ahead, ending)
    else:
        keep_hosts_in_step(particles, sources, 0)
    sort_block(particles, 0, LEVELS - 1)
    search.soonest[0] = NEVER
    reset_groups(search.index.group, len(search.index.group))
    if len(search.index.group):
        search_block(bodies, particles, search, 0, ahead)
    search.soonest[0] += ahead


@entry
def advance(
    bodies: Bodies,
    particles: Particles,
    sources: Sources,
    fields: FarFields,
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
        step = particles.steps[lowest_level(particles)]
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
        top = reach_block(particles.now, particles.digits, particles.steps, lowest_level(particles))
        start = block_start(particles, top)
        work -= step_block(bodies, particles, sources, fields, start, top)
        keep_hosts_in_step(particles, sources, start)
        sort_block(particles, start, top)
        if len(search.index.group):
            search_block(bodies, particles, search, start, 0.0)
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
