"""Dragging a body and its velocity, sliding its mass, and Kepler's graph."""

import pytest

from chromatic_orbits.viewer import prediction
from sandbox_driver import Sandbox


def with_a_moon():
    sandbox = Sandbox.on("empty")
    sandbox.add("Sun", "1000")
    sandbox.add("Planet", "10", "Sun", "150")
    sandbox.add("Moon", "0.1", "Planet", "9")
    sandbox.send("follow", value="off")
    sandbox.select("Planet")
    sandbox.redraw()
    return sandbox


def tip_of(sandbox):
    pointer = sandbox.room.pointer
    ((_, _, tip),) = pointer.handles.tips(pointer._marks(), pointer.px)
    return tip


def press_keys(sandbox, *keys):
    for key in keys:
        sandbox.send("key", key=key)
        sandbox.redraw()


def slide(sandbox, *notches):
    for notch in notches:
        sandbox.send("weigh", value=str(notch), live=True)
        sandbox.redraw()
    sandbox.send("commit")


GESTURES = {
    "drag the body": lambda sandbox: sandbox.drag(*sandbox.place_of("Planet"), 60, -40),
    "drag its tip": lambda sandbox: sandbox.drag(*tip_of(sandbox), 20, 15),
    "slide its mass": lambda sandbox: slide(sandbox, 5, 12, 18),
    "move by keys": lambda sandbox: press_keys(sandbox, "g", "ArrowRight", "ArrowRight", "ArrowUp", "Enter"),
    "steer by keys": lambda sandbox: press_keys(sandbox, "v", "ArrowLeft", "ArrowDown", "v"),
    "weigh by a key": lambda sandbox: press_keys(sandbox, "]"),
}


@pytest.mark.parametrize("gesture", GESTURES)
def test_each_gesture_is_one_edit_that_is_saved_and_one_step_of_undo(gesture):
    sandbox = with_a_moon()
    before, edits = sandbox.room.digest(), sandbox.session.run.done
    GESTURES[gesture](sandbox)
    after = sandbox.room.digest()
    assert (sandbox.problems, sandbox.session.run.done - edits, len(sandbox.system)) == ([], 1, 3)
    assert after != before
    sandbox.send("undo")
    assert sandbox.room.digest() == before
    sandbox.send("redo")
    assert sandbox.reload().room.digest() == after


def test_a_body_goes_where_it_is_dragged_with_its_moon_and_its_speed():
    sandbox = with_a_moon()
    (x, y), before, moon = sandbox.place_of("Planet"), sandbox.system["Planet"], sandbox.system.elements("Moon")
    sandbox.drag(x + 2, y, 60, -40)
    assert sandbox.place_of("Planet") == pytest.approx([x + 60, y - 40])
    assert (sandbox.system["Planet"].vx, sandbox.system.elements("Moon").a) == pytest.approx((before.vx, moon.a))


def test_a_tip_dragged_twice_as_far_doubles_the_speed_and_stays_there():
    sandbox = with_a_moon()
    (x, y), (tip_x, tip_y), before = sandbox.place_of("Planet"), tip_of(sandbox), sandbox.system["Planet"]
    sandbox.drag(tip_x, tip_y, tip_x - x, tip_y - y)
    after = sandbox.system["Planet"]
    assert (after.vx, after.vy, after.x) == pytest.approx((2 * before.vx, 2 * before.vy, before.x))
    assert tip_of(sandbox) == pytest.approx((2 * tip_x - x, 2 * tip_y - y))


def test_time_waits_under_the_finger_and_the_path_shown_is_the_one_then_flown(monkeypatch):
    monkeypatch.setattr(prediction, "AHEAD_BUDGET_S", 60)
    sandbox = with_a_moon()
    sandbox.send("pause")
    x, y = tip_of(sandbox)
    sandbox.pointer("down", x, y)
    sandbox.pointer("move", x + 12, y)
    before = sandbox.room.digest()
    sandbox.play(0.3)
    path = sandbox.room.pointer.handles.prediction.path(1, sandbox.session.projection)
    assert sandbox.room.digest() == before
    sandbox.pointer("up", x + 12, y)
    sandbox.run_for(prediction.AHEAD_S)
    assert path[-1] == pytest.approx(sandbox.place_of("Planet"), abs=0.5)


