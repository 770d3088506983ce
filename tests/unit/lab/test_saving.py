"""Drafts, links and files, and the ways to and from the sandbox."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from chromatic_orbits import InputError
from chromatic_orbits.lab import script as scripts
from chromatic_orbits.lab.editor import script_at
from chromatic_orbits.lab.script import Script
from chromatic_orbits.links.envelope import seal
from driver import Driver
from lab_driver import Lab
from sandbox_driver import Sandbox
from sitebuild.paths import ROOT

FROZEN = json.loads((ROOT / "tests/frozen/scripts.json").read_text("utf-8"))
THEIRS = "# Theirs\nprint('it ran')\n"


def drafts(lab):
    return sorted(scripts.from_record(entry["text"]).code for entry in lab.works().values())


def columns(system):
    return [getattr(system, name).tolist() for name in ("m", "x", "y", "vx", "vy", "radius", "pinned", "pulls")]


def in_the_lab(sandbox):
    sandbox.send("open_in_lab")
    name, url = sandbox.effects[-1]
    assert (name, url[:8]) == ("go", "../lab/#")
    lab = Lab(url[8:])
    assert lab.runs == 0
    lab.run()
    assert lab.view["showing"], lab.output
    return lab


def test_a_frozen_link_and_a_frozen_draft_still_open():
    assert Lab(FROZEN["link"]).code == FROZEN["code"]
    lab = Lab(stored=dict(FROZEN["stored"]))
    assert (lab.code, lab.view["foreign"], lab.runs) == (FROZEN["code"], True, 0)


def test_only_the_opening_example_runs_unasked_and_it_leaves_no_draft():
    lab = Lab()
    assert (lab.runs, lab.view["showing"], lab.stored) == (1, True, {})
    assert Lab("example=kepler").runs == 0


async def stored_first(lab):
    assert drafts(lab) == [THEIRS]


def test_code_is_stored_before_it_runs_and_comes_back_unrun():
    lab = Lab(Script(THEIRS).link())
    lab.room.perform = lambda _: stored_first(lab)
    lab.run()
    again = Lab(stored=lab.stored)
    assert (again.code, again.view["foreign"], again.runs) == (THEIRS, False, 0)


def test_a_link_is_marked_and_never_runs_itself():
    mine = Lab()
    mine.type("mine = 1")
    lab = Lab(Script(THEIRS).link(), mine.stored)
    assert (lab.code, lab.view["foreign"], drafts(lab)) == (THEIRS, True, ["mine = 1"])
    lab.send("run", text="mine = 1")  # Pressed before the link's code was on show.
    lab.type(THEIRS + "# Edited")
    reloaded = Lab(stored=lab.stored)
    reloaded.reload()
    assert (lab.runs, reloaded.runs, lab.view["foreign"], reloaded.view["foreign"]) == (0, 0, True, True)
    reloaded.close()
    assert (lab.run(), lab.view["foreign"]) == ("it ran\n", False)
    assert drafts(lab) == [THEIRS + "# Edited", "mine = 1"]


def test_what_a_link_hides_is_spelled_out():
    assert Lab(Script("a = '\u202e' # \rimport os\0").link()).code == "a = '\\u202e' # \nimport os\\x00"


@pytest.mark.parametrize("lost", [1, 5, 20])
def test_a_damaged_link_says_so_and_touches_nothing(lost):
    mine = Lab()
    mine.type("mine = 1")
    before = dict(mine.stored)
    lab = Lab(Script(THEIRS).link()[:-lost], mine.stored)
    assert "This link is damaged" in lab.problems[0]
    assert (lab.code, lab.runs, lab.stored) == ("", 0, before)


@given(st.text(st.characters(exclude_categories=["Cs", "Cc", "Cf", "Zl", "Zp"], include_characters="\n\t")))
def test_any_code_survives_a_link(code):
    assert script_at(Script(code).link()) == Script(code, foreign=True)


@given(st.one_of(st.text(), st.binary().map(lambda data: seal("c", 1, data))))
def test_any_fragment_is_a_script_or_a_refusal(fragment):
    try:
        assert script_at(fragment).foreign
    except InputError as error:
        assert "link" in str(error)


def test_code_too_long_for_a_link_goes_by_file():
    lab, code = Lab(), "# Long é\n" + "x = 1\n" * 20_000
    lab.type(code)
    lab.send("copy_link")
    assert "the limit is 64 kB" in lab.asked("offer")[0][1]
    assert "too large" in Lab(seal("c", 1, code.encode())).problems[0]
    lab.send("save_file")
    while lab.room.has_work():
        lab.send("work")
    other = Lab()
    other.send("file", data=b"".join(part for (part,) in lab.asked("addToFile")), name=lab.asked("saveFile")[0][0])
    assert (other.code, other.view["foreign"], other.runs) == (code, True, 1)


def test_a_draft_outlasts_an_example_another_tab_and_a_restart():
    lab = Lab()
    lab.type("a = 1")
    other = Lab(stored=lab.stored)
    lab.type("a = 2")
    other.type("b = 3")
    lab.send("example", value="euler")
    assert drafts(lab) == ["a = 2", "b = 3"]
    other.reload(typed=other.journal("b = 3"))
    other.type("b = 4")
    assert drafts(lab) == ["a = 2", "b = 4"]


def test_a_kept_script_is_not_copied_by_running_it_nor_changed_by_editing_it():
    lab = Lab()
    lab.type("a = 1")
    lab.send("keep", value="Kept too")
    lab.send("open_saved", key=next(key for key, entry in lab.works().items() if entry["name"] == "Kept too"))
    before = drafts(lab)
    lab.run()
    assert drafts(lab) == before
    lab.type("a = 2")
    assert drafts(lab) == [*before, "a = 2"]


def test_what_was_typed_while_python_was_busy_is_the_next_draft():
    lab = Lab(stored={"lab/typed/7": {"text": "late = 1", "foreign": False}, "lab/typed/8": "damaged"})
    assert (lab.code, lab.runs, "lab/typed/7" in lab.stored) == ("late = 1", 0, False)


def test_other_rooms_send_a_scripts_link_here():
    for room in (Driver, Sandbox):
        assert "Open it on the Lab page" in room(Script(THEIRS).link()).problems[0]


@pytest.mark.parametrize("key", ["sun-earth-moon", "trojans", "paper", "binary-star"])
def test_a_scene_becomes_code_that_builds_the_same_bodies(key):
    sandbox = Sandbox.on(key)
    sandbox.run_for(0.5)
    lab = in_the_lab(sandbox)
    assert lab.code.count("system.add(") == len(sandbox.system)
    assert (columns(lab.runner.system), lab.runner.system.t) == (columns(sandbox.system), sandbox.system.t)
    assert lab.session.run.asked == sandbox.session.run.asked
    assert lab.session.settings.follow == sandbox.session.settings.follow


def test_a_name_or_a_title_cannot_become_code():
    sandbox, name = Sandbox.on("empty"), "'); print('it ran') #\"\\"
    sandbox.add(name, "5")
    sandbox.session.change(title="x\nprint('it ran')\r\0")
    lab = in_the_lab(sandbox)
    assert (lab.output, list(lab.runner.system.names.values())) == ("", [name])


def test_a_crowd_becomes_its_recipe_or_its_link():
    assert "SCENES['shepherds'].build()" in in_the_lab(Sandbox.on("shepherds")).code
    sandbox = Sandbox.on("inner-planets")
    sandbox.run_for(0.2)
    sandbox.send("tool", value="spray")
    sandbox.tap(200, 0)
    lab = in_the_lab(sandbox)
    assert columns(lab.runner.system) == columns(sandbox.system)
    assert lab.runner.system.dust.x == pytest.approx(sandbox.system.dust.x, abs=1e-4)


@pytest.mark.parametrize(("key", "by_link"), [("venus", True), ("galaxy", False)])
def test_a_result_opens_in_the_sandbox_without_losing_its_draft(key, by_link):
    sandbox = Sandbox.on("empty")
    sandbox.add("Mine", "5")
    kept, lab = set(sandbox.works()), Lab(stored=sandbox.stored)
    lab.send("example", value=key)
    lab.send("open_in_sandbox")
    fragment = lab.asked("go")[0][0].partition("#")[2]
    opened = Sandbox(fragment, lab.stored)
    assert (opened.room.digest(), opened.view["title"]) == (lab.runner.digest(), lab.view["title"])
    assert bool(fragment) == by_link and kept <= set(opened.works())
