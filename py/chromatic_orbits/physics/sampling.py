"""Runs a system through given times, and notes its motion and energy at each."""

from typing import TYPE_CHECKING, Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .. import backend
from ..kernels import measures
from ..kernels.gravity.methods import EXACT_ENERGY_UP_TO
from ..kernels.track import Track
from ..kernels.types import Floats
from .forces import Oblateness, bulge_energy
from .integrators.fixed_step import stepper_for
from .integrators.protocol import Grid, track_rows
from .state import State
from .table import MOTION_IN

if TYPE_CHECKING:
    from .system import System

FEWEST_ON_A_GRID: Final = 8


class Samples(NamedTuple):
    """Some in a row, of the same bodies."""

    revision: int
    ids: NDArray[np.int64]
    gravity: Floats  # gm, share and m.
    motion: Floats  # Of shape (columns, samples, bodies).
    energies: Floats  # Kinetic and potential, of shape (2, samples).


def samples_at(system: "System", times: Floats) -> list[Samples]:
    """Evenly spaced times are read off an adaptive integrator's steps within its kernel, to the same bits."""
    first, *others = times.tolist()
    found = [_sample_at(system, first, None)]
    spacing = _spacing(times[:-1], (others[-1] - first) / len(others)) if len(times) >= FEWEST_ON_A_GRID else 0.0
    few = 0 < len(system) <= EXACT_ENERGY_UP_TO and not len(system.dust)
    if spacing and few and system.active_integrator != "leapfrog":
        found += _samples_on(system, Grid(first, spacing, 0), len(others) - 1)
        others = others[-1:]
    for t in others:
        found.append(_sample_at(system, t, found[-1]))
    return found


def _spacing(times: Floats, mean: float) -> float:
    """As `linspace` or `arange` would have it, or 0 if neither made these times."""
    spacings = mean, float(times[1] - times[0])
    return next((each for each in spacings if (times == times[0] + np.arange(len(times)) * each).all()), 0.0)


def _sample_at(system: "System", t: float, last: Samples | None) -> Samples:
    system.run_until(t)
    motion = np.array([system._state.table[column] for column in MOTION_IN[system.dimensions]])
    energies = np.array([[system.kinetic_energy()], [system.potential_energy()]])
    if last and last.revision == system.revision:
        return Samples(last.revision, last.ids, last.gravity, motion[:, None], energies)
    return _samples_of(system._state, motion[:, None], energies)


def _samples_on(system: "System", grid: Grid, count: int) -> list[Samples]:
    state = system._state
    stretches: list[tuple[State, list[Floats]]] = []  # Each collision starts another.

    def note(track: Track, steps: int) -> None:
        if not stretches or stretches[-1][0].revision != state.revision:
            stretches.append((state.copy(), []))
        stretches[-1][1].append(np.array(track_rows(track, steps + 1, len(state.table)))[:, 1:])

    system._begun(1.0 if grid.dt > 0 else -1.0).pass_times(grid, count, note)
    joined = [(its_state, np.concatenate(parts, axis=1)) for its_state, parts in stretches]
    return [_samples_of(its_state, motion, _energies(its_state, motion)) for its_state, motion in joined]


def _samples_of(state: State, motion: Floats, energies: Floats) -> Samples:
    table = state.table
    gravity = np.array([table["gm"], table["share"], table["m"]])
    return Samples(state.revision, table["id"].astype(np.int64), gravity, motion, energies)


def _energies(state: State, motion: Floats) -> Floats:
    """It overwrites the state's own motion."""
    columns, stepper = dict(zip(MOTION_IN[state.options.dimensions], motion, strict=True)), stepper_for(state, "direct")
    track, energies = (
        Track(**{name: rows.reshape(-1) for name, rows in columns.items()}),
        np.empty((2, motion.shape[1])),
    )
    bodies, sums = stepper.ready(), np.empty(measures.TOTALS)
    backend.run(measures.energies_along, bodies, track, stepper.law, stepper.sources, sums, *energies)
    position = columns["x"], columns["y"], columns.get("z", 0 * columns["x"])
    for force in state.forces:
        if isinstance(force, Oblateness):
            energies[1] += bulge_energy(force, bodies, state.row_of(force.body), position)
    return energies
