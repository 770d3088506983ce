"""Start-up: bytes, first ink on a cold slow line, and a warm start beside stock Pyodide with numpy."""

import tempfile

from bench.report import Row
from harness import DESKTOP, Site, Tab
from sitebuild.runtime.packs import PYODIDE, wheels

ROUNDS = 5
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


def measure(rig):
    slow, first_ink, ready, megabytes = Site(bits_per_s=10e6, delay_s=0.04), [], [], []
    for _ in range(ROUNDS + 1):  # The first fills the server's own cache of gzipped files.
        slow.served.clear()
        context = rig.context(service_workers="block")
        tab = Tab(context, slow.url)
        first_ink.append(tab.mark("first-ink") / 1000)
        ready.append(tab.mark("engine-ready") / 1000)
        megabytes.append(sum(size for _, size in slow.served) / 1e6)
        context.close()
    slow.stop()
    yield Row("Bytes before the engine is ready, gzipped", "11.9 MB stock", megabytes[1:], 7.5, 6, " MB")
    yield Row("First moving ink, cold, 10 Mbit/s and 40 ms", "", first_ink[1:], 1, 0.4, " s")
    yield Row("Engine ready, cold, 10 Mbit/s and 40 ms", "", ready[1:], unit=" s")

    # A profile on disk, since a private one's cache is too small to hold either runtime.
    stock = stock_site()
    with tempfile.TemporaryDirectory() as profile:
        context = rig.profile(profile, **DESKTOP)
        tab = Tab(context, rig.site.url)
        tab.page.get_by_text("it works offline").wait_for()
        tab.page.close()
        times = [(ready_ms(context, stock.url), ready_ms(context, rig.site.url)) for _ in range(ROUNDS + 2)][2:]
        context.close()
    stock.stop()
    yield Row("Engine ready, warm cache", "stock Pyodide + numpy", [theirs / ours for theirs, ours in times], 2.5, 4)
    yield Row("Engine ready, warm cache", "", [ours / 1000 for _, ours in times], unit=" s")
