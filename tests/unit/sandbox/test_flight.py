"""Flying to the Moon and to Mars, through the page's events and by the panel's own advice."""

import re
from math import hypot

import pytest

from chromatic_orbits.scenes.missions import CRAFT, delta_v_left
from sandbox_driver import Sandbox


def forecast(sandbox):
    return sandbox.view["flight.forecast"]


def km_in(words):
    return float(re.search(r"([\d,]+) km", words)[1].replace(",", ""))


def slide(sandbox, name, by):
    sandbox.send("plan", name=name, value=str(sandbox.view[f"flight.{name}"] + by))


def plan_by_advice(sandbox):
    """As someone would who knows nothing, and moves a slider a few pixels at a time."""
    for _ in range(120):
        said = forecast(sandbox)
        if "On target" in said:
            return
        if "add Forward" in said:
            slide(sandbox, "forward", sandbox.view["flight.most"] // 25)
        elif "wait" in said:
            slide(sandbox, "wait", 3 if "longer" in said else -1)
        else:
            sign, name = re.search(r"press (.) on (\w+)", said).groups() if "press" in said else ("+", "Forward")
            sandbox.send("nudge", name=name.lower(), value="1" if sign == "+" else "-1")
    raise AssertionError(forecast(sandbox))


def play_until_it_stops(sandbox):
    sandbox.send("speed", value="3")
    for _ in range(200):
        sandbox.frame(0.05)
        if not sandbox.view["playing"]:
            return
    raise AssertionError("It never arrived.")


@pytest.mark.parametrize(("key", "target", "budget"), [("to-the-moon", "Moon", 2000), ("to-mars", "Mars", 8000)])
def test_the_advice_leads_into_orbit_within_the_budget(key, target, budget):
    sandbox = Sandbox.on(key, paused=False)
    assert sandbox.view["panel.flight"] and not sandbox.view["playing"] and delta_v_left(sandbox.system) == budget
    plan_by_advice(sandbox)
    promised, spent = km_in(forecast(sandbox)), hypot(sandbox.view["flight.forward"], sandbox.view["flight.outward"])
    sandbox.send("burn")
    play_until_it_stops(sandbox)
    assert sandbox.news[-1].startswith(f"You have arrived! {target}")
    assert km_in(sandbox.view["flight.status"]) == pytest.approx(promised, rel=0.02)
    sandbox.send("type_plan", name="forward", value=re.search(r"Forward near (.+ m/s)", forecast(sandbox))[1])
    assert "is an orbit" in forecast(sandbox)
    spent -= sandbox.view["flight.forward"]
    sandbox.send("burn")
    assert "in orbit" in sandbox.news[-1] and 0 < delta_v_left(sandbox.system) == pytest.approx(budget - spent, abs=1)
    sandbox.run_for(20)
    assert sandbox.system.elements(CRAFT, target).bound and not sandbox.problems


def test_a_burn_is_one_step_of_undo_and_its_fuel_travels_in_links_and_autosaves():
    sandbox = Sandbox.on("to-the-moon")
    start = sandbox.room.digest()
    for name, typed in (("wait", "90 min"), ("forward", "0.3 km/s"), ("outward", "-400")):
        sandbox.send("type_plan", name=name, value=typed)
    assert sandbox.room.digest() == start and not sandbox.view["canUndo"]
    sandbox.send("burn")
    assert sandbox.system.t == pytest.approx(5400, abs=30) and sandbox.view["flight.forward"] == 0
    assert Sandbox(sandbox.fragment()).view["flight.budget"] == "1,500 of 2,000 m/s left"
    sandbox.send("undo")
    sandbox.frame()
    assert sandbox.room.digest() == start and not sandbox.view["canUndo"]
    assert [sandbox.view[f"flight.{name}"] for name in ("waitText", "forward", "outward")] == ["1.5", 300, -400]
    sandbox.send("redo")
    assert sandbox.reload().view["flight.budget"] == "1,500 of 2,000 m/s left"


def test_a_burn_changes_the_velocity_by_just_what_was_set():
    sandbox = Sandbox.on("to-the-moon")
    sandbox.send("plan", name="forward", value="1000")
    sandbox.send("plan", name="outward", value="200")
    sandbox.send("burn")
    craft, earth = sandbox.system.body(CRAFT), sandbox.system.body("Earth")
    outward = complex(craft.x - earth.x, craft.y - earth.y) / 42_164
    assert complex(craft.vx - earth.vx, craft.vy - earth.vy) / outward == pytest.approx(0.2 + 4.0747j, abs=1e-4)


def test_a_burn_past_the_budget_or_of_nothing_is_refused():
    sandbox = Sandbox.on("to-the-moon")
    sandbox.send("burn")
    sandbox.send("type_plan", name="forward", value="3 km/s")
    sandbox.send("plan", name="forward", value="2000")
    sandbox.send("plan", name="outward", value="100")
    sandbox.send("burn")
    for problem, says in zip(sandbox.problems, ("Set a burn", "can be from", "needs 2,002 m/s"), strict=True):
        assert says in problem
    assert sandbox.view["flight.refused"] and delta_v_left(sandbox.system) == 2000
    sandbox.send("plan", name="outward", value="0")
    sandbox.send("burn")
    assert delta_v_left(sandbox.system) == 0


def test_reset_waits_at_the_start():
    sandbox = Sandbox.on("to-mars", paused=False)
    sandbox.send("pause")
    sandbox.play(0.1)
    assert sandbox.system.t > 0
    sandbox.send("reset")
    sandbox.play(0.1)
    assert sandbox.system.t == 0


def test_a_wait_of_too_many_steps_is_refused():
    sandbox = Sandbox.on("to-the-moon")
    sandbox.send("law", name="dt", value="0.001 s")
    sandbox.send("plan", name="forward", value="100")
    sandbox.send("plan", name="wait", value="100")
    sandbox.send("burn")
    assert "too many steps" in sandbox.problems[-1] and sandbox.system.t == 0


def test_a_crash_is_foretold_and_then_told():
    sandbox = Sandbox.on("to-the-moon")
    sandbox.send("plan", name="forward", value="-2000")
    assert "crash: Earth" in forecast(sandbox)
    sandbox.send("burn")
    sandbox.run_for(2)
    sandbox.send("nudge", name="forward", value="1")
    assert sandbox.view["flight.grounded"] and "is gone" in sandbox.problems[-1]
