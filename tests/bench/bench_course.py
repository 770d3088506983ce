"""Twelve usual assignments of a course, natively beside REBOUND's IAS15, from the first call to the answer.

Each is written twice, as its library's manual would have it. The two answers must agree.
"""

import warnings
from math import pi, radians, sqrt, tau
from time import process_time

import numpy as np
import rebound

from bench.report import Row
from chromatic_orbits import Drag, Escape, System, trajectory
from specimens import PLANETS, plummer

ROUNDS = 3
SHORTEST_S = 0.05  # A quicker assignment is repeated for so long.
SOLAR_G = tau * tau
EIGHT = {
    "x": [0.97000436, -0.97000436, 0.0],
    "y": [-0.24308753, 0.24308753, 0.0],
    "vx": [0.46620369, 0.46620369, -0.93240737],
    "vy": [0.43236573, 0.43236573, -0.86473146],
}
BURRAU = {"m": [3.0, 4.0, 5.0], "x": [1.0, -2.0, 1.0], "y": [3.0, -1.0, -1.0]}
CLUSTER = {name: getattr(plummer(100), name) for name in ("m", "x", "y", "z", "vx", "vy", "vz")}


def simulation(G=1.0, columns=None, **constant):
    made = rebound.Simulation()
    made.G, made.integrator = G, "ias15"
    for values in zip(*columns.values(), strict=True) if columns else ():
        made.add(**dict(zip(columns, values, strict=True)), **constant)
    return made


def sampled(made, until, samples, read):
    rows = []
    for t in np.linspace(0, until, samples):
        made.integrate(t)
        rows.append(read(made.particles))
    return np.array(rows)


class Ellipse:
    """An ellipse and its energy, 1,000 samples"""

    def ours():
        system = System()
        system.add_orbit(system.add(1.0), 1.0, 0.6, m=1e-3)
        run = trajectory(system, 10 * tau, 1000)
        return run.x[:, 1], run.y[:, 1], run.energy

    def theirs():
        made = simulation()
        made.add(m=1.0)
        made.add(m=1e-3, a=1.0, e=0.6)
        return sampled(made, 10 * tau, 1000, lambda bodies: (bodies[1].x, bodies[1].y, made.energy())).T


class ThirdLaw:
    """Kepler's third law, one lap of each of 20 orbits"""

    SIZES = np.linspace(0.4, 30, 20).tolist()

    def ours():
        ends = []
        for a in ThirdLaw.SIZES:
            system = System(G=SOLAR_G)
            system.add(1.0)
            planet = system.add_orbit(0, a, 0.2)
            system.run_until(a**1.5)
            ends.append((system.x[planet], system.y[planet]))
        return ends

    def theirs():
        ends = []
        for a in ThirdLaw.SIZES:
            made = simulation(SOLAR_G)
            made.add(m=1.0)
            made.add(a=a, e=0.2)
            made.integrate(a**1.5)
            ends.append((made.particles[1].x, made.particles[1].y))
        return ends


class Hohmann:
    """A Hohmann transfer: two burns, 300 samples"""

    LEGS = (0.0, 1.0), (tau * (sqrt(1.524 / 1.262) - 1), 0.5 * 1.262**1.5), (-2.648 / 4.7405, 1.524**1.5)

    def ours():
        system, path = System(G=SOLAR_G), []
        system.add(1.0)
        craft = system.add_orbit(0, 1.0)
        for burn, span in Hohmann.LEGS:
            system.edit(craft, vy=system.vy[craft] + burn)
            run = trajectory(system, system.t + span, 100)
            path.append((run.x[:, craft], run.y[:, craft]))
        return path

    def theirs():
        made, path = simulation(SOLAR_G), []
        made.add(m=1.0)
        made.add(a=1.0)
        for burn, span in Hohmann.LEGS:
            made.particles[1].vy += burn
            made.t = 0.0
            path.append(sampled(made, span, 100, lambda bodies: (bodies[1].x, bodies[1].y)).T)
        return path


