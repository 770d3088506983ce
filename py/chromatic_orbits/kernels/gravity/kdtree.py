"""Halves a set of points again and again, until each cell holds only a few neighbours."""

from dataclasses import dataclass
from typing import Final

from ..types import Floats, Ints

LEAF_BODIES: Final = 14

# Places in a cell's links. Its points are START to END of the sorted columns; its children are CHILD and CHILD + 1.
START: Final = 0
END: Final = 1
CHILD: Final = 2
LINKS: Final = 3

# Places in a cell's box: low x and y, then high x and y.
LOW: Final = 0
HIGH: Final = 2
SIDES: Final = 4


@dataclass(frozen=True)
class Partition:
    """The columns are sorted so that each cell's points lie together. There are fewer than two cells to a point."""

    row: Ints
    x: Floats
    y: Floats
    count: Ints  # One number: how many cells there are. Children come after their parent.
    links: Ints
    boxes: Floats
    stack: Ints  # Scratch for a walk over pairs of cells.


def push(stack: Ints, top: int, a: int, b: int) -> int:
    stack[top] = a
    stack[top + 1] = b
    return top + 2


def fit_box(parts: Partition, cell: int) -> None:
    start = int(parts.links[cell * LINKS + START])
    left = right = parts.x[start]
    bottom = top = parts.y[start]
    for i in range(start, parts.links[cell * LINKS + END]):
        left = min(left, parts.x[i])
        right = max(right, parts.x[i])
        bottom = min(bottom, parts.y[i])
        top = max(top, parts.y[i])
    at = cell * SIDES
    parts.boxes[at + LOW] = left
    parts.boxes[at + LOW + 1] = bottom
    parts.boxes[at + HIGH] = right
    parts.boxes[at + HIGH + 1] = top


def sort_about(key: Floats, other: Floats, row: Ints, start: int, end: int, cut: float) -> int:
    """Move the points below the cut to the front. Each is swapped either way: a branch would be a coin toss."""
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


def halve(parts: Partition, cell: int, child: int) -> int:
    """Cut a cell's box across its longer side, hand the halves to two children, and return where their points part."""
    at = cell * SIDES
    start = int(parts.links[cell * LINKS + START])
    end = int(parts.links[cell * LINKS + END])
    axis = int(parts.boxes[at + HIGH + 1] - parts.boxes[at + LOW + 1] > parts.boxes[at + HIGH] - parts.boxes[at + LOW])
    cut = 0.5 * (parts.boxes[at + LOW + axis] + parts.boxes[at + HIGH + axis])
    for side in range(SIDES):
        parts.boxes[child * SIDES + side] = parts.boxes[(child + 1) * SIDES + side] = parts.boxes[at + side]
    parts.boxes[child * SIDES + HIGH + axis] = parts.boxes[(child + 1) * SIDES + LOW + axis] = cut
    if axis:
        return sort_about(parts.y, parts.x, parts.row, start, end, cut)
    return sort_about(parts.x, parts.y, parts.row, start, end, cut)


def divide(parts: Partition, n: int) -> None:
    """Sort the first n places of row, x and y into cells."""
    parts.links[START] = 0
    parts.links[END] = n
    fit_box(parts, 0)
    count = 1
    cell = 0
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
