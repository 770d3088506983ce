"""Chooses the cheapest way to find a step's contacts. The choice never changes what is found.

A crowd borrows the partition that gravity has made. Other scenes keep a list of near pairs. Where bodies swerve or
merge too often for lists to pay, a small scene is sifted for a spell.
"""

from typing import Final

from ..bodies import Bodies
from ..gravity.kdtree import Partition
from .contacts import CREDIT, SERVED, SOLIDS, SPELL, TOUCHED, Contacts, try_pair, try_swept_boxes
from .merge import flatten
from .neighbour_list import list_holds, rebuild_list, try_list
from .sieve import MOST_SIFTED, band_shift, lay_grid, next_suspect, ring_size, separation, sift
from .swept_boxes import NOWHERE, SWEPT_BOX, clearance, set_swept_box

LONGEST_SPELL: Final = 1000  # Steps.


def try_crowd(bodies: Bodies, contacts: Contacts, everyone: Partition, dt: float) -> None:
    for place in range(bodies.count):
        body = everyone.row[place]
        across, up = dt * bodies.vx[body], dt * bodies.vy[body]
        x, y = bodies.x[body] - across, bodies.y[body] - up
        half_width = clearance(bodies.radius[body], x, y, across, up) if bodies.radius[body] != 0.0 else NOWHERE
        set_swept_box(contacts.index.boxes, place * SWEPT_BOX, x, y, across, up, half_width)
    try_swept_boxes(bodies, contacts, everyone, dt)


def try_band(bodies: Bodies, contacts: Contacts, i: int, start: int, end: int, dt: float) -> None:
    size = ring_size(bodies.count)
    for place in range(start, end):
        if separation(contacts.sieve.boxes, i, place) >= 0:
            j = place if place < size else place - size
            if j < bodies.count and j != i and bodies.radius[i] != 0.0 and bodies.radius[j] != 0.0:
                try_pair(bodies, contacts, i, j, dt)


def try_sifted(bodies: Bodies, contacts: Contacts, dt: float) -> None:
    """Where the grid is too coarse to tell the bodies apart, that ends the spell."""
    sift(bodies, contacts.sieve, dt)
    width = 1 << band_shift(ring_size(bodies.count))
    tried = 0
    i = next_suspect(contacts.sieve, 0)
    while i < bodies.count:
        bands, start = ~int(contacts.sieve.clear[i]), i + 1
        while bands:
            if bands & 1:
                try_band(bodies, contacts, i, start, start + width, dt)
                tried += 1
            bands, start = bands >> 1, start + width
        i = next_suspect(contacts.sieve, i + 1)
    contacts.counts[SPELL] = contacts.counts[SPELL] - 1 if tried < bodies.count + 4 else -LONGEST_SPELL


def steps_to_pay(count: int, solids: int) -> int:
    """How long a list must last to cost less than sifting. The numbers are fitted to timings in the browser."""
    return min(2600 * solids // (count * (count + 80)), 3 * solids // 2)


def prefers_sifting(bodies: Bodies, contacts: Contacts) -> bool:
    """Asked when no list serves. The last one is weighed, and may begin a spell."""
    served, spell = int(contacts.counts[SERVED]), int(contacts.counts[SPELL])
    if bodies.count > MOST_SIFTED:
        contacts.counts[SPELL] = 0
    elif spell < 0:
        contacts.counts[SPELL] = min(0, spell + served)
    elif served:
        paying = steps_to_pay(bodies.count, int(contacts.counts[SOLIDS]))
        contacts.counts[CREDIT] = min(contacts.counts[CREDIT] + served - paying, 3 * paying)
        if contacts.counts[CREDIT] < -paying:
            lay_grid(contacts.sieve, contacts.parts)
            contacts.counts[SPELL], contacts.counts[CREDIT], contacts.counts[SERVED] = LONGEST_SPELL, 0, 0
            contacts.listed_dt[0] = 0.0
    return bool(contacts.counts[SPELL] > 0)


def find_contacts(bodies: Bodies, contacts: Contacts, everyone: Partition, tree_built: bool, dt: float) -> bool:
    """Join touching bodies in their `group`, and return whether any touched.

    If `tree_built`, gravity has sorted `everyone`. Any sorting of all the bodies gives the same answer.
    """
    if contacts.counts[SOLIDS] < 2:
        return False
    if tree_built and 2 * contacts.counts[SOLIDS] > bodies.count:
        try_crowd(bodies, contacts, everyone, dt)
    elif list_holds(bodies, contacts, dt):
        try_list(bodies, contacts, dt)
    elif prefers_sifting(bodies, contacts):
        try_sifted(bodies, contacts, dt)
    else:
        rebuild_list(bodies, contacts, dt)
    if contacts.counts[TOUCHED]:
        flatten(contacts.index.group, bodies.count)
    return bool(contacts.counts[TOUCHED])
