"""Drives the Taylor kernels. The table shows the time asked for, while the step itself may have begun earlier."""

from typing import Final

import numpy as np

from ... import backend
from ...kernels.bodies import Bodies
from ...kernels.collisions.curved import CurvedSearch
from ...kernels.integrators import taylor
from ...kernels.integrators.outcome import ARRIVED, OUTCOMES
from ...kernels.integrators.taylor_series import PAIR_TERMS, TERMS, Series
from ...kernels.track import Track
from ...kernels.types import Floats, Ints
from ..collisions import Rule, absorb
from ..scratch import index_for, partition_for
from ..table import MOTION, Table
from .protocol import NO_TRACK, Grid, Progress, TrackBuffer

PAIR_WORK: Final = 300  # Expanding one pair, in the stepper's units of work.
BATCH_PAIRS: Final = 24
NO_SEARCH: Final = CurvedSearch(False, index_for(0, 0), partition_for(0), np.empty(1))


class Taylor:
    name = "precise"
    adaptive = True

    def __init__(self, table: Table, softening: float, rule: Rule | None, t: float) -> None:
        self.table = table
        self._softening = softening
        self._rule = rule
        self._tracks = TrackBuffer()
        self._clock = np.zeros(taylor.CLOCK)
        self._clock[taylor.BEGAN] = t
        self._last_row: tuple[Floats, list[Floats]] | None = None  # Kept while the bodies are between two rows.
        self._search = NO_SEARCH
        self.resume()

    def time_reached(self, grid: Grid) -> float:
        return float(self._clock[taylor.BEGAN])

    @property
    def group(self) -> Ints:
        return self._taylor.search.index.group

    def resume(self, dt: float = 0.0) -> None:
        table, count = self.table, len(self.table)
        state = np.zeros((count, 8))
        for place, column in enumerate(MOTION):
            state[:, place] = table[column]
        pairs, core, batch = _pairs(table["gm"])
        gaps = np.empty(PAIR_TERMS * max(core, batch))
        eps2 = self._softening * self._softening
        series = Series(eps2, state.reshape(-1), pairs, core, batch, np.empty(TERMS * count), gaps)
        solids = int(np.count_nonzero(table["radius"])) if self._rule else 0
        if solids > 1 and (count > len(self._search.index.group) or solids > len(self._search.parts.row)):
            self._search = CurvedSearch(
                self._rule is absorb, index_for(count, solids), partition_for(solids), np.empty(1)
            )
        self._clock[taylor.SCALE] = self._clock[taylor.ENDS_TOUCHING] = 0.0
        self._taylor = taylor.TaylorState(series, self._clock, self._search if solids > 1 else NO_SEARCH)
        self._step_work = PAIR_WORK * (len(pairs) // 2 + count // 4 + solids // 2 + 1)

    def restart(self, t: float) -> None:
        self._clock[taylor.BEGAN : taylor.BEGAN + 2] = t, 0.0
        self.resume()

    def advance(self, grid: Grid, steps: int, recording: bool, work: int) -> Progress:
        origin, dt, first = grid
        track, steps = self._tracks.room(len(self.table), steps) if recording else (NO_TRACK, min(steps, work))
        own_steps = max(1, work // self._step_work)
        bodies = self.table.record(Bodies)
        result = backend.run(taylor.advance, bodies, self._taylor, track, origin, dt, float(first), steps, own_steps)
        progress = Progress(result // OUTCOMES, result % OUTCOMES, track)
        if recording:
            self._join_rows(progress)
        else:
            self._last_row = None
        return progress

    def copy(self, table: Table) -> "Taylor":
        """The series follows from the state, so it is worked out again rather than copied."""
        twin = Taylor(table, self._softening, self._rule, 0.0)
        twin._taylor.series.state[:] = self._taylor.series.state
        twin._clock[:] = self._clock
        twin._clock[taylor.SCALE] = twin._clock[taylor.ENDS_TOUCHING] = 0.0
        twin._last_row = self._last_row
        return twin

    def _join_rows(self, progress: Progress) -> None:
        """A call can stop between two rows. The next track still starts a whole step before its row 1."""
        ids, count = self.table["id"], len(self.table)
        if self._last_row:
            old_ids, old_row = self._last_row
            places = np.minimum(old_ids.searchsorted(ids), len(old_ids) - 1)
            known = old_ids[places] == ids
            for column, old in zip(_row(progress.track, 0, count), old_row, strict=True):
                column[known] = old[places[known]]
        between = progress.outcome != ARRIVED and count
        self._last_row = (
            (ids.copy(), [part.copy() for part in _row(progress.track, progress.steps, count)]) if between else None
        )


def _row(track: Track, row: int, count: int) -> list[Floats]:
    return [getattr(track, column)[row * count : (row + 1) * count] for column in MOTION]


def _pairs(gm: Floats) -> tuple[Ints, int, int]:
    """The pairs in the order that `Series` wants, with its `core` and `batch`."""
    pullers = gm.nonzero()[0].tolist()
    core = [row for k, later in enumerate(pullers) for earlier in pullers[:k] for row in (earlier, later)]
    pairs = np.array(core, np.int32)
    if 0 < len(pullers) < len(gm):
        outer = np.empty((len(gm) - len(pullers), len(pullers), 2), np.int32)
        outer[:, :, 0] = pullers
        outer[:, :, 1] = (gm == 0).nonzero()[0][:, None]
        pairs = np.concatenate([pairs, outer.reshape(-1)])
    return pairs, len(core) // 2, len(pullers) * (BATCH_PAIRS // max(1, len(pullers)) + 1)
