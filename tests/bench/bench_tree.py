"""Our whole step by tree, beside the forces alone from ngraph.quadtreebh at θ = 0.5; and how our cost scales."""

import subprocess

import numpy as np

from bench.report import Row
from bench.timing import fetch, give, ratios
from sitebuild.paths import NODE_MODULES
from specimens import crowd, summed_pull

SAMPLED = 500
PEER = "ngraph.quadtreebh"
PLANT = """() => {
  window.bodies = columns.x.map((x, i) => ({ mass: columns.m[i], pos: { x, y: columns.y[i] }, force: { x: 0, y: 0 } }));
  window.tree = ngraph.default({ gravity: 1, theta: 0.5 });
}"""
THEIRS = """() => {
  const started = performance.now();
  tree.insertBodies(bodies);
  for (const body of bodies) {
    body.force.x = body.force.y = 0;
    tree.updateBodyForce(body);
  }
  return (performance.now() - started) / 1000;
}"""
THEIR_PULLS = """stride => ["x", "y"].map(
  (axis) => bodies.filter((_, i) => i % stride === 0).map((body) => body.force[axis] / body.mass))"""
PEAK_BYTES = """
import tracemalloc
tracemalloc.start()
system_of(dt=1e-7, integrator='leapfrog').step(1)
peak = tracemalloc.get_traced_memory()[1]
tracemalloc.stop()
peak"""


def measure(rig):
    bundle = [NODE_MODULES / ".bin" / "esbuild", "--bundle", "--format=esm", NODE_MODULES / PEER / "index.js"]
    rig.load("ngraph", subprocess.check_output(bundle, text=True))
    for count in (10_000, 50_000):
        for shape in ("disc", "cluster", "clumps"):
            yield from beside_peer(rig, shape, count)
    yield from scaling(rig)


def beside_peer(rig, shape, count):
    columns, stride = crowd(shape, count), count // SAMPLED | 1
    give(rig, columns)
    rig.page.evaluate(PLANT)
    rig.python("system = system_of(dt=1e-9, integrator='leapfrog')")
    ours = fetch(rig, f"[system.ax[::{stride}].tolist(), system.ay[::{stride}].tolist()]")
    samples = ratios(
        lambda: rig.page.evaluate(THEIRS), lambda: rig.python(f"seconds_per_step(system, {200_000 // count})")
    )
    yield Row(f"Tree, {shape}, {count:,} bodies", PEER, samples, 12, 25)
    truth = np.concatenate([summed_pull(columns, rows=[row]) for row in range(0, count, stride)])
    our_error, their_error = (
        100 * np.median(np.abs((np.array(ax) + 1j * np.array(ay)) / truth - 1))
        for ax, ay in (ours, rig.page.evaluate(THEIR_PULLS, stride))
    )
    yield Row(
        "  its median force error", f"{PEER}: {their_error:.2f}%", [our_error], min(1, round(their_error, 2)), unit="%"
    )


def scaling(rig):
    peaks = {}
    for count in (5000, 50_000):
        give(rig, crowd("disc", count))
        rig.python(f"system_{count} = system_of(dt=1e-9, integrator='leapfrog')")
        peaks[count] = rig.python(PEAK_BYTES)
    samples = ratios(
        lambda: rig.python("seconds_per_step(system_50000, 5)"), lambda: rig.python("seconds_per_step(system_5000, 50)")
    )
    yield Row("Time for 50,000 bodies", "5,000 bodies", samples, 15, unit=" times")
    yield Row("Memory for 50,000 bodies", "5,000 bodies", [peaks[50_000] / peaks[5000]], 11, unit=" times")
