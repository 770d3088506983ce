"""The ways in which a scene can be drawn, by the name in its `look`."""

from typing import Any, Final, NamedTuple

from ..drawing.look import OWN, Look

SPECTRUM: Final = "#09090f#ffd23f#ffb92e#ff4560#9457ff#25b8ff#4fe87a"


class Style(NamedTuple):
    settings: dict[str, Any]  # That it opens with.
    outlined: bool = False  # Flat discs that leave outlines behind, in place of glows and trails.
    spectral: bool = False  # Broad trails that run through every ink, behind white bodies.
    radius_per_mass: float = 0.0  # Of a launched body. 0 makes it as dense as the others.
    launches_pull: bool = True
    crisp: bool = False  # A crowd keeps every pixel, even where that costs frames.


STYLES: Final = {
    "": Style({}),
    "stars": Style({"look": Look(glow=6), "trail": 0}, crisp=True),
    "paper": Style({"look": Look("delft")}, outlined=True, radius_per_mass=10.0, launches_pull=False),
    "satellites": Style({"look": Look(OWN, SPECTRUM), "trail": 4, "overlays": ()}, spectral=True),
}
