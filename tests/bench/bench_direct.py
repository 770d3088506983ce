"""Leapfrog with exact float64 gravity, beside the JavaScript loop, on the same bodies."""

import numpy as np

from bench.report import Row

ROUNDS = 9
PAIRS_PER_ROUND = 4e7
OURS = """
from time import perf_counter
from chromatic_orbits import System

def time_ours(columns, steps):
    system = System(softening=0.01, dt=1e-5, integrator="leapfrog", gravity="direct")
    system.add(**columns)
    system.step(1)
    started = perf_counter()
    system.step(steps)
    return perf_counter() - started
"""
THEIRS = """([columns, steps]) => {
  const state = { ax: columns.x.map(() => 0), ay: columns.x.map(() => 0), ...columns };
  for (const name in state) state[name] = Float64Array.from(state[name]);
  const started = performance.now();
  leapfrog.leapfrog(state, 1e-5, 1e-4, steps);
  return (performance.now() - started) / 1000;
}"""


def measure(rig):
    rig.load("leapfrog")
    rig.python(OURS)
    for count, floor in ((34, 1.5), (400, 1.75), (2000, 1.75)):
        values = np.random.default_rng(count).uniform(0, 1, (5, count)) * [[1 / count], [1], [1], [0.1], [0.1]]
        columns = dict(zip(("m", "x", "y", "vx", "vy"), values.tolist(), strict=True))
        steps = round(2 * PAIRS_PER_ROUND / count**2)
        rig.python(f"columns = {columns}")
        ratios = [
            rig.page.evaluate(THEIRS, [columns, steps]) / rig.python(f"time_ours(columns, {steps})")
            for _ in range(ROUNDS + 1)
        ]
        yield Row(f'Leapfrog, "direct", {count:,} bodies', "leapfrog.mjs", ratios[1:], floor, 2)
