"""Sums and searches over the bodies, in a fixed order, so that they are the same everywhere."""

from dataclasses import dataclass
from math import sqrt
from typing import Final

from .bodies import Bodies
from .gravity.direct import ONE_SPOT2, binding_of
from .gravity.kdtree import CHILD, CORNERS, END, HIGH, LINKS, LOW, START, Partition, divide, fit_box, push
from .gravity.sources import Law, Sources
from .roots import cube_root
from .track import Track
from .types import Floats, Ints, entry
from .vectors import Vector, highest, lowest, norm2

TOTALS: Final = 11
MOST_REFLEX: Final = 0.03  # Companions count once they move a primary by this part of an orbit's speed.


@dataclass(frozen=True)
class Pullers:
    """The rows that pull, arranged so that a search need not try them all."""

    heavy: Ints  # The 31 heaviest at most.
    light: Partition  # Of the others.
    heaviest: Floats  # For each of its cells, the greatest gm.


@entry
def totals(bodies: Bodies, out: Floats) -> None:
    """Overwrite `out` with Σ m times each of: 1, v² / 2, the position, the velocity, and their cross product."""
    for place in range(TOTALS):
        out[place] = 0.0
    for i in range(bodies.count):
        m = bodies.m[i]
        x, y, z, vx, vy, vz = bodies.x[i], bodies.y[i], bodies.z[i], bodies.vx[i], bodies.vy[i], bodies.vz[i]
        out[0] += m
        out[1] += 0.5 * m * norm2(bodies.velocity[i])
        out[2], out[3], out[4] = out[2] + m * x, out[3] + m * y, out[4] + m * z
        out[5], out[6], out[7] = out[5] + m * vx, out[6] + m * vy, out[7] + m * vz
        out[8] += m * (y * vz - z * vy)
        out[9] += m * (z * vx - x * vz)
        out[10] += m * (x * vy - y * vx)


@entry
def energies_along(
    bodies: Bodies, track: Track, law: Law, sources: Sources, sums: Floats, kinetic: Floats, potential: Floats
) -> None:
    """For each row of a track, which overwrites the bodies' motion in turn."""
    for row in range(len(kinetic)):
        for i in range(bodies.count):
            bodies.position[i] = track.position[row * bodies.count + i]
            bodies.velocity[i] = track.velocity[row * bodies.count + i]
        totals(bodies, sums)
        kinetic[row], potential[row] = sums[1], 0.0
        for i in range(bodies.count):
            if bodies.gm[i] != 0.0:
                potential[row] -= binding_of(bodies, law, sources, i)


@entry
def tide_at(bodies: Bodies, point: Vector, eps2: float) -> float:
    """Σ gm / r³ over the bodies not on this spot: the square of the rate at which they turn a path through it."""
    total = 0.0
    for j in range(bodies.count):
        r2 = norm2(bodies.position[j] - point)
        if bodies.gm[j] != 0.0 and r2 > 0.0:
            r2 += eps2
            total += bodies.gm[j] / (r2 * sqrt(r2))
    return total


def pair_rate2(bodies: Bodies, i: int, j: int, eps2: float) -> float:
    """The square of the rate at which a pair crosses its own gap or turns."""
    r2 = norm2(bodies.position[j] - bodies.position[i]) + eps2
    if i == j or r2 < ONE_SPOT2:
        return 0.0
    return float(max(norm2(bodies.velocity[j] - bodies.velocity[i]), (bodies.gm[i] + bodies.gm[j]) / sqrt(r2)) / r2)


@entry
def fastest_pair(bodies: Bodies, rows: Ints, others: Ints, eps2: float, pair: Ints) -> float:
    """The greatest `pair_rate2` of one of `rows` with one of `others`. Those two are put in `pair`."""
    most = 0.0
    for a in range(len(rows)):
        for b in range(len(others)):
            rate2 = pair_rate2(bodies, int(rows[a]), int(others[b]), eps2)
            if rate2 > most:
                most = rate2
                pair[0], pair[1] = rows[a], others[b]
    return most


def tide_of(bodies: Bodies, row: int, point: Vector, least_gm: float, without: int) -> float:
    if bodies.gm[row] < least_gm or row == without:
        return 0.0
    r2 = norm2(bodies.position[row] - point) + ONE_SPOT2
    return float(bodies.gm[row] / (r2 * sqrt(r2)))


