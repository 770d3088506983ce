"""Whole steps of 200,000 grains, one to a call, beside a JavaScript loop over typed arrays."""

from bench.report import Row
from bench.timing import give, ratios
from specimens import crowd

GRAINS = 200_000
OURS = """
def time_ours(sources, steps):
    system = System(softening=0.05, dt=1e-4)
    system.add(**{name: values[:sources] for name, values in columns.items()})
    system.add_dust(*(columns[name] for name in ("x", "y", "vx", "vy")))
    started = perf_counter()
    for _ in range(steps):
        system.step()
    return perf_counter() - started
"""
THEIRS = """([count, steps]) => {
  const typed = (end) =>
    Object.fromEntries(Object.entries(columns).map(([name, all]) => [name, Float64Array.from(all.slice(0, end))]));
  const [grains, sources] = [typed(), typed(count)];
  const started = performance.now();
  dust.dust(grains, sources, 1e-4, 0.0025, steps);
  return (performance.now() - started) / 1000;
}"""


def measure(rig):
    rig.load("dust")
    give(rig, crowd("disc", GRAINS))
    rig.python(OURS)
    for sources in (1, 2, 10):
        yield measure_sources(rig, sources, 100 // sources)


def measure_sources(rig, sources, steps):
    samples = ratios(
        lambda: rig.page.evaluate(THEIRS, [sources, steps]), lambda: rig.python(f"time_ours({sources}, {steps})")
    )
    return Row(f"Dust, {GRAINS:,} grains under {sources} massive", "dust.mjs", samples, 2)
