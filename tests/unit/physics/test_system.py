import pickle
from math import inf, nan, tau

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from chromatic_orbits import SCENES, InputError, System, trajectory
from specimens import crowd, kepler, motion, system_of


@pytest.mark.parametrize(
    "options, message",
    [
        ({"G": -1}, "G is -1; it cannot be negative"),
        ({"G": "1"}, "G is '1'; it must be a number"),
        ({"dt": 0}, "dt is 0; it must be more than 0"),
        ({"softening": nan}, "Softening is nan; it must be a finite"),
        ({"integrator": "rk4"}, "integrator is 'rk4'; choose one of auto, leapfrog, precise"),
        ({"collisions": ["merge"]}, "choose one of merge"),
        ({"integrator": "precise", "gravity": "tree"}, "cannot use"),
        ({"clamp": (25, 5)}, r"clamp is \(25, 5\)"),
        ({"clamp": (5, 25), "integrator": "precise"}, "not Newton's law"),
    ],
)
def test_bad_settings_are_named(options, message):
    with pytest.raises(InputError, match=message):
        System(**options)


@pytest.mark.parametrize(
    "misuse, message",
    [
        (lambda s: s.add(m=-1), "Mass is -1; it cannot be negative"),
        (lambda s: s.add(m=[1, inf]), "At index 1: Mass is inf"),
        (lambda s: s.add(m=10**5000), "Mass is a huge number"),
        (lambda s: s.add(x=[1, None]), "At index 1: x is None"),
        (lambda s: s.add(x=[1, "2"]), "At index 1: x is '2'"),
        (lambda s: s.add(x=1j), "x is 1j"),
        (lambda s: s.add(x=[[1, 2], [3]]), "flat list"),
        (lambda s: s.add(x=[1, 2], y=[1, 2, 3]), "x has 2, y has 3"),
        (lambda s: s.add(x=[1, 2], name=["a"]), "name has 1"),
        (lambda s: s.add(name=5), "Name is 5"),
        (lambda s: s.add(pinned="no"), "true or false"),
        (lambda s: s.add(x=np.zeros(49_999)), "50,001 bodies with mass; the limit is 50,000"),
        (lambda s: s.add(m=0, x=np.zeros(200_001)), "limit is 200,000"),
        (lambda s: s.add_dust(np.zeros(200_001), 0), "200,001 grains; the limit"),
        (lambda s: s.add_orbit(0, 1, e=1), "do not make an orbit"),
        (lambda s: s.add_orbit(0, -1, e=2, anomaly_deg=170), "beyond the arms"),
        (lambda s: s.add_orbit("Vulcan", 1), "no body 'Vulcan'"),
        (lambda s: s.edit(0, x=3, m=-2), "Mass is -2"),
        (lambda s: s.edit(0, mass=2), "'mass'; choose one of m, x"),
        (lambda s: s.remove([0, 7]), "no body 7"),
        (lambda s: setattr(s, "x", [1, 2, 3]), "the system has 2, x has 3"),
        (lambda s: s.configure(G=2, step=1), "'step'; choose one of"),
        (lambda s: s.step(1.5), "whole number"),
        (lambda s: s.run_until(inf), "finite"),
        (lambda s: s.elements(0), "no primary"),
        (lambda s: trajectory(s, 1, 10**9), "samples"),
    ],
)
def test_misuse_is_explained_and_changes_nothing(misuse, message):
    system = kepler(0.5, dt=0.01)
    before = system.digest(), system.options
    with pytest.raises(InputError, match=message):
        misuse(system)
    assert (system.digest(), system.options) == before


def test_leapfrog_states_its_limit():
    with pytest.raises(InputError, match="would take over"):
        kepler(0.5, dt=0.01, integrator="leapfrog").run_until(1e30)


def test_the_precise_integrator_states_its_limit():
    with pytest.raises(InputError, match="at most 400 bodies"):
        system_of(crowd("disc", 401), integrator="precise").step()


def test_a_write_takes_effect_or_fails_aloud():
    system = kepler(0.0)
    with pytest.raises(ValueError, match="read-only"):
        system.x[1] = 2
    with pytest.raises(AttributeError):
        system.sofening = 1
    system.run_until(1)
    system.x, system.y, system.G = [0, 2], 0, 3
    assert system.ax[1] == pytest.approx(-3 * 0.999 / 4)


def test_columns_that_were_read_do_not_move_on():
    system = kepler(0.0)
    before = system.x
    system.step(100)
    assert before[1] == -1 != system.x[1] and system.t == 100 * system.dt


@pytest.mark.parametrize(
    "options", [{}, {"dt": 0.1}, {"integrator": "leapfrog"}, {"integrator": "hermite"}, {"gravity": "tree", "dt": 0.1}]
)
def test_no_bodies_then_one(options):
    system = System(**options)
    system.step(3)
    system.run_until(1)
    assert (system.energy(), len(system.ax), system.centre_of_mass()) == (0, 0, (0, 0, 0, 0))
    system.add(2, vx=3)
    system.run_until(101.05)
    assert (system.x[0], system.energy()) == pytest.approx((300.15, 9))