class Slingshot:
    """A slingshot past Jupiter, 40 aims"""

    AIMS = np.linspace(0.02, 0.2, 40).tolist()

    def ours():
        speeds = []
        for aim in Slingshot.AIMS:
            system = System(G=SOLAR_G)
            system.add(1.0)
            system.add_orbit(0, 5.2, m=9.55e-4)
            probe = system.add(0.0, x=4.7, y=aim, vx=2.0, vy=2.7)
            system.run_until(3.0)
            speeds.append(np.hypot(system.vx[probe], system.vy[probe]))
        return speeds

    def theirs():
        speeds = []
        for aim in Slingshot.AIMS:
            made = simulation(SOLAR_G)
            made.add(m=1.0)
            made.add(m=9.55e-4, a=5.2)
            made.add(x=4.7, y=aim, vx=2.0, vy=2.7)
            made.integrate(3.0)
            speeds.append(np.hypot(made.particles[2].vx, made.particles[2].vy))
        return speeds


class Mercury:
    """Mercury's perihelion under the planets, 50 years"""

    def ours():
        system = System(G=SOLAR_G)
        system.add(1.0, name="Sun")
        for name, (a, e, m, periapsis_deg, anomaly_deg, _) in PLANETS.items():
            system.add_orbit("Sun", a, e, periapsis_deg, anomaly_deg, m=m, name=name)
        return trajectory(system, 50, 500).elements("Mercury", "Sun").periapsis_deg

    def theirs():
        made = simulation(SOLAR_G)
        made.add(m=1.0)
        for a, e, m, periapsis_deg, anomaly_deg, _ in PLANETS.values():
            made.add(m=m, a=a, e=e, omega=radians(periapsis_deg), f=radians(anomaly_deg), primary=made.particles[0])
        return np.degrees(sampled(made, 50, 500, lambda bodies: bodies[1].orbit(bodies[0]).pomega))


class FigureEight:
    """The figure eight, read in a loop 1,000 times"""

    def ours():
        system, path = System(), []
        system.add(1.0, **EIGHT)
        for t in np.linspace(0, 63, 1000):
            system.run_until(t)
            path.append((*system.x, *system.y))
        return path

    def theirs():
        made = simulation(columns=EIGHT, m=1.0)
        made.integrator.min_dt = 1e-3  # The middle body starts under no net pull, where the step would collapse.
        return sampled(made, 63, 1000, lambda bodies: [each.x for each in bodies] + [each.y for each in bodies])


class Pythagorean:
    """Burrau's three bodies, until one escapes"""

    WITHIN = 1e-2  # IAS15 stops at the end of a step.

    def ours():
        system = System()
        system.add(**BURRAU)
        system.run_until(200, Escape(10))
        return system.t

    def theirs():
        made = simulation(columns=BURRAU)
        made.exit_max_distance = 10
        try:
            made.integrate(200)
        except rebound.Escape:
            return made.t


class Trojans:
    """Tadpoles round L4: 10 bodies, 100 laps"""

    LEADS_DEG = np.linspace(45, 80, 10)

    def ours():
        system = System()
        system.add_orbit(system.add(1.0), 1.0, m=1e-3)
        system.add_orbit(0, 1.0, anomaly_deg=Trojans.LEADS_DEG)
        run = trajectory(system, 100 * tau, 1000)
        return np.stack([run.x, run.y], axis=-1)

    def theirs():
        made = simulation()
        made.add(m=1.0)
        made.add(m=1e-3, a=1.0)
        made.N_active = 2
        for lead_deg in Trojans.LEADS_DEG:
            made.add(a=1.0, f=radians(lead_deg), primary=made.particles[0])
        return sampled(made, 100 * tau, 1000, lambda bodies: [(each.x, each.y) for each in bodies])


