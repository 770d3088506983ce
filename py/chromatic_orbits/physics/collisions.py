"""What becomes of bodies that touch."""

from collections.abc import Callable
from math import sqrt
from typing import Final

import numpy as np

from .. import backend
from ..base.portable_math import direction
from ..kernels.bodies import Bodies
from ..kernels.collisions.merge import merge_groups, merge_rows, survivor_of
from ..kernels.roots import cube_root
from ..kernels.types import Floats, Ints
from .table import SPACE_MOTION, Table
from .validation import MOST_MASSIVE

# Given one group of touching rows, a rule changes the table as it likes and returns the rows to remove.
Rule = Callable[[Table, list[int]], list[int]]

SHARDS: Final = 6
SHARD_MASS: Final = 0.1  # Each, as a part of the whole. The rest stays as a core.
SHARD_DISTANCE: Final = {2: 1.2, 3: 1.3}  # By dimensions, in radii of the whole. It clears the core and the next shard.
SHARD_ENERGY: Final = 0.5  # The part of the impact's energy that is not lost as heat.
BINDING: Final = 0.6  # A uniform ball is bound by 3/5 G M² / R.


def apply(table: Table, group: Ints, rule: Rule) -> Ints:
    """Apply a rule to each group that a kernel found, and return the rows to remove, in order.

    Afterwards `group` gives each of those a row of its group that stays, if any does.
    """
    count = len(table)
    if rule is merge:  # A forming planet takes in dozens of bodies a step, so all groups go in one call.
        scratch = np.empty(2 * count, np.int32)
        return scratch[: backend.run(merge_groups, table.record(Bodies), group, scratch)]
    groups: dict[int, list[int]] = {}
    for row in np.flatnonzero(group[:count] != np.arange(count)).tolist():
        groups.setdefault(int(group[row]), [int(group[row])]).append(row)
    removed: list[int] = []
    for rows in groups.values():
        lost = rule(table, rows)
        group[rows] = next((row for row in rows if row not in lost), rows[0])
        removed += lost
    return np.array(sorted(removed), np.int32)


def merge(table: Table, rows: list[int]) -> list[int]:
    """Keep mass, momentum and size in one survivor: a pinned body, which stays put, or else the heaviest."""
    survivor = backend.run(merge_rows, table.record(Bodies), np.array(rows, np.int32), 0, len(rows))
    return [row for row in rows if row != survivor]


def absorb(table: Table, rows: list[int]) -> list[int]:
    """The greatest of the bodies that pull swallows the others, and is no different for it."""
    pullers = np.array([row for row in rows if table["gm"][row]], np.int32)
    survivor = backend.run(survivor_of, table.record(Bodies), pullers, 0, len(pullers))
    return [row for row in rows if row != survivor]


def shatter(table: Table, rows: list[int]) -> list[int]:
    """Merge; then, if the impact could unbind the whole, throw off a ring of shards. Shards do not break again."""
    before = [table.row(row) for row in rows]
    lost = merge(table, rows)
    core = next(row for row in rows if row not in lost)
    whole = table.row(core)
    passing = [np.array([body[name] - whole[name] for name in SPACE_MOTION[3:]]) for body in before]
    energy = 0.0
    for body, (vx, vy, vz) in zip(before, passing, strict=True):
        energy += 0.5 * body["m"] * (vx * vx + vy * vy + vz * vz)
    breakable = whole["share"] and not any(body["shard"] for body in before) and len(table) + SHARDS <= MOST_MASSIVE
    if breakable and energy > BINDING * whole["gm"] * whole["m"] / whole["radius"]:
        _throw_shards(table, core, energy, passing[0])
    return lost


def _throw_shards(table: Table, core: int, energy: float, along: Floats) -> None:
    """In opposite pairs, so that the centre of mass and the momentum are as they were."""
    whole = table.row(core)
    along = _unit(along, (1.0, 0.0, 0.0))
    across = _unit(np.array([-along[1], along[0], 0.0]), (0.0, 1.0, 0.0))
    cosine, sine = np.array([direction((k + 0.5) / SHARDS) for k in range(SHARDS)]).T
    out = along[:, None] * cosine + across[:, None] * sine
    speed = sqrt(2 * SHARD_ENERGY * energy / (SHARDS * SHARD_MASS * whole["m"]))
    offsets = *(SHARD_DISTANCE[table.dimensions] * whole["radius"] * out), *(speed * out)
    motion = {name: whole[name] + offset for name, offset in zip(SPACE_MOTION, offsets, strict=True)}
    table.append(SHARDS, {**whole, **_part_of(whole, SHARD_MASS, table.dimensions), **motion})
    for column, value in _part_of(whole, 1 - SHARDS * SHARD_MASS, table.dimensions).items():
        table[column][core] = value


def _unit(vector: Floats, otherwise: tuple[float, float, float]) -> Floats:
    x, y, z = vector.tolist()
    length = sqrt(x * x + y * y + z * z)
    return vector / length if length else np.array(otherwise)


def _part_of(whole: dict[str, float], part: float, dimensions: int) -> dict[str, float]:
    radius = whole["radius"] * (sqrt(part) if dimensions == 2 else cube_root(part))
    return {"m": whole["m"] * part, "gm": whole["gm"] * part, "radius": radius, "shard": 1.0}


RULES: Final[dict[str, Rule | None]] = {"merge": merge, "shatter": shatter, "absorb": absorb, "none": None}
