"""A binary tree of cells over the bodies, each with its moments."""

from dataclasses import dataclass
from math import sqrt
from typing import Final

from ..bodies import Bodies
from ..types import Floats
from .kdtree import CHILD, END, LINKS, START, Partition, divide
from .multipoles import GM, NUMBERS, REACH, X, Y, add_body, add_child

TINY_WEIGHT: Final = 1e-200  # Added to every weight, so that a cell of massless bodies has a centre too.
ZEROED: Final = tuple(range(GM, NUMBERS))


@dataclass(frozen=True)
class Tree:
    """Scratch. The columns are in the partition's order."""

    parts: Partition
    gm: Floats
    ax: Floats
    ay: Floats
    cells: Floats
    live: Floats  # 1, 1, 0. From its start it keeps both SIMD lanes, and from its middle only the first.


def centre(tree: Tree, cell: int, x: float, y: float, reach: float) -> None:
    """Put a cell at its centre of mass, with no moments or field yet."""
    at = cell * NUMBERS
    tree.cells[at + X] = x
    tree.cells[at + Y] = y
    tree.cells[at + REACH] = reach
    for place in ZEROED:
        tree.cells[at + place] = 0.0


def leaf_moments(tree: Tree, cell: int) -> None:
    """Offsets from the first body keep the centre of a stack exact."""
    start = int(tree.parts.links[cell * LINKS + START])
    end = int(tree.parts.links[cell * LINKS + END])
    weight = x = y = 0.0
    for i in range(start, end):
        weight += tree.gm[i] + TINY_WEIGHT
        x += (tree.gm[i] + TINY_WEIGHT) * (tree.parts.x[i] - tree.parts.x[start])
        y += (tree.gm[i] + TINY_WEIGHT) * (tree.parts.y[i] - tree.parts.y[start])
    x = tree.parts.x[start] + x / weight
    y = tree.parts.y[start] + y / weight
    reach2 = 0.0
    for i in range(start, end):
        reach2 = max(
            reach2, (tree.parts.x[i] - x) * (tree.parts.x[i] - x) + (tree.parts.y[i] - y) * (tree.parts.y[i] - y)
        )
    centre(tree, cell, x, y, sqrt(reach2))
    for i in range(start, end):
        add_body(tree.cells, cell * NUMBERS, tree.parts.x[i], tree.parts.y[i], tree.gm[i])


def parent_moments(tree: Tree, cell: int) -> None:
    a = int(tree.parts.links[cell * LINKS + CHILD]) * NUMBERS
    b = a + NUMBERS
    part = (tree.cells[b + GM] + TINY_WEIGHT) / (tree.cells[a + GM] + tree.cells[b + GM] + 2.0 * TINY_WEIGHT)
    dx = tree.cells[b + X] - tree.cells[a + X]
    dy = tree.cells[b + Y] - tree.cells[a + Y]
    apart = sqrt(dx * dx + dy * dy)
    reach = max(tree.cells[a + REACH] + part * apart, tree.cells[b + REACH] + (1.0 - part) * apart)
    centre(tree, cell, tree.cells[a + X] + part * dx, tree.cells[a + Y] + part * dy, reach)
    add_child(tree.cells, cell * NUMBERS, a)
    add_child(tree.cells, cell * NUMBERS, b)


def build_tree(bodies: Bodies, tree: Tree) -> None:
    """Sort the bodies afresh, so that the tree depends on the present alone."""
    for i in range(bodies.count):
        tree.parts.row[i] = i
        tree.parts.x[i] = bodies.x[i]
        tree.parts.y[i] = bodies.y[i]
    divide(tree.parts, bodies.count)


def compute_moments(tree: Tree, gm: Floats) -> None:
    """Give each cell its moments, and no field yet."""
    for i in range(tree.parts.links[END]):
        tree.gm[i] = gm[tree.parts.row[i]]
        tree.ax[i] = 0.0
        tree.ay[i] = 0.0
    for cell in range(tree.parts.count[0] - 1, -1, -1):
        if tree.parts.links[cell * LINKS + CHILD]:
            parent_moments(tree, cell)
        else:
            leaf_moments(tree, cell)
