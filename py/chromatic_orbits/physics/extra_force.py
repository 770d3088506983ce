"""The user's own force, which is a Python function."""

from collections.abc import Callable
from contextlib import suppress
from inspect import signature
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..base.errors import InputError, quoted
from ..kernels.types import Floats
from .forces import BodyKey
from .table import Table, read_only
from .validation import LARGEST, common_length, numbers

# Given t, the positions and the velocities axis by axis, returns the extra accelerations.
ExtraForce = Callable[..., Any]


class BodiesView:
    """Which body is in which row, for a force that has a parameter named `bodies`."""

    def __init__(self, table: Table, row_of: Callable[[Any], int]) -> None:
        self._table, self.row = table, row_of

    def __len__(self) -> int:
        return len(self._table)

    def __contains__(self, body: BodyKey) -> bool:
        with suppress(InputError):
            return self.row(body) >= 0
        return False

    @property
    def ids(self) -> NDArray[np.int64]:
        return self._table["id"].astype(np.int64)

    @property
    def m(self) -> Floats:
        return read_only(self._table["m"])

    @property
    def radius(self) -> Floats:
        return read_only(self._table["radius"])


def asks_for_bodies(force: ExtraForce) -> bool:
    with suppress(ValueError, TypeError):  # Some compiled functions have no signature.
        return "bodies" in signature(force).parameters
    return False


def call(force: ExtraForce, t: float, position: Floats, velocity: Floats, pulls: Floats) -> None:
    """Overwrite the accelerations, which have the same shape as the positions: (axes, bodies)."""
    result = force(t, *position.copy(), *velocity.copy())
    if type(result) is tuple and len(result) == len(pulls):  # It is called so often that the usual case goes first.
        shape = pulls.shape[1:]
        for axis, values in enumerate(result):
            if not (type(values) is np.ndarray and values.dtype is pulls.dtype and values.shape == shape):
                break
            pulls[axis] = values
        else:
            if np.vdot(pulls, pulls) <= LARGEST:
                return
    names = ("ax", "ay", "az")[: len(position)]
    if not hasattr(result, "__len__") or len(result) != len(names):
        wanted = "two accelerations, ax and ay" if len(names) == 2 else "three accelerations, ax, ay and az"
        raise InputError(f"extra_force returned {quoted(result)}; it must return the {wanted}.")
    for pull, name, values in zip(pulls, names, result, strict=True):
        checked = numbers(f"extra_force's {name}", values)
        if not isinstance(checked, float) and len(checked) != len(pull):
            common_length({"the system": pull, f"extra_force's {name}": checked})
        pull[:] = checked
