"""What browser tests and benchmarks share: a server that behaves like GitHub Pages, and a handle on one tab."""

import gzip
import io
import lzma
import mimetypes
import re
import threading
import time
from contextlib import suppress
from functools import lru_cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import numpy as np
from PIL import Image

from sitebuild.paths import DIST

PREFIX = "/some-repo/"
GZIPPED = (".html", ".js", ".mjs", ".json", ".css", ".wasm", ".svg", ".txt", ".webmanifest")
DESKTOP = {"viewport": {"width": 1440, "height": 900}}
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
# Software GL pays for every pixel, so most tests use a small window.
SMALL = {"viewport": {"width": 900, "height": 600}}
PATIENCE_S = 120  # For what must come. Only a failing test waits this long.
PROBE = Path(__file__).with_name("page_probe.js")
RUNTIME_FILE = re.compile(r"(runtime/.*|assets/(engine|rooms)-.*)\.xz")
DECODED_TYPES = {True: "application/wasm", False: "application/x-chromatic-orbits-pack"}
decoded = lru_cache(maxsize=16)(lzma.decompress)


@lru_cache(maxsize=64)
def gzipped(content):
    return gzip.compress(content, 6)


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self):
        site, path = self.server.site, self.path.partition("?")[0]
        name = path.removeprefix(PREFIX) + ("index.html" if path.endswith("/") else "")
        file = site.folder / name
        content = file.read_bytes() if path.startswith(PREFIX) and file.is_file() else None
        for part, fault in list(site.faults.items()):
            if part in name:
                content = fault(content)
        time.sleep(site.delay_s)
        if site.stopped:
            self.close_connection = True
            return
        self.send_response(404 if content is None else 200)
        kind = mimetypes.guess_type(name)[0] or "application/octet-stream"
        if content and site.decodes and RUNTIME_FILE.fullmatch(name):
            content, kind = decoded(content), DECODED_TYPES["wasm" in name]
        self.send_header("Content-Type", kind)
        self.send_header("Cache-Control", f"max-age={600 if content else 0}")
        if content and name.endswith(GZIPPED):
            content = gzipped(content)
            self.send_header("Content-Encoding", "gzip")
        self.send_header("Content-Length", str(len(content or b"")))
        self.end_headers()
        site.served.append((name, len(content or b"")))
        site.send(self.wfile, content or b"")

    def do_POST(self):
        self.server.site.reports[self.path.rpartition("/")[2]] = self.rfile.read(int(self.headers["Content-Length"]))
        self.send_response(204)
        self.end_headers()

    def handle(self):
        with suppress(ConnectionError):
            super().handle()

    def log_message(self, *_):
        pass


def on_a_new_port(used=set()):  # noqa: B006
    """Each site is an origin of its own, so a browser holds nothing for it yet."""
    while (server := ThreadingHTTPServer(("127.0.0.1", 0), Handler)).server_port in used:
        server.server_close()
    used.add(server.server_port)
    return server


class Site:
    """Serves a folder only under a path prefix, gzipped, with no special header.

    `faults` maps part of a file's name to a function of its bytes, which returns others, or None for a 404.
    With `decodes` it gives the runtime's files as the offline cache does, which spares each page their decoding.
    """

    def __init__(self, folder=DIST, bits_per_s=None, delay_s=0.0, decodes=False):
        self.folder, self.bits_per_s, self.delay_s, self.decodes = folder, bits_per_s, delay_s, decodes
        self.faults, self.served, self.reports, self.stopped = {}, [], {}, False
        self._line, self._line_free_at = threading.Lock(), 0.0
        self._server = on_a_new_port()
        self._server.site = self
        self.url = f"http://127.0.0.1:{self._server.server_port}{PREFIX}"
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()

    def send(self, stream, content):
        """All connections share one line."""
        step = 8192 if self.bits_per_s else len(content) + 1
        for at in range(0, len(content), step):
            piece = content[at : at + step]
            if self.bits_per_s:
                with self._line:
                    due = max(self._line_free_at, time.monotonic() - 0.005) + 8 * len(piece) / self.bits_per_s
                    self._line_free_at = due
                time.sleep(max(0, due - time.monotonic()))
            stream.write(piece)

    def stop(self):
        if not self.stopped:
            self.stopped = True
            self._server.shutdown()
            self._server.server_close()


