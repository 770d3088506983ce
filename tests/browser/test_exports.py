import io
import threading
from xml.etree import ElementTree

import av
import numpy as np
import pytest
import vpype
from PIL import Image
from playwright.sync_api import expect

from browser.studio_steps import difference, expose, ground, inked, rosette, scroll_to, state
from harness import PATIENCE_S, pixels

TITLE = '<b> & "=1+1" é 🪐'
# An older iPhone gives up on a larger canvas.
CANVAS_LIMIT = b"""for (const side of ["width", "height"]) {
  const { get, set } = Object.getOwnPropertyDescriptor(OffscreenCanvas.prototype, side);
  Object.defineProperty(OffscreenCanvas.prototype, side, { get, set(value) {
    set.call(this, value);
    if (side === "height" && this.width * this.height > 4096 ** 2) throw new Error("canvas too large");
  } });
};"""
SWITCHES = {"Caption": True, "3 mm bleed": False, "Transparent ground": False}
WATCH_FONTS = b"""{ const { load } = FontFace.prototype;
  FontFace.prototype.load = function () { self.askedForFonts = true; return load.call(this) } }"""
SHARE_SHEET = "navigator.canShare = () => true; navigator.share = async (data) => { window.shared = data }"


@pytest.fixture(scope="module")
def painted(shared_visit):
    """For tests that only export it."""
    return rosette(shared_visit)


def choose(tab, size, *switches, zoom="100", title="", **typed):
    """Set the whole sheet. The switches that are named go the other way from usual."""
    scroll_to(tab, "poster")
    tab.page.get_by_label("Poster size").select_option(size)
    tab.page.locator(".more").evaluate("details => { details.open = true }")
    tab.page.get_by_label("Zoom").fill(zoom)
    for label, usual in SWITCHES.items():
        tab.page.get_by_label(label).set_checked(usual != (label in switches))
    for label, text in {"title": title, **typed}.items():
        tab.page.get_by_label(label.title()).last.fill(text)
        tab.page.keyboard.press("Tab")


def exported(tab):
    return Image.open(io.BytesIO(tab.download("Export poster")[1]))


def test_a2_is_tiled_without_seams_and_matches_the_preview(visit, site):
    site.faults["assets/paint-"] = lambda script: CANVAS_LIMIT + script
    tab = rosette(visit)
    digest = tab.python("app.digest()")
    choose(tab, "a2")
    picture = tab.page.get_by_alt_text("A preview of the poster")
    expect(picture).to_have_js_property("naturalWidth", 778)
    preview = Image.open(
        io.BytesIO(bytes(picture.evaluate("async image => [...await (await fetch(image.src)).bytes()]")))
    )
    poster = exported(tab)
    assert poster.size == (4961, 7016)
    assert poster.info["dpi"] == pytest.approx((300, 300), abs=0.01)
    assert poster.info["srgb"] == 0
    assert difference(pixels(poster.resize((194, 275), Image.BOX)), pixels(preview.resize((194, 275), Image.BOX))) < 1.2
    assert tab.python("app.digest()") == digest

    # Tiles meet on these lines. In the glow, away from any stroke, a seam would be a step between neighbours.
    light = np.asarray(poster).astype(np.int16)
    for before, after in [
        light[2047:2049],
        light[4095:4097],
        *(light[:, x - 1 : x + 1].swapaxes(0, 1) for x in (1761, 3200)),
    ]:
        glow = (before.max(axis=1) < 60) & (np.abs(before - ground()).max(axis=1) > 2)
        assert glow.sum() > 200
        assert np.percentile(np.abs(after - before)[glow], 95) <= 2


def test_a_png_reopens_its_painting_unless_the_link_is_left_out(visit, revisit, tmp_path):
    tab = rosette(visit, script=SHARE_SHEET)
    (tmp_path / "with.png").write_bytes(tab.download("Export poster")[1])
    expect(tab.page.get_by_alt_text("The exported poster")).to_have_js_property("naturalWidth", 1600)
    tab.press("Share…")
    link = tab.copied_link()
    assert tab.page.evaluate("[shared.files[0].type, Object.keys(shared)]") == ["image/png", ["files"]]
    assert Image.open(tmp_path / "with.png").text["chromatic-orbits"] == link
    tab.page.get_by_label("Put its link in the").uncheck()
    (tmp_path / "without.png").write_bytes(tab.download("Export poster")[1])

    other = revisit("#seed=", reduced_motion="reduce")
    other.page.set_input_files("input[type=file]", tmp_path / "without.png")
    expect(other.page.get_by_role("alert")).to_contain_text("carries no painting")
    drop = """bytes => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([Uint8Array.from(bytes, (c) => c.charCodeAt(0))], "poster.png"));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
    }"""
    other.page.evaluate(drop, (tmp_path / "with.png").read_bytes().decode("latin-1"))
    other.until(f"app.digest() == {tab.python('app.digest()')!r}")


