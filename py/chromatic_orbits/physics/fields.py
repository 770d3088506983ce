"""The fields of a body, and the attributes through which a `System` shows them and its settings."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Final, Generic, TypeVar

from numpy.typing import ArrayLike

from ..kernels.types import Floats
from .options import Options
from .state import Columns
from .table import read_only
from .validation import choice, common_length, numbers, require_space, switches

if TYPE_CHECKING:
    from .editing import Editable

Value = TypeVar("Value")

NUMBER_FIELDS: Final = ("m", "x", "y", "vx", "vy", "radius")
SPACE_FIELDS: Final = ("z", "vz")
NUMBER_FIELDS_IN: Final = {2: NUMBER_FIELDS, 3: (*NUMBER_FIELDS, *SPACE_FIELDS)}  # By dimensions.
FIELDS: Final = (*NUMBER_FIELDS_IN[3], "name", "pinned", "pulls")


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
    z: float = 0.0
    vz: float = 0.0


class Column:
    """Reads as a read-only copy, so that a write to one element fails aloud. Assign the whole column instead."""

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    def __get__(self, system: "Editable", owner: type | None = None) -> Floats:
        return read_only(system._state.table[self.name]) if system is not None else self

    def __set__(self, system: "Editable", values: ArrayLike) -> None:
        columns = checked_columns({self.name: values}, system.options)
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


def checked_columns(fields: dict[str, Any], options: Options) -> Columns:
    """A body's fields as the table's columns."""
    columns: Columns = {}
    for field, values in fields.items():
        if choice("A field", field, FIELDS) == "pinned":
            columns["share"] = 1 - switches(field, values)
        else:
            columns[field] = switches(field, values) if field == "pulls" else numbers(field, values, options.units)
        if field in SPACE_FIELDS:
            require_space(field, columns[field], options.dimensions)
    return columns
