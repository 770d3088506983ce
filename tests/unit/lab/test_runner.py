"""What the runner is told, and what leaves it for a poster or the sandbox. The browser tests try its walls."""

import numpy as np
import pytest

from chromatic_orbits.lab.catalogue import EXAMPLES
from chromatic_orbits.lab.scene_code import code_for
from chromatic_orbits.lab.script import Script
from chromatic_orbits.viewer.document import FILE, Document, encode
from lab_driver import Lab
from sandbox_driver import Sandbox

SECRET = "my-private-words"
THEIRS = "print('theirs')"


def test_a_runner_hears_nothing_of_any_script_but_the_one_that_it_runs():
    lab = Lab()
    lab.type(f"# {SECRET}")
    lab.drop(f"{SECRET}.txt", SECRET.encode())
    lab.send("keep", value=SECRET)
    lab.cards()
    assert SECRET not in str(lab.heard)
    lab.run()
    assert SECRET in str(lab.heard)
    lab.paste(Script(THEIRS).link())
    assert lab.run() == "theirs\n"
    theirs, heard = lab.runner, lab.heard
    lab.send("rename", key=lab.cards()[0]["key"], value=f"Still {SECRET}")
    lab.go(-1)
    lab.run()
    assert SECRET not in str(heard) and lab.runner is not theirs


def test_examples_share_a_runner_until_a_title_is_typed():
    lab = Lab()
    first = lab.runner
    lab.send("example", value="euler")
    lab.send("sheet", name="title", value=SECRET)
    assert lab.runner is first
    lab.paste(Script(THEIRS).link())
    assert SECRET not in str(lab.heard)


def test_a_scene_that_was_not_asked_for_goes_nowhere():
    lab = Lab()
    lab.send("scene", data=encode(Document("yarn"), FILE).encode())
    assert (lab.asked("go"), lab.stored) == ([], {})


@pytest.mark.parametrize("key", ["hohmann", "precession"])
def test_stop_is_not_lit_by_an_extra_force(key):
    lab = Lab()
    lab.send("example", value=key)
    assert lab.view["showing"] and not lab.view["canStop"]


@pytest.mark.parametrize("how", ["", ".build()", ", ink=True"])
def test_the_sandbox_opens_on_the_stages_moment_paused_and_in_its_units(how):
    lab = Lab()
    lab.run(f"from chromatic_orbits import *\nshow(SCENES['galilean-moons']{how})")
    lab.run_for(2)
    lab.send("pause")
    lab.send("open_in_sandbox")
    sandbox = Sandbox(lab.asked("go")[0][0].partition("#")[2])
    sandbox.run_for(0)
    assert sandbox.system.t > 0 and sandbox.room.digest() == lab.runner.digest()
    assert not sandbox.view["playing"]
    assert sandbox.view["clock"].split()[1] == Sandbox.on("galilean-moons").view["clock"].split()[1] == "days"


def inked_radii(lab):
    """Of the poster's strokes, as a part of the farthest."""
    take = lab.runner.viewer.artwork("").replay(0.06)
    segments = np.concatenate([batch.segments for batch, _ in take.run_to(1.0)])
    radii = np.hypot(segments[:, 0], segments[:, 1])
    return radii / radii.max()


def test_the_poster_has_the_transfer_that_the_stage_has_shown():
    lab = Lab()
    lab.send("example", value="hohmann")
    lab.run_for(6)
    assert (abs(inked_radii(lab) - 1.26 / 1.524) < 0.1).sum() >= 3  # Between the Earth's orbit and Mars's.
    assert lab.runner.viewer.artwork("").seconds == pytest.approx(6, abs=0.01)


@pytest.mark.parametrize("ink", [False, True])
def test_the_poster_ends_at_until_or_where_the_stage_was_paused(ink):
    lab = Lab()
    lab.run(EXAMPLES["hohmann"].script.code.replace("trail=30", f"until=0.7, ink={ink}"))
    ends = [lab.runner.viewer.artwork("").details[1]]
    lab.run_for(2.5)
    lab.send("pause")
    ends.append(lab.runner.viewer.artwork("").details[1])
    lab.send("pause")
    lab.run_for(60)
    ends.append(lab.runner.viewer.artwork("").details[1])
    assert ends == ["256 days", "128 days", "256 days"]


def test_drafts_are_told_apart_by_their_title_or_their_first_line():
    lab = Lab()
    for code in ("# Moons\nx = 1", "import math\n\nrain = 12\n", '"""Tides"""\n'):
        lab.paste("example=euler")
        lab.type(code)
    assert {card["untitled"] for card in lab.cards()} == {"Moons", "rain = 12", "Tides"}


@pytest.mark.parametrize("gravity", ["", "system.G *= 2\n"])
def test_units_and_a_camera_in_space_go_to_the_sandbox_and_come_back_as_code(gravity):
    lab = Lab()
    start = "from chromatic_orbits import *\nsystem = solar_system('2027-08-02')\n"
    lab.run(f"{start}{gravity}show(system, tilt=70, turn=-30, reach='2 AU')")
    assert lab.runner.viewer.pointer.tool == "turn" and "2 Aug 2027" in lab.view["clock"]
    lab.send("open_in_sandbox")
    sandbox = Sandbox(lab.asked("go")[0][0].partition("#")[2])
    again = Lab()
    again.run(code_for(sandbox.room.session.run))
    assert again.runner.system.options == lab.runner.system.options and again.runner.digest() == lab.runner.digest()
    assert (again.session.settings.tilt, again.session.settings.turn) == (70, -30)
    assert again.runner.system.units == ("AU", "yr", "Msun")
