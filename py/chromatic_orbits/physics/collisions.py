"""What becomes of bodies that touch."""

from collections.abc import Callable
from math import sqrt

import numpy as np

from ..kernels.bodies import Bodies
from ..kernels.types import Ints
from .table import Table

# Given one group of touching rows, a rule changes the table as it likes and returns the rows to remove.
Rule = Callable[[Table, list[int]], list[int]]


def resolve(table: Table, group: Ints, rule: Rule) -> None:
    """Apply a rule to each group that the contact kernel found."""
    groups: dict[int, list[int]] = {}
    for row in np.flatnonzero(group != np.arange(len(group))).tolist():
        groups.setdefault(int(group[row]), [int(group[row])]).append(row)
    removed = [row for rows in groups.values() for row in rule(table, rows)]
    gone = np.zeros(len(table), dtype=bool)
    gone[removed] = True
    table.remove(gone)


def merge(table: Table, rows: list[int]) -> list[int]:
    """Keep mass, momentum and area in one survivor: a pinned body, which stays put, or else the heaviest."""
    bodies = table.record(Bodies)
    survivor = max(rows, key=lambda row: (bodies.share[row] == 0, bodies.m[row], bodies.radius[row]))
    mass = gm = area = 0.0
    for row in rows:
        mass += bodies.m[row]
        gm += bodies.gm[row]
        area += bodies.radius[row] * bodies.radius[row]
    if bodies.share[survivor] != 0:
        # Massless bodies have no momentum to keep, so their areas stand in.
        weights = [bodies.m[row] / mass if mass else bodies.radius[row] * bodies.radius[row] / area for row in rows]
        for column in (bodies.x, bodies.y, bodies.vx, bodies.vy):
            mean = 0.0
            for row, weight in zip(rows, weights, strict=True):
                mean += weight * column[row]
            column[survivor] = mean
    bodies.m[survivor], bodies.gm[survivor], bodies.radius[survivor] = mass, gm, sqrt(area)
    return [row for row in rows if row != survivor]
