"""200,000 grains, beside a JavaScript loop over typed arrays.

The first rows are too short for the grains' own steps, so they mostly time the start. The last
is a long run, beside a fixed step that is good enough for a smooth orbit.
"""

from bench.report import Row
from bench.timing import give, ratios
from specimens import crowd, solid_disc

GRAINS = 200_000
OURS = """
def time_ours(sources, steps, dt):
    system = System(softening=0.05, dt=dt)
    system.add(**{name: columns[name][:sources] for name in ("m", "x", "y", "vx", "vy")})
    system.add_dust(*(columns[name] for name in ("x", "y", "vx", "vy")))
    started = perf_counter()
    for _ in range(steps):
        system.step()
    return perf_counter() - started
"""
THEIRS = """([count, steps, dt]) => {
  const typed = (end) =>
    Object.fromEntries(Object.entries(columns).map(([name, all]) => [name, Float64Array.from(all.slice(0, end))]));
  const [grains, sources] = [typed(), typed(count)];
  const started = performance.now();
  dust.dust(grains, sources, dt, 0.0025, steps);
  return (performance.now() - started) / 1000;
}"""


def measure(rig):
    rig.load("dust")
    give(rig, crowd("disc", GRAINS))
    rig.python(OURS)
    for sources in (1, 2, 10):
        yield measure_sources(rig, sources, 100 // sources, 1e-4, 2)
    give(rig, solid_disc(GRAINS, 0))
    yield measure_sources(rig, 2, 100, 0.04, None)


def measure_sources(rig, sources, steps, dt, floor):
    samples = ratios(
        lambda: rig.page.evaluate(THEIRS, [sources, steps, dt]),
        lambda: rig.python(f"time_ours({sources}, {steps}, {dt})"),
    )
    return Row(f"Dust, {GRAINS:,} grains under {sources} massive, to t = {steps * dt:g}", "dust.mjs", samples, floor)
