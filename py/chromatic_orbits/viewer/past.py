"""The recent past of a few bodies, found by running them backwards. A link then need hold only their present."""

from collections.abc import Iterator
from contextlib import suppress
from copy import copy
from typing import Final

from ..base.errors import CannotContinueError
from .run import Run
from .tints import MOST_MAJOR_BODIES

MOST_WORK: Final = 3e7  # In pairs summed: about a fifth of a second in a browser.
SLICE_S: Final = 0.1  # A stride that takes longer than this ends the search.


def earlier(run: Run, stride: int, most: int) -> Iterator[Run]:
    """Twins of the run, each `stride` steps before the last, back to the last edit or collision at most."""
    system = run.system
    if len(system) > MOST_MAJOR_BODIES or len(system.dust) or system.extra_force:
        return
    reach = min((system.t - run.undisturbed_since) / system.dt + 1e-6, MOST_WORK / run.step_work, stride * most)
    backwards, taken, dt = system.copy(), 0, system.dt
    backwards.configure(dt=dt, collisions="none")
    with suppress(CannotContinueError):
        while (steps := min(stride, int(reach) - taken)) > 0 and backwards.step(-steps, within=SLICE_S) == -steps:
            taken += steps
            twin = copy(run)
            twin.system, twin.tick = backwards.copy(), run.tick - taken
            yield twin
