"""Which bodies touched during a step of leapfrog, swept along it so that nothing tunnels."""

from dataclasses import dataclass
from typing import Final

from ..bodies import Bodies
from ..gravity.kdtree import Partition
from ..types import Floats, Ints
from ..vectors import Interleaved, dot, norm2
from .bvh import Index, begin_sweep, next_pairs
from .merge import join, may_touch, reset_groups

# Places in `Contacts.counts`.
SOLIDS: Final = 0
TOUCHED: Final = 1
PAIRS: Final = 2
PLANNED: Final = 3  # The steps that the list was made for.
SERVED: Final = 4  # The steps that it has served, or 0 if there is none to learn from.
BACKOFF: Final = 5  # The lists still to be made, after one with too many pairs, before any may look farther.
COUNTS: Final = 6


@dataclass(frozen=True)
class Contacts:
    pullers_only: bool  # Whether two bodies that do not pull pass through each other.
    counts: Ints
    listed_dt: Floats  # One number: the step that the list was made for, or 0 if it no longer holds.
    index: Index  # Empty when collisions are off.
    parts: Partition  # Of the rows with a radius.
    paths: Interleaved  # For each place in `parts`: a starting position, and its change in one step.
    leeway: Floats  # How far each may stray from that.
    pairs: Ints


def count_solids(bodies: Bodies, contacts: Contacts) -> None:
    """Start afresh, after bodies changed."""
    rows = min(bodies.count, len(contacts.index.group))
    reset_groups(contacts.index.group, rows)
    solids = 0
    for body in range(rows):
        solids += int(bodies.radius[body] != 0.0)
    contacts.counts[SOLIDS] = solids
    contacts.counts[TOUCHED] = 0
    contacts.listed_dt[0] = 0.0


def try_pair(bodies: Bodies, contacts: Contacts, i: int, j: int, dt: float) -> None:
    """Join two bodies if they came within reach on the straight drift that has just ended."""
    gap = bodies.position[j] - bodies.position[i]
    moved = (bodies.velocity[j] - bodies.velocity[i]) * dt
    reach = bodies.radius[i] + bodies.radius[j]
    if norm2(gap) > 2.01 * (reach * reach + norm2(moved)):  # Farther than reach and drift together, as most are.
        return
    parting = dot(gap, moved)
    if parting > 0.0:
        gap -= min(1.0, parting / norm2(moved)) * moved
    if norm2(gap) <= reach * reach and may_touch(bodies, contacts.pullers_only, i, j):
        join(contacts.index.group, i, j)
        contacts.counts[TOUCHED] = 1


def try_swept_boxes(bodies: Bodies, contacts: Contacts, parts: Partition, dt: float) -> bool:
    """Try and list every pair whose swept boxes may meet. Return whether the list had room for them all."""
    begin_sweep(contacts.index, parts, 0)
    listed = 0
    found = 1
    while found:
        found = next_pairs(contacts.index, parts, bodies.radius)
        for k in range(found):
            i, j = int(contacts.index.found[2 * k]), int(contacts.index.found[2 * k + 1])
            try_pair(bodies, contacts, i, j, dt)
            if 2 * listed < len(contacts.pairs):
                contacts.pairs[2 * listed], contacts.pairs[2 * listed + 1] = i, j
                listed += 1
    contacts.counts[PAIRS] = listed
    return 2 * listed < len(contacts.pairs)
