"""What a `System` holds at one moment, and the changes that take no time."""

from collections import deque
from collections.abc import Callable
from copy import copy
from typing import Any, Final, NamedTuple

import numpy as np

from .. import backend
from ..base.errors import InputError, quoted
from ..kernels.bodies import COLUMNS, Bodies
from ..kernels.collisions.remove import LOG_ENTRY, MergeLog, remove_merged
from ..kernels.measures import strongest_tide
from ..kernels.types import Floats, Ints
from .collisions import RULES, apply
from .dust import Dust, require_few_pairs
from .hierarchy import tides_at
from .options import Options
from .table import Table
from .validation import common_length, numbers, require_room

# Given t, x, y, vx and vy, returns the extra ax and ay.
Force = Callable[[float, Floats, Floats, Floats, Floats], Any]
Columns = dict[str, Any]  # For each of the table's columns, a checked number or array.

IMPACTS_KEPT: Final = 1000


class Impact(NamedTuple):
    """One body's end."""

    t: float
    lost: int
    survivor: int
    x: float
    y: float


class State:
    def __init__(self, options: Options) -> None:
        self.options = options
        self.t = 0.0
        self.table = Table([*COLUMNS, "id", "pulls", "shard"])
        self.dust = Dust()
        self.names: dict[int, str] = {}
        self._impacts: deque[tuple[float, ...]] = deque(maxlen=IMPACTS_KEPT)
        self.impact_count = 0
        self.revision = 0
        self.extra_force: Force | None = None
        self.moving = False  # True within a run, where a watcher or an extra force may look but not touch.
        self._next_id = 0

    @property
    def bodies(self) -> Bodies:
        return self.table.record(Bodies)

    @property
    def impacts(self) -> list[Impact]:
        return [Impact(t, int(lost), int(survivor), x, y) for t, lost, survivor, x, y in self._impacts]

    def pullers(self) -> int:
        return int(np.count_nonzero(self.table["gm"]))

    def require_still(self) -> None:
        if self.moving:
            raise InputError("A system cannot be changed or run from within its own run. Do that between calls.")

    def row_of(self, body: Any) -> int:
        """The row of an id or a name. Ids only grow, so the rows are in their order."""
        wanted = (
            next((key for key, name in self.names.items() if name == body), None) if isinstance(body, str) else body
        )
        if isinstance(wanted, int | np.integer) and 0 <= wanted < self._next_id:
            row = int(self.table["id"].searchsorted(float(wanted)))
            if row < len(self.table) and self.table["id"][row] == wanted:
                return row
        raise InputError(
            f"There is no body {quoted(body)}. Give a name, or one of `ids`; it may have merged or been removed."
        )

    def append(self, count: int, columns: Columns) -> range:
        """Add bodies, and return their ids."""
        massive = np.count_nonzero(columns["m"]) * (count if isinstance(columns["m"], float) else 1)
        self._require_room(int(np.count_nonzero(self.table["m"]) + massive), len(self.table) + count)
        ids = range(self._next_id, self._next_id + count)
        self._next_id += count
        self.table.append(count, {**columns, "id": np.arange(ids.start, ids.stop)})
        self.derive(slice(len(self.table) - count, None))
        return ids

    def write(self, rows: slice, columns: Columns) -> None:
        if "m" in columns:
            masses = self.table["m"].copy()
            masses[rows] = columns["m"]
            self._require_room(int(np.count_nonzero(masses)), len(masses))
        for column, values in columns.items():
            self.table[column][rows] = values
        self.derive(rows)

    def derive(self, rows: slice) -> None:
        """Bring what follows from mass, pinning and G up to date."""
        table = self.table
        table["gm"][rows] = self.options.G * table["m"][rows] * table["pulls"][rows]
        pinned = table["share"][rows] == 0
        table["vx"][rows][pinned] = table["vy"][rows][pinned] = 0.0

    def remove(self, rows: Ints) -> None:
        self._forget_names(self.table["id"][rows])
        self.table.remove_rows(rows)

    def collide(self, group: Ints) -> None:
        table, rule, before = self.table, RULES[self.options.collisions], len(self.table)
        assert rule
        lost = apply(table, group, rule)
        if len(table) > before:
            table["id"][before:] = np.arange(self._next_id, self._next_id + len(table) - before)
            self._next_id += len(table) - before
        merge_log = self.merge_log(len(lost))
        backend.run(remove_merged, self.bodies, merge_log, group, lost, len(lost), 0)
        self.apply_merges(merge_log, lambda _: self.t)

    def merge_log(self, room: int) -> MergeLog:
        """It lets kernels remove this many bodies before `apply_merges`. Valid until the next edit."""
        columns = self.table.block(), self.table.block("id"), self.table.block("pulls")
        length, scratch = np.zeros(1, np.int32), np.empty(2 * room, np.int32)
        return MergeLog(self.options.G, length, scratch, np.empty(room * LOG_ENTRY), *columns)

    def apply_merges(self, merge_log: MergeLog, time_of: Callable[[float], float]) -> None:
        """Catch up with the bodies that a kernel has removed. `time_of` tells when an entry's step ended."""
        losses, merge_log.length[0] = int(merge_log.length[0]), 0
        entries = merge_log.entries[: losses * LOG_ENTRY].reshape(losses, LOG_ENTRY)
        self._impacts.extend([(time_of(step), *rest) for step, *rest in entries[-IMPACTS_KEPT:].tolist()])
        self._forget_names(entries[:, 1])
        self.table.resize(len(self.table) - losses)
        self.impact_count += losses
        self.revision += 1

    def undo_collisions(self, before: "State") -> None:
        vars(self).update(vars(before.copy()), revision=self.revision + 1)

    def extra_pull(self, vx: Floats, vy: Floats, t: float) -> tuple[Floats, Floats]:
        assert self.extra_force
        bodies = self.bodies
        result = self.extra_force(t, bodies.x.copy(), bodies.y.copy(), vx.copy(), vy.copy())
        if not hasattr(result, "__len__") or len(result) != 2:
            raise InputError(f"extra_force returned {quoted(result)}; it must return the two accelerations, ax and ay.")
        ax, ay = numbers("extra_force's ax", result[0]), numbers("extra_force's ay", result[1])
        common_length({"the system": bodies.x, "extra_force's ax": ax, "extra_force's ay": ay})
        return ax * bodies.share, ay * bodies.share

    def push(self, span: float) -> None:
        """Apply the extra force by the midpoint rule, since it may depend on velocity."""
        bodies = self.bodies
        ax, ay = self.extra_pull(bodies.vx, bodies.vy, self.t)
        ax, ay = self.extra_pull(bodies.vx + 0.5 * span * ax, bodies.vy + 0.5 * span * ay, self.t)
        bodies.vx[:] += span * ax
        bodies.vy[:] += span * ay

    def tightest_pair(self) -> str:
        bodies = self.bodies
        row = int(np.argmax(tides_at(bodies, bodies.x, bodies.y, 0.0)))
        other = backend.run(strongest_tide, bodies, float(bodies.x[row]), float(bodies.y[row]), 0.0, row)
        ids = sorted(int(self.table["id"][each]) for each in (row, other))
        return " and ".join(quoted(self.names[body]) if body in self.names else f"body {body}" for body in ids)

    def copy(self) -> "State":
        twin = copy(self)
        twin.moving = False
        twin.table, twin.dust = self.table.copy(), self.dust.copy()
        twin.names, twin._impacts = self.names.copy(), self._impacts.copy()
        return twin

    def _forget_names(self, ids: Floats) -> None:
        for body in ids.tolist() if self.names else ():
            self.names.pop(int(body), None)

    def _require_room(self, massive: int, total: int) -> None:
        require_room(massive, total - massive)
        require_few_pairs(len(self.dust), massive)
