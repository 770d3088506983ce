"""Halves a set of points again and again, until each cell holds only a few neighbours."""

from dataclasses import dataclass
from typing import Final

from ..axes import AXES
from ..types import Ints
from ..vectors import Interleaved, Vector, Vectors, dot, highest, lowest

LEAF_BODIES: Final = 14

# Places in a cell's links. Its points are START to END of the sorted columns; its children are CHILD and CHILD + 1.
START: Final = 0
END: Final = 1
CHILD: Final = 2
LINKS: Final = 3

# Places in a cell's box.
LOW: Final = 0
HIGH: Final = 1
CORNERS: Final = 2


@dataclass(frozen=True)
class Partition:
    """The columns are sorted so that each cell's points lie together. There are fewer than two cells to a point."""

    row: Ints
    position: Vectors
    count: Ints  # One number: where the cells of the latest tree end. Children come after their parent.
    links: Ints
    boxes: Interleaved
    stack: Ints  # Scratch for a walk over pairs of cells.


def push(stack: Ints, top: int, a: int, b: int) -> int:
    stack[top] = a
    stack[top + 1] = b
    return top + 2


def fit_box(parts: Partition, cell: int) -> None:
    start = int(parts.links[cell * LINKS + START])
    low = high = parts.position[start]
    for i in range(start, parts.links[cell * LINKS + END]):
        low = lowest(low, parts.position[i])
        high = highest(high, parts.position[i])
    parts.boxes[cell * CORNERS + LOW] = low
    parts.boxes[cell * CORNERS + HIGH] = high


def sort_about(parts: Partition, start: int, end: int, across: Vector, cut: float) -> int:
    """Move the points below the cut to the front. Each is swapped either way: a branch would be a coin toss."""
    middle = start
    for i in range(start, end):
        point = parts.position[i]
        row = parts.row[i]
        parts.position[i] = parts.position[middle]
        parts.row[i] = parts.row[middle]
        parts.position[middle] = point
        parts.row[middle] = row
        middle += int(dot(point, across) < cut)
    return middle


def halve(parts: Partition, cell: int, child: int) -> int:
    """Cut a cell's box across its longest side, hand the halves to two children, and return where their points part."""
    low = parts.boxes[cell * CORNERS + LOW]
    high = parts.boxes[cell * CORNERS + HIGH]
    longest = 0
    length = high[0] - low[0]
    for axis in AXES:
        if high[axis] - low[axis] > length:
            longest, length = axis, high[axis] - low[axis]
    across = Vector(float(axis == longest) for axis in AXES)
    cut = 0.5 * dot(low + high, across)
    parts.boxes[child * CORNERS + LOW] = low
    parts.boxes[child * CORNERS + HIGH] = Vector(cut if axis == longest else high[axis] for axis in AXES)
    parts.boxes[(child + 1) * CORNERS + LOW] = Vector(cut if axis == longest else low[axis] for axis in AXES)
    parts.boxes[(child + 1) * CORNERS + HIGH] = high
    return sort_about(parts, int(parts.links[cell * LINKS + START]), int(parts.links[cell * LINKS + END]), across, cut)


def divide(parts: Partition, first: int, last: int) -> None:
    """Sort the places from `first` to before `last` into a tree. Its root is cell 2 × first, so trees can stack."""
    cell = 2 * first
    parts.links[cell * LINKS + START] = first
    parts.links[cell * LINKS + END] = last
    fit_box(parts, cell)
    count = cell + 1
    while cell < count:
        start = int(parts.links[cell * LINKS + START])
        end = int(parts.links[cell * LINKS + END])
        parts.links[cell * LINKS + CHILD] = 0
        if end - start > LEAF_BODIES:
            middle = halve(parts, cell, count)
            if not start < middle < end:
                fit_box(parts, cell)
                middle = halve(parts, cell, count)
            if not start < middle < end:  # All on one spot.
                middle = (start + end) // 2
            parts.links[cell * LINKS + CHILD] = count
            parts.links[count * LINKS + START] = start
            parts.links[count * LINKS + END] = parts.links[(count + 1) * LINKS + START] = middle
            parts.links[(count + 1) * LINKS + END] = end
            count += 2
        cell += 1
    parts.count[0] = count
