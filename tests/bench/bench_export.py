"""Exports through the page, from the click to the saved file: time, and the browser's peak memory."""

import threading
import time
from pathlib import Path

from bench.report import Row
from harness import SMALL, Tab

CASES = [
    ("poster", "Export poster"),
    ("a2", "Export poster"),
    ("18x24", "Export poster"),
    ("a3", "SVG"),
    ("poster", "Video"),
]
ROUNDS = 2


def resident_megabytes(files):
    texts = [file.read_text() for file in files if file.exists()]
    return sum(int(text.split("Pss:")[1].split()[0]) for text in texts) / 1000


def timed_export(tab, button, files):
    before, peaks, done = resident_megabytes(files), [], threading.Event()

    def watch():
        while not done.wait(0.25):
            peaks.append(resident_megabytes(files))

    threading.Thread(target=watch, daemon=True).start()
    started = time.monotonic()
    tab.download(button, timeout_s=600)
    done.set()
    return time.monotonic() - started, max([*peaks, resident_megabytes(files)]) - before


def measure(rig):
    devtools = rig.browser.new_browser_cdp_session()
    for size, button in CASES:
        results = []
        for _ in range(ROUNDS):  # A fresh page each time, so that no export finds memory already taken.
            context = rig.context(**SMALL, reduced_motion="reduce", service_workers="block")
            tab = Tab(context, rig.site.url + "#seed=dahlia")
            tab.page.get_by_label("Poster size").select_option(size)
            tab.until("not app.has_work()")
            processes = devtools.send("SystemInfo.getProcessInfo")["processInfo"]
            # Proportional set sizes count shared pages once. Only Linux has them; elsewhere the figure is 0.
            results.append(timed_export(tab, button, [Path(f"/proc/{each['id']}/smaps_rollup") for each in processes]))
            context.close()
        work = f"Export Dahlia, {size}, {button.replace('Export poster', 'PNG')}"
        yield Row(f"{work}: time", "", [seconds for seconds, _ in results], unit=" s")
        yield Row(f"{work}: peak extra memory", "", [megabytes for _, megabytes in results], unit=" MB")
