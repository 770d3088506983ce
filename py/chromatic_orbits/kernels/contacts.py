"""Which bodies touched during a step, swept along it so that nothing tunnels.

Each solid body gets a box that it should stay in for some steps, and a hashed grid lists the boxes that overlap. Until
a body leaves its box, a step tests only those pairs. The index changes what a step costs, never what it finds.
"""

from dataclasses import dataclass
from math import sqrt
from typing import Final

from .bodies import Bodies
from .groups import flatten, join, joined
from .types import Floats, Ints

# Places in `Contacts.counts`.
SOLIDS: Final = 0
PAIRS: Final = 1  # Or STALE.
HORIZON: Final = 2  # The steps that the boxes allow for.
TOUCHED: Final = 3
SERVED: Final = 4  # The steps that the list has served since it was made.
CROWDED: Final = 5  # Whether many boxes overlapped last time, so that smaller cells would pay.
COUNTS: Final = 6

STALE: Final = -1
LONGEST_HORIZON: Final = 64
GIANTS: Final = 16  # At most so many outsize boxes stay out of the grid, whose cells they would bloat.
LARGEST_BOX: Final = 1e100
ROUNDING: Final = 1e-14  # Boxes are this much too large, so that rounding never hides a contact.
ENTRY: Final = 3
ENTRIES_PER_BODY: Final = 7  # With cells of at least twice the boxes' RMS size, they cover fewer on average.
GRID_EDGE: Final = 1e9  # Cell numbers fit 32 bits.
ROW_STRIDE: Final = 40503  # 2¹⁶ over the golden ratio, which spreads rows evenly over the slots.


@dataclass(frozen=True)
class Contacts:
    pullers_only: bool  # Whether two bodies that do not pull pass through each other.
    counts: Ints
    solid: Ints  # The rows with a radius. Empty when collisions are off.
    group: Ints
    boxes: Floats  # By place in `solid`: the centre's x and y, then half the width and half the height.
    pairs: Ints
    heads: Ints  # The latest entry in each slot of the grid. Its length is a power of two.
    # Each is a place in `solid`, the entry before it in the slot, and the first of those outside its own group.
    # The last lets a body skip a group that it has joined, so that a heap of overlapping bodies costs no more.
    entries: Ints


def list_solids(bodies: Bodies, contacts: Contacts, order: Ints, ordered: bool) -> None:
    """Start afresh, after bodies changed. An order that keeps neighbours together keeps the grid in the cache."""
    solids = 0
    for k in range(len(bodies.x) if len(contacts.solid) else 0):
        contacts.group[k] = k
        body = int(order[k]) if ordered else k
        if bodies.radius[body] != 0.0:
            contacts.solid[solids] = body
            solids += 1
    contacts.counts[SOLIDS] = solids
    contacts.counts[PAIRS] = STALE
    contacts.counts[TOUCHED] = 0


def may_touch(bodies: Bodies, pullers_only: bool, i: int, j: int) -> bool:
    return bool(not pullers_only or bodies.gm[i] != 0.0 or bodies.gm[j] != 0.0)


def try_pair(bodies: Bodies, contacts: Contacts, i: int, j: int, dt: float) -> None:
    """Join two bodies if they came within reach on the straight drift that has just ended."""
    dx = bodies.x[j] - bodies.x[i]
    dy = bodies.y[j] - bodies.y[i]
    moved_x = (bodies.vx[j] - bodies.vx[i]) * dt
    moved_y = (bodies.vy[j] - bodies.vy[i]) * dt
    parting = dx * moved_x + dy * moved_y
    moved2 = moved_x * moved_x + moved_y * moved_y
    reach = bodies.radius[i] + bodies.radius[j]
    if dx * dx + dy * dy > 2.01 * (reach * reach + moved2):  # Farther than reach and drift together, as most are.
        return
    if parting > 0.0:
        back = min(1.0, parting / moved2)
        dx -= back * moved_x
        dy -= back * moved_y
    if dx * dx + dy * dy <= reach * reach and may_touch(bodies, contacts.pullers_only, i, j):
        join(contacts.group, i, j)
        contacts.counts[TOUCHED] = 1


