"""However contacts are sought, they are those that trying every pair would find."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from chromatic_orbits import System, backend
from chromatic_orbits.kernels.bodies import COLUMNS
from chromatic_orbits.kernels.collisions.curved import bound_arc
from chromatic_orbits.kernels.collisions.swept_boxes import LATER, SWEPT_BOX
from chromatic_orbits.kernels.integrators.taylor_series import ORDER
from chromatic_orbits.kernels.vectors import Interleaved
from chromatic_orbits.physics.collisions import merge
from chromatic_orbits.physics.integrators.leapfrog import Stepper
from chromatic_orbits.physics.table import Table
from specimens import SI_AU, crowd, motion, solid_disc, system_of


def groups_by_brute_force(before, radius, dt):
    """The lowest row of each body's group, after a straight drift."""
    z, v = before[0] + 1j * before[1], before[2] + 1j * before[3]
    gap, moved = z[:, None] - z, (v[:, None] - v) * dt
    nearest = np.clip(-(gap * moved.conj()).real / (np.abs(moved) ** 2 + 1e-300), 0, 1)
    touching = (np.abs(gap + nearest * moved) <= radius[:, None] + radius) & (radius[:, None] * radius > 0)
    group = np.arange(len(z))
    while (group != (lower := np.where(touching, group, group[:, None]).min(axis=1))).any():
        group = np.minimum(group, lower)
    return group


def step_and_compare(system):
    """Returns how many bodies were lost."""
    drifting = motion(system) + 0.5 * system.dt * np.array([0 * system.x, 0 * system.x, system.ax, system.ay])
    group, masses = groups_by_brute_force(drifting, system.radius, system.dt), system.m
    system.step(1)
    expected = np.bincount(group, masses)
    assert np.sort(system.m) == pytest.approx(np.sort(expected[expected > 0]), rel=1e-12)
    return len(masses) - len(system)


@settings(max_examples=max(80, settings().max_examples))
@given(
    seed=st.integers(0, 1000),
    count=st.sampled_from([2, 9, 60, 250]),
    size=st.sampled_from([1e-4, 3e-3, 0.05]),
    dt=st.sampled_from([1e-3, 0.02, 0.5]),
    shape=st.sampled_from(["disc", "cluster", "clumps"]),
    gravity=st.sampled_from(["direct", "tree"]),
    G=st.sampled_from([0, 0.3]),
)
def test_the_index_finds_just_what_trying_every_pair_finds(seed, count, size, dt, shape, gravity, G):
    columns, rng = crowd(shape, count, seed), np.random.default_rng(seed)
    columns["x"][0] = rng.choice([0, 1e23])
    columns["vx"][1] *= rng.choice([1, 1e4])
    radius = size * rng.choice([0, 0.1, 1, 10], count, p=[0.1, 0.3, 0.58, 0.02])
    options = {"G": G, "softening": 0.02, "dt": dt, "integrator": "leapfrog", "gravity": gravity}
    system = system_of({**columns, "radius": radius}, **options)
    for _ in range(25):
        step_and_compare(system)


