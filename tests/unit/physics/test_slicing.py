"""However a run is cut into calls, copied or watched, it ends on the same bits."""

import signal
import threading
import time

import numpy as np
import pytest

from chromatic_orbits import Drag, Oblateness, trajectory
from specimens import crowd, kepler, motion, plummer, solid_disc, system_of

STEPS = 600


def colliding(integrator, count=12, collisions="merge"):
    columns = {**crowd("disc", count, 5), "radius": 0.3 / count}
    return system_of(columns, dt=0.005, softening=0.01, integrator=integrator, collisions=collisions)


def dusty(integrator):
    system = colliding(integrator)
    system.add_dust(np.linspace(-1, 1, 9), 0.5, 0.3)
    return system


def paired():
    system = system_of(solid_disc(40, covered=0.03), dt=0.005)
    system.add_orbit(system.add_orbit(0, 2.0, m=1e-5), 1e-3, 0.5, m=1e-6)
    return system


def forced(system, **forces):
    for name, force in forces.items():
        setattr(system, name, force)
    return system


BUILDERS = {
    "leapfrog": lambda: colliding("leapfrog"),
    "precise": lambda: colliding("precise"),
    "shattering": lambda: colliding("precise", collisions="shatter"),
    "hermite": lambda: colliding("hermite", 40),
    "a tight pair and light merges": paired,
    "hermite and dust": lambda: dusty("hermite"),
    "substeps": lambda: system_of({**crowd("disc", 90, 5), "radius": 0.003}, G=30, dt=0.005, softening=0.03),
    "built-in force": lambda: forced(colliding("auto", 4), forces=Drag(0.1)),
    "in space": lambda: plummer(30, dt=0.005),
    "a named step": lambda: kepler(0.99, dt=0.008),
    "no step": lambda: kepler(0.9),
    "float32": lambda: colliding("leapfrog", 100),
    "leapfrog and dust": lambda: dusty("leapfrog"),
    "precise and dust": lambda: dusty("precise"),
}
every_kind = pytest.mark.parametrize("kind", BUILDERS)


def in_one_call(kind):
    system = BUILDERS[kind]()
    system.step(STEPS)
    return system


@every_kind
@pytest.mark.parametrize("per_call", [1, 8, 75])
def test_playback_speed(kind, per_call):
    system = BUILDERS[kind]()
    for _ in range(STEPS // per_call):
        system.step(per_call, lambda track, steps: None)
    assert system.digest() == in_one_call(kind).digest()


@every_kind
def test_a_spent_budget_and_a_copy_at_every_call(kind):
    system, left, calls = BUILDERS[kind](), STEPS, 0
    while left:
        left -= system.step(left, within=0)
        system, calls = system.copy(), calls + 1
    assert calls > 10
    assert system.digest() == in_one_call(kind).digest()


@pytest.mark.parametrize("kind", [kind for kind in BUILDERS if kind != "leapfrog and dust"])
def test_run_until_odd_times_on_the_way(kind):
    system, straight = BUILDERS[kind](), BUILDERS[kind]()
    for t in np.sort(np.random.default_rng(0).uniform(0, 2.9, 200)):
        system.run_until(t)
        assert system.t == t and np.isfinite([*system.ax, system.energy()]).all()
    for each in (system, straight):
        each.run_until(3.0001)
    assert (system.digest(), system.impacts) == (straight.digest(), straight.impacts)


@every_kind
@pytest.mark.parametrize("within", [None, 0])
def test_tracks_hold_every_step_with_no_gap(kind, within):
    system, rows = BUILDERS[kind](), {}

    def watch(track, steps):
        x = track.x[: (steps + 1) * len(system)].reshape(steps + 1, -1)
        last = round(system.t / system.dt)
        for row, step in enumerate(range(last - steps, last + 1)):
            rows.setdefault(step, []).append(dict(zip(system.ids.tolist(), x[row], strict=True)))

    left = 200
    while left:
        left -= system.step(left, watch, within)
    assert sorted(rows) == list(range(201))
    run = trajectory(BUILDERS[kind](), 200 * system.dt, 201)
    merged = {body for impact in system.impacts for body in (impact.lost, impact.survivor)}
    for body in set(rows[0][0]) - merged:
        for step, copies in rows.items():
            assert [copy[body] for copy in copies] == pytest.approx([run.x[step, body]] * len(copies), abs=1e-9)


def test_an_extra_force_is_sliced_and_copied_to_the_same_bits():
    whole, cut = (forced(kepler(0.7, dt=0.1), extra_force=lambda t, x, y, vx, vy: (-0.1 * vx, t)) for _ in range(2))
    for t in np.linspace(0, 2, 17):
        cut.run_until(t)
        cut = cut.copy()
    whole.run_until(2)
    assert cut.digest() == whole.digest()


@every_kind
def test_a_copy_is_independent(kind):
    system = BUILDERS[kind]()
    system.run_until(0.1234)
    before, digest, twin = motion(system), system.digest(), system.copy()
    twin.step(50)
    twin.edit(twin.ids[0], m=3, name="changed")
    assert (motion(system) == before).all() and system.digest() == digest != twin.digest() and not system.names


@pytest.mark.parametrize("integrator", ["leapfrog", "precise", "hermite"])
def test_ctrl_c_leaves_a_run_that_can_go_on(integrator):
    system, twin = (kepler(0.3, dt=0.01, integrator=integrator) for _ in range(2))

    def interrupt_once_under_way():
        while not system.t:
            time.sleep(0.001)
        signal.raise_signal(signal.SIGINT)

    threading.Thread(target=interrupt_once_under_way, daemon=True).start()
    with pytest.raises(KeyboardInterrupt):
        system.run_until(1e7)
    assert 0 < system.t < 1e7
    until = system.t + 1
    for each in (system, twin):
        each.run_until(until)
    assert system.digest() == twin.digest()


@pytest.mark.parametrize("until", [1.5, -1.5])
@pytest.mark.parametrize("kind", ["precise", "shattering", "hermite", "built-in force", "in space", "bulging"])
def test_a_trajectory_holds_what_stopping_at_each_time_gives(kind, until):
    build = BUILDERS.get(kind, lambda: forced(kepler(0.5), forces=Oblateness(0, 0.01, 0.2)))
    ended, system = build(), build()
    run = trajectory(ended, until, 40)
    for k, t in enumerate(run.t):
        system.run_until(t)
        there = np.isfinite(run.x[k])
        assert (run.ids[there] == system.ids).all() and (run.m[k, there] == system.m).all()
        assert (run.x[k, there] == system.x).all() and (run.vy[k, there] == system.vy).all()
        assert run.energy[k] == pytest.approx(system.energy(), rel=1e-14)
    assert ended.digest() == system.digest()
