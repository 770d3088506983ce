"""A teacher writes a lesson in the sandbox, and a pupil works through it."""

import json
from pathlib import Path
from xml.etree import ElementTree

import pytest

from chromatic_orbits.base.errors import InputError
from chromatic_orbits.links.envelope import seal
from chromatic_orbits.links.lesson import MOST_STEPS, Lesson, Step, decode, encode
from lesson_drivers import Pupil
from sandbox_driver import Sandbox

MARKUP = '<img src=x onerror="alert(1)"> & {0} %s'


def write(teacher, name, words):
    for length in (1, len(words)):
        teacher.send("step_text", name=name, value=words[:length], live=True)
    teacher.send("commit")


def reloaded(teacher):
    teacher.reload().send("panel", value="lesson")
    return teacher


def texts(teacher):
    return [step.text for step in decode(teacher.view["lesson.link"].partition("#")[2]).steps]


@pytest.fixture
def teacher():
    teacher = Sandbox.on("binary-star")
    teacher.send("lesson_title", value="Two stars")
    for text in ("One", "Two", "Three"):
        teacher.send("add_step")
        write(teacher, "text", text)
    return teacher


def test_a_pupil_gets_each_steps_scene_overlays_and_controls(teacher):
    teacher.send("scene", value="slingshot")
    teacher.send("overlay", name="velocity", value=True)
    teacher.send("add_step")
    for name, words in {
        "text": MARKUP,
        "question": "Will it leave?",
        "choices": "Yes\n\n No",
        "answer": "It does.",
    }.items():
        write(teacher, name, words)
    teacher.send("step_seconds", value="2")
    teacher.send("step_control", name="measure", value=True)

    pupil = Pupil(teacher.view["lesson.link"].partition("#")[2])
    assert (pupil.view["lessonTitle"], pupil.card["text"], len(pupil.system)) == ("Two stars", "One", 2)
    for _ in range(4):
        pupil.send("turn_step", value="1")
    pupil.send("key", key=" ")
    pupil.play(1, hz=4)
    assert (pupil.card["text"], pupil.card["choice.1"], pupil.card["answer"]) == (MARKUP, "No", "")
    assert pupil.room.digest() == teacher.room.digest()
    assert "velocity" in pupil.session.settings.overlays
    assert pupil.opened() == {"zoom", "clock"}
    pupil.send("choose", value="1")
    assert pupil.opened() == {"pause", "restart", "zoom", "clock", "measure"}
    assert not pupil.card["answer"]
    pupil.send("speed", value="5")
    pupil.watch()
    assert pupil.system.t == pytest.approx(2 * 16, abs=0.01)
    assert pupil.session.settings.paused
    pupil.reload()
    assert (pupil.view["stepCount"], pupil.card["prediction"], pupil.card["answer"]) == (
        "Step 4 of 4",
        "No",
        "It does.",
    )
    assert not pupil.stored


def test_each_change_is_one_step_of_undo_and_survives_a_reload(teacher):
    teacher.send("move_step", value="-1")
    teacher.send("open_step", key="0")
    teacher.send("delete_step")
    write(teacher, "text", "Third")
    history = []
    teacher.send("panel", value="view")
    for kind in ["undo"] * 3 + ["redo"] * 3:
        history.append(texts(teacher))
        teacher.send(kind)
    assert history[:4] == [["Third", "Two"], ["Three", "Two"], ["One", "Three", "Two"], ["One", "Two", "Three"]]
    assert teacher.view["panel.lesson"]
    assert texts(reloaded(teacher)) == ["Third", "Two"]
    assert len([key for key in teacher.stored if key.startswith("lesson/work/")]) == 1


def test_a_deleted_step_can_be_restored_after_another_scene_has_emptied_undo(teacher):
    teacher.send("open_step", key="1")
    teacher.send("delete_step")
    teacher.send("show_step")
    assert not teacher.view["canUndo"]
    teacher.send("restore_step")
    assert (texts(teacher), teacher.view["lesson.restorable"]) == (["One", "Two", "Three"], False)


