"""Kernels allocate nothing, so their working memory is made here."""

import numpy as np

from .. import backend
from ..kernels.collisions import contacts
from ..kernels.collisions.bvh import MOST_FOUND, Index
from ..kernels.collisions.swept_boxes import SWEPT_BOX
from ..kernels.gravity import cells, methods, multipoles
from ..kernels.gravity.direct import Ring
from ..kernels.gravity.direct_f32 import Ring32
from ..kernels.gravity.kdtree import CORNERS, LINKS, Partition
from ..kernels.gravity.sources import MOST_HEAVIES, Law, Sources
from ..kernels.vectors import Interleaved, Vectors, Vectors32


def vectors(count: int, dimensions: int) -> Vectors:
    return Vectors(np.zeros((dimensions, count)))


def interleaved(count: int, dimensions: int) -> Interleaved:
    return Interleaved(np.zeros((count, dimensions)))


def field_for(capacity: int, dimensions: int, asked: int, law: Law) -> methods.Field:
    sources = Sources(np.zeros(2, np.int32), np.zeros(MOST_HEAVIES, np.int32), np.empty(capacity))
    ring = Ring(vectors(2 * capacity, dimensions), np.empty(2 * capacity), vectors(2 * capacity, dimensions))
    places = 16 + (4 * min(capacity, methods.TREE_FROM) if asked == methods.AUTO else 0)
    position, acceleration, back = map(Vectors32, np.zeros((3, dimensions, places), np.float32))
    ring32 = Ring32(position, np.zeros(places, np.float32), np.zeros(places, np.float32), acceleration, back)
    in_tree = capacity if asked == methods.TREE or (asked == methods.AUTO and capacity >= methods.TREE_FROM) else 0
    numbers = (multipoles if dimensions == 2 else backend.in_space(multipoles)).NUMBERS
    parts, pulls = partition_for(in_tree, dimensions), vectors(in_tree, dimensions)
    tree = cells.Tree(parts, np.zeros(in_tree), pulls, np.empty(2 * in_tree * numbers), np.array([1.0, 1.0, 0.0]))
    return methods.Field(asked, law, sources, ring, ring32, tree)


def contacts_for(capacity: int, room: int, dimensions: int, pullers_only: bool) -> contacts.Contacts:
    """For so many bodies, of which `room` are searched."""
    counts, pairs = np.zeros(contacts.COUNTS, np.int32), np.empty(8 * room, np.int32)
    index, parts = index_for(capacity, room, dimensions), partition_for(room, dimensions)
    paths = interleaved(2 * room, dimensions)
    return contacts.Contacts(pullers_only, counts, np.zeros(1), index, parts, paths, np.empty(room), pairs)


def index_for(capacity: int, room: int, dimensions: int) -> Index:
    group, united, found, progress = (np.empty(size, np.int32) for size in (capacity, 2 * room, 2 * MOST_FOUND, 3))
    return Index(Interleaved(np.empty((3 * room * SWEPT_BOX, dimensions))), group, united, found, progress)


def partition_for(points: int, dimensions: int) -> Partition:
    row, count, links, stack = (np.empty(size, np.int32) for size in (points, 1, 2 * points * LINKS, 8 * points))
    boxes = Interleaved(np.empty((2 * points * CORNERS, dimensions)))
    return Partition(row, vectors(points, dimensions), count, links, boxes, stack)
