"""Chooses the cheapest way to find a step's contacts. The choice never changes what is found.

A crowd borrows the partition that gravity has made. Other scenes keep a list of near pairs.
"""

from ..bodies import Bodies
from ..gravity.kdtree import Partition
from .contacts import SOLIDS, TOUCHED, Contacts, try_swept_boxes
from .merge import flatten
from .neighbour_list import list_holds, rebuild_list, try_list
from .swept_boxes import NOWHERE, SWEPT_BOX, clearance, set_swept_box


def try_crowd(bodies: Bodies, contacts: Contacts, everyone: Partition, dt: float) -> None:
    for place in range(bodies.count):
        body = everyone.row[place]
        travel = dt * bodies.velocity[body]
        start = bodies.position[body] - travel
        half_width = clearance(bodies.radius[body], start, travel) if bodies.radius[body] != 0.0 else NOWHERE
        set_swept_box(contacts.index.boxes, place * SWEPT_BOX, start, travel, half_width)
    try_swept_boxes(bodies, contacts, everyone, dt)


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
    else:
        rebuild_list(bodies, contacts, dt)
    if contacts.counts[TOUCHED]:
        flatten(contacts.index.group, bodies.count)
    return bool(contacts.counts[TOUCHED])