class Kirkwood:
    """Resonances with Jupiter: 300 asteroids, 200 years"""

    SIZES, ANOMALIES_DEG = np.linspace(2.1, 3.4, 300), np.arange(300) * 137.5

    def ours():
        system = System(G=SOLAR_G)
        system.add_orbit(system.add(1.0), 5.2, 0.048, m=9.55e-4)
        belt = system.add_orbit(0, Kirkwood.SIZES, 0.05, anomaly_deg=Kirkwood.ANOMALIES_DEG)
        system.run_until(200)
        orbits = system.elements(belt, 0)
        return orbits.a, orbits.e

    def theirs():
        made = simulation(SOLAR_G)
        made.add(m=1.0)
        made.add(m=9.55e-4, a=5.2, e=0.048)
        made.N_active = 2
        for a, anomaly_deg in zip(Kirkwood.SIZES, Kirkwood.ANOMALIES_DEG, strict=True):
            made.add(a=a, e=0.05, f=radians(anomaly_deg), primary=made.particles[0])
        made.integrate(200)
        return np.transpose([(orbit.a, orbit.e) for orbit in made.orbits(primary=made.particles[0])[1:]])


class Kozai:
    """A Kozai-Lidov cycle, 500 samples"""

    def ours():
        system = System(dimensions=3)
        system.add(1.0)
        planet = system.add_orbit(0, 1.0, 0.05, inclination_deg=70)
        system.add_orbit(0, 10.0, m=1.0)
        orbit = trajectory(system, 8000, 500).elements(planet, 0)
        return orbit.e, np.radians(orbit.inclination_deg)

    def theirs():
        made = simulation()
        made.add(m=1.0)
        made.add(a=1.0, e=0.05, inc=radians(70))
        made.add(m=1.0, a=10.0)
        return sampled(made, 8000, 500, lambda bodies: ((orbit := bodies[1].orbit(bodies[0])).e, orbit.inc)).T


class Decay:
    """An orbit's decay under drag, 20 laps"""

    def ours(extra_force=None):
        system = System()
        system.add_orbit(system.add(1.0), 1.0, 0.1)
        system.extra_force, system.forces = extra_force, [] if extra_force else [Drag(1e-3)]
        return trajectory(system, 40 * pi, 200).elements(1, 0).a

    def theirs():
        made = simulation()
        made.add(m=1.0)
        made.add(a=1.0, e=0.1)
        satellite = made.particles[1]

        def drag(_):
            satellite.ax -= 1e-3 * satellite.vx
            satellite.ay -= 1e-3 * satellite.vy

        made.additional_forces, made.force_is_velocity_dependent = drag, 1
        return sampled(made, 40 * pi, 200, lambda bodies: bodies[1].a)


class DecayByHand(Decay):
    """Beside the twelve: that drag as an extra_force"""

    FLOOR = None

    def ours():
        return Decay.ours(lambda t, x, y, vx, vy: (-1e-3 * vx, -1e-3 * vy))


class Cluster:
    """The virial ratio of 100 stars, 50 samples"""

    def ours():
        system = System(dimensions=3)
        system.add(**CLUSTER)
        run = trajectory(system, 2.0, 50)
        return run.kinetic / run.potential

    def theirs():
        made, velocity = simulation(columns=CLUSTER), np.empty((100, 3))

        def ratio(_):
            made.serialize_particle_data(vxvyvz=velocity)
            kinetic = 0.5 * CLUSTER["m"] @ (velocity * velocity).sum(axis=1)
            return kinetic / (made.energy() - kinetic)

        return sampled(made, 2.0, 50, ratio)


ASSIGNMENTS = (
    *(Ellipse, ThirdLaw, Hohmann, Slingshot, Mercury, FigureEight),
    *(Pythagorean, Trojans, Kirkwood, Kozai, Cluster, Decay, DecayByHand),
)


def seconds(work):
    started, repeats = process_time(), 0
    while not repeats or process_time() - started < SHORTEST_S:
        work()
        repeats += 1
    return (process_time() - started) / repeats


def measure(rig):
    warnings.filterwarnings("ignore", module="rebound")
    for each in ASSIGNMENTS:
        within = getattr(each, "WITHIN", 1e-5)
        np.testing.assert_allclose(each.ours(), each.theirs(), within, within, err_msg=each.__doc__)
        ratios = [seconds(each.theirs) / seconds(each.ours) for _ in range(ROUNDS)]
        yield Row(each.__doc__, "REBOUND IAS15", ratios, getattr(each, "FLOOR", 1))
