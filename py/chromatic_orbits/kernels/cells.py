"""A binary tree of cells over the bodies, each with its moments."""

from dataclasses import dataclass
from math import sqrt
from typing import Final

from .bodies import Bodies
from .multipoles import GM, NUMBERS, REACH, X, Y, add_body, add_child
from .types import Floats, Ints

LEAF_BODIES: Final = 14
FEATHER: Final = 1e-200  # Added to every weight, so that a cell of massless bodies has a centre too.

# Places in a cell's links. Its bodies are START to END of the sorted columns; its children are CHILD and CHILD + 1.
START: Final = 0
END: Final = 1
CHILD: Final = 2
LINKS: Final = 3

# Until a cell is weighed, its first numbers hold a box round its bodies: low x and y, then high x and y.
LOW: Final = 0
HIGH: Final = 2
ZEROED: Final = tuple(range(GM, NUMBERS))


@dataclass(frozen=True)
class Tree:
    """Scratch. The columns are sorted so that each cell's bodies lie together."""

    row: Ints
    x: Floats
    y: Floats
    gm: Floats
    ax: Floats
    ay: Floats
    links: Ints
    cells: Floats
    stack: Ints
    live: Floats  # 1, 1, 0. From its start it keeps both SIMD lanes, and from its middle only the first.


def fit_box(tree: Tree, cell: int) -> None:
    start = int(tree.links[cell * LINKS + START])
    left = right = tree.x[start]
    bottom = top = tree.y[start]
    for i in range(start, tree.links[cell * LINKS + END]):
        left = min(left, tree.x[i])
        right = max(right, tree.x[i])
        bottom = min(bottom, tree.y[i])
        top = max(top, tree.y[i])
    at = cell * NUMBERS
    tree.cells[at + LOW] = left
    tree.cells[at + LOW + 1] = bottom
    tree.cells[at + HIGH] = right
    tree.cells[at + HIGH + 1] = top


def partition(key: Floats, other: Floats, row: Ints, start: int, end: int, cut: float) -> int:
    """Move the bodies below the cut to the front. Each is swapped either way: a branch would be a coin toss."""
    middle = start
    for i in range(start, end):
        own_key = key[i]
        own_other = other[i]
        own_row = row[i]
        key[i] = key[middle]
        other[i] = other[middle]
        row[i] = row[middle]
        key[middle] = own_key
        other[middle] = own_other
        row[middle] = own_row
        middle += int(own_key < cut)
    return middle


def halve(tree: Tree, cell: int, child: int) -> int:
    """Cut a cell's box across its longer side, hand the halves to two children, and return where their bodies part."""
    at = cell * NUMBERS
    start = int(tree.links[cell * LINKS + START])
    end = int(tree.links[cell * LINKS + END])
    axis = int(tree.cells[at + HIGH + 1] - tree.cells[at + LOW + 1] > tree.cells[at + HIGH] - tree.cells[at + LOW])
    cut = 0.5 * (tree.cells[at + LOW + axis] + tree.cells[at + HIGH + axis])
    for side in range(4):
        tree.cells[child * NUMBERS + side] = tree.cells[(child + 1) * NUMBERS + side] = tree.cells[at + side]
    tree.cells[child * NUMBERS + HIGH + axis] = tree.cells[(child + 1) * NUMBERS + LOW + axis] = cut
    if axis:
        return partition(tree.y, tree.x, tree.row, start, end, cut)
    return partition(tree.x, tree.y, tree.row, start, end, cut)


def divide(tree: Tree, n: int) -> int:
    """Split cells until each leaf is small, and return how many there are. Children come after their parent."""
    tree.links[START] = 0
    tree.links[END] = n
    fit_box(tree, 0)
    count = 1
    cell = 0
    while cell < count:
        start = int(tree.links[cell * LINKS + START])
        end = int(tree.links[cell * LINKS + END])
        tree.links[cell * LINKS + CHILD] = 0
        if end - start > LEAF_BODIES:
            middle = halve(tree, cell, count)
            if not start < middle < end:
                fit_box(tree, cell)
                middle = halve(tree, cell, count)
            if not start < middle < end:  # All on one spot.
                middle = (start + end) // 2
            tree.links[cell * LINKS + CHILD] = count
            tree.links[count * LINKS + START] = start
            tree.links[count * LINKS + END] = tree.links[(count + 1) * LINKS + START] = middle
            tree.links[(count + 1) * LINKS + END] = end
            count += 2
        cell += 1
    return count


def centre(tree: Tree, cell: int, x: float, y: float) -> None:
    """Put a cell at its centre of mass, with no moments or field yet."""
    reach2 = 0.0
    for i in range(tree.links[cell * LINKS + START], tree.links[cell * LINKS + END]):
        reach2 = max(reach2, (tree.x[i] - x) * (tree.x[i] - x) + (tree.y[i] - y) * (tree.y[i] - y))
    at = cell * NUMBERS
    tree.cells[at + X] = x
    tree.cells[at + Y] = y
    tree.cells[at + REACH] = sqrt(reach2)
    for place in ZEROED:
        tree.cells[at + place] = 0.0


def weigh_leaf(tree: Tree, cell: int) -> None:
    """Offsets from the first body keep the centre of a stack exact."""
    start = int(tree.links[cell * LINKS + START])
    end = int(tree.links[cell * LINKS + END])
    weight = x = y = 0.0
    for i in range(start, end):
        weight += tree.gm[i] + FEATHER
        x += (tree.gm[i] + FEATHER) * (tree.x[i] - tree.x[start])
        y += (tree.gm[i] + FEATHER) * (tree.y[i] - tree.y[start])
    centre(tree, cell, tree.x[start] + x / weight, tree.y[start] + y / weight)
    for i in range(start, end):
        add_body(tree.cells, cell * NUMBERS, tree.x[i], tree.y[i], tree.gm[i])


def weigh_parent(tree: Tree, cell: int) -> None:
    a = int(tree.links[cell * LINKS + CHILD]) * NUMBERS
    b = a + NUMBERS
    part = (tree.cells[b + GM] + FEATHER) / (tree.cells[a + GM] + tree.cells[b + GM] + 2.0 * FEATHER)
    x = tree.cells[a + X] + part * (tree.cells[b + X] - tree.cells[a + X])
    y = tree.cells[a + Y] + part * (tree.cells[b + Y] - tree.cells[a + Y])
    centre(tree, cell, x, y)
    add_child(tree.cells, cell * NUMBERS, a)
    add_child(tree.cells, cell * NUMBERS, b)


def plant(bodies: Bodies, gm: Floats, tree: Tree) -> int:
    """Build the tree afresh, so that it depends on the present alone, and return the number of cells."""
    n = len(bodies.x)
    for i in range(n):
        tree.row[i] = i
        tree.x[i] = bodies.x[i]
        tree.y[i] = bodies.y[i]
    count = divide(tree, n)
    for i in range(n):
        tree.gm[i] = gm[tree.row[i]]
        tree.ax[i] = 0.0
        tree.ay[i] = 0.0
    for cell in range(count - 1, -1, -1):
        if tree.links[cell * LINKS + CHILD]:
            weigh_parent(tree, cell)
        else:
            weigh_leaf(tree, cell)
    return count
