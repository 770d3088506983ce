"""The published orbits on default settings in the browser, beside REBOUND's IAS15 running natively."""

from statistics import geometric_mean
from time import perf_counter

from bench.report import Row
from bench.timing import ROUNDS
from specimens import ORBITS, in_rebound, orbit, summed_pull

OURS = """
from time import perf_counter
from chromatic_orbits.scenes.files import from_dict

def time_ours(scene, repeats):
    systems = [from_dict(scene) for _ in range(repeats)]
    started = perf_counter()
    for system in systems:
        system.run_until(scene["t_end"])
    return (perf_counter() - started) / repeats
"""


def time_ias15(scene):
    simulation = in_rebound(scene)
    started = perf_counter()
    simulation.integrate(scene["t_end"])
    return perf_counter() - started


def starts_balanced(scene):
    """IAS15 spends hundreds of tiny steps on a body with no net pull, which flatters us."""
    return abs(summed_pull({key: [body[key] for body in scene["bodies"]] for key in "mxy"})).min() < 1e-9


def rows(work, time_ours, floor=None, goal=None):
    scenes = [orbit(name) for name in ORBITS]
    rounds = [[time_ias15(scene) / time_ours(scene) for scene in scenes] for _ in range(ROUNDS + 1)][1:]
    plain = [
        [ratio for ratio, scene in zip(each, scenes, strict=True) if not starts_balanced(scene)] for each in rounds
    ]
    peer = "native REBOUND IAS15"
    yield Row(f"{work}, {len(scenes)} published orbits", peer, list(map(geometric_mean, rounds)), floor, goal)
    yield Row(f"  the {len(plain[0])} where IAS15 starts freely", peer, list(map(geometric_mean, plain)), floor, goal)
    yield Row("  the least of them", peer, list(map(min, rounds)))


def measure(rig):
    rig.python(OURS)

    def time_ours(scene):  # The browser's clock is coarse, so short runs are repeated.
        return rig.python(f"time_ours({scene!r}, {20 if len(scene['bodies']) < 5 else 2})")

    yield from rows("Precise", time_ours, 2, 5)