def in_boxes(bodies: Bodies, contacts: Contacts) -> bool:
    for k in range(contacts.counts[SOLIDS]):
        body = contacts.solid[k]
        if abs(bodies.x[body] - contacts.boxes[4 * k]) + bodies.radius[body] > contacts.boxes[4 * k + 2]:
            return False
        if abs(bodies.y[body] - contacts.boxes[4 * k + 1]) + bodies.radius[body] > contacts.boxes[4 * k + 3]:
            return False
    return True


def draw_boxes(bodies: Bodies, contacts: Contacts, dt: float) -> float:
    """Box each body's last step and its likely path ahead, and return the sum of the boxes' sizes."""
    ahead = dt * contacts.counts[HORIZON]
    total = 0.0
    for k in range(contacts.counts[SOLIDS]):
        body = contacts.solid[k]
        x, y, vx, vy = bodies.x[body], bodies.y[body], bodies.vx[body], bodies.vy[body]
        margin = 1.001 * bodies.radius[body] + ROUNDING * (abs(x) + abs(y) + dt * (abs(vx) + abs(vy)))
        if ahead != 0.0:
            margin += 0.25 * ahead * (abs(vx) + abs(vy) + ahead * (abs(bodies.ax[body]) + abs(bodies.ay[body])))
        contacts.boxes[4 * k] = x + 0.5 * (ahead - dt) * vx
        contacts.boxes[4 * k + 1] = y + 0.5 * (ahead - dt) * vy
        contacts.boxes[4 * k + 2] = 0.5 * (ahead + dt) * abs(vx) + margin
        contacts.boxes[4 * k + 3] = 0.5 * (ahead + dt) * abs(vy) + margin
        total += size_of(contacts.boxes, k)
    return total


def size_of(boxes: Floats, k: int) -> float:
    return float(boxes[4 * k + 2] + boxes[4 * k + 3])


def cell_at(boxes: Floats, at: int, side: float, per_length: float) -> int:
    """The column, or with `at` one higher the row, of a box's low side (−1) or high side (1)."""
    return int(max(0.0, min((boxes[at] + side * boxes[at + 2]) * per_length + GRID_EDGE, 2.0 * GRID_EDGE)))


def lowest_shared(boxes: Floats, at: int, other_at: int, per_length: float) -> int:
    return max(cell_at(boxes, at, -1.0, per_length), cell_at(boxes, other_at, -1.0, per_length))


def overlap(boxes: Floats, k: int, other: int) -> bool:
    """With no `min` or `max`: WebAssembly makes a branch of each, and here each would be a coin toss."""
    across = abs(boxes[4 * k] - boxes[4 * other]) <= boxes[4 * k + 2] + boxes[4 * other + 2]
    up = abs(boxes[4 * k + 1] - boxes[4 * other + 1]) <= boxes[4 * k + 3] + boxes[4 * other + 3]
    return int(across) + int(up) == 2


def list_pair(bodies: Bodies, contacts: Contacts, k: int, other: int, dt: float) -> None:
    try_pair(bodies, contacts, int(contacts.solid[other]), int(contacts.solid[k]), dt)
    place = 2 * int(contacts.counts[PAIRS])
    if place < len(contacts.pairs):
        contacts.pairs[place] = contacts.solid[other]
        contacts.pairs[place + 1] = contacts.solid[k]
        contacts.counts[PAIRS] += 1


def meet_in_cell(
    bodies: Bodies, contacts: Contacts, k: int, entry: int, column: int, row: int, per_length: float, dt: float
) -> int:
    """List the boxes from an entry on that overlap box k. Return the first entry not known to be in its group."""
    stranger = entry
    while entry >= 0:
        other = int(contacts.entries[entry])
        following = int(contacts.entries[entry + 1])
        if overlap(contacts.boxes, k, other):
            # Boxes may share many cells; the lowest of them reports the pair.
            left = lowest_shared(contacts.boxes, 4 * k, 4 * other, per_length)
            bottom = lowest_shared(contacts.boxes, 4 * k + 1, 4 * other + 1, per_length)
            if column == left and row == bottom and other != k:
                list_pair(bodies, contacts, k, other, dt)
            if contacts.counts[TOUCHED] and joined(contacts.group, int(contacts.solid[k]), int(contacts.solid[other])):
                following = int(contacts.entries[entry + 2])
                stranger = following if stranger == entry else stranger
        entry = following
    return stranger


