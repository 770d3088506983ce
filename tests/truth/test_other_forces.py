"""The user's force and the built-in ones, against closed forms and REBOUND."""

from math import degrees, exp, hypot, pi, sqrt, tau

import numpy as np
import pytest

from chromatic_orbits import Atmosphere, Drag, InputError, Oblateness, Relativity, System
from chromatic_orbits.scenes.files import read_scene, to_dict, write_scene
from specimens import LIGHT_SPEED, in_rebound, kepler, motion, planets, system_of

EARTH_RADIUS = 6.371e6


@pytest.mark.parametrize("e", [0.2056, 0.99])
def test_an_extra_force_turns_an_ellipse_as_the_theory_says(e):
    def correction(t, x, y, vx, vy):
        k = -3 * (x[1] * vy[1] - y[1] * vx[1]) ** 2 / (9e6 * hypot(x[1], y[1]) ** 5)
        return [0, k * x[1]], [0, k * y[1]]

    system = kepler(e, m=0)
    system.extra_force = correction
    system.run_until(tau)
    assert system.elements(1).periapsis_deg == pytest.approx(degrees(6 * pi / (9e6 * (1 - e * e))), rel=1e-3)


def test_an_extra_force_alone_holds_circles_in_space():
    system = system_of({"m": 1e-9, "x": [1, -2], "vz": [1, -1]}, dimensions=3)
    system.extra_force = lambda t, x, y, z, vx, vy, vz: (-x / (x * x + z * z), 0, -z / (x * x + z * z))
    system.run_until(30)
    assert system.z == pytest.approx([np.sin(30), -2 * np.sin(15)], abs=1e-6)


@pytest.mark.parametrize("built_in", [False, True])
def test_a_stiff_drag_gives_the_terminal_fall(built_in):
    system = kepler(0.0, 0.0, m=0)
    if built_in:
        system.forces = Drag(600)
    else:
        system.extra_force = lambda t, x, y, vx, vy: (-600 * vx, -600 * vy)
    system.run_until(0.25)
    assert 1 - system.x[1] == pytest.approx((0.25 - 1 / 600) / 600, rel=3e-3)


@pytest.mark.parametrize("built_in", [False, True])
def test_aerobraking_agrees_with_rebound(built_in):
    def air(x, y, vx, vy):
        k = -0.003 * exp(-(hypot(x, y) - EARTH_RADIUS) / 8500) * hypot(vx, vy)
        return k * vx, k * vy

    def in_theirs(simulation):
        probe = simulation.contents.particles[1]
        probe.ax, probe.ay = np.add((probe.ax, probe.ay), air(probe.x, probe.y, probe.vx, probe.vy))

    system = system_of({"m": 5.972e24}, G=6.674e-11)
    system.add_orbit(0, nearest=EARTH_RADIUS + 1e5, e=0.73, anomaly_deg=180)
    before, peer = system.elements(1), in_rebound(to_dict(system))
    peer.additional_forces, peer.force_is_velocity_dependent = in_theirs, 1
    if built_in:
        system.forces = Atmosphere(0, 0.003, 8500, EARTH_RADIUS)
    else:
        system.extra_force = lambda t, *columns: [[0, part] for part in air(*(column[1] for column in columns))]
    system.run_until(before.period)
    peer.integrate(before.period)
    assert system.elements(1).a - before.a == pytest.approx(peer.particles[1].a - before.a, rel=1e-6)


@pytest.mark.parametrize("start", [0.3, 5.003, 77.7])
def test_a_burn_as_short_as_dt_is_felt_in_full(start):
    system = system_of({"m": 0.0}, dt=0.25)
    system.extra_force = lambda t, *_: (4.0 * (start < t < start + 0.25), 0)
    system.run_until(80)
    assert system.vx[0] == pytest.approx(1, rel=1e-6)


