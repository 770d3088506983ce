"""The recent past of a few bodies: which steps to keep, and the fading strokes that they make."""

from dataclasses import dataclass
from math import floor, sqrt
from typing import Final

from .strokes import SEGMENT_FLOATS
from .track import Track
from .types import Floats, Floats32, entry

TOLERANCE: Final = 0.08  # Of the picture's 900 units.
MOST_PIECES: Final = 64
FURTHEST: Final = 1e6  # Float32 cannot place a stroke that ends further out.
# The places in a walker's scratch array: the last point written, the stroke's side there, and its weight.
X, Y, SIDE_X, SIDE_Y, WEIGHT, TURNED, WRITTEN, DOWN = range(8)


@dataclass(frozen=True)
class Past:
    """Rows at uneven times. Between two, a cubic through their positions and velocities follows each body."""

    times: Floats
    track: Track
    tolerance: float
    longest: float  # The most time between two rows.


@dataclass(frozen=True)
class Style:
    lasts: float  # Simulated time.
    width: float
    flow: float
    glide: float  # Inks passed through in a unit of time.
    half_width: float  # Of what is on the screen.
    half_height: float
    most: int  # Segments for each body.


def copy_row(source: Track, start: int, target: Track, to: int, count: int) -> None:
    for i in range(count):
        target.x[to + i] = source.x[start + i]
        target.y[to + i] = source.y[start + i]
        target.vx[to + i] = source.vx[start + i]
        target.vy[to + i] = source.vy[start + i]


def strays(past: Past, kept: int, track: Track, new: int, count: int, span: float) -> bool:
    """Whether any body has moved too far from where the mean of its two velocities would put it."""
    for i in range(count):
        dx = track.x[new + i] - past.track.x[kept + i] - 0.5 * span * (track.vx[new + i] + past.track.vx[kept + i])
        dy = track.y[new + i] - past.track.y[kept + i] - 0.5 * span * (track.vy[new + i] + past.track.vy[kept + i])
        if dx * dx + dy * dy > past.tolerance * past.tolerance:
            return True
    return False


@entry
def remember(past: Past, filled: int, track: Track, first: int, last: int, end: float, dt: float) -> int:
    """Add these rows of a track that ends at time `end`, and return how many the past now holds.

    The newest row is provisional: the next one replaces it, unless the curve needs both. With dt = 0 it always stays.
    """
    capacity = len(past.times)
    count = len(past.track.x) // capacity
    rows = filled
    for row in range(first, last + 1):
        t = end - (last - row) * dt
        span = t - past.times[max(0, rows - 2)]
        fresh = rows < 2 or dt == 0.0 or past.times[rows - 1] == past.times[rows - 2]
        if fresh or span > past.longest or strays(past, (rows - 2) * count, track, row * count, count, span):
            if rows == capacity:
                dropped = capacity // 8
                rows -= dropped
                copy_row(past.track, dropped * count, past.track, 0, rows * count)
                for i in range(rows):
                    past.times[i] = past.times[i + dropped]
            rows += 1
        past.times[rows - 1] = t
        copy_row(track, row * count, past.track, (rows - 1) * count, count)
    return rows


def write_stroke(pen: Floats, x: float, y: float, side_x: float, side_y: float, out: Floats32, to: int) -> None:
    out[to] = pen[X]
    out[to + 1] = pen[Y]
    out[to + 2] = pen[SIDE_X]
    out[to + 3] = pen[SIDE_Y]
    out[to + 4] = x
    out[to + 5] = y
    out[to + 6] = side_x
    out[to + 7] = side_y


def draw_to(
    pen: Floats, x: float, y: float, vx: float, vy: float, age: float, ink: float, style: Style, out: Floats32, at: int
) -> int:
    """Carry a stroke back to this point, where the body had this velocity. Return the next free segment."""
    dx = pen[X] - x
    dy = pen[Y] - y
    chord = sqrt(dx * dx + dy * dy)
    speed = sqrt(vx * vx + vy * vy)
    smooth = vx * dx + vy * dy > 0.8 * speed * chord  # Not at a cusp, where the velocity says little.
    along_x = vx / speed if smooth else dx / chord
    along_y = vy / speed if smooth else dy / chord
    life = max(0.0, 1.0 - max(age, pen[WRITTEN] / style.most))
    half = 0.5 * style.width * (0.4 + 0.6 * life)
    if pen[SIDE_Y] * along_x - pen[SIDE_X] * along_y <= 0.0:
        pen[SIDE_X] = -along_y * half
        pen[SIDE_Y] = along_x * half
    pen[TURNED] += abs(pen[SIDE_X] * along_x + pen[SIDE_Y] * along_y) / half
    weight = style.flow * life * sqrt(life) / (1.0 + pen[TURNED] / 14.0)  # Laps that overlap must not burn out.
    mix = ink - floor(ink)
    inks = 2 if mix > 0.0 else 1
    for k in range(inks):
        to = (at + k) * SEGMENT_FLOATS
        write_stroke(pen, x, y, -along_y * half, along_x * half, out, to)
        out[to + 8] = (pen[WEIGHT] if pen[WEIGHT] >= 0.0 else weight) * (mix if k else 1.0 - mix)
        out[to + 9] = weight * (mix if k else 1.0 - mix)
        out[to + 10] = floor(ink) + k
        out[to + 11] = 0.0
    pen[X] = x
    pen[Y] = y
    pen[SIDE_X] = -along_y * half
    pen[SIDE_Y] = along_x * half
    pen[WEIGHT] = weight
    pen[WRITTEN] += inks
    return at + inks


