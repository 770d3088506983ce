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


def closest_approach(mu: float, r: float, speed2: float, spin: float) -> float:
    """The nearest point falls between two steps, so it is found from the conic through the later one."""
    latus = spin * spin / mu
    return latus / (1.0 + sqrt(max(0.0, 1.0 + latus * (speed2 / mu - 2.0 / r))))


def apart(column: Floats, at: int, centre: int) -> float:
    """A plane has no column of heights."""
    return column[at] - column[centre] if len(column) else 0.0


def time_step(laps: Periods, body: int, track: Track, at: int, centre: int, count: int, dt: float) -> None:
    x0 = apart(track.x, at - count, centre - count)
    y0 = apart(track.y, at - count, centre - count)
    z0 = apart(track.z, at - count, centre - count)
    x = apart(track.x, at, centre)
    y = apart(track.y, at, centre)
    z = apart(track.z, at, centre)
    vx = apart(track.vx, at, centre)
    vy = apart(track.vy, at, centre)
    vz = apart(track.vz, at, centre)
    r = sqrt(x * x + y * y + z * z)
    hx = y * vz - z * vy
    hy = z * vx - x * vz
    hz = x * vy - y * vx
    spin = sqrt(hx * hx + hy * hy + hz * hz) + 1e-300
    swept = ((y0 * z - z0 * y) * hx + (z0 * x - x0 * z) * hy + (x0 * y - y0 * x) * hz) / spin
    turned = atan2(swept, x0 * x + y0 * y + z0 * z)
    if abs(turned) > 0.5:
        if turned < 0.0:  # It went the long way round, within one step.
            turned += TURN
        nearest = closest_approach(laps.mu[body], r, vx * vx + vy * vy + vz * vz, spin)
        laps.nearest[body] = min(laps.nearest[body], nearest)
    if hz < 0.0 and not len(track.z):  # So that swinging to and fro makes no lap.
        turned = -turned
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
