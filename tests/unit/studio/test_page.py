from math import hypot

import numpy as np
import pytest

from chromatic_orbits.base.rng import Rng
from chromatic_orbits.drawing.look import RANGES
from chromatic_orbits.drawing.palettes import PALETTES
from chromatic_orbits.drawing.segments import load_of
from chromatic_orbits.studio import link
from chromatic_orbits.studio.load import painting_at
from chromatic_orbits.studio.painting import STYLE_RANGES, Kind
from chromatic_orbits.studio.playback import Playback, segment_buffer_for
from chromatic_orbits.studio.repainter import TOLERANCE
from driver import Driver, held_by


def replayed(painting):
    playback = Playback(painting)
    playback.run_to(painting.end)
    return playback.studio.digest()


def three_petals(**options):
    driver = Driver.empty_sky(**options)
    driver.send("pen", value="petal")
    for point in ((300, 0), (-150, 120), (0, -380)):
        driver.tap(*point)
    driver.frame()  # The first after a rest starts the clock.
    return driver


def test_every_display_rate_keeps_the_same_time_and_brightness():
    results = []
    for hz in (30, 60, 144):
        driver = three_petals()
        driver.send("fade")
        driver.play(10, hz)
        results.append((driver.room.tick, driver.room.digest(), driver.light))
    assert {result[:2] for result in results} == {(600, results[0][1])}
    assert [result[2] for result in results] == pytest.approx([results[0][2]] * 3, rel=0.005)


def test_fade_takes_two_per_cent_a_tick():
    driver = Driver.empty_sky()
    driver.send("pen", value="ring")
    driver.drag(100, 0, 0, -900)
    driver.play(8)
    driver.send("fade")
    driver.frame()
    before = driver.light
    driver.play(1)
    assert driver.light / before == pytest.approx(0.98**60)


def test_a_long_gap_between_frames_is_not_caught_up_and_leaves_no_chord():
    driver, steady = three_petals(), three_petals()
    for each in (driver, steady):
        each.play(1)
    driver.frame(60)
    assert 60 < driver.room.tick <= 75
    steady.play((driver.room.tick - 60) / 60)
    assert driver.room.digest() == steady.room.digest()
    assert driver.light == pytest.approx(steady.light, rel=0.005)


def test_thirty_minutes_unattended_hold_little_more_memory_than_five():
    driver, held = Driver(), []
    driver.settle()
    for minutes in (5, 25):
        driver.play(60 * minutes, hz=4)
        held.append(held_by(driver.room)[0])
    assert driver.room.tick >= 30 * 3600
    assert held[1] < 1.2 * held[0]  # Only the log of launches grows.


def test_nothing_runs_out_of_sight():
    driver = three_petals()
    driver.send("sight", names=[])
    driver.play(1)
    assert not driver.awake
    driver.send("sight", names=["stage"])
    driver.frame(60)
    assert driver.room.tick == 0


@pytest.mark.parametrize(
    ("device", "moved", "slung"), [("mouse", 7, 0), ("mouse", 9, 1), ("touch", 12, 0), ("touch", 16, 1)]
)
@pytest.mark.parametrize("size", [(390, 844), (2560, 1440)])
def test_the_tap_threshold_is_in_css_pixels(device, moved, slung, size):
    driver = Driver.empty_sky(size=size)
    driver.drag(0.3 * min(size), 0, moved, 0, device)
    x, y, _, vy = driver.room.repainter.painting.commands[0].flight
    assert (x, y) == (270, 0)
    assert (vy == 0) == slung


def test_taps_share_a_direction_that_can_be_reversed():
    driver = three_petals()
    driver.send("reverse")
    driver.tap(200, 200)
    flights = [command.flight for command in driver.room.repainter.painting.commands]
    assert [np.sign(x * vy - y * vx) for x, y, vx, vy in flights] == [1, 1, 1, -1]


def test_the_keyboard_and_two_taps_sling_as_a_drag_does():
    driver = Driver.empty_sky()
    driver.drag(285, 0, 0, -45)
    driver.send("key", key="ArrowRight")
    for _ in range(3):
        driver.send("key", key="ArrowDown", shift=True)
    driver.send("key", key="Enter")
    driver.send("two_taps", value=True)
    driver.tap(285, 0)
    driver.tap(285, 45)
    assert [command.flight for command in driver.room.repainter.painting.commands] == [(285, 0, 0, 67.5)] * 3


