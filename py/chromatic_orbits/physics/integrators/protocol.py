"""What an integration asks of an integrator."""

from collections.abc import Callable
from typing import Final, NamedTuple, Protocol

import numpy as np

from ...kernels.track import Track
from ...kernels.types import Ints
from ..table import Table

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


class Integrator(Protocol):
    name: str
    adaptive: bool  # Whether it takes steps of its own, and reads the grid's times off them.

    @property
    def group(self) -> Ints:
        """After a contact, the lowest row of each body's group."""

    def advance(self, grid: Grid, steps: int, recording: bool, work: int) -> Progress:
        """One kernel call. After a contact, resolve `group` and call `resume`."""

    def time_reached(self, grid: Grid) -> float:
        """The time that the table shows, after a call that stopped short."""

    def resume(self, dt: float) -> None:
        """Go on from a contact, with the bodies as the table has them."""

    def restart(self, t: float) -> None:
        """Go on from this time, after the table's velocities changed."""

    def copy(self, table: Table) -> "Integrator | None":
        """A twin over a copy of the table, or None if a new one would do as well."""


class TrackBuffer:
    """Room for tracks, used again and again."""

    def __init__(self) -> None:
        self._track = NO_TRACK

    def room(self, bodies: int, steps: int) -> tuple[Track, int]:
        """A track, and how many of these steps it holds."""
        steps = min(steps, max(1, TRACK_CELLS // max(1, bodies)))
        cells = (steps + 1) * max(1, bodies)
        if len(self._track.x) < cells:
            self._track = Track(*np.empty((4, 2 * cells)))
        return self._track, steps
