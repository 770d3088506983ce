"""Short runs that between them reach every physics kernel. Pyodide imports this too."""

import zlib

import numpy as np

from chromatic_orbits import SCENES, System
from chromatic_orbits.base.rng import Rng


def scatter(count, radius=0.0, **options):
    rng, system = Rng(count), System(**options)
    x, y, vx, vy = (rng.uniforms(count, -1.0, 1.0) for _ in range(4))
    system.add(rng.uniforms(count, 0.5, 1.5) / count, x, y, vx, vy, radius)
    return system


def with_a_star(system):
    system.add(3.0, x=0.05, radius=0.02)
    return system


def without_the_first(system):
    system.remove(0)
    return system


def with_massless(system):
    system.add_orbit(0, np.linspace(0.1, 0.5, 15), 0.3, anomaly_deg=np.arange(15) * 50.0)
    return system


def with_dust(system):
    system.add_dust(np.linspace(-1, 1, 11), 0.5, 0.3, np.linspace(0, 1, 11))
    return system


RUNS = {
    "pairs and merges": (lambda: scatter(21, 0.08, dt=0.02, softening=0.05, integrator="leapfrog"), 15),
    "a long step": (lambda: scatter(19, 0.01, dt=0.1, softening=0.05, integrator="leapfrog"), 20),
    "few pullers": (lambda: with_massless(scatter(2, dt=0.001, integrator="leapfrog")), 10),
    "clamped, absorbing": (lambda: scatter(9, 0.15, dt=0.05, clamp=(0.2, 0.7), collisions="absorb"), 10),
    "handing over": (lambda: scatter(3, dt=0.004), 150),
    "precise, shattering": (lambda: scatter(4, 0.3, G=0.01, dt=0.1, softening=0.01, collisions="shatter"), 8),
    "precise, merging": (lambda: without_the_first(scatter(5, 0.3, dt=0.1)), 8),
    "precise, massless": (lambda: with_massless(scatter(2)), 20),
    "float32": (lambda: with_a_star(scatter(70, 0.02)), 3),
    "tree": (lambda: with_a_star(scatter(150, 0.01, gravity="tree")), 2),
    "dust": (lambda: with_dust(scatter(3, 0.1, dt=0.01, integrator="leapfrog")), 10),
}


def fingerprint(name):
    build, steps = RUNS[name]
    system, tracks = build(), []
    first = system.active_integrator

    def watch(track, taken):
        cells = (taken + 1) * len(system)
        tracks.append(np.array([track.x[:cells], track.y[:cells], track.vx[:cells], track.vy[:cells]]).tobytes())

    system.step(steps - steps // 3, watch)
    system.step(steps // 3)  # Unwatched, leapfrog merges without leaving its kernel.
    measures = system.energy(), system.angular_momentum(), system.primary_at(0.1, 0.2), system.ax.tolist()
    return f"{first} {system.digest()} {system.impact_count} {zlib.crc32(b''.join(tracks))} {measures}"


def long_fingerprints():
    """Too long to interpret: every scene, and the tree's own energy."""
    found = {"tree energy": repr(scatter(5000).energy())}
    for key, scene in SCENES.items():
        system = scene.build()
        system.step(3 if len(system) + len(system.dust) > 1000 else 2000)
        found[key] = system.digest()
    return found
