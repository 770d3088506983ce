import json
from math import hypot, pi, sqrt

import numpy as np
import pytest

from chromatic_orbits import SCENES, trajectory
from chromatic_orbits.kernels.drawing.trails import Style
from chromatic_orbits.viewer import overlays, prediction, run
from chromatic_orbits.viewer.launch import Aim
from chromatic_orbits.viewer.menu import MENU
from driver import ticking
from sandbox_driver import Sandbox


def newest(sandbox):
    return sandbox.system.body(int(sandbox.system.ids[-1]))


def trail_of(sandbox, name):
    """Its points, in the picture's units."""
    session = sandbox.session
    tints = np.array([0.0 if body == sandbox.system.body(name).id else -1.0 for body in session.trails.tracked.ids])
    style = Style(12 * session.run.scene.pace, 0.0, 1e4, 1e4, 4000)
    return session.trails.points(session.run, session.settings.follow, session.projection, tints, style)[:, :2]


@pytest.mark.parametrize("key", MENU)
def test_every_scene_opens_runs_and_draws(key):
    sandbox = Sandbox.on(key)
    sandbox.run_for(0.2)
    assert sandbox.view["title"] == MENU[key].title or key == "sky"
    assert not sandbox.problems
    assert sandbox.system.t == pytest.approx(0.2 * MENU[key].pace, rel=0.1)
    assert bool(sandbox.drawn("marks") or sandbox.drawn("points")) == (key in SCENES)
    assert not sandbox.problems


@pytest.mark.parametrize("key", ["inner-planets", "butterfly-1"])
def test_speed_display_rate_and_a_slow_device_change_no_bit(key):
    plain = SCENES[key].build()
    for speed, hz, slow in ((-2, 144, False), (0, 60, False), (3, 30, False), (3, 60, True)):
        sandbox = Sandbox.on(key, paused=False, clock=ticking(1.0 if slow else 0.0))
        sandbox.send("speed", value=str(speed))
        sandbox.play(0.5, hz)
        assert (sandbox.system.t == pytest.approx(0.5 * 2**speed * SCENES[key].pace, rel=0.03)) != slow
        sandbox.session.advance(5000 - sandbox.room.tick)
        plain.run_until(sandbox.system.t)
        assert sandbox.system.digest() == plain.digest()


def test_a_slow_device_is_told_so():
    sandbox = Sandbox.on("satellites", paused=False)
    sandbox.play(1)
    assert sandbox.view["remark"] == ""
    sandbox.clock = ticking(1.0)
    sandbox.play(3)
    assert "Time is slowed" in sandbox.view["remark"]


def test_a_long_gap_is_not_caught_up_and_nothing_runs_out_of_sight():
    sandbox = Sandbox.on("inner-planets", paused=False)
    sandbox.frame(60)
    t = sandbox.system.t
    assert 0 < t <= 0.26 * SCENES["inner-planets"].pace
    sandbox.send("sight", names=[])
    sandbox.play(1)
    assert sandbox.system.t == t


def test_a_tap_places_a_body_at_rest_under_the_finger():
    sandbox = Sandbox.on("inner-planets", size=(1440, 700))
    sandbox.send("mass", value="2,5")
    sandbox.tap(-500, 120)
    body = newest(sandbox)
    assert (body.m, body.vx, body.vy) == (2.5, 0, 0)
    assert sandbox.place_of(body.id) == pytest.approx([-500, 120])


@pytest.mark.parametrize(("down", "clockwise"), [(-15, False), (200, True)])
def test_circular_orbit_is_exact_and_the_drag_only_picks_its_sense(down, clockwise):
    sandbox = Sandbox.on("sun-earth-moon")
    sandbox.select("Earth")
    sandbox.send("follow", value="body")
    sandbox.room.camera.zoom(10)
    sandbox.send("circular", value=True)
    sandbox.drag(220, 0, 30, down)
    body, earth = newest(sandbox), sandbox.system.body("Earth")
    speed = sqrt((earth.m + body.m) / hypot(body.x - earth.x, body.y - earth.y))
    assert hypot(body.vx - earth.vx, body.vy - earth.vy) == pytest.approx(speed, rel=1e-12)
    orbit = sandbox.system.elements(body.id, "Earth")
    assert (orbit.e < 1e-12, orbit.clockwise) == (True, clockwise)


