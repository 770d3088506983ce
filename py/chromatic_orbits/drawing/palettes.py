"""Named palettes. Links store the name, so a palette's colours never change once released."""

from dataclasses import dataclass
from typing import Final

INKS: Final = 5


def rgb(colour: str) -> tuple[float, ...]:
    return tuple(channel / 255 for channel in bytes.fromhex(colour[1:]))


@dataclass(frozen=True)
class Palette:
    name: str
    ground: str
    sun: str
    inks: tuple[str, ...]

    @property
    def on_paper(self) -> bool:
        """On a light ground ink takes light away instead of adding it."""
        red, green, blue = rgb(self.ground)
        return 0.3 * red + 0.6 * green + 0.1 * blue > 0.5

    @property
    def lettering(self) -> str:
        return "#1d1a20" if self.on_paper else "#f4efe6"

    @property
    def mark_colours(self) -> list[str]:
        return [*self.inks, self.sun, self.lettering]

    @property
    def colours(self) -> tuple[str, ...]:
        return (self.ground, self.sun, *self.inks)


def _palette(name: str, colours: str) -> Palette:
    ground, sun, *inks = colours.split()
    return Palette(name, ground, sun, tuple(inks))


# Neighbouring inks are neighbouring hues, so that where they cross they mix to a colour rather than to grey.
PALETTES: Final = {
    palette.name.lower(): palette
    for palette in (
        _palette("Vespers", "#0a0916 #ffeccf #ffb347 #ff5d6c #e04bd6 #7468ff #35c4ff"),
        _palette("Ember", "#120809 #ffe6bd #ffd27a #ff9330 #ff4d26 #f01f5c #a63bd9"),
        _palette("Aurora", "#040e12 #e6fff4 #c2ff66 #2cf5a4 #17c6e8 #5a7bff #c86bff"),
        _palette("Glacier", "#060c16 #f2fbff #d5f4ff #7fdcff #34a5ff #3b62f5 #9a8cff"),
        _palette("Orchid", "#100817 #ffeef8 #ffc2d9 #ff6fb1 #d64df0 #8a5cff #5fe3d0"),
        _palette("Gilt", "#0e0b07 #fff4d6 #ffe9b0 #ffc857 #f09a36 #c9682b #8fb7c9"),
        _palette("Lagoon", "#041014 #fff3d9 #ff8a66 #ffd98c #5cf2cb #12b9cf #2a72e8"),
        _palette("Verdigris", "#090e0d #ffe9d1 #ffb37a #e8683a #b7f0c9 #3ed6b0 #1a97a6"),
        _palette("Prism", "#09090f #ffffff #ff4560 #ffb92e #4fe87a #25b8ff #9457ff"),
        _palette("Delft", "#f5f1e6 #d9822b #10306e #1d55ad #3f8fcb #167f8c #c8553d"),
        _palette("Riso", "#f8f3ea #f2b01e #f0407e #f5782a #12a08f #1f6fd0 #6a3fb5"),
        _palette("Sumi", "#f2ece0 #c9301c #1c1b20 #4a4852 #c9301c #77706a #a8792c"),
    )
}