def enter_grid(bodies: Bodies, contacts: Contacts, k: int, used: int, per_length: float, dt: float) -> int:
    """Enter a box in each cell that it covers, and return how much of `entries` is now used."""
    left = cell_at(contacts.boxes, 4 * k, -1.0, per_length)
    right = cell_at(contacts.boxes, 4 * k, 1.0, per_length)
    bottom = cell_at(contacts.boxes, 4 * k + 1, -1.0, per_length)
    top = cell_at(contacts.boxes, 4 * k + 1, 1.0, per_length)
    for row in range(bottom, top + 1):
        for column in range(left, right + 1):
            slot = ((column & 0xFFFFFF) + (row & 0x7FFF) * ROW_STRIDE) & (len(contacts.heads) - 1)
            head = int(contacts.heads[slot])
            contacts.entries[used] = k
            contacts.entries[used + 1] = head
            contacts.entries[used + 2] = meet_in_cell(bodies, contacts, k, head, column, row, per_length, dt)
            contacts.heads[slot] = used
            used += ENTRY
    return used


def index_afresh(bodies: Bodies, contacts: Contacts, dt: float) -> None:
    """List and try every pair whose boxes overlap."""
    solids = int(contacts.counts[SOLIDS])
    giant = min(LARGEST_BOX, draw_boxes(bodies, contacts, dt) / min(GIANTS, 1 + solids // 16))
    squares = 1e-300
    for k in range(solids):
        size = size_of(contacts.boxes, k)
        squares += size * size if size <= giant else 0.0
    per_length = (0.5 if contacts.counts[CROWDED] else 0.25) / sqrt(squares / solids)
    for slot in range(len(contacts.heads)):
        contacts.heads[slot] = -1
    contacts.counts[PAIRS] = 0
    used = 0
    for k in range(solids):
        if size_of(contacts.boxes, k) <= giant:
            used = enter_grid(bodies, contacts, k, used, per_length, dt)
        else:
            for other in range(solids):
                if other != k and overlap(contacts.boxes, k, other):
                    list_pair(bodies, contacts, k, other, dt)


def find_contacts(bodies: Bodies, contacts: Contacts, dt: float) -> bool:
    """Join touching bodies in `contacts.group`, where each starts as its own. Return whether any touched."""
    solids = int(contacts.counts[SOLIDS])
    if solids < 2:
        return False
    listed = contacts.counts[PAIRS] != STALE
    if listed and in_boxes(bodies, contacts):
        contacts.counts[SERVED] = min(contacts.counts[SERVED] + 1, LONGEST_HORIZON)
        for k in range(contacts.counts[PAIRS]):
            try_pair(bodies, contacts, int(contacts.pairs[2 * k]), int(contacts.pairs[2 * k + 1]), dt)
    else:
        # Look farther ahead while few boxes overlap, and less far when many do or merges keep spoiling the list.
        horizon = int(contacts.counts[HORIZON])
        if contacts.counts[PAIRS] > solids or not (listed or contacts.counts[SERVED]):
            contacts.counts[HORIZON] = horizon // 2
        elif listed and 4 * contacts.counts[PAIRS] < solids:
            contacts.counts[HORIZON] = min(2 * horizon + 1, LONGEST_HORIZON)
        contacts.counts[SERVED] = 0
        index_afresh(bodies, contacts, dt)
        contacts.counts[CROWDED] = int(2 * contacts.counts[PAIRS] > solids)
        if 2 * contacts.counts[PAIRS] == len(contacts.pairs):  # The list is full, so it may be short of some.
            contacts.counts[PAIRS] = STALE
    if contacts.counts[TOUCHED]:
        flatten(contacts.group, len(bodies.x))
    return bool(contacts.counts[TOUCHED])
