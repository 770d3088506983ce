import io

import av
import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from browser.sandbox_steps import (
    dust_places,
    enter,
    field,
    on_screen,
    open_file,
    place_of,
    run_for,
    sandbox,
    sky,
    state,
)
from browser.studio_steps import inked, scroll_to
from browser.test_access import NARROW, ZOOMED, overflows, violations
from chromatic_orbits.hosts.cli import main
from chromatic_orbits.scenes.files import read_scene
from harness import PHONE, SMALL, pixels
from sandbox_driver import require_released_view
from specimens import ORBITS, expected_motion, motion, orbit
from unit.sandbox.test_saving import FROZEN, opened


def test_every_published_orbit_opened_on_the_page_ends_where_it_should(revisit):
    tab = sandbox(revisit)
    tab.press("Setup")
    for name, path in ORBITS.items():
        open_file(tab, path.name, path.read_bytes())
        expect(tab.page.get_by_role("heading", level=1)).to_have_text(name)
        enter(tab, "Go to time", repr(orbit(name)["t_end"]))
        tab.until(f"app.system.t == {orbit(name)['t_end']!r}")
        ended = np.array(tab.python("[app.system.x, app.system.y, app.system.vx, app.system.vy]"))
        assert np.abs(ended - expected_motion(orbit(name))).max() < 1e-7, name
    assert (motion(read_scene(tab.download("Save scene")[1])) == ended).all()


def test_the_mouse_launches_selects_zooms_and_pans(visit):
    tab = sandbox(visit, "scene=inner-planets", device_scale_factor=1.25)
    mouse, start = tab.page.mouse, on_screen(tab, -300, 0)
    tab.settle()
    before = inked(sky(tab)).sum()
    mouse.move(*start)
    mouse.down()
    mouse.move(*on_screen(tab, -300, 110), steps=3)
    tab.until(lambda: inked(sky(tab)).sum() > before + 500)  # The arrow and the dashed path.
    mouse.up()
    tab.until("len(app.system) == 6")
    assert place_of(tab, 5) == pytest.approx(start, abs=1)
    assert tab.python("app.system.elements(5).e") < 0.03

    mouse.click(*place_of(tab, "Venus"))
    expect(field(tab, "Name")).to_have_value("Venus")
    expect(tab.page.locator("#panel-bodies")).to_contain_text("Bound to Sun")
    tab.press("Close")
    expect(tab.page.locator("#panel-bodies")).to_be_hidden()
    tab.settle()
    venus, span = place_of(tab, "Venus"), state(tab).span
    mouse.move(*venus)
    mouse.wheel(0, -300)
    tab.until(lambda: state(tab).span < 0.8 * span)
    assert place_of(tab, "Venus") == pytest.approx(venus, abs=1.5)
    for button, shift in (("right", 40), ("middle", 80)):
        mouse.down(button=button)
        mouse.move(venus[0] + shift, venus[1], steps=2)
        mouse.up(button=button)
        tab.until(lambda shift=shift: abs(place_of(tab, "Venus")[0] - venus[0] - shift) < 2)
    assert (tab.python("len(app.system)"), tab.page.evaluate("scrollY")) == (6, 0)
    tab.settle()
    bar = tab.page.locator(".scale-bar")
    length = float(bar.inner_text().split()[0])
    shorter_side = tab.page.locator(".pad").bounding_box()["height"]
    assert bar.bounding_box()["width"] == pytest.approx(length / state(tab).span * shorter_side, abs=1)


def test_fingers_launch_pinch_and_select_without_scrolling(visit):
    tab = sandbox(visit, "scene=inner-planets", **PHONE)
    session = tab.page.context.new_cdp_session(tab.page)

    def touch(*frames):
        for index, points in enumerate([*frames, []]):
            kind = "touchStart" if not index else "touchMove" if points else "touchEnd"
            spots = [dict(zip("xy", on_screen(tab, *point), strict=True), id=k) for k, point in enumerate(points)]
            session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": spots})

    touch([(-300, 100)], [(-300, 0)], [(-300, -100)])
    tab.until("len(app.system) == 6")
    assert tab.python("app.system.vy[5]") > 0
    span = state(tab).span
    touch([(-100, 0), (100, 0)], [(-150, 20), (150, 20)], [(-200, 60), (200, 60)])
    tab.until(lambda: abs(state(tab).span / span - 0.5) < 0.01)
    tab.until(lambda: place_of(tab, "Sun") == pytest.approx(on_screen(tab, 0, 60), abs=2))
    tab.page.touchscreen.tap(*place_of(tab, "Mercury"))
    expect(field(tab, "Name")).to_have_value("Mercury")
    assert (tab.python("len(app.system)"), tab.page.evaluate("scrollY")) == (6, 0)


