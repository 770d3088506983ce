"""How ink is shown. None of it touches the simulation, and all of it travels in a link."""

import re
from dataclasses import dataclass, fields, replace
from math import cos, sin, tau
from typing import Any, Final

from ..base.errors import InputError
from ..base.language import _
from ..base.records import differences
from .palettes import INKS, PALETTES, Palette, rgb

OWN: Final = "own"
# Whole numbers, so that a link holds exactly what was seen.
RANGES: Final = {"exposure": (-20, 20), "glow": (0, 30), "pen": (3, 30), "symmetry": (1, 12)}
PAINTED_AREA: Final = 400_000.0  # The disc that a usual painting covers, in square world units.


@dataclass(frozen=True)
class Look:
    palette: str = "vespers"
    colours: str = ""  # An own palette: ground, sun and five inks, each #rrggbb.
    exposure: int = 0  # Tenths of a stop.
    glow: int = 10  # Tenths of the usual amount.
    pen: int = 10  # Tenths of the usual width.
    symmetry: int = 1
    mirror: bool = False

    def changed(self, changes: dict[str, Any]) -> "Look":
        """A copy with changes from outside, which are checked."""
        usual: dict[str, Any] = {field.name: field.default for field in fields(self)}
        for name, value in changes.items():
            fits = name in usual and type(value) is type(usual[name])
            if not fits or (name in RANGES and not RANGES[name][0] <= value <= RANGES[name][1]):
                raise InputError(_("{name} cannot be {value}.").format(name=name, value=repr(value)))
        look = replace(self, **changes)
        if look.palette not in PALETTES and look.palette != OWN:
            raise InputError(
                _("There is no palette {palette}. Choose from {palettes}.").format(
                    palette=repr(look.palette), palettes=", ".join(PALETTES)
                )
            )
        if (look.colours or look.palette == OWN) and not re.fullmatch(f"(#[0-9a-f]{{6}}){{{INKS + 2}}}", look.colours):
            raise InputError(_("An own palette is {inks} colours, each written #rrggbb.").format(inks=INKS + 2))
        return look

    def differences(self) -> dict[str, Any]:
        return differences(self)

    @property
    def scheme(self) -> Palette:
        if self.palette != OWN:
            return PALETTES[self.palette]
        ground, sun, *inks = re.findall("#.{6}", self.colours)
        return Palette("Own colours", ground, sun, tuple(inks))

    @property
    def copies(self) -> list[tuple[float, float, float, float]]:
        """The 2×2 matrices, column by column, through which every stroke is repeated."""
        angles = [tau * turn / self.symmetry for turn in range(self.symmetry)]
        flips = (1, -1) if self.mirror else (1,)
        return [(flip * cos(angle), flip * sin(angle), -sin(angle), cos(angle)) for angle in angles for flip in flips]

    def tone(self, load: float, grain: int = 0, transparent: bool = False) -> dict[str, Any]:
        """What the painter needs to develop ink into a picture. `load` is all the ink laid, as area × density."""
        scheme = self.scheme
        return {
            "ground": rgb(scheme.ground),
            "inks": [channel for ink in scheme.inks for channel in rgb(ink)],
            "paper": scheme.on_paper,
            "cover": load * self.symmetry * (1 + self.mirror) * self.pen / 10 / PAINTED_AREA,
            "exposure": 2 ** (self.exposure / 10),
            "glow": self.glow / 10,
            "grain": grain,
            "transparent": transparent,
        }
