"""A few hundred bodies on default settings, beside the JavaScript loop."""

import numpy as np

from bench.report import Row
from bench.timing import fetch, give, ratios
from specimens import crowd, summed_pull

SOFTENING = 0.01
THEIRS = """([eps2, steps]) => {
  const state = { ax: columns.x, ay: columns.x, ...columns };
  for (const name in state) state[name] = Float64Array.from(state[name]);
  const started = performance.now();
  leapfrog.leapfrog(state, 1e-5, eps2, steps);
  return (performance.now() - started) / 1000 / steps;
}"""


def measure(rig):
    rig.load("leapfrog")
    for count in (200, 400, 600):
        yield from measure_count(rig, count)


def measure_count(rig, count):
    columns, steps = crowd("disc", count), round(8e7 / count**2)
    give(rig, columns)
    ours = f"system_of(softening={SOFTENING}, dt=1e-5)"
    samples = ratios(
        lambda: rig.page.evaluate(THEIRS, [SOFTENING**2, steps]),
        lambda: rig.python(f"seconds_per_step({ours}, {steps})"),
        rounds=9,
    )
    yield Row(f'Leapfrog, "auto", {count} bodies', "leapfrog.mjs", samples, 3.5, 5)
    ax, ay = np.array(fetch(rig, f"[(s := {ours}).ax.tolist(), s.ay.tolist()]"))
    error = np.median(np.abs((ax + 1j * ay) / summed_pull(columns, softening=SOFTENING) - 1))
    yield Row("  its median force error", "numpy", [error * 1e6], 10, unit=" ppm")