@entry
def arrange(bodies: Bodies, pullers: Pullers) -> None:
    """Make a tree of the light rows."""
    for place in range(len(pullers.light.row)):
        pullers.light.position[place] = bodies.position[pullers.light.row[place]]
    divide(pullers.light, 0, len(pullers.light.row))
    for cell in range(pullers.light.count[0] - 1, -1, -1):
        child = int(pullers.light.links[cell * LINKS + CHILD])
        if child:
            pullers.heaviest[cell] = max(pullers.heaviest[child], pullers.heaviest[child + 1])
        else:
            fit_box(pullers.light, cell)
            for place in range(pullers.light.links[cell * LINKS + START], pullers.light.links[cell * LINKS + END]):
                pullers.heaviest[cell] = max(pullers.heaviest[cell], bodies.gm[pullers.light.row[place]])


def distance2_to(parts: Partition, cell: int, point: Vector) -> float:
    nearest = lowest(highest(point, parts.boxes[cell * CORNERS + LOW]), parts.boxes[cell * CORNERS + HIGH])
    return norm2(nearest - point)


def strongest_tide(bodies: Bodies, pullers: Pullers, point: Vector, least_gm: float, without: int) -> int:
    """Of the bodies with at least this gm, the row whose gm / r³ is greatest at a point, or −1."""
    best = -1
    best_tide = 0.0
    for k in range(len(pullers.heavy)):
        tide = tide_of(bodies, int(pullers.heavy[k]), point, least_gm, without)
        if tide > best_tide:
            best, best_tide = int(pullers.heavy[k]), tide
    top = int(len(pullers.light.row) > 0)
    if top:
        pullers.light.stack[0] = 0
    while top:
        top -= 1
        cell = int(pullers.light.stack[top])
        r2, child = distance2_to(pullers.light, cell, point), int(pullers.light.links[cell * LINKS + CHILD])
        if pullers.heaviest[cell] < least_gm or best_tide * r2 * sqrt(r2) > pullers.heaviest[cell]:
            continue
        if child:  # The nearer half is searched first.
            nearer = int(distance2_to(pullers.light, child + 1, point) < distance2_to(pullers.light, child, point))
            top = push(pullers.light.stack, top, child + 1 - nearer, child + nearer)
        else:
            for place in range(pullers.light.links[cell * LINKS + START], pullers.light.links[cell * LINKS + END]):
                tide = tide_of(bodies, int(pullers.light.row[place]), point, least_gm, without)
                if tide > best_tide:
                    best, best_tide = int(pullers.light.row[place]), tide
    return best


@entry
def primary_at(bodies: Bodies, pullers: Pullers, point: Vector, least_gm: float, without: int) -> int:
    """The body with the strongest tide at a point or, outside its Hill sphere, the one that it orbits in turn."""
    row = strongest_tide(bodies, pullers, point, least_gm, without)
    while row >= 0:
        above = strongest_tide(bodies, pullers, bodies.position[row], 3.0 * bodies.gm[row], row)
        if above < 0:
            break
        part = cube_root(bodies.gm[row] / (3.0 * bodies.gm[above]))
        if norm2(point - bodies.position[row]) <= part * part * norm2(bodies.position[above] - bodies.position[row]):
            break
        row = above
    return row


def companions_of(bodies: Bodies, pullers: Pullers, row: int, primary: int) -> int:
    """A bit for each heavy body that lies within a body's orbit, or 0 if they hardly move its primary."""
    outer2 = norm2(bodies.position[row] - bodies.position[primary])
    bits = 0
    reflex = 0.0
    for k in range(len(pullers.heavy)):
        other = int(pullers.heavy[k])
        inner2 = norm2(bodies.position[other] - bodies.position[primary])
        if other != row and ONE_SPOT2 < inner2 < outer2:
            bits |= 1 << k
            reflex += bodies.gm[other] * sqrt(sqrt(outer2 / inner2))
    return bits if reflex * bodies.share[primary] > MOST_REFLEX * bodies.gm[primary] else 0


@entry
def find_primaries(bodies: Bodies, pullers: Pullers, rows: Ints, primaries: Ints, companions: Ints) -> None:
    """A primary is at least as heavy as its body, so twin stars are each other's."""
    for k in range(len(rows)):
        row = int(rows[k])
        primary = primary_at(bodies, pullers, bodies.position[row], bodies.gm[row], row)
        primaries[k] = primary
        companions[k] = companions_of(bodies, pullers, row, primary) if primary >= 0 else 0
