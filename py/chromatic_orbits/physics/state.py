"""What a `System` holds at one moment, and the changes that take no time."""

from collections import deque
from collections.abc import Callable
from copy import copy
from functools import partial
from typing import Any, Final, NamedTuple

import numpy as np

from .. import backend
from ..base.errors import InputError, quoted
from ..base.language import _, local_name
from ..base.wording import listed
from ..kernels.bodies import COLUMNS, Bodies
from ..kernels.collisions.remove import LOG_ENTRY, MergeLog, remove_merged
from ..kernels.forces import Forces, add_forces
from ..kernels.types import Floats, Ints
from ..kernels.vectors import Vectors
from . import extra_force
from .collisions import RULES, apply
from .dust import Dust, require_few_pairs
from .forces import Force, bodies_of, kernel_forces
from .hierarchy import Hierarchy, fastest
from .names import Names
from .options import Options
from .table import Table
from .validation import require_room, require_space

Columns = dict[str, Any]  # For each of the table's columns, a checked number or array.

IMPACTS_KEPT: Final = 1000


class Impact(NamedTuple):
    """One body's end."""

    t: float
    lost: int
    survivor: int
    x: float
    y: float


class Impact3D(NamedTuple):
    t: float
    lost: int
    survivor: int
    x: float
    y: float
    z: float


