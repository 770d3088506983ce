"""The half of `System` that adds, reads, edits and removes bodies."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any, Final, Generic, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..base.errors import InputError, quoted
from ..kernels.types import Floats
from .dust import Dust, require_few_pairs
from .elements import motion_on
from .integration import Integration
from .options import Options
from .state import Columns, State
from .table import read_only
from .validation import body_name, choice, common_length, numbers, switches

Value = TypeVar("Value")
BodyKey = int | str  # An id or a name.

NUMBER_FIELDS: Final = ("m", "x", "y", "vx", "vy", "radius")
FIELDS: Final = (*NUMBER_FIELDS, "name", "pinned", "pulls")


@dataclass(frozen=True)
class Body:
    """One body as it was when asked for."""

    id: int
    name: str
    m: float
    x: float
    y: float
    vx: float
    vy: float
    radius: float
    pinned: bool
    pulls: bool


class Column:
    """Reads as a read-only copy, so that a write to one element fails aloud. Assign the whole column instead."""

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    def __get__(self, system: "Editable", owner: type | None = None) -> Floats:
        return read_only(system._state.table[self.name]) if system is not None else self

    def __set__(self, system: "Editable", values: ArrayLike) -> None:
        columns = _checked({self.name: values})
        common_length({"the system": system._state.table["x"], **columns})
        with system._editing() as state:
            state.write(slice(None), columns)


class Option(Generic[Value]):
    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    def __get__(self, system: "Editable", owner: type | None = None) -> Value:
        value: Value = getattr(system._state.options, self.name) if system is not None else self
        return value

    def __set__(self, system: "Editable", value: Value) -> None:
        system.configure(**{self.name: value})


class Editable:
    __slots__ = ("_integration", "_state")  # A misspelt setting is an error, not a new attribute.

    m, x, y, vx, vy, radius = (Column() for _ in NUMBER_FIELDS)
    G = Option[float]()
    softening = Option[float]()
    integrator = Option[str]()
    gravity = Option[str]()
    collisions = Option[str]()
    clamp = Option[tuple[float, float] | None]()

    def __init__(self, options: Options) -> None:
        self._state = State(options)
        self._integration: Integration | None = None

    def __len__(self) -> int:
        return len(self._state.table)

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
        return self._state.names.copy()

    @property
    def pinned(self) -> NDArray[np.bool_]:
        return read_only(~self._state.table["share"].astype(np.bool_))

    @property
    def pulls(self) -> NDArray[np.bool_]:
        return read_only(self._state.table["pulls"].astype(np.bool_))

    @property
    def dust(self) -> Dust:
        return self._state.dust

    def row(self, body: BodyKey) -> int:
        """Where a body is in the columns, until one before it goes."""
        return self._state.row_of(body)

    def body(self, body: BodyKey) -> Body:
        values = self._state.table.row(self.row(body))
        key = int(values["id"])
        m, x, y, vx, vy, radius = (values[field] for field in NUMBER_FIELDS)
        return Body(
            key, self._state.names.get(key, ""), m, x, y, vx, vy, radius, not values["share"], bool(values["pulls"])
        )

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
    ) -> Any:
        """Add one body and return its id or, given arrays, add many and return an array of ids."""
        columns = _checked(
            {"m": m, "x": x, "y": y, "vx": vx, "vy": vy, "radius": radius, "pinned": pinned, "pulls": pulls}
        )
        listed = isinstance(name, list | tuple | np.ndarray)
        names = [str(body_name(each)) for each in (name if listed else [name])]
        count = common_length({**columns, "name": names if listed else 0.0})
        with self._editing() as state:
            ids = state.append(1 if count is None else count, columns)
        if any(names):
            self._state.names.update(
                pair for pair in zip(ids, names if listed else names * len(ids), strict=True) if pair[1]
            )
        return ids[0] if count is None else np.arange(ids.start, ids.stop)

    def add_orbit(
        self,
        primary: BodyKey,
        a: ArrayLike,
        e: ArrayLike = 0.0,
        periapsis_deg: ArrayLike = 0.0,
        anomaly_deg: ArrayLike = 0.0,
        clockwise: ArrayLike = False,
        m: ArrayLike = 0.0,
        **others: Any,
    ) -> Any:
        """Add bodies on orbits round one that is here. `others` are the radius, name and `pulls` of `add`."""
        centre = self.body(primary)
        for field in others:
            choice("An argument", field, ("radius", "name", "pulls"))
        given = {"a": a, "e": e, "periapsis_deg": periapsis_deg, "anomaly_deg": anomaly_deg, "m": m}
        orbit: Columns = {field: numbers(field, values) for field, values in given.items()}
        orbit |= {"clockwise": switches("clockwise", clockwise), "pulls": switches("pulls", others.get("pulls", True))}
        common_length(orbit)
        mu = self.G * (centre.m * centre.pulls + orbit.pop("m") * orbit.pop("pulls") * (not centre.pinned))
        if not np.all(mu > 0):
            raise InputError(f"Body {quoted(primary)} does not pull, so nothing can orbit it. Give it a mass.")
        x, y, vx, vy = motion_on(mu, **{field: np.asarray(values) for field, values in orbit.items()})
        return self.add(m, centre.x + x, centre.y + y, centre.vx + vx, centre.vy + vy, **others)

    def add_dust(self, x: ArrayLike, y: ArrayLike, vx: ArrayLike = 0.0, vy: ArrayLike = 0.0) -> None:
        """Add grains: far cheaper than bodies of mass 0, but in float32, with no id, radius or name."""
        columns = _checked({"x": x, "y": y, "vx": vx, "vy": vy})
        count = common_length(columns)
        count = 1 if count is None else count
        require_few_pairs(len(self.dust) + count, self._state.pullers())
        with self._editing() as state:
            state.dust.add(*(np.full(count, values) for values in columns.values()))

    def edit(self, body: BodyKey, **changes: Any) -> None:
        """Change any of the arguments of `add` for one body."""
        row = self.row(body)
        name = body_name(changes.pop("name")) if "name" in changes else None
        columns = _checked(changes)
        if common_length(columns) is not None:
            raise InputError("edit changes one body, so it takes single values. To change all, assign a whole column.")
        if columns:
            with self._editing() as state:
                state.write(slice(row, row + 1), columns)
        if name is not None:
            key = int(self._state.table["id"][row])
            self._state.names.pop(key, None)
            self._state.names.update({key: name} if name else {})

    def remove(self, bodies: BodyKey | Sequence[BodyKey] | NDArray[np.int64]) -> None:
        many: Any = bodies if isinstance(bodies, list | tuple | range | np.ndarray) else [bodies]
        rows = np.array(sorted({self.row(body) for body in many}), np.int32)
        with self._editing() as state:
            state.remove(rows)

    @property
    def _next_id(self) -> int:
        return self._state._next_id

    def _renumber(self, ids: Sequence[int], next_id: int) -> None:
        """Give the bodies of a run that was saved the ids that they had. These must rise, and end below `next_id`."""
        state = self._state
        state.names = {ids[self.row(body)]: name for body, name in state.names.items()}
        state.table["id"][:], state._next_id = ids, next_id

    def configure(self, **options: Any) -> None:
        """Change any of the settings that `System` takes."""
        for option in options:
            choice("A setting", option, Options.__annotations__)
        with self._editing() as state:
            state.options = replace(state.options, **options)
            state.derive(slice(None))

    @contextmanager
    def _editing(self) -> Iterator[State]:
        """After an edit that succeeds, the run starts afresh from the bodies as they are shown."""
        self._state.require_still()
        yield self._state
        self._integration = None
        self._state.revision += 1


def _checked(fields: dict[str, Any]) -> Columns:
    """A body's fields as the table's columns."""
    columns: Columns = {}
    for field, values in fields.items():
        if choice("A field", field, FIELDS) == "pinned":
            columns["share"] = 1 - switches(field, values)
        else:
            columns[field] = (switches if field == "pulls" else numbers)(field, values)
    return columns
