"""Times each body's laps round its primary, and measures how near and how far it goes. For display only."""

from dataclasses import dataclass
from math import atan2, sqrt
from typing import Final

from ..track import Track
from ..types import Floats, Ints, entry

TURN: Final = 6.283185307179586


@dataclass(frozen=True)
class Periods:
    """Columns of shape (bodies,)."""

    primary: Ints  # Its column in the track, or −1.
    mu: Floats
    angle: Floats  # Of the lap in progress, as are the next three.
    elapsed: Floats
    nearest: Floats
    farthest: Floats
    period: Floats  # Of the last whole lap, or 0.
    axis: Floats


def closest_approach(mu: float, x: float, y: float, vx: float, vy: float) -> float:
    """The nearest point falls between two steps, so it is found from the conic through the later one."""
    r = sqrt(x * x + y * y)
    spin = x * vy - y * vx
    ex = vy * spin / mu - x / r
    ey = vx * spin / mu + y / r
    return spin * spin / (mu * (1.0 + sqrt(ex * ex + ey * ey)))


def time_step(laps: Periods, body: int, track: Track, at: int, centre: int, count: int, dt: float) -> None:
    x0 = track.x[at - count] - track.x[centre - count]
    y0 = track.y[at - count] - track.y[centre - count]
    x = track.x[at] - track.x[centre]
    y = track.y[at] - track.y[centre]
    vx = track.vx[at] - track.vx[centre]
    vy = track.vy[at] - track.vy[centre]
    turned = atan2(x0 * y - y0 * x, x0 * x + y0 * y)
    if abs(turned) > 0.5:
        if turned * (x * vy - y * vx) < 0.0:  # It went the long way round, within one step.
            turned += -TURN if turned > 0.0 else TURN
        laps.nearest[body] = min(laps.nearest[body], closest_approach(laps.mu[body], x, y, vx, vy))
    r = sqrt(x * x + y * y)
    laps.nearest[body] = min(laps.nearest[body], r)
    laps.farthest[body] = max(laps.farthest[body], r)
    laps.angle[body] += turned
    laps.elapsed[body] += dt
    if abs(laps.angle[body]) >= TURN:
        over = (abs(laps.angle[body]) - TURN) / abs(turned)
        laps.period[body] = laps.elapsed[body] - over * dt
        laps.axis[body] = 0.5 * (laps.nearest[body] + laps.farthest[body])
        laps.angle[body] = over * turned
        laps.elapsed[body] = over * dt
        laps.nearest[body] = r
        laps.farthest[body] = r


@entry
def time_periods(laps: Periods, track: Track, steps: int, dt: float) -> None:
    count = len(laps.primary)
    for body in range(count):
        if laps.primary[body] >= 0:
            for row in range(1, steps + 1):
                time_step(laps, body, track, row * count + body, row * count + laps.primary[body], count, dt)
