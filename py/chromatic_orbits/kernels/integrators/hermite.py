"""Steps of each particle's own length, by the sixth-order Hermite scheme of Nitadori and Makino (2008).

Between the ends of its steps a particle follows a polynomial, which gives the others their pulls and the caller any
time that it asks for.
Time here runs from 0, and forward: on the way back the velocities are reversed.
"""

from dataclasses import dataclass
from math import sqrt
from typing import Final

from ..bodies import Motion
from ..gravity.direct import ONE_SPOT2
from ..types import Floats, Ints, lanes
from ..vectors import ZERO, Interleaved, Vector, Vectors, dot, norm2
from .blocks import LEVELS, UNIT_LEVEL
from .polynomials import add_exactly, motion_after

ORDER: Final = 7
LOST: Final = ORDER + 1  # After a particle's terms comes what rounding took from its position.
SLOTS: Final = LOST + 1

# Places in a particle's numbers.
BEGAN: Final = 0  # When its step began, in two parts.
LONGEST: Final = 2  # Its longest step of late.
SHARE: Final = 3
NUMBERS: Final = 4

# Places in a source's motion. Its position is in two parts, so that a tight pair keeps its digits anywhere.
BASE: Final = 0
OFFSET: Final = 1
VELOCITY: Final = 2
ACCELERATION: Final = 3
MOTION: Final = 4

# Particles are pulled a tile at a time. A tile has a row for each part of their motion, and then these.
TILE: Final = 72
PULL: Final = MOTION * TILE
JERK: Final = PULL + TILE
SNAP: Final = JERK + TILE
TILE_SIZE: Final = SNAP + TILE

CROSSING: Final = 0.7  # No step takes a particle more than this part of the way to a source.
FIRST_LEVELS: Final = 4  # A first step has no higher derivatives, so it is this many levels below the longest allowed.
DEEPEST: Final = 1 / 128  # In a step shorter than this part of the longest allowed, the derivatives are only rounding.
TIGHTEST: Final = 1e-5  # The tolerance tightens by up to this as steps shorten, since errors at periapsis count most.
MEMORY: Final = 0.997  # What each step leaves of the longest, so that a pair that has become tight is at home there.
STEP_FLOOR: Final = 1e-16  # Of a particle's longest step.


@dataclass(frozen=True)
class Sources:
    """The bodies that pull, at the time of a block."""

    rows: Ints
    gm: Floats
    motion: Interleaved


@dataclass(frozen=True)
class Particles:
    eps2: float
    direction: float
    tolerance: float  # The sixth power of the turn in a step, as the derivatives measure it.
    turn: float  # The most that any one source may turn a particle in a step, in radians.
    terms: Interleaved
    numbers: Floats
    level: Ints
    order: Ints  # The particles from the highest level down, so that a block is the end of this.
    spare: Ints
    steps: Floats  # By level.
    tally: Ints  # By level.
    digits: Ints  # Of the time, by level.
    now: Floats  # In two parts, and then 1 if a step has fallen below the floor.
    tile: Vectors
    rates: Floats  # For each particle in the tile, the square of its fastest turn about one source.


def elapsed(particles: Particles, i: int) -> float:
    at = NUMBERS * i + BEGAN
    return float((particles.now[0] - particles.numbers[at]) + (particles.now[1] - particles.numbers[at + 1]))


def mark_begun(particles: Particles, i: int) -> None:
    particles.numbers[NUMBERS * i + BEGAN] = particles.now[0]
    particles.numbers[NUMBERS * i + BEGAN + 1] = particles.now[1]


def lowest_level(particles: Particles) -> int:
    return int(particles.level[particles.order[len(particles.order) - 1]])


def predict(particles: Particles, i: int, ahead: float) -> tuple[Vector, Vector, Vector]:
    """The offset from where its step began, the velocity and the acceleration."""
    gone, velocity, acceleration = motion_after(particles.terms, SLOTS * i, ORDER, elapsed(particles, i) + ahead)
    return gone + particles.terms[SLOTS * i + LOST], velocity, acceleration


