"""Repaints the pictures that are kept in the repository, by exporting them from the built site.

They are kept, not built, so that building needs no browser. A test checks that they still match the gallery.
"""

import io
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from http.server import ThreadingHTTPServer
from urllib.parse import urljoin

from PIL import Image
from playwright.sync_api import Page, sync_playwright

from chromatic_orbits.hosts.server import QuietHandler
from chromatic_orbits.studio import link
from chromatic_orbits.studio.sketcher import careless_painting

from ..browser import launch
from ..paths import DIST, ROOT, SITE
from .previews import FRAGMENTS

THUMBNAIL_PX = 720
COVER = "seed=dahlia"
ICON = "seed=trefoil"
PICTURES = SITE / "pictures"
CONTACT_PX = 264
ROOMS = {"studio": "#seed=dahlia", "sandbox": "sandbox/#date=2027-08-02", "lab": "lab/"}
SETTLING_MS = 4000


@contextmanager
def studio() -> Iterator[Page]:
    """The built studio under reduced motion, where a seed waits at the moment it is painted to."""
    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(QuietHandler, directory=str(DIST)))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    with server, sync_playwright() as playwright:
        page = launch(playwright).new_page(reduced_motion="reduce", service_workers="block")
        page.goto(f"http://127.0.0.1:{server.server_port}/#poster")
        page.wait_for_selector("html[data-engine=ready]")
        yield page
        server.shutdown()


def paint(page: Page, fragment: str, width: int, height: int, zoom: int = 100) -> Image.Image:
    """A painting's picture, with no caption."""
    page.evaluate(
        "source => orbits.python(source)",
        f"app.on_address({fragment!r}); shop = app.export_panel; app.in_sight.clear()\n"
        f"shop.on_own_size('width', '{width}'); shop.on_own_size('height', '{height}')\n"
        f"shop.on_sheet('caption', False); shop.on_sheet('zoom', {zoom})",
    )
    with page.expect_download(timeout=120_000) as download:
        page.get_by_role("button", name="Export poster").dispatch_event("click")
    return Image.open(io.BytesIO(download.value.path().read_bytes())).convert("RGB")


def contact_sheet(page: Page) -> Image.Image:
    """The first 48 careless paintings, two rows for each number of gestures."""
    sheet = Image.new("RGB", (6 * CONTACT_PX, 8 * CONTACT_PX))
    for number in range(48):
        picture = paint(page, link.encode(careless_painting(number), link.LINK), 3 * CONTACT_PX, 3 * CONTACT_PX)
        sheet.paste(picture.reduce(3), (number % 6 * CONTACT_PX, number // 6 * CONTACT_PX))
    return sheet


def photograph(page: Page, address: str, name: str) -> None:
    """A room's first screen, for its page of the manual."""
    page.set_viewport_size({"width": 1440, "height": 900})
    page.goto(urljoin(page.url, f"/{address}"))
    page.wait_for_selector("html.inked[data-engine=ready]")
    page.wait_for_timeout(SETTLING_MS)
    page.get_by_text("Running ahead").wait_for(state="hidden")
    Image.open(io.BytesIO(page.screenshot())).save(ROOT / "docs" / f"{name}.webp", quality=80, method=6)


def repaint_pictures() -> None:
    with studio() as page:
        for name, fragment in FRAGMENTS.items():
            print(f"Painting {name}…", flush=True)
            picture = paint(page, fragment, 2 * THUMBNAIL_PX, 2 * THUMBNAIL_PX).reduce(2)
            picture.save(PICTURES / f"{name}.webp", quality=72, method=6)
        paint(page, COVER, 2400, 1260, zoom=175).reduce(2).save(PICTURES / "social.jpg", quality=85)
        paint(page, COVER, 3200, 1400, zoom=200).reduce(2).save(ROOT / "docs" / "cover.jpg", quality=88)
        contact_sheet(page).save(ROOT / "docs" / "careless.webp", quality=70, method=6)
        icon = paint(page, ICON, 1536, 1536, zoom=88)  # Inside the circle that a launcher may mask it to.
        for side in (192, 512):
            icon.reduce(1536 // side).quantize(128).save(PICTURES / f"icon{side}.png", optimize=True)
        page.goto(page.url.partition("#")[0] + "loops/")
        page.wait_for_selector("html[data-engine=ready]")
        picture = paint(page, "loops=1997-07-21..2027-01-04", 2 * THUMBNAIL_PX, 2 * THUMBNAIL_PX).reduce(2)
        picture.save(PICTURES / "loops.webp", quality=72, method=6)
        for name, address in ROOMS.items():
            photograph(page, address, name)
