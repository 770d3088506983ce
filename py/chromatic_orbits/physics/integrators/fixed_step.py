"""Leapfrog as the integrator of a `System`. It may cut each step of the grid into equal substeps."""

import numpy as np

from ...kernels.integrators.outcome import ARRIVED, OUT_OF_WORK
from ...kernels.integrators.polynomials import Paths
from ...kernels.types import Ints
from ...kernels.vectors import Interleaved
from ..collisions import RULES, merge
from ..state import State
from .leapfrog import NO_MERGE_LOG, Stepper
from .protocol import Grid, Progress, track_rows


def stepper_for(state: State, gravity: str) -> Stepper:
    options = state.options
    return Stepper(state.table, options.softening, RULES[options.collisions], gravity, options.clamp)


class FixedStep:
    adaptive = False

    def __init__(self, state: State, substeps: int) -> None:
        self._state, self._substeps = state, substeps
        self.stepper = stepper_for(state, state.options.gravity)
        self._taken = 0  # Substeps since the last time of the grid.
        self._substep = 0.0
        merging = self.stepper.rule is merge and state.table["radius"].any()
        self._merge_log = state.merge_log(len(state.table)) if merging else NO_MERGE_LOG

    @property
    def group(self) -> Ints:
        return self.stepper.group

    def advance(self, grid: Grid, steps: int, recording: bool, work: int, with_paths: bool) -> Progress:
        state, substeps, before = self._state, self._substeps, self._taken
        self._substep, began = grid.dt / substeps, state.t
        # A watcher must see the bodies before they merge, and a short last step may have to be taken back.
        log = NO_MERGE_LOG if recording or with_paths or grid.passed < 0 else self._merge_log
        wanted = 1 if with_paths else steps * substeps - before
        taken, outcome, track, *_ = self.stepper.advance(self._substep, wanted, recording or with_paths, work, log)
        if log.length[0]:
            state.apply_merges(log, lambda step: grid.time_after((before + step) / substeps))
            self.stepper.mark_current()
        paths = _cubics(track_rows(track, 2, len(state.table)), began, self._substep) if with_paths else None
        whole, self._taken = divmod(before + taken, substeps)
        for column in track_rows(track, taken + 1, len(state.table)) if recording and substeps > 1 else ():
            column[1 : whole + 1] = column[substeps - before :: substeps].copy()
        outcome = OUT_OF_WORK if self._taken and outcome == ARRIVED else outcome
        return Progress(whole, outcome, track, grid.time_after((before + taken) / substeps), paths)

    def resume(self) -> None:
        self.stepper.resume(self._substep)

    def is_stale(self) -> bool:
        return False

    def copy(self, state: State) -> "FixedStep":
        twin = FixedStep(state, self._substeps)
        twin._taken = self._taken
        return twin


def _cubics(columns: list[np.ndarray], began: float, step: float) -> Paths:
    """Through the positions and velocities at the two ends of a step."""
    (start, end), (leaving, arriving) = np.split(np.stack(columns, axis=-1), 2, axis=-1)
    chord, leaving, arriving = end - start, step * leaving, step * arriving
    terms = np.stack([start, leaving, 3 * chord - 2 * leaving - arriving, leaving + arriving - 2 * chord], axis=1)
    return Paths(3, Interleaved(terms.reshape(-1, start.shape[1])), 4, began, 0.0, step)
