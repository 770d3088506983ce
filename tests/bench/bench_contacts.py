"""What collisions add to a step, in a disc of planetesimals round a star."""

import numpy as np

from bench.report import Row
from bench.timing import ROUNDS, give
from specimens import crowd

COVERED = 0.002  # The part of the disc that the bodies cover.
MOST_STEPS = 1000  # Any longer, and a small disc would have lost enough bodies to run faster with collisions on.
OURS = """
start = system_of(softening=0.002, dt=0.002, integrator="leapfrog")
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


def measure(rig):
    for count in (5, 34, 200, 600, 2000, 10_000, 50_000):
        yield measure_count(rig, count)


def measure_count(rig, count):
    give(rig, disc(count))
    step_s = count * min(count, 600) * 4e-10 + 3e-8
    steps = min(MOST_STEPS, max(5, round(0.04 / step_s)))
    rig.python(OURS)
    repeats = max(1, round(0.015 / (steps * step_s)))
    added = [rig.python(f"percent_added({steps}, {repeats})") for _ in range(ROUNDS)]
    merges = rig.python(f"system = start.copy(); system.step({steps}); system.impact_count - start.impact_count")
    work = f"Collisions, {count:,} bodies, {merges:,} merges in {steps:,} steps"
    return Row(work, "collisions off", added, 30, unit="%")
