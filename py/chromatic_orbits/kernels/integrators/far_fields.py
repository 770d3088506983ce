"""Spares a tight pair the pass over all the bodies that pull, which each of its many steps would otherwise need.

Round the pair's centre, and for about a lap, the pull of the far sources is a series of the second order in time and
place. Only the near ones, for which that would not be exact enough, are summed at each step.
"""

from dataclasses import dataclass
from math import sqrt
from typing import Final

from ..axes import AXES, DIMENSIONS
from ..gravity.direct import ONE_SPOT2
from ..types import Floats, Ints, registers
from ..vectors import ZERO, Interleaved, Vector, dot, norm2
from .hermite import (
    ACCELERATION,
    BASE,
    JERK,
    MOTION,
    OFFSET,
    PULL,
    SLOTS,
    SNAP,
    TILE,
    VELOCITY,
    Particles,
    Sources,
    add_pulls,
    host_of,
    predict_source,
)

FEWEST_SOURCES: Final = 24  # Fewer are summed as quickly.
FIELDS: Final = 32
SMALL_BLOCK: Final = 12  # Particles. In a larger block they share the cost of predicting the sources.
MOST_NEAR: Final = 31
LIFETIME: Final = 3.0  # In radians of a circle as wide as the pair can get.
TOLERANCE: Final = 1e-10  # The most that one far source may err, as a part of the pair's own pull at its widest,
OUTER_TOLERANCE: Final = 1e-7  # and of the pull on its centre.
PATIENCE: Final = 48  # After an attempt that fails, a particle lets so many steps pass.

# The series runs in the time, and then in each axis.
COORDINATES: Final = tuple(range(DIMENSIONS + 1))

# Places in a field's vectors. First comes the motion of its centre, as for a source.
CONSTANT: Final = MOTION
LINEAR: Final = CONSTANT + 1
QUADRATIC: Final = LINEAR + 4  # Coordinates k and j ≤ k are at 4 k + j.
VECTORS: Final = QUADRATIC + 16

# Places in a field's numbers.
MADE: Final = 0  # In two parts.
LASTS: Final = 2
REACH2: Final = 3
NUMBERS: Final = 4


@dataclass(frozen=True)
class FarFields:
    field: Ints  # For each particle, counted from 1; or minus the steps that it still waits. Empty if none is wanted.
    vectors: Interleaved
    numbers: Floats
    near: Ints  # For each field, how many sources are near, and then those.
    newest: Ints  # One number. The fields are replaced in turn.


def age_of(particles: Particles, fields: FarFields, field: int) -> float:
    at = NUMBERS * field + MADE
    return float((particles.now[0] - fields.numbers[at]) + (particles.now[1] - fields.numbers[at + 1]))


def add_far_pull(particles: Particles, fields: FarFields, field: int, place: int) -> bool:
    """On a particle in the tile, with its first two derivatives, unless the field does not reach it."""
    at, age = VECTORS * field, age_of(particles, fields, field)
    swerve = fields.vectors[at + ACCELERATION]
    drift = fields.vectors[at + VELOCITY]
    apart = (particles.tile[BASE * TILE + place] - fields.vectors[at + BASE]) + (
        particles.tile[OFFSET * TILE + place] - fields.vectors[at + OFFSET]
    )
    apart -= age * (drift + 0.5 * age * swerve)
    if age > fields.numbers[NUMBERS * field + LASTS] or norm2(apart) > fields.numbers[NUMBERS * field + REACH2]:
        return False
    moving = particles.tile[VELOCITY * TILE + place] - (drift + age * swerve)
    turning = particles.tile[ACCELERATION * TILE + place] - swerve
    value = registers(4)
    rate = registers(4)
    change = registers(4)
    value[0], rate[0] = age, 1.0
    for k in AXES:
        value[k + 1], rate[k + 1], change[k + 1] = apart[k], moving[k], turning[k]
    pull = fields.vectors[at + CONSTANT]
    jerk = snap = ZERO
    for k in COORDINATES:
        gain = gaining = ZERO  # Of the slope along this coordinate.
        for j in COORDINATES:
            curve = fields.vectors[at + QUADRATIC + (4 * k + j if j <= k else 4 * j + k)]
            gain += value[j] * curve
            gaining += rate[j] * curve
        slope = fields.vectors[at + LINEAR + k] + gain
        pull += value[k] * (slope - 0.5 * gain)
        jerk += rate[k] * slope
        snap += rate[k] * gaining + change[k] * slope
    particles.tile[PULL + place] = pull
    particles.tile[JERK + place] = jerk
    particles.tile[SNAP + place] = snap
    return True


