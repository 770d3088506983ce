"""What collisions add to a step: in a disc round a star, at a short step and at its own, and in a hot swarm."""

import numpy as np

from bench.report import Row
from bench.timing import ROUNDS, give
from specimens import crowd

COVERED = 0.002  # The part of the disc that the bodies cover.
MOST_STEPS = 1000  # Any longer, and a small disc would have lost enough bodies to run faster with collisions on.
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
"""


def disc(count):
    columns = crowd("disc", count)
    z = columns["x"] + 1j * columns["y"]
    z *= np.sqrt(0.25 / abs(z) ** 2 + 1)
    v = 1j * z / abs(z) ** 1.5 + 0.02 * (columns["vx"] + 1j * columns["vy"])
    z[0] = v[0] = 0
    m, radius = columns["m"] * 1e-4, np.full(count, np.sqrt(COVERED / count))
    m[0], radius[0] = 1, 0.05
    return {"m": m, "x": z.real, "y": z.imag, "vx": v.real, "vy": v.imag, "radius": radius}


def swarm(count):
    return {**crowd("disc", count), "radius": np.full(count, np.sqrt(COVERED / 100 / count))}


CASES = {
    "disc": (disc, "softening=0.002, dt=0.002"),
    "disc at its own step": (disc, "softening=0.002"),
    "swarm": (swarm, "softening=0.02"),
}


def measure(rig):
    for name, (columns, options) in CASES.items():
        for count in (5, 34, 200, 600, 2000, 10_000, 50_000):
            give(rig, columns(count))
            rig.python(f"start = system_of({options}, integrator='leapfrog')\n{OURS}")
            step_s = count * min(count, 600) * 4e-10 + 3e-8
            yield added(rig, f"{name}, {count:,} bodies", min(MOST_STEPS, max(5, round(0.04 / step_s))), step_s)
    for steps in (2, 150, 600):
        rig.python(f"from chromatic_orbits import SCENES; start = SCENES['accretion'].build(); start.step({steps})")
        rig.python(OURS)
        yield added(rig, f"accretion, {rig.python('len(start)'):,} bodies", 20, 1e-3)


def added(rig, scene, steps, step_s):
    repeats = max(1, round(0.015 / (steps * step_s)))
    samples = [rig.python(f"percent_added({steps}, {repeats})") for _ in range(ROUNDS)]
    merges = rig.python(f"system = start.copy(); system.step({steps}); system.impact_count - start.impact_count")
    return Row(f"Collisions, {scene}", f"none; {merges / steps:.2g} merges a step", samples, 30, unit="%")
