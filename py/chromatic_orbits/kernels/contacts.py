"""Which bodies touched during a step, swept along it so that nothing tunnels.

Each solid body gets a tube, and a partition of the bodies finds the tubes that may meet. A crowd borrows the partition
that gravity has made. Otherwise the tubes reach some steps ahead, and until a body leaves its own, a step tries only
the pairs listed. The index changes what a step costs, never what it finds.
"""

from dataclasses import dataclass
from typing import Final

from .bodies import Bodies
from .groups import flatten, join, joined
from .partition import CHILD, END, LINKS, START, Partition, divide, push
from .tubes import COURSE, TUBE, clearance, draw_course, draw_tube, enclose, may_meet, on_course
from .types import Floats, Ints

# Places in `Contacts.counts`.
SOLIDS: Final = 0
PAIRS: Final = 1  # Or STALE.
HORIZON: Final = 2  # The steps ahead that the tubes allow for.
TOUCHED: Final = 3
SERVED: Final = 4  # The steps that the list has served since it was made.
COUNTS: Final = 5

STALE: Final = -1
LONGEST_HORIZON: Final = 100


@dataclass(frozen=True)
class Contacts:
    pullers_only: bool  # Whether two bodies that do not pull pass through each other.
    counts: Ints
    listed_dt: Floats  # One number: the step that the list was made for.
    group: Ints  # Empty when collisions are off.
    parts: Partition  # Of the rows with a radius.
    tubes: Floats  # For each place in a partition, then for each of its cells.
    courses: Floats  # For each place in `parts`.
    united: Ints  # By cell: a body whose group holds all of its solids, or −1. So a heap costs no more than a crowd.
    pairs: Ints


def list_solids(bodies: Bodies, contacts: Contacts) -> None:
    """Start afresh, after bodies changed."""
    solids = 0
    for body in range(len(bodies.x) if len(contacts.group) else 0):
        contacts.group[body] = body
        if bodies.radius[body] != 0.0:
            contacts.parts.row[solids] = body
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


def list_pair(bodies: Bodies, contacts: Contacts, i: int, j: int, dt: float) -> None:
    try_pair(bodies, contacts, i, j, dt)
    place = 2 * int(contacts.counts[PAIRS])
    if place < len(contacts.pairs):
        contacts.pairs[place] = i
        contacts.pairs[place + 1] = j
        contacts.counts[PAIRS] += 1


def meet_leaves(bodies: Bodies, contacts: Contacts, parts: Partition, a: int, b: int, dt: float) -> None:
    """List the pairs across two leaves, or within one."""
    cells = int(parts.links[END])
    for i in range(parts.links[a * LINKS + START], parts.links[a * LINKS + END]):
        if a == b or may_meet(contacts.tubes, i * TUBE, (cells + b) * TUBE):
            for j in range(parts.links[b * LINKS + START], i if a == b else int(parts.links[b * LINKS + END])):
                if may_meet(contacts.tubes, i * TUBE, j * TUBE):
                    list_pair(bodies, contacts, int(parts.row[i]), int(parts.row[j]), dt)


def as_one(contacts: Contacts, a: int, b: int) -> bool:
    first, second = int(contacts.united[a]), int(contacts.united[b])
    return first >= 0 and second >= 0 and joined(contacts.group, first, second)


def meet_halves(bodies: Bodies, contacts: Contacts, parts: Partition, child: int, dt: float) -> None:
    """List the pairs across a cell's two children."""
    cells = int(parts.links[END])
    top = push(parts.stack, 0, child, child + 1)
    while top:
        top -= 2
        a = int(parts.stack[top])
        b = int(parts.stack[top + 1])
        if may_meet(contacts.tubes, (cells + a) * TUBE, (cells + b) * TUBE) and not as_one(contacts, a, b):
            if a > b:  # The earlier cell is nearer the root, and so is split first.
                a, b = b, a
            if parts.links[a * LINKS + CHILD] == 0:
                a, b = b, a
            child_a = int(parts.links[a * LINKS + CHILD])
            if child_a:
                top = push(parts.stack, push(parts.stack, top, child_a + 1, b), child_a, b)
            else:
                meet_leaves(bodies, contacts, parts, a, b, dt)


