import numpy as np
import pytest
from playwright.sync_api import expect

from browser.painter_steps import watched_painter
from browser.studio_steps import (
    difference,
    empty_sky,
    expose,
    ground,
    inked,
    leave_unattended,
    lift_pens,
    on_screen,
    paint_rosette,
    play,
    rosette,
    scroll_to,
    set_playing,
    state,
    tap,
)
from harness import PHONE, RUN_FRAMES, pixels

TINY = {"viewport": {"width": 480, "height": 480}}


def test_tap_drag_collide_fade_and_export(revisit):
    tab = empty_sky(revisit)
    tap(tab, 270, 0)
    expose(tab, 9)
    ring = inked(tab.stage(overlay=False))
    distance = np.hypot(*(np.argwhere(ring) - (300, 450)).T) * 1.5
    assert ring.sum() > 1500
    assert 160 < np.percentile(distance, 2) < np.percentile(distance, 98) < 430

    tab.press("Reset")
    for side in (-1, 1):
        tab.page.mouse.move(*on_screen(tab, side * 120, -250))
        tab.page.mouse.down()
        tab.settle()
        bare = tab.stage()
        tab.page.mouse.move(*on_screen(tab, side * 270, -250), steps=3)
        tab.settle()
        assert (np.abs(tab.stage() - bare).max(axis=2) > 60)[200:].sum() > 30, "the dotted preview"
        tab.page.mouse.up()
    expose(tab, 1.3)
    assert (state(tab).planets, state(tab).bodies > 16) == (0, True)
    assert inked(tab.stage(overlay=False))[150:].sum() > 200, "the sparks paint"

    name, poster = tab.download("Export poster")
    poster = pixels(poster)
    assert (name, poster.shape) == ("chromatic-orbits-vespers.png", (2000, 1600, 3))
    assert inked(poster[120:700, 120:1480]).sum() > 2000
    assert inked(poster[1780:1900, 100:500]).sum() > 2000, "the title"

    tab.press("Fade")
    expose(tab, 30)
    assert np.abs(tab.stage(overlay=False) - ground()).max() <= 1
    assert np.abs(pixels(tab.download("Export poster")[1])[120:600, 120:1480] - ground()).max() <= 1


def without_float_blend(site):
    """As on an iPhone, which takes the half-float path."""
    patch = b"{const gl = WebGL2RenderingContext.prototype, plain = gl.getExtension; gl.getExtension = "
    patch += b"function (name) { return name === 'EXT_float_blend' ? null : plain.call(this, name) }}"
    site.faults["assets/paint-"] = lambda script: patch + script


def test_half_floats_paint_a_long_exposure_as_float32_does_and_fade_to_the_ground(visit, revisit, site):
    wide = rosette(revisit, 1200).stage(overlay=False)
    without_float_blend(site)
    tab = rosette(visit, 1200)
    assert 0 < difference(tab.stage(overlay=False), wide) < 0.5

    tab.resize(400, 400)
    tab.press("Reset")
    for point in ((330, 0), (-90, 130)):
        tap(tab, *point)
    expose(tab, 40)
    lift_pens(tab)
    tab.press("Fade")
    play(tab, 30, each_frame=3)
    assert inked(tab.stage(overlay=False)).any()
    play(tab, 810, each_frame=15)  # The longest frames, to spare the wait.
    assert np.abs(tab.stage(overlay=False) - ground()).max() <= 1


def test_a_palette_recolours_the_whole_painting_without_a_replay(revisit):
    tab = rosette(revisit)
    before, live = tab.stage(overlay=False), state(tab).playback
    tab.press("Glacier")
    tab.settle()
    after, strokes = tab.stage(overlay=False), before.max(axis=2) > 150
    assert (before[strokes, 0] > before[strokes, 2]).all()
    assert (after[strokes, 2] > after[strokes, 0]).all()
    assert after[0, 0].tolist() == ground("glacier").tolist()
    assert state(tab).playback == live


def test_a_stroke_painted_frame_by_frame_has_no_beads(revisit):
    tab = empty_sky(revisit)
    tab.page.get_by_role("application").press("Enter")
    play(tab, 130, each_frame=2)
    light = (tab.stage(overlay=False) - ground()).sum(axis=2)
    across = light[325:380].sum(axis=1)  # Where the stroke runs nearly upright, each row holds the same ink.
    assert across.min() > 500
    assert np.abs(np.diff(across)).max() < 0.06 * across.mean()


