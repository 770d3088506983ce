"""Systems and outside truth that the engine's tests and benchmarks share."""

import json
from pathlib import Path

import numpy as np

from chromatic_orbits import System
from chromatic_orbits.scenes.files import to_dict

ORBITS = {path.stem: path for path in sorted((Path(__file__).parents[1] / "authorities" / "orbits").glob("*.json"))}
MOTION = ("x", "y", "vx", "vy")
SI_G, SI_AU, SI_SUN = 6.6743e-11, 1.495978707e11, 1.98841e30
PLANETS = {  # a, e, mass, periapsis, anomaly and inclination.
    "Mercury": (0.387, 0.2056, 1.66e-7, 77, 170, 7.0),
    "Venus": (0.723, 0.0068, 2.45e-6, 131, 50, 3.4),
    "Earth": (1.0, 0.0167, 3e-6, 103, 358, 0.0),
    "Mars": (1.524, 0.093, 3.2e-7, 336, 19, 1.85),
    "Jupiter": (5.203, 0.048, 9.55e-4, 14, 20, 1.3),
    "Saturn": (9.54, 0.054, 2.86e-4, 93, 317, 2.5),
    "Uranus": (19.19, 0.047, 4.37e-5, 171, 142, 0.8),
    "Neptune": (30.07, 0.009, 5.15e-5, 45, 260, 1.8),
}
LIGHT_SPEED = 63241.077  # AU a year.


def orbit(name):
    return json.loads(ORBITS[name].read_text())


def motion(system):
    """x, y, vx and vy, and in space then z and vz."""
    return np.array([getattr(system, column) for column in (*MOTION, "z", "vz")[: 2 * system.dimensions]])


def positions(system):
    return np.array([system.x, system.y, system.z])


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


def planets(dimensions=3, **options):
    """The Sun and eight planets, roughly, in AU, years and Suns."""
    system = System(G=4 * np.pi**2, dimensions=dimensions, **options)
    system.add(1, name="Sun")
    for name, (a, e, m, periapsis_deg, anomaly_deg, tilt_deg) in PLANETS.items():
        tilt = {"inclination_deg": tilt_deg * (dimensions == 3)}
        system.add_orbit("Sun", a, e, periapsis_deg, anomaly_deg, m=m, name=name, **tilt)
    return system


def with_belt(system, count, m=0.0, seed=1, **others):
    a, e, tilt, *angles = np.random.default_rng(seed).uniform(0, 1, (6, count))
    periapsis_deg, anomaly_deg, node_deg = 360 * np.array(angles)
    tilts = {"inclination_deg": 11.5 * tilt * (system.dimensions == 3), "node_deg": node_deg}
    system.add_orbit(0, 2.2 + a, 0.2 * e, periapsis_deg, anomaly_deg, m=m, **tilts, **others)
    return system


def plummer(count, seed=2, **options):
    """A cluster in space, in the units of Hénon, drawn as by Aarseth, Hénon and Wielen (1974)."""
    rng, scale = np.random.default_rng(seed), 3 * np.pi / 16
    r = (rng.uniform(0, 0.99, count) ** (-2 / 3) - 1) ** -0.5
    q = rng.random(20 * count + 100)
    q = q[rng.uniform(0, 0.1, len(q)) < q * q * (1 - q * q) ** 3.5][:count]
    out, along = (each / np.linalg.norm(each, axis=0) for each in rng.normal(size=(2, 3, count)))
    columns = *(out * r * scale), *(along * q * np.sqrt(2 / scale) * (1 + r * r) ** -0.25)
    named = dict(zip(("x", "y", "z", "vx", "vy", "vz"), columns, strict=True))
    return system_of({"m": 1 / count, **named}, dimensions=3, **options)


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
        simulation.add(**{key: body.get(key, 0.0) for key in ("m", *MOTION, "z", "vz")})
    pulling = [row for row, body in enumerate(scene["bodies"]) if body["m"]]
    simulation.N_active = pulling[-1] + 1
    return simulation


def by_ias15(system, t, count=None):
    """The positions at a time of the first so many bodies, without the others."""
    scene = to_dict(system)
    simulation = in_rebound({**scene, "bodies": scene["bodies"][:count]})
    simulation.integrator.min_dt, simulation.softening = 0, system.softening
    simulation.integrate(t - system.t)
    return np.array([particle.xyz for particle in simulation.particles]).T
