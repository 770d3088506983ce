"""What is asked of a print: its size and its options."""

from dataclasses import dataclass
from typing import Final, NamedTuple

from ..base.errors import InputError

MM_PER_INCH: Final = 25.4
BLEED_MM: Final = 3.0
SIDES_PX: Final = (200, 12_000)
MOST_PIXELS: Final = 100_000_000
OWN_SIZE: Final = "own"


class Size(NamedTuple):
    label: str
    width: int
    height: int
    dpi: int = 300
    captioned: bool = True


SIZES: Final = {
    "poster": Size("Poster · 1600 × 2000", 1600, 2000, dpi=200),
    "a4": Size("A4 · 300 dpi", 2480, 3508),
    "a3": Size("A3 · 300 dpi", 3508, 4961),
    "a2": Size("A2 · 300 dpi", 4961, 7016),
    "18x24": Size("18 × 24 in · 300 dpi", 5400, 7200),
    "square": Size("Square · 3000 × 3000", 3000, 3000),
    "phone": Size("Phone wallpaper · 1290 × 2796", 1290, 2796, captioned=False),
    "4k": Size("4K wallpaper · 3840 × 2160", 3840, 2160, captioned=False),
}


def own_size(width: int, height: int) -> Size:
    for name, side in (("width", width), ("height", height)):
        if not SIDES_PX[0] <= side <= SIDES_PX[1]:
            raise InputError(
                f"The {name} is {side:g}; it must be a whole number of pixels from {SIDES_PX[0]} to {SIDES_PX[1]}."
            )
    if width * height > MOST_PIXELS:
        raise InputError(f"That size has {width * height / 1e6:.0f} megapixels; the limit is {MOST_PIXELS // 10**6}.")
    return Size("Own size", width, height)


@dataclass(frozen=True)
class Sheet:
    size: Size = SIZES["poster"]
    title: str = ""  # Empty takes the artwork's own.
    caption: bool = True
    bleed: bool = False
    transparent: bool = False
    linked: bool = True
    # The crop: magnification in per cent, and the plate's middle in per cent of the artwork's reach.
    zoom: int = 100
    across: int = 0
    down: int = 0

    @property
    def bleed_px(self) -> int:
        return round(BLEED_MM / MM_PER_INCH * self.size.dpi) if self.bleed else 0

    @property
    def pixels(self) -> tuple[int, int]:
        return self.size.width + 2 * self.bleed_px, self.size.height + 2 * self.bleed_px