def test_every_key_works_on_the_sky_and_none_elsewhere(revisit):
    tab = sandbox(revisit, "scene=inner-planets")
    keys = tab.page.keyboard
    field(tab, "Mass to launch").press("s")
    field(tab, "Mass to launch").press("Backspace")
    tab.page.locator(".pad").focus()
    assert tab.python("app.tick") == 0
    start = tab.python("app.digest()")
    for key, outcome in {
        "s": lambda now: now.tick > 0,
        "n": lambda now: now.selected == 0,
        "N": lambda now: now.selected == 1,
        "f": lambda now: now.follow == [1],
        "c": lambda now: now.follow == [-1],
        "Delete": lambda now: now.bodies == 4,
        "Control+z": lambda now: now.bodies == 5,
        "p": lambda now: now.tool == "pan",
        "a": lambda now: now.tool == "add",
        "+": lambda now: now.span < 400,
        "-": lambda now: now.span > 400,
        "ArrowRight": lambda now: now.x > 0,
        "Enter": lambda now: now.bodies == 6,
        "0": lambda now: now.x == 0 and now.span < 400,
        "r": lambda now: now.digest == start,
        "Space": lambda now: now.tick > 0,
    }.items():
        assert not outcome(state(tab)), key
        keys.press(key)
        tab.until(lambda outcome=outcome: outcome(state(tab)))
    expect(tab.button("Pause")).to_be_visible()
    expect(tab.page.locator("#summary")).to_have_text("Inner planets: 5 bodies. Mercury is selected. Playing.")
    keys.press("?")
    expect(tab.page.get_by_role("dialog", name="How to play")).to_be_visible()


def test_a_large_autosave_comes_back_after_a_reload(visit):
    tab = sandbox(visit, "scene=yarn")
    rows = "".join(f"1,{k % 100},{k // 100},0,0\n" for k in range(5000))
    table = {"name": "grid.csv", "mimeType": "text/csv", "buffer": f"m,x,y,vx,vy\n{rows}".encode()}
    tab.page.get_by_label("Open a scene or a table").set_input_files(table)
    tab.page.get_by_role("dialog").get_by_role("button", name="Open").click()
    tab.until("len(app.system) == 5000")
    tab.settle()
    digest = tab.python("app.digest()")
    tab.reload()
    assert tab.python("[len(app.system), app.digest()]") == [5000, digest]


def test_a_still_shows_while_python_loads_but_never_for_a_link_or_an_autosave(visit, site):
    tab = sandbox(visit, wait=False)
    held = []
    tab.page.route("**/python-wasm-*", lambda route: held.append(route))
    tab.page.reload()
    expect(tab.page.locator("html")).to_have_class("inked")
    tab.until(lambda: held and inked(sky(tab)).sum() > 2000)
    still = inked(sky(tab))
    assert tab.page.locator("html").get_attribute("data-engine") == "loading"
    tab.page.unroute_all()
    tab.ready()
    tab.settle()
    assert (still & inked(sky(tab))).sum() > 0.5 * still.sum()  # Which part of each orbit is bright goes by the date.
    tab.page.evaluate("location.hash = 'date=2000-01-01'")
    tab.until(lambda: (still & inked(sky(tab))).sum() > 0.9 * still.sum())
    field(tab, "Scene").select_option("yarn")
    expect(tab.page.get_by_role("heading", level=1)).to_have_text("Yarn")
    tab.settle()
    for fragment in ("", "#scene=paper"):
        other = visit(f"{site.url}sandbox/{fragment}", beside=tab)
        assert not other.page.evaluate(
            "performance.getEntriesByType('resource').some((each) => /recording-sandbox/.test(each.name))"
        )
        other.page.close()


