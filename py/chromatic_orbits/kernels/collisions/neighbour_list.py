"""A list of the pairs that may touch in the next steps. It serves while each body keeps near its foreseen course."""

from typing import Final

from ..bodies import Bodies
from ..gravity.kdtree import divide
from ..types import Floats
from .bvh import list_solids
from .contacts import PAIRS, PLANNED, SERVED, SOLIDS, WARY, Contacts, try_pair, try_tubes
from .swept_boxes import TUBE, clearance, draw_tube

# A course is a starting x and y, their change in one step, and how far the body may stray.
STRIDE: Final = 2
LEEWAY: Final = 4
COURSE: Final = 5

SWERVE: Final = 1 / 256  # Leeway for a pull that changes: a part of the way gone,
SAG: Final = 1 / 8  # and a part of the present pull times the time squared. Half of that holds the parabola itself.

FIRST_LIST: Final = 24  # Steps.
FIRST_BODY_STEPS: Final = 4000
LONGEST_LIST: Final = 100
WARY_LISTS: Final = 30
TRIES_TO_A_BODY: Final = 24.0  # Trying this many pairs costs about a third of what listing one body does.


def foresee(courses: Floats, tubes: Floats, place: int, bodies: Bodies, body: int, dt: float, steps: int) -> None:
    """Draw a course and its tube for so many steps, of which the first is the drift that has just ended."""
    vx, vy, ax, ay = bodies.vx[body], bodies.vy[body], bodies.ax[body], bodies.ay[body]
    ahead = (steps - 1) * dt
    span = steps * dt if steps > 1 else 0.0
    stride_x, stride_y = dt * (vx + 0.5 * ahead * ax), dt * (vy + 0.5 * ahead * ay)
    x = bodies.x[body] - dt * vx - span * span / 16.0 * ax
    y = bodies.y[body] - dt * vy - span * span / 16.0 * ay
    leeway = 0.25 * bodies.radius[body] + span * (SWERVE * (abs(vx) + abs(vy)) + SAG * span * (abs(ax) + abs(ay)))
    at = place * COURSE
    courses[at], courses[at + 1] = x, y
    courses[at + STRIDE], courses[at + STRIDE + 1] = stride_x, stride_y
    courses[at + LEEWAY] = leeway
    need = clearance(bodies.radius[body] + leeway, x, y, steps * stride_x, steps * stride_y)
    draw_tube(tubes, place * TUBE, x, y, steps * stride_x, steps * stride_y, need)


def on_course(courses: Floats, place: int, x: float, y: float, step: float) -> bool:
    at = place * COURSE
    across = abs(courses[at] + step * courses[at + STRIDE] - x)
    up = abs(courses[at + 1] + step * courses[at + STRIDE + 1] - y)
    return bool(across <= courses[at + LEEWAY] and up <= courses[at + LEEWAY])


def list_serves(bodies: Bodies, contacts: Contacts, dt: float) -> bool:
    step = int(contacts.counts[SERVED]) + 1
    if step > contacts.counts[PLANNED] or dt != contacts.listed_dt[0]:
        return False
    for place in range(contacts.counts[SOLIDS]):
        body = contacts.parts.row[place]
        if not on_course(contacts.courses, place, bodies.x[body], bodies.y[body], float(step)):
            return False
    return True


def try_list(bodies: Bodies, contacts: Contacts, dt: float) -> None:
    contacts.counts[SERVED] += 1
    for k in range(contacts.counts[PAIRS]):
        try_pair(bodies, contacts, int(contacts.pairs[2 * k]), int(contacts.pairs[2 * k + 1]), dt)


def steps_to_plan(contacts: Contacts) -> int:
    """Look farther ahead while lists last and stay short, and less far when they do not."""
    planned, served = int(contacts.counts[PLANNED]), int(contacts.counts[SERVED])
    if served == 0:  # In a crowd, too long a guess would list nearly every pair.
        return min(FIRST_LIST, 1 + FIRST_BODY_STEPS // int(contacts.counts[SOLIDS]))
    # Finding a pair costs as much as trying it ten times.
    tries = float(contacts.counts[PAIRS]) * (planned + 10) / (contacts.counts[SOLIDS] + 4)
    crowded = tries > 2.0 * TRIES_TO_A_BODY or 2 * contacts.counts[PAIRS] == len(contacts.pairs)
    contacts.counts[WARY] = WARY_LISTS if crowded else max(0, contacts.counts[WARY] - 1)
    if crowded or 2 * served <= planned:
        return max(1, min(2 * planned // 3, 3 * served))
    if served < planned or contacts.listed_dt[0] == 0.0 or tries > TRIES_TO_A_BODY or contacts.counts[WARY]:
        return planned
    return min(planned + planned // 2 + 1, LONGEST_LIST)


def list_afresh(bodies: Bodies, contacts: Contacts, dt: float) -> None:
    solids, planned = list_solids(bodies, contacts.parts), steps_to_plan(contacts)
    for place in range(solids):
        contacts.parts.x[place] = bodies.x[contacts.parts.row[place]]
        contacts.parts.y[place] = bodies.y[contacts.parts.row[place]]
    divide(contacts.parts, solids)
    for place in range(solids):
        foresee(contacts.courses, contacts.index.tubes, place, bodies, int(contacts.parts.row[place]), dt, planned)
    contacts.counts[PLANNED], contacts.counts[SERVED] = planned, 1
    contacts.listed_dt[0] = dt if try_tubes(bodies, contacts, contacts.parts, dt) else 0.0