@pytest.mark.parametrize("interruption", ["reset", "cancel"])
def test_an_interrupted_drag_launches_nothing(interruption):
    driver = Driver.empty_sky()
    driver.pointer("down", 200, 0, "touch")
    driver.pointer("move", 200, 80, "touch")
    driver.send("reset") if interruption == "reset" else driver.pointer("cancel", 200, 80, "touch")
    driver.pointer("up", 200, 80, "touch")
    assert driver.studio.planets == 0


def test_clear_takes_the_ink_and_leaves_the_orbits():
    driver = three_petals()
    driver.play(2)
    digest = driver.room.digest()
    driver.send("clear")
    driver.frame(0)
    assert (driver.light, driver.room.digest()) == (0, digest)


def test_the_overture_launches_petals_until_the_visitor_takes_over():
    driver = Driver()
    driver.settle()
    assert driver.room.tick >= 6 * 60
    driver.play(25, hz=10)
    idle = driver.room.repainter.painting.commands
    assert len(idle) >= 2
    assert all(hypot(*command.flight[2:]) < 160 for command in idle)
    assert not driver.works()
    driver.tap(200, 0)
    driver.play(25, hz=10)
    assert len(driver.room.repainter.painting.commands) == 1


def test_the_engine_takes_over_from_the_recording_at_the_same_tick():
    straight = Driver()
    straight.settle()
    straight.play(10, hz=10)
    handed = Driver(shown=straight.room.tick)
    while handed.room.repainter.busy:
        handed.frame(0)
    assert handed.room.digest() == straight.room.digest()
    assert handed.light == pytest.approx(straight.light, rel=0.01)


def test_reduced_motion_is_a_longer_still_even_when_it_comes_live():
    driver = Driver()
    driver.settle()
    ahead = driver.room.tick
    driver.send("calm", value=True)
    driver.settle()
    assert driver.room.tick > ahead
    assert not driver.awake
    driver.tap(200, 0)
    driver.play(30, hz=10)
    assert len(driver.room.repainter.painting.commands) == 1
    assert next(op for op in driver.ops if op[0] == "develop")[1]["grain"] == 0


def test_undo_redo_and_scrubbing_match_a_straight_replay():
    driver = three_petals()
    driver.play(3)
    midway = driver.room.digest()
    driver.play(2)
    driver.send("pause")
    without, light = driver.room.digest(), driver.light
    driver.tap(100, 100)
    driver.send("pause")
    with_launch = driver.room.digest()
    driver.send("clear")
    for event, details, digest in [
        ("undo", {}, with_launch),
        ("undo", {}, without),
        ("redo", {}, with_launch),
        ("undo", {}, without),
        ("scrub", {"value": "180"}, midway),
        ("scrub", {"value": "300"}, without),
        ("undo", {}, midway),
        ("undo", {}, without),
        ("redo", {}, midway),
        ("redo", {}, without),
    ]:
        driver.send(event, **details)
        driver.settle()
        assert driver.room.digest() == digest == replayed(driver.room.repainter.painting)
    assert driver.light == pytest.approx(light, rel=0.01)


def test_painting_on_from_a_scrub_loses_nothing():
    driver = three_petals()
    driver.play(3)
    driver.tap(100, 100)
    driver.send("scrub", value="60")
    driver.tap(-200, 0)
    driver.settle()
    logs = [link.decode(work["text"], link.FILE).commands for work in driver.works().values()]
    assert sorted(log[-1].tick for log in logs) == [60, 180]
    driver.send("undo")
    assert driver.room.repainter.live.commands[-1].tick == 180


def test_a_long_painting_answers_a_scrub_at_once_with_a_coarse_picture():
    driver = three_petals()
    for _ in range(10):
        driver.send("fast_forward")
    driver.settle()
    driver.send("scrub", value="35000")
    driver.frame()
    assert driver.room.tick == 35000
    assert driver.ops[0][1]["detail"] < 1
    assert "develop" in [op[0] for op in driver.ops]
    coarse = driver.light
    assert driver.settle() > 2
    assert driver.light == pytest.approx(coarse, rel=0.05)


