"""The recent past of a few bodies: which steps to keep, and the fading lines that they make."""

from dataclasses import dataclass
from math import floor, sqrt
from typing import Final

from ..track import Track
from ..types import Floats, Floats32, entry

# A point is x, y, its strength from 0 to 1 or else −1 to start a new line, and its tint from 0 to 1.
POINT_FLOATS: Final = 4
TOLERANCE: Final = 0.1  # Of the picture's 900 units.
MOST_PIECES: Final = 64
FURTHEST: Final = 1e6  # Float32 cannot place a stroke that ends further out.
# The places in a walker's scratch array: the last point written, the direction there, and the trail so far.
X, Y, ALONG_X, ALONG_Y, TURNED, WRITTEN, DOWN = range(7)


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
    glide: float  # Of the tint, in a unit of time.
    half_width: float  # Of what is on the screen.
    half_height: float
    most: int  # Points for each body.


def copy_row(source: Track, start: int, target: Track, to: int, count: int) -> None:
    for i in range(count):
        target.x[to + i] = source.x[start + i]
        target.y[to + i] = source.y[start + i]
        target.vx[to + i] = source.vx[start + i]
        target.vy[to + i] = source.vy[start + i]
    for i in range(count if len(source.z) else 0):
        target.z[to + i] = source.z[start + i]
        target.vz[to + i] = source.vz[start + i]


def strays(past: Past, kept: int, track: Track, new: int, count: int, span: float) -> bool:
    """Whether any body has moved too far from where the mean of its two velocities would put it."""
    for i in range(count):
        dx = track.x[new + i] - past.track.x[kept + i] - 0.5 * span * (track.vx[new + i] + past.track.vx[kept + i])
        dy = track.y[new + i] - past.track.y[kept + i] - 0.5 * span * (track.vy[new + i] + past.track.vy[kept + i])
        dz = 0.0
        if len(track.z):
            dz = track.z[new + i] - past.track.z[kept + i] - 0.5 * span * (track.vz[new + i] + past.track.vz[kept + i])
        if dx * dx + dy * dy + dz * dz > past.tolerance * past.tolerance:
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


def put(pen: Floats, x: float, y: float, age: float, tint: float, style: Style, out: Floats32, at: int) -> int:
    """Carry a trail back to this point, and return the next free row."""
    dx = pen[X] - x
    dy = pen[Y] - y
    chord = sqrt(dx * dx + dy * dy) + 1e-30
    pen[TURNED] += abs(pen[ALONG_X] * dy - pen[ALONG_Y] * dx) / chord
    pen[X] = x
    pen[Y] = y
    pen[ALONG_X] = dx / chord
    pen[ALONG_Y] = dy / chord
    pen[WRITTEN] += 1.0
    life = max(0.0, 1.0 - max(age, pen[WRITTEN] / style.most))
    out[at * POINT_FLOATS] = x
    out[at * POINT_FLOATS + 1] = y
    out[at * POINT_FLOATS + 2] = life / (1.0 + pen[TURNED] / 40.0)  # Laps that overlap must not clog.
    out[at * POINT_FLOATS + 3] = 1.0 - abs(tint - 2.0 * floor(0.5 * tint) - 1.0)  # To the last ink and back.
    return at + 1


def in_sight(seen: Track, a: int, b: int, span: float, style: Style) -> bool:
    """False for a row that is missing, too."""
    slack = 20.0 + 0.25 * span * (abs(seen.vx[a] - seen.vx[b]) + abs(seen.vy[a] - seen.vy[b]))
    if not abs(seen.x[a]) + abs(seen.y[a]) + abs(seen.x[b]) + abs(seen.y[b]) + slack < FURTHEST:
        return False
    across = abs(seen.x[a] + seen.x[b]) - abs(seen.x[a] - seen.x[b]) < 2.0 * (style.half_width + slack)
    return bool(across and abs(seen.y[a] + seen.y[b]) - abs(seen.y[a] - seen.y[b]) < 2.0 * (style.half_height + slack))


def walk_row(
    seen: Track, times: Floats, row: int, body: int, tints: Floats, style: Style, pen: Floats, out: Floats32, start: int
) -> int:
    """Follow the cubic back from this row to the one before, writing a point wherever it has bent enough."""
    a = row * len(tints) + body
    b = a - len(tints)
    span = times[row] - times[row - 1]
    now = times[len(times) - 1]
    at = start
    if pen[DOWN] == 0.0:
        pen[X] = seen.x[a]
        pen[Y] = seen.y[a]
        pen[DOWN] = 1.0
        age = (now - times[row]) / style.lasts
        at = put(pen, seen.x[a], seen.y[a], age, tints[body] + style.glide * times[row], style, out, at)
        out[(at - 1) * POINT_FLOATS + 2] = -1.0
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
        bent = off * off > 4.0 * TOLERANCE * TOLERANCE * (vx * vx + vy * vy) or (row == 1 and piece == pieces)
        if chord2 > (0.5 if bent else 200.0) and pen[WRITTEN] < style.most:
            then = times[row] - s * span
            at = put(pen, x, y, (now - then) / style.lasts, tints[body] + style.glide * then, style, out, at)
    return at


@entry
def trails(seen: Track, times: Floats, tints: Floats, style: Style, pen: Floats, out: Floats32) -> int:
    """Write each body's trail, newest point first, and return how many points there are.

    A body whose tint is negative has none. `pen` is scratch, and `out` has room for `style.most` for each body.
    """
    count = len(tints)
    at = 0
    for body in range(count):
        for place in range(len(pen)):
            pen[place] = 0.0
        row = len(times) - 1 if tints[body] >= 0.0 else 0
        while row > 0 and pen[WRITTEN] < style.most:
            a = row * count + body
            span = times[row] - times[row - 1]
            if span > 0.0 and in_sight(seen, a, a - count, span, style):
                at = walk_row(seen, times, row, body, tints, style, pen, out, at)
            elif not abs(seen.x[a] - seen.x[a - count]) + abs(seen.y[a] - seen.y[a - count]) < TOLERANCE:
                pen[DOWN] = 0.0
            row -= 1
    return at
