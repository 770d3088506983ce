"""On default settings the answer is Newton's, whatever the number of bodies and whatever dt."""

from math import tau

import numpy as np
import pytest

from chromatic_orbits import InputError, System, trajectory
from chromatic_orbits.physics.integrators.choice import FEW_PAIRS
from chromatic_orbits.physics.validation import MOST_UNSOFTENED
from specimens import by_ias15, crowd, kepler, motion, planets, plummer, positions, solid_disc, system_of, with_belt

in_both = pytest.mark.parametrize("dimensions", [2, 3])


def hierarchy(seed, dimensions):
    """A star or two, planets, moons, a binary asteroid and a comet. Returns each body's primary too."""
    rng, system, primaries = np.random.default_rng(seed), System(dimensions=dimensions), [0]

    def add(primary, a, e, m):
        periapsis, anomaly, node = rng.uniform(0, 360, 3)
        tilt = rng.uniform(0, 180 if e > 0.5 else 20) * (dimensions == 3)
        primaries.append(primary)
        return system.add_orbit(primary, a, e, periapsis, anomaly, m=m, inclination_deg=tilt, node_deg=node)

    system.add(1, vx=rng.normal())
    if seed % 2:
        add(0, 0.05, rng.uniform(0, 0.5), 0.4)
    for a in (0.6, 1.0, 5.0):
        planet = add(0, a, rng.uniform(0, 0.1), mass := 10 ** rng.uniform(-6, -3.5))
        add(
            planet,
            a * (mass / 4) ** (1 / 3) * rng.uniform(0.03, 0.2),
            rng.uniform(0, 0.2),
            mass * rng.choice([0, 0.01]),
        )
    add(add(0, 1.7, 0.1, 1e-15), 2e-7, 0.1, 1e-16)
    add(0, 8.0 if seed % 2 else 0.4, 0.9 if seed % 2 else 1 - 10 ** rng.uniform(-3.5, -1), 0.0)
    return system, primaries


@in_both
@pytest.mark.parametrize(
    "seed, count, m", [(0, 0, 0), (1, 12, 1e-20), (2, 17, 1e-20), (9, 56, 1e-20), (4, 3000, 0), (5, 90, 0)]
)
def test_a_random_hierarchy_agrees_with_ias15(seed, count, m, dimensions):
    system, primaries = hierarchy(seed, dimensions)
    system.dt = [None, 1.0, 1e-4][seed % 3]
    theirs = by_ias15(system, 1.0)
    with_belt(system, count, m).run_until(1.0)
    assert system.active_integrator == ("precise" if seed < 2 else "hermite")
    ours, theirs = (each[:, 1 : len(primaries)] - each[:, primaries[1:]] for each in (positions(system), theirs))
    assert (np.linalg.norm(ours - theirs, axis=0) / np.linalg.norm(theirs, axis=0)).max() < 2e-5


def test_the_choice_changes_at_the_stated_number_of_pairs():
    chosen = [with_belt(system_of({"m": 1}), count).active_integrator for count in (FEW_PAIRS, FEW_PAIRS + 1)]
    assert chosen == ["precise", "hermite"]


@in_both
def test_a_belt_agrees_with_ias15(dimensions):
    system = with_belt(planets(dimensions), 150)
    theirs = by_ias15(system, 10)
    system.run_until(10)
    errors = np.linalg.norm(positions(system) - theirs, axis=0)
    assert np.median(errors) < 1e-7 and errors.max() < 1e-5


def test_one_more_speck_leaves_mercurys_precession_as_it_was():
    def arcseconds(count):
        system = with_belt(planets(2), count, 1e-15)
        system.run_until(100)
        return 3600 * (system.elements("Mercury").periapsis_deg - 77)

    assert arcseconds(56) == pytest.approx(arcseconds(0), abs=0.1) and 500 < arcseconds(0) < 600


def test_a_cluster_keeps_its_energy_and_its_hard_binary():
    system = plummer(100)
    pair = system.add(0.01, x=3, vy=0.55), system.add_orbit(100, 1e-3, m=0.01)
    i, j = np.triu_indices(len(system), 1)
    exact = -(system.m[i] * system.m[j] / np.linalg.norm(positions(system)[:, i] - positions(system)[:, j], axis=0))
    assert system.potential_energy() == pytest.approx(exact.sum(), rel=1e-12)
    assert system.ax[pair[1]] == pytest.approx(-1e4, rel=1e-4)
    before = system.energy()
    system.run_until(0.5)
    assert (system.energy(), system.elements(pair[1]).a) == pytest.approx((before, 1e-3), rel=1e-5)


