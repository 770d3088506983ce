"""The first screen's controls, real gestures, and the SVG beside the PNG."""

import io
import json
from itertools import combinations
from pathlib import Path

import numpy as np
from PIL import Image
from scipy.ndimage import gaussian_filter

from browser.studio_steps import OPEN_PAUSED, difference, inked, on_screen
from chromatic_orbits.hosts.jobs import file_from
from chromatic_orbits.printing import svg
from chromatic_orbits.printing.layout import Layout
from chromatic_orbits.printing.sheet import Sheet, Size
from chromatic_orbits.studio.artwork import artwork_of
from driver import Driver
from harness import pixels
from sitebuild.site.pictures import FRAGMENTS, paint

BOXES = """() => [...document.querySelectorAll(".bench :is(button, a, select)")].map((each) => {
  const { left, top, right, bottom } = each.getBoundingClientRect();
  return [each.ariaLabel ?? each.textContent, left, top, right, bottom];
})"""
SIDE = 320
FROZEN = Path(__file__).parents[1] / "frozen" / "brushwork.json"


def test_no_control_on_the_first_screen_covers_another_or_leaves_it(browser, site):
    page = browser.new_page(java_script_enabled=False)
    page.goto(site.url)
    for width, height in [(320, 568), (390, 844), (667, 375), (740, 600), (900, 560), (900, 670), (1440, 900)]:
        page.set_viewport_size({"width": width, "height": height})
        boxes = page.evaluate(BOXES)
        for name, left, top, right, bottom in boxes:
            assert 0 <= left <= right - 24 <= width - 24, (width, name)
            assert 0 <= top <= bottom - 24 <= height - 24, (width, name)
        for (first, *a), (second, *b) in combinations(boxes, 2):
            overlap = min(a[2], b[2]) - max(a[0], b[0]), min(a[3], b[3]) - max(a[1], b[1])
            assert min(overlap) < 0.5, (width, first, second)
    page.close()


def test_a_brush_stroke_is_painted_changed_and_removed_and_frozen_links_open(revisit):
    tab = revisit("#seed=", reduced_motion="reduce")
    tab.press("Brush")
    tab.page.get_by_role("combobox", name="Symmetry").select_option("4")
    tab.page.mouse.move(*on_screen(tab, 380, 0))
    tab.page.mouse.down()
    tab.page.mouse.move(*on_screen(tab, 150, 120), steps=6)
    tab.page.mouse.up()
    tab.until("app.repainter.finished")
    tab.settle()
    ink = tab.stage(overlay=False)[:, 150:750]
    assert inked(ink).mean() > 0.1
    assert difference(np.rot90(ink), ink) < 1
    tab.press("Refine")
    tab.page.get_by_role("slider", name="Symmetry").fill("3")
    tab.settle()
    ink = tab.stage(overlay=False)[:, 150:750]
    assert difference(np.rot90(ink), ink) > 5
    tab.press("Remove this stroke")
    tab.settle()
    assert not inked(tab.stage(overlay=False)).any()

    tab.resize(320, 320)
    for fragment, sample in json.loads(FROZEN.read_text(encoding="utf-8"))["links"].items():
        tab.python(f"fragment = {fragment!r}; {OPEN_PAUSED}")
        tab.wake()
        tab.settle()
        assert tab.python("app.digest()") == sample["digest"]


def test_every_gallery_piece_has_one_picture_in_svg_and_png_after_a_minute(revisit, browser):
    tab, viewer = revisit("#seed=", reduced_motion="reduce"), browser.new_page(viewport={"width": SIDE, "height": SIDE})
    for name, fragment in FRAGMENTS.items():
        driver = Driver(fragment)
        driver.play(60, hz=4)
        png = pixels(paint(tab.page, driver.link().partition("#")[2], SIDE, SIDE))
        sheet = Sheet(Size("", SIDE, SIDE, dpi=96), caption=False)
        text = file_from(svg.export(Layout(artwork_of(driver.room.repainter.painting), sheet))).decode()
        viewer.set_content(f'<body style="margin: 0; overflow: hidden">{text.partition("?>")[2]}')
        lines = pixels(Image.open(io.BytesIO(viewer.screenshot())))
        assert difference(lines[0], png[0]) < 1, name
        first, second = (gaussian_filter(np.abs(each - png[0, 0]).astype(float), (1, 1, 0)) for each in (png, lines))
        assert np.corrcoef(first.ravel(), second.ravel())[0, 1] > 0.9, name
        assert 0.5 < second.mean() / first.mean() < 1.3, name  # It has no glow.
    viewer.close()