def evaluate(particles: Particles, ahead: float, position: Vectors, velocity: Vectors) -> None:
    for i in range(len(particles.level)):
        offset, moving, _ = predict(particles, i, ahead)
        position[i] = particles.terms[SLOTS * i] + offset
        velocity[i] = particles.direction * moving


def predict_source(particles: Particles, sources: Sources, source: int) -> None:
    i = int(sources.rows[source])
    offset, velocity, acceleration = predict(particles, i, 0.0)
    sources.motion[MOTION * source + BASE] = particles.terms[SLOTS * i]
    sources.motion[MOTION * source + OFFSET] = offset
    sources.motion[MOTION * source + VELOCITY] = velocity
    sources.motion[MOTION * source + ACCELERATION] = acceleration


def host_of(sources: Sources, position: Vector, row: int) -> int:
    """The source with the strongest tide on the body in this row, or −1."""
    host = -1
    most = 0.0
    for source in range(len(sources.rows)):
        at = MOTION * source
        r2 = norm2(sources.motion[at + BASE] + sources.motion[at + OFFSET] - position)
        if sources.rows[source] != row and sources.gm[source] > most * r2 * sqrt(r2):
            host, most = source, sources.gm[source] / (r2 * sqrt(r2) + 1e-200)
    return host


def add_pulls(particles: Particles, start: int, end: int, sources: Sources, source: int) -> None:
    """One source's pull on some places of the tile, with its first two derivatives."""
    base = sources.motion[MOTION * source + BASE]
    offset = sources.motion[MOTION * source + OFFSET]
    velocity = sources.motion[MOTION * source + VELOCITY]
    acceleration = sources.motion[MOTION * source + ACCELERATION]
    gm = sources.gm[source]
    crossing = particles.turn * particles.turn / (CROSSING * CROSSING)
    for i in lanes(start, end):
        gap = (base - particles.tile[BASE * TILE + i]) + (offset - particles.tile[OFFSET * TILE + i])
        closing = velocity - particles.tile[VELOCITY * TILE + i]
        swerve = acceleration - particles.tile[ACCELERATION * TILE + i]
        v2 = norm2(closing)
        r2 = norm2(gap) + particles.eps2
        apart = int(r2 > ONE_SPOT2) & int(norm2(gap) + v2 > 0.0)  # So that no body pulls on itself.
        inverse = 1.0 / r2 if apart else 0.0
        w = gm * inverse * sqrt(inverse)  # The pull is w times the gap, and w1 and w2 are its derivatives.
        alpha = dot(gap, closing) * inverse
        w1 = -3.0 * w * alpha
        w2 = 15.0 * w * alpha * alpha - 3.0 * w * ((v2 + dot(gap, swerve)) * inverse)
        particles.tile[PULL + i] += w * gap
        particles.tile[JERK + i] += w * closing + w1 * gap
        particles.tile[SNAP + i] += w * swerve + (w1 + w1) * closing + w2 * gap
        particles.rates[i] = max(particles.rates[i], max(w, crossing * v2 * inverse))


def fill_tile(particles: Particles, first: int, count: int) -> None:
    for place in range(count):
        i = int(particles.order[first + place])
        offset, velocity, acceleration = predict(particles, i, 0.0)
        particles.tile[BASE * TILE + place] = particles.terms[SLOTS * i]
        particles.tile[OFFSET * TILE + place] = offset
        particles.tile[VELOCITY * TILE + place] = velocity
        particles.tile[ACCELERATION * TILE + place] = acceleration
        particles.tile[PULL + place] = particles.tile[JERK + place] = particles.tile[SNAP + place] = ZERO
        particles.rates[place] = 0.0


def pull_on_tile(particles: Particles, first: int, count: int, sources: Sources) -> None:
    fill_tile(particles, first, count)
    for source in range(len(sources.rows)):
        add_pulls(particles, 0, count, sources, source)


