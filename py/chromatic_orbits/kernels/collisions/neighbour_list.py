"""A list of the pairs that may touch in the next steps. It serves while each body keeps near its predicted path."""

from typing import Final

from ..bodies import Bodies
from ..gravity.kdtree import divide
from ..types import Floats
from .bvh import list_solids
from .contacts import BACKOFF, PAIRS, PLANNED, SERVED, SOLIDS, Contacts, try_pair, try_swept_boxes
from .swept_boxes import SWEPT_BOX, clearance, set_swept_box

# A path is a starting x and y, their change in one step, and how far the body may stray.
STRIDE: Final = 2
LEEWAY: Final = 4
PATH: Final = 5

SWERVE: Final = 1 / 256  # Leeway for a pull that changes: a part of the way gone,
SAG: Final = 1 / 8  # and a part of the present pull times the time squared. Half of that holds the parabola itself.

FIRST_LIST: Final = 24  # Steps.
FIRST_BODY_STEPS: Final = 4000
LONGEST_LIST: Final = 100
BACKOFF_LISTS: Final = 30
TRIES_TO_A_BODY: Final = 24.0  # Trying this many pairs costs about a third of what listing one body does.


def predict_path(paths: Floats, boxes: Floats, place: int, bodies: Bodies, body: int, dt: float, steps: int) -> None:
    """Draw a path and its swept box for so many steps, of which the first is the drift that has just ended."""
    vx, vy, ax, ay = bodies.vx[body], bodies.vy[body], bodies.ax[body], bodies.ay[body]
    ahead = (steps - 1) * dt
    span = steps * dt if steps > 1 else 0.0
    stride_x, stride_y = dt * (vx + 0.5 * ahead * ax), dt * (vy + 0.5 * ahead * ay)
    x = bodies.x[body] - dt * vx - span * span / 16.0 * ax
    y = bodies.y[body] - dt * vy - span * span / 16.0 * ay
    leeway = 0.25 * bodies.radius[body] + span * (SWERVE * (abs(vx) + abs(vy)) + SAG * span * (abs(ax) + abs(ay)))
    at = place * PATH
    paths[at], paths[at + 1] = x, y
    paths[at + STRIDE], paths[at + STRIDE + 1] = stride_x, stride_y
    paths[at + LEEWAY] = leeway
    need = clearance(bodies.radius[body] + leeway, x, y, steps * stride_x, steps * stride_y)
    set_swept_box(boxes, place * SWEPT_BOX, x, y, steps * stride_x, steps * stride_y, need)


def on_path(paths: Floats, place: int, x: float, y: float, step: float) -> bool:
    at = place * PATH
    across = abs(paths[at] + step * paths[at + STRIDE] - x)
    up = abs(paths[at + 1] + step * paths[at + STRIDE + 1] - y)
    return bool(across <= paths[at + LEEWAY] and up <= paths[at + LEEWAY])


def list_holds(bodies: Bodies, contacts: Contacts, dt: float) -> bool:
    step = int(contacts.counts[SERVED]) + 1
    if step > contacts.counts[PLANNED] or dt != contacts.listed_dt[0]:
        return False
    for place in range(contacts.counts[SOLIDS]):
        body = contacts.parts.row[place]
        if not on_path(contacts.paths, place, bodies.x[body], bodies.y[body], float(step)):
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
    contacts.counts[BACKOFF] = BACKOFF_LISTS if crowded else max(0, contacts.counts[BACKOFF] - 1)
    if crowded or 2 * served <= planned:
        return max(1, min(2 * planned // 3, 3 * served))
    if served < planned or contacts.listed_dt[0] == 0.0 or tries > TRIES_TO_A_BODY or contacts.counts[BACKOFF]:
        return planned
    return min(planned + planned // 2 + 1, LONGEST_LIST)


def rebuild_list(bodies: Bodies, contacts: Contacts, dt: float) -> None:
    solids, planned = list_solids(bodies, contacts.parts), steps_to_plan(contacts)
    for place in range(solids):
        contacts.parts.x[place] = bodies.x[contacts.parts.row[place]]
        contacts.parts.y[place] = bodies.y[contacts.parts.row[place]]
    divide(contacts.parts, solids)
    for place in range(solids):
        predict_path(contacts.paths, contacts.index.boxes, place, bodies, int(contacts.parts.row[place]), dt, planned)
    contacts.counts[PLANNED], contacts.counts[SERVED] = planned, 1
    contacts.listed_dt[0] = dt if try_swept_boxes(bodies, contacts, contacts.parts, dt) else 0.0
