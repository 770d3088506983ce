from math import hypot, pi, sqrt

import numpy as np
import pytest

from chromatic_orbits import SCENES
from chromatic_orbits.viewer import prediction, run
from chromatic_orbits.viewer.launch import Aim
from chromatic_orbits.viewer.menu import MENU
from driver import ticking
from sandbox_driver import Sandbox


def newest(sandbox):
    return sandbox.system.body(int(sandbox.system.ids[-1]))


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


def test_masses_at_both_ends_of_the_range_can_share_a_sky():
    sandbox = Sandbox.on("empty")
    sandbox.add("Mote", "1e-320")
    sandbox.send("mass", value="1e60")
    sandbox.tap(300, 0)
    assert sandbox.system.m.tolist() == [1e-320, 1e60]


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
    sandbox.send("import_open")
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
