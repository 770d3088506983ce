"""A recording of the steps that a kernel call takes, for ink, trails and predictions."""

from dataclasses import dataclass, field

import numpy as np

from .bodies import Bodies
from .types import Floats, lanes
from .vectors import Columns


@dataclass(frozen=True)
class Track:
    """Flat arrays: body i of row r is at r × bodies + i. Row 0 is the start. Empty arrays record nothing."""

    x: Floats
    y: Floats
    vx: Floats
    vy: Floats
    z: Floats = field(default_factory=lambda: np.empty(0))  # Empty in a plane.
    vz: Floats = field(default_factory=lambda: np.empty(0))

    position = Columns("x", "y", "z")
    velocity = Columns("vx", "vy", "vz")

    @property
    def dimensions(self) -> int:
        return 3 if len(self.z) else 2


def record(bodies: Bodies, track: Track, row: int, kick: float) -> None:
    """Write one row, with the velocities as they will be after a kick of this length."""
    n = bodies.count
    for i in lanes(n):
        track.position[row * n + i] = bodies.position[i]
        track.velocity[row * n + i] = bodies.velocity[i] + kick * bodies.acceleration[i]
