"""Ribbon, Brush and their sliders, through the page."""

import pytest

from chromatic_orbits.drawing.look import Look
from chromatic_orbits.studio.artwork import artwork_of, seeded
from chromatic_orbits.studio.gallery import OVERTURE
from chromatic_orbits.studio.load import painting_at
from chromatic_orbits.studio.painting import Kind
from chromatic_orbits.studio.pieces import PIECES
from chromatic_orbits.studio.strokes import strokes_in
from driver import Driver


def strokes(driver):
    return list(strokes_in(driver.room.repainter.painting.commands).values())


def scribble(driver, y=100, lift=True):
    driver.send("pen", value="brush")
    driver.pointer("down", 100, y)
    for x in range(110, 400, 10):
        driver.pointer("move", x, y + (x - 100) ** 2 / 900)
        driver.frame()
    if lift:
        driver.pointer("up", 390, y + 93)


def rest(driver):
    for _ in range(400):
        driver.frame(0.05)
        if not driver.awake:
            return
    raise AssertionError("The studio never came to rest.")


def light_of_link(driver):
    other = Driver(driver.link().partition("#")[2], calm=True)
    other.settle()
    assert other.room.digest() == driver.room.digest()
    return other.light


def test_a_tap_paints_a_six_fold_ribbon_and_then_the_page_rests():
    driver = Driver.empty_sky()
    driver.tap(350, 0)
    rest(driver)
    ((head, _),) = strokes(driver)
    assert (head.kind, head.style.symmetry) == (Kind.RIBBON, 6)
    assert 120 < driver.room.tick <= 245
    assert driver.light == pytest.approx(light_of_link(driver), rel=1e-3)


def test_threads_peel_off_under_the_finger_and_the_whole_line_is_one_step_of_undo():
    driver = Driver.empty_sky()
    scribble(driver)
    scribble(driver, -200, lift=False)
    assert len(driver.studio.threads.strokes) == 2
    assert abs(strokes(driver)[1].line[-1] - (390 - 107j)) < 60
    driver.pointer("up", 390, -107)
    rest(driver)
    assert driver.light == pytest.approx(light_of_link(driver), rel=1e-3)
    driver.send("undo")
    assert [stroke.head.place for stroke in strokes(driver)] == [(100, 100)]


@pytest.mark.parametrize("event", ["undo", "remove_stroke", "replay", "reset"])
def test_a_line_that_is_taken_away_under_the_finger_stops(event):
    driver = Driver.empty_sky()
    scribble(driver, lift=False)
    driver.send(event)
    before = driver.room.repainter.live.commands
    driver.pointer("move", -300, 0)
    driver.pointer("up", -300, 0)
    assert driver.room.repainter.live.commands == before


def test_the_keyboard_and_two_taps_brush_as_a_drag_does():
    driver = Driver.empty_sky()
    driver.send("pen", value="brush")
    driver.drag(270, 0, 0, 150)
    for _ in range(10):
        driver.send("key", key="ArrowDown", shift=True)
    driver.send("key", key="Enter")
    driver.send("two_taps", value=True)
    driver.tap(270, 0)
    driver.tap(270, 150)
    first, *others = (stroke.line.tolist() for stroke in strokes(driver))
    assert len(first) > 4
    assert others == [first, first]


def test_symmetry_is_for_the_next_stroke_and_can_be_undone():
    driver = Driver.empty_sky()
    for symmetry, x in ((5, 200), (12, 400)):
        driver.send("symmetry", value=str(symmetry))
        driver.tap(x, 0)
    driver.send("symmetry", value="3")
    driver.send("undo")
    assert [stroke.head.style.symmetry for stroke in strokes(driver)] == [5, 12]
    assert driver.view["symmetry"] == 12


