"""The sandbox as a class sees it: on phones, under a finger, and on a projector."""

import pytest
from playwright.sync_api import expect

from browser.sandbox_steps import field, on_screen, sandbox, sky
from browser.test_access import overflows, violations

LAPTOP = {"width": 1024, "height": 640}


@pytest.fixture(scope="module")
def tab(shared_visit):
    return sandbox(shared_visit, "date=2027-08-02")


@pytest.mark.parametrize(("width", "height"), [(390, 844), (360, 740), (844, 390)])
def test_the_sky_has_three_quarters_of_a_phone_and_the_engine_keeps_to_measure(tab, width, height):
    tab.page.set_viewport_size({"width": width, "height": height})
    box = tab.page.locator(".pad").bounding_box()
    assert box["width"] * box["height"] >= 0.75 * width * height
    assert not overflows(tab)
    for name in ("Play", "Undo", "Reset", "Tools", "Measure"):
        expect(tab.button(name)).to_be_in_viewport(ratio=1)
    expect(tab.page.get_by_text("Energy drift")).to_be_hidden()


def test_a_planet_is_dragged_and_weighed_and_each_is_one_undo(tab):
    tab.page.set_viewport_size(LAPTOP)
    tab.settle()
    before, mouse = tab.python("app.digest()"), tab.page.mouse
    x, y = on_screen(tab, *tab.python("m = app.system['Mars']; app.session.projection.place(m.x, m.y, m.z)"))
    mouse.move(x, y)
    mouse.down()
    mouse.move(x + 30, y - 20, steps=2)
    mouse.up()
    moved = tab.python("app.digest()")
    tab.press("Bodies")
    slider = field(tab, "Slide the mass")
    slider.hover()
    box = slider.bounding_box()
    for last in (0.5, 0.7):  # The first time it is brought back, for which a browser sends no change.
        mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        mouse.down()
        for part in (0.8, last):
            mouse.move(box["x"] + part * box["width"], box["y"] + box["height"] / 2)
        mouse.up()
        assert not tab.python("app.session.held")
    assert len({before, moved, tab.python("app.digest()")}) == 3
    for digest in (moved, before):
        tab.press("Undo")
        assert tab.python("app.digest()") == digest
    tab.press("Bodies")


def test_the_projector_is_light_and_passes_axe(tab):
    tab.page.set_viewport_size(LAPTOP)
    tab.press("View")
    field(tab, "Projector").check()
    tab.settle()
    assert sky(tab).mean() > 235
    assert violations(tab) == []
    for panel in ("Bodies", "Measure", "Setup", "Lesson"):
        tab.press(panel)
        tab.settle()
        assert violations(tab, ".panel:not([hidden])") == []