def test_ambient_drifts_through_seeds_and_leaves_the_visitors_work_on_the_shelf():
    driver = three_petals()
    driver.send("ambient", value="on")
    seeds = set()
    for _ in range(4):
        driver.play(25, hz=5)
        seeds.add(driver.view["seed"])
    assert len(seeds) == 4
    assert [len(link.decode(work["text"], link.FILE).commands) for work in driver.works().values()] == [3]


def random_action(driver, rng):
    x, y = rng.uniform(-450, 450), rng.uniform(-450, 450)
    name, slider = rng.choice(list(RANGES)), rng.choice(list(STYLE_RANGES))
    actions = [
        (30, lambda: driver.frame(rng.uniform(0, 0.1))),
        (8, lambda: driver.tap(x, y)),
        (2, lambda: driver.tap(0, 0)),
        (5, lambda: driver.drag(x, y, rng.uniform(-900, 900), rng.uniform(-90, 90))),
        (3, lambda: driver.pointer(rng.choice(["down", "move", "up", "cancel"]), x, y, "touch", rng.below(3))),
        (3, lambda: driver.send("key", key=rng.choice(["ArrowUp", "ArrowLeft", "Enter", "Escape"]), shift=x > 0)),
        (8, lambda: driver.send(rng.choice(["pause", "fade", "clear", "undo", "redo", "reverse", "copy_link"]))),
        (2, lambda: driver.send(rng.choice(["collisions", "warp", "show_frame", "two_taps", "calm"]), value=x > 0)),
        (1, lambda: driver.send("pen", value=rng.choice(["ribbon", "brush", "ring", "petal"] * 6 + ["comet"]))),
        (1, lambda: driver.send("symmetry", value=str(1 + rng.below(3)))),
        (2, lambda: driver.send("stroke", name=slider, value=str(rng.choice((1, 2, 3, STYLE_RANGES[slider][0]))))),
        (1, lambda: driver.send("choose_stroke", value=rng.choice(["-1", "-1", "1"]))),
        (1, lambda: driver.send(rng.choice(["remove_stroke", "remove_stroke", "replay"]))),
        (1, lambda: driver.send("scrub", value=str(rng.below(driver.room.repainter.length + 9)))),
        (1, lambda: driver.send("look", name="palette", value=rng.choice(list(PALETTES)))),
        (1, lambda: driver.send("look", name=name, value=str(rng.choice(RANGES[name])))),
        (1, lambda: driver.send("resize", surface="stage", width=abs(x) + 200, height=abs(y) + 200, ratio=2)),
    ]
    rng.choice([action for weight, action in actions for _ in range(weight)])()


def test_ten_thousand_random_actions_replay_to_the_same_digest():
    driver, rng, kinds = Driver(), Rng(8), set()
    for _ in range(25):
        for _ in range(400):
            random_action(driver, rng)
        driver.settle()
        assert np.isfinite([driver.studio.table[name] for name in ("x", "y", "vx", "vy")]).all()
        painting = painting_at(driver.link().partition("#")[2])
        playback, ink = Playback(painting), segment_buffer_for(TOLERANCE)
        playback.run_to(painting.end, ink)
        assert playback.studio.digest() == driver.room.digest()
        assert driver.light == pytest.approx(load_of(ink.take().segments), rel=0.01, abs=1)
        kinds |= {command.kind for command in painting.commands}
        driver.send(rng.choice(["reset", "reset", "surprise"]))
    assert kinds >= set(Kind) - {Kind.REMIX, Kind.LIFT, Kind.COMET, Kind.COMETS}
    assert not driver.problems


@pytest.mark.parametrize("frames", [0, 3])
def test_pausing_a_composition_as_it_arrives_finishes_it_at_once(frames):
    driver, patient = Driver("seed=dahlia"), Driver("seed=dahlia", calm=True)
    driver.play(frames / 60)
    driver.send("pause")
    patient.settle()
    assert driver.room.digest() == patient.room.digest()
    driver.settle()
    assert driver.light == pytest.approx(patient.light, rel=0.01)
