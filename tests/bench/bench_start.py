"""Start-up: bytes and waits on a cold slow line, and a warm start beside stock Pyodide with numpy."""

import tempfile

from bench.report import Row
from harness import DESKTOP, Site, Tab
from sitebuild.runtime.packs import PYODIDE, wheels

COLD_ROUNDS, ROUNDS = 3, 5
STOCK_PAGE = b"""<script type=module>
new Worker("worker.js", { type: "module" }).onmessage = () => performance.mark("engine-ready");
</script>"""
STOCK_WORKER = """import { loadPyodide } from "./pyodide.mjs";
const pyodide = await loadPyodide({ packageBaseUrl: "./" });
await pyodide.loadPackage(new URL("%s", location).href);
pyodide.runPython("import numpy");
postMessage(0);"""


def stock_site():
    site, wheel = Site(PYODIDE), next(wheels().glob("numpy-*.whl"))
    site.faults = {
        "index.html": lambda _: STOCK_PAGE,
        "worker.js": lambda _: (STOCK_WORKER % wheel.name).encode(),
        wheel.name: lambda _: wheel.read_bytes(),
    }
    return site


def ready_ms(context, url):
    tab = Tab(context, url, wait=False)
    while not (ready := tab.mark("engine-ready")):
        tab.page.wait_for_timeout(200)
    tab.page.close()
    return ready


def cold(rig):
    slow, rounds = Site(bits_per_s=10e6, delay_s=0.04), []
    for _ in range(COLD_ROUNDS + 1):  # The first fills the server's own cache of gzipped files.
        slow.served.clear()
        context = rig.context(service_workers="block")
        tab = Tab(context, slow.url)
        figures = [sum(size for _, size in slow.served) / 1e6, tab.mark("first-ink"), tab.mark("engine-ready")]
        context.close()
        context = rig.context(service_workers="block")
        tab = Tab(context, slow.url + "#seed=guilloche", wait=False)  # One of the largest pictures.
        tab.until(lambda tab=tab: tab.mark("first-ink"))
        rounds.append([figures[0], *(ms / 1000 for ms in (*figures[1:], tab.mark("first-ink")))])
        context.close()
    slow.stop()
    megabytes, first_ink, ready, piece = map(list, zip(*rounds[1:], strict=True))
    yield Row("Bytes before the engine is ready", "11.9 MB stock", megabytes, 5.6, 5, " MB")
    yield Row("First moving ink, cold, 10 Mbit/s and 40 ms", "", first_ink, 1, 0.4, " s")
    yield Row("Engine ready, on that line", "", ready, 5.8, 4.5, " s")
    yield Row("A link shows its gallery piece, on that line", "", piece, 1, unit=" s")


def warm(rig):
    # A profile on disk, since a private one's cache is too small to hold either runtime.
    stock = stock_site()
    with tempfile.TemporaryDirectory() as profile:
        context = rig.profile(profile, **DESKTOP)
        rig.site.served.clear()
        tab = Tab(context, rig.site.url)
        tab.page.get_by_text("it works offline").wait_for()
        offline_copy = sum(size for _, size in rig.site.served) / 1e6
        tab.page.close()
        times = [(ready_ms(context, stock.url), ready_ms(context, rig.site.url)) for _ in range(ROUNDS + 2)][2:]
        context.close()
    stock.stop()
    yield Row("The whole offline copy, as downloaded", "", [offline_copy], 13, 11, " MB")
    yield Row("Engine ready, warm cache", "stock Pyodide + numpy", [theirs / ours for theirs, ours in times], 2.5, 4)
    yield Row("Engine ready, warm cache", "", [ours / 1000 for _, ours in times], unit=" s")


def measure(rig):
    yield from cold(rig)
    yield from warm(rig)
