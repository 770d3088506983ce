"""What is asked of a print: its size and its options."""

from contextlib import suppress
from dataclasses import dataclass, replace
from operator import index
from typing import Any, Final, NamedTuple

from ..base.errors import InputError
from ..base.language import _
from ..base.records import differences

MM_PER_INCH: Final = 25.4
FINEST_DPI: Final = 2540  # A pixel is 0.01 mm. An SVG's paper is measured in those.
BLEED_MM: Final = 3.0
SIDES_PX: Final = (200, 12_000)
MOST_PIXELS: Final = 100_000_000
OWN_SIZE: Final = "own"
CROP_RANGES: Final = {"zoom": (50, 300), "across": (-100, 100), "down": (-100, 100)}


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
    for side, message in (
        (width, _("The width is {side}; it must be a whole number of pixels from {least} to {most}.")),
        (height, _("The height is {side}; it must be a whole number of pixels from {least} to {most}.")),
    ):
        if not SIDES_PX[0] <= side <= SIDES_PX[1]:
            raise InputError(message.format(side=side, least=SIDES_PX[0], most=SIDES_PX[1]))
    if width * height > MOST_PIXELS:
        message = _("That size has {count:.0f} megapixels; the limit is {limit}.")
        raise InputError(message.format(count=width * height / 1e6, limit=MOST_PIXELS // 10**6))
    return Size("", width, height)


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
    margin: float | None = None  # In millimetres. None is a border in proportion with a caption, and else nothing.
    dated: bool = True  # Whether the caption has today's date.

    @classmethod
    def from_differences(cls, changes: Any, linked: bool) -> "Sheet":
        """As it was stored. Whatever makes no sense is left at its default."""
        usual, changes = vars(cls(linked=linked)), changes if isinstance(changes, dict) else {}
        sound = {name: value for name, value in changes.items() if name in usual and type(value) is type(usual[name])}
        for name, (low, high) in CROP_RANGES.items():
            sound[name] = min(max(sound.get(name, usual[name]), low), high)
        with suppress(InputError, KeyError, TypeError):
            size = changes["size"]
            sound["size"] = SIZES[size] if isinstance(size, str) else own_size(*map(index, size))
        return cls(**usual | sound)

    def differences(self) -> dict[str, Any]:
        size = self.size[1:3] if self.size_name == OWN_SIZE else self.size_name
        return differences(self) | {"size": size, "linked": self.linked}

    def for_another_picture(self) -> "Sheet":
        """The same paper, without this picture's title and crop."""
        return replace(self, title="", zoom=100, across=0, down=0)

    @property
    def size_name(self) -> str:
        return next((name for name, size in SIZES.items() if size == self.size), OWN_SIZE)

    @property
    def bleed_px(self) -> int:
        return round(BLEED_MM / MM_PER_INCH * self.size.dpi) if self.bleed else 0

    @property
    def pixels(self) -> tuple[int, int]:
        return self.size.width + 2 * self.bleed_px, self.size.height + 2 * self.bleed_px