class Tab:
    def __init__(self, context, url, wait=True, prepare=lambda page: None):
        self.page, self.errors, self.prepare = context.new_page(), [], prepare
        prepare(self.page)
        self.page.set_default_timeout(1000 * PATIENCE_S)
        self.page.add_init_script(path=PROBE)
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("console", lambda message: message.type == "error" and self.errors.append(message.text))
        self.page.goto(url, wait_until="commit")
        if wait:
            self.ready()

    def ready(self):
        self.page.wait_for_selector("html:not([data-engine=loading])", state="attached")
        assert self.page.get_attribute("html", "data-engine") != "failed", self.page.text_content("#problem-text")

    def reload(self):
        self.page.reload()
        self.ready()

    def python(self, source):
        return self.page.evaluate("source => orbits.python(source)", source)

    def until(self, condition, timeout_s=PATIENCE_S):
        """Wait for a Python expression in the worker, or a function here, to be true."""
        deadline = time.monotonic() + timeout_s
        while not (condition() if callable(condition) else self.python(condition)):
            assert time.monotonic() < deadline, f"Timed out waiting for {condition}"
            self.page.wait_for_timeout(25)

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def press(self, name):
        self.button(name).click()

    def mark(self, name):
        """When a performance mark was set, in milliseconds, or None."""
        return self.page.evaluate("name => performance.getEntriesByName(name)[0]?.startTime", name)

    def settle(self):
        """Wait until a paused room has drawn and stored all that it has to."""
        self.quiet()
        self.until(self.at_rest)
        self.quiet()
        self.painter_worker().evaluate(PASS_FRAMES, 2)  # Its canvases reach the screen with its own frames.

    def at_rest(self):
        return self.python("not app.wants_frames()")

    def quiet(self, frames=2):
        """Wait until the workers and storage owe the page nothing, and nothing has been drawn for so many frames."""
        self.page.evaluate("frames => probe.quiet(frames)", frames)

    def pass_frames(self, count):
        self.page.evaluate(PASS_FRAMES, count)

    def resize(self, width, height):
        """The page's own size follows the window's some frames later."""
        self.page.set_viewport_size({"width": width, "height": height})
        self.until(lambda: self.page.evaluate("[innerWidth, innerHeight]") == [width, height])
        self.pass_frames(2)

    def wake(self):
        """After a change made behind the page's back. Any event starts the frame loop."""
        self.page.dispatch_event("[data-input]", "blur")

    def effect(self, name, *arguments):
        self.python(f"app.out.effect({name!r}, *{arguments!r})")
        self.wake()

    def stage(self, overlay=True):
        """The first surface's pixels, with nothing of the page over them."""
        self.page.evaluate(SHOW_ONLY_STAGE, [True, overlay])
        shot = self.page.screenshot()
        self.page.evaluate(SHOW_ONLY_STAGE, [False, True])
        return pixels(shot)

    def download(self, name, timeout_s=PATIENCE_S, unseen=False):
        """Press a button, and return the name and bytes of the file that it saves.

        An `unseen` one is not scrolled to, which spares the painting of its panel's preview.
        """
        with self.page.expect_download(timeout=timeout_s * 1000) as pending:
            if unseen:
                self.button(name).dispatch_event("click")
            else:
                self.press(name)
        return pending.value.suggested_filename, pending.value.path().read_bytes()

    def copied_link(self):
        self.page.evaluate("navigator.clipboard.writeText('')")
        self.press("Copy link")
        self.until(lambda: self.page.evaluate("navigator.clipboard.readText()"))
        return self.page.evaluate("navigator.clipboard.readText()")

    def painter_worker(self):
        url = self.page.evaluate("probe.painterUrl")
        return next(worker for worker in self.page.workers if worker.url == url)

    def engine_worker(self):
        self.python("__import__('js').runsPython = True")
        return self.worker_with("self.runsPython")

    def worker_with(self, expression):
        """The worker in which a JavaScript expression is true."""
        return next(worker for worker in self.page.workers if worker.evaluate(f"Boolean({expression})"))


def held_timers(shortest_ms, longest_ms):
    """A script for a page or a worker. Timers set for between these times run only on `runHeldTimers()`."""
    return f"""{{
      const {{ setTimeout: set, clearTimeout: clear }} = self, held = new Map();
      let count = 0;
      self.setTimeout = (task, ms) =>
        ms >= {shortest_ms} && ms < {longest_ms} ? (held.set(--count, task), count) : set(task, ms);
      self.clearTimeout = (id) => held.delete(id) || clear(id);
      self.runHeldTimers = () => [...held].map(([id, task]) => void (held.delete(id), task())).length;
    }}"""


PASS_FRAMES = "async count => { while (count--) await new Promise(requestAnimationFrame) }"
# Frames as fast as they will go, through the worker's own message handler but with no painter. Gives ms for each.
RUN_FRAMES = """async count => {
  const { postMessage } = self;
  self.postMessage = () => {};
  const started = performance.now();
  for (let k = 0; k < count; k++) {
    self.now = (self.now ?? 1e9) + 1000 / 60;
    await onmessage({ data: { name: "receive", details: [{ kind: "frame", now_ms: self.now }] } });
  }
  self.postMessage = postMessage;
  return (performance.now() - started) / count;
}"""
SHOW_ONLY_STAGE = """([only, overlay]) => {
  const surface = document.querySelector("[data-surface]");
  for (const each of document.querySelectorAll(".masthead, .notices, main > *")) {
    if (!each.contains(surface)) each.style.opacity = only ? 0 : "";
  }
  for (const canvas of surface.children) canvas.style.transition = "none";
  surface.children[1].style.opacity = overlay ? "" : 0;
}"""


def pixels(image):
    """Rows × columns × RGB, as integers that can be subtracted."""
    return np.asarray((Image.open(io.BytesIO(image)) if isinstance(image, bytes) else image).convert("RGB")).astype(int)
