from math import radians, tau

import numpy as np
import pytest
import rebound
from hypothesis import given
from hypothesis import strategies as st

from chromatic_orbits import SCENES, InputError, System, trajectory
from specimens import crowd, kepler, planets, plummer, system_of, with_belt

ANGLE = st.floats(1, 359)


@given(e=st.floats(0.01, 0.999) | st.floats(1.01, 5), periapsis=ANGLE, mean=ANGLE, tilt=st.floats(1, 179), node=ANGLE)
def test_an_orbit_in_space_is_rebounds_and_survives_a_round_trip(e, periapsis, mean, tilt, node):
    system, peer, a = system_of({"m": 5}, dimensions=3), rebound.Simulation(), 2.0 if e < 1 else -2.0
    body = system.body(
        system.add_orbit(0, a, e, periapsis, m=1, mean_anomaly_deg=mean, inclination_deg=tilt, node_deg=node)
    )
    peer.add(m=5)
    peer.add(m=1, a=a, e=e, omega=radians(periapsis), M=radians(mean), inc=radians(tilt), Omega=radians(node))
    theirs = (*peer.particles[1].xyz, *peer.particles[1].vxyz)
    assert (body.x, body.y, body.z, body.vx, body.vy, body.vz) == pytest.approx(theirs, abs=1e-9)
    found = system.elements(1)
    angles = found.periapsis_deg, found.mean_anomaly_deg, found.inclination_deg, found.node_deg
    assert (found.a, found.e, *angles) == pytest.approx((a, e, periapsis, mean, tilt, node))


def test_an_orbit_from_its_period_or_its_nearest_distance():
    system = system_of({"m": 3})
    assert system.elements(system.add_orbit(0, period=[2, 700], e=0.4, m=1e-3), 0).period == pytest.approx([2, 700])
    found = system.elements(system.add_orbit(0, nearest=0.2, e=[0.5, 1, 3], anomaly_deg=40), 0)
    assert (*found.nearest, *found.e) == pytest.approx((0.2, 0.2, 0.2, 0.5, 1, 3))
    for given_, message in (
        ({}, "size once"),
        ({"a": 1, "period": 1}, "size once"),
        ({"period": 1, "e": 2}, "period and e"),
        ({"a": 1, "anomaly_deg": 0, "mean_anomaly_deg": 0}, "orbit once"),
    ):
        with pytest.raises(InputError, match=message):
            system.add_orbit(0, **given_)


@pytest.mark.parametrize("clockwise", [False, True])
def test_a_circles_angles_are_as_given(clockwise):
    system = system_of({"m": 1})
    found = system.elements(system.add_orbit(0, 2.3, anomaly_deg=37, clockwise=clockwise, m=1e-4))
    assert (found.periapsis_deg, found.anomaly_deg, found.mean_anomaly_deg) == pytest.approx((0, 37, 37))


@pytest.mark.parametrize("e", [0.0, 0.6])
def test_under_softening_an_orbit_has_the_distances_asked_for(e):
    system = system_of({"m": 1}, softening=0.7)
    system.add_orbit(0, 1, e, anomaly_deg=[0, 100, 250])
    run = trajectory(system, 30, 3000)
    r = np.hypot(run.x, run.y)[:, 1:]
    assert (*r.min(axis=0), *r.max(axis=0)) == pytest.approx((1 - e,) * 3 + (1 + e,) * 3, abs=1e-3)


def test_a_planet_of_two_stars_orbits_both():
    system = SCENES["kepler-16"].build()
    assert sorted(system.primaries_of(2)) == [0, 1]
    run = trajectory(system, system.elements(2).period, 30)
    periods = run.elements(2).period
    assert periods.max() < 1.06 * periods.min() and periods[-1] == pytest.approx(system.elements(2).period)
    added = system.elements(system.add_orbit([0, 1], 3.0, 0.2), [0, 1])
    assert (added.a, added.e) == pytest.approx((3, 0.2))


def test_planets_orbit_the_sun_and_a_far_comet_all_of_them():
    system = planets()
    system.add_orbit("Earth", 0.00257, m=3.7e-8, name="Moon")
    system.add_orbit("Sun", 2e4, name="Comet")
    assert [system.primaries_of(name) for name in ("Sun", "Neptune", "Moon")] == [[], [0], [3]]
    assert sorted(system.primaries_of("Comet")) == list(range(10))


def test_a_star_of_a_cluster_orbits_its_centre():
    system = plummer(300)
    assert system.elements().bound.mean() > 0.8 and len(system.primaries_of(0)) == 299


def test_the_elements_of_many_are_those_of_each():
    system = with_belt(planets(), 60, 1e-12)
    every = system.elements()
    assert np.isnan(every.a[0]) and system.elements(["Mars", 1]).a.tolist() == every.a[[4, 1]].tolist()
    assert every.e[1:] == pytest.approx([system.elements(body).e for body in range(1, len(system))], rel=1e-12)


def test_the_primary_in_a_crowd_is_the_strongest_tide_of_all():
    system = system_of({**crowd("disc", 500), "m": 1.0})
    z = system.x + 1j * system.y
    nearest = (np.abs(z[:, None] - z) + np.eye(500) * 9).argmin(axis=1)
    assert [system.primary_of(body) for body in range(500)] == nearest.tolist()


def test_a_trajectory_at_given_times_and_backwards():
    system, times = kepler(0.5, 0.0), [-1.0, -2.5, -tau]
    run = trajectory(system, times=times)
    assert (run.t.tolist(), system.t) == (times, -tau)
    assert np.radians(run.elements(1).mean_anomaly_deg[:2]) == pytest.approx([tau - 1, tau - 2.5])
    assert trajectory(system, -2 * tau, 3).t[1] == -1.5 * tau
    with pytest.raises(InputError, match="in order"):
        trajectory(System(), times=[1, 3, 2])


@pytest.mark.parametrize("shape", ["disc", "clumps"])
def test_a_crowds_primaries_are_those_that_trying_every_body_finds(shape):
    system = system_of(crowd(shape, 500))  # No mass is three times another, so no Hill sphere comes into it.
    z = system.x + 1j * system.y
    tides = system.m * (system.m >= system.m[:, None]) / (np.abs(z - z[:, None]) + np.diag(np.full(500, np.inf))) ** 3
    expected = [int(row.argmax()) if row.any() else None for row in tides]
    assert [system.primary_of(body) for body in range(500)] == expected
