"""The public N-body system."""

from math import floor, isfinite
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .. import backend
from ..base.errors import InputError
from ..kernels.bodies import Bodies
from ..kernels.gravity import potential_energy
from ..kernels.types import Floats
from .collisions import merge
from .stepper import Stepper
from .table import Table

RULES = {"merge": merge, "none": None}


def _column(name: str) -> Any:
    def read(system: "System") -> Floats:
        column: Floats = getattr(system._stepper.ready(), name).copy()
        return column

    return property(read)


class System:
    """Bodies in a plane under their own gravity."""

    def __init__(
        self,
        G: float = 1.0,
        softening: float = 0.0,
        dt: float | None = None,
        integrator: str = "auto",
        gravity: str = "auto",
        collisions: str = "merge",
    ) -> None:
        if collisions not in RULES:
            raise InputError(f"collisions is {collisions!r}; choose one of {', '.join(RULES)}.")
        self.G, self.dt, self.t = G, dt, 0.0
        self._table = Table(Bodies.__annotations__)
        self._stepper = Stepper(self._table, softening, RULES[collisions])

    m, x, y, vx, vy, ax, ay, radius = map(_column, ("m", "x", "y", "vx", "vy", "ax", "ay", "radius"))

    def add(
        self,
        m: ArrayLike = 1.0,
        x: ArrayLike = 0.0,
        y: ArrayLike = 0.0,
        vx: ArrayLike = 0.0,
        vy: ArrayLike = 0.0,
        radius: ArrayLike = 0.0,
    ) -> None:
        values = np.broadcast_arrays(*(np.atleast_1d(value).astype(float) for value in (m, x, y, vx, vy, radius)))
        columns: dict[str, ArrayLike] = dict(zip(("m", "x", "y", "vx", "vy", "radius"), values, strict=True))
        self._table.append(len(values[0]), {**columns, "gm": self.G * values[0], "share": 1.0})

    def step(self, steps: int = 1) -> None:
        if self.dt is None:
            raise InputError("step() takes whole steps of dt, and this system has none. Pass dt to System.")
        self._stepper.step(self.dt, steps)
        self.t += steps * self.dt

    def run_until(self, t: float) -> None:
        if self.dt is None or not isfinite(t) or t < self.t:
            raise InputError(f"Cannot run from t = {self.t} to {t} with dt = {self.dt}.")
        self.step(floor((t - self.t) / self.dt))
        self._stepper.step(t - self.t, 1)
        self.t = t

    def energy(self) -> float:
        bodies = self._stepper.ready()
        kinetic = 0.5 * float(np.sum(bodies.m * (bodies.vx**2 + bodies.vy**2)))
        return kinetic + backend.run(potential_energy, bodies, self._stepper.eps2)
