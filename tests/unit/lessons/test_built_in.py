"""The six lessons' figures, against what is known from elsewhere."""

import re
from xml.etree import ElementTree

import numpy as np
import pytest

from chromatic_orbits.lessons.built_in import falling
from chromatic_orbits.lessons.catalogue import LESSONS, built_in
from chromatic_orbits.lessons.figure_paths import orbit_overlay
from chromatic_orbits.links.lesson import decode, encode
from chromatic_orbits.ui.share_panel import LONGEST_QR_CODE
from chromatic_orbits.viewer.load import at_address
from chromatic_orbits.viewer.session import Session
from lesson_drivers import Pupil

# By lesson and step: what the answer must say.
KNOWN = {
    ("falling", 1): ["at 8 km/s"],  # A perigee on the ground needs 7.08 km/s from 1,000 km.
    ("falling", 2): ["88%", "7.66 km/s", "92.8 min"],  # NASA's figures for the station.
    ("falling", 3): ["ball at 10 km/s", "one at 11 km/s"],  # √(2GM/r) is 10.4 km/s.
    ("kepler", 0): ["0.22 AU"],  # k² / (2 − k²), with k = 0.6.
    ("kepler", 2): ["makes 8."],
    ("kepler", 3): ["11.9 years"],
    ("weighing", 0): ["365.3 days, and the pebble 365.3 days"],
    ("weighing", 1): ["makes 2,"],
    ("weighing", 2): ["gives 0.090 Suns"],  # Agol et al. (2021).
    ("weighing", 3): ["4.3 million Suns", "120 AU"],  # The GRAVITY Collaboration (2018, 2022).
    ("eclipses", 0): ["would be 12:", "29.5 days"],
    ("eclipses", 1): ["only 2 cast"],
    ("eclipses", 2): ["on 6 February 2027 and 2 August 2027,"],  # Espenak's canon.
    ("mars", 1): ["259 days", "1.52 AU"],  # Every textbook's Hohmann transfer.
    ("mars", 2): ["meets B", "44°"],
    ("mars", 3): ["26 months"],
    ("chaos", 3): ["gap is 0 km"],
}


@pytest.mark.parametrize(("key", "step"), KNOWN)
def test_an_answer_has_the_known_figures(key, step):
    answer = built_in(key).steps[step].answer
    assert [figure for figure in KNOWN[key, step] if figure not in answer] == []


def test_the_wedges_near_and_far_have_the_area_of_their_share_of_the_ellipse():
    near, far = re.findall(r"([\d.]+) AU²", built_in("kepler").steps[1].answer)
    assert near == far == "0.75"  # A twelfth of πab.


def test_a_thousandfold_better_start_buys_less_than_a_threefold_forecast():
    assert 1.5 < float(re.search(r"only ([\d.]+) times", built_in("chaos").steps[2].answer)[1]) < 3


def test_the_figures_follow_the_physics(monkeypatch):
    monkeypatch.setattr(falling, "EARTH_KG", 4 * falling.EARTH_KG)
    assert "46.4 min" in falling._float().answer


@pytest.mark.parametrize("key", LESSONS)
def test_each_step_asks_then_runs_to_its_answer_and_the_lesson_fits_a_link(key):
    lesson, pupil = built_in(key), Pupil(f"lesson={key}")
    assert decode(encode(lesson)) == lesson
    assert len(encode(lesson)) < LONGEST_QR_CODE - 100  # So that a teacher's copy of it can still be shown.
    for step in lesson.steps:
        assert step.asks
        assert not pupil.card["answer"]
        pupil.send("predict", value="I wonder")
        pupil.send("reveal")
        pupil.settle()
        assert pupil.system.t == pytest.approx(step.seconds * pupil.session.run.scene.pace, rel=0.005)
        assert pupil.card["answer"] == step.answer
        pupil.send("turn_step", value="1")
    assert not pupil.problems


def test_the_answer_pages_figure_shows_the_orbit_that_was_run():
    pupil = Pupil("lesson=kepler")
    figures = pupil.figures()
    assert set(figures) == {item["key"] for item in (*pupil.view["questions"], *pupil.view["answers"])}
    question, answer = (
        ElementTree.fromstring(figures[pupil.view[page][0]["key"]]) for page in ("questions", "answers")
    )
    assert not question.findall(".//{*}polyline")
    xs = [float(point.split(",")[0]) for point in answer.findall("{*}polyline")[-1].get("points").split()]
    assert (max(xs) - min(xs)) / 450 == pytest.approx(1.2195, rel=0.01)  # 2a, at 450 units for each AU.


def test_the_wedges_on_paper_have_equal_areas():
    ellipse, *spokes = orbit_overlay(Session(at_address(built_in("kepler").steps[1].scene)))
    x, y = (np.array(ellipse) - spokes[0][0]).T
    areas = (x[:-1] * y[1:] - x[1:] * y[:-1]).reshape(len(spokes), -1).sum(axis=1)
    assert (len(spokes), areas.min()) == (12, pytest.approx(areas.max(), rel=0.002))


def test_choosing_any_lesson_scrolls_to_it_and_back_returns_to_the_last_ones_progress():
    pupil = Pupil()
    pupil.send("lesson", value="falling")
    assert ("showSection", "top") in pupil.effects
    pupil.send("predict", value="The dropped ball")
    pupil.send("lesson", value="mars")
    assert not pupil.card["prediction"]
    pupil.go(-1)
    assert (pupil.view["lessonTitle"], pupil.card["prediction"]) == ("Falling round the Earth", "The dropped ball")
