"""Short runs that between them reach every physics kernel. Pyodide imports this too."""

import zlib

import numpy as np

from chromatic_orbits import SCENES, Atmosphere, Drag, Escape, Oblateness, Relativity, System, trajectory
from chromatic_orbits.base.rng import Rng


def scatter(dimensions, count, radius=0.0, **options):
    rng, system = Rng(count), System(dimensions=dimensions, **options)
    x, y, vx, vy = (rng.uniforms(count, -1.0, 1.0) for _ in range(4))
    z, vz = (rng.uniforms(count, -0.2, 0.2) * (dimensions == 3) for _ in range(2))
    system.add(rng.uniforms(count, 0.5, 1.5) / count, x, y, vx, vy, radius, z=z, vz=vz)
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


def paired(dimensions):
    """The last two touch, and the others hardly feel it."""
    system = scatter(dimensions, 22, dt=2e-6, integrator="hermite")
    system.add_orbit(0, 1e-4, 0.3, m=0.02)
    system.add(1e-9, x=[2.0, 2.2], vx=[1e3, 0.0], radius=0.0985)
    return system


def with_forces(system):
    system.forces = [Relativity(30), Oblateness(0, 0.1, 0.1), Drag(0.1, 1), Atmosphere(0, 0.5, 0.3, 0.1)]
    system.extra_force = lambda t, *motion: [-0.1 * velocity for velocity in motion[len(motion) // 2 :]]
    return system


BUILDERS = {
    "pairs and merges": (lambda d: scatter(d, 21, 0.08, dt=0.02, softening=0.05, integrator="leapfrog"), 15),
    "a long step": (lambda d: scatter(d, 19, 0.01, dt=0.1, softening=0.05, integrator="leapfrog"), 20),
    "few pullers": (lambda d: with_massless(scatter(d, 2, dt=0.001, integrator="leapfrog")), 10),
    "clamped, absorbing": (lambda d: scatter(d, 9, 0.15, dt=0.05, clamp=(0.2, 0.7), collisions="absorb"), 10),
    "hermite, merging": (lambda d: with_dust(scatter(d, 7, 0.15, dt=0.03, integrator="hermite")), 3),
    "hermite, a tight pair": (paired, 3),
    "forces": (lambda d: with_forces(scatter(d, 2, dt=0.05)), 3),
    "precise, shattering": (lambda d: scatter(d, 4, 0.3, G=0.01, dt=0.1, softening=0.01, collisions="shatter"), 8),
    "precise, merging": (lambda d: without_the_first(scatter(d, 5, 0.3, dt=0.1)), 8),
    "precise, massless": (lambda d: with_massless(scatter(d, 2)), 20),
    "float32": (lambda d: with_a_star(scatter(d, 70, 0.02, integrator="leapfrog")), 3),
    "tree": (lambda d: with_a_star(scatter(d, 150 // (d - 1), 0.01, gravity="tree", integrator="leapfrog")), 2),
    "clamped dust": (lambda d: with_dust(scatter(d, 2, dt=0.02, clamp=(0.4, 0.9))), 3),
    "dust": (lambda d: with_dust(scatter(d, 3, 0.1, dt=0.01, integrator="leapfrog")), 10),
}
RUNS = {f"{name} in {dimensions}": (dimensions, *BUILDERS[name]) for name in BUILDERS for dimensions in (2, 3)}


def fingerprint(name):
    dimensions, build, steps = RUNS[name]
    system, tracks = build(dimensions), []
    first = system.active_integrator, system.dust.grains.x.tolist()

    def watch(track, taken):
        cells = (taken + 1) * len(system)
        tracks.append(np.array([track.x[:cells], track.y[:cells], track.vx[:cells], track.vy[:cells]]).tobytes())

    system.step(steps - steps // 3, watch)
    system.step(steps // 3)  # Unwatched, leapfrog merges without leaving its kernel.
    measures = system.energy(), system.angular_momentum(), system.primary_at(0.1, 0.2), system.ax.tolist()
    measures += (
        system.primary_of(system.ids[-1]),
        system.dust.grains.x.tolist(),
        system.copy().run_until(system.t + system.dt / 2, [Escape(9), len] if system.dust else Escape(9)),
        trajectory(system.copy(), system.t + system.dt / 8, 8).energy.tolist() if len(system) < 5 else None,
    )
    return f"{first} {system.digest()} {system.impact_count} {zlib.crc32(b''.join(tracks))} {measures}"


def long_fingerprints():
    """Too long to interpret: every scene, and the tree's own energy."""
    found = {f"tree energy in {dimensions}": repr(scatter(dimensions, 5000).energy()) for dimensions in (2, 3)}
    for dimensions in (2, 3):
        system = with_massless(scatter(dimensions, 200, 0.003))
        system.add_orbit(1, period=[1.0, 2.0], e=0.9, mean_anomaly_deg=33.0, inclination_deg=20.0 * (dimensions - 2))
        system.run_until(0.2)
        found[f"cluster in {dimensions}"] = system.digest()
    for key, scene in SCENES.items():
        system = scene.build()
        system.step(3 if len(system) + len(system.dust) > 1000 else 2000)
        found[key] = system.digest()
    return found
