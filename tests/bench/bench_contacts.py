"""What collisions add to a step: where all bodies pull and the engine chooses the step."""

from functools import partial
from statistics import median

import numpy as np

from bench.report import Row
from bench.timing import ROUNDS, give
from specimens import crowd, solid_disc

FEWEST_STEPS, MOST_STEPS = 5, 1000
MOST_LOST = 0.02  # Any more, and the scene would run faster with collisions on.
CALL_S = 2e-5
SIZES = (5, 10, 34, 200, 600, 2000, 10_000, 50_000)
MOST_PERCENT = 30
MOST_ADDED_US = 20  # Allowed instead, where it is more.
OURS = """
start.dt = start.dt
start.step(2)  # Those that overlap by chance merge first.

def seconds(collisions, steps, repeats):
    systems = [start.copy() for _ in range(repeats)]
    for system in systems:
        system.collisions = collisions
        system.step(1)
    started = perf_counter()
    for system in systems:
        system.step(steps)
    return perf_counter() - started

def microseconds_a_step(steps, repeats):
    # A small difference of two times is noisy, so each is the best of three.
    times = zip(*[(seconds("merge", steps, repeats), seconds("none", steps, repeats)) for _ in range(3)])
    return [1e6 * min(each) / (steps * repeats) for each in times]

def merges_in(steps):
    system = start.copy()
    system.step(steps)
    return system.impact_count - start.impact_count
"""


def swarm(count, covered=2e-5):
    return {**crowd("disc", count), "radius": np.full(count, np.sqrt(covered / count))}


disc = partial(solid_disc, covered=0.002)
CROWDS = {"disc": (disc, "softening=0.002"), "swarm": (swarm, "softening=0.02")}


def measure(rig):
    for name, (columns, options) in CROWDS.items():
        for count in SIZES:
            begin(rig, columns(count), f"{options}, integrator='leapfrog'")
            yield added(rig, f"{name}, {count:,} bodies", count * min(count, 600) * 4e-10 + 3e-8)
    for count in SIZES[:3]:
        begin(rig, disc(count), "integrator='precise'")
        yield added(rig, f"precise disc, {count} bodies", count * count * 3e-9)
    for count in SIZES[3:6]:
        begin(rig, disc(count), "")
        yield added(rig, f"unsoftened disc, {count:,} bodies", count * count * 2e-9)
    for steps in (2, 150, 600):
        rig.python(f"from chromatic_orbits import SCENES; start = SCENES['accretion'].build(); start.step({steps})")
        rig.python(f"start.integrator = start.active_integrator\n{OURS}")  # Without collisions it would choose another.
        yield added(rig, f"accretion, {rig.python('len(start)'):,} bodies", 2e-3)


def begin(rig, columns, options):
    give(rig, columns)
    rig.python(f"start = system_of({options})\n{OURS}")


def added(rig, scene, step_s):
    steps = min(MOST_STEPS, max(FEWEST_STEPS, round(0.04 / step_s)))
    while (merges := rig.python(f"merges_in({steps})")) > MOST_LOST * rig.python("len(start)") and steps > FEWEST_STEPS:
        steps = max(FEWEST_STEPS, steps * 3 // 4)
    repeats = max(1, round(0.015 / (steps * step_s + CALL_S)))
    rounds = [rig.python(f"microseconds_a_step({steps}, {repeats})") for _ in range(ROUNDS)]
    work, peer = f"Collisions, {scene}", f"none; {merges / steps:.2g} merges a step"
    if median(off for _, off in rounds) * MOST_PERCENT / 100 < MOST_ADDED_US:
        return Row(work, peer, [on - off for on, off in rounds], MOST_ADDED_US, unit=" µs")
    return Row(work, peer, [100 * (on / off - 1) for on, off in rounds], MOST_PERCENT, unit="%")