def test_two_tabs_each_keep_their_version(teacher):
    other = reloaded(Sandbox(stored=teacher.stored))
    write(teacher, "text", "Mine")
    write(other, "text", "Yours")
    reloaded(teacher)
    found = []
    for draft in teacher.view["lessonDrafts"][:-1]:
        teacher.send("lesson_draft", value=draft["key"])
        found.append(texts(teacher))
    assert sorted(found) == [["One", "Two", "Mine"], ["Yours", "Two", "Three"]]


def test_a_deleted_lesson_comes_back_from_the_menu(teacher):
    teacher.send("delete_lesson")
    deleted, _new = reloaded(teacher).view["lessonDrafts"]
    assert (texts(teacher), deleted["name"]) == ([], "Two stars (deleted)")
    teacher.send("lesson_draft", value=deleted["key"])
    assert texts(reloaded(teacher)) == ["One", "Two", "Three"]


def test_editing_a_copy_leaves_the_teachers_own_lesson_and_makes_one_copy(teacher):
    fragment = Pupil("lesson=mars").view["editorLink"].partition("#")[2]
    for _ in range(2):
        tab = Sandbox(fragment, stored=teacher.stored)
        assert (tab.view["lesson.title"], tab.view["panel.lesson"], "Mars" in tab.system) == (
            "A trip to Mars",
            True,
            True,
        )
        assert [draft["name"] for draft in tab.view["lessonDrafts"]] == ["A trip to Mars", "Two stars", "A new lesson"]
    write(tab, "text", "My words")
    assert texts(reloaded(tab))[0] == "My words"


def test_past_a_limit_a_change_is_refused_and_nothing_is_lost(teacher):
    teacher.send("step_text", name="choices", value="\n".join("abcdefg"))
    teacher.send("step_seconds", value="0")
    for _ in range(MOST_STEPS - 2):
        teacher.send("add_step")
    assert [problem.split()[1] for problem in teacher.problems] == ["question", "step", "lesson"]
    assert len(texts(reloaded(teacher))) == MOST_STEPS


@pytest.mark.parametrize(
    "record",
    [
        [],
        {"title": 1, "steps": []},
        {"title": "", "steps": ["text"]},
        {"title": "", "steps": [{"text": ["a"]}]},
        {"title": "", "steps": [{"seconds": 1e300}]},
        {"title": "", "steps": [{"scene": 10**30}]},
        {"title": "", "steps": [{"controls": 5}]},
        {"title": "", "steps": [{"code": "print()"}]},
    ],
)
def test_a_link_of_the_wrong_shape_is_called_damaged(record):
    with pytest.raises(InputError, match="damaged"):
        decode(seal("l", 1, json.dumps(record).encode()))


def test_a_step_whose_scene_is_damaged_says_so_and_the_others_work():
    pupil = Pupil(encode(Lesson("", (Step("s1.cut.0", "One"), Step("scene=binary-star", "Two")))))
    assert "damaged" in pupil.problems[0]
    pupil.send("turn_step", value="1")
    assert (pupil.card["text"], len(pupil.system), len(pupil.figures())) == ("Two", 2, 1)


def test_a_name_stays_text_in_a_figure(teacher):
    teacher.select("Star A")
    teacher.send("edit", name="name", value="<g>&")
    teacher.send("retake_step")
    figure = list(Pupil(teacher.view["lesson.link"].partition("#")[2]).figures().values())[-1]
    assert "<g>&" in [text.text for text in ElementTree.fromstring(figure).findall("{*}text")]


def test_a_frozen_link_opens_whole():
    frozen = json.loads((Path(__file__).parents[2] / "frozen" / "lessons.json").read_text(encoding="utf-8"))
    pupil, steps = Pupil(frozen["fragment"], calm=True), []
    for step in pupil.room.lesson.steps:
        shown = {"digest": pupil.room.digest(), "overlays": pupil.session.settings.overlays}
        steps.append({name: value for name, value in vars(step).items() if name != "scene"} | shown)
        pupil.send("turn_step", value="1")
    assert (pupil.view["lessonTitle"], json.loads(json.dumps(steps))) == (frozen["title"], frozen["steps"])
