from math import acos, sqrt, tau

import numpy as np
import pytest

from chromatic_orbits import Approach, Escape, InputError
from specimens import kepler, motion, system_of, with_belt


def time_to_fall_to(r, e):
    """From apoapsis, by Kepler's equation."""
    eccentric = acos((1 - r) / e)
    return tau / 2 - (eccentric - e * np.sin(eccentric))


@pytest.mark.parametrize(
    "count, integrator, tolerance", [(0, "auto", 1e-12), (400, "auto", 1e-8), (0, "leapfrog", 1e-3)]
)
@pytest.mark.parametrize("way", [1, -1])
def test_an_approach_is_met_on_time_and_then_on_the_next_lap(count, integrator, tolerance, way):
    system, near = with_belt(kepler(0.9, m=0, integrator=integrator), count), Approach(1, 0, 0.1001)
    for lap in range(2):
        assert system.run_until(way * 100, stop=near) is near
        assert way * system.t == pytest.approx(time_to_fall_to(0.1001, 0.9) + lap * tau, rel=tolerance)
        assert np.hypot(system.x[1], system.y[1]) == pytest.approx(0.1001, rel=1e-12)


def test_a_near_miss_is_no_event_and_looking_changes_nothing():
    watched, plain = kepler(0.9), kepler(0.9)
    assert watched.run_until(10, stop=[Approach(0, 1, 0.09999), Escape(1.91)]) is None
    plain.run_until(10)
    assert (motion(watched) == motion(plain)).all()


def test_with_no_distance_an_approach_is_the_closest():
    system = kepler(0.999)
    system.run_until(10, stop=Approach(0, 1))
    assert system.t == pytest.approx(tau / 2, rel=1e-12)


@pytest.mark.parametrize("body", [None, 2])
def test_an_escape_is_the_first_of_several_events(body):
    system = system_of({"m": [1, 0, 0], "x": [0, 1, -1], "vx": [0, 0, -sqrt(2)], "vy": [0, 1, 0]})
    stops = [lambda now: now.t - 15, Escape(9, body)]
    assert system.run_until(100, stop=stops) is stops[1]
    assert system.t == pytest.approx(sqrt(2) / 3 * 26, rel=1e-12)  # A parabola straight out.
    assert (system.run_until(100, stop=stops), system.t) == (stops[0], 15)


def test_each_zero_of_a_function_is_found_in_turn():
    system, times = kepler(0.0, 10.0, m=0), []
    while system.run_until(10, stop=lambda now: now.y[1]):
        times.append(system.t)
    assert times == pytest.approx(np.radians([170, 350, 530]), rel=1e-12)


def test_an_approach_that_never_was_is_not_reported_after_a_merge():
    system = system_of({"x": [-1, 1], "radius": 0.2})
    assert (system.run_until(5, stop=Approach(0, 1, 0.1)), len(system)) == (None, 1)


@pytest.mark.parametrize(
    "stop, message",
    [
        (3, "give an Approach"),
        (Approach(0, 0), "two different"),
        (Approach(0, "Vulcan"), "no body 'Vulcan'"),
        (Escape(-1), "beyond is -1"),
        (lambda now: "no", "must be a number"),
    ],
)
def test_a_bad_event_is_explained(stop, message):
    with pytest.raises(InputError, match=message):
        kepler(0.5).run_until(1, stop=stop)
