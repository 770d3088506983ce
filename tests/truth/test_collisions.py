from contextlib import suppress
from itertools import pairwise

import numpy as np
import pytest

from chromatic_orbits import SCENES, CannotContinueError, System
from specimens import crowd, motion, system_of

every_integrator = pytest.mark.parametrize("integrator", ["hermite", "leapfrog", "precise"])


@every_integrator
def test_fast_bodies_meet_rather_than_pass(integrator):
    system = system_of({"x": [-50, 50], "vx": [1000, -1000], "radius": 1}, dt=0.1, integrator=integrator)
    system.step(1)
    assert (system.m.tolist(), system.t) == ([2], 0.1)
    assert motion(system) == pytest.approx(0, abs=1e-9)


@every_integrator
@pytest.mark.parametrize("collisions, left", [("merge", 1), ("shatter", 1), ("none", 3)])
def test_three_bodies_on_one_spot(collisions, left, integrator):
    system = system_of({"x": [0.3] * 3, "radius": 1}, dt=0.1, integrator=integrator, collisions=collisions)
    system.add(1, x=50)
    system.step(10)
    assert len(system) == left + 1
    assert np.isfinite(motion(system)).all() and abs(system.energy()) < 1


@every_integrator
@pytest.mark.parametrize("seed", range(4))
def test_a_star_takes_in_six_bodies_at_once_in_any_order(seed, integrator):
    out = np.exp(2j * np.pi * np.arange(6) / 6)
    z, v = np.append(0, 11.5 * out), np.append(0.5, -20 * out + 1j)
    columns = {"m": [100] + [1] * 6, "radius": [10] + [1] * 6, "x": z.real, "y": z.imag, "vx": v.real, "vy": v.imag}
    order = np.random.default_rng(seed).permutation(7)
    system = system_of({key: np.array(values)[order] for key, values in columns.items()}, dt=0.1, integrator=integrator)
    system.step(1)
    assert system.m.tolist() == [106]
    assert system.momentum() == pytest.approx((50, 6), rel=1e-12)
    assert system.ids.tolist() == [order.tolist().index(0)]
    assert {impact.survivor for impact in system.impacts} == set(system.ids) and system.impact_count == 6


@pytest.mark.parametrize("dt, integrator", [(None, "auto"), (0.01, "auto"), (None, "hermite")])
def test_two_points_falling_together_stop_with_a_reason(dt, integrator):
    system = system_of({"x": [0.1, 0.7], "y": [0.2, 1.0], "name": ["Castor", "Pollux"]}, dt=dt, integrator=integrator)
    for _ in range(2):
        with pytest.raises(CannotContinueError, match=r"'Castor' and 'Pollux' fall into each other.*radius"):
            system.run_until(10)
    assert system.t == pytest.approx(np.pi / 4, rel=1e-4)
    assert np.isfinite(motion(system)).all()
    system.radius = 0.01
    system.run_until(10)
    assert len(system) == 1


def test_an_endless_run_is_refused():
    system = System()
    system.add(1)
    system.add_orbit(0, 1e-12)
    with pytest.raises(CannotContinueError, match="would take weeks"):
        system.run_until(1)


def test_two_bodies_that_fall_side_by_side_are_not_searched_for_ever():
    system = system_of({"x": [0, 100], "radius": 1}, dt=0.5, integrator="precise")
    system.add(1e60, y=-1e22, radius=1)
    assert system.step(1) == 1


def test_a_pass_too_fast_for_float64_leaves_no_nan():
    system = SCENES["yarn"].build()
    system.edit(0, x=0.9, vx=-1e60)
    system.configure(dt=2**-12, integrator="precise")
    with suppress(CannotContinueError):
        system.step(143)
    assert np.isfinite(motion(system)).all()


def test_the_precise_integrator_finds_the_moment_of_contact():
    system = system_of({"x": [-0.5, 0.5], "radius": 0.25})
    system.run_until(1)
    assert system.impacts[0].t == pytest.approx(0.5 * (0.5 + np.pi / 4), rel=1e-11)  # Kepler's radial fall.


@pytest.mark.parametrize("margin, left", [(1e-7, 1), (-1e-7, 2)])
@pytest.mark.parametrize("integrator", ["precise", "hermite"])
def test_a_graze_on_a_curved_path_is_told_from_a_miss(margin, left, integrator):
    system = System(integrator=integrator)
    system.add(1, radius=0.1 + margin)
    system.add_orbit(0, 1, 0.89, anomaly_deg=180, radius=0.01)
    system.run_until(20)
    assert len(system) == left


