"""The cost of a step against the number of bodies. It leaves the plot for docs/performance.md in .cache/cost.svg."""

from math import log10
from statistics import median

from bench.bench_direct import THEIRS
from bench.report import Row
from bench.timing import give
from sitebuild.paths import CACHE
from specimens import crowd

COUNTS = (20, 50, 200, 500, 2000, 5000, 20_000, 50_000)
MOST_SUMMED = 5000
COLOURS = {"JavaScript loop": "#aaa5b5", 'gravity="direct"': "#35c4ff", 'gravity="auto"': "#ffb347"}


def measure(rig):
    rig.load("leapfrog")
    curves = {name: {} for name in COLOURS}
    for count in COUNTS:
        give(rig, crowd("disc", count))
        steps = max(2, 20_000_000 // (count * min(count, 1000)))
        for gravity in ("direct", "auto") if count <= MOST_SUMMED else ("auto",):
            rig.python(f"system = system_of(dt=1e-9, integrator='leapfrog', gravity={gravity!r})")
            times = [1000 * rig.python(f"seconds_per_step(system, {steps})") for _ in range(5)]
            curves[f'gravity="{gravity}"'][count] = median(times)
        yield Row(f'A step of {count:,} bodies, "auto"', "", times, unit=" ms")
        if count <= MOST_SUMMED:
            seconds = [rig.page.evaluate(f"({THEIRS})([columns, {steps}])") for _ in range(5)]
            curves["JavaScript loop"][count] = 1000 * median(seconds) / steps
    (CACHE / "cost.svg").write_text(plot(curves), encoding="utf-8")


def plot(curves):
    def x(count):
        return round(80 + 150 * (log10(count) - 1))

    def y(ms):
        return round(360 - 55 * (log10(ms) + 4))

    parts = ['<rect width="720" height="420" rx="6" fill="#0c0b14"/>', '<text x="640" y="406">bodies</text>']
    for ms, label in ((1e-3, "1 µs"), (1e-2, "10 µs"), (0.1, "100 µs"), (1, "1 ms"), (10, "10 ms"), (100, "100 ms")):
        parts.append(f'<path d="M80 {y(ms)}H680" stroke="#2a2836"/><text x="22" y="{y(ms) + 4}">{label}</text>')
    for count in (10, 100, 1000, 10_000, 100_000):
        parts.append(f'<text x="{x(count)}" y="384" text-anchor="middle">{count:,}</text>')
    for place, (name, curve) in enumerate(curves.items()):
        points = " ".join(f"{x(count)},{y(ms)}" for count, ms in curve.items())
        parts.append(f'<polyline points="{points}" fill="none" stroke="{COLOURS[name]}" stroke-width="2"/>')
        parts.append(f'<text x="96" y="{52 + 18 * place}" fill="{COLOURS[name]}">{name}</text>')
    opening = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 720 420" font-family="sans-serif" font-size="13"'
    return "\n".join([opening + ' fill="#aaa5b5">', *parts, "</svg>\n"])
