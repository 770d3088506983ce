"""Systems and outside truth that the engine's tests and benchmarks share."""

import json
from pathlib import Path

import numpy as np

from chromatic_orbits import System

ORBITS = {path.stem: path for path in sorted((Path(__file__).parents[1] / "authorities" / "orbits").glob("*.json"))}
MOTION = ("x", "y", "vx", "vy")
SI_G, SI_AU, SI_SUN = 6.6743e-11, 1.495978707e11, 1.98841e30


def orbit(name):
    return json.loads(ORBITS[name].read_text())


def motion(system):
    return np.array([getattr(system, column) for column in MOTION])


def expected_motion(scene):
    return np.array([[body[column] for body in scene["expected"]] for column in MOTION])


def system_of(columns, **options):
    system = System(**options)
    system.add(**columns)
    return system


def kepler(e, anomaly_deg=180.0, m=1e-3, **options):
    """Total mass 1 and a = 1, so the period is 2π."""
    system = System(**options)
    system.add(1 - m)
    system.add_orbit(0, 1.0, e, anomaly_deg=anomaly_deg, m=m)
    return system


def crowd(shape, count, seed=1):
    """Columns for a total mass of about 1: a "disc", a tight "cluster", or two distant "clumps"."""
    rng = np.random.default_rng(seed)
    inside = rng.uniform(0, 0.99, count)
    r = np.sqrt(inside) if shape == "disc" else 0.05 * np.sqrt(inside / (1 - inside))  # A Plummer sphere, face on.
    z = r * np.exp(2j * np.pi * rng.random(count)) + (shape == "clumps") * 100 * (np.arange(count) % 2)
    vx, vy = rng.normal(0, 0.5, (2, count))
    return {"m": rng.uniform(0.5, 1.5, count) / count, "x": z.real, "y": z.imag, "vx": vx, "vy": vy}


def solid_disc(count, covered, pullers=None, seed=1):
    """A star, and light bodies that cover this part of a disc round it. Those past `pullers` are massless."""
    columns = crowd("disc", count, seed)
    z = columns["x"] + 1j * columns["y"]
    z *= np.sqrt(0.25 / abs(z) ** 2 + 1)
    v = 1j * z / abs(z) ** 1.5 + 0.02 * (columns["vx"] + 1j * columns["vy"])
    z[0] = v[0] = 0
    m, radius = columns["m"] * 1e-4, np.full(count, np.sqrt(covered / count))
    m[0], radius[0], m[pullers or count :] = 1, 0.05, 0
    return {"m": m, "x": z.real, "y": z.imag, "vx": v.real, "vy": v.imag, "radius": radius}


def summed_pull(columns, G=1.0, softening=0.0, rows=slice(None)):
    """Newton's law in numpy, as ax + i ay."""
    z = np.asarray(columns["x"]) + 1j * np.asarray(columns["y"])
    gaps = z[None, :] - z[rows, None]
    r3 = (np.abs(gaps) ** 2 + softening**2) ** 1.5
    return (G * np.asarray(columns["m"]) * gaps / np.where(r3 > 0, r3, np.inf)).sum(axis=1)


def force_errors(system, truth, rows=slice(None)):
    return np.abs((system.ax + 1j * system.ay)[rows] - truth) / np.abs(truth)


def in_rebound(scene, integrator="ias15"):
    import rebound

    simulation = rebound.Simulation()
    simulation.G, simulation.integrator = scene.get("G", 1.0), integrator
    if integrator == "ias15":  # Without a floor its step collapses where a body starts with no net pull.
        simulation.integrator.min_dt = 1e-9
    for body in scene["bodies"]:
        simulation.add(**{key: body[key] for key in ("m", *MOTION)})
    return simulation
