"""Groups of touching bodies, and merging them. `group` gives each body the lowest row of its group."""

from math import sqrt

from ..axes import DIMENSIONS
from ..bodies import Bodies
from ..roots import cube_root
from ..types import Ints, entry
from ..vectors import ZERO


def root(group: Ints, body: int) -> int:
    while group[body] != body:
        group[body] = group[group[body]]
        body = int(group[body])
    return body


def join(group: Ints, i: int, j: int) -> None:
    first = root(group, i)
    second = root(group, j)
    group[max(first, second)] = min(first, second)


def joined(group: Ints, i: int, j: int) -> bool:
    return root(group, i) == root(group, j)


def flatten(group: Ints, count: int) -> None:
    for body in range(count):
        group[body] = group[group[body]]


def reset_groups(group: Ints, count: int) -> None:
    for body in range(count):
        group[body] = body


def may_touch(bodies: Bodies, pullers_only: bool, i: int, j: int) -> bool:
    return bool(not pullers_only or bodies.gm[i] != 0.0 or bodies.gm[j] != 0.0)


def outranks(bodies: Bodies, i: int, j: int) -> bool:
    """A pinned body comes first, then the heavier, then the larger."""
    if (bodies.share[i] == 0.0) != (bodies.share[j] == 0.0):
        return bool(bodies.share[i] == 0.0)
    if bodies.m[i] != bodies.m[j]:
        return bool(bodies.m[i] > bodies.m[j])
    return bool(bodies.radius[i] > bodies.radius[j])


@entry
def survivor_of(bodies: Bodies, rows: Ints, start: int, end: int) -> int:
    survivor = int(rows[start])
    for k in range(start + 1, end):
        if outranks(bodies, int(rows[k]), survivor):
            survivor = int(rows[k])
    return survivor


def size_of(radius: float) -> float:
    """In proportion to the area in a plane, and to the volume in space."""
    return radius * radius if DIMENSIONS == 2 else radius * radius * radius


@entry
def merge_rows(bodies: Bodies, rows: Ints, start: int, end: int) -> int:
    """Keep the mass, momentum and size of rows[start:end] in one of them, and return it. A pinned one stays put."""
    survivor = survivor_of(bodies, rows, start, end)
    mass = gm = size = 0.0
    for k in range(start, end):
        mass += bodies.m[rows[k]]
        gm += bodies.gm[rows[k]]
        size += size_of(bodies.radius[rows[k]])
    if bodies.share[survivor] != 0.0:
        position = velocity = ZERO
        for k in range(start, end):
            row = rows[k]
            # Massless bodies have no momentum to keep, so their sizes stand in.
            weight = bodies.m[row] / mass if mass != 0.0 else size_of(bodies.radius[row]) / size
            position += weight * bodies.position[row]
            velocity += weight * bodies.velocity[row]
        bodies.position[survivor] = position
        bodies.velocity[survivor] = velocity
    bodies.m[survivor] = mass
    bodies.gm[survivor] = gm
    bodies.radius[survivor] = sqrt(size) if DIMENSIONS == 2 else cube_root(size)
    return survivor


@entry
def merge_groups(bodies: Bodies, group: Ints, scratch: Ints) -> int:
    """Merge every group, overwrite `group` with each body's survivor, and return how many bodies are lost.

    The scratch holds two numbers a body, and is left beginning with the lost rows.
    """
    n = bodies.count
    for body in range(n):
        scratch[n + body] = 0
    for body in range(n - 1, 0, -1):  # Chain each group from its first row, in order.
        if group[body] != body:
            scratch[n + body] = scratch[n + group[body]]
            scratch[n + group[body]] = body
    for first in range(n):
        count = 0
        body = first
        while scratch[n + first] and (count == 0 or body):
            scratch[count] = body
            count += 1
            body = int(scratch[n + body])
        if count:
            survivor = merge_rows(bodies, scratch, 0, count)
            for k in range(count):
                group[scratch[k]] = survivor
                scratch[n + scratch[k]] = 0
    lost = 0
    for body in range(n):
        if group[body] != body:
            scratch[lost] = body
            lost += 1
    return lost
