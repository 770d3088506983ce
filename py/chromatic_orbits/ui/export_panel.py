"""The export panel: its options, its live preview and its three kinds of file."""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import asdict, replace
from typing import Any, Final

from ..base.errors import InputError
from ..base.language import _
from ..base.wording import tidy_title
from ..drawing.artwork import Artwork
from ..printing import png, raster, svg, video
from ..printing.layout import Layout
from ..printing.sheet import CROP_RANGES, MM_PER_INCH, OWN_SIZE, SIZES, Sheet, own_size
from .jobs import JobQueue
from .page import Outbox

PREVIEW_PX: Final = 1100  # Its longer side.
NOT_PIXELS: Final = {
    "width": _("The width is “{typed}”; type a whole number of pixels, such as 3000."),
    "height": _("The height is “{typed}”; type a whole number of pixels, such as 3000."),
}
FILE_TYPES: Final = {"png": "image/png", "svg": "image/svg+xml", "mp4": "video/mp4"}
FIRST_OWN_SIZE: Final = (3000, 2000)


def file_stem(title: str) -> str:
    """Its letters, marks and numbers in any script, within the 255 bytes that a file system allows a name."""
    spaced = "".join(each if unicodedata.category(each)[0] in "LMN" else " " for each in title.lower())
    return "-".join(spaced.encode()[:200].decode(errors="ignore").split()) or "untitled"


class ExportPanel:
    def __init__(
        self, out: Outbox, jobs: JobQueue, artwork: Callable[[], Artwork], page_url: Callable[[], str]
    ) -> None:
        self._out, self._jobs, self._artwork, self._page_url = out, jobs, artwork, page_url
        self.sheet = Sheet()
        self._typed: dict[str, str] = {}  # The sides of an own size, while they are refused.
        self._previewed: object = None
        self._format = "png"  # The kind of file that the preview shows.
        self._made = ""  # The kind of file that is ready.

    def refresh_preview(self, state: object) -> None:
        """Repaint the preview, unless it already shows this state of the room."""
        if (state, self.sheet, self._format) != self._previewed:
            self._previewed = (state, self.sheet, self._format)
            kind = FILE_TYPES["svg" if self._format == "svg" else "png"]
            self._jobs.add(
                "preview", self._preview, lambda image: self._out.effect("showPicture", "preview", image, kind)
            )

    def on_preview(self, value: str) -> None:
        self._format = value

    def on_size(self, value: str) -> None:
        self._typed = {}
        if value == OWN_SIZE:
            self._apply_own_size()
        else:
            self.sheet = replace(self.sheet, size=SIZES[value], caption=SIZES[value].captioned)

    def on_own_size(self, name: str, value: str) -> None:
        self._typed[name] = value
        self._apply_own_size()

    def on_sheet(self, name: str, value: Any) -> None:
        if name == "title":
            value = tidy_title(value)
        elif name in CROP_RANGES:
            value = max(CROP_RANGES[name][0], min(CROP_RANGES[name][1], int(value)))
        self.sheet = replace(self.sheet, **{name: value})

    def on_export(self, value: str) -> None:
        if self._typed:
            self._apply_own_size()
        artwork = self._artwork()
        layout = Layout(artwork, self.sheet)
        address = f"{self._page_url()}#{artwork.link}" if self.sheet.linked else ""
        jobs = {
            "png": lambda: png.export(layout, address),
            "svg": lambda: svg.export(layout),
            "mp4": lambda: video.export(video.layout_for(artwork, layout.sheet)),
        }
        name = f"chromatic-orbits-{file_stem(layout.title)}.{value}"

        def deliver(_unused: None) -> None:
            self._made = value
            self._out.effect("saveFile", name, FILE_TYPES[value], True)

        self._made, self._format = "", value
        self._out.effect("startFile")
        self._jobs.add("export", jobs[value], deliver, first=True)

    def on_cancel_export(self) -> None:
        self._jobs.cancel("export")
        self._out.effect("startFile")
        self._out.news = _("Export cancelled.")

    def view(self) -> dict[str, Any]:
        export = self._jobs.queued.get("export")
        return {
            **{f"sheet.{name}": value for name, value in asdict(self.sheet).items() if name != "size"},
            "sheet.size": self.sheet.size_name,
            "sheet.own": self.sheet.size_name == OWN_SIZE,
            **{f"own_size.{name}": typed for name, typed in self._own_sides().items()},
            "sheet.shape": "{} / {}".format(*self.sheet.pixels),
            **{f"previewing.{kind}": kind == self._format for kind in FILE_TYPES},
            "exporting": export is not None,
            "exportProgress": round(export.progress, 2) if export else 0,
            "made": bool(self._made),
            "madePicture": self._made == "png",
        }

    def _preview(self) -> raster.Job[bytes]:
        artwork, scale = self._artwork(), PREVIEW_PX / max(self.sheet.pixels)
        if self._format == "svg":  # The file itself, with curves only as fine as the preview can show.
            return svg.whole(Layout(artwork, self.sheet), 0.25 / scale * MM_PER_INCH / self.sheet.size.dpi)
        filmed = self._format == "mp4"
        return raster.picture(video.layout_for(artwork, self.sheet) if filmed else Layout(artwork, self.sheet, scale))

    def _own_sides(self) -> dict[str, str]:
        width, height = self.sheet.size[1:3] if self.sheet.size_name == OWN_SIZE else FIRST_OWN_SIZE
        return {"width": str(width), "height": str(height)} | self._typed

    def _apply_own_size(self) -> None:
        sides = []
        for name, typed in self._own_sides().items():
            # Pixels are whole, so a comma, point or space before three digits can only group thousands.
            found = re.fullmatch(r"(\d{1,3}(?:[,.'\s]\d{3})|\d{1,9})(?:[.,]0)?\s*(?:px)?", typed.strip().lower())
            if not found:
                raise InputError(NOT_PIXELS[name].format(typed=typed[:20]))
            sides.append(int(re.sub(r"\D", "", found[1])))
        self.sheet, self._typed = replace(self.sheet, size=own_size(*sides)), {}
