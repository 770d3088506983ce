"""A run sampled at even times, as arrays."""

from dataclasses import dataclass
from typing import Final

import numpy as np
from numpy.typing import NDArray

from ..base.errors import InputError
from ..kernels.types import Floats
from .system import System
from .table import MOTION
from .validation import number, whole_number

MOST_CELLS: Final = 5_000_000  # Samples × bodies: 160 MB.


@dataclass(frozen=True)
class Trajectory:
    """x, y, vx and vy have shape (samples, bodies), with NaN where a body has gone or is yet to come."""

    ids: NDArray[np.int64]
    names: list[str]
    t: Floats
    x: Floats
    y: Floats
    vx: Floats
    vy: Floats
    kinetic: Floats
    potential: Floats

    @property
    def energy(self) -> Floats:
        return self.kinetic + self.potential


def trajectory(system: System, until: float, samples: int = 500) -> Trajectory:
    """Run the system on to a time, sampling it from now to then, both included."""
    samples = whole_number("samples", samples, 2, MOST_CELLS // max(1, len(system)))
    start, until, names = system.t, number("until", until), system.names
    if until < start:
        raise InputError(f"until is {until:g}, before the present {start:g}. Give a later time.")
    times = start + (until - start) * (np.arange(samples) / (samples - 1))
    times[-1] = until
    rows, energies = [], np.empty((2, samples))
    for k, t in enumerate(times.tolist()):
        system.run_until(t)
        rows.append((system.ids, [getattr(system, column) for column in MOTION]))
        energies[:, k] = system.kinetic_energy(), system.potential_energy()
    seen = np.zeros(max((int(ids[-1]) + 1 for ids, _ in rows if len(ids)), default=0), dtype=bool)
    for ids, _ in rows:
        seen[ids] = True
    everyone = seen.nonzero()[0].astype(np.int64)
    motion = np.full((4, samples, len(everyone)), np.nan)
    for k, (ids, columns) in enumerate(rows):
        motion[:, k, everyone.searchsorted(ids)] = columns
    return Trajectory(everyone, [names.get(body, "") for body in everyone.tolist()], times, *motion, *energies)