def pull_by_fields(particles: Particles, sources: Sources, fields: FarFields, first: int) -> bool:
    """Pull on a small block that is in the tile, if a field reaches each of its particles."""
    count, reached = len(particles.order) - first, True
    for place in range(count):
        i = int(particles.order[first + place])
        if fields.field[i] <= 0:
            reached = False
        elif not add_far_pull(particles, fields, int(fields.field[i]) - 1, place):
            fields.field[i], reached = 0, False
    start = 0
    for end in range(1, count + 1 if reached else 0):  # Neighbours in the tile that share a field go together.
        field = int(fields.field[particles.order[first + start]])
        if end == count or fields.field[particles.order[first + end]] != field:
            at = (MOST_NEAR + 1) * (field - 1)
            for k in range(fields.near[at]):
                predict_source(particles, sources, int(fields.near[at + 1 + k]))
                add_pulls(particles, start, end, sources, int(fields.near[at + 1 + k]))
            start = end
    return reached


def seen_from(sources: Sources, source: int, vectors: Interleaved, at: int) -> tuple[Vector, Vector, Vector]:
    """A source's position, velocity and acceleration, less those of a centre."""
    motion = MOTION * source
    gap = (sources.motion[motion + BASE] - vectors[at + BASE]) + (
        sources.motion[motion + OFFSET] - vectors[at + OFFSET]
    )
    velocity = sources.motion[motion + VELOCITY] - vectors[at + VELOCITY]
    return gap, velocity, sources.motion[motion + ACCELERATION] - vectors[at + ACCELERATION]


def add_to_series(vectors: Interleaved, at: int, sources: Sources, source: int, eps2: float) -> None:
    gap, closing, swerve = seen_from(sources, source, vectors, at)
    inverse = 1.0 / (norm2(gap) + eps2)
    w = sources.gm[source] * inverse * sqrt(inverse)
    along = registers(4)  # How the gap changes with each coordinate,
    alpha = registers(4)  # and its length, as a part of itself.
    along[0] = closing
    for k in AXES:
        along[k + 1] = Vector(-float(axis == k) for axis in AXES)
    vectors[at + CONSTANT] += w * gap
    vectors[at + QUADRATIC] += w * (swerve - 3.0 * dot(gap, swerve) * inverse * gap)
    for k in COORDINATES:
        alpha[k] = dot(gap, along[k]) * inverse
        vectors[at + LINEAR + k] += w * (along[k] - 3.0 * alpha[k] * gap)
        for j in COORDINATES:
            if j <= k:
                outward = 15.0 * alpha[k] * alpha[j] - 3.0 * dot(along[k], along[j]) * inverse
                vectors[at + QUADRATIC + 4 * k + j] += w * (
                    outward * gap - 3.0 * (alpha[j] * along[k] + alpha[k] * along[j])
                )


