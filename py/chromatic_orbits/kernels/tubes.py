"""Tubes: boxes that glide from one place to another over a span of time.

Two tubes can meet only if they do at the same moment, so neighbours that fly together stay apart however fast they go.
"""

from typing import Final

from .bodies import Bodies
from .types import Floats, registers

# A tube is a box at its start, then one at its end. A box is its low x and y, then minus its high x and y,
# so that every side is a lower bound and SIMD treats them alike.
HIGH: Final = 2
LATER: Final = 4
TUBE: Final = 8
AXES: Final = (0, 1)
BOUNDS: Final = tuple(range(TUBE))

# A course is a starting x and y, their change in one step, and a distance.
STRIDE: Final = 2
LEEWAY: Final = 4
COURSE: Final = 5

ROUNDING: Final = 1e-14  # Boxes are this much too large, so that rounding never hides a contact.
NOWHERE: Final = -1e150  # As a half-width, it makes a box that meets no other.


def clearance(bodies: Bodies, body: int) -> float:
    return float(1.001 * bodies.radius[body] + ROUNDING * (abs(bodies.x[body]) + abs(bodies.y[body])))


def draw_tube(tubes: Floats, at: int, bodies: Bodies, body: int, dt: float, ahead: float) -> None:
    """Round the drift that has just ended, and the body's likely path for some time after it."""
    start = registers(2)
    end = registers(2)
    end[0], end[1] = bodies.x[body], bodies.y[body]
    vx, vy = bodies.vx[body], bodies.vy[body]
    start[0], start[1] = end[0] - dt * vx, end[1] - dt * vy
    speed = abs(vx) + abs(vy)
    margin = clearance(bodies, body) + ROUNDING * dt * speed
    if ahead != 0.0:
        span = ahead + dt
        end[0] += ahead * (vx + 0.5 * span * bodies.ax[body])
        end[1] += ahead * (vy + 0.5 * span * bodies.ay[body])
        # A parabola leaves its chord by half of the last term. The rest allows for a pull that changes.
        margin += 0.25 * margin + span * (speed / 32.0 + 0.25 * span * (abs(bodies.ax[body]) + abs(bodies.ay[body])))
    if bodies.radius[body] == 0.0:
        margin = NOWHERE
    for axis in AXES:
        tubes[at + axis] = start[axis] - margin
    for axis in AXES:
        tubes[at + HIGH + axis] = -start[axis] - margin
    for axis in AXES:
        tubes[at + LATER + axis] = end[axis] - margin
    for axis in AXES:
        tubes[at + LATER + HIGH + axis] = -end[axis] - margin


def draw_course(courses: Floats, at: int, tubes: Floats, tube: int, steps: int, need: float) -> None:
    """Note a tube's middle line, cut into steps, and how far a body that needs this clearance may stray from it."""
    for axis in AXES:
        start = 0.5 * (tubes[tube + axis] - tubes[tube + HIGH + axis])
        end = 0.5 * (tubes[tube + LATER + axis] - tubes[tube + LATER + HIGH + axis])
        courses[at + axis] = start
        courses[at + STRIDE + axis] = (end - start) / steps
    courses[at + LEEWAY] = -0.5 * (tubes[tube] + tubes[tube + HIGH]) - need


def on_course(courses: Floats, at: int, x: float, y: float, step: float) -> bool:
    across = abs(courses[at] + step * courses[at + STRIDE] - x)
    up = abs(courses[at + 1] + step * courses[at + STRIDE + 1] - y)
    return bool(across <= courses[at + LEEWAY] and up <= courses[at + LEEWAY])


def enclose(tubes: Floats, at: int, first: int, count: int) -> None:
    """Make one tube round several that lie end to end."""
    bound = registers(TUBE)
    for place in BOUNDS:
        bound[place] = tubes[first + place]
    for inner in range(first + TUBE, first + count * TUBE, TUBE):
        for place in BOUNDS:
            bound[place] = min(bound[place], tubes[inner + place])
    for place in BOUNDS:
        tubes[at + place] = bound[place]


def may_meet(tubes: Floats, a: int, b: int) -> bool:
    """Not if one lies to the same side of the other both at the start and at the end."""
    gap = registers(2)
    for axis in AXES:
        beyond = min(tubes[a + axis] + tubes[b + HIGH + axis], tubes[a + LATER + axis] + tubes[b + LATER + HIGH + axis])
        before = min(tubes[a + HIGH + axis] + tubes[b + axis], tubes[a + LATER + HIGH + axis] + tubes[b + LATER + axis])
        gap[axis] = max(beyond, before)
    return int(gap[0] > 0.0) + int(gap[1] > 0.0) == 0  # `and` would branch on a coin toss.
