"""Following, zooming and fitting, and the trails that each shows."""

import numpy as np
import pytest

from chromatic_orbits.kernels.drawing.trails import Style
from sandbox_driver import Sandbox


def newest(sandbox):
    return sandbox.system.body(int(sandbox.system.ids[-1]))


def trail_of(sandbox, name):
    """Its points, in the picture's units."""
    session = sandbox.session
    tints = np.array([0.0 if body == sandbox.system.body(name).id else -1.0 for body in session.trails.tracked.ids])
    style = Style(12 * session.run.scene.pace, 0.0, 1e4, 1e4, 4000)
    return session.trails.points(session.run, session.settings.follow, session.projection, tints, style)[:, :2]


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