def test_own_size_bleed_crop_and_a_transparent_ground(painted):
    tab = painted
    choose(tab, "own", "Caption", **{"width in": " 1,000 px", "height in": "600"})
    whole = pixels(exported(tab))
    assert whole.shape == (600, 1000, 3)
    choose(tab, "own", "Caption", "Transparent ground")
    clear = exported(tab)
    assert clear.getpixel((5, 5))[3] == 0
    over_ground = Image.alpha_composite(Image.new("RGBA", clear.size, (*ground().tolist(), 255)), clear)
    assert difference(pixels(over_ground), whole) < 2.5
    choose(tab, "own", "Caption", "3 mm bleed")
    assert difference(pixels(exported(tab))[35:-35, 35:-35], whole) < 0.3
    tab.page.get_by_label("Zoom").fill("200")
    assert inked(pixels(exported(tab))[:20]).any()
    for typed, message in (("wide", "type a whole number"), ("90000", "from 200 to 12000")):
        choose(tab, "own", **{"width in": typed})
        expect(tab.page.get_by_role("alert")).to_contain_text(message)
    tab.press("Dismiss")


def test_symmetry_and_own_colours_reach_the_poster(revisit):
    tab = rosette(revisit, 3)
    tab.press("Refine")
    tab.page.get_by_label("Repeat all").fill("4")
    tab.page.get_by_label("Ground", exact=True).fill("#ffffff")
    tab.settle()
    ink = tab.stage(overlay=False)[:, 150:750]
    assert ink[0, 0].tolist() == [255, 255, 255]
    assert difference(ink, 255) > 2 > 10 * difference(np.rot90(ink), ink)
    choose(tab, "square", "Caption")
    poster = pixels(exported(tab).reduce(5))
    assert difference(poster, 255) > 2 > 5 * difference(np.rot90(poster), poster)


def test_the_typeface_is_right_the_first_time_though_it_comes_late(visit, site, painted):
    released = threading.Event()
    site.faults["fraunces"] = lambda font: released.wait(PATIENCE_S) and font
    site.faults["assets/paint-"] = lambda script: WATCH_FONTS + script
    late = rosette(visit)
    with late.page.expect_download() as pending:
        late.press("Export poster")
        late.until(lambda: late.painter_worker().evaluate("self.askedForFonts"))
        late.pass_frames(10)
        released.set()
    first = pixels(pending.value.path().read_bytes())[1760:1920, :700]
    assert inked(first).sum() > 2000
    choose(painted, "poster")
    assert difference(first, pixels(exported(painted))[1760:1920, :700]) == 0


def test_vpype_reads_the_svg_with_its_layers_and_page(painted, tmp_path):
    tab = painted
    choose(tab, "a4", title=TITLE)
    name, svg = tab.download("SVG")
    (tmp_path / name).write_bytes(svg)
    document = vpype.read_multilayer_svg(str(tmp_path / name), 0.1)
    assert document.page_size == pytest.approx(vpype.convert_page_size("a4"), abs=0.01)
    assert {number: len(layer) for number, layer in document.layers.items()} == {1: 1, 2: 1}
    assert [layer.property("vp_color").as_hex()[:7] for layer in document.layers.values()] == ["#ffb347", "#ff5d6c"]
    assert ElementTree.fromstring(svg).find("{*}title").text == TITLE


def test_the_video_is_frame_exact_and_ends_on_the_painting(revisit):
    tab = rosette(revisit, 1.5)
    choose(tab, "own", "Caption", **{"width in": "321", "height in": "320"})
    name, video = tab.download("Video")
    with av.open(io.BytesIO(video)) as container:
        frames = list(container.decode(video=0))
    assert name == "chromatic-orbits-vespers.mp4"
    assert [frame.time for frame in frames] == pytest.approx([k / 30 for k in range(45 + 60)], abs=1e-3)
    amounts = [inked(pixels(frames[k].to_image())).sum() for k in (0, 20, 44)]
    assert amounts[0] < amounts[1] - 100 < amounts[2] - 200
    assert difference(pixels(frames[-1].to_image()), pixels(exported(tab))[:, :320]) < 4


def test_a_browser_that_cannot_encode_video_says_so(visit, site):
    site.faults["assets/paint-"] = lambda script: b"delete self.VideoEncoder;" + script
    tab = visit("#seed=", reduced_motion="reduce")
    tab.press("Video")
    expect(tab.page.get_by_role("alert")).to_contain_text("cannot encode video")
    expect(tab.button("Video")).to_be_enabled()


def test_a_long_export_shows_progress_and_can_be_cancelled(painted):
    tab = painted
    choose(tab, "18x24")
    tab.press("Export poster")
    tab.until(lambda: tab.page.get_by_label("Exporting").evaluate("bar => bar.value") > 0.02)
    tab.press("Cancel")
    choose(tab, "poster")
    assert exported(tab).size == (1600, 2000)


def test_the_posters_frame_shows_on_the_stage_and_drifting_still_exports(revisit):
    tab = rosette(revisit)
    tab.press("Refine")
    bare = tab.stage()
    tab.page.get_by_label("Show the poster’s frame").check()
    expose(tab, 0)
    assert (np.abs(tab.stage() - bare).max(axis=2) > 40).sum() > 1500
    tab.press("Drift full screen")
    tab.until(lambda: state(tab).seed)
    expect(tab.button("Clear")).to_be_hidden()
    tab.press("Stop drifting")
    scroll_to(tab, "poster")
    assert pixels(exported(tab))[120:1600, 120:1480].max(axis=2).mean() > 28
