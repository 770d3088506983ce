"""A recording of the steps that a kernel call takes, for ink, trails and predictions."""

from dataclasses import dataclass

from .bodies import Bodies
from .types import Floats, lanes


@dataclass(frozen=True)
class Track:
    """Flat arrays: body i of row r is at r × bodies + i. Row 0 is the start. Empty arrays record nothing."""

    x: Floats
    y: Floats
    vx: Floats
    vy: Floats


def record(bodies: Bodies, track: Track, row: int, kick: float) -> None:
    """Write one row, with the velocities as they will be after a kick of this length."""
    n = bodies.count
    for i in lanes(n):
        track.x[row * n + i] = bodies.x[i]
        track.y[row * n + i] = bodies.y[i]
        track.vx[row * n + i] = bodies.vx[i] + kick * bodies.ax[i]
        track.vy[row * n + i] = bodies.vy[i] + kick * bodies.ay[i]