class State:
    def __init__(self, options: Options) -> None:
        self.options = options
        self.t = 0.0
        self.table = Table([*COLUMNS, "id", "pulls", "shard"], options.dimensions)
        self.dust = Dust(options.dimensions)
        self.names = Names()
        self._impacts: deque[tuple[float, ...]] = deque(maxlen=IMPACTS_KEPT)
        self.impact_count = 0
        self.revision = 0
        self.extra_force: extra_force.ExtraForce | None = None
        self.force_asks_for_bodies = False
        self.forces: tuple[Force, ...] = ()  # With ids for bodies. A force goes when one of its bodies does.
        self.moving = False  # True within a run, where a watcher or an extra force may look but not touch.
        self._next_id = 0
        self._massive: tuple[int, int] = (-1, 0)  # A revision, and how many bodies had mass then.
        self._hierarchy: tuple[object, Hierarchy] | None = None
        self._forces: tuple[int, Forces] | None = None

    @property
    def bodies(self) -> Bodies:
        return self.table.record(Bodies)

    @property
    def impacts(self) -> list[Any]:
        kind, axes = (Impact, 2) if self.options.dimensions == 2 else (Impact3D, 3)
        return [kind(t, int(lost), int(survivor), *place[:axes]) for t, lost, survivor, *place in self._impacts]

    @property
    def hierarchy(self) -> Hierarchy:
        """Made once for each moment, so that asking about every body in turn costs no more than it must."""
        if self._hierarchy is None or self._hierarchy[0] != (self.t, self.revision):
            self._hierarchy = (self.t, self.revision), Hierarchy(self.table)
        return self._hierarchy[1]

    @property
    def has_forces(self) -> bool:
        return bool(self.extra_force or self.forces)

    def massive(self) -> int:
        if self._massive[0] != self.revision:
            self._massive = self.revision, int(np.count_nonzero(self.table["m"]))
        return self._massive[1]

    def pullers(self) -> int:
        return int(np.count_nonzero(self.table["gm"]))

    def require_still(self) -> None:
        if self.moving:
            raise InputError("A system cannot be changed or run from within its own run. Do that between calls.")

    def row_of(self, body: Any) -> int:
        """The row of an id or a name. Ids only grow, so the rows are in their order."""
        wanted = self.names.find(body) if isinstance(body, str) else body
        if isinstance(wanted, int | np.integer) and 0 <= wanted < self._next_id:
            row = int(self.table["id"].searchsorted(float(wanted)))
            if row < len(self.table) and self.table["id"][row] == wanted:
                return row
        raise InputError(
            _("There is no body {body}. Give a name, or one of `ids`; it may have merged or been removed.").format(
                body=quoted(body)
            )
        )

    def append(self, count: int, columns: Columns) -> range:
        """Add bodies, and return their ids."""
        added = int(np.count_nonzero(columns["m"])) * (count if isinstance(columns["m"], float) else 1)
        massive = self.massive() + added
        self._require_room(massive, len(self.table) + count)
        self._massive = self.revision + 1, massive  # For when this edit is done.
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

    def configure(self, options: Options) -> None:
        if options.dimensions < self.options.dimensions:
            tilts = [part for force in self.forces for part in getattr(force, "pole", ())[:2]]
            for values in (self.table.motion[2::3], self.dust.z, self.dust.vz, tilts):
                require_space("A z or vz", values, options.dimensions)
        self.options = options
        for table in (self.table, self.dust.table):
            table.dimensions = options.dimensions
            table.resize(len(table))
        self.derive(slice(None))

    def derive(self, rows: slice) -> None:
        """Bring what follows from mass, pinning and G up to date."""
        table = self.table
        table["gm"][rows] = self.options.G * table["m"][rows] * table["pulls"][rows]
        if np.count_nonzero(pinned := table["share"][rows] == 0):
            table.motion[3:, rows][:, pinned] = 0.0

    def remove(self, rows: Ints) -> None:
        self._forget(self.table["id"][rows])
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
        self.apply_merges(merge_log, lambda _step: self.t)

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
        self._forget(entries[:, 1])
        self.table.resize(len(self.table) - losses)
        self.impact_count += losses
        self.revision += 1

    def undo_collisions(self, before: "State") -> None:
        vars(self).update(vars(before.copy()), revision=self.revision + 1)

    def kernel_forces(self) -> Forces:
        if self._forces is None or self._forces[0] != self.revision:
            self._forces = self.revision, kernel_forces(self.forces, self.bodies, self.row_of)
        return self._forces[1]

    def bound_force(self) -> extra_force.ExtraForce:
        """The extra force, with the bodies filled in if it asks for them."""
        assert self.extra_force
        if self.force_asks_for_bodies:
            return partial(self.extra_force, bodies=extra_force.BodiesView(self.table, self.row_of))
        return self.extra_force

    def call_extra_force(self, t: float, position: Floats, velocity: Floats) -> Floats:
        pulls = np.empty(position.shape)
        extra_force.call(self.bound_force(), t, position, velocity, pulls)
        return pulls

    def other_pulls(self, velocity: Floats) -> Floats:
        """Every acceleration but Newton's, if the bodies had these velocities. Both have shape (axes, bodies)."""
        position = self.table.motion[: self.options.dimensions]
        pulls = self.call_extra_force(self.t, position, velocity) if self.extra_force else np.zeros(position.shape)
        if self.forces:
            backend.run(add_forces, self.bodies, self.kernel_forces(), *map(Vectors, (position, velocity, pulls)))
        return pulls * self.table["share"]

    def kick(self, span: float) -> None:
        """Apply those by the midpoint rule, since they may depend on velocity."""
        velocity = self.table.motion[3 : 3 + self.options.dimensions]
        velocity += span * self.other_pulls(velocity + 0.5 * span * self.other_pulls(velocity))

    def tightest_pair(self) -> str:
        rounding = 1e-17 * float(np.abs(self.table.motion[:3]).max(initial=0))  # Two may show as on one spot.
        rows = fastest(self.bodies, None, self.options.softening or rounding)[1]
        ids, names = sorted(int(self.table["id"][row]) for row in rows), self.names.by_id
        return listed(
            [quoted(local_name(names[body])) if body in names else _("body {id}").format(id=str(body)) for body in ids]
        )

    def copy(self) -> "State":
        twin = copy(self)
        twin.moving, twin._hierarchy, twin._forces = False, None, None
        twin.table, twin.dust = self.table.copy(), self.dust.copy()
        twin.names, twin._impacts = self.names.copy(), self._impacts.copy()
        return twin

    def _forget(self, ids: Floats) -> None:
        gone = set(map(int, ids.tolist())) if self.names.by_id or self.forces else set()
        for body in gone:
            self.names.give(body, "")
        self.forces = tuple(force for force in self.forces if gone.isdisjoint(bodies_of(force).values()))

    def _require_room(self, massive: int, total: int) -> None:
        require_room(massive, total - massive)
        require_few_pairs(len(self.dust), massive)
