"""What collisions add to a step: in discs and swarms whose bodies all pull, and in belts where only a few do."""

from functools import partial

import numpy as np

from bench.report import Row
from bench.timing import ROUNDS, give
from specimens import crowd, solid_disc

MOST_STEPS = 1000
MOST_LOST = 0.02  # Any more, and the scene would run faster with collisions on.
CALL_S = 2e-5
SIZES = (5, 10, 34, 200, 600, 2000, 10_000, 50_000)
BELT_SIZES = (200, 2000, 10_000, 50_000)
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

def percent_added(steps, repeats):
    # A small difference of two times is noisy, so each is the best of three.
    on, off = zip(*[(seconds("merge", steps, repeats), seconds("none", steps, repeats)) for _ in range(3)])
    return 100 * (min(on) / min(off) - 1)

def merges_in(steps):
    system = start.copy()
    system.step(steps)
    return system.impact_count - start.impact_count
"""


def swarm(count, covered=2e-5):
    return {**crowd("disc", count), "radius": np.full(count, np.sqrt(covered / count))}


disc = partial(solid_disc, covered=0.002)
CROWDS = {
    "disc": (disc, "softening=0.002, dt=0.002"),
    "disc at its own step": (disc, "softening=0.002"),
    "swarm": (swarm, "softening=0.02"),
    "swarm at a long step": (partial(swarm, covered=1e-7), "softening=0.05, dt=0.01"),
}


def measure(rig):
    for name, (columns, options) in CROWDS.items():
        for count in SIZES:
            begin(rig, columns(count), f"{options}, integrator='leapfrog'")
            yield added(rig, f"{name}, {count:,} bodies", count * min(count, 600) * 4e-10 + 3e-8)
    for count in SIZES[:3]:
        begin(rig, disc(count), "integrator='precise'")
        yield added(rig, f"precise disc, {count} bodies", count * count * 3e-9)
    for pullers, integrator, pair_s in ((2, "precise", 2e-8), (2, "leapfrog", 4e-9), (60, "leapfrog", 4e-9)):
        for count in BELT_SIZES:
            begin(rig, solid_disc(count, 1e-8, pullers), f"integrator={integrator!r}")
            yield added(rig, f"{integrator} belt, {pullers} of {count:,} pull", count * pullers * pair_s, 20)
    columns = {
        **swarm(10),
        "x": np.arange(10.0),
        "y": np.zeros(10),
        "vx": -1.0 * (np.arange(10) == 1),
        "vy": np.zeros(10),
    }
    begin(rig, columns, "G=0, dt=0.01, integrator='leapfrog'")
    yield added(rig, "10 bodies, one merge in a call of 100 steps", 2e-7, 100, 100)
    for steps in (2, 150, 600):
        rig.python(f"from chromatic_orbits import SCENES; start = SCENES['accretion'].build(); start.step({steps})")
        rig.python(OURS)
        yield added(rig, f"accretion, {rig.python('len(start)'):,} bodies", 2e-3)


def begin(rig, columns, options):
    give(rig, columns)
    rig.python(f"start = system_of({options})\n{OURS}")


def added(rig, scene, step_s, fewest_steps=5, most_steps=MOST_STEPS):
    steps = min(most_steps, max(fewest_steps, round(0.04 / step_s)))
    while (merges := rig.python(f"merges_in({steps})")) > MOST_LOST * rig.python("len(start)") and steps > fewest_steps:
        steps = max(fewest_steps, steps * 3 // 4)
    repeats = max(1, round(0.015 / (steps * step_s + CALL_S)))
    samples = [rig.python(f"percent_added({steps}, {repeats})") for _ in range(ROUNDS)]
    return Row(f"Collisions, {scene}", f"none; {merges / steps:.2g} merges a step", samples, 30, unit="%")