def test_a_force_that_is_switched_between_two_runs_acts_at_once():
    system, thrust = system_of({"m": 0.0}, dt=1.0), [0.0]
    system.extra_force = lambda *_: (thrust[0], 0)
    system.run_until(10.1)
    thrust[0] = 1.0
    system.run_until(11.1)
    assert system.vx[0] == pytest.approx(1)


@pytest.mark.parametrize("integrator", ["auto", "leapfrog"])
def test_a_force_knows_which_body_is_which_after_a_merge(integrator):
    def engine(t, x, y, vx, vy, bodies):
        return 0, 1.0 * (np.arange(len(bodies)) == bodies.row("Probe"))

    columns = {"x": [-1, 1, 9], "vx": [1, -1, 0], "radius": 0.1, "name": ["", "", "Probe"]}
    system = system_of(columns, G=0, dt=0.01, integrator=integrator)
    system.extra_force = engine
    twin = system.copy()
    twin.run_until(2)
    assert twin.vy == pytest.approx([0, 2])


def test_relativity_turns_mercury_by_43_arcseconds_a_century():
    newton, einstein = planets(), planets()
    einstein.forces = [Relativity(LIGHT_SPEED)]
    for system in (newton, einstein):
        system.run_until(100)
    turned = [
        orbit.periapsis_deg + orbit.node_deg for orbit in (each.elements("Mercury") for each in (einstein, newton))
    ]
    assert 3600 * (turned[0] - turned[1]) == pytest.approx(42.98, abs=0.2)


def test_relativity_turns_a_pair_of_equal_stars_as_it_would_one_of_their_mass():
    system = kepler(0.6, m=0.5)
    system.forces = Relativity(1000)
    system.run_until(10 * tau)
    assert system.elements(1, 0).periapsis_deg == pytest.approx(degrees(60 * pi / (1e6 * 0.64)), rel=2e-3)


@pytest.mark.parametrize("integrator", ["auto", "leapfrog"])
def test_oblateness_turns_the_node_and_keeps_the_energy(integrator):
    system = system_of({"radius": 0.5, "name": "Earth"}, dimensions=3, integrator=integrator)
    system.add_orbit("Earth", 1, inclination_deg=60, node_deg=90, m=1e-9)
    system.forces = [Oblateness("Earth", 1e-3)]
    before = system.energy()
    system.run_until(5 * tau)
    assert system.elements(1).node_deg - 90 == pytest.approx(-degrees(1.5e-3 * 0.25 * 0.5 * 5 * tau), rel=5e-3)
    assert system.energy() == pytest.approx(before, rel=1e-11 if integrator == "auto" else 1e-6)


def test_built_in_forces_are_saved_and_go_with_their_body():
    system = planets()
    system.forces = [
        Relativity(1e4),
        Oblateness("Sun", 0.1, 0.1, (0, 1, 1)),
        Drag(0.1, "Mars"),
        Atmosphere(3, 1e-3, 2, 3),
    ]
    system.remove("Venus")
    twin = read_scene(write_scene(system).encode())
    for each in (system, twin):
        each.run_until(0.1)
    assert (motion(twin) == motion(system)).all()
    twin.remove("Mars")
    assert [type(force) for force in twin.forces] == [Relativity, Oblateness, Atmosphere]


def test_saving_says_that_it_leaves_out_an_extra_force():
    system = kepler(0.1)
    system.extra_force = lambda *_: (0, 0)
    with pytest.warns(UserWarning, match="cannot hold extra_force"):
        write_scene(system)


@pytest.mark.parametrize(
    "force, message",
    [
        (sqrt, "give a Relativity"),
        (Relativity(0), "c is 0"),
        (Oblateness(0, 0.1), "has no radius"),
        (Oblateness(0, 0.1, 1, (1, 0, 1)), "dimensions=3"),
        (Drag(1, "Vulcan"), "no body 'Vulcan'"),
    ],
)
def test_a_bad_force_is_explained(force, message):
    system = System()
    system.add()
    with pytest.raises(InputError, match=message):
        system.forces = [force]
    assert system.forces == ()
