"""Every way of summing gravity against numpy's plain sum."""

import numpy as np
import pytest

from chromatic_orbits import SCENES, System, trajectory
from chromatic_orbits.kernels.gravity.methods import TREE_FROM
from specimens import SI_AU, SI_G, SI_SUN, crowd, force_errors, kepler, motion, summed_pull, system_of

SAMPLE = slice(None, None, 23)
METHODS = [(40, "direct", 1e-14), (301, "float32", 1e-5), (6000, "tree", 0.01)]


@pytest.mark.parametrize("softening", [0.0, 0.01])
@pytest.mark.parametrize("shape", ["disc", "cluster", "clumps"])
@pytest.mark.parametrize("count, method, tolerance", METHODS)
def test_median_force_error_under_leapfrog(count, method, tolerance, shape, softening):
    columns = crowd(shape, count)
    system = system_of(columns, softening=softening, integrator="leapfrog")
    assert system.active_gravity == method
    assert np.median(force_errors(system, summed_pull(columns, 1, softening, SAMPLE), SAMPLE)) < tolerance


def test_the_method_follows_the_count():
    methods = [
        system_of(crowd("disc", count), softening=0.05).active_gravity for count in (64, 65, TREE_FROM - 1, TREE_FROM)
    ]
    assert methods == ["direct", "float32", "float32", "tree"]


@pytest.mark.parametrize("count", [2, 3, 64, 65, 500])
def test_direct_is_exact(count):
    columns = crowd("disc", count)
    assert force_errors(system_of(columns, gravity="direct"), summed_pull(columns)).max() < 1e-12


def in_si(columns):
    return {"m": columns["m"] * SI_SUN, "x": columns["x"] * SI_AU * 1e9, "y": columns["y"] * SI_AU * 1e9}


def with_runaway(columns):
    columns["x"][1] = 1e23
    return columns


def mostly_stacked(columns):
    columns["x"][::3], columns["y"][::3] = 0.3, 0.1
    return columns


def half_massless(columns):
    columns["m"][columns["x"] > 0] = 0
    return columns


def far_from_the_origin(columns):
    return {**columns, "x": columns["x"] + 1e7}


def on_a_line(columns):
    return {**columns, "y": 0 * columns["y"]}


def with_a_star(columns):
    columns["m"][0] = 1e6
    return columns


@pytest.mark.parametrize(
    "twist", [in_si, with_runaway, mostly_stacked, half_massless, far_from_the_origin, on_a_line, with_a_star]
)
@pytest.mark.parametrize("count, method, tolerance", METHODS)
def test_awkward_scenes_keep_their_accuracy(count, method, tolerance, twist):
    columns = twist(crowd("disc", count))
    G = SI_G if twist is in_si else 1.0
    system = system_of(columns, G=G, integrator="leapfrog")
    assert np.isfinite([system.ax, system.ay]).all()
    errors = force_errors(system, summed_pull(columns, G, 0, SAMPLE), SAMPLE)
    assert np.median(errors) < tolerance * (10 if twist is on_a_line and method == "float32" else 1)