def test_a_chosen_stroke_follows_its_slider_within_a_frame_and_can_be_removed():
    driver = Driver.empty_sky()
    scribble(driver)
    driver.send("pen", value="ribbon")
    driver.tap(-300, 0)
    rest(driver)
    (_, ribbon), light = strokes(driver), driver.light
    driver.send("choose_stroke", value="-1")
    assert driver.view["stroke.name"] == "Brush, 1 of 2"
    driver.send("stroke", name="symmetry", value="12")
    driver.frame()
    assert "develop" in [op[0] for op in driver.ops]
    assert driver.light > 1.3 * light
    assert driver.light == pytest.approx(light_of_link(driver), rel=1e-3)
    driver.send("remove_stroke")
    assert driver.room.repainter.painting.commands == (ribbon.head,)
    driver.send("undo")
    driver.send("undo")
    rest(driver)
    assert driver.light == pytest.approx(light, rel=1e-3)


def test_a_remix_is_shown_finished_travels_in_the_link_and_is_undone():
    driver = Driver("seed=dahlia")
    rest(driver)
    digest, light = driver.room.digest(), driver.light
    driver.send("stroke", name="laps", value="2")
    rest(driver)
    assert driver.light == pytest.approx(2 * light, rel=0.05)
    assert driver.light == pytest.approx(light_of_link(driver), rel=0.01)
    driver.send("undo")
    rest(driver)
    assert driver.room.digest() == digest


def test_the_first_gesture_lets_the_overture_fade_and_undo_brings_it_back():
    driver = Driver()
    driver.settle()
    driver.send("look", name="palette", value="ember")
    light, tick = driver.light, driver.room.tick
    driver.tap(300, 0)
    driver.play(0.2)
    assert 0.1 * light < driver.light < 0.7 * light
    rest(driver)
    painting = driver.room.repainter.painting
    assert (painting.seed, len(painting.commands), painting.look) == ("", 1, {"palette": "ember"})
    assert driver.light == pytest.approx(light_of_link(driver), rel=1e-3)
    driver.send("pause")
    driver.send("undo")
    rest(driver)
    assert (driver.room.repainter.seed, driver.room.tick) == (OVERTURE, tick)
    assert driver.light == pytest.approx(light, rel=0.01)


def test_a_gallery_piece_holds_and_a_stroke_on_it_adds_no_afterglow():
    driver, alone = Driver("seed=lotus"), Driver.empty_sky()
    driver.play(60, hz=10)
    assert (driver.room.tick, driver.awake) == (seeded("lotus").end, False)
    light = driver.light
    for each in (driver, alone):
        each.tap(300, 0)
        rest(each)
    assert driver.light == pytest.approx(light + alone.light, rel=1e-3)
    driver.send("undo")
    rest(driver)
    assert driver.light == pytest.approx(light, rel=0.01)


def test_a_paused_painting_takes_a_gesture_at_once():
    driver = Driver.empty_sky()
    driver.send("pause")
    driver.tap(300, 0)
    driver.play(0.2)
    assert driver.light > 0


@pytest.mark.parametrize("name", PIECES)
def test_a_piece_can_be_watched_as_it_was_painted(name):
    painting, driver = painting_at(f"piece={name}"), Driver()
    assert {command.kind for command in painting.commands} <= {Kind.RIBBON, Kind.BRUSH, Kind.BRUSH_STEP}
    driver.send("watch", value=name)
    driver.play(1)
    assert 0 < driver.room.tick <= 60
    rest(driver)
    assert driver.room.repainter.painting.commands == painting.commands
    assert artwork_of(painting_at(driver.link().partition("#")[2])).title == name.title()


def test_twenty_surprises_do_not_repeat_and_some_are_brushwork_on_paper():
    driver, seen = Driver(), []
    for _ in range(20):
        driver.send("surprise")
        seen.append(driver.room.repainter.painting)
    brushwork = [each for each in seen if not each.seed]
    assert len({(each.seed, each.commands) for each in seen}) == 20
    assert 10 <= len(brushwork) < 20
    assert len({str(each.look) for each in brushwork}) == 12
    assert any(Look().changed(each.look).scheme.on_paper for each in brushwork)


def test_painting_on_from_the_middle_of_a_line_drops_the_rest_of_its_threads():
    driver = Driver.empty_sky()
    scribble(driver)
    driver.send("scrub", value="12")
    driver.settle()
    driver.tap(-300, 0)
    rest(driver)
    assert driver.light == pytest.approx(light_of_link(driver), rel=1e-3)