@pytest.mark.parametrize("integrator", ["leapfrog", "precise"])
def test_a_body_added_mid_run_joins_the_scene_as_it_is_shown(integrator):
    system = kepler(0.5, dt=0.01, integrator=integrator)
    system.run_until(1.2345)
    system.add(0.1, x=3, vy=0.5)
    fresh = system_of(
        {"m": system.m, **dict(zip(("x", "y", "vx", "vy"), motion(system), strict=True))},
        dt=0.01,
        integrator=integrator,
    )
    system.step(100)
    fresh.step(100)
    assert motion(system) == pytest.approx(motion(fresh), abs=1e-13)


def test_ids_and_names_outlive_their_neighbours():
    system = System()
    assert system.add(x=[0, 1, 2], name=["a", "", "c"]).tolist() == [0, 1, 2]
    system.remove("a")
    assert system.add(x=5) == 3
    system.edit(1, name="b", vx=4, pinned=True)
    assert (system.row("c"), system.names, system.body("b").vx, system.body(2).x) == (1, {1: "b", 2: "c"}, 0, 2)


def test_a_watcher_that_fails_leaves_no_step_half_taken():
    def fail(track, steps):
        raise KeyboardInterrupt

    system = system_of({"x": [-1, 1], "vx": [5, -5], "radius": 0.1}, dt=0.1, integrator="leapfrog")
    with pytest.raises(KeyboardInterrupt):
        system.step(10, fail)
    assert (len(system), system.t) == (1, 0.2)


@pytest.mark.parametrize("meddle", [System.add, System.step, System.centre])
def test_a_watcher_cannot_change_its_system(meddle):
    system = kepler(0.5)
    with pytest.raises(InputError, match="within its own run"):
        system.step(5, lambda track, steps: meddle(system))
    assert (len(system), system.add()) == (2, 2)


def test_a_system_survives_pickling():
    system = kepler(0.5, dt=0.001, integrator="leapfrog")
    system.add_dust(2, 0, 0, 0.7)
    system.step(5)
    twin = pickle.loads(pickle.dumps(system))
    system.configure()  # A pickle starts afresh from what is shown, as an edit does.
    for each in (system, twin):
        each.step(5)
    assert twin.digest() == system.digest()


def test_an_extra_force_of_the_wrong_shape_is_explained():
    system = kepler(0.0)
    system.extra_force = lambda t, x, y, vx, vy: (np.zeros(3), 0)
    with pytest.raises(InputError, match="the system has 2, extra_force's ax has 3"):
        system.step()


@given(
    e=st.floats(0.01, 0.99) | st.floats(1.01, 5),
    periapsis=st.floats(1, 359),
    anomaly=st.floats(1, 89),
    clockwise=st.booleans(),
)
def test_elements_survive_a_round_trip(e, periapsis, anomaly, clockwise):
    system, a = System(G=3), 2.0 if e < 1 else -2.0
    system.add(5, x=1, y=2, vx=3, vy=4)
    found = system.elements(system.add_orbit(0, a, e, periapsis, anomaly, clockwise, m=1))
    assert (found.a, found.e, found.periapsis_deg, found.anomaly_deg) == pytest.approx((a, e, periapsis, anomaly))
    assert (found.clockwise, found.bound, found.nearest) == (clockwise, e < 1, pytest.approx(a * (1 - e)))
    assert found.period == (pytest.approx(tau * (8 / 18) ** 0.5) if e < 1 else inf)


def test_the_primary_changes_at_the_hill_sphere():
    system = SCENES["sun-earth-moon"].build()
    earth, hill = system.body("Earth"), system.hill_radius("Earth")
    assert [system.primary_of(name) for name in ("Sun", "Earth", "Moon")] == [None, 0, 1]
    assert [system.primary_at(earth.x, earth.y + part * hill) for part in (0.99, 1.01)] == [1, 0]


def test_bodies_at_the_lagrange_points_turn_with_the_pair():
    system = kepler(0.0, 30.0, m=0.0121)
    system.centre()
    x, y = np.array(system.lagrange_points(1)).T
    system.add(0, x, y)
    assert system.ax[2:] + 1j * system.ay[2:] == pytest.approx(-(x + 1j * y), abs=1e-12)
    assert np.hypot(x, y)[:3] == pytest.approx([0.837, 1.156, 1.005], abs=1e-3)  # The Earth and the Moon.
    assert x[3] * system.vx[1] + y[3] * system.vy[1] > 0


def test_a_trajectory_marks_bodies_that_have_gone():
    run = trajectory(system_of({"m": [2, 1], "x": [-1, 1], "radius": 0.2, "name": ["big", "small"]}), 3, 4)
    assert (run.t.tolist(), run.names) == ([0, 1, 2, 3], ["big", "small"])
    assert np.isnan(run.x).tolist() == [[False, False], [False, False], [False, True], [False, True]]