def balanced(shape, count):
    """Places where the pulls on a body nearly cancel."""
    along, side = np.arange(count) / count, round(count**0.5)
    return {
        "line": along + 0j,
        "circle": np.exp(2j * np.pi * along),
        "thin ring": np.exp(2j * np.pi * along) * np.random.default_rng(1).uniform(0.99, 1.01, count),
        "lattice": (np.arange(count) % side + 1j * (np.arange(count) // side)) / side,
    }[shape]


@pytest.mark.parametrize("softening", [0.0, 0.05])
@pytest.mark.parametrize("count", [900, 10_000])
@pytest.mark.parametrize("shape", ["line", "circle", "thin ring", "lattice"])
def test_the_tree_keeps_its_accuracy_where_pulls_nearly_cancel(shape, count, softening):
    z, rows = balanced(shape, count), slice(None, None, count // 100 + 2)
    columns = {"m": np.full(count, 1 / count), "x": z.real, "y": z.imag}
    system = system_of(columns, softening=softening, integrator="leapfrog")
    assert np.median(force_errors(system, summed_pull(columns, 1, softening, rows), rows)) < 0.01


@pytest.mark.parametrize("count", [0, 1, 2, 13, 50_000])
def test_the_tree_takes_any_number_of_bodies_on_one_spot(count):
    system = system_of({"x": np.full(count, 0.1)}, gravity="tree", integrator="leapfrog", dt=0.1)
    system.step(2)
    assert (system.x == 0.1).all()


@pytest.mark.parametrize("count, tolerance", [(300, 1e-7), (3000, 1e-13)])
def test_the_shortcuts_keep_momentum(count, tolerance):
    system = system_of(with_a_star(crowd("cluster", count)), G=1e-6, integrator="leapfrog")
    before = system.momentum()
    system.step(20)
    assert system.momentum() == pytest.approx(before, rel=tolerance)


def test_the_trees_energy_is_close_to_the_sum():
    columns = crowd("cluster", 6000)
    columns["m"][:3] = 0.3, 0.2, 0.2
    exact = system_of(columns, gravity="direct", softening=1e-3).potential_energy()
    assert system_of(columns, softening=1e-3).potential_energy() == pytest.approx(exact, rel=1e-3)


@pytest.mark.parametrize("every, weight", [(6000, 1), (2, 1), (3, 1e6)])
def test_the_trees_energy_counts_masses_that_do_not_pull(every, weight):
    columns = {**crowd("cluster", 6000), "pulls": np.arange(6000) % every > 0}
    columns["m"][::every] *= weight
    exact, estimate = (system_of(columns, gravity=each, integrator="leapfrog") for each in ("direct", "auto"))
    assert estimate.potential_energy() == pytest.approx(exact.potential_energy(), rel=2e-3)


def test_the_trees_energy_is_close_in_a_thin_ring_too():
    z = balanced("circle", 6000)
    exact, estimate = (system_of({"x": z.real, "y": z.imag}, gravity=each, dt=1e-9) for each in ("direct", "auto"))
    assert estimate.potential_energy() == pytest.approx(exact.potential_energy(), rel=1e-3)


def test_5000_light_asteroids_in_the_tree_leave_a_heavy_moon_as_it_was():
    alone, crowded = SCENES["sun-earth-moon"].build(), SCENES["sun-earth-moon"].build()
    for system in (alone, crowded):
        system.configure(integrator="leapfrog", softening=0.05)
    a, anomaly = np.random.default_rng(3).uniform((60, 0), (300, 360), (5000, 2)).T
    crowded.add_orbit("Sun", a, anomaly_deg=anomaly, m=1e-10)
    for system in (alone, crowded):
        system.run_until(30)
    assert crowded.active_gravity == "tree"
    assert np.abs(motion(crowded)[:, :3] - motion(alone)).max() < 1e-5


@pytest.mark.parametrize("dt", [None, 0.002])
def test_a_crowd_of_points_is_not_flung_apart_on_default_settings(dt):
    columns = crowd("disc", 200)
    run = trajectory(system_of(columns, dt=dt), 0.4, 20)
    assert np.abs(run.energy / run.energy[0] - 1).max() < 1e-5


def test_a_crowd_leaves_an_eccentric_planet_on_its_orbit():
    system = kepler(0.98)
    system.add_orbit(0, np.linspace(3, 4, 70), anomaly_deg=np.arange(70) * 37.0, m=1e-12)
    system.run_until(4)
    orbit = system.elements(1)
    assert (system.active_integrator, orbit.a) == ("hermite", pytest.approx(1, abs=1e-7))
    assert (orbit.periapsis_deg + 180) % 360 == pytest.approx(180, abs=1e-5)


def test_a_clamped_law_and_its_energy():
    system = System(clamp=(5, 25), dt=0.01)
    system.add(500, pinned=True)
    system.add(1.0, x=[2.0, 10.0, 100.0], vy=[3.0, 9.0, 2.0], pulls=False)
    assert system.ax == pytest.approx([0, -500 / 25, -500 / 100, -500 / 625])
    run = trajectory(system, 40, 50)
    assert np.abs(run.energy - run.energy[0]).max() < 0.05
    assert (system.x[0], system.vx[0]) == (0, 0)
