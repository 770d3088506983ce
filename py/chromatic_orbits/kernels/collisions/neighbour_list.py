"""A list of the pairs that may touch in the next steps. It serves while each body keeps near its predicted path."""

from typing import Final

from ..bodies import Bodies
from ..gravity.kdtree import divide
from ..vectors import largest, magnitudes, sum_of
from .bvh import list_solids
from .contacts import BACKOFF, PAIRS, PLANNED, SERVED, SOLIDS, Contacts, try_pair, try_swept_boxes
from .swept_boxes import SWEPT_BOX, clearance, set_swept_box

SWERVE: Final = 1 / 256  # Leeway for a pull that changes: a part of the way gone,
SAG: Final = 1 / 8  # and a part of the present pull times the time squared. Half of that holds the parabola itself.

FIRST_LIST: Final = 24  # Steps.
FIRST_BODY_STEPS: Final = 4000
LONGEST_LIST: Final = 100
BACKOFF_LISTS: Final = 30
TRIES_TO_A_BODY: Final = 24.0  # Trying this many pairs costs about a third of what listing one body does.


def predict_path(bodies: Bodies, contacts: Contacts, place: int, dt: float, steps: int) -> None:
    """Set a path and its swept box for so many steps, of which the first is the drift that has just ended."""
    body = contacts.parts.row[place]
    velocity = bodies.velocity[body]
    pull = bodies.acceleration[body]
    span = steps * abs(dt) if steps > 1 else 0.0
    stride = dt * (velocity + 0.5 * ((steps - 1) * dt) * pull)
    start = bodies.position[body] - dt * velocity - span * span / 16.0 * pull
    swerve = SWERVE * sum_of(magnitudes(velocity)) + SAG * span * sum_of(magnitudes(pull))
    contacts.paths[2 * place] = start
    contacts.paths[2 * place + 1] = stride
    contacts.leeway[place] = 0.25 * bodies.radius[body] + span * swerve
    half_width = clearance(bodies.radius[body] + contacts.leeway[place], start, float(steps) * stride)
    set_swept_box(contacts.index.boxes, place * SWEPT_BOX, start, float(steps) * stride, half_width)


def list_holds(bodies: Bodies, contacts: Contacts, dt: float) -> bool:
    step = int(contacts.counts[SERVED]) + 1
    if step > contacts.counts[PLANNED] or dt != contacts.listed_dt[0]:
        return False
    for place in range(contacts.counts[SOLIDS]):
        predicted = contacts.paths[2 * place] + float(step) * contacts.paths[2 * place + 1]
        if not largest(magnitudes(predicted - bodies.position[contacts.parts.row[place]])) <= contacts.leeway[place]:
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
    divide(contacts.parts, 0, solids)
    for place in range(solids):
        predict_path(bodies, contacts, place, dt, planned)
    contacts.counts[PLANNED], contacts.counts[SERVED] = planned, 1
    contacts.listed_dt[0] = dt if try_swept_boxes(bodies, contacts, contacts.parts, dt) else 0.0