def set_pull(particles: Particles, i: int, place: int) -> None:
    share = particles.numbers[NUMBERS * i + SHARE]
    particles.terms[SLOTS * i + 2] = share * 0.5 * particles.tile[PULL + place]
    particles.terms[SLOTS * i + 3] = share * (1.0 / 6.0) * particles.tile[JERK + place]
    particles.terms[SLOTS * i + 4] = share * (1.0 / 24.0) * particles.tile[SNAP + place]


def correct(particles: Particles, i: int, place: int) -> tuple[float, float]:
    """End a particle's step. The ratio of the two results is the sixth power of how far it turned."""
    at = SLOTS * i
    per_h = 2.0 * particles.steps[2 * UNIT_LEVEL - particles.level[i]]
    h = 0.5 * particles.steps[particles.level[i]]  # Below, each derivative is multiplied by a power of this.
    share = particles.numbers[NUMBERS * i + SHARE]
    a = share * particles.tile[PULL + place]
    jerk = share * h * particles.tile[JERK + place]
    snap = share * h * h * particles.tile[SNAP + place]
    a_less = a - 2.0 * particles.terms[at + 2]
    jerk_plus = jerk + 6.0 * h * particles.terms[at + 3]
    jerk_less = jerk - 6.0 * h * particles.terms[at + 3]
    snap_plus = snap + 24.0 * h * h * particles.terms[at + 4]
    snap_less = snap - 24.0 * h * h * particles.terms[at + 4]
    before = particles.terms[at + 1]
    velocity = before + h * (a + 2.0 * particles.terms[at + 2] - 0.4 * jerk_less + (1.0 / 15.0) * snap_plus)
    add_exactly(particles.terms, at, at + LOST, h * (velocity + before + h * ((1.0 / 15.0) * jerk_plus - 0.4 * a_less)))
    fifth = 7.5 * (3.0 * (a_less - jerk_plus) + snap_less)
    fourth = 1.5 * (snap_plus - jerk_less) + fifth
    third = 0.75 * (5.0 * (jerk_plus - a_less) - snap_less) + fourth - 0.5 * fifth
    per_h3 = per_h * per_h * per_h
    particles.terms[at + 1] = velocity
    set_pull(particles, i, place)
    particles.terms[at + 5] = per_h3 * (1.0 / 120.0) * third
    particles.terms[at + 6] = per_h3 * per_h * (1.0 / 720.0) * fourth
    particles.terms[at + 7] = per_h3 * per_h * per_h * (1.0 / 5040.0) * fifth
    mark_begun(particles, i)
    low = sqrt(norm2(a) * norm2(snap)) + norm2(jerk)
    return 64.0 * (sqrt(norm2(third) * norm2(fifth)) + norm2(fourth)), low


def choose_level(particles: Particles, i: int, turned6: float, low: float, rate2: float, top: int) -> None:
    """After a step at the particle's present level. It can rise only by one, and only to the top of its block."""
    level = int(particles.level[i])
    step = particles.steps[level]
    longest = max(step, MEMORY * particles.numbers[NUMBERS * i + LONGEST])
    particles.numbers[NUMBERS * i + LONGEST] = longest
    allowed6 = particles.tolerance * low
    if step < longest:
        allowed6 *= max(TIGHTEST, sqrt(step / longest))
    allowed2 = particles.turn * particles.turn
    turned2 = step * step * rate2
    floor2 = allowed2 * (DEEPEST * DEEPEST)
    if level < top and 4.0 * turned2 <= allowed2 and (64.0 * turned6 <= allowed6 or 4.0 * turned2 < floor2):
        level += 1
    while level > 0 and (turned2 > allowed2 or (turned6 > allowed6 and turned2 > floor2)):
        level -= 1
        turned2 *= 0.25
        turned6 *= 1.0 / 64.0
    if level == 0 or particles.steps[level] < STEP_FLOOR * longest:
        particles.now[2] = 1.0
    particles.level[i] = level


