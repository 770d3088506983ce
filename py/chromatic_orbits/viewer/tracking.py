"""What is learnt by watching a run: the major bodies' trails, and their periods."""

from collections.abc import Sequence
from itertools import pairwise
from math import ceil
from typing import Final

from ..kernels.track import Track
from ..physics.integrators.protocol import Watcher
from .past import earlier
from .periods import PeriodTimer
from .run import Run
from .trail_buffer import TrailBuffer

RECALLED_S: Final = 120  # At most.


class Tracking:
    """`also` names the bodies to track besides the major ones."""

    def __init__(self, run: Run, also: Sequence[int], recall: bool = False) -> None:
        """With `recall`, it starts as if it had been watching for a while."""
        runs = [*reversed([*earlier(run, ceil(run.steps_per_s), RECALLED_S * recall)]), run]
        self.trails, self.periods = TrailBuffer(runs[0], also), PeriodTimer()
        self.assign_primaries(runs[0])
        for before, after in pairwise(runs):  # A stride at a time, so that chaos cannot lead it astray.
            before.system.step(after.tick - before.tick, self.watcher(before, also))
        if len(runs) > 1:
            self.trails.note(run, also)

    def watcher(self, run: Run, also: Sequence[int]) -> Watcher:
        def watch(track: Track, steps: int) -> None:
            self.periods.watch(self.trails.watch(run, also, track, steps), run.system.dt)

        return watch

    def note(self, run: Run, also: Sequence[int], edited: bool = False) -> None:
        """After anything but a step. An edit keeps the trails, and starts the periods again."""
        self.trails.note(run, also)
        self.periods = PeriodTimer() if edited else self.periods
        self.assign_primaries(run)

    def assign_primaries(self, run: Run) -> None:
        self.periods.assign_primaries(run, self.trails.tracked)