def test_a_flat_cold_cluster_keeps_its_energy_through_its_collapse():
    system = system_of({**crowd("disc", 100), "vx": 0, "vy": 0})
    before = system.energy()
    system.run_until(1.0)
    assert system.energy() == pytest.approx(before, rel=1e-7)


@pytest.mark.parametrize("dt", [5e-4, 1e-4])
def test_a_named_step_makes_no_ellipse_turn(dt):
    system = kepler(0.2, dt=dt)
    system.run_until(100)
    assert (system.elements(1).periapsis_deg + 180) % 360 == pytest.approx(180, abs=1e-9)


def test_a_small_body_in_a_belt_still_bends_a_fast_probe():
    def bend(count):
        system = with_belt(system_of({"m": [1, 1e-12], "x": [0, 1], "vy": [0, 1]}), count)
        system.add(0, 1, 0, 1e-3, 3)
        system.x = system.x + 1e-6 * (system.ids == system.ids[-1])
        system.run_until(-0.5)
        system.edit(1, name="restarted")
        system.run_until(0.5)
        return motion(system)[:, -1]

    assert bend(400) == pytest.approx(bend(0), abs=2e-8)


def test_too_many_points_are_refused_with_the_ways_out():
    system = system_of(crowd("disc", MOST_UNSOFTENED + 1))
    assert np.isfinite([system.energy(), system.dt]).all()
    with pytest.raises(InputError, match=r"softening.*pulls=False.*leapfrog"):
        system.step()
    system.softening = 0.02
    assert (system.step(), system.active_integrator, system.active_gravity) == (1, "leapfrog", "tree")


def test_a_token_softening_does_not_bring_leapfrog():
    assert with_belt(planets(softening=1e-7), 100, 1e-12).active_integrator == "hermite"
    assert system_of(solid_disc(100, 1e-3), softening=0.002).active_integrator == "leapfrog"


@pytest.mark.parametrize("dt", [None, 1e-3, 0.25, 1.0])
def test_a_softened_crowd_is_right_whatever_its_step(dt):
    system = system_of(crowd("disc", 100), softening=0.1, dt=dt)
    theirs = by_ias15(system, 1.0)
    system.run_until(1.0)
    assert system.active_integrator == "leapfrog"
    assert np.median(np.linalg.norm(positions(system) - theirs, axis=0)) < 2e-3


def test_one_close_flyby_is_not_taken_for_an_endless_run():
    rng, system = np.random.default_rng(2), System(integrator="precise")
    system.add(1)
    system.add_orbit(0, 5.2, m=1e-3)
    system.add_orbit(0, rng.uniform(4, 8, 60), m=1e-7, anomaly_deg=rng.uniform(0, 360, 60))
    system.add_orbit(1, nearest=1e-9, e=1.0001, anomaly_deg=-170)
    system.run_until(30)
    assert system.t == 30


def test_kozai_lidov_cycles_reach_the_eccentricity_of_the_theory():
    system = System(dimensions=3)
    system.add(1)
    system.add_orbit(0, 20, m=1)
    system.add_orbit(0, 1, 0.01, 90, inclination_deg=65)
    orbit = trajectory(system, 16_000 * tau, 800).elements(2, 0)
    assert orbit.e.max() == pytest.approx(np.sqrt(1 - 5 / 3 * np.cos(np.radians(65)) ** 2), abs=0.01)
    assert orbit.inclination_deg.min() == pytest.approx(39.2, abs=1.5)
    assert orbit.e[orbit.e.argmax() :].min() < 0.1


@pytest.mark.parametrize("integrator", ["precise", "hermite", "leapfrog"])
@in_both
def test_a_run_backwards_undoes_a_run_forwards(integrator, dimensions):
    system = with_belt(planets(dimensions, integrator=integrator, dt=2.0**-9), 5)
    system.add_dust(2, 0, 0, 4)
    start = motion(system)
    system.run_until(1)
    system.run_until(0.5)
    assert (system.step(-256), system.t) == (-256, 0)
    assert motion(system) == pytest.approx(start, abs=1e-6)
    assert (system.dust.x[0], system.dust.y[0]) == pytest.approx((2, 0), abs=1e-4)
