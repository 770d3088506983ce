"""Barnes-Hut gravity, walked cell against cell (Dehnen, J. Comput. Phys. 179, 27, 2002).

Two cells that are far apart for their size act on each other once, through a fourth-order expansion. Every action has
its reaction, so momentum is kept, and the cost grows in step with the number of bodies.
"""

from math import sqrt
from typing import Final

from ..bodies import Bodies
from ..types import registers
from .cells import Tree
from .direct import ONE_SPOT2, well_depth
from .kdtree import CHILD, END, LINKS, START, push
from .multipoles import NUMBERS, REACH, X, Y, depth_between, exchange, field_at, shift_to_child
from .sources import Law

LANES: Final = (0, 1)


def act_near(tree: Tree, a: int, b: int, eps2: float, core2: float) -> None:
    """Sum two leaves, or one with itself, two bodies at a time. Each SIMD lane keeps a sum of its own."""
    for i in range(tree.parts.links[a * LINKS + START], tree.parts.links[a * LINKS + END]):
        x = tree.parts.x[i]
        y = tree.parts.y[i]
        gm = tree.gm[i]
        end = i if a == b else int(tree.parts.links[b * LINKS + END])
        ax = registers(2)
        ay = registers(2)
        for j in range(tree.parts.links[b * LINKS + START], end, 2):
            wx = registers(2)
            wy = registers(2)
            back_x = registers(2)
            back_y = registers(2)
            live = int(j + 1 == end)
            for lane in LANES:
                dx = tree.parts.x[j + lane] - x
                dy = tree.parts.y[j + lane] - y
                r2 = max(dx * dx + dy * dy + eps2, core2)
                w = tree.live[live + lane] / (r2 * sqrt(r2))
                wx[lane] = w * dx
                wy[lane] = w * dy
                ax[lane] += tree.gm[j + lane] * wx[lane]
                ay[lane] += tree.gm[j + lane] * wy[lane]
                back_x[lane] = tree.ax[j + lane] - gm * wx[lane]
                back_y[lane] = tree.ay[j + lane] - gm * wy[lane]
            for lane in LANES:
                tree.ax[j + lane] = back_x[lane]
            for lane in LANES:
                tree.ay[j + lane] = back_y[lane]
        tree.ax[i] += ax[0] + ax[1]
        tree.ay[i] += ay[0] + ay[1]


def depth_near(tree: Tree, a: int, b: int, law: Law, core2: float) -> float:
    total = 0.0
    for i in range(tree.parts.links[a * LINKS + START], tree.parts.links[a * LINKS + END]):
        for j in range(tree.parts.links[b * LINKS + START], i if a == b else int(tree.parts.links[b * LINKS + END])):
            dx = tree.parts.x[j] - tree.parts.x[i]
            dy = tree.parts.y[j] - tree.parts.y[i]
            total += tree.gm[i] * tree.gm[j] * well_depth(dx * dx + dy * dy + law.eps2, core2, law)
    return total


def walk(tree: Tree, law: Law, core2: float, opening: float, for_energy: bool) -> float:
    """Let every pair of bodies act once, near or far. With `for_energy`, return Σ gm gm / r over them instead.

    Cells are far apart when their reaches add up to less than `opening` times their distance.
    """
    depth = 0.0
    top = push(tree.parts.stack, 0, 0, 0)
    while top:
        top -= 2
        a = int(tree.parts.stack[top])
        b = int(tree.parts.stack[top + 1])
        dx = tree.cells[b * NUMBERS + X] - tree.cells[a * NUMBERS + X]
        dy = tree.cells[b * NUMBERS + Y] - tree.cells[a * NUMBERS + Y]
        reach_a = tree.cells[a * NUMBERS + REACH]
        reach_b = tree.cells[b * NUMBERS + REACH]
        child_a = int(tree.parts.links[a * LINKS + CHILD])
        child_b = int(tree.parts.links[b * LINKS + CHILD])
        if (reach_a + reach_b) * (reach_a + reach_b) <= opening * opening * (dx * dx + dy * dy):
            r2 = dx * dx + dy * dy + law.eps2
            if a != b and r2 + core2 > ONE_SPOT2:
                if for_energy:
                    depth += depth_between(tree.cells, a * NUMBERS, b * NUMBERS, r2, core2)
                else:
                    exchange(tree.cells, a * NUMBERS, b * NUMBERS, r2, core2)
        elif child_a == 0 and child_b == 0:
            if for_energy:
                depth += depth_near(tree, a, b, law, core2)
            else:
                act_near(tree, a, b, law.eps2, core2)
        elif a == b:
            top = push(tree.parts.stack, top, child_a, child_a + 1)
            top = push(tree.parts.stack, top, child_a + 1, child_a + 1)
            top = push(tree.parts.stack, top, child_a, child_a)
        elif child_b == 0 or (child_a != 0 and reach_a > reach_b):
            top = push(tree.parts.stack, top, child_a + 1, b)
            top = push(tree.parts.stack, top, child_a, b)
        else:
            top = push(tree.parts.stack, top, a, child_b + 1)
            top = push(tree.parts.stack, top, a, child_b)
    return depth


def pull_by_tree(bodies: Bodies, law: Law, core2: float, tree: Tree, opening: float) -> None:
    """Overwrite ax and ay, the tree's too, with the pull of the bodies in a tree whose moments are fresh."""
    walk(tree, law, core2, opening, False)
    for cell in range(tree.parts.count[0]):
        at = cell * NUMBERS
        child = int(tree.parts.links[cell * LINKS + CHILD])
        if child:
            shift_to_child(tree.cells, at, child * NUMBERS)
            shift_to_child(tree.cells, at, (child + 1) * NUMBERS)
        else:
            for i in range(tree.parts.links[cell * LINKS + START], tree.parts.links[cell * LINKS + END]):
                far = field_at(tree.cells, at, tree.parts.x[i], tree.parts.y[i])
                tree.ax[i] += far[1]
                tree.ay[i] += far[2]
                bodies.ax[tree.parts.row[i]] = tree.ax[i]
                bodies.ay[tree.parts.row[i]] = tree.ay[i]
