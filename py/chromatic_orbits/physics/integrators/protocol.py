"""What an integration asks of an integrator."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Final, NamedTuple, Protocol

import numpy as np

from ...kernels.track import Track
from ...kernels.types import Floats, Ints
from ..table import MOTION_IN

if TYPE_CHECKING:  # The studio starts without these.
    from ...kernels.integrators.polynomials import Paths
    from ..state import State

# Called with a track and the number of steps in it, while the table still has the bodies that it shows.
Watcher = Callable[[Track, int], None]

# Work is counted in pairs summed directly, of which a second holds about a billion.
WORK_PER_CALL: Final = 1 << 26  # Little enough that Ctrl+C is heard.
TRACK_CELLS: Final = 1 << 16  # Steps × bodies recorded in one kernel call.
NO_TRACK: Final = Track(*np.empty((4, 0)))


class Grid(NamedTuple):
    """The times origin + k dt, of which the run has passed the first `passed`. Counted time gathers no rounding."""

    origin: float
    dt: float
    passed: int

    def time_after(self, steps: float) -> float:
        return self.origin + (self.passed + steps) * self.dt


class Progress(NamedTuple):
    """What one kernel call did."""

    steps: int
    outcome: int
    track: Track
    t: float = 0.0  # The time that the table shows, unless the call arrived.
    paths: "Paths | None" = None  # From the call's start to that time, if they were asked for.


class Integrator(Protocol):
    adaptive: bool  # Whether it takes steps of its own, and reads the grid's times off them.

    @property
    def group(self) -> Ints:
        """After a contact, the lowest row of each body's group."""

    def advance(self, grid: Grid, steps: int, recording: bool, work: int, with_paths: bool) -> Progress:
        """One kernel call, of one step of its own if `with_paths`. After a contact, resolve `group` and `resume`."""

    def resume(self) -> None:
        """Go on from a contact, with the bodies as the table has them."""

    def is_stale(self) -> bool:
        """Whether it has looked ahead under a force that has changed since."""

    def copy(self, state: "State") -> "Integrator":
        """A twin over a copy of the state."""


def track_rows(track: Track, rows: int, count: int) -> list[Floats]:
    """Views of shape (rows, count): the positions axis by axis, then the velocities."""
    return [getattr(track, name)[: rows * count].reshape(rows, count) for name in MOTION_IN[track.dimensions]]


class TrackBuffer:
    """Room for tracks, used again and again."""

    def __init__(self, dimensions: int) -> None:
        self._track, self._columns = NO_TRACK, 2 * dimensions

    def room(self, bodies: int, steps: int) -> tuple[Track, int]:
        """A track, and how many of these steps it holds."""
        steps = min(steps, max(1, TRACK_CELLS // max(1, bodies)))
        cells = (steps + 1) * max(1, bodies)
        if len(self._track.x) < cells:
            self._track = Track(*np.empty((self._columns, 2 * cells)))
        return self._track, steps