def list_near(
    particles: Particles, sources: Sources, fields: FarFields, field: int, reach: float, lasts: float, allowed: float
) -> bool:
    """The sources whose next term in the series might be more than is allowed, unless they are too many."""
    at, count = (MOST_NEAR + 1) * field, 0
    for source in range(len(sources.rows)):
        gap, closing, swerve = seen_from(sources, source, fields.vectors, VECTORS * field)
        inverse = 1.0 / (norm2(gap) + ONE_SPOT2)
        per_distance = sqrt(inverse)
        straight = (reach + lasts * sqrt(norm2(closing))) * per_distance  # As parts of the distance.
        bent = 0.5 * lasts * lasts * sqrt(norm2(swerve)) * per_distance
        jerked = lasts * lasts * lasts * sqrt(norm2(particles.terms[SLOTS * sources.rows[source] + 3])) * per_distance
        moved = straight + bent + jerked
        error = 4.0 * moved * moved * moved + 6.0 * moved * bent + 2.0 * jerked
        if not (moved < 0.25 and sources.gm[source] * inverse * error < allowed):
            if count == MOST_NEAR or 3 * count > len(sources.rows):
                return False
            count += 1
            fields.near[at + count] = source
    fields.near[at] = count
    return True


def make_field(particles: Particles, sources: Sources, fields: FarFields, gm: float, place: int, host: int) -> bool:
    """Round a particle in the tile, which has this gm, and a source. It is made in the place after the newest."""
    field = (int(fields.newest[0]) + 1) % FIELDS
    at, mu = VECTORS * field, gm + sources.gm[host]
    fields.numbers[NUMBERS * field + LASTS] = -1.0
    for part in range(MOTION):
        fields.vectors[at + part] = particles.tile[part * TILE + place]
    gap, closing, swerve = seen_from(sources, host, fields.vectors, at)
    share = sources.gm[host] / mu
    fields.vectors[at + OFFSET] += share * gap
    fields.vectors[at + VELOCITY] += share * closing
    fields.vectors[at + ACCELERATION] += share * swerve
    r = sqrt(norm2(gap) + particles.eps2 + ONE_SPOT2)
    widest = r / max(1.0 - 0.5 * r * norm2(closing) / mu, 1.0 / 16.0)  # Twice the semi-major axis, within reason.
    lasts = LIFETIME * widest / sqrt(max(mu / widest, norm2(closing) - 2.0 * mu / r))
    reach = 1.01 * widest * max(share, 1.0 - share)
    allowed = min(TOLERANCE * mu / (widest * widest), OUTER_TOLERANCE * sqrt(norm2(fields.vectors[at + ACCELERATION])))
    if not list_near(particles, sources, fields, field, reach, lasts, allowed):
        return False
    for part in range(CONSTANT, VECTORS):
        fields.vectors[at + part] = ZERO
    listed, passed = (MOST_NEAR + 1) * field, 0
    for source in range(len(sources.rows)):
        if passed < fields.near[listed] and fields.near[listed + 1 + passed] == source:
            passed += 1
        else:
            add_to_series(fields.vectors, at, sources, source, particles.eps2)
    numbers = NUMBERS * field
    fields.numbers[numbers + MADE], fields.numbers[numbers + MADE + 1] = particles.now[0], particles.now[1]
    fields.numbers[numbers + LASTS], fields.numbers[numbers + REACH2] = lasts, reach * reach
    fields.newest[0] = field
    return True


def renew_fields(particles: Particles, sources: Sources, fields: FarFields, gm: Floats, first: int) -> None:
    """For those of a small block in the tile that have none. All the sources must be predicted."""
    for place in range(len(particles.order) - first):
        i = int(particles.order[first + place])
        if fields.field[i] < 0:
            fields.field[i] += 1
        elif fields.field[i] == 0:
            position = particles.tile[BASE * TILE + place] + particles.tile[OFFSET * TILE + place]
            host = host_of(sources, position, i)
            made = host >= 0 and make_field(particles, sources, fields, gm[i], place, host)
            fields.field[i] = fields.newest[0] + 1 if made else -PATIENCE
            if made and fields.field[sources.rows[host]] <= 0:
                fields.field[sources.rows[host]] = fields.field[i]
