"""Checks the tree's pull on a few bodies against a stricter sum. Where pulls nearly cancel, its error is too much."""

from math import sqrt
from typing import Final

from ..bodies import Bodies
from ..vectors import ZERO, Vector, magnitudes, norm2, sum_of
from .cells import Tree
from .kdtree import CHILD, END, LINKS, START
from .multipoles import NUMBERS, REACH, centre_of, pull_of

PASSED: Final = 6  # Leads of the bodies within the tolerance over those beyond it.
FAILED: Final = -14
MOST_SAMPLES: Final = 128
STRIDE: Final = sqrt(2) - 1  # The golden ratio would fall in step with the tree's quarters.
STRICTER: Final = 0.5  # Times the opening, which leaves a small part of the error.


def pull_on(tree: Tree, i: int, eps2: float, opening: float) -> Vector:
    """Cell by cell, on the body in place i."""
    total = ZERO
    tree.parts.stack[0] = 0
    top = 1
    while top:
        top -= 1
        cell = int(tree.parts.stack[top])
        centre = centre_of(tree.cells, cell * NUMBERS)
        gap = tree.parts.position[i] - centre
        reach = tree.cells[cell * NUMBERS + REACH]
        child = int(tree.parts.links[cell * LINKS + CHILD])
        if reach * reach < opening * opening * norm2(gap):
            far = pull_of(tree.cells, cell * NUMBERS, gap, norm2(gap) + eps2)
            total += far
        elif child:
            tree.parts.stack[top] = child
            tree.parts.stack[top + 1] = child + 1
            top += 2
        else:
            for j in range(tree.parts.links[cell * LINKS + START], tree.parts.links[cell * LINKS + END]):
                gap = tree.parts.position[j] - tree.parts.position[i]
                r2 = norm2(gap) + eps2
                total += tree.gm[j] * (1.0 / (r2 * sqrt(r2)) * gap)
    return total


def error_within(bodies: Bodies, tree: Tree, eps2: float, opening: float, tolerance: float) -> bool:
    """Whether, for most bodies, the tree's part of the pull seems to err by less than this much of the whole."""
    lead = k = 0
    while FAILED < lead < PASSED and k < MOST_SAMPLES:
        turns = (k + 0.5) * STRIDE
        i = int((turns - int(turns)) * bodies.count)  # However many are taken, they lie evenly through the tree.
        body = tree.parts.row[i]
        stricter = pull_on(tree, i, eps2, STRICTER * opening)
        error = bodies.share[body] * sum_of(magnitudes(tree.acceleration[i] - stricter))
        lead += -1 if error > tolerance * sum_of(magnitudes(bodies.acceleration[body])) else 1
        k += 1
    return lead > 0
