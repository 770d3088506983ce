import json
import lzma
import re
import threading
from collections import Counter

import pytest
from playwright.sync_api import expect

from browser.studio_steps import difference, inked, rosette, state, tap
from chromatic_orbits.base.packet import pack
from driver import unpack
from harness import PATIENCE_S, held_timers, pixels
from sitebuild.paths import DIST
from sitebuild.runtime.packs import files_under
from sitebuild.site.release import Release

WASM = "python-wasm"
ENGINE_SCRIPT = next(DIST.glob("assets/engine-*.js")).name
UPDATE = """async () => {
  const { installing } = await (await navigator.serviceWorker.ready).update();
  while (!/activated|redundant/.test(installing.state)) await new Promise((go) => (installing.onstatechange = go));
  return installing.state;
}"""
CACHED = "caches.open('chromatic-orbits:/some-repo/').then(each => each.keys()).then(keys => keys.map(key => key.url))"


@pytest.fixture
def site(site):
    """The files as a host gives them."""
    site.decodes = False
    return site


def hold(site, name):
    """Keep a file back until the event that this returns is set."""
    released = threading.Event()
    site.faults[name] = lambda content: released.wait(PATIENCE_S) and content
    return released


def never_stall(site):
    """A download is given up only once the test runs the engine's held timers."""
    site.faults[ENGINE_SCRIPT] = lambda script: held_timers(10_000, 20_000).encode() + script


def wait_for_offline(tab):
    expect(tab.page.get_by_text("it works offline")).to_be_visible()


def test_the_overture_moves_before_python_and_a_tap_waits_for_it(visit, site):
    released = hold(site, WASM)
    never_stall(site)
    tab = visit(wait=False)
    tab.until(lambda: tab.mark("first-ink"))
    first = tab.stage()
    tab.until(lambda: inked(tab.stage()).sum() > max(30_000, inked(first).sum()))
    tap(tab, 420, -300)
    expect(tab.page.locator(".taken")).to_be_visible()
    assert 0 < tab.page.get_by_role("progressbar").first.evaluate("bar => bar.value") < 1
    tab.quiet(frames=30)  # The recording has ended.
    recorded = tab.stage(overlay=False)
    tab.press("Pause")
    released.set()
    tab.ready()
    tab.settle()
    assert state(tab).flights[-1][:2] == [420, -300]
    tab.press("Undo")
    tab.settle()
    assert tab.python("app.tick") > 30 * 60
    assert difference(tab.stage(overlay=False), recorded) < 2
    expect(tab.page.locator(".taken")).to_be_hidden()


def test_a_link_or_a_saved_painting_never_shows_the_overture(visit, site):
    sender = rosette(visit)
    link = sender.copied_link()
    site.served.clear()
    released = hold(site, WASM)
    never_stall(site)
    tab = visit(link, wait=False)
    expect(tab.page.get_by_text("A painting is arriving…")).to_be_visible()
    assert not inked(tab.stage()).any()
    released.set()
    expect(tab.button("Make your own")).to_be_visible()
    expect(tab.button("Play")).to_have_count(1)
    sender.quiet()
    sender.reload()
    expect(sender.page.get_by_text("Your painting has arrived")).to_be_visible()
    assert not [name for name, _ in site.served if re.search("moving|still", name)]


@pytest.mark.parametrize(
    ("name", "fault", "cause"),
    [
        (WASM, lambda _: None, "404"),
        (WASM, lambda content: content[:1_000_000], "cut short"),
        (WASM, None, "stopped arriving"),
        ("python-numpy", lambda content: content[:9000] + bytes(9) + content[9009:], "damaged"),
        ("python-numpy", lambda _: None, "404"),
        ("pyodide.asm.js", lambda _: None, "did not load"),
    ],
    ids=["missing", "cut", "stalled", "damaged", "no numpy", "no script"],
)
def test_a_failed_load_says_why_and_retry_works(visit, site, name, fault, cause):
    released = hold(site, name)
    if fault:
        site.faults[name] = fault
    else:
        never_stall(site)
    tab = visit(wait=False, reduced_motion="reduce")
    if not fault:
        tab.until(lambda: any(worker.evaluate("self.runHeldTimers?.()") for worker in tab.page.workers))
    expect(tab.page.get_by_role("alert")).to_contain_text(cause)
    expect(tab.page.locator("html")).to_have_attribute("data-engine", "failed")
    site.faults.clear()
    released.set()
    with tab.page.expect_navigation():
        tab.press("Retry")
    tab.ready()
    assert tab.python("1 + 1") == 2
    tab.errors.clear()