def test_the_prediction_is_the_flight_with_the_others_moving(monkeypatch):
    monkeypatch.setattr(prediction, "AHEAD_BUDGET_S", 60)
    sandbox = Sandbox.on("binary-star")
    session = sandbox.session
    added = {prediction.ADDED: sandbox.room.pointer.body_for(Aim(0, 330, 100))}
    ahead = prediction.Prediction(session.run, session.settings.follow, added)
    path, collides = ahead.path(prediction.ADDED, session.projection), ahead.collides(prediction.ADDED)
    sandbox.drag(0, 330, 100, 0)
    body = newest(sandbox).id
    assert path[0] == pytest.approx(sandbox.place_of(body), abs=0.01)
    sandbox.run_for(prediction.AHEAD_S)
    assert not collides
    assert path[-1] == pytest.approx(sandbox.place_of(body), abs=0.5)


def test_a_drag_held_through_reset_launches_nothing():
    sandbox = Sandbox.on("inner-planets")
    sandbox.pointer("down", 300, 300)
    sandbox.pointer("move", 380, 300)
    sandbox.send("reset")
    sandbox.pointer("up", 380, 300)
    assert len(sandbox.system) == 5


@pytest.mark.parametrize("text", ["2,5", " 2.5 ", "2.5e0"])
def test_a_typed_mass_is_read_as_meant(text):
    sandbox = Sandbox.on("inner-planets")
    sandbox.select("Mars")
    sandbox.send("edit", name="m", value=text)
    assert sandbox.system.body("Mars").m == 2.5


@pytest.mark.parametrize("text", ["-1", "1e999", "2,5,1", ""])
def test_a_bad_mass_is_named_wherever_it_is_typed(text):
    sandbox = Sandbox.on("inner-planets")
    sandbox.select("Mars")
    before = sandbox.room.digest(), sandbox.session.settings
    sandbox.send("edit", name="m", value=text)
    sandbox.send("mass", value=text)
    sandbox.add("", text, "Sun", "50")
    assert [problem.split()[0] for problem in sandbox.problems] == ["Mass"] * 3
    assert (sandbox.room.digest(), sandbox.session.settings) == before


def test_a_new_orbit_radius_keeps_the_shape_and_takes_the_moon_along():
    sandbox = Sandbox.on("sun-earth-moon")
    sandbox.select("Earth")
    sandbox.send("edit", name="e", value="0.2")
    sandbox.send("edit", name="a", value="250")
    earth, moon = sandbox.system.elements("Earth"), sandbox.system.elements("Moon")
    assert (earth.a, earth.e, moon.a) == pytest.approx((250, 0.2, 6))
    assert sandbox.view["body.state"] == "Bound to Sun"
    assert sandbox.view["body.period"] == f"{2 * pi * sqrt(250**3 / 1010):.5g}"
    sandbox.send("edit", name="vx", value="9")
    assert sandbox.view["body.state"] == "Escaping from Sun"


def test_an_orbit_inside_its_primary_is_refused():
    sandbox = Sandbox.on("sun-earth-moon")
    sandbox.add("", "1", "Sun", "5")
    assert "would touch" in sandbox.problems[0]
    assert len(sandbox.system) == 3


def test_typed_numbers_on_another_scale_bring_the_camera_and_the_pace_along():
    sandbox = Sandbox.on("empty")
    sandbox.send("law", name="G", value="6.674e-11")
    sandbox.add("Sun", "1.989e30")
    sandbox.add("Earth", "5.972e24", "Sun", "1.496e11")
    assert 200 < hypot(*sandbox.place_of("Earth")) < 450
    sandbox.send("panel", value="measure")
    sandbox.send("sight", names=["stage", "charts"])
    sandbox.run_for(10)
    assert sandbox.view["laps"][0]["period"] == "3.155e7"


def test_a_system_typed_into_an_empty_sky_starts_at_zero_and_stays_in_view():
    sandbox = Sandbox.on("empty", paused=False)
    sandbox.add("Sun", "1000")
    sandbox.play(0.5)
    assert (sandbox.system.t, sandbox.view["title"]) == (0, "Your sky")
    sandbox.add("Earth", "10", "Sun", "150")
    sandbox.run_for(600)
    assert hypot(*sandbox.place_of("Sun")) < 5


def test_following_a_planet_closes_its_moons_past_trail_into_a_loop():
    sandbox = Sandbox.on("sun-earth-moon")
    sandbox.run_for(8)
    assert np.ptp(trail_of(sandbox, "Moon"), axis=0).max() > 300
    sandbox.select("Earth")
    sandbox.send("follow", value="body")
    sandbox.room.camera.zoom(20)
    distances = np.hypot(*trail_of(sandbox, "Moon").T) / sandbox.session.projection.scale
    assert len(distances) > 200
    assert np.abs(distances - 6).max() < 0.2
    assert sandbox.place_of("Earth") == [0, 0]