@pytest.mark.parametrize(("kind", "details"), [("key", {"key": "Escape"}), ("step", {}), ("undo", {}), ("reset", {})])
def test_a_held_body_is_left_alone_if_anything_else_happens(kind, details):
    sandbox, untouched = with_a_moon(), with_a_moon()
    x, y = sandbox.place_of("Planet")
    sandbox.pointer("down", x, y)
    sandbox.pointer("move", x + 50, y)
    for each in (sandbox, untouched):
        each.send(kind, **details)
    sandbox.pointer("up", x + 50, y)
    assert (sandbox.room.digest(), sandbox.session.held) == (untouched.room.digest(), False)


def test_the_slider_comes_back_to_the_very_mass_and_reaches_a_star():
    sandbox = Sandbox.on("sky")
    sandbox.select("Earth")
    mass = sandbox.system["Earth"].m
    slide(sandbox, 60)
    assert (sandbox.view["bodyUnit.m"], float(sandbox.view["body.m"])) == ("solar masses", pytest.approx(3, rel=0.01))
    slide(sandbox, 0)
    assert sandbox.system["Earth"].m == mass
    slide(sandbox, 9, 0)
    assert (sandbox.session.run.done, sandbox.session.held) == (2, False)


def test_from_afar_a_finger_on_the_earth_does_not_take_the_moon():
    for date in ("2027-01-04", "2027-01-11", "2027-01-18", "2027-01-25"):
        sandbox = Sandbox(f"date={date}")
        sandbox.tap(*sandbox.place_of("Moon"))
        assert sandbox.view["body.name"] == "Earth"


def test_only_the_square_against_the_cube_is_a_line():
    sandbox = Sandbox.on("sky")
    sandbox.send("sight", names=["stage", "charts"])
    straight = set()
    for powers in [(period, axis) for period in "123" for axis in "123"]:
        for name, power in zip(("period", "axis"), powers, strict=True):
            sandbox.send("power", name=name, value=power)
        straight |= {powers} if "lie on the line" in sandbox.view["keplerVerdict"] else set()
    assert straight == {("2", "3")}
    assert sandbox.room.kepler_panel.points()[2] == pytest.approx((0.7233**3, 0.6152**3), rel=1e-3)  # Venus.


def test_figures_are_shown_and_typed_in_the_units_that_suit_them():
    sandbox = Sandbox("date=2027-08-02")
    sandbox.select("Moon")
    assert sandbox.view["clock"] == "2 Aug 2027, 00:00 UTC"
    assert [sandbox.view[f"bodyUnit.{name}"] for name in ("m", "a", "vx")] == ["Earth masses", "km", "km/s"]
    assert float(sandbox.view["body.m"]) == pytest.approx(0.0123, rel=1e-2)
    for typed, km in (("300000", 300_000), ("0.002 AU", 299_195.7), ("384400 km", 384_400)):
        sandbox.send("edit", name="a", value=typed)
        assert sandbox.system.elements("Moon").a * 149_597_870.7 == pytest.approx(km)
    sandbox.send("edit", name="a", value="3 days")
    assert "Orbit radius" in sandbox.problems[-1]
    sandbox.send("go_to", value="2027-08-10T12:00")
    sandbox.settle()
    assert sandbox.view["clock"] == "10 Aug 2027, 12:00 UTC"
    assert sandbox.system.t * 365.25 == pytest.approx(8.5)


def test_an_unedited_sky_goes_to_any_date_and_the_projector_alters_no_document():
    sandbox = Sandbox.on("sky")
    sandbox.send("go_to", value="1969-07-20T20:17")
    assert (sandbox.view["clock"], sandbox.view["title"].split()[-2:]) == ("20 Jul 1969, 20:17 UTC", ["July", "1969"])
    link = sandbox.fragment()
    sandbox.send("projector", value=True)
    sandbox.redraw()
    assert (
        {"fillStyle": "#ffffff", "globalAlpha": 1.0} in [style for (style,) in sandbox.drawn("style")],
        sandbox.view["theme"],
    ) == (True, "light")
    assert (sandbox.fragment(), sandbox.view["canUndo"]) == (link, False)