def test_frozen_links_open_and_a_damaged_one_says_so(visit):
    tab = sandbox(visit, FROZEN["lesson"]["fragment"][:-5])
    expect(tab.page.get_by_role("alert")).to_contain_text("This link is damaged")
    for name, sample in FROZEN.items():
        tab.page.evaluate("fragment => { location.hash = fragment }", sample["fragment"])
        expect(tab.page.get_by_role("heading", level=1)).to_have_text(sample["view"]["title"])
        tab.until(lambda: not state(tab).arriving)
        tab.settle()
        require_released_view({"clock": tab.page.locator(".clock").inner_text()}, {"clock": sample["view"]["clock"]})
        assert tab.python("app.digest()") == opened(sample["fragment"]).room.digest(), name


def test_a_long_exposure_exports_in_each_format_and_its_poster_reopens_it(revisit, tmp_path):
    tab = sandbox(revisit, "scene=moth-1", viewport={"width": 840, "height": 540})
    tab.press("Long exposure")
    tab.until(lambda: state(tab).exposing)
    run_for(tab, 0.4)
    digest, link = tab.python("app.digest()"), tab.copied_link()
    scroll_to(tab, "poster")
    assert main(["plot", link, "-o", str(tmp_path / "plot.svg")]) == 0
    assert tab.download("SVG")[1] == (tmp_path / "plot.svg").read_bytes()
    tab.page.get_by_label("Poster size").select_option("own")
    for side in ("Width", "Height"):
        enter(tab, f"{side} in pixels", "400")
    name, poster = tab.download("Export poster")
    assert (name, Image.open(io.BytesIO(poster)).size) == ("chromatic-orbits-moth.png", (400, 400))
    assert inked(pixels(poster))[30:300, 30:370].sum() > 100
    with av.open(io.BytesIO(tab.download("Video")[1])) as video:
        frames = [inked(frame.to_ndarray(format="rgb24").astype(int)).sum() for frame in video.decode(video=0)]
    assert (len(frames), frames[-1] > frames[0]) == (12 + 60, True)

    field(tab, "Scene").select_option("paper")
    tab.page.evaluate(
        """bytes => {
          const dataTransfer = new DataTransfer();
          dataTransfer.items.add(new File([new Uint8Array(bytes)], "poster.png"));
          document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
        }""",
        list(poster),
    )
    tab.until(lambda: (now := state(tab)).digest == digest and now.exposing)
    scroll_to(tab, "mine")
    expect(tab.page.locator(".saved img[src]").first).to_be_visible()


@pytest.mark.parametrize("webgl", [True, False], ids=["webgl", "plain"])
def test_a_crowd_is_drawn_where_it_is_and_pause_answers(visit, revisit, site, webgl):
    if not webgl:
        site.faults["paint-"] = lambda script: script.replace(b'"EXT_color_buffer_float"', b'"none"')
    tab = sandbox(revisit if webgl else visit, "scene=galaxies", viewport={"width": 840, "height": 540})
    tab.press("Play")
    tab.until("app.tick > 3")
    tab.press("Pause")
    expect(tab.button("Play")).to_be_visible()
    tab.settle()
    x, y = on_screen(tab, *dust_places(tab, every=50))
    tab.until(lambda: inked(sky(tab))[y.astype(int), x.astype(int)].mean() > 0.75)
    assert inked(sky(tab)).mean() < 0.1


@pytest.mark.parametrize("screen", [SMALL, NARROW, ZOOMED], ids=["wide", "narrow", "zoomed"])
def test_the_page_and_every_panel_pass_axe(revisit, screen):
    tab = sandbox(revisit, "scene=paper" if screen is ZOOMED else "scene=sun-earth-moon", **screen)
    tab.page.locator(".pad").press("n")
    tab.page.locator(".pad").press("n")
    for name in ("Inspect", "Add by numbers", "View", "Measure", "Setup", "Spray", "Help"):
        if name == "Spray":
            tab.press("Setup")  # A phone hides the tools behind an open panel, and behind a button.
            if screen is not SMALL:
                tab.press("Tools")
        tab.press(name)
        tab.settle()
        tab.page.evaluate("scrollTo(0, 0)")
        assert (name, violations(tab, "html" if name == "Spray" else "#top, #help")) == (name, [])
        assert not overflows(tab)
