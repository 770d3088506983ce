"""The page's own painter, in a browser with no window. It starts at the first drawing."""

import os
import shutil
import threading
from collections.abc import Callable
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any, Final

from ..base.errors import InputError
from ..base.packet import pack
from ..drawing.display_list import DisplayList
from .site import built_site

HEADLESS_SHELL: Final = "chromium-headless-shell"  # The same engine, with half the cost to open a profile.
NAMES: Final = ("chromium", "chromium-browser", "google-chrome", "chrome")
CHANNELS: Final = (None, "chrome", "msedge")  # Playwright's own Chromium, then those that macOS and Windows keep.
IN_SOFTWARE: Final = [
    "--enable-unsafe-swiftshader",
    "--use-angle=swiftshader",
]  # Graphics cards differ in their pixels.


def installed_chromium(headless: bool = True) -> str | None:
    names = (HEADLESS_SHELL, *NAMES) if headless else NAMES
    return os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, names)), None)


class HeadlessPainter(ExitStack):
    """Use it in a `with`."""

    _page: Any = None

    def draw(self, drawing: DisplayList) -> bytes:
        """Any bytes that the drawing asks for."""
        if not self._page:
            self._start()
        header = {"drawings": [{"surface": drawing.surface, "ops": drawing.ops, "firstBuffer": 0}]}
        self._server.packet = pack(header, drawing.buffers)
        self._call(self._page.evaluate, "draw()")
        return self._server.answer

    def _start(self) -> None:
        # The lab exports too, and has neither threads nor sockets.
        from concurrent.futures import ThreadPoolExecutor

        from .server import PacketServer

        try:
            from playwright.sync_api import Error, sync_playwright
        except ImportError:
            raise InputError(
                "A PNG or an MP4 is painted in a browser, which needs the painter extra: pip install playwright. "
                "An SVG needs nothing more."
            ) from None
        self._failure, self._server = Error, self.enter_context(PacketServer(built_site()))
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()
        self.callback(self._server.shutdown)
        # Playwright cannot share a thread with a notebook's event loop.
        self._thread = self.enter_context(ThreadPoolExecutor(1))
        playwright = self._call(sync_playwright().start)
        self.callback(self._call, playwright.stop)
        page = self._call(self._call(self._launch, playwright).new_page)
        self._call(page.goto, self._server.address)
        self._call(page.evaluate, Path(__file__).with_name("headless.js").read_text(encoding="utf-8"))
        self._page = page

    def _launch(self, playwright: Any) -> Any:
        path = installed_chromium()
        for choice in [{"executable_path": path}] if path else [{"channel": channel} for channel in CHANNELS]:
            with suppress(self._failure):
                return playwright.chromium.launch(args=IN_SOFTWARE, handle_sigint=False, **choice)
        raise InputError(
            f"{f'The browser at {path!r} would not start' if path else 'No browser was found to paint in'}. "
            "Run `playwright install chromium`, or set CHROMIUM to the path of a Chromium or Chrome."
        )

    def _call(self, function: Callable[..., Any], *arguments: Any) -> Any:
        try:
            return self._thread.submit(function, *arguments).result()
        except self._failure as error:
            raise InputError(f"The browser could not paint this. {error.message.splitlines()[0]}") from None
