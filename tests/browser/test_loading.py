import json
import lzma
import threading

import numpy as np
import pytest
from playwright.sync_api import expect

from browser.studio_steps import difference, ground, inked, on_screen, rosette, state, tap
from chromatic_orbits.base.packet import pack
from chromatic_orbits.drawing.palettes import PALETTES
from chromatic_orbits.studio import link
from chromatic_orbits.studio.painting import Painting
from driver import unpack
from harness import PATIENCE_S, held_timers
from sitebuild.paths import DIST
from sitebuild.runtime.packs import files_under
from sitebuild.site.previews import gallery_pieces
from sitebuild.site.release import Release

TINY = {"viewport": {"width": 450, "height": 450}}
# The test tells the time, until it deletes `nowMs`.
OWN_CLOCK = """window.nowMs = 1;
const plain = requestAnimationFrame;
window.requestAnimationFrame = (task) => plain((real) => task(window.nowMs ?? real));"""
WASM = "python-wasm"
ENGINE_SCRIPT = next(DIST.glob("assets/engine-*.js")).name
UPDATE = """async () => {
  const { installing } = await (await navigator.serviceWorker.ready).update();
  while (!/activated|redundant/.test(installing.state)) await new Promise((go) => (installing.onstatechange = go));
  return installing.state;
}"""
CACHED = "caches.open('chromatic-orbits:/some-repo/').then(each => each.keys()).then(keys => keys.map(key => key.url))"


def hold(site, name):
    """Keep a file back until the event that this returns is set."""
    released = threading.Event()
    site.faults[name] = lambda content: released.wait(PATIENCE_S) and content
    return released


def never_stall(site):
    """A download is given up only once the test runs the engine's held timers."""
    site.faults[ENGINE_SCRIPT] = lambda script: held_timers(10_000, 20_000).encode() + script


def held_visit(visit, site, address="", **options):
    """A page whose engine waits for the event that comes with it."""
    released = hold(site, WASM)
    never_stall(site)
    return visit(address, wait=False, **options), released


def test_the_overture_moves_before_python_and_a_tap_waits_for_it(visit, site):
    tab, released = held_visit(visit, site, script=OWN_CLOCK, **TINY)
    tab.until(lambda: tab.mark("first-ink"))
    first = inked(tab.stage()).sum()
    for _ in range(30):  # To the end of the recording.
        tab.page.evaluate("nowMs += 500")
        tab.quiet()
    assert inked(tab.stage()).sum() > max(17_000, first)
    tap(tab, 300, -120)
    expect(tab.page.locator(".gesture")).to_be_visible()
    assert 0 < tab.page.get_by_role("progressbar").first.evaluate("bar => bar.value") < 1
    tab.page.locator(".gesture").evaluate("each => each.remove()")
    recorded = tab.stage(overlay=False)
    tab.press("Pause")
    tab.page.evaluate("delete window.nowMs")
    released.set()
    tab.ready()
    tab.settle()
    assert state(tab).flights[-1][:2] == [300, -120]
    tab.press("Undo")
    tab.settle()
    assert tab.python("app.tick") > 30 * 60
    assert difference(tab.stage(overlay=False), recorded) < 2


