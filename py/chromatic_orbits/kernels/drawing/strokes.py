"""Turns a track into ink: segments whose ends meet edge to edge, so that no join is painted twice."""

from dataclasses import dataclass
from math import exp, sqrt
from typing import Final

from ..track import Track
from ..types import Floats, Floats32, entry

# A segment is two ends of (x, y, normal × half the width), then the two ends' weights, the ink and the stroke's id.
SEGMENT_FLOATS: Final = 12
SHARPEST_TURN_COS2: Final = 0.94  # About 14° between a segment's ends.
LANDING_S: Final = 0.12  # A new pen touches down gently, or its stroke would start with a square cut.


@dataclass(frozen=True)
class Pens:
    """How each body paints. Columns of shape (bodies,)."""

    ink: Floats
    pen: Floats  # The width at the speed where the nib neither thins nor pools. 0 paints nothing.
    flow: Floats  # The density that one pass leaves.
    born: Floats
    drying: Floats  # The part of its flow that it loses each second.
    stroke: Floats  # Tells one body's path from another's.


@dataclass(frozen=True)
class Nib:
    """What all pens share. Times are seconds of painting."""

    step_s: float  # Between the track's rows.
    speed_scale: float  # Turns the track's speeds into the world units per second that the width follows.
    tolerance: float  # How far a segment may stray from the curve.
    longest: int  # In rows, since width and weight are straight lines along a segment.


def width_factor(speed: float) -> float:
    """A fast pen draws a filament; a slow one pools."""
    return max(0.35, min(1.7, 150.0 / (speed + 50.0)))


def write_end(track: Track, at: int, pen: float, nib: Nib, out: Floats32, to: int) -> float:
    """Write one end of a segment and return the stroke's width there."""
    speed = sqrt(track.vx[at] * track.vx[at] + track.vy[at] * track.vy[at])
    width = pen * width_factor(speed * nib.speed_scale)
    across = 0.5 * width / (speed + 1e-300)
    out[to] = track.x[at]
    out[to + 1] = track.y[at]
    out[to + 2] = -track.vy[at] * across
    out[to + 3] = track.vx[at] * across
    return width


def weight_at(pens: Pens, body: int, time_s: float) -> float:
    age = time_s - pens.born[body]
    wet = max(0.0, 1.0 - age * pens.drying[body])
    return float(pens.flow[body] * max(0.0, min(1.0, age / LANDING_S)) * wet * wet)


def last_straight_row(track: Track, count: int, body: int, first: int, limit: int, tolerance: float) -> int:
    """The furthest row, at least one on, that a single segment from `first` can reach."""
    start = first * count + body
    vx = track.vx[start]
    vy = track.vy[start]
    speed2 = vx * vx + vy * vy
    allowed = 16.0 * tolerance * tolerance * speed2  # An arc leaves its tangent by four times its sagitta.
    for row in range(first + 2, limit + 1):
        at = row * count + body
        off = (track.x[at] - track.x[start]) * vy - (track.y[at] - track.y[start]) * vx
        along = track.vx[at] * vx + track.vy[at] * vy
        now2 = track.vx[at] * track.vx[at] + track.vy[at] * track.vy[at]
        if off * off > allowed or along < 0.0 or along * along < SHARPEST_TURN_COS2 * speed2 * now2:
            return row - 1
    return limit


@entry
def trace(
    track: Track, steps: int, pens: Pens, nib: Nib, start_s: float, fade: float, out: Floats32, load: Floats
) -> int:
    """Fill `out`, which has room for steps × bodies segments, and return how many there are.

    Weights are already faded to the last row, at the rate `fade` per second. `load[0]` gains the ink laid.
    """
    count = len(pens.ink)
    to = 0
    for body in range(count):
        row = 0 if pens.pen[body] > 0.0 else steps
        while row < steps:
            time_s = start_s + row * nib.step_s
            longest = nib.longest if time_s - pens.born[body] > LANDING_S else min(nib.longest, 8)
            end = last_straight_row(track, count, body, row, min(steps, row + longest), nib.tolerance)
            first = weight_at(pens, body, time_s)
            second = weight_at(pens, body, start_s + end * nib.step_s)
            if fade > 0.0:
                first *= exp(fade * nib.step_s * (row - steps))
                second *= exp(fade * nib.step_s * (end - steps))
            if first + second > 0.0:
                width = write_end(track, row * count + body, pens.pen[body], nib, out, to)
                width += write_end(track, end * count + body, pens.pen[body], nib, out, to + 4)
                out[to + 8] = first
                out[to + 9] = second
                out[to + 10] = pens.ink[body]
                out[to + 11] = pens.stroke[body]
                dx = track.x[end * count + body] - track.x[row * count + body]
                dy = track.y[end * count + body] - track.y[row * count + body]
                load[0] += 0.25 * width * (first + second) * sqrt(dx * dx + dy * dy)
                to += SEGMENT_FLOATS
            row = end
    return to // SEGMENT_FLOATS
