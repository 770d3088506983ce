"""200,000 grains for four radians of their orbits, one step to a call, beside a JavaScript loop over typed arrays.

The loop's step is 0.04 radians, which is good enough for a smooth orbit. Ours includes starting the grains' own steps,
and reading the grains for drawing: at the end, or else after every step.
"""

from bench.report import Row
from bench.timing import give, ratios
from specimens import solid_disc

GRAINS, STEPS, DT = 200_000, 100, 0.04
OURS = """
def time_ours(sources, steps, dt, steps_a_read):
    system = System(softening=0.05, dt=dt)
    system.add(**{name: columns[name][:sources] for name in ("m", "x", "y", "vx", "vy")})
    system.add_dust(*(columns[name] for name in ("x", "y", "vx", "vy")))
    started = perf_counter()
    for step in range(steps):
        system.step()
        if (step + 1) % steps_a_read == 0:
            system.dust.grains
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
    give(rig, solid_disc(GRAINS, 0))
    rig.python(OURS)
    for sources in (1, 2, 10):
        yield Row(f"Dust, {GRAINS:,} grains under {sources} massive", "dust.mjs", race(rig, sources, STEPS), 2)
    yield Row("  under 2, read after every step", "dust.mjs", race(rig, 2, 1))


def race(rig, sources, steps_a_read):
    return ratios(
        lambda: rig.page.evaluate(THEIRS, [sources, STEPS, DT]),
        lambda: rig.python(f"time_ours({sources}, {STEPS}, {DT}, {steps_a_read})"),
        3,
    )
