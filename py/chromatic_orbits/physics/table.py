"""Per-body columns that grow and shrink together."""

from collections.abc import Iterable
from typing import Any, Final, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .. import backend
from ..kernels.collisions.remove import close_gaps
from ..kernels.types import Floats, Ints

MOTION: Final = ("x", "y", "vx", "vy")
SPACE_MOTION: Final = ("x", "y", "z", "vx", "vy", "vz")
MOTION_IN: Final = {2: MOTION, 3: SPACE_MOTION}

Record = TypeVar("Record")
Array = TypeVar("Array", bound=NDArray[Any])


def read_only(values: Array) -> Array:
    """A copy to hand out. Writing to it would change nothing here, so it refuses."""
    values = values.copy()
    values.flags.writeable = False
    return values


class Table:
    """Named float64 columns. Rows keep the order in which they were added."""

    def __init__(self, names: Iterable[str], dimensions: int = 2) -> None:
        self.dimensions = dimensions
        self._places = {name: place for place, name in enumerate(dict.fromkeys(names))}
        self._data = np.zeros((len(self._places), 8))
        self._count = 0
        self._records: dict[type, Any] = {}

    def __len__(self) -> int:
        return self._count

    def __getitem__(self, name: str) -> Floats:
        """A view, valid until rows are added or removed."""
        return self._data[self._places[name], : self._count]

    @property
    def motion(self) -> Floats:
        """A view of shape (6, rows), whatever the dimensions."""
        return self._data[self._places["x"] : self._places["vz"] + 1, : self._count]

    def record(self, kind: type[Record]) -> Record:
        """The columns that a kernel's record names, after `count` and `dimensions` if it starts with those."""
        if kind not in self._records:
            rows = [self._places[name] for name in kind.__annotations__ if name in self._places]
            leading = [self._count, self.dimensions][: len(kind.__annotations__) - len(rows)]
            self._records[kind] = backend.record_of(kind, self._data, rows, self._count, leading)
        found: Record = self._records[kind]
        return found

    def append(self, count: int, columns: dict[str, ArrayLike]) -> None:
        """Add rows. Columns left out are 0."""
        start, end = self._count, self._count + count
        if end > self._data.shape[1]:
            grown = np.zeros((len(self._places), max(end, 2 * start)))
            grown[:, :start] = self._data[:, :start]
            self._data = grown
        self._data[:, start:end] = 0.0
        for name, values in columns.items():
            self._data[self._places[name], start:end] = values
        self.resize(end)

    def remove(self, gone: NDArray[np.bool_]) -> None:
        self.remove_rows(gone.nonzero()[0].astype(np.int32))

    def remove_rows(self, rows: Ints) -> None:
        """Given in order."""
        if len(rows):
            backend.run(close_gaps, self.block(), self._data.shape[1], self._count, rows, len(rows))
        self.resize(self._count - len(rows))

    def block(self, name: str | None = None) -> Floats:
        """One column with its spare rows, or all of them end to end. Valid until rows are added."""
        return self._data[self._places[name]] if name else self._data.reshape(-1)

    def row(self, row: int) -> dict[str, float]:
        return dict(zip(self._places, self._data[:, row].tolist(), strict=True))

    def copy(self) -> "Table":
        twin = Table(self._places, self.dimensions)
        twin._data, twin._count = self._data[:, : self._count].copy(), self._count
        return twin

    def resize(self, count: int) -> None:
        """Say how many of the rows are in use."""
        self._count = count
        self._records.clear()
