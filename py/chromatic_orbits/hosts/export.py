"""`export`: the print shop, from a script. docs/notebooks.md is the manual."""

import io
import os
import warnings
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import IO, Any, Final

from numpy.typing import ArrayLike

from ..base.errors import CannotContinueError, InputError, quoted
from ..base.whole_file import write_whole
from ..base.wording import tidy_title
from ..drawing.artwork import Artwork
from ..lab.api import DISPLAY
from ..lab.showing import View, look_for, switch
from ..physics.editing import BodyKey
from ..physics.validation import choice, whole_number
from ..printing import png, svg, video
from ..printing.layout import Layout
from ..printing.paper import FORMATS, millimetres, size_for
from ..printing.raster import Job
from ..printing.sheet import CROP_RANGES, MM_PER_INCH, Sheet
from .headless import HeadlessPainter
from .jobs import file_from
from .sources import SceneOptions, artwork_for

WIDEST_MARGIN: Final = 0.4  # Of the shorter side.


def export(
    what: Any,
    path: str | os.PathLike[str] | IO[bytes],
    *,
    format: str | None = None,
    size: str | tuple[int, int] = "poster",
    landscape: bool = False,
    dpi: int | None = None,
    margin: str | float | None = None,
    bleed: bool = False,
    caption: bool | None = None,
    title: str = "",
    transparent: bool = False,
    linked: bool = True,
    zoom: int = 100,
    across: int = 0,
    down: int = 0,
    palette: str | Sequence[str] | None = None,
    exposure: int | None = None,
    glow: int | None = None,
    pen: int | None = None,
    symmetry: int | None = None,
    mirror: bool | None = None,
    until: float | None = None,
    follow: BodyKey | tuple[BodyKey, BodyKey] | None = None,
    reach: float | None = None,
    tilt: float | None = None,
    turn: float | None = None,
    colour_by: ArrayLike | None = None,
    pace: float | None = None,
) -> None:
    """Save seed words, a link, a file, a System or a Sketch as a print.

    path         Ends in .svg, .png or .mp4. Or give an open binary
                 file, and the format.
    size         A name such as "a3" or "letter", or sides such as
                 "297x210mm", "8x10in" or "1920x1080px".
    landscape    Put the longer side across.
    dpi          For a PNG on paper: 300, or as near as fits.
    margin       Millimetres round the picture, or text such as "1in".
    bleed        Add 3 mm on each side, for trimming.
    caption      False leaves out the title and the facts.
    transparent  Leave out the ground.
    linked       False leaves out the link that makes the work again.
    zoom         50 to 300 per cent. across and down, from -100 to
                 100, move the middle.
    palette      A name from PALETTES, or seven #rrggbb colours: the
                 ground, the sun and five inks.

    exposure, glow, pen, symmetry and mirror are as in show(). So are,
    for a scene, until, follow, reach, tilt, turn, colour_by and pace.
    """
    options = {name: value for name, value in locals().items() if name not in ("what", "path", "format")}
    named = isinstance(path, str | os.PathLike)
    if not path or not (named or hasattr(path, "write")) or isinstance(path, io.TextIOBase):
        raise InputError(f'path is {quoted(path)}; give a name such as "print.svg", or a file open for bytes.')
    name = os.fspath(path) if isinstance(path, str | os.PathLike) else ""
    if named:
        require_other_file(name, what)
    order = Order.of(format_for(name, format), options)
    artwork = order.artwork(what)
    if order.format != "svg" and (lab := DISPLAY.get()):
        lab.offer(Path(name).name or f"print.{order.format}", partial(order.job, artwork))
        return
    with HeadlessPainter() as painter:
        data = order.file(artwork, painter)
    if isinstance(path, str | os.PathLike):
        write_whole(path, data)
    else:
        path.write(data)


@dataclass(frozen=True)
class Order:
    """The options of `export`, checked, for any number of pictures."""

    format: str
    sheet: Sheet
    look: dict[str, Any]
    scene: SceneOptions

    @classmethod
    def of(cls, format: str, options: dict[str, Any]) -> "Order":
        """An option that is missing or None takes its default."""
        given = {name: value for name, value in options.items() if value is not None}
        look: dict[str, Any] = {
            name: given[name] for name in ("exposure", "glow", "pen", "symmetry", "mirror") if name in given
        }
        view = View(*map(given.get, View._fields))
        scene = SceneOptions(view, *map(given.get, SceneOptions._fields[1:]))
        return cls(format, _sheet(format, given), look_for(given.get("palette"), look), scene)

    def artwork(self, what: Any) -> Artwork:
        return artwork_for(what, self.look, self.scene, bool(self.sheet.title))

    def job(self, artwork: Artwork) -> Job[None]:
        sheet = replace(self.sheet, linked=self.sheet.linked and bool(artwork.link))
        if self.format == "mp4":
            return video.export(video.layout_for(artwork, sheet))
        layout = Layout(artwork, sheet)
        return svg.export(layout) if self.format == "svg" else png.export(layout, f"#{artwork.link}" * sheet.linked)

    def file(self, artwork: Artwork, painter: HeadlessPainter) -> bytes:
        data = file_from(self.job(artwork), painter.draw)
        for reason in (artwork.moving if self.format == "mp4" and artwork.moving else artwork).cut_short:
            if self.scene.until is not None:
                raise CannotContinueError(f"{reason} To draw up to then, give an earlier until or none.")
            warnings.warn(f"The picture ends early. {reason}", stacklevel=3)
        return data


def format_for(name: str, given: Any) -> str:
    """A name with no ending is an SVG, unless the format is given."""
    ending = Path(name).suffix[1:].lower()
    wanted = None if given is None else choice("format", given, FORMATS)
    if ending and ending not in ([wanted] if wanted else FORMATS):
        endings = f".{wanted}, as its format is" if wanted else ".svg, .png or .mp4"
        raise InputError(f"Cannot write a picture as {name!r}. End the name in {endings}.")
    return wanted or ending or "svg"


def require_other_file(name: str, source: Any) -> None:
    both_exist = isinstance(source, str | os.PathLike) and os.path.exists(source) and os.path.exists(name)  # noqa: PTH110 (A link may be too long for Path.)
    if both_exist and Path(name).samefile(source):
        raise InputError(f"{name!r} is the input, which would be lost. Give the picture another name.")


def _sheet(format: str, given: dict[str, Any]) -> Sheet:
    landscape = switch("landscape", given.get("landscape", False))
    size = size_for(given.get("size", "poster"), given.get("dpi"), landscape, in_pixels=format != "svg")
    changes: dict[str, Any] = {"size": size, "caption": size.captioned, "dated": False}
    changes |= {
        name: switch(name, given[name]) for name in ("caption", "bleed", "transparent", "linked") if name in given
    }
    changes |= {name: whole_number(name, given[name], *CROP_RANGES[name]) for name in CROP_RANGES if name in given}
    if "margin" in given:
        changes["margin"] = margin = millimetres("margin", given["margin"])
        widest = WIDEST_MARGIN * min(size.width, size.height) / size.dpi * MM_PER_INCH
        if margin > widest:
            raise InputError(
                f"A margin of {margin:g} mm leaves no room for the picture. Give {int(widest)} mm at most."
            )
    return Sheet(title=tidy_title(str(given.get("title", ""))), **changes)