@every_integrator
def test_a_removed_body_neither_pulls_nor_is_hit(integrator):
    system = system_of({"x": [0, -5], "vx": [0, 1], "radius": 0.5}, dt=0.1, integrator=integrator)
    system.step(1)
    system.remove(0)
    speed = system.vx[0]
    system.step(100)
    assert (system.vx.tolist(), system.impact_count, 0 in system) == ([speed], 0, False)


@every_integrator
def test_a_hard_impact_shatters_and_keeps_mass_and_momentum(integrator):
    def impact(speed):
        system = system_of(
            {"m": [2, 1], "x": [0, 5], "vx": [0, -speed], "radius": 1},
            dt=0.01,
            integrator=integrator,
            collisions="shatter",
        )
        energy = system.energy()
        system.run_until(8)
        assert (system.m.sum(), *system.momentum()) == pytest.approx((3, -speed, 0), abs=1e-12)
        assert system.energy() < max(energy, 1e-9) + 0.5 * speed**2 / 3 and len(set(system.ids)) == len(system)
        return len(system)

    assert (impact(0.1), impact(10)) == (1, 7)


@every_integrator
def test_absorbing_leaves_the_absorber_as_it_was_and_spares_bystanders(integrator):
    system = System(G=1e-9, dt=0.1, integrator=integrator, collisions="absorb")
    system.add(1, radius=1, pinned=True)
    system.add(5, x=[3, 10, 10.1], vx=[-1, 0, 0], radius=0.5, pulls=False)
    system.run_until(4)
    assert (system.ids.tolist(), system.m[0], system.radius[0]) == ([0, 2, 3], 1, 1)


@pytest.mark.parametrize("count, G", [(12, 0.3), (150, 0.3), (900, 1)])
def test_merges_are_the_same_in_one_long_call_as_watched_step_by_step(count, G):
    columns = {**crowd("disc", count), "radius": 0.25 / count**0.75, "name": [f"rock {k}" for k in range(count)]}
    whole, watched = (system_of(columns, G=G, softening=0.05, dt=0.01, integrator="leapfrog") for _ in range(2))
    whole.step(3)
    whole.step(197)
    ends = {}
    for _ in range(200):
        before = set(watched.ids.tolist())
        watched.step(1, lambda *_: None)
        ends |= dict.fromkeys(before - set(watched.ids.tolist()), watched.t)
    assert (whole.digest(), whole.impacts) == (watched.digest(), watched.impacts)
    assert {impact.lost: impact.t for impact in whole.impacts} == ends and len(set(ends.values())) > 2
    assert [k for k in range(count) if f"rock {k}" in whole] == whole.ids.tolist()
    assert len(whole.names) == len(whole) == count - whole.impact_count


def test_a_merge_in_a_short_last_step_is_taken_back_when_the_run_goes_on():
    columns = {"x": [0, 3], "vx": [0, -1], "radius": 0.25}
    direct, stopped = (system_of(columns, G=0.01, dt=1.0, integrator="leapfrog") for _ in range(2))
    stopped.run_until(2.9)
    assert [impact.t for impact in stopped.impacts] == [2.9]
    for system in (direct, stopped):
        system.run_until(5)
    assert (stopped.digest(), stopped.impacts) == (direct.digest(), direct.impacts)


@every_integrator
def test_a_survivor_that_does_not_pull_gains_no_pull(integrator):
    system = system_of({"m": [5, 1], "x": [0, 1], "radius": 1, "pulls": [False, True]}, dt=0.1, integrator=integrator)
    system.add(0, x=9)
    system.step(2)
    assert (system.m.tolist(), system.ax.tolist()) == ([6, 0], [0, 0])


def test_accretion_keeps_mass_and_momentum_as_the_method_changes():
    system = system_of({**crowd("disc", 1500), "radius": 0.008}, softening=0.01, dt=0.005, integrator="leapfrog")
    mass, momentum, methods = system.m.sum(), system.momentum(), []
    for _ in range(60):
        methods.append(system.active_gravity)
        system.step(10)
    assert [method for method, after in pairwise([*methods, None]) if method != after] == ["tree", "float32", "direct"]
    assert system.m.sum() == pytest.approx(mass, rel=1e-13)
    assert system.momentum() == pytest.approx(momentum, abs=1e-7)
