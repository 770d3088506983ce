"""Kernels allocate nothing, so their working memory is made here."""

import numpy as np

from ..kernels.collisions import contacts
from ..kernels.collisions.bvh import MOST_FOUND, Index
from ..kernels.collisions.neighbour_list import PATH
from ..kernels.collisions.swept_boxes import SWEPT_BOX
from ..kernels.gravity import cells, methods
from ..kernels.gravity.direct import Ring
from ..kernels.gravity.direct_f32 import Ring32
from ..kernels.gravity.kdtree import LINKS, SIDES, Partition
from ..kernels.gravity.multipoles import NUMBERS
from ..kernels.gravity.sources import MOST_HEAVIES, Law, Sources


def field_for(capacity: int, asked: int, law: Law) -> methods.Field:
    sources = Sources(np.zeros(2, np.int32), np.zeros(MOST_HEAVIES, np.int32), *np.empty((2, capacity + 1)))
    in_float32 = min(capacity, methods.TREE_FROM) if asked == methods.AUTO else 0
    in_tree = capacity if asked == methods.TREE or (asked == methods.AUTO and capacity >= methods.TREE_FROM) else 0
    gm, ax, ay = np.zeros((3, in_tree))
    tree = cells.Tree(partition_for(in_tree), gm, ax, ay, np.empty(2 * in_tree * NUMBERS), np.array([1.0, 1.0, 0.0]))
    ring32 = Ring32(*np.zeros((8, 4 * in_float32 + 16), np.float32))
    return methods.Field(asked, law, sources, Ring(*np.empty((5, 2 * capacity))), ring32, tree)


def contacts_for(capacity: int, room: int, pullers_only: bool) -> contacts.Contacts:
    """For so many bodies, of which `room` are searched."""
    counts, pairs = np.zeros(contacts.COUNTS, np.int32), np.empty(8 * room, np.int32)
    index, parts, paths = index_for(capacity, room), partition_for(room), np.empty(room * PATH)
    return contacts.Contacts(pullers_only, counts, np.zeros(1), index, parts, paths, pairs)


def index_for(capacity: int, room: int) -> Index:
    group, united, found, progress = (np.empty(size, np.int32) for size in (capacity, 2 * room, 2 * MOST_FOUND, 2))
    return Index(np.empty(3 * room * SWEPT_BOX), group, united, found, progress)


def partition_for(points: int) -> Partition:
    row, count, links, stack = (np.empty(size, np.int32) for size in (points, 1, 2 * points * LINKS, 8 * points))
    return Partition(row, np.zeros(points), np.zeros(points), count, links, np.empty(2 * points * SIDES), stack)