def in_sight(seen: Track, a: int, b: int, span: float, style: Style) -> bool:
    """False for a row that is missing, too."""
    slack = 20.0 + 0.25 * span * (abs(seen.vx[a] - seen.vx[b]) + abs(seen.vy[a] - seen.vy[b]))
    if not abs(seen.x[a]) + abs(seen.y[a]) + abs(seen.x[b]) + abs(seen.y[b]) + slack < FURTHEST:
        return False
    across = abs(seen.x[a] + seen.x[b]) - abs(seen.x[a] - seen.x[b]) < 2.0 * (style.half_width + slack)
    return bool(across and abs(seen.y[a] + seen.y[b]) - abs(seen.y[a] - seen.y[b]) < 2.0 * (style.half_height + slack))


def walk_row(
    seen: Track,
    a: int,
    b: int,
    t: float,
    span: float,
    now: float,
    tint: float,
    style: Style,
    pen: Floats,
    out: Floats32,
    start: int,
) -> int:
    """Follow the cubic back from cell a, at time t, to cell b, writing a segment wherever it has bent enough."""
    at = start
    bend = span * (abs(seen.vx[a] - seen.vx[b]) + abs(seen.vy[a] - seen.vy[b])) / 8.0
    pieces = min(MOST_PIECES, 1 + int(sqrt(bend / TOLERANCE)))
    mean_x = (seen.x[a] - seen.x[b]) / span
    mean_y = (seen.y[a] - seen.y[b]) / span
    for piece in range(1, pieces + 1):
        s = piece / pieces
        r = 1.0 - s
        x = seen.x[a] - span * s * (r * r * seen.vx[a] - s * r * seen.vx[b] + s * (3.0 - 2.0 * s) * mean_x)
        y = seen.y[a] - span * s * (r * r * seen.vy[a] - s * r * seen.vy[b] + s * (3.0 - 2.0 * s) * mean_y)
        vx = r * (1.0 - 3.0 * s) * seen.vx[a] + s * (3.0 * s - 2.0) * seen.vx[b] + 6.0 * s * r * mean_x
        vy = r * (1.0 - 3.0 * s) * seen.vy[a] + s * (3.0 * s - 2.0) * seen.vy[b] + 6.0 * s * r * mean_y
        chord2 = (pen[X] - x) * (pen[X] - x) + (pen[Y] - y) * (pen[Y] - y)
        off = (pen[X] - x) * vy - (pen[Y] - y) * vx
        bent = off * off > 4.0 * TOLERANCE * TOLERANCE * (vx * vx + vy * vy)
        if chord2 > (0.3 if bent else 200.0) and pen[WRITTEN] < style.most:
            then = t - s * span
            ink = tint + style.glide * then
            ink = 4.0 - abs(
                ink - 8.0 * floor(ink / 8.0) - 4.0
            )  # There and back, since the last ink is far from the first.
            at = draw_to(pen, x, y, vx, vy, (now - then) / style.lasts, min(ink, 4.0), style, out, at)
    return at


@entry
def trails(seen: Track, times: Floats, inks: Floats, style: Style, pen: Floats, out: Floats32) -> int:
    """Write each body's trail, newest first, and return how many segments there are.

    A body whose ink is negative has none. `pen` is scratch, and `out` has room for `style.most` + 2 for each body.
    """
    count = len(inks)
    last = len(times) - 1
    at = 0
    for body in range(count):
        pen[TURNED] = 0.0
        pen[WRITTEN] = 0.0
        pen[DOWN] = 0.0
        row = last if inks[body] >= 0.0 else 0
        while row > 0 and pen[WRITTEN] < style.most:
            a = row * count + body
            span = times[row] - times[row - 1]
            if span > 0.0 and in_sight(seen, a, a - count, span, style):
                if pen[DOWN] == 0.0:
                    pen[X] = seen.x[a]
                    pen[Y] = seen.y[a]
                    pen[SIDE_X] = 0.0
                    pen[SIDE_Y] = 0.0
                    pen[WEIGHT] = -1.0
                    pen[DOWN] = 1.0
                at = walk_row(seen, a, a - count, times[row], span, times[last], inks[body], style, pen, out, at)
            elif not abs(seen.x[a] - seen.x[a - count]) + abs(seen.y[a] - seen.y[a - count]) < TOLERANCE:
                pen[DOWN] = 0.0
            row -= 1
    return at
