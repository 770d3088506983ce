"""The integrators against published orbits, closed forms and REBOUND."""

from math import tau

import numpy as np
import pytest

from chromatic_orbits import SCENES, System, load, trajectory
from chromatic_orbits.scenes.files import to_dict
from specimens import (
    MOTION,
    ORBITS,
    SI_AU,
    SI_G,
    SI_SUN,
    crowd,
    expected_motion,
    in_rebound,
    kepler,
    motion,
    orbit,
    system_of,
)


@pytest.mark.parametrize("name", ORBITS)
def test_published_orbit_ends_where_expected_on_default_settings(name):
    system, scene = load(ORBITS[name]), orbit(name)
    system.run_until(scene["t_end"])
    assert system.t == scene["t_end"]
    assert np.abs(motion(system) - expected_motion(scene)).max() < 1e-7


@pytest.mark.parametrize("softening", [0.0, 0.05])
@pytest.mark.parametrize("seed", range(4))
def test_random_few_body_scene_agrees_with_rebound(seed, softening):
    columns = crowd("disc", 7, seed)
    columns["m"][4:] = 0
    system = system_of(columns, softening=softening)
    peer = in_rebound(to_dict(system))
    peer.softening = softening
    peer.integrate(2.0)
    system.run_until(2.0)
    theirs = [[getattr(particle, column) for particle in peer.particles] for column in MOTION]
    assert np.abs(motion(system) - theirs).max() < 1e-7


def test_leapfrog_is_second_order():
    def error(steps):
        system = kepler(0.5, dt=tau / steps, integrator="leapfrog")
        system.centre()
        start = motion(system)
        system.step(steps)
        return np.abs(motion(system) - start).max()

    assert 3.95 < error(1000) / error(2000) < 4.05


@pytest.mark.parametrize("m", [0.0, 1e-3, 0.5])
@pytest.mark.parametrize("anomaly_deg", [0.0, 170.0, 180.0])
@pytest.mark.parametrize("dt", [None, 1.0, 0.01, 1e-3, 1e-4, 1e-5])
def test_auto_keeps_the_energy_of_a_needle_orbit_whatever_the_step(dt, anomaly_deg, m):
    system = kepler(0.999, anomaly_deg, m, dt=dt)
    system.run_until(10 * tau)
    assert system.elements(1, 0).a == pytest.approx(1, abs=1e-9)


def test_auto_does_not_step_over_a_fast_flyby():
    system = System(dt=1.0)
    system.add(m=[1.0, 0.0], x=[0.0, -5500.0], y=[0.0, 0.01], vx=[0.0, 1000.0], pinned=[True, False])
    system.step(11)
    assert system.vy[1] == pytest.approx(-2 / (0.01 * 1000), rel=1e-4)


def test_leapfrog_with_no_step_picks_one_for_the_periapsis():
    system = kepler(0.9, integrator="leapfrog")
    run = trajectory(system, tau, 201)
    assert np.abs(run.energy / run.energy[0] - 1).max() < 1e-3


def test_a_body_with_no_net_pull_does_not_collapse_the_step():
    speed = np.sqrt(1.25)
    system = system_of({"x": [-1.0, 0.0, 1.0], "vy": [-speed, 0.0, speed]}, dt=tau / speed, integrator="precise")
    assert system.step(1, within=1.0) == 1
    assert system.x == pytest.approx([-1, 0, 1], abs=1e-10)


@pytest.mark.parametrize("asteroid_mass, tolerance", [(0.0, 1e-7), (1e-14, 1e-7)])
def test_the_solar_system_with_600_asteroids_is_the_same_in_si_units(asteroid_mass, tolerance):
    def after_a_month(length, mass, G):
        system, rng = load(ORBITS["solar-system"]), np.random.default_rng(2)
        system.add_orbit("Sun", *rng.uniform((2.1, 0, 0, 0), (3.3, 0.2, 360, 360), (600, 4)).T, m=asteroid_mass)
        year = np.sqrt(system.G * length**3 / (G * mass))
        units = np.array([[length], [length], [length / year], [length / year]])
        scaled = system_of({"m": system.m * mass, **dict(zip(MOTION, motion(system) * units, strict=True))}, G=G)
        scaled.run_until(year / 12)
        return motion(scaled)[:2] / length

    in_au = after_a_month(1.0, 1.0, orbit("solar-system")["G"])
    assert np.abs(after_a_month(SI_AU, SI_SUN, SI_G) - in_au).max() < tolerance / 10


@pytest.mark.parametrize(
    "key, duration",
    [
        ("inner-planets", 198_700),
        ("sun-earth-moon", 400_200),
        ("binary-star", 261_200),
        ("figure-eight", 6326),
        ("slingshot", 600),
    ],
)
def test_reference_scene_drifts_under_a_ten_thousandth_in_1000_orbits(key, duration):
    system = SCENES[key].build()
    system.integrator = "leapfrog"
    run = trajectory(system, duration, 400)
    assert np.abs(run.energy / run.energy[0] - 1).max() < 1e-4
    assert system.impact_count == 0
    if key == "sun-earth-moon":
        assert np.abs(np.hypot(run.x[:, 2] - run.x[:, 1], run.y[:, 2] - run.y[:, 1]) - 6).max() < 0.3
        assert system.hill_radius("Earth") == pytest.approx(24, abs=0.5)


def test_under_leapfrog_mercurys_perihelion_moves_under_two_degrees_a_century():
    system = SCENES["inner-planets"].build()
    system.integrator = "leapfrog"
    assert system.elements("Earth").period == pytest.approx(199, abs=0.5)
    before = system.elements("Mercury").periapsis_deg
    system.run_until(100 * system.elements("Earth").period)
    assert abs(system.elements("Mercury").periapsis_deg - before) < 2


def test_an_extra_force_is_second_order_under_leapfrog_and_else_exact():
    def error(dt, integrator):
        system = system_of({"m": 0.0, "vx": 1.0}, dt=dt, integrator=integrator)
        system.extra_force = lambda t, x, y, vx, vy: (-vx, np.cos(t))
        system.run_until(1.05)
        return abs(system.x[0] - (1 - np.exp(-1.05))) + abs(system.y[0] - (1 - np.cos(1.05)))

    assert 3.5 < error(0.02, "leapfrog") / error(0.01, "leapfrog") < 4.5
    assert error(1.0, "auto") < 1e-12
