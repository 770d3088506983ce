"""A scene in space, from any angle."""

from math import cos, radians, sin
from types import SimpleNamespace

import numpy as np
import pytest

from chromatic_orbits import System
from chromatic_orbits.viewer import overlays
from chromatic_orbits.viewer.bodies import body_marks
from chromatic_orbits.viewer.transits import draw_transits
from sandbox_driver import Sandbox

ANGLES = [(0, 0), (55, 30), (90, -120), (150, 170)]


def tilted(tilt, turn):
    system = System(dimensions=3)
    system.add(1000.0, radius=2.0, name="Sun")
    system.add_orbit("Sun", 200, 0.3, 40, 100, m=5.0, radius=1.0, inclination_deg=70, node_deg=25, name="Planet")
    sandbox = Sandbox.with_file(system)
    sandbox.send("follow", value="off")
    sandbox.session.change(x=0.0, y=0.0, z=0.0, span=900.0)
    for name, value in (("tilt", tilt), ("turn", turn)):
        sandbox.send("angle", name=name, value=str(value))
    sandbox.send("tool", value="add")
    return sandbox


@pytest.mark.parametrize(("tilt", "turn"), ANGLES)
def test_a_body_is_drawn_and_picked_where_two_rotations_put_it(tilt, turn):
    sandbox = tilted(tilt, turn)
    planet, a, b = sandbox.system["Planet"], radians(turn), radians(tilt)
    about_z = np.array([[cos(a), sin(a), 0], [-sin(a), cos(a), 0], [0, 0, 1]])
    about_x = np.array([[1, 0, 0], [0, cos(b), sin(b)], [0, -sin(b), cos(b)]])
    right, up, _ = about_x @ about_z @ [planet.x, planet.y, planet.z]
    assert sandbox.place_of("Planet") == pytest.approx([right, -up])
    sandbox.tap(right, -up)
    assert sandbox.session.selected == planet.id


@pytest.mark.parametrize(("tilt", "turn"), ANGLES)
def test_a_launch_circles_across_the_view_and_a_moon_finds_its_planet(tilt, turn):
    sandbox = tilted(tilt, turn)
    sandbox.send("circular", value=True)
    sandbox.send("mass", value="0")
    sandbox.drag(400, 0, 0, -90)
    orbit = sandbox.system.elements(2, "Sun")
    assert (orbit.a, orbit.e, orbit.inclination_deg) == pytest.approx((400, 0, tilt), abs=1e-6)
    x, y = sandbox.place_of("Planet")
    sandbox.tap(x + 16, y)
    moon = sandbox.system.elements(3, "Planet")
    assert (moon.a, moon.e) == pytest.approx((16, 0), abs=1e-6)


def test_dragging_and_keys_turn_the_view_about_its_middle_and_a_link_keeps_it():
    sandbox = tilted(40, 0)
    sandbox.send("tool", value="pan")
    sandbox.tap(*(part + 30 for part in sandbox.place_of("Planet")))
    middle = sandbox.session.projection.to_scene(0, 0)
    sandbox.send("tool", value="turn")
    sandbox.drag(300, 300, 40, -80)
    sandbox.send("key", key="ArrowUp", shift=True)
    settings = sandbox.session.settings
    assert (settings.tilt, settings.turn) == (71.25, -10)
    assert sandbox.session.projection.to_scene(0, 0) == pytest.approx(middle)
    assert Sandbox(sandbox.fragment()).place_of("Planet") == pytest.approx(sandbox.place_of("Planet"))


def test_a_flat_scene_cannot_be_tilted():
    sandbox = Sandbox.on("inner-planets")
    sandbox.send("key", key="o")
    assert "flat" in sandbox.problems[-1]
    assert (sandbox.view["tool"], sandbox.view["space"]) == ("add", False)


def test_a_steep_orbit_is_timed_swept_measured_and_followed_in_its_own_plane():
    sandbox = tilted(55, 30)
    orbit = sandbox.system.elements("Planet")
    sandbox.run_for(1.2 * orbit.period / sandbox.session.run.scene.pace)
    (lap,) = sandbox.session.periods.laps()
    assert (lap.period, lap.axis) == pytest.approx((orbit.period, 200), rel=1e-4)
    wedges = overlays.sweeps(sandbox.session.trails, (1, 0), 0.0, orbit.period / 12, sandbox.system.t)[:-1]
    areas = [overlays.swept_area(arc) for _, arc in wedges]
    assert areas == pytest.approx([np.pi * 200 * 200 * (1 - 0.3**2) ** 0.5 / 12] * 11, rel=1e-3)
    distance = np.hypot.reduce(np.diff([sandbox.system.x, sandbox.system.y, sandbox.system.z])).item()
    sandbox.send("tool", value="ruler")
    for name in ("Sun", "Planet"):
        sandbox.tap(*sandbox.place_of(name))
    assert float(sandbox.view["measured"]) == pytest.approx(distance, rel=1e-3)
    sandbox.select("Planet")
    sandbox.send("follow", value="pair")
    sandbox.session.change(tilt=0.0, turn=0.0)
    assert sandbox.place_of("Planet") == pytest.approx([distance * 1000 / 1005, 0], abs=1e-6)


def test_turning_an_exposure_inks_it_again_as_if_it_had_been_made_from_there():
    def ends(sandbox):
        while sandbox.room.renderer.busy:
            sandbox.frame(0)
        segments = np.concatenate([batch.segments for batch in sandbox.session.exposure_layer._loose])
        return [segments[:, :2].min(axis=0), segments[:, :2].max(axis=0)]

    turned, direct = tilted(0, 0), tilted(80, 45)
    for sandbox in (turned, direct):
        sandbox.send("expose")
        sandbox.run_for(3)
    before = ends(turned)
    turned.send("angle", name="tilt", value="80")
    turned.send("angle", name="turn", value="45")
    turned.redraw()
    assert np.allclose(ends(turned), ends(direct), atol=2) and not np.allclose(before, ends(direct), atol=20)
    assert turned.room.digest() == direct.room.digest()
    assert turned.file_from("export", value="svg") == direct.file_from("export", value="svg")


def test_only_the_near_side_of_an_orbit_is_drawn_across_the_earth():
    sandbox = Sandbox.on("earth-moon-station")
    sandbox.run_for(1)
    session, lines = sandbox.session, []
    overlay = SimpleNamespace(
        palette=session.settings.look.scheme, line=lambda x, y, *_: lines.append(y[np.isfinite(x)])
    )
    for tilt in (100.0, 135.0):  # From just above the orbit's plane, and from just below.
        session.change(span=24_000.0, tilt=tilt, turn=0.0)
        overlay.projection = session.projection
        draw_transits(overlay, session, body_marks(session.run, session.projection, 1.0))
    above, below = lines
    assert above.min() > 0 > below.max()
