"""The fixed-step integrator: kick, drift, kick."""

from dataclasses import replace

from ..bodies import Bodies
from ..collisions.contacts import Contacts, count_solids
from ..collisions.merge import merge_groups
from ..collisions.remove import MergeLog, remove_merged
from ..collisions.search import find_contacts
from ..gravity.methods import FEW_PULLERS, TREE, Field, method_of, potential, pull
from ..gravity.sources import PULLERS, classify_sources
from ..track import Track, record
from ..types import entry, lanes
from .outcome import ARRIVED, OUTCOMES, TOUCHING


def kick(bodies: Bodies, dt: float) -> None:
    for i in lanes(bodies.count):
        bodies.velocity[i] += dt * bodies.acceleration[i]


def kick_and_drift(bodies: Bodies, dt: float) -> None:
    for i in lanes(bodies.count):
        bodies.velocity[i] += 0.5 * dt * bodies.acceleration[i]
        bodies.position[i] += dt * bodies.velocity[i]


def take_steps(bodies: Bodies, field: Field, contacts: Contacts, track: Track, dt: float, steps: int) -> int:
    """Take steps until bodies touch.

    The step with a contact counts, but stops before its second kick.
    """
    recording = len(track.x) > 0
    tree_built = method_of(bodies, field) == TREE
    if recording:
        record(bodies, track, 0, 0.0)
    for step in range(steps):
        kick_and_drift(bodies, dt)
        touching = find_contacts(bodies, contacts, field.tree.parts, tree_built, dt)
        if not touching or (recording and field.sources.counts[PULLERS] <= FEW_PULLERS):
            # A crowd's last row makes do with the old pull in its velocities, rather than sum gravity twice.
            pull(bodies, field)
        if recording:
            record(bodies, track, step + 1, 0.5 * dt)
        if touching:
            return (step + 1) * OUTCOMES + TOUCHING
        kick(bodies, 0.5 * dt)
    return steps * OUTCOMES + ARRIVED


@entry
def resume(bodies: Bodies, field: Field, contacts: Contacts, dt: float) -> None:
    """Take stock after bodies changed. Give the step that a contact cut short, or 0."""
    count_solids(bodies, contacts)
    classify_sources(bodies, field.sources)
    pull(bodies, field)
    if dt != 0.0:
        kick(bodies, 0.5 * dt)


@entry
def advance(
    bodies: Bodies,
    field: Field,
    contacts: Contacts,
    track: Track,
    merge_log: MergeLog,
    dt: float,
    steps: int,
) -> int:
    """Step on through merges. With an empty log it stops at a contact: resolve that and call `resume`."""
    count = bodies.count
    done = 0
    while True:
        result = take_steps(replace(bodies, count=count), field, contacts, track, dt, steps - done)
        done += result // OUTCOMES
        if result % OUTCOMES != TOUCHING or len(merge_log.id) == 0:
            return done * OUTCOMES + result % OUTCOMES
        losses = merge_groups(replace(bodies, count=count), contacts.index.group, merge_log.scratch)
        remove_merged(replace(bodies, count=count), merge_log, contacts.index.group, merge_log.scratch, losses, done)
        count -= losses
        resume(replace(bodies, count=count), field, contacts, dt)


@entry
def potential_energy(bodies: Bodies, field: Field, G: float) -> float:
    return potential(bodies, field, G)
