"""Vectors for kernels. The compiler spells each operation out axis by axis; this is what it must agree with."""

import operator
from collections.abc import Callable, Iterable, Iterator
from functools import reduce
from itertools import repeat
from typing import Any, Final

import numpy as np
from numpy.typing import NDArray


class Vector:
    """Arithmetic goes axis by axis, and a number stands for itself on each."""

    __array_ufunc__ = None  # So that a numpy number on the left leaves the work to us.

    def __init__(self, parts: Iterable[Any]) -> None:
        self._parts = tuple(parts)

    def __iter__(self) -> Iterator[Any]:
        return iter(self._parts)

    def __getitem__(self, axis: int) -> Any:
        return self._parts[axis]

    def __neg__(self) -> "Vector":
        return Vector(map(operator.neg, self))

    def __add__(self, other: Any) -> "Vector":
        return self._with(operator.add, other)

    def __sub__(self, other: Any) -> "Vector":
        return self._with(operator.sub, other)

    def __mul__(self, other: Any) -> "Vector":
        return self._with(operator.mul, other)

    def __truediv__(self, other: Any) -> "Vector":
        return self._with(operator.truediv, other)

    __radd__ = __add__
    __rmul__ = __mul__

    def _with(self, operation: Callable[[Any, Any], Any], other: Any) -> "Vector":
        return Vector(map(operation, self._parts, other._parts if isinstance(other, Vector) else repeat(other)))


ZERO: Final = Vector((0.0, 0.0, 0.0))  # Beside a vector of the plane, its third part falls away.


class Vectors:
    """An array of shape (axes, count), which suits SIMD over many bodies."""

    def __init__(self, array: Any) -> None:
        self.array = array

    def __getitem__(self, place: Any) -> Vector:
        return Vector(column[place] for column in self.array)

    def __setitem__(self, place: Any, vector: Vector) -> None:
        for column, part in zip(self.array, vector, strict=False):
            column[place] = part


class Vectors32(Vectors):
    pass


class Interleaved:
    """An array of shape (count, axes), which suits work on one body at a time."""

    def __init__(self, array: NDArray[np.float64]) -> None:
        self.array = array

    def __getitem__(self, place: Any) -> Vector:
        return Vector(self.array[place])

    def __setitem__(self, place: Any, vector: Vector) -> None:
        self.array[place] = tuple(vector)[: self.array.shape[1]]


class Columns:
    """Three fields of a record that has `dimensions`, read as `Vectors`."""

    def __init__(self, *names: str) -> None:
        self.names = names

    def __get__(self, record: Any, owner: type) -> Vectors:
        return Vectors([getattr(record, name) for name in self.names[: record.dimensions]])


def lowest(a: Vector, b: Vector) -> Vector:
    return Vector(map(min, a, b))


def highest(a: Vector, b: Vector) -> Vector:
    return Vector(map(max, a, b))


def magnitudes(vector: Vector) -> Vector:
    return Vector(map(abs, vector))


def to_float32(vector: Vector) -> Vector:
    return Vector(map(np.float32, vector))


def to_float64(vector: Vector) -> Vector:
    return Vector(map(float, vector))


def largest(vector: Vector) -> Any:
    return max(vector)


def sum_of(vector: Vector) -> Any:
    return reduce(operator.add, vector)


def dot(a: Vector, b: Vector) -> float:
    total: float = sum_of(a * b)
    return total


def norm2(vector: Vector) -> float:
    return dot(vector, vector)
