"""Instructions for one surface of the painter. js_shim/paint/surface.js carries them out."""

from collections.abc import Sequence
from math import tau
from typing import Any, Final

import numpy as np
from numpy.typing import NDArray

from ..kernels.types import Floats32
from .camera import Camera
from .look import Look
from .segments import Batch

SERIF: Final = '"Fraunces Variable", Georgia, serif'
SANS: Final = '"Inter Variable", system-ui, sans-serif'
MONO: Final = '"JetBrains Mono Variable", monospace'
MONO_ADVANCE: Final = 0.6  # Of the font's size.
FLASH_GAP_S: Final = 0.34  # No more than three flashes a second (WCAG 2.3.1).

Mark = tuple[float, float, float, float, int, int]  # x, y, radius, opacity, colour, shape
Tints = NDArray[np.uint8]  # From 0, the first ink, through the others to 255, the last.


class DisplayList:
    """A surface has an ink layer and, over it, a 2D overlay. Any op not defined here is a Canvas 2D method."""

    def __init__(self, surface: str) -> None:
        self.surface = surface
        self.ops: list[tuple[Any, ...]] = []
        self.buffers: list[bytes] = []

    def op(self, name: str, *arguments: Any) -> None:
        self.ops.append((name, *arguments))

    def wipe(self, camera: Camera, look: Look, size: tuple[int, int] | None = None, detail: float = 1.0) -> None:
        """Start the ink afresh, at `size` pixels or else at `detail` times the surface's own."""
        self.op("wipe", {"camera": camera, "pen": look.pen / 10, "copies": look.copies, "size": size, "detail": detail})

    def ink(self, batch: Batch) -> None:
        if len(batch.segments) or batch.keep != 1.0:
            self.op("ink", self._attach(batch.segments), batch.keep, batch.seconds)

    def points(
        self, x: Floats32, y: Floats32, tints: Tints, place: Sequence[float], radius: float, weight: float
    ) -> None:
        """Dots of ink, by the hundred thousand. `place` is a canvas transform from their units to the world's."""
        if len(x):
            buffers = self._attach(x), self._attach(y), self._attach(tints)
            self.op("points", *buffers, {"place": place, "radius": radius, "weight": weight})

    def develop(self, tone: dict[str, Any]) -> None:
        """Show the ink. Until then the surface keeps its last picture."""
        self.op("develop", tone)

    def begin(self, size: tuple[int, int] | None = None) -> None:
        """Empty the overlay. Units are then CSS pixels, or pixels where a size is given."""
        self.op("begin", size)

    def look_through(self, camera: Camera) -> None:
        """Units are world units from here on."""
        self.op("camera", camera)

    def marks(self, marks: Floats32 | Sequence[Mark], colours: list[str]) -> None:
        if len(marks):
            rows = marks if isinstance(marks, np.ndarray) else np.array([(*mark, 0, 0) for mark in marks], np.float32)
            self.op("marks", self._attach(rows), colours)

    def trails(self, points: Floats32, shades: list[str], passes: Sequence[tuple[float, float]]) -> None:
        """The fading lines of kernels/drawing/trails.py, drawn once for each pass, which is a width and an opacity."""
        if len(points):
            self.op("trails", self._attach(points), shades, passes)

    def style(self, **properties: str | float) -> None:
        self.op("style", properties)

    def fill_rect(self, box: Sequence[float], colour: str, opacity: float = 1.0) -> None:
        self.style(fillStyle=colour, globalAlpha=opacity)
        self.op("fillRect", *box)

    def outline(self, box: Sequence[float], colour: str, width: float, opacity: float = 1.0) -> None:
        self.style(strokeStyle=colour, lineWidth=width, globalAlpha=opacity)
        self.op("strokeRect", *box)

    def disc(self, x: float, y: float, radius: float, colour: str, opacity: float = 1.0) -> None:
        self.style(fillStyle=colour, globalAlpha=opacity)
        self.op("beginPath")
        self.op("arc", x, y, radius, 0, tau)
        self.op("fill")

    def line(self, points: Any, colour: str, width: float, opacity: float = 1.0, dash: Sequence[float] = ()) -> None:
        """A line through points of shape (n, 2). A point that is not finite lifts the pen."""
        self.style(strokeStyle=colour, lineWidth=width, globalAlpha=opacity, lineJoin="round")
        self.op("line", self._attach(np.asarray(points, np.float32)), dash)

    def text(self, words: str, x: float, y: float, font: str, colour: str, opacity: float = 1.0, **more: Any) -> None:
        """`more` may hold `align`, and `room`, the width into which longer text is squeezed."""
        self.style(font=font, fillStyle=colour, globalAlpha=opacity, textAlign=more.get("align", "left"))
        self.op("fillText", words, x, y, more.get("room", 1e9))

    def _attach(self, values: Floats32 | Tints) -> int:
        self.buffers.append(values.tobytes())
        return len(self.buffers) - 1