def load(particles: Particles, motion: Motion, first: int) -> None:
    """Start the particles from this place in the order on afresh, now."""
    for place in range(first, motion.count):
        i = int(particles.order[place])
        particles.terms[SLOTS * i] = motion.position[i]
        particles.terms[SLOTS * i + 1] = particles.direction * motion.velocity[i]
        for k in range(2, SLOTS):
            particles.terms[SLOTS * i + k] = ZERO
        mark_begun(particles, i)
        particles.numbers[NUMBERS * i + LONGEST] = 0.0


def estimate_pulls(particles: Particles, sources: Sources, first: int) -> None:
    """The accelerations alone, which the first snaps need."""
    for start in range(first, len(particles.level), TILE):
        count = min(TILE, len(particles.level) - start)
        for place in range(count):
            particles.tile[place] = particles.terms[SLOTS * particles.order[start + place]]
            particles.tile[PULL + place] = ZERO
        for source in range(len(sources.rows)):
            position = sources.motion[MOTION * source + BASE] + sources.motion[MOTION * source + OFFSET]
            gm = sources.gm[source]
            for place in lanes(count):
                gap = position - particles.tile[place]
                r2 = max(norm2(gap) + particles.eps2, ONE_SPOT2)
                particles.tile[PULL + place] += gm / (r2 * sqrt(r2)) * gap
        for place in range(count):
            i = int(particles.order[start + place])
            particles.terms[SLOTS * i + 2] = particles.numbers[NUMBERS * i + SHARE] * 0.5 * particles.tile[PULL + place]


def begin_steps(particles: Particles, sources: Sources, first: int) -> None:
    """Call it after `estimate_pulls`, with the sources' accelerations set."""
    level = UNIT_LEVEL  # Each search starts from the last answer, which is seldom far off.
    for start in range(first, len(particles.level), TILE):
        count = min(TILE, len(particles.level) - start)
        pull_on_tile(particles, start, count, sources)
        for place in range(count):
            i = int(particles.order[start + place])
            set_pull(particles, i, place)
            longest = particles.turn / sqrt(particles.rates[place]) if particles.rates[place] > 0.0 else 1.0
            while level < LEVELS - 1 and particles.steps[level + 1] <= longest:
                level += 1
            while level > 0 and particles.steps[level] > longest:
                level -= 1
            particles.level[i] = max(0, level - FIRST_LEVELS)
            if level <= FIRST_LEVELS:
                particles.now[2] = 1.0


def block_start(particles: Particles, top: int) -> int:
    """Where the levels up to this one begin in the order."""
    first = len(particles.order)
    while first > 0 and particles.level[particles.order[first - 1]] <= top:
        first -= 1
    return first


def end_steps(particles: Particles, first: int, count: int, top: int) -> None:
    """Of the particles in the tile, once they are pulled."""
    for place in range(count):
        i = int(particles.order[first + place])
        turned6, low = correct(particles, i, place)
        choose_level(particles, i, turned6, low, particles.rates[place], top)


def take_block(particles: Particles, sources: Sources, first: int, top: int) -> None:
    for start in range(first, len(particles.order), TILE):
        count = min(TILE, len(particles.order) - start)
        pull_on_tile(particles, start, count, sources)
        end_steps(particles, start, count, top)


def sort_block(particles: Particles, first: int, top: int) -> None:
    """Put a block back in order of level. Within a level it keeps to the order of memory where it can."""
    count = len(particles.order)
    bottom = top
    for place in range(first, count):
        i = int(particles.order[place]) if first else place
        particles.spare[place] = i
        particles.tally[particles.level[i]] += 1
        bottom = min(bottom, int(particles.level[i]))
    start = first
    for level in range(top, bottom - 1, -1):
        size = int(particles.tally[level])
        particles.tally[level] = start
        start += size
    for place in range(first, count):
        i = int(particles.spare[place])
        particles.order[particles.tally[particles.level[i]]] = i
        particles.tally[particles.level[i]] += 1
    for level in range(bottom, top + 1):
        particles.tally[level] = 0