def test_one_visit_downloads_nothing_twice_and_then_everything_works_offline(visit, site):
    tab = visit(offline=True, wait=False, reduced_motion="reduce", service_workers="allow")
    requests = []
    tab.page.context.on("request", lambda request: requests.append(request.url))
    tab.ready()
    wait_for_offline(tab)
    twice = [name for name, count in Counter(name for name, _ in site.served).items() if count > 1]
    assert set(twice) <= {"index.html"}
    assert all(url.startswith((site.url, "blob:")) for url in requests)
    names = tab.page.evaluate("async () => [...await caches.keys(), ...(await indexedDB.databases()).map(d => d.name)]")
    assert set(names) == {"chromatic-orbits:/some-repo/"}

    site.stop()
    tab.page.context.new_cdp_session(tab.page).send("Network.clearBrowserCache")
    for _ in range(2):
        tab.reload()
    assert inked(pixels(tab.download("Export poster")[1])).sum() > 50_000
    assert tab.python("import fractions, numpy.random; str(fractions.Fraction(2, 4))") == "1/2"
    for room in tab.page.locator("nav[aria-label=Rooms] a:not([aria-current])").evaluate_all(
        "all => all.map(a => a.href)"
    ):
        tab.page.goto(room.removesuffix("/") + "?from=test#top")
        tab.ready()
        assert tab.page.url == room + "?from=test#top"
    assert tab.page.evaluate("document.fonts.load('italic 1em \"Fraunces Variable\"').then(found => found.length)")


def test_the_csp_covers_the_page_and_the_worker(visit, site):
    tab = visit(reduced_motion="reduce")
    elsewhere = site.url.replace("127.0.0.1", "localhost") + "licences.txt"
    for place in (tab.page, *tab.page.workers):
        assert (
            place.evaluate("url => fetch(url, {mode: 'no-cors'}).then(() => 'fetched', () => 'refused')", elsewhere)
            == "refused"
        )
    assert "licences.txt" not in [name for name, _ in site.served]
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


def test_a_new_release_arrives_whole_and_unaided_and_keeps_the_work(visit, site, tmp_path):
    tab = rosette(visit, offline=True)
    tab.press("Clear")
    digest = tab.python("app.digest()")
    wait_for_offline(tab)
    site.folder = next_release(tmp_path, "B")
    site.served.clear()
    tab.page.reload()
    tab.page.wait_for_selector("html[data-release=B][data-engine=ready]", state="attached")
    tab.settle()
    assert tab.worker_with("self.release === 'B'")
    assert tab.python("open('/release/name').read()") == "B"
    assert tab.python("app.digest()") == digest
    assert not [name for name, _ in site.served if name.startswith("runtime/")]


def test_an_update_waits_for_the_hosts_pages_and_leaves_an_open_tab_its_own_release(visit, site, tmp_path):
    def kept():
        return {url.rpartition("/")[2] for url in tab.page.evaluate(CACHED)}

    tab = rosette(visit, offline=True)
    digest = tab.python("app.digest()")
    wait_for_offline(tab)
    site.folder = next_release(tmp_path, "B")
    site.faults["lab/index.html"] = lambda _: (DIST / "lab/index.html").read_bytes()
    assert tab.page.evaluate(UPDATE) == "redundant"
    site.faults.clear()
    assert tab.page.evaluate(UPDATE) == "activated"
    expect(tab.button("A new version is ready. Reload")).to_be_visible()

    tab.page.context.new_cdp_session(tab.page).send("Network.clearBrowserCache")
    tab.engine_worker().evaluate("void setTimeout(close)")
    expect(tab.page.get_by_text("Your painting has arrived")).to_be_visible()
    assert tab.python("app.digest()") == digest

    assert {ENGINE_SCRIPT, "engine-B.js"} <= kept()
    site.folder = next_release(tmp_path, "C")
    assert tab.page.evaluate(UPDATE) == "activated"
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
    tab = visit(script=script, reduced_motion="reduce")
    tap(tab, 300, 0)
    expect(tab.page.get_by_role("alert")).to_contain_text("cannot save")
    tab.until(f"app.tick > {tab.python('app.tick') + 10}")


def test_a_browser_too_old_gets_a_sentence_and_the_gallery(visit):
    tab = visit(script="delete window.OffscreenCanvas", wait=False)
    expect(tab.page.get_by_role("alert")).to_contain_text("too old")
    picture = tab.page.locator("#gallery img").first
    picture.scroll_into_view_if_needed()
    expect(picture).to_have_js_property("naturalWidth", 720)
