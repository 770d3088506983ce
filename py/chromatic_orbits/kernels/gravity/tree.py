"""Barnes-Hut gravity, walked cell against cell (Dehnen, J. Comput. Phys. 179, 27, 2002).

Two cells that are far apart for their size act on each other once, through a fourth-order expansion. Every action has
its reaction, so momentum is kept, and the cost grows in step with the number of bodies.
"""

from math import sqrt
from typing import Final

from ..axes import AXES
from ..bodies import Bodies
from ..types import registers
from ..vectors import Vector, norm2
from .cells import Tree
from .direct import ONE_SPOT2, well_depth
from .kdtree import CHILD, END, LINKS, START, push
from .multipoles import NUMBERS, REACH, depth_between, exchange, field_at, gap_between, shift_to_child
from .sources import Law

LANES: Final = (0, 1)


def act_near(tree: Tree, a: int, b: int, eps2: float) -> None:
    """Sum two leaves, or one with itself, two bodies at a time. Each SIMD lane keeps a sum of its own."""
    for i in range(tree.parts.links[a * LINKS + START], tree.parts.links[a * LINKS + END]):
        position = tree.parts.position[i]
        gm = tree.gm[i]
        end = i if a == b else int(tree.parts.links[b * LINKS + END])
        total = registers(2)
        for j in range(tree.parts.links[b * LINKS + START], end, 2):
            back = registers(2)
            live = int(j + 1 == end)
            for lane in LANES:
                gap = tree.parts.position[j + lane] - position
                r2 = norm2(gap) + eps2
                pull = tree.live[live + lane] / (r2 * sqrt(r2)) * gap
                total[lane] += tree.gm[j + lane] * pull
                back[lane] = tree.acceleration[j + lane] - gm * pull
            for lane in LANES:
                tree.acceleration[j + lane] = back[lane]
        tree.acceleration[i] += total[0] + total[1]


def depth_near(tree: Tree, a: int, b: int, law: Law) -> float:
    total = 0.0
    for i in range(tree.parts.links[a * LINKS + START], tree.parts.links[a * LINKS + END]):
        for j in range(tree.parts.links[b * LINKS + START], i if a == b else int(tree.parts.links[b * LINKS + END])):
            r2 = norm2(tree.parts.position[j] - tree.parts.position[i]) + law.eps2
            total += tree.gm[i] * tree.gm[j] * well_depth(r2, law)
    return total


def walk(tree: Tree, law: Law, opening: float, for_energy: bool) -> float:
    """Let every pair of bodies act once, near or far. With `for_energy`, return Σ gm gm / r over them instead.

    Cells are far apart when their reaches add up to less than `opening` times their distance.
    """
    depth = 0.0
    top = push(tree.parts.stack, 0, 0, 0)
    while top:
        top -= 2
        a = int(tree.parts.stack[top])
        b = int(tree.parts.stack[top + 1])
        gap = gap_between(tree.cells, a * NUMBERS, b * NUMBERS)
        reach_a = tree.cells[a * NUMBERS + REACH]
        reach_b = tree.cells[b * NUMBERS + REACH]
        child_a = int(tree.parts.links[a * LINKS + CHILD])
        child_b = int(tree.parts.links[b * LINKS + CHILD])
        if (reach_a + reach_b) * (reach_a + reach_b) <= opening * opening * norm2(gap):
            r2 = norm2(gap) + law.eps2
            if a != b and r2 > ONE_SPOT2:
                if for_energy:
                    depth += depth_between(tree.cells, a * NUMBERS, b * NUMBERS, r2)
                else:
                    exchange(tree.cells, a * NUMBERS, b * NUMBERS, r2)
        elif child_a == 0 and child_b == 0:
            if for_energy:
                depth += depth_near(tree, a, b, law)
            else:
                act_near(tree, a, b, law.eps2)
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


def pull_by_tree(bodies: Bodies, law: Law, tree: Tree, opening: float) -> None:
    """Overwrite the accelerations, the tree's too, with the pull of the bodies in a tree whose moments are fresh."""
    walk(tree, law, opening, False)
    for cell in range(tree.parts.count[0]):
        at = cell * NUMBERS
        child = int(tree.parts.links[cell * LINKS + CHILD])
        if child:
            shift_to_child(tree.cells, at, child * NUMBERS)
            shift_to_child(tree.cells, at, (child + 1) * NUMBERS)
        else:
            for i in range(tree.parts.links[cell * LINKS + START], tree.parts.links[cell * LINKS + END]):
                far = field_at(tree.cells, at, tree.parts.position[i])
                tree.acceleration[i] += Vector(far[1 + axis] for axis in AXES)
                bodies.acceleration[tree.parts.row[i]] = tree.acceleration[i]
