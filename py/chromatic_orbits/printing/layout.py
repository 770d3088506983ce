"""Where everything goes on a sheet, at any scale."""

import time
from typing import Final, NamedTuple

from ..base.language import local_date
from ..drawing.artwork import Artwork
from ..drawing.camera import Camera
from ..drawing.display_list import MONO, MONO_ADVANCE, SERIF
from .sheet import MM_PER_INCH, Sheet

WORDMARK: Final = "CHROMATIC ORBITS"
# In units of which the trimmed sheet's shorter side has 1600.
MARGIN: Final = 104
CAPTION_HEIGHT: Final = 372
TITLE_SIZE: Final = 104
BREATHING_ROOM: Final = 1.13  # The plate's half-width over the artwork's reach.


class Box(NamedTuple):
    x: int
    y: int
    width: int
    height: int


class Lettering(NamedTuple):
    words: str
    x: float
    y: float
    size: float
    family: str
    opacity: float
    spacing: float = 0.0  # From one letter's start to the next; 0 leaves it to the typeface.
    room: float = 1e9


class Layout:
    """Positions in pixels of a sheet scaled by `scale`."""

    def __init__(self, artwork: Artwork, sheet: Sheet, scale: float = 1.0, even: bool = False) -> None:
        self.artwork, self.sheet, self.palette = artwork, sheet, artwork.look.scheme
        step = 2 if even else 1
        self.width, self.height = (max(step, round(side * scale / step) * step) for side in sheet.pixels)
        shorter, bleed = min(sheet.size.width, sheet.size.height) * scale, sheet.bleed_px * scale
        margin = (
            MARGIN * shorter / 1600 if sheet.margin is None else sheet.margin / MM_PER_INCH * sheet.size.dpi * scale
        )
        self.unit = shorter / 1600 if sheet.margin is None else (shorter - 2 * margin) / (1600 - 2 * MARGIN)
        if sheet.caption or sheet.margin:
            edge, foot = round(bleed + margin), margin + sheet.caption * (CAPTION_HEIGHT - MARGIN) * self.unit
            self.plate = Box(edge, edge, self.width - 2 * edge, round(self.height - bleed - foot) - edge)
            framing = min(self.plate.width, self.plate.height)
        else:
            self.plate = Box(0, 0, self.width, self.height)
            framing = round(shorter)
        self.px_per_world = framing / (2 * artwork.reach * BREATHING_ROOM) * sheet.zoom / 100
        x, y = artwork.centre
        self.centre = (x + sheet.across / 100 * artwork.reach, y + sheet.down / 100 * artwork.reach)

    def to_world(self, x: float, y: float) -> tuple[float, float]:
        plate = self.plate
        return (
            self.centre[0] + (x - plate.x - plate.width / 2) / self.px_per_world,
            self.centre[1] + (y - plate.y - plate.height / 2) / self.px_per_world,
        )

    def camera_for(self, box: Box) -> Camera:
        middle = self.to_world(box.x + box.width / 2, box.y + box.height / 2)
        return Camera(*middle, min(box.width, box.height) / self.px_per_world)

    @property
    def title(self) -> str:
        return self.sheet.title or self.artwork.title or self.palette.name

    def letterings(self) -> list[Lettering]:
        unit, left, right = self.unit, self.plate.x, self.plate.x + self.plate.width
        top = self.plate.y + self.plate.height
        date = [local_date(*time.localtime()[:3])] if self.sheet.dated and self.artwork.dated else []
        facts = " · ".join([*self.artwork.details, *date]).upper()
        small, advance = 19 * unit, 19 * unit * (MONO_ADVANCE + 0.12)
        room = self.plate.width - 330 * unit
        title_size = min(TITLE_SIZE * unit, room / (0.47 * len(self.title)))
        return [
            Lettering(WORDMARK, left, top + 82 * unit, small, MONO, 0.9, small * (MONO_ADVANCE + 0.5)),
            Lettering(facts, right - len(facts) * advance + 2 * unit, top + 82 * unit, small, MONO, 0.62, advance),
            Lettering(self.title, left - 3 * unit, top + 232 * unit, title_size, SERIF, 1.0, room=room),
        ]

    def swatches(self) -> list[tuple[float, float, float, str]]:
        """Each ink as x, y, radius and colour."""
        unit, right, top = self.unit, self.plate.x + self.plate.width, self.plate.y + self.plate.height
        inks = self.palette.inks
        return [
            (right - (15 + 46 * (len(inks) - 1 - k)) * unit, top + 217 * unit, 15 * unit, ink)
            for k, ink in enumerate(inks)
        ]