@pytest.fixture(scope="module")
def one_phone(shared_visit):
    return empty_sky(shared_visit, **PHONE)


@pytest.fixture
def phone(one_phone):
    """With an empty sky."""
    scroll_to(one_phone, "top")
    one_phone.press("Reset")
    one_phone.press("Ring")
    one_phone.settle()
    return one_phone


def test_turning_the_phone_and_back_gives_the_same_picture(phone):
    tab = paint_rosette(phone)
    upright, digest = tab.stage(), tab.python("app.digest()")
    tab.resize(844, 390)
    tab.settle()
    assert difference(tab.stage(overlay=False)[:, 227:617], upright[227:617]) < 2
    tab.resize(**PHONE["viewport"])
    tab.settle()
    assert difference(tab.stage(), upright) < 0.1
    assert tab.python("app.digest()") == digest


def test_a_new_pixel_ratio_stays_sharp_and_a_planet_lands_under_the_finger(visit):
    tab = empty_sky(visit, device_scale_factor=2, viewport={"width": 600, "height": 600})
    painter = watched_painter(tab)
    assert painter.evaluate("drawnWith.canvas.width") == 1200
    metrics = {"width": 600, "height": 600, "deviceScaleFactor": 1.25, "mobile": False}
    devtools = tab.page.context.new_cdp_session(tab.page)
    devtools.send("Emulation.setDeviceMetricsOverride", {**metrics, "width": 640})
    tab.until(lambda: painter.evaluate("drawnWith.canvas.width") == 800)
    tab.page.mouse.click(500, 220)
    assert state(tab).flights[-1][:2] == [270, -120]


def test_thirty_minutes_unattended_keep_colour_and_structure(revisit):
    tab = revisit("#seed=")
    leave_unattended(tab, 30)
    disc = tab.stage(overlay=False)[130:470, 280:620]
    brightest = disc.max(axis=2)
    assert (disc.min(axis=2) > 235).mean() < 0.01
    assert np.median((brightest - disc.min(axis=2)) / brightest) > 0.3
    assert np.abs(np.diff(brightest)).mean() > 8


def test_memory_is_flat_over_20000_frames(visit):
    tab = empty_sky(visit)
    tap(tab, 270, 0)
    painter = watched_painter(tab)
    engine = tab.engine_worker()
    tab.press("Fade")
    tab.python("import gc, sys, pyodide_js")
    set_playing(tab, True)
    held = "gc.collect(); [sys.getallocatedblocks(), pyodide_js._module.HEAP8.length, app.tick]"
    engine.evaluate(RUN_FRAMES, 1000)
    before = tab.python(held)
    engine.evaluate(RUN_FRAMES, 20_000)
    after = tab.python(held)
    assert after[2] - before[2] >= 19_999
    assert after[0] - before[0] < 300
    assert after[1] == before[1]

    set_playing(tab, False)
    expose(tab, 60)  # Long enough for Fade to fold once, which compiles that program.
    objects = painter.evaluate("held")
    for width in (700, 800, 900):
        tab.resize(width, 600)
        expose(tab, 20)
    assert painter.evaluate("held") == objects


def test_time_stops_out_of_sight_and_the_nav_arrives(revisit):
    tab = revisit(**TINY)
    masthead = tab.page.locator(".masthead")
    for scrolled, position in ((0.5, "absolute"), (0.6, "fixed")):
        tab.page.evaluate("part => scrollTo(0, part * innerHeight)", scrolled)
        expect(masthead).to_have_css("position", position)
    scroll_to(tab, "gallery")
    tab.until(lambda: not state(tab).in_sight)
    stopped = tab.python("app.tick")
    tab.pass_frames(20)
    assert tab.python("app.tick") == stopped
    scroll_to(tab, "top")
    tab.until(f"app.tick > {stopped}")
    changed = "document.dispatchEvent(new Event('visibilitychange'))"
    tab.page.evaluate("Object.defineProperty(document, 'hidden', {value: true, configurable: true});" + changed)
    tab.until(tab.at_rest)
    tab.page.evaluate("delete document.hidden;" + changed)