def test_a_trail_follows_the_true_ellipse_between_its_sparse_rows():
    sandbox = Sandbox.on("empty")
    sandbox.add("Sun", "1000")
    sandbox.add("Comet", "0", "Sun", "90", "0.85")
    sandbox.run_for(8)
    x, y = trail_of(sandbox, "Comet").T / sandbox.session.projection.scale
    assert np.hypot(x, y) + np.hypot(x + 2 * 90 * 0.85, y) == pytest.approx(np.full(len(x), 180), abs=0.03)
    assert np.hypot(x, y).min() == pytest.approx(13.5, abs=0.05)


def test_turning_with_a_pair_holds_it_still_and_a_tap_rests_in_that_frame():
    sandbox = Sandbox.on("horseshoe")
    before = sandbox.place_of("Planet")
    sandbox.run_for(0.37)
    assert sandbox.place_of("Planet") == pytest.approx(before, abs=1e-6)
    l4 = sandbox.session.projection.place(*sandbox.system.lagrange_points("Planet")[3])
    sandbox.send("mass", value="0")
    sandbox.tap(*l4)
    sandbox.run_for(2)
    assert sandbox.place_of(newest(sandbox).id) == pytest.approx(l4, abs=1e-3)


def test_camera_and_panel_let_go_of_a_deleted_body_and_undo_brings_it_back():
    sandbox = Sandbox.on("inner-planets")
    sandbox.select("Earth")
    sandbox.send("key", key="f")
    before, sun = sandbox.room.digest(), sandbox.place_of("Sun")
    sandbox.send("key", key="Delete")
    assert (sandbox.view["follow.off"], sandbox.view["inspecting"], len(sandbox.system)) == (True, False, 4)
    assert sandbox.place_of("Sun") == pytest.approx(sun)
    sandbox.tap(0, 0)
    sandbox.run_for(0.5)
    assert (sandbox.view["follow.off"], sandbox.view["inspecting"], len(sandbox.system)) == (True, False, 5)
    sandbox.send("undo")
    sandbox.send("undo")
    assert (sandbox.room.digest(), sandbox.view["body.name"], sandbox.view["follow.body"]) == (before, "Earth", True)


def test_a_body_flies_straight_through_the_place_of_a_followed_and_deleted_one():
    sandbox = Sandbox.on("empty")
    sandbox.add("Planet", "10")
    sandbox.send("follow", value="body")
    sandbox.send("remove")
    sandbox.session.do("add", m=1.0, x=-20.0, y=0.5, vx=2.0, radius=1.0)
    sandbox.run_for(1)
    passer = newest(sandbox)
    assert passer.x > 20
    assert (passer.m, passer.y, passer.vx, passer.vy, sandbox.system.impact_count) == (1, 0.5, 2, 0, 0)
    assert (sandbox.view["follow.off"], sandbox.view["inspecting"]) == (True, False)


def test_the_wheel_and_a_pinch_zoom_about_their_own_point():
    sandbox = Sandbox.on("inner-planets")
    x, y = sandbox.place_of("Mars")
    scale = sandbox.session.projection.scale
    sandbox.send("wheel", delta=-300, pinch=False, x=x + 450, y=y + 450)
    assert sandbox.place_of("Mars") == pytest.approx([x, y])
    assert sandbox.session.projection.scale > 1.5 * scale
    scale = sandbox.session.projection.scale
    for phase, spread, lift in (("down", 40, 0), ("move", 120, -60), ("up", 120, -60)):
        for finger in (-1, 1):
            sandbox.pointer(phase, x + finger * spread, y + lift, "touch", finger)
    assert sandbox.session.projection.scale == pytest.approx(3 * scale)
    assert sandbox.place_of("Mars") == pytest.approx([x, y - 60])
    assert len(sandbox.system) == 5


def test_fit_survives_a_body_at_1e23():
    sandbox = Sandbox.on("inner-planets")
    sandbox.select("Mars")
    for overlay in ("hill", "sweeps", "force", "velocity", "centre"):
        sandbox.send("overlay", name=overlay, value=True)
    sandbox.send("edit", name="x", value="1e23")
    sandbox.send("fit")
    sandbox.run_for(1)
    assert all(max(map(abs, sandbox.place_of(body))) < 450 for body in ("Sun", "Mars"))
    assert not sandbox.problems


