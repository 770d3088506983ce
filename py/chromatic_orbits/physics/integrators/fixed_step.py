"""Leapfrog as the integrator of a `System`."""

from ...kernels.types import Ints
from ..collisions import merge
from ..state import State
from ..table import Table
from .leapfrog import NO_MERGE_LOG, Stepper
from .protocol import Grid, Progress


class FixedStep:
    name = "leapfrog"
    adaptive = False

    def __init__(self, state: State, stepper: Stepper, wary: bool) -> None:
        self._state, self._stepper, self._wary = state, stepper, wary
        merging = stepper.rule is merge and state.table["radius"].any()
        self._merge_log = state.merge_log(len(state.table)) if merging else NO_MERGE_LOG

    @property
    def group(self) -> Ints:
        return self._stepper.group

    def advance(self, grid: Grid, steps: int, recording: bool, work: int) -> Progress:
        # A watcher must see the bodies before they merge, and a short last step may have to be taken back.
        log = NO_MERGE_LOG if recording or grid.passed < 0 else self._merge_log
        progress = self._stepper.advance(grid.dt, steps, recording, work, self._wary, log)
        if log.length[0]:
            self._state.apply_merges(log, grid.time_after)
            self._stepper.mark_current()
        return progress

    def time_reached(self, grid: Grid) -> float:
        return self._state.t

    def resume(self, dt: float) -> None:
        self._stepper.resume(dt)

    def restart(self, t: float) -> None:
        pass

    def copy(self, table: Table) -> None:
        return None
