"""What other devices are known to do, played in Chromium. docs/browsers.md says what cannot be."""

import pytest
from playwright.sync_api import expect

from browser.painter_steps import LOSE_CONTEXT, RESTORE_CONTEXT, before_painter, watched_painter
from browser.studio_steps import difference, inked, rosette, scroll_to
from harness import held_timers, pixels

# A graphics card with Metal's extension, whose limits a test can set. It notes how each shape's flat values are taken.
SMALL_CARD = """const gl = WebGL2RenderingContext.prototype;
const { getExtension, getParameter, checkFramebufferStatus, texImage2D, drawElements } = gl;
Object.assign(self, { longestSide: 4096, mostPixels: Infinity, conventions: new Set() });
let [width, height] = [0, 0];
gl.getParameter = function (name) {
  return name === this.MAX_TEXTURE_SIZE ? longestSide : getParameter.call(this, name);
};
gl.texImage2D = function (...details) {
  [width, height] = details.slice(3);
  if (Math.max(width, height) > longestSide) throw new Error("texture too large");
  texImage2D.apply(this, details);
};
gl.checkFramebufferStatus = function (target) {
  return width * height > mostPixels ? this.FRAMEBUFFER_UNSUPPORTED : checkFramebufferStatus.call(this, target);
};
gl.getExtension = function (name) {
  if (name !== "WEBGL_provoking_vertex") return getExtension.call(this, name);
  return { FIRST_VERTEX_CONVENTION_WEBGL: "first", provokingVertexWEBGL: (chosen) => { this.convention = chosen } };
};
gl.drawElements = function (...details) { conventions.add(this.convention); drawElements.apply(this, details) };"""
NO_FLOAT_TARGETS = "WebGL2RenderingContext.prototype.checkFramebufferStatus = () => 0x8cdd;"
PHONE_SERVICES = """navigator.canShare = () => true;
window.locks = [];
navigator.wakeLock.request = async (kind) => {
  const lock = { kind, released: false, release: async () => { lock.released = true } };
  locks.push(lock);
  return lock;
};
window.setHidden = (hidden) => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  if (hidden) for (const lock of locks) lock.release();
  document.dispatchEvent(new Event("visibilitychange"));
};"""


def ink_of(tab):
    return tab.stage(overlay=False)


def test_a_lost_context_gets_its_painting_back_even_if_it_is_never_restored(visit, site):
    before_painter(site, held_timers(2000, 6000))
    tab = rosette(visit)
    before, painter = ink_of(tab), watched_painter(tab)
    assert inked(before).sum() > 3000
    painter.evaluate(LOSE_CONTEXT)
    painter.evaluate(RESTORE_CONTEXT)
    tab.settle()
    assert difference(ink_of(tab), before) < 0.1
    assert painter.evaluate("runHeldTimers()") == 0

    painter.evaluate(LOSE_CONTEXT)
    with tab.page.expect_worker():
        assert painter.evaluate("runHeldTimers()") == 1
    tab.settle()
    assert difference(ink_of(tab), before) < 0.1
    assert inked(pixels(tab.download("Export poster")[1])[120:1600]).sum() > 5000


def test_a_small_graphics_card_paints_with_fewer_pixels_and_refuses_a_print_that_it_cannot_hold(visit, site):
    before_painter(site, SMALL_CARD + "longestSide = 800;")
    tab = rosette(visit)
    painter, before = watched_painter(tab), ink_of(tab)
    assert (painter.evaluate("drawnWith.canvas.width"), inked(before).sum() > 3000) == (800, True)
    assert painter.evaluate("[...conventions]") == ["first"]

    painter.evaluate("mostPixels = 200_000")
    for width in (880, 900):
        tab.resize(width, 600)
        tab.settle()
    assert 50_000 < painter.evaluate("drawnWith.canvas.width * drawnWith.canvas.height") <= 200_000
    assert inked(ink_of(tab))[before.max(axis=2) > 150].mean() > 0.99
    assert ink_of(tab).mean() == pytest.approx(before.mean(), rel=0.05)
    tab.button("Export poster").dispatch_event("click")
    expect(tab.page.get_by_role("alert")).to_contain_text("Choose a smaller size")


def test_a_card_that_offers_float_targets_but_cannot_draw_to_them_paints_plain_strokes(visit, site):
    before_painter(site, NO_FLOAT_TARGETS + "WebGL2RenderingContext.prototype.drawElements = () => {};")
    assert inked(ink_of(rosette(visit))).sum() > 3000


@pytest.fixture(scope="module")
def phone(shared_visit):
    return rosette(shared_visit, 1, script=PHONE_SERVICES, viewport={"width": 480, "height": 600})


def test_share_is_offered_only_for_a_file_that_chromium_would_take(phone):
    scroll_to(phone, "poster")
    phone.download("SVG")
    for size, offered in ((50 * 2**20 + 1, False), (50 * 2**20, True)):
        phone.page.evaluate(
            "size => { Object.defineProperty(File.prototype, 'size', { value: size, configurable: true }) }", size
        )
        phone.download("SVG")
        expect(phone.button("Share…")).to_be_visible(visible=offered)


def test_the_screen_stays_on_while_drifting_and_only_then(phone):
    def held():
        return phone.page.evaluate("locks.filter((lock) => !lock.released).map((lock) => lock.kind)")

    scroll_to(phone, "top")
    phone.press("Refine")
    assert held() == []
    phone.press("Drift full screen")
    phone.until(held)
    phone.page.evaluate("setHidden(true); setHidden(false)")
    assert held() == ["screen"]
    phone.press("Stop drifting")
    phone.until(lambda: not held())
    phone.page.evaluate("setHidden(true); setHidden(false)")
    assert held() == []