def test_fit_and_the_tree_survive_a_body_at_1e23_in_a_crowd():
    sandbox = Sandbox.on("accretion")
    sandbox.select(0)
    sandbox.send("edit", name="x", value="1e23")
    sandbox.send("fit")
    sandbox.run_for(0.02)
    assert (sandbox.system.active_gravity, sandbox.problems) == ("tree", [])
    assert np.isfinite([sandbox.system.x, sandbox.system.vx]).all()
    assert max(map(abs, sandbox.place_of(int(sandbox.system.ids[-1])))) <= 450


def test_masses_at_both_ends_of_the_range_can_share_a_sky():
    sandbox = Sandbox.on("empty")
    sandbox.add("Mote", "1e-320")
    sandbox.send("mass", value="1e60")
    sandbox.tap(300, 0)
    assert sandbox.system.m.tolist() == [1e-320, 1e60]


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


def test_going_to_a_time_lands_on_it_from_either_side_and_refuses_a_step_that_never_ends(monkeypatch):
    sandbox = Sandbox.on("slingshot")
    for t in (30.003, 7.001):
        sandbox.send("go_to", value=str(t))
        sandbox.settle()
        truth = SCENES["slingshot"].build()
        truth.run_until(t)
        assert sandbox.system.digest() == truth.digest()
    monkeypatch.setattr(run, "LONGEST_LANDING_S", 0.01)
    sandbox.send("law", name="dt", value="1e12")
    sandbox.send("go_to", value="1e12")
    sandbox.settle()
    assert "shorter step" in sandbox.problems[0]


def test_points_that_fall_together_stop_with_a_message():
    sandbox = Sandbox()
    sandbox.send("file", name="fall.csv", data=b"m,x,y,vx,vy\n1,-1,0,0,0\n1,1,0,0,0")
    sandbox.play(10, hz=10)
    assert len(sandbox.problems) == 1
    assert "fall into each other" in sandbox.problems[0]
    assert not sandbox.view["playing"]


@pytest.mark.parametrize(("calm", "flashes"), [(False, range(2, 4)), (True, [0])])
def test_paper_flashes_at_most_three_times_a_second_and_never_when_calm(calm, flashes):
    sandbox = Sandbox.on("paper", paused=calm)
    for k in range(12):
        sandbox.session.do("add", m=0.6, x=0.0, y=20.0 + 14 * k, vy=-1.0, radius=6.0, pulls=False)
    sandbox.session.change(paused=False)
    ages = []
    for _ in range(60):
        sandbox.frame()
        ages.append(sandbox.room.renderer._flash[1])
    assert sandbox.system.impact_count >= 12
    assert ages.count(0) in flashes


def test_the_brush_sprays_rings_and_clouds_and_stops_at_the_limit():
    sandbox = Sandbox.on("sun-earth-moon")
    sandbox.send("tool", value="spray")
    sandbox.drag(100, 0, 60, 0)
    dust, sun = sandbox.system.dust, sandbox.system.body("Sun")
    distances = np.hypot(dust.x - sun.x, dust.y - sun.y)
    assert np.hypot(dust.vx - sun.vx, dust.vy - sun.vy) == pytest.approx(np.sqrt(1000 / distances), rel=1e-5)
    assert np.ptp(distances) * sandbox.session.projection.scale == pytest.approx(60, abs=6)
    sandbox.send("brush", name="shape", value="")
    sandbox.send("brush", name="stuff", value="rubble")
    sandbox.send("scene", value="empty")
    for k in range(51):
        sandbox.tap(7 * k, 0)
    sandbox.frame()
    assert (sandbox.view["count"], sandbox.view["method"]) == ("50,000 bodies", "Leapfrog · tree · softened")
    assert ["the limit is 50,000" in problem for problem in sandbox.problems] == [True]


def last_chart(sandbox, name):
    """The times and lines that the Measure panel has for a chart."""
    sandbox.send("sight", names=["stage", "charts"])
    sandbox.redraw()
    return sandbox.room.measure_panel.series()[name]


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


@pytest.mark.parametrize(("a", "words"), [("6", ""), ("16", "may not stay"), ("30", "will not stay")])
def test_a_moon_typed_far_out_gets_a_word(a, words):
    sandbox = Sandbox.on("empty")
    sandbox.add("Star", "1000")
    sandbox.add("Planet", "10", "Star", "150")
    sandbox.news.clear()
    sandbox.add("Moon", "0.1", "Planet", a)
    assert [words in each for each in sandbox.news] == [True] * bool(words)


def test_a_galaxys_core_is_drawn_on_the_same_canvas_as_its_stars():
    sandbox = Sandbox.on("galaxies")
    assert (len(sandbox.drawn("points")), sandbox.drawn("marks")) == (2, [])
