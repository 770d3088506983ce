"""A run as CSV, written a slice at a time."""

from collections.abc import Callable, Iterator
from copy import copy
from dataclasses import replace
from math import ceil
from typing import Final

import numpy as np

from ..base.errors import CannotContinueError
from ..physics.table import MOTION
from ..physics.trajectory import Trajectory
from ..printing.raster import Job, Step
from ..scenes.tables import energy_csv, trajectory_csv
from ..viewer.run import Run

SAMPLES_PER_S: Final = 30
SAMPLES: Final = (200, 5000)
MOST_ROWS: Final = 250_000
ROWS_PER_SLICE: Final = 1500
SLICE_S: Final = 0.015
AHEAD_S: Final = 20  # If no time has passed yet.


def steps_to_record(start: Run, until: float) -> int:
    return round((until - start.system.t) / start.system.dt) or ceil(AHEAD_S * start.steps_per_s)


def export(start: Run, steps: int, energy: bool) -> Job[None]:
    """Every body's motion, or the energy, at even steps from `start`."""
    wanted = min(max(SAMPLES[0], SAMPLES_PER_S * steps / start.steps_per_s), SAMPLES[1])
    stride = ceil(steps / max(1, min(wanted, MOST_ROWS // (1 if energy else len(start.system) or 1) - 1)))
    write: Callable[[Trajectory], bytes] = energy_csv if energy else trajectory_csv
    run, waiting, headed = copy(start), list[bytes](), False
    for tick in [*range(0, steps, stride), steps]:
        try:
            while (left := start.tick + tick - run.tick) > 0:
                if run.advance(left, within=SLICE_S) < left:
                    yield Step(tick / steps)
        except CannotContinueError:  # The table ends where the scene does.
            break
        for piece in _pieces(run, energy):
            waiting.append(write(piece).partition(b"\n")[2] if headed else write(piece))
            headed = True
            if len(waiting) * (len(piece.ids) + 30 + run.step_work * stride / 1e4) >= ROWS_PER_SLICE:
                yield Step(tick / steps, part=b"".join(waiting))
                waiting.clear()
    yield Step(1.0, part=b"".join(waiting))


def _pieces(run: Run, energy: bool) -> Iterator[Trajectory]:
    """The present moment, a few bodies at a time."""
    system, names, masses = run.system, run.system.names, run.system.m
    ids, motion = system.ids[: 0 if energy else None], np.array([getattr(system, column) for column in MOTION])
    height = np.array([system.z, system.vz])[: 2 * (system.dimensions == 3)]
    energies = np.array([[system.kinetic_energy()], [system.potential_energy()]]) if energy else np.zeros((2, 1))
    for at in range(0, max(1, len(ids)), ROWS_PER_SLICE):
        some = ids[at : at + ROWS_PER_SLICE]
        labels = [names.get(body, f"Body {body + 1}") for body in some.tolist()]
        part = np.s_[:, None, at : at + len(some)]
        piece = Trajectory(some, labels, np.array([system.t]), *motion[part], *energies, *height[part])
        yield replace(piece, units=system.units, m=masses[None, at : at + len(some)])
