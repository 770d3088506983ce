"""A binary tree of cells over the bodies, each with its moments."""

from dataclasses import dataclass
from math import sqrt
from typing import Final

from ..axes import AXES
from ..bodies import Bodies
from ..types import Floats
from ..vectors import ZERO, Vector, Vectors, norm2
from .kdtree import CHILD, END, LINKS, START, Partition, divide
from .multipoles import GM, NUMBERS, REACH, add_body, add_child, centre_of

TINY_WEIGHT: Final = 1e-200  # Added to every weight, so that a cell of massless bodies has a centre too.
ZEROED: Final = tuple(range(GM, NUMBERS))


@dataclass(frozen=True)
class Tree:
    """Scratch. The columns are in the partition's order."""

    parts: Partition
    gm: Floats
    acceleration: Vectors
    cells: Floats
    live: Floats  # 1, 1, 0. From its start it keeps both SIMD lanes, and from its middle only the first.


def place_cell(tree: Tree, cell: int, centre: Vector, reach: float) -> None:
    """Put a cell at its centre of mass, with no moments or field yet."""
    at = cell * NUMBERS
    for axis in AXES:
        tree.cells[at + axis] = centre[axis]
    tree.cells[at + REACH] = reach
    for place in ZEROED:
        tree.cells[at + place] = 0.0


def leaf_moments(tree: Tree, cell: int) -> None:
    """Offsets from the first body keep the centre of a stack exact."""
    start = int(tree.parts.links[cell * LINKS + START])
    end = int(tree.parts.links[cell * LINKS + END])
    weight = 0.0
    moment = ZERO
    for i in range(start, end):
        weight += tree.gm[i] + TINY_WEIGHT
        moment += (tree.gm[i] + TINY_WEIGHT) * (tree.parts.position[i] - tree.parts.position[start])
    centre = tree.parts.position[start] + moment / weight
    reach2 = 0.0
    for i in range(start, end):
        reach2 = max(reach2, norm2(tree.parts.position[i] - centre))
    place_cell(tree, cell, centre, sqrt(reach2))
    for i in range(start, end):
        add_body(tree.cells, cell * NUMBERS, tree.parts.position[i], tree.gm[i])


def parent_moments(tree: Tree, cell: int) -> None:
    a = int(tree.parts.links[cell * LINKS + CHILD]) * NUMBERS
    b = a + NUMBERS
    part = (tree.cells[b + GM] + TINY_WEIGHT) / (tree.cells[a + GM] + tree.cells[b + GM] + 2.0 * TINY_WEIGHT)
    first = centre_of(tree.cells, a)
    second = centre_of(tree.cells, b)
    apart = sqrt(norm2(second - first))
    reach = max(tree.cells[a + REACH] + part * apart, tree.cells[b + REACH] + (1.0 - part) * apart)
    place_cell(tree, cell, first + part * (second - first), reach)
    add_child(tree.cells, cell * NUMBERS, a)
    add_child(tree.cells, cell * NUMBERS, b)


def build_tree(bodies: Bodies, tree: Tree) -> None:
    """Sort the bodies afresh, so that the tree depends on the present alone."""
    for i in range(bodies.count):
        tree.parts.row[i] = i
        tree.parts.position[i] = bodies.position[i]
    divide(tree.parts, 0, bodies.count)


def compute_moments(tree: Tree, gm: Floats) -> None:
    """Give each cell its moments, and no field yet."""
    for i in range(tree.parts.links[END]):
        tree.gm[i] = gm[tree.parts.row[i]]
        tree.acceleration[i] = ZERO
    for cell in range(tree.parts.count[0] - 1, -1, -1):
        if tree.parts.links[cell * LINKS + CHILD]:
            parent_moments(tree, cell)
        else:
            leaf_moments(tree, cell)
