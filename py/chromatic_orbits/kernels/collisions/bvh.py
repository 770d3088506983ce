"""The spatial index of every integrator: it finds the swept boxes that may meet, in a partition of their bodies."""

from dataclasses import dataclass
from typing import Final

from ..bodies import Bodies
from ..gravity.kdtree import CHILD, END, LEAF_BODIES, LINKS, START, Partition, push
from ..types import Floats, Ints
from ..vectors import Interleaved
from .merge import joined
from .swept_boxes import SWEPT_BOX, enclose, may_meet

BATCH: Final = 64  # Pairs. Two more leaves can add to it.
MOST_FOUND: Final = BATCH + LEAF_BODIES * LEAF_BODIES

# Places in `Index.progress`.
CELL: Final = 0
TOP: Final = 1  # Of the partition's stack, which holds the pairs of cells still to compare inside that cell.
ROOT: Final = 2


@dataclass(frozen=True)
class Index:
    boxes: Interleaved  # For each place in a partition, then for each of its cells.
    group: Ints  # By row. Each starts as its own.
    united: Ints  # By cell: a body whose group holds all of its solids, or −1. So a heap costs no more than a crowd.
    found: Ints  # Two rows a pair.
    progress: Ints


def list_solids(bodies: Bodies, parts: Partition) -> int:
    """Give each body with a radius a place, and return how many they are."""
    solids = 0
    for body in range(bodies.count):
        if bodies.radius[body] != 0.0:
            parts.row[solids] = body
            parts.position[solids] = bodies.position[body]
            solids += 1
    return solids


def find_among(index: Index, parts: Partition, place: int, start: int, end: int, found: int) -> int:
    for other in range(start, end):
        if may_meet(index.boxes, place * SWEPT_BOX, other * SWEPT_BOX):
            index.found[2 * found], index.found[2 * found + 1] = parts.row[place], parts.row[other]
            found += 1
    return found


def find_across(index: Index, parts: Partition, a: int, b: int, found: int) -> int:
    """The pairs across two leaves."""
    start, end = int(parts.links[b * LINKS + START]), int(parts.links[b * LINKS + END])
    whole = (len(parts.row) + b) * SWEPT_BOX
    for place in range(parts.links[a * LINKS + START], parts.links[a * LINKS + END]):
        if may_meet(index.boxes, place * SWEPT_BOX, whole):
            found = find_among(index, parts, place, start, end, found)
    return found


def as_one(index: Index, a: int, b: int) -> bool:
    first, second = int(index.united[a]), int(index.united[b])
    return first >= 0 and second >= 0 and joined(index.group, first, second)


def group_of(index: Index, parts: Partition, radius: Floats, cell: int) -> int:
    """What `united` says of a cell, once all the pairs inside it are tried."""
    child = int(parts.links[cell * LINKS + CHILD])
    if child:
        return int(index.united[child]) if as_one(index, child, child + 1) else -1
    member = -1
    for place in range(parts.links[cell * LINKS + START], parts.links[cell * LINKS + END]):
        body = int(parts.row[place])
        if radius[body] != 0.0:
            if member >= 0 and not joined(index.group, member, body):
                return -1
            member = body
    return member


def begin_sweep(index: Index, parts: Partition, root: int) -> None:
    """Call it once each place has its swept box."""
    index.progress[CELL] = parts.count[0]
    index.progress[TOP] = 0
    index.progress[ROOT] = root


def next_pairs(index: Index, parts: Partition, radius: Floats) -> int:
    """Put some pairs that may meet in `found`, and return how many: 0 at the end. Join those that touch, and ask on."""
    places = len(parts.row)
    cell, top = int(index.progress[CELL]), int(index.progress[TOP])
    found = 0
    while found < BATCH:
        if top:
            top -= 2
            a, b = int(parts.stack[top]), int(parts.stack[top + 1])
            if may_meet(index.boxes, (places + a) * SWEPT_BOX, (places + b) * SWEPT_BOX) and not as_one(index, a, b):
                if a > b:  # The earlier cell is nearer the root, and so is split first.
                    a, b = b, a
                if parts.links[a * LINKS + CHILD] == 0:
                    a, b = b, a
                child = int(parts.links[a * LINKS + CHILD])
                if child:
                    top = push(parts.stack, push(parts.stack, top, child + 1, b), child, b)
                else:
                    found = find_across(index, parts, a, b, found)
        elif found or cell == index.progress[ROOT]:
            break
        else:
            if cell < parts.count[0]:
                index.united[cell] = group_of(index, parts, radius, cell)
            cell -= 1
            child = int(parts.links[cell * LINKS + CHILD])
            if child:
                enclose(index.boxes, (places + cell) * SWEPT_BOX, (places + child) * SWEPT_BOX, 2)
                top = push(parts.stack, 0, child, child + 1)
            else:
                start, end = int(parts.links[cell * LINKS + START]), int(parts.links[cell * LINKS + END])
                enclose(index.boxes, (places + cell) * SWEPT_BOX, start * SWEPT_BOX, end - start)
                for place in range(start + 1, end):
                    found = find_among(index, parts, place, start, place, found)
    index.progress[CELL], index.progress[TOP] = cell, top
    return found
