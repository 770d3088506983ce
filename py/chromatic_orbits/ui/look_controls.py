"""The controls that change a picture's look: palette, exposure, glow, pen width and symmetry."""

from collections.abc import Callable
from dataclasses import asdict
from typing import Any, Final

from ..drawing.look import OWN, RANGES, Look
from ..drawing.palettes import PALETTES

# These are painted into the ink. The rest apply when it is shown, and so take effect at once.
INKED: Final = ("pen", "symmetry", "mirror")


def needs_repaint(before: Look, after: Look) -> bool:
    return any(getattr(before, name) != getattr(after, name) for name in INKED)


class LookControls:
    def __init__(self, look: Callable[[], Look], restyle: Callable[[Look], None]) -> None:
        self._look, self._restyle = look, restyle

    def on_look(self, name: str, value: Any) -> None:
        self._restyle(self._look().changed({name: int(value) if name in RANGES else value}))

    def on_colour(self, name: str, value: str) -> None:
        """Change one colour of the palette in use, which makes it the visitor's own."""
        colours = list(self._look().scheme.colours)
        colours[int(name)] = value.lower()
        self._restyle(self._look().changed({"palette": OWN, "colours": "".join(colours)}))

    def view(self) -> dict[str, Any]:
        look = self._look()
        return {
            **{f"look.{name}": value for name, value in asdict(look).items()},
            **{f"palette.{name}": name == look.palette for name in (*PALETTES, OWN)},
            **{f"colour.{index}": colour for index, colour in enumerate(look.scheme.colours)},
            "canReturnToOwn": bool(look.colours) and look.palette != OWN,
            "onPaper": look.scheme.on_paper,
        }