@pytest.mark.parametrize("unit, offset", [(1, 0), (SI_AU, 0), (1e-9, 1e5)])
@pytest.mark.parametrize("count", [13, 64, 125, 250, 500])
def test_so_it_does_in_any_units_and_far_from_the_origin(count, unit, offset):
    columns = {**crowd("disc", count), "radius": 0.05 / count * (np.arange(count) % 7 > 0)}
    columns["x"] += offset
    columns["vx"][1] *= 100
    columns = {name: values * (1 if name == "m" else unit) for name, values in columns.items()}
    system = system_of(columns, G=unit**3, softening=0.05 * unit, dt=0.03, integrator="leapfrog")
    assert sum(step_and_compare(system) for _ in range(30 + 5000 // count))


@pytest.mark.parametrize("integrator", ["precise", "hermite"])
@pytest.mark.parametrize("seed", range(12))
def test_an_adaptive_integrator_meets_the_first_pair_whose_curved_paths_touch(seed, integrator):
    columns, dt, rng = solid_disc(60, 2e-5, 3, seed), 0.002, np.random.default_rng(seed)
    turned = (columns["vx"] + 1j * columns["vy"]) * np.exp(0.3j * rng.normal(size=60)) * rng.choice([1, 1, -1], 60)
    columns["vx"], columns["vy"] = turned.real, turned.imag
    ghosts, solids = (system_of(columns, dt=dt, integrator=integrator, collisions=rule) for rule in ("none", "merge"))
    rows = np.arange(60)
    while True:
        before = motion(ghosts)
        ghosts.step()
        before[2:] = (motion(ghosts)[:2] - before[:2]) / dt
        group = groups_by_brute_force(before, ghosts.radius, dt)
        if (group != rows).any():
            break
    solids.run_until(ghosts.t)
    assert solids.impacts[0].t > ghosts.t - dt
    pairs = {frozenset((impact.lost, impact.survivor)) for impact in solids.impacts}
    assert pairs == {frozenset((row, group[row])) for row in rows[group != rows]}


def test_contacts_within_one_precise_step_each_happen_at_their_own_time():
    gaps = np.random.default_rng(0).uniform(0.1, 0.9, 40)
    columns = {"x": np.append(0 * gaps, gaps + 0.2), "y": np.tile(np.arange(40), 2), "vx": np.repeat([0, -1], 40)}
    system = system_of({**columns, "m": 0.0, "radius": 0.1}, dt=1.0, integrator="precise")
    system.step()
    assert [impact.t for impact in system.impacts] == pytest.approx(np.sort(gaps), rel=1e-9)
    assert [impact.survivor for impact in system.impacts] == np.argsort(gaps).tolist()


@given(seed=st.integers(0, 10**6), order=st.integers(2, ORDER), stride=st.floats(0.01, 1))
def test_a_swept_box_holds_its_curved_path(seed, order, stride):
    rng, box = np.random.default_rng(seed), np.empty((SWEPT_BOX, 2))
    terms = rng.normal(size=(ORDER + 1, 2)) * np.isin(np.arange(ORDER + 1), [0, 1, order, rng.integers(ORDER)])[:, None]
    bound_arc(Interleaved(box), 0, Interleaved(terms), 0, ORDER, 0.0, stride)
    parts = np.linspace(0, 1, 50)[:, None]
    path = np.polynomial.polynomial.polyval(parts[:, 0] * stride, terms).T
    assert (np.hstack([path, -path]) >= box[:LATER].ravel() * (1 - parts) + box[LATER:].ravel() * parts).all()


@pytest.mark.parametrize("dimensions", [2, 3])
def test_bodies_on_many_levels_merge_as_they_do_in_shared_steps(dimensions):
    def impacts(integrator):
        system, rng = System(integrator=integrator, dimensions=dimensions), np.random.default_rng(dimensions)
        system.add(1, radius=0.02)
        a, e, *angles = rng.uniform((0.05, 0, 0, 0), (2, 0.9, 360, 360), (300, 4)).T
        tilt = rng.uniform(0, 5, 300) * (dimensions == 3)
        system.add_orbit(0, a, e, *angles, radius=0.002 * dimensions, inclination_deg=tilt)
        system.run_until(0.5)
        return np.array(system.impacts)

    assert impacts("hermite") == pytest.approx(theirs := impacts("precise"), abs=1e-6) and len(theirs) > 20


@pytest.mark.parametrize("integrator", ["precise", "hermite"])
def test_20000_overlapping_asteroids_merge_at_once(integrator):
    system = system_of({**crowd("disc", 20_000), "m": 0.0, "radius": 5.0}, integrator=integrator)
    system.add(1, x=100)
    system.step()
    assert (len(system), {impact.t for impact in system.impacts}) == (2, {0})


def test_a_body_that_swerves_off_its_listed_course_is_still_hit():
    system = system_of({"x": [0, 0], "y": [0, 1], "vx": 1, "radius": 0.01}, G=0, dt=0.01, integrator="leapfrog")
    system.extra_force = lambda t, x, *_: (0 * x, np.array([0, -400.0 * (t > 9)])[: len(x)])
    system.run_until(9.2)
    assert [impact.t for impact in system.impacts] == [pytest.approx(9.07, abs=0.015)]


@pytest.mark.parametrize("solid", [10, 400, 700, 1000])
def test_a_crowd_may_be_any_part_solid(solid):
    columns = crowd("disc", 1000)
    columns["x"][0], columns["y"][0] = columns["x"][solid - 1], columns["y"][solid - 1]
    system = system_of({**columns, "radius": 0.0}, G=1e-9, dt=1e-6, integrator="leapfrog")
    system.step()
    system.radius = 1e-5 * (np.arange(1000) < solid)
    system.step()
    assert [{impact.lost, impact.survivor} for impact in system.impacts] == [{0, solid - 1}]


def test_the_index_makes_room_as_points_gain_radii(monkeypatch):
    monkeypatch.setattr(backend, "run", lambda kernel, *arguments: kernel(*arguments))  # Which checks every index.
    table = Table(COLUMNS)
    table.append(40, {"x": np.arange(40.0), "m": 1.0, "share": 1.0})
    stepper = Stepper(table, 0.0, merge)
    stepper.step(0.1, 1)
    table["radius"][:30] = 0.6
    stepper.touch()
    stepper.step(0.1, 1)
    assert table["m"].tolist() == [30] + [1] * 10


@pytest.mark.parametrize("points", [0, 60_000])
def test_50000_overlapping_bodies_merge_in_one_step(points):
    system = system_of({**crowd("disc", 50_000), "radius": 5.0}, softening=0.01)
    system.add(0, np.linspace(-1, 1, points))
    system.step()
    assert (len(system), system.impact_count, len(system.impacts)) == (1 + points, 49_999, 1000)
