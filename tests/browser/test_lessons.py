import re
from base64 import b64encode
from html import escape

import numpy as np
import pytest
from playwright.sync_api import expect

from browser.test_access import AXE, NARROW, RUN_AXE, overflows, violations
from chromatic_orbits.lessons.catalogue import built_in
from chromatic_orbits.links.lesson import Lesson, Step, encode
from harness import Site, pixels
from sitebuild.paths import NODE_MODULES

MARKUP = '<img src=x onerror="document.title=1"><b>bold</b> &amp;'
# What a browser does to a frame that may not use storage.
BLOCK_STORAGE = """
const refuse = { get() { throw new DOMException("Access is denied.", "SecurityError") } };
for (const name of ["indexedDB", "localStorage", "sessionStorage", "caches"]) Object.defineProperty(self, name, refuse);
Object.defineProperty(navigator, "serviceWorker", refuse);
"""
READ_QR_CODE = (
    "([rgba, width, height]) => jsQR(Uint8ClampedArray.from(atob(rgba), (c) => c.charCodeAt(0)), width, height)?.data"
)


@pytest.fixture
def course(tmp_path):
    """Another origin."""
    served = Site(tmp_path)
    yield served
    served.stop()


def test_a_pupil_works_through_a_lesson_in_a_small_frame_with_storage_blocked(visit, site, course):
    scene = built_in("kepler").steps[0].scene
    steps = (
        Step(scene, MARKUP, MARKUP, f"A circle\n{MARKUP}", MARKUP, 1),
        Step(scene, "", "How long?", "", "Soon.", 10, ("drag", "zoom")),
    )
    address = f"{site.url}embed/#{encode(Lesson(MARKUP, steps))}"
    (course.folder / "index.html").write_text(
        f'<!doctype html><link rel="icon" href="data:,"><p style="height:2000px"></p>'
        f'<iframe src="{escape(address)}" width="320" height="240" style="border:0" '
        'sandbox="allow-scripts allow-same-origin allow-forms allow-popups"></iframe><p style="height:2000px">'
    )
    page = visit(course.url, wait=False, script=BLOCK_STORAGE).page
    page.wait_for_load_state()
    (frame,) = page.main_frame.child_frames
    assert frame.evaluate("typeof orbits") == "object"
    assert not [name for name, _ in site.served if name.startswith("runtime/")]

    page.evaluate("scrollTo(0, 1900)")
    frame.wait_for_selector("html[data-engine=ready]", state="attached")
    expect(frame.get_by_text(MARKUP, exact=True).locator("visible=true")).to_have_count(4)
    expect(frame.get_by_role("button", name="Play")).to_be_hidden()
    frame.evaluate(AXE)
    assert frame.evaluate(RUN_AXE, "html") == []
    frame.get_by_role("button", name=MARKUP).click()
    expect(frame.locator(".answer")).to_contain_text(MARKUP)
    assert frame.evaluate("orbits.python('app.system.t / app.session.run.scene.pace')") == pytest.approx(1, abs=0.01)
    assert frame.locator(".lesson :is(img, b)").count() == 0
    assert frame.evaluate(RUN_AXE, "html") == []

    frame.get_by_role("button", name="Next step").click()
    frame.get_by_label("Your prediction").fill(MARKUP)
    page.keyboard.press("Enter")
    frame.get_by_role("button", name="Show the answer").click()
    expect(frame.locator(".answer")).to_contain_text("Soon.")
    expect(frame.get_by_role("alert")).to_be_hidden()
    full_room = frame.get_by_role("link", name="Open in Chromatic Orbits").evaluate("link => link.href")
    assert full_room == address.replace("/embed/", "/lessons/")
    assert page.evaluate("[scrollY, history.length]") == [1900, 2]

    sky = frame.get_by_role("application").bounding_box()
    middle = {"x": sky["x"] + sky["width"] / 3, "y": sky["y"] + sky["height"] / 2}
    page.mouse.move(**middle)
    page.mouse.wheel(0, 20)
    page.wait_for_function("scrollY == 1920")
    devtools = page.context.new_cdp_session(page)
    devtools.send("Emulation.setTouchEmulationEnabled", {"enabled": True})
    for step, phase in enumerate(["touchStart", *["touchMove"] * 6]):
        devtools.send(
            "Input.dispatchTouchEvent", {"type": phase, "touchPoints": [middle | {"y": middle["y"] - 15 * step}]}
        )
    page.wait_for_function("scrollY > 1950")


def test_a_teacher_writes_a_lesson_shows_its_code_and_prints_it(visit):
    tab = visit("sandbox/#scene=binary-star", reduced_motion="reduce")
    page = tab.page
    tab.press("Lesson")
    page.get_by_label("Lesson title").fill("Two stars")
    tab.press("Add step")
    page.get_by_label("Text", exact=True).click()  # Keys do not wait for it, and a space would add another step.
    page.keyboard.type("Look closely.")
    for field in ("Question", "Answer"):
        page.get_by_label(field, exact=True).fill(MARKUP)
    expect(tab.button(f"1. {MARKUP}")).to_be_visible()
    assert violations(tab, "#panel-lesson") == []
    tab.button("Embed").dispatch_event("click")
    page.get_by_role("dialog").get_by_label("Speed").check()
    expect(page.get_by_label("HTML to paste")).to_have_value(re.compile("controls=pause,restart,speed"))
    assert violations(tab, "#embed") == []
    tab.press("Copy HTML")
    tab.until(lambda: "restart,speed" in page.evaluate("navigator.clipboard.readText()"))

    link = page.get_by_role("link", name="Try, print or embed").get_attribute("href")
    page.goto(link)
    tab.ready()
    expect(page.locator(".lesson-card")).to_contain_text("Look closely.")
    tab.press("Show link")
    code = page.get_by_role("img", name="A QR code of the link")
    page.wait_for_function("image => image.naturalWidth", arg=code.element_handle())
    rgb = pixels(code.screenshot())
    rgba = np.dstack([rgb, np.full(rgb.shape[:2], 255)]).astype(np.uint8)
    page.evaluate((NODE_MODULES / "jsqr" / "dist" / "jsQR.js").read_text())
    assert page.evaluate(READ_QR_CODE, [b64encode(rgba).decode(), *rgba.shape[1::-1]]) == link
    assert violations(tab, "#qr") == []
    page.keyboard.press("Escape")

    assert violations(tab) == []
    page.locator(".bar").get_by_label("Projector").check()
    expect(page.locator("body")).to_have_attribute("data-theme", "light")
    page.set_viewport_size(NARROW["viewport"])
    assert violations(tab) == []
    assert not overflows(tab)

    page.evaluate("void (print = () => (document.title = 'Printed'))")
    tab.press("Print worksheet")
    expect(page).to_have_title("Printed")
    page.emulate_media(media="print")
    expect(page.locator(".exhibit")).to_be_hidden()
    expect(page.locator(".answer-page").get_by_text(MARKUP, exact=True)).to_have_count(2)
    assert page.locator(".worksheet img").evaluate_all("all => all.map((each) => each.naturalWidth > 0)") == [True] * 2
    assert len(re.findall(rb"/Type /Page\b", page.pdf())) == 2
