"""Barnes-Hut gravity, walked cell against cell (Dehnen, J. Comput. Phys. 179, 27, 2002).

Two cells that are far apart for their size act on each other once, through a third-order expansion. Every action has
its reaction, so momentum is kept, and the cost grows in step with the number of bodies.
"""

from math import sqrt
from typing import Final

from .bodies import Bodies
from .cells import (
    AX,
    AXX,
    AXXX,
    AXXY,
    AXY,
    AXYY,
    AY,
    AYY,
    AYYY,
    CHILD,
    END,
    GM,
    LINKS,
    NUMBERS,
    QXX,
    QXY,
    QYY,
    REACH,
    START,
    Tree,
    X,
    Y,
    plant,
)
from .direct import ONE_SPOT2, well_depth
from .sources import Law, Sources
from .types import Floats, Ints

OPENING: Final = 0.65  # Cells are far apart when their reaches add up to less than this part of their distance.


def act_far(cells: Floats, a: int, b: int, eps2: float, core2: float) -> float:
    """Add each cell's field to the other's expansion, and return Σ gm gm / r between them."""
    dx = cells[b + X] - cells[a + X]
    dy = cells[b + Y] - cells[a + Y]
    near = 1.0 / sqrt(max(dx * dx + dy * dy + eps2, core2))
    ux = dx * near
    uy = dy * near
    near2 = near * near
    near3 = near2 * near
    near4 = near2 * near2
    xx = (3.0 * ux * ux - 1.0) * near3
    xy = 3.0 * ux * uy * near3
    yy = (3.0 * uy * uy - 1.0) * near3
    xxx = (15.0 * ux * ux - 9.0) * ux * near4
    xxy = (15.0 * ux * ux - 3.0) * uy * near4
    xyy = (15.0 * uy * uy - 3.0) * ux * near4
    yyy = (15.0 * uy * uy - 9.0) * uy * near4
    depth = cells[a + GM] * cells[b + GM] * near
    for side in range(2):
        sink = b if side else a
        source = a if side else b
        sign = -1.0 if side else 1.0
        gm = cells[source + GM]
        qxx = 0.5 * cells[source + QXX]
        qxy = cells[source + QXY]
        qyy = 0.5 * cells[source + QYY]
        cells[sink + AX] += sign * (gm * ux * near2 + qxx * xxx + qxy * xxy + qyy * xyy)
        cells[sink + AY] += sign * (gm * uy * near2 + qxx * xxy + qxy * xyy + qyy * yyy)
        cells[sink + AXX] += gm * xx
        cells[sink + AXY] += gm * xy
        cells[sink + AYY] += gm * yy
        cells[sink + AXXX] += sign * gm * xxx
        cells[sink + AXXY] += sign * gm * xxy
        cells[sink + AXYY] += sign * gm * xyy
        cells[sink + AYYY] += sign * gm * yyy
        depth += cells[sink + GM] * (qxx * xx + qxy * xy + qyy * yy)
    return float(depth)


def act_near(tree: Tree, a: int, b: int, eps2: float, core2: float) -> None:
    """Sum two leaves, or one with itself, body by body."""
    for i in range(tree.links[a * LINKS + START], tree.links[a * LINKS + END]):
        x = tree.x[i]
        y = tree.y[i]
        gm = tree.gm[i]
        ax = ay = 0.0
        for j in range(tree.links[b * LINKS + START], i if a == b else int(tree.links[b * LINKS + END])):
            dx = tree.x[j] - x
            dy = tree.y[j] - y
            r2 = max(dx * dx + dy * dy + eps2, core2)
            w = 1.0 / (r2 * sqrt(r2))
            ax += tree.gm[j] * (w * dx)
            ay += tree.gm[j] * (w * dy)
            tree.ax[j] -= gm * (w * dx)
            tree.ay[j] -= gm * (w * dy)
        tree.ax[i] += ax
        tree.ay[i] += ay


def depth_near(tree: Tree, a: int, b: int, law: Law, core2: float) -> float:
    total = 0.0
    for i in range(tree.links[a * LINKS + START], tree.links[a * LINKS + END]):
        for j in range(tree.links[b * LINKS + START], i if a == b else int(tree.links[b * LINKS + END])):
            dx = tree.x[j] - tree.x[i]
            dy = tree.y[j] - tree.y[i]
            total += tree.gm[i] * tree.gm[j] * well_depth(dx * dx + dy * dy + law.eps2, core2, law)
    return total