def test_a_link_shows_its_palette_and_gestures_made_meanwhile_are_seen_and_kept(visit, site):
    def paint(tab):
        tab.press("Brush")
        tab.page.mouse.move(*on_screen(tab, 300, 0))
        tab.page.mouse.down()
        tab.page.mouse.move(*on_screen(tab, 150, 120), steps=5)
        tab.page.mouse.up()

    fragment = link.encode(Painting(look={"palette": "riso"}), link.LINK)
    tab, released = held_visit(visit, site, f"#{fragment}", reduced_motion="reduce", **TINY)
    expect(tab.page.get_by_text("A painting is arriving…")).to_be_visible()
    expect(tab.page.locator(".link-preview")).to_be_visible()
    tab.until(lambda: tab.page.locator("#progress").evaluate("bar => bar.value") > 0.1)
    before = tab.stage()
    shown = {tuple(colour) for colour in np.unique(before.reshape(-1, 3), axis=0)}
    assert before[0, 0].tolist() == ground("riso").tolist()
    assert all(tuple(bytes.fromhex(ink[1:])) in shown for ink in PALETTES["riso"].inks)
    paint(tab)
    tab.press("Pause")
    x, y = map(round, on_screen(tab, 225, 60))
    assert np.abs(tab.stage() - before)[y - 1 : y + 2, x].max() > 100
    tab.resize(600, 500)
    released.set()
    tab.ready()
    expect(tab.page.locator(".gesture, .link-preview")).to_have_count(0)
    strokes = "[[each.kind, *each.quanta] for each in app.repainter.painting.commands if each.kind.name != 'BRUSH']"
    kept = tab.python(strokes)
    assert len(kept) >= 3
    tab.resize(**TINY["viewport"])
    tab.press("Reset")
    paint(tab)
    tab.press("Pause")
    assert tab.python(strokes) == kept

    tab.settle()
    tab.reload()
    expect(tab.page.get_by_text("Your painting has arrived")).to_be_visible()
    assert not [name for name, _ in site.served if "recording" in name]


def test_a_gallery_piece_shows_before_python_just_where_it_is_then_painted(visit, site):
    tab, released = held_visit(visit, site, "#piece=conch", reduced_motion="reduce", **TINY)
    tab.until(lambda: tab.mark("first-ink"))
    picture = tab.stage()
    released.set()
    tab.ready()
    expect(tab.page.locator(".link-preview")).to_have_count(0)
    tab.settle()
    coarse = [each.reshape(50, 9, 50, 9, 3).mean(axis=(1, 3)).ravel() for each in (picture, tab.stage())]
    assert np.corrcoef(*coarse)[0, 1] > 0.95
    assert tab.copied_link().endswith(gallery_pieces()["conch"]["links"][1])


def test_a_failed_load_says_why_and_retry_works(visit, site):
    site.decodes = False

    def fails_with(cause):
        expect(tab.page.get_by_role("alert")).to_contain_text(cause)
        expect(tab.page.locator("html")).to_have_attribute("data-engine", "failed")

    def retry(faults):
        site.faults = faults
        with tab.page.expect_navigation():
            tab.press("Retry")

    never_stall(site)
    site.faults["pyodide.asm.js"] = lambda _: None
    tab = visit("#seed=", wait=False, reduced_motion="reduce", **TINY)
    fails_with("pyodide.asm.js")
    del site.faults["pyodide.asm.js"]
    released = hold(site, WASM)
    retry(site.faults)
    tab.until(lambda: any(worker.evaluate("self.runHeldTimers?.()") for worker in tab.page.workers))
    fails_with("stopped arriving")
    released.set()
    for name, fault, cause in [
        (WASM, lambda _: None, "404"),
        (WASM, lambda content: content[:100_000], "cut short"),
        ("python-stdlib", lambda content: content[:9000] + bytes(9) + content[9009:], "damaged"),
        ("python-numpy", lambda _: None, "python-numpy"),
    ]:
        retry({name: fault})
        fails_with(cause)
    retry({})
    tab.ready()
    assert tab.python("1 + 1") == 2
    tab.errors.clear()


def test_the_csp_covers_the_page_and_the_worker(revisit, site):
    tab = revisit("#seed=", reduced_motion="reduce")
    for place in (tab.page, *tab.page.workers):
        fetching = "url => fetch(url, {mode: 'no-cors'}).then(() => 'fetched', () => 'refused')"
        assert place.evaluate(fetching, site.url + "licences.txt") == "refused"
    assert not site.served
    tab.quiet()
    tab.errors.clear()


