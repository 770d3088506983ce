"""The package on a desk, beside REBOUND."""

from time import perf_counter

from bench.bench_precise import rows
from bench.report import Row
from bench.timing import ratios
from chromatic_orbits.scenes.files import from_dict, to_dict
from specimens import crowd, in_rebound, system_of


def seconds(action, *arguments):
    started = perf_counter()
    action(*arguments)
    return perf_counter() - started


def leapfrog_row(count, gravity):
    system = system_of(crowd("disc", count), softening=0.01, dt=1e-5, integrator="leapfrog", gravity=gravity)
    peer, steps = in_rebound(to_dict(system), "leapfrog"), round(4e7 / (count**2 + 100))
    peer.softening, peer.dt = 0.01, 1e-5
    samples = ratios(lambda: seconds(peer.steps, steps), lambda: seconds(system.step, steps))
    return Row(f'Native leapfrog, "{gravity}", {count:,} bodies', "native REBOUND leapfrog", samples)


def measure(_):
    for count, gravity in ((3, "direct"), (34, "direct"), (400, "direct"), (400, "auto"), (2000, "direct")):
        yield leapfrog_row(count, gravity)
    yield from rows("Native precise", lambda scene: seconds(from_dict(scene).run_until, scene["t_end"]))
