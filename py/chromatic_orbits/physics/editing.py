"""The part of `System` that adds, reads, edits and removes bodies."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..base.errors import InputError, quoted
from ..base.language import _
from .dust import Dust, require_few_pairs
from .elements import motion_from
from .fields import FIELDS as FIELDS
from .fields import NUMBER_FIELDS_IN as NUMBER_FIELDS_IN
from .fields import Body as Body
from .fields import Column, Option, checked_columns
from .forces import BodyKey as BodyKey
from .forces import rekeyed
from .hierarchy import Centres, centre_of
from .integration import Integration
from .names import Names
from .options import Options
from .state import Columns, State
from .table import SPACE_MOTION, read_only
from .units import Units
from .validation import body_name, choice, common_length, numbers, require_space, switches

Primary = BodyKey | Sequence[BodyKey]  # One body, or the centre of mass of several.


class Editable:
    __slots__ = ("_integration", "_state")  # A misspelt setting is an error, not a new attribute.

    m, x, y, vx, vy, radius, z, vz = (Column() for _field in NUMBER_FIELDS_IN[3])
    G = Option[float]()
    softening = Option[float]()
    integrator = Option[str]()
    gravity = Option[str]()
    collisions = Option[str]()
    clamp = Option[tuple[float, float] | None]()
    dimensions = Option[int]()
    units = Option[Units | None]()
    epoch = Option[float | None]()

    def __init__(self, options: Options) -> None:
        self._state = State(options)
        self._integration: Integration | None = None

    def __len__(self) -> int:
        return len(self._state.table)

    def __iter__(self) -> Iterator[Body]:
        """The bodies as they are now, so that the loop may edit or remove them."""
        return iter([self.body(body) for body in self.ids.tolist()])

    def __getitem__(self, body: BodyKey) -> Body:
        return self.body(body)

    def __contains__(self, body: BodyKey) -> bool:
        try:
            self.row(body)
        except InputError:
            return False
        return True

    @property
    def options(self) -> Options:
        """The settings as they were asked for."""
        return self._state.options

    @property
    def ids(self) -> NDArray[np.int64]:
        """Each row's id. A body keeps its id for life, and no id is used twice."""
        return read_only(self._state.table["id"].astype(np.int64))

    @property
    def names(self) -> dict[int, str]:
        """By id, for the bodies that have one."""
        return self._state.names.by_id.copy()

    @property
    def pinned(self) -> NDArray[np.bool_]:
        return read_only(~self._state.table["share"].astype(np.bool_))

    @property
    def pulls(self) -> NDArray[np.bool_]:
        return read_only(self._state.table["pulls"].astype(np.bool_))

    @property
    def shards(self) -> NDArray[np.bool_]:
        """Which bodies came of a shattering, and so will not break again."""
        return read_only(self._state.table["shard"].astype(np.bool_))

    @shards.setter
    def shards(self, shards: ArrayLike) -> None:
        column = switches("shards", shards)
        common_length({"the system": self._state.table["x"], "shards": column})
        with self._editing() as state:
            state.table["shard"][:] = column

    @property
    def dust(self) -> Dust:
        return self._state.dust

    def row(self, body: BodyKey) -> int:
        """Where a body is in the columns, until one before it goes."""
        return self._state.row_of(body.id if isinstance(body, Body) else body)

    def body(self, body: BodyKey) -> Body:
        values = self._state.table.row(self.row(body))
        key = int(values["id"])
        name, fields = self._state.names.by_id.get(key, ""), {field: values[field] for field in NUMBER_FIELDS_IN[3]}
        return Body(key, name, pinned=not values["share"], pulls=bool(values["pulls"]), **fields)

    def add(
        self,
        m: ArrayLike = 1.0,
        x: ArrayLike = 0.0,
        y: ArrayLike = 0.0,
        vx: ArrayLike = 0.0,
        vy: ArrayLike = 0.0,
        radius: ArrayLike = 0.0,
        name: str | Sequence[str] = "",
        pinned: ArrayLike = False,
        pulls: ArrayLike = True,
        z: ArrayLike = 0.0,
        vz: ArrayLike = 0.0,
    ) -> Any:
        """Add one body and return its id or, given arrays, add many and return an array of ids."""
        given = {"m": m, "x": x, "y": y, "z": z, "vx": vx, "vy": vy, "vz": vz}
        columns = checked_columns(given | {"radius": radius, "pinned": pinned, "pulls": pulls}, self.options)
        listed = isinstance(name, list | tuple | np.ndarray)
        names = [str(body_name(each)) for each in (name if listed else [name])]
        count = common_length({**columns, "name": names if listed else 0.0})
        with self._editing() as state:
            ids = state.append(1 if count is None else count, columns)
        for body, its_name in zip(ids, names if listed else names * len(ids), strict=True) if any(names) else ():
            self._state.names.give(body, its_name)
        return ids[0] if count is None else np.arange(ids.start, ids.stop)

    def add_orbit(
        self,
        primary: Primary,
        a: ArrayLike | None = None,
        e: ArrayLike = 0.0,
        periapsis_deg: ArrayLike = 0.0,
        anomaly_deg: ArrayLike | None = None,
        clockwise: ArrayLike = False,
        m: ArrayLike = 0.0,
        *,
        period: ArrayLike | None = None,
        nearest: ArrayLike | None = None,
        mean_anomaly_deg: ArrayLike | None = None,
        inclination_deg: ArrayLike = 0.0,
        node_deg: ArrayLike = 0.0,
        **others: Any,
    ) -> Any:
        """Add bodies on orbits round one that is here, or round several. Give one of `a`, `period` and `nearest`.

        `others` are the radius, name and `pulls` of `add`.
        """
        centre = self._centre(primary)
        for field in others:
            choice("An argument", field, ("radius", "name", "pulls"))
        sizes = {"a": a, "period": period, "nearest": nearest}
        if sum(size is not None for size in sizes.values()) != 1:
            raise InputError("Give the orbit's size once: as a, period or nearest.")
        if anomaly_deg is not None and mean_anomaly_deg is not None:
            raise InputError("Give the place on the orbit once: as anomaly_deg or mean_anomaly_deg.")
        chosen = sizes | {"anomaly_deg": anomaly_deg, "mean_anomaly_deg": mean_anomaly_deg}
        given = {
            "e": e,
            "periapsis_deg": periapsis_deg,
            "m": m,
            "inclination_deg": inclination_deg,
            "node_deg": node_deg,
        }
        given |= {field: values for field, values in chosen.items() if values is not None}
        orbit: Columns = {field: numbers(field, values, self.units) for field, values in given.items()}
        orbit |= {"clockwise": switches("clockwise", clockwise), "pulls": switches("pulls", others.get("pulls", True))}
        common_length(orbit)
        require_space("inclination_deg", orbit["inclination_deg"] % 180, self.dimensions)
        if np.count_nonzero(orbit["clockwise"] * orbit["inclination_deg"]):
            raise InputError(_("An inclination over 90° is what makes a tilted orbit clockwise. Leave out clockwise."))
        mu = centre.gm + self.G * orbit["m"] * orbit["pulls"] * centre.share
        if np.count_nonzero(mu <= 0):
            message = _("Body {body} does not pull, so nothing can orbit it. Give it a mass.")
            raise InputError(message.format(body=quoted(primary)))
        offsets = motion_from(mu, self.softening, orbit)
        motion = {name: at + by for name, at, by in zip(SPACE_MOTION, centre.motion.tolist(), offsets, strict=True)}
        return self.add(m, **motion, **others)

    def add_dust(
        self,
        x: ArrayLike,
        y: ArrayLike,
        vx: ArrayLike = 0.0,
        vy: ArrayLike = 0.0,
        z: ArrayLike = 0.0,
        vz: ArrayLike = 0.0,
    ) -> None:
        """Add grains: cheaper than bodies of mass 0, but right only to the eye, and with no id, radius or name."""
        columns = checked_columns({"x": x, "y": y, "z": z, "vx": vx, "vy": vy, "vz": vz}, self.options)
        count = common_length(columns)
        count = 1 if count is None else count
        require_few_pairs(len(self.dust) + count, self._state.pullers())
        with self._editing() as state:
            state.dust.add(count, columns)

    def edit(self, body: BodyKey, **changes: Any) -> None:
        """Change any of the arguments of `add` for one body."""
        row = self.row(body)
        name = body_name(changes.pop("name")) if "name" in changes else None
        columns = checked_columns(changes, self.options)
        if common_length(columns) is not None:
            raise InputError("edit changes one body, so it takes single values. To change all, assign a whole column.")
        if columns:
            with self._editing() as state:
                state.write(slice(row, row + 1), columns)
        if name is not None:
            self._state.names.give(int(self._state.table["id"][row]), name)

    def remove(self, bodies: BodyKey | Sequence[BodyKey] | NDArray[np.int64]) -> None:
        rows = np.array(sorted(set(self._rows(bodies))), np.int32)
        with self._editing() as state:
            state.remove(rows)

    @property
    def _next_id(self) -> int:
        return self._state._next_id

    def _renumber(self, ids: Sequence[int], next_id: int) -> None:
        """Give the bodies of a run that was saved the ids that they had. These must rise, and end below `next_id`."""
        state = self._state
        state.names = Names({ids[self.row(body)]: name for body, name in state.names.by_id.items()})
        state.forces = tuple(rekeyed(force, lambda body: ids[self.row(body)]) for force in state.forces)
        state.table["id"][:], state._next_id = ids, next_id

    def configure(self, **options: Any) -> None:
        """Change any of the settings that `System` takes."""
        for option in options:
            choice("A setting", option, Options.__annotations__)
        changed = self.options.changed(options)
        if len(self) and self.units and changed.units not in (None, self.units) and "G" not in options:
            raise InputError(
                "These bodies have units already. Call convert(units) to express them in others, "
                "or set units to None first to keep the numbers."
            )
        with self._editing() as state:
            state.dust.restart()
            state.configure(changed)

    def _rows(self, bodies: Primary | NDArray[np.int64]) -> list[int]:
        many: Any = bodies if isinstance(bodies, list | tuple | range | np.ndarray) else [bodies]
        return [self.row(body) for body in many]

    def _centre(self, primary: Primary) -> Centres:
        rows, table = sorted(set(self._rows(primary))), self._state.table
        if not rows:
            raise InputError("The primary is an empty list. Name at least one body.")
        return centre_of(table["gm"][rows], table["share"][rows], table.motion[:, rows])

    @contextmanager
    def _editing(self) -> Iterator[State]:
        """After an edit that succeeds, the run starts afresh from the bodies as they are shown."""
        self._state.require_still()
        yield self._state
        self._integration = None
        self._state.dust.restart()
        self._state.revision += 1