def push(stack: Ints, top: int, a: int, b: int) -> int:
    stack[top] = a
    stack[top + 1] = b
    return top + 2


def walk(tree: Tree, law: Law, core2: float, for_energy: bool) -> float:
    """Let every pair of bodies act once, near or far. With `for_energy`, return Σ gm gm / r over them instead."""
    depth = 0.0
    top = push(tree.stack, 0, 0, 0)
    while top:
        top -= 2
        a = int(tree.stack[top])
        b = int(tree.stack[top + 1])
        dx = tree.cells[b * NUMBERS + X] - tree.cells[a * NUMBERS + X]
        dy = tree.cells[b * NUMBERS + Y] - tree.cells[a * NUMBERS + Y]
        reach_a = tree.cells[a * NUMBERS + REACH]
        reach_b = tree.cells[b * NUMBERS + REACH]
        child_a = int(tree.links[a * LINKS + CHILD])
        child_b = int(tree.links[b * LINKS + CHILD])
        if (reach_a + reach_b) * (reach_a + reach_b) <= OPENING * OPENING * (dx * dx + dy * dy):
            if a != b and dx * dx + dy * dy + law.eps2 > ONE_SPOT2:
                depth += act_far(tree.cells, a * NUMBERS, b * NUMBERS, law.eps2, core2)
        elif child_a == 0 and child_b == 0:
            if for_energy:
                depth += depth_near(tree, a, b, law, core2)
            else:
                act_near(tree, a, b, law.eps2, core2)
        elif a == b:
            top = push(tree.stack, top, child_a, child_a + 1)
            top = push(tree.stack, top, child_a + 1, child_a + 1)
            top = push(tree.stack, top, child_a, child_a)
        elif child_b == 0 or (child_a != 0 and reach_a > reach_b):
            top = push(tree.stack, top, child_a + 1, b)
            top = push(tree.stack, top, child_a, b)
        else:
            top = push(tree.stack, top, a, child_b + 1)
            top = push(tree.stack, top, a, child_b)
    return depth


def far_pull(cells: Floats, at: int, dx: float, dy: float) -> tuple[float, float, float, float, float]:
    """A cell's expansion at an offset from its centre: the pull, and how much its first derivatives change."""
    xx = cells[at + AXXX] * dx + cells[at + AXXY] * dy
    xy = cells[at + AXXY] * dx + cells[at + AXYY] * dy
    yy = cells[at + AXYY] * dx + cells[at + AYYY] * dy
    ax = cells[at + AX] + (cells[at + AXX] + 0.5 * xx) * dx + (cells[at + AXY] + 0.5 * xy) * dy
    ay = cells[at + AY] + (cells[at + AXY] + 0.5 * xy) * dx + (cells[at + AYY] + 0.5 * yy) * dy
    return ax, ay, xx, xy, yy


def hand_down(cells: Floats, parent: int, child: int) -> None:
    dx = cells[child + X] - cells[parent + X]
    dy = cells[child + Y] - cells[parent + Y]
    ax, ay, xx, xy, yy = far_pull(cells, parent, dx, dy)
    cells[child + AX] += ax
    cells[child + AY] += ay
    cells[child + AXX] += cells[parent + AXX] + xx
    cells[child + AXY] += cells[parent + AXY] + xy
    cells[child + AYY] += cells[parent + AYY] + yy
    for place in range(AXXX, NUMBERS):
        cells[child + place] += cells[parent + place]


def pull_by_tree(bodies: Bodies, law: Law, sources: Sources, tree: Tree, for_energy: bool) -> float:
    """Overwrite ax and ay with the light bodies' pull on each other or, `for_energy`, return their Σ gm gm / r."""
    count = plant(bodies, sources.light_gm, tree)
    depth = walk(tree, law, sources.core2[len(bodies.x)], for_energy)
    for cell in range(0 if for_energy else count):
        at = cell * NUMBERS
        child = int(tree.links[cell * LINKS + CHILD])
        if child:
            hand_down(tree.cells, at, child * NUMBERS)
            hand_down(tree.cells, at, (child + 1) * NUMBERS)
        else:
            for i in range(tree.links[cell * LINKS + START], tree.links[cell * LINKS + END]):
                far = far_pull(tree.cells, at, tree.x[i] - tree.cells[at + X], tree.y[i] - tree.cells[at + Y])
                bodies.ax[tree.row[i]] = tree.ax[i] + far[0]
                bodies.ay[tree.row[i]] = tree.ay[i] + far[1]
    return depth
