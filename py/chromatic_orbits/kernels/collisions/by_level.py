"""Contacts between bodies whose steps differ. Each level keeps a tree of swept boxes for as long as its step lasts."""

from ..bodies import Bodies
from ..gravity.kdtree import CHILD, END, LINKS, START, divide
from ..integrators.hermite import LOST, ORDER, SLOTS, Particles, elapsed
from ..integrators.polynomials import shift
from .bvh import begin_sweep, next_pairs
from .curved import CurvedSearch, bound_arc, try_relative
from .merge import joined, may_touch
from .swept_boxes import SWEPT_BOX, may_meet_during


def try_paths(bodies: Bodies, particles: Particles, search: CurvedSearch, i: int, j: int, ahead: float) -> None:
    """From `ahead` to the end of i's step. j's is no shorter."""
    if may_touch(bodies, search.pullers_only, i, j):
        passed = elapsed(particles, i) + ahead
        shift(particles.terms, SLOTS * j, ORDER, elapsed(particles, j) + ahead, search.relative, 0)
        shift(particles.terms, SLOTS * i, ORDER, passed, search.relative, SLOTS)
        lost = particles.terms[SLOTS * j + LOST] - particles.terms[SLOTS * i + LOST]
        search.relative[0] += (particles.terms[SLOTS * j] - particles.terms[SLOTS * i]) + lost
        for k in range(ORDER + 1):
            search.relative[k] -= search.relative[SLOTS + k]
        try_relative(bodies, search, i, j, ORDER, particles.steps[particles.level[i]] - passed)


def search_tree(
    bodies: Bodies, particles: Particles, search: CurvedSearch, place: int, first: int, ahead: float
) -> None:
    """Try the body in one place against a higher level, whose places begin at `first`."""
    i, other = int(search.parts.row[place]), int(search.parts.row[first])
    whole = particles.steps[particles.level[other]]
    start = (elapsed(particles, other) - elapsed(particles, i)) / whole
    end = start + particles.steps[particles.level[i]] / whole
    search.parts.stack[0] = 2 * first
    top = 1
    while top:
        top -= 1
        cell = int(search.parts.stack[top])
        united = int(search.index.united[cell]) if cell != 2 * first else -1
        if united >= 0 and joined(search.index.group, united, i):
            continue
        if may_meet_during(
            search.index.boxes, place * SWEPT_BOX, (len(search.parts.row) + cell) * SWEPT_BOX, start, end
        ):
            child = int(search.parts.links[cell * LINKS + CHILD])
            if child:
                search.parts.stack[top], search.parts.stack[top + 1] = child, child + 1
                top += 2
            else:
                for near in range(search.parts.links[cell * LINKS + START], search.parts.links[cell * LINKS + END]):
                    if may_meet_during(search.index.boxes, place * SWEPT_BOX, near * SWEPT_BOX, start, end):
                        try_paths(bodies, particles, search, i, int(search.parts.row[near]), ahead)


def search_level(
    bodies: Bodies, particles: Particles, search: CurvedSearch, first: int, last: int, ahead: float
) -> None:
    """Make a tree of these places, and try them against each other and against the trees before them."""
    step = particles.steps[particles.level[search.parts.row[first]]]
    divide(search.parts, first, last)
    for place in range(first, last):
        body = int(search.parts.row[place])
        bound_arc(search.index.boxes, place, particles.terms, SLOTS * body, ORDER, bodies.radius[body], step)
    begin_sweep(search.index, search.parts, 2 * first)
    found = 1
    while found:
        found = next_pairs(search.index, search.parts, bodies.radius)
        for pair in range(found):
            i, j = int(search.index.found[2 * pair]), int(search.index.found[2 * pair + 1])
            try_paths(bodies, particles, search, i, j, ahead)
    higher = 0
    while higher < first:
        for place in range(first, last):
            search_tree(bodies, particles, search, place, higher, ahead)
        higher = int(search.parts.links[2 * higher * LINKS + END])


def search_block(bodies: Bodies, particles: Particles, search: CurvedSearch, first: int, ahead: float) -> None:
    """Look along the steps from this place in the order on, timed from `ahead`. Their trees replace the old ones."""
    place = len(search.parts.row)
    for at in range(first, bodies.count):
        place -= int(bodies.radius[particles.order[at]] != 0.0)
    start = place
    for at in range(first, bodies.count):
        body = int(particles.order[at])
        if bodies.radius[body] != 0.0:
            if place > start and particles.level[body] != particles.level[search.parts.row[start]]:
                search_level(bodies, particles, search, start, place, ahead)
                start = place
            search.parts.row[place] = body
            search.parts.position[place] = particles.terms[SLOTS * body]
            place += 1
    if place > start:
        search_level(bodies, particles, search, start, place, ahead)
