"""Which bodies touched during a step, swept along it so that nothing tunnels."""

from dataclasses import dataclass

from .bodies import Bodies
from .types import Floats, Ints


@dataclass(frozen=True)
class Contacts:
    solid: Ints  # The bodies with a radius, kept sorted by `left`. Empty when collisions are off.
    left: Floats  # Scratch, by place in `solid`: the left edge of all that the body swept.
    group: Ints  # By body: the lowest index among those it touched, directly or through others.


def root(group: Ints, body: int) -> int:
    while group[body] != body:
        body = int(group[body])
    return body


def touched(bodies: Bodies, i: int, j: int, dt: float) -> bool:
    """Whether two bodies came within reach on the straight drift that has just ended."""
    dx = bodies.x[j] - bodies.x[i]
    dy = bodies.y[j] - bodies.y[i]
    moved_x = (bodies.vx[j] - bodies.vx[i]) * dt
    moved_y = (bodies.vy[j] - bodies.vy[i]) * dt
    parting = dx * moved_x + dy * moved_y
    if parting > 0.0:
        back = min(1.0, parting / (moved_x * moved_x + moved_y * moved_y))
        dx -= back * moved_x
        dy -= back * moved_y
    reach = bodies.radius[i] + bodies.radius[j]
    return bool(dx * dx + dy * dy <= reach * reach)


def sort_by_left_edge(bodies: Bodies, contacts: Contacts, dt: float) -> None:
    """Insertion sort, because the order hardly changes from one step to the next."""
    for k in range(len(contacts.solid)):
        body = int(contacts.solid[k])
        edge = bodies.x[body] - max(0.0, bodies.vx[body] * dt) - bodies.radius[body]
        place = k
        while place > 0 and contacts.left[place - 1] > edge:
            contacts.left[place] = contacts.left[place - 1]
            contacts.solid[place] = contacts.solid[place - 1]
            place -= 1
        contacts.left[place] = edge
        contacts.solid[place] = body


def find_contacts(bodies: Bodies, contacts: Contacts, dt: float) -> bool:
    """Join touching bodies in `contacts.group`, where each starts as its own. Return whether any touched."""
    sort_by_left_edge(bodies, contacts, dt)
    count = len(contacts.solid)
    found = False
    for k in range(count):
        i = int(contacts.solid[k])
        right = bodies.x[i] - min(0.0, bodies.vx[i] * dt) + bodies.radius[i]
        other = k + 1
        while other < count and contacts.left[other] <= right:
            j = int(contacts.solid[other])
            if touched(bodies, i, j, dt):
                first = root(contacts.group, i)
                second = root(contacts.group, j)
                contacts.group[max(first, second)] = min(first, second)
                found = True
            other += 1
    if found:
        for body in range(len(contacts.group)):
            contacts.group[body] = contacts.group[contacts.group[body]]
    return found
