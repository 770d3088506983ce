"""Checks the tree's pull on a few bodies against a stricter sum. Where pulls nearly cancel, its error is too much."""

from math import sqrt
from typing import Final

from ..bodies import Bodies
from .cells import Tree
from .kdtree import CHILD, END, LINKS, START
from .multipoles import NUMBERS, REACH, X, Y, pull_of

PASSED: Final = 6  # Leads of the bodies within the tolerance over those beyond it.
FAILED: Final = -14
MOST_SAMPLES: Final = 128
STRIDE: Final = sqrt(2) - 1  # The golden ratio would fall in step with the tree's quarters.
STRICTER: Final = 0.5  # Times the opening, which leaves a small part of the error.


def pull_on(tree: Tree, i: int, eps2: float, core2: float, opening: float) -> tuple[float, float]:
    """Cell by cell, on the body in place i."""
    ax = ay = 0.0
    tree.parts.stack[0] = 0
    top = 1
    while top:
        top -= 1
        cell = int(tree.parts.stack[top])
        dx = tree.parts.x[i] - tree.cells[cell * NUMBERS + X]
        dy = tree.parts.y[i] - tree.cells[cell * NUMBERS + Y]
        reach = tree.cells[cell * NUMBERS + REACH]
        child = int(tree.parts.links[cell * LINKS + CHILD])
        if reach * reach < opening * opening * (dx * dx + dy * dy):
            far = pull_of(tree.cells, cell * NUMBERS, dx, dy, dx * dx + dy * dy + eps2, core2)
            ax += far[1]
            ay += far[2]
        elif child:
            tree.parts.stack[top] = child
            tree.parts.stack[top + 1] = child + 1
            top += 2
        else:
            for j in range(tree.parts.links[cell * LINKS + START], tree.parts.links[cell * LINKS + END]):
                dx = tree.parts.x[j] - tree.parts.x[i]
                dy = tree.parts.y[j] - tree.parts.y[i]
                r2 = max(dx * dx + dy * dy + eps2, core2)
                w = 1.0 / (r2 * sqrt(r2))
                ax += tree.gm[j] * (w * dx)
                ay += tree.gm[j] * (w * dy)
    return ax, ay


def error_within(bodies: Bodies, tree: Tree, eps2: float, core2: float, opening: float, tolerance: float) -> bool:
    """Whether, for most bodies, the tree's part of ax and ay seems to err by less than this much of the whole."""
    lead = k = 0
    while FAILED < lead < PASSED and k < MOST_SAMPLES:
        turns = (k + 0.5) * STRIDE
        i = int((turns - int(turns)) * bodies.count)  # However many are taken, they lie evenly through the tree.
        body = tree.parts.row[i]
        ax, ay = pull_on(tree, i, eps2, core2, STRICTER * opening)
        error = bodies.share[body] * (abs(tree.ax[i] - ax) + abs(tree.ay[i] - ay))
        lead += -1 if error > tolerance * (abs(bodies.ax[body]) + abs(bodies.ay[body])) else 1
        k += 1
    return lead > 0
