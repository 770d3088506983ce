"""Default settings in three dimensions, natively beside REBOUND. Under each row is the same run in the browser."""

import json
from statistics import geometric_mean
from time import process_time

import numpy as np

from bench.report import Row
from chromatic_orbits import Relativity
from chromatic_orbits.scenes.files import from_dict, to_dict
from specimens import LIGHT_SPEED, ORBITS, by_ias15, in_rebound, orbit, planets, plummer, positions, with_belt

ROUNDS = 3
OURS = """
import json
from time import perf_counter
from chromatic_orbits.scenes.files import from_dict

def seconds_until(scene, t, repeats):
    systems = [from_dict(scene) for _ in range(repeats)]
    started = perf_counter()
    for system in systems:
        system.run_until(t)
    return (perf_counter() - started) / repeats
"""


def seconds(action, *arguments):
    started = process_time()
    action(*arguments)
    return process_time() - started


def theirs(scene, t, part=1.0, integrator="ias15", dt=None):
    """Where the peer's cost is steady and great, it runs only this part of the time, and that is scaled up."""
    simulation = in_rebound(scene, integrator)
    simulation.dt = dt or simulation.dt
    return seconds(simulation.integrate, part * t) / part


class Race:
    def __init__(self, rig, system, t, repeats=1):
        self.scene, self.t = to_dict(system), t
        self.ended = from_dict(self.scene)
        self.ended.run_until(t)
        self.native = [seconds(from_dict(self.scene).run_until, t) for _ in range(ROUNDS)]
        self.browser = []
        if rig:
            rig.python(f"scene = json.loads({json.dumps(self.scene)!r})")
            self.browser = [rig.python(f"seconds_until(scene, {t!r}, {repeats})") for _ in range(ROUNDS)]

    def peer(self, *how):
        return [theirs(self.scene, self.t, *how) for _ in range(ROUNDS)]

    def rows(self, work, peer, times, floor, goal):
        yield Row(work, f"REBOUND {peer}", list(np.divide(times, self.native)), floor, goal)
        if self.browser:
            yield Row("  in the browser", "the same, natively", list(np.divide(times, self.browser)))


def belts(rig):
    for count, m, part, floor, goal in (
        (2000, 0, 0.1, 40, 150),
        (20_000, 0, 0.025, 40, 150),
        (200, 1e-12, 0.2, 10, 30),
    ):
        system = with_belt(planets(), count, m)
        race, work = Race(rig, system, 10.0), f"Planets and {count:,} {'light' if m else 'massless'} asteroids"
        yield from race.rows(work, "IAS15", race.peer(part), floor, goal)
        if not m:
            yield from race.rows("  beside a step of 0.01 yr", "WHFast", race.peer(0.2, "whfast", 0.01), 2, 8)
            errors = np.linalg.norm(positions(race.ended)[:, :109] - by_ias15(system, 10.0, 109), axis=0)
            yield Row(
                "  median error at 10 years, of 100", "REBOUND IAS15", [1e9 * np.median(errors)], 100, unit=" nAU"
            )


def clusters(rig):
    for count, t in ((100, 1.0), (300, 0.25), (1000, 1 / 32)):
        system = plummer(count)
        race = Race(rig, system, t)
        yield from race.rows(f"Plummer cluster of {count:,}", "IAS15", race.peer(), 6, 20)
        yield Row("  its energy error", "", [1e9 * abs(race.ended.energy() / system.energy() - 1)], 10, unit=" ppb")


def few_bodies(rig):
    """The published orbits of three to ten bodies, tilted out of their plane."""
    races = []
    for scene in map(orbit, ORBITS):
        if 3 <= len(scene["bodies"]) <= 10:
            system = from_dict({**scene, "dimensions": 3})
            system.z, system.vz, system.y, system.vy = 0.6 * system.y, 0.6 * system.vy, 0.8 * system.y, 0.8 * system.vy
            races.append(Race(rig, system, scene["t_end"], 10 if len(system) < 5 else 1))
    peers = np.array([race.peer() for race in races])
    ratios = peers / [race.native for race in races]
    yield Row(f"{len(races)} published orbits in space", "REBOUND IAS15", list(map(geometric_mean, ratios.T)), 4, 10)
    yield Row("  the least of them", "REBOUND IAS15", list(ratios.min(axis=0)))
    if rig:
        ratios = peers / [race.browser for race in races]
        yield Row("  in the browser", "the same, natively", list(map(geometric_mean, ratios.T)))


def relativity(rig):
    """REBOUNDx needs a C compiler to install. IAS15 with no relativity at all is quicker, so it is the harder peer."""
    for others in (True, False):
        system = planets()
        system.remove([] if others else list(range(2, 9)))
        system.forces = [Relativity(LIGHT_SPEED)]
        race, work = Race(rig, system, 100.0), f"Mercury with relativity, {len(system)} bodies"
        yield from race.rows(work, "IAS15 without it", race.peer(), 1, 3)


def tree(rig, opening=0.42):
    """At this opening the peer's error is about ours."""
    system, rows = plummer(20_000, softening=0.01, dt=2.0**-20), slice(None, None, 200)
    gaps = positions(system)[:, None, :] - positions(system)[:, rows, None]
    truth = (system.m * gaps / ((gaps**2).sum(axis=0) + system.softening**2) ** 1.5).sum(axis=2)
    race, simulation = Race(rig, system, 8 * system.dt), in_rebound(to_dict(system), "leapfrog")
    simulation.gravity, simulation.root_size, simulation.opening_angle2 = "tree", 100.0, opening**2
    simulation.softening, simulation.dt = system.softening, system.dt
    yield from race.rows(
        "Tree, 20,000 bodies", "tree", [8 * seconds(simulation.steps, 1) for _ in range(ROUNDS)], 4, 10
    )
    pulls = (
        [system.ax, system.ay, system.az],
        np.array([(each.ax, each.ay, each.az) for each in simulation.particles]).T,
    )
    ours, peers = (
        np.median(np.linalg.norm(np.array(each)[:, rows] - truth, axis=0) / np.linalg.norm(truth, axis=0))
        for each in pulls
    )
    yield Row(f"  its force error of {ours:.2%}", f"the peer's, at θ = {opening}", [peers / ours], 1)


def measure(rig):
    if rig:
        rig.python(OURS)
    for suite in (belts, clusters, few_bodies, relativity, tree):
        yield from suite(rig)