def next_release(folder, name):
    """The same site with a changed script and changed Python, as the builder would write it."""
    release = Release()
    release.files = files_under(DIST)
    worker = release.files.pop("service-worker.js").partition(b"\n")[2].decode()
    script, engine = (next(DIST.glob(f"assets/engine-*.{kind}")) for kind in ("js", "xz"))
    release.add(f"assets/engine-{name}.js", f"self.release = '{name}';".encode() + script.read_bytes())
    header, files = unpack(lzma.decompress(engine.read_bytes()))
    new = lzma.compress(pack({"paths": [*header["paths"], "/release/name"]}, [*files, name.encode()]), preset=0)
    release.add(f"assets/engine-{name}.xz", new)
    renamed = {f": {engine.stat().st_size},": f": {len(new)},", "<html ": f"<html data-release={name} "}
    for old in (script, engine):
        del release.files[f"assets/{old.name}"]
        renamed[old.name] = f"engine-{name}{old.suffix}"
    for page in [path for path in release.files if path.endswith("index.html")]:
        for before, after in renamed.items():
            release.files[page] = release.files[page].replace(before.encode(), after.encode())
    release.add("service-worker.js", f"self.__RELEASE_FILES={json.dumps(release.offline_list())};\n{worker}")
    release.write(folder / name)
    return folder / name


def test_a_new_release_arrives_whole_keeps_the_work_and_leaves_an_open_tab_its_own(visit, site, tmp_path):
    def kept():
        return {url.rpartition("/")[2] for url in tab.page.evaluate(CACHED)}

    tab = rosette(visit, 1, offline=True)
    tab.press("Clear")
    digest = tab.python("app.digest()")
    expect(tab.page.get_by_text("it works offline")).to_be_visible()
    site.folder = next_release(tmp_path, "B")
    site.served.clear()
    tab.page.reload()
    tab.page.wait_for_selector("html[data-release=B][data-engine=ready]", state="attached")
    tab.settle()
    assert tab.worker_with("self.release === 'B'")
    assert tab.python("open('/release/name').read()") == "B"
    assert tab.python("app.digest()") == digest
    assert not [name for name, _ in site.served if name.startswith("runtime/")]

    tab.page.keyboard.press("Shift")  # A page that has been touched is not reloaded unasked.
    site.folder = next_release(tmp_path, "C")
    site.faults["lab/index.html"] = lambda _: (DIST / "lab/index.html").read_bytes()
    assert tab.page.evaluate(UPDATE) == "redundant"
    site.faults.clear()
    assert tab.page.evaluate(UPDATE) == "activated"
    expect(tab.button("A new version is ready. Reload")).to_be_visible()

    tab.page.context.new_cdp_session(tab.page).send("Network.clearBrowserCache")
    with tab.page.expect_worker():
        tab.engine_worker().evaluate("void setTimeout(close)")
    tab.until(f"app.digest() == {digest!r}")
    assert {ENGINE_SCRIPT, "engine-B.js", "engine-C.js"} & kept() == {"engine-B.js", "engine-C.js"}


@pytest.mark.parametrize(
    "script",
    [
        "IDBObjectStore.prototype.put = () => { throw new DOMException('full', 'QuotaExceededError') }",
        "Object.defineProperty(window, 'indexedDB', { get() { throw new DOMException('no', 'SecurityError') } })",
    ],
    ids=["full", "blocked"],
)
def test_without_storage_it_plays_and_says_that_it_cannot_save(visit, script):
    tab = visit("#seed=", script=script, reduced_motion="reduce", **TINY)
    tap(tab, 300, 0)
    expect(tab.page.get_by_role("alert")).to_contain_text("cannot save")
    tab.until(f"app.tick > {tab.python('app.tick') + 10}")


def test_a_browser_too_old_gets_a_sentence_and_the_gallery(visit):
    tab = visit(script="delete window.OffscreenCanvas", wait=False)
    expect(tab.page.get_by_role("alert")).to_contain_text("too old")
    picture = tab.page.locator("#gallery img").first
    picture.scroll_into_view_if_needed()
    expect(picture).to_have_js_property("naturalWidth", 720)
