import numpy as np
import pytest
from playwright.sync_api import expect

from browser.studio_steps import inked, rosette, scroll_to
from harness import DESKTOP, pixels
from sitebuild.paths import NODE_MODULES

AXE = (NODE_MODULES / "axe-core" / "axe.min.js").read_text()
RUN_AXE = """async part => {
  await Promise.allSettled(document.getAnimations().map(async (each) => each.finish()));  // Mid-fade, text is faint.
  return (await axe.run(part, { resultTypes: ["violations"], rules: { "target-size": { enabled: true } } })).violations;
}"""
NARROW = {"viewport": {"width": 320, "height": 568}}
ZOOMED = {"viewport": {"width": 720, "height": 450}}  # 1440×900 at 200%.


def violations(tab, within="html"):
    if not tab.page.evaluate("Boolean(window.axe)"):
        tab.page.evaluate(AXE)
    return [
        (each["id"], [(node["html"][:90], node["failureSummary"]) for node in each["nodes"]])
        for each in tab.page.evaluate(RUN_AXE, within)
    ]


def overflows(tab):
    return tab.page.evaluate("document.documentElement.scrollWidth > innerWidth")


@pytest.fixture(scope="module")
def studio(shared_visit):
    tab = rosette(shared_visit, 1)
    for name in ("Fade", "Clear", "Delft"):
        tab.press(name)
    tab.page.get_by_text("Crop, bleed and more").click()
    return tab


@pytest.mark.parametrize("screen", [DESKTOP, NARROW, ZOOMED], ids=["desktop", "narrow", "zoomed"])
def test_the_studio_and_its_panels_pass_axe(studio, screen):
    tab = studio
    tab.page.set_viewport_size(screen["viewport"])
    scroll_to(tab, "top")
    tab.press("Refine")
    tab.settle()
    assert violations(tab) == []
    tab.press("Close")
    scroll_to(tab, "mine")
    expect(tab.page.locator(".saved .card")).to_have_count(1)
    tab.page.get_by_role("button", name="Paint it").dispatch_event("click")
    expect(tab.page.get_by_role("alert")).to_be_visible()
    assert violations(tab) == []
    assert not overflows(tab)
    for dialog in ("link", "too-large"):
        tab.effect("offer", dialog, "Some text")
        expect(tab.page.locator(f"#{dialog}")).to_be_visible()
        assert violations(tab, f"#{dialog}") == []
        tab.page.keyboard.press("Escape")
    tab.press("Dismiss")


def test_the_guide_runs_its_figures_and_passes_axe(visit):
    tab = visit("guide/", reduced_motion="reduce", **NARROW)
    assert "def kick_and_drift" in tab.page.locator("#steps code").inner_text()
    for figure in tab.page.locator("figure.live").all():
        figure.scroll_into_view_if_needed()
        expect(figure.locator("output")).not_to_be_empty()
        before = figure.locator("output").inner_text()
        figure.get_by_role("slider").press("End")
        expect(figure.locator("output")).not_to_have_text(before)
        tab.until(lambda figure=figure: inked(pixels(figure.locator(".window").screenshot())).sum() > 300)
    assert violations(tab) == []
    assert not overflows(tab)


def test_the_guides_headline_keeps_its_crossbars_on_a_coarse_screen(visit, site):
    site.faults["assets/main-"] = lambda _: b""
    tab = visit("guide/", wait=False, **DESKTOP)
    tab.page.wait_for_load_state()
    tab.page.evaluate("document.fonts.ready")
    first_line = pixels(tab.page.locator("h1").screenshot())[:100, :, 1]
    ink = (first_line - first_line.min()) / np.ptp(first_line)
    left_stem = (ink.sum(axis=0) > 50).argmax()
    assert ink[35:65, left_stem + 22].sum() > 1.8, "the thickness of the H's crossbar, in pixels"