def leaf_group(bodies: Bodies, contacts: Contacts, parts: Partition, cell: int) -> int:
    """What `united` says of a leaf."""
    found = -1
    for k in range(parts.links[cell * LINKS + START], parts.links[cell * LINKS + END]):
        body = int(parts.row[k])
        if bodies.radius[body] != 0.0:
            if found >= 0 and not joined(contacts.group, found, body):
                return -1
            found = body
    return found


def sweep(bodies: Bodies, contacts: Contacts, parts: Partition, dt: float, ahead: float) -> None:
    """List and try every pair whose tubes may meet."""
    cells = int(parts.links[END])  # The cells' tubes come after one for each of the root's bodies.
    for k in range(cells):
        draw_tube(contacts.tubes, k * TUBE, bodies, int(parts.row[k]), dt, ahead)
    contacts.counts[PAIRS] = 0
    for cell in range(parts.count[0] - 1, -1, -1):
        child = int(parts.links[cell * LINKS + CHILD])
        if child:
            enclose(contacts.tubes, (cells + cell) * TUBE, (cells + child) * TUBE, 2)
            meet_halves(bodies, contacts, parts, child, dt)
            contacts.united[cell] = contacts.united[child] if as_one(contacts, child, child + 1) else -1
        else:
            start = int(parts.links[cell * LINKS + START])
            enclose(contacts.tubes, (cells + cell) * TUBE, start * TUBE, parts.links[cell * LINKS + END] - start)
            meet_leaves(bodies, contacts, parts, cell, cell, dt)
            contacts.united[cell] = leaf_group(bodies, contacts, parts, cell)


def list_serves(bodies: Bodies, contacts: Contacts, dt: float) -> bool:
    horizon, served = int(contacts.counts[HORIZON]), int(contacts.counts[SERVED])
    if contacts.counts[PAIRS] == STALE or served >= horizon or dt != contacts.listed_dt[0]:
        return False
    for k in range(contacts.counts[SOLIDS]):
        body = contacts.parts.row[k]
        if not on_course(contacts.courses, k * COURSE, bodies.x[body], bodies.y[body], served + 2.0):
            return False
    return True


def list_afresh(bodies: Bodies, contacts: Contacts, dt: float) -> None:
    """Look farther ahead while lists last and stay short, and less far when they do not."""
    solids, horizon = int(contacts.counts[SOLIDS]), int(contacts.counts[HORIZON])
    if contacts.counts[PAIRS] > 2 * solids or 2 * contacts.counts[SERVED] < horizon:
        horizon = 2 * horizon // 3
    elif contacts.counts[SERVED] == horizon and 0 <= contacts.counts[PAIRS] <= solids:
        horizon = min(horizon + horizon // 2 + 1, LONGEST_HORIZON)
    contacts.counts[HORIZON] = horizon
    contacts.counts[SERVED] = 0
    contacts.listed_dt[0] = dt
    for k in range(solids):
        contacts.parts.x[k] = bodies.x[contacts.parts.row[k]]
        contacts.parts.y[k] = bodies.y[contacts.parts.row[k]]
    divide(contacts.parts, solids)
    sweep(bodies, contacts, contacts.parts, dt, horizon * dt)
    for k in range(solids if horizon else 0):
        need = clearance(bodies, int(contacts.parts.row[k]))
        draw_course(contacts.courses, k * COURSE, contacts.tubes, k * TUBE, horizon + 1, need)
    if 2 * contacts.counts[PAIRS] == len(contacts.pairs):  # The list is full, so it may be short of some.
        contacts.counts[PAIRS] = STALE


def find_contacts(bodies: Bodies, contacts: Contacts, everyone: Partition, planted: bool, dt: float) -> bool:
    """Join touching bodies in `contacts.group`, where each starts as its own. Return whether any touched.

    If `planted`, gravity has sorted `everyone`. Any sorting of all the bodies gives the same answer.
    """
    if contacts.counts[SOLIDS] < 2:
        return False
    if planted and 2 * contacts.counts[SOLIDS] > len(bodies.x):
        sweep(bodies, contacts, everyone, dt, 0.0)
    elif list_serves(bodies, contacts, dt):
        contacts.counts[SERVED] += 1
        for k in range(contacts.counts[PAIRS]):
            try_pair(bodies, contacts, int(contacts.pairs[2 * k]), int(contacts.pairs[2 * k + 1]), dt)
    else:
        list_afresh(bodies, contacts, dt)
    if contacts.counts[TOUCHED]:
        flatten(contacts.group, len(bodies.x))
    return bool(contacts.counts[TOUCHED])
