"""The fixed-step integrator: kick, drift, kick."""

from .bodies import Bodies
from .contacts import Contacts, find_contacts
from .gravity import Field, pull
from .track import Track, record
from .types import entry, lanes


def kick(bodies: Bodies, dt: float) -> None:
    for i in lanes(len(bodies.x)):
        bodies.vx[i] += dt * bodies.ax[i]
        bodies.vy[i] += dt * bodies.ay[i]


def kick_and_drift(bodies: Bodies, dt: float) -> None:
    for i in lanes(len(bodies.x)):
        bodies.vx[i] += 0.5 * dt * bodies.ax[i]
        bodies.vy[i] += 0.5 * dt * bodies.ay[i]
        bodies.x[i] += dt * bodies.vx[i]
        bodies.y[i] += dt * bodies.vy[i]


@entry
def advance(bodies: Bodies, field: Field, contacts: Contacts, track: Track, dt: float, steps: int) -> int:
    """Take steps until bodies touch, and return how many were completed.

    The step with a contact stops before its second kick. The caller resolves the contact and calls `finish`.
    """
    recording = len(track.x) > 0
    if recording:
        record(bodies, track, 0, 0.0)
    for step in range(steps):
        kick_and_drift(bodies, dt)
        touching = len(contacts.solid) > 1 and find_contacts(bodies, contacts, dt)
        if recording or not touching:
            pull(bodies, field)
        if recording:
            record(bodies, track, step + 1, 0.5 * dt)
        if touching:
            return step
        kick(bodies, 0.5 * dt)
    return steps


@entry
def finish(bodies: Bodies, field: Field, dt: float) -> None:
    pull(bodies, field)
    kick(bodies, 0.5 * dt)