def test_a_finger_flings_in_any_direction_and_can_still_scroll(phone):
    tab = phone
    devtools = tab.page.context.new_cdp_session(tab.page)

    def swipe(x, y, down):
        for step, phase in enumerate(["touchStart", *["touchMove"] * 6]):
            devtools.send(
                "Input.dispatchTouchEvent", {"type": phase, "touchPoints": [{"x": x, "y": y + down * step / 6}]}
            )
        devtools.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    swipe(300, 450, -90)
    swipe(90, 400, 90)
    tab.until(lambda: state(tab).planets == 2)
    assert [np.sign(vy) for *_, vy in state(tab).flights] == [1, -1]
    assert tab.page.evaluate("scrollY") == 0
    swipe(20, 800, -200)
    tab.until(lambda: tab.page.evaluate("scrollY") > 50)
    assert state(tab).planets == 2


def test_a_second_finger_on_reset_ends_a_drag_with_no_launch(phone):
    tab = paint_rosette(phone, 1)
    devtools, box = tab.page.context.new_cdp_session(tab.page), tab.button("Reset").bounding_box()
    start, held = {"id": 1, "x": 300, "y": 450}, {"id": 1, "x": 300, "y": 360}
    reset = {"id": 2, "x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
    touches = [("Start", [start]), ("Move", [held]), ("Start", [held, reset]), ("End", [reset]), ("End", [])]
    for phase, points in touches:
        devtools.send("Input.dispatchTouchEvent", {"type": f"touch{phase}", "touchPoints": points})
        tab.pass_frames(3)
    assert (state(tab).planets, state(tab).commands) == (0, 0)


def test_a_keyboard_can_aim_launch_and_undo(revisit):
    tab = empty_sky(revisit)
    tab.page.get_by_role("application").focus()
    for key in ("ArrowUp", "Shift+ArrowDown", "Shift+ArrowDown", "Enter"):
        tab.page.keyboard.press(key)
    assert state(tab).flights == [[270, -15, 0, 45]]
    tab.page.keyboard.press("Control+z")
    tab.until(lambda: not state(tab).commands)


def test_the_stage_lives_unless_motion_is_reduced(revisit):
    tab = revisit("#seed=", **TINY)
    tab.press("Ring")
    tab.page.get_by_role("application").press("Enter")
    lift_pens(tab)
    tab.press("Refine")
    tab.page.get_by_label("Warp backdrop").check()
    tab.press("Close")
    for motion in ("no-preference", "reduce"):
        tab.page.emulate_media(reduced_motion=motion)
        tab.until(f"app.tick > {tab.python('app.tick') + 10}")
        tab.until(lambda: state(tab).starlight == 1)
        tab.pass_frames(4)
        first, tick = tab.stage()[:70], tab.python("app.tick")
        tab.until(f"app.tick > {tick + 20}")
        tab.pass_frames(4)
        assert (difference(tab.stage()[:70], first) > 0.02) == (motion == "no-preference")


def test_without_webgl_it_still_paints(visit, site):
    blind = b"const plain = OffscreenCanvas.prototype.getContext; OffscreenCanvas.prototype.getContext = "
    # WebKitGTK, which has no WebGL in workers, crashes now and then if their 2D canvases are textures.
    blind += b"function (kind, wish) { return wish?.willReadFrequently ? plain.call(this, kind, wish) : null };"
    site.faults["assets/paint-"] = lambda script: b"{" + blind + b"}" + script
    tab = rosette(visit)
    assert inked(tab.stage(overlay=False)).sum() > 3000
    assert inked(pixels(tab.download("Export poster")[1])[120:600, 120:1480]).sum() > 5000
    tab.press("Fade")
    expose(tab, 10)
    assert inked(tab.stage(overlay=False)).sum() < 1500


def test_an_engine_that_is_killed_or_aborts_comes_back_with_the_work(visit):
    tab = rosette(visit, 1)
    tab.press("Clear")
    digest = tab.python("app.digest()")
    for die in (
        lambda: tab.engine_worker().evaluate("void setTimeout(close)"),
        lambda: tab.page.evaluate("void orbits.python('__import__(\"os\").abort()').catch(() => {})"),
    ):
        with tab.page.expect_worker():
            die()
        tab.ready()
        expect(tab.page.get_by_text("Your painting has arrived")).to_be_visible()
        tab.until(f"app.digest() == {digest!r}")
    tab.errors.clear()
