"""The ruler, laps, sweeps, drift and charts."""

import json
from math import pi, sqrt

import numpy as np
import pytest

from chromatic_orbits import trajectory
from chromatic_orbits.viewer import overlays
from sandbox_driver import Sandbox


def last_chart(sandbox, name):
    """The times and lines that the Measure panel has for a chart."""
    sandbox.send("sight", names=["stage", "charts"])
    sandbox.redraw()
    return sandbox.room.measure_panel.series()[name]


def test_a_body_that_a_crowd_hid_for_a_while_starts_its_lap_again():
    sandbox = Sandbox.on("sun-earth-moon")
    session, tracked = sandbox.session, sandbox.session.trails.tracked
    session.periods.watch(np.full((4, 2, len(tracked.ids)), np.nan), 1.0)
    assert session.periods.laps() == []
    session.assign_primaries()
    sandbox.run_for(0.1)
    assert [0 < lap.part < 1 for lap in session.periods.laps()] == [True, True]


def test_the_ruler_snaps_to_bodies():
    sandbox = Sandbox.on("sun-earth-moon")
    sandbox.send("tool", value="ruler")
    for name in ("Sun", "Earth"):
        x, y = sandbox.place_of(name)
        sandbox.tap(x - 2, y + 2)
    assert sandbox.view["measured"] == "160"


@pytest.mark.parametrize(("e", "mass"), [(0.0, 0.0), (0.6, 10.0), (0.9, 0.0)])
def test_timed_laps_and_swept_areas_obey_kepler(e, mass):
    sandbox = Sandbox.on("empty")
    sandbox.add("Sun", "1000")
    sandbox.add("Planet", str(mass), "Sun", "100", str(e))
    period = 2 * pi * sqrt(100**3 / (1000 + mass))
    sandbox.run_for(1.3 * period / sandbox.session.run.scene.pace)
    (lap,) = sandbox.session.periods.laps()
    assert (lap.period, lap.axis) == pytest.approx((period, 100), rel=2e-4)
    wedges = overlays.sweeps(sandbox.session.trails, (1, 0), 0.0, period / 12, sandbox.system.t)[:-1]
    areas = [0.5 * abs(np.sum(x[:-1] * y[1:] - x[1:] * y[:-1])) for _, (x, y, _) in wedges]
    assert areas == pytest.approx([pi * 100 * 100 * sqrt(1 - e * e) / 12] * 11, rel=2e-3)


def test_drift_is_the_integrators_error_and_restarts_on_an_edit_or_a_merge():
    sandbox = Sandbox.on("inner-planets")
    sandbox.send("law", name="integrator", value="leapfrog")
    sandbox.send("law", name="dt", value="2")
    energy = sandbox.system.energy()
    sandbox.run_for(1)
    assert sandbox.room.measure_panel.drift == pytest.approx(1 - sandbox.system.energy() / energy)
    assert abs(sandbox.room.measure_panel.drift) > 1e-5
    sandbox.send("law", name="integrator", value="precise")
    sandbox.tap(0, 60)
    assert (sandbox.view["drift"], sandbox.view["method"]) == ("0 %", "Precise")
    sandbox.run_for(1)
    assert len(sandbox.system) == 5
    assert abs(sandbox.room.measure_panel.drift) < 1e-12


@pytest.mark.parametrize("way", ["link", "reload"])
def test_a_paused_scene_opens_with_the_wedges_trails_laps_and_charts_that_were_seen(way):
    def seen(sandbox):
        t, distance = last_chart(sandbox, "distance")
        span = np.ptp(last_chart(sandbox, "energy")[0])
        return len(sandbox.drawn("fill")), sandbox.view["laps"], [np.ptp(t), distance.min(), distance.max(), span]

    sender = Sandbox.on("inner-planets")
    sender.select("Mercury")
    sender.send("overlay", name="sweeps", value=True)
    for _ in range(100):
        sender.run_for(0.1)
    wedges, laps, ranges = seen(sender)
    assert (wedges > 10, laps[0]["period"] != "") == (True, True)
    assert seen(Sandbox(sender.fragment()) if way == "link" else sender.reload()) == (
        wedges,
        laps,
        pytest.approx(ranges, rel=0.02),
    )


def test_the_energy_chart_has_no_line_across_a_jump_in_time():
    sandbox = Sandbox.on("empty")
    sandbox.add("Star", "1000")
    sandbox.add("Comet", "1", "Star", "40", "0.7")
    sandbox.send("go_to", value="1000")
    sandbox.settle()
    t, kinetic, *_ = last_chart(sandbox, "energy")
    assert (t[-1], np.diff(t).max() < 3) == (1000, True)
    assert kinetic.max() / kinetic.min() > 10


def test_the_moons_speed_chart_has_its_true_range():
    sandbox = Sandbox(calm=True)
    earth = {"name": "Earth", "m": 3.003e-6, "x": 1, "y": 0, "vx": 0, "vy": 6.2832}
    moon = earth | {"name": "Moon", "m": 3.69e-8, "x": 1.00257, "vy": 6.2832 + 0.2161}
    bodies = [{"name": "Sun", "m": 1, "x": 0, "y": 0, "vx": 0, "vy": 0}, earth, moon]
    sandbox.send("file", name="moon.json", data=json.dumps({"G": 39.478, "bodies": bodies}).encode())
    run = trajectory(sandbox.system, 8 * sandbox.session.run.scene.pace, 4000)
    truth = np.hypot(run.vx[:, 2] - run.vx[:, 1], run.vy[:, 2] - run.vy[:, 1])
    sandbox.select("Moon")
    sandbox.run_for(8)
    _, speed = last_chart(sandbox, "speed")
    assert (speed.min(), speed.max()) == pytest.approx((truth.min(), truth.max()), rel=0.005)
