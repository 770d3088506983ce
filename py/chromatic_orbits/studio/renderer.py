"""Draws one frame of the studio: the ink, and the scenery over it."""

from typing import Any, Final

from ..base.language import _, ngettext
from ..drawing.camera import Screen
from ..drawing.display_list import DisplayList
from ..printing.layout import Layout
from ..ui.export_panel import ExportPanel
from .artwork import artwork_of
from .painting import TICKS_PER_S
from .pointer import Pointer
from .repainter import Repainter
from .scenery import draw_aim, draw_bodies, draw_gestures, draw_outline, draw_stars
from .stroke_panel import StrokePanel
from .sun import CAMERA

STARS_FADE_IN_S: Final = 2.5  # The stars come out this slowly, which hides that the recorded opening has none.
TICKS_PER_GRAIN: Final = 5


class Renderer:
    def __init__(self, repainter: Repainter, pointer: Pointer, export_panel: ExportPanel, strokes: StrokePanel) -> None:
        self._strokes = strokes
        self._repainter, self._pointer, self._export_panel = repainter, pointer, export_panel
        self.warp = False
        self._framed = False
        self._rested_s = 0.0  # The warp goes on after the painting's own time has stopped.
        self._frame: tuple[object, tuple[float, ...]] = (None, ())
        self.starlight = 1.0  # Rises to 1 from wherever it is set.

    @property
    def animated(self) -> bool:
        """Something over the ink is on its way in or out."""
        return self.starlight < 1 or self._strokes.outlined_s > 0

    def on_warp(self, value: bool) -> None:
        self.warp = value

    def on_show_frame(self, value: bool) -> None:
        self._framed = value

    def view(self) -> dict[str, Any]:
        return {"warp": self.warp, "framed": self._framed}

    def summary(self, playing: bool) -> str:
        """For a screen reader."""
        planets = self._repainter.live.studio.planets
        count = ngettext("{count:,} planet", "{count:,} planets", planets).format(count=planets)
        state = _("Paused") if not playing else _("Finished") if self._repainter.finished else _("Playing")
        return _("{planets} round the sun, in the {palette} palette. {state}.").format(
            planets=count if planets else _("No planets"), palette=_(self._repainter.look.scheme.name), state=state
        )

    def draw(self, drawing: DisplayList, screen: Screen, elapsed_s: float, ticks: int, calm: bool) -> None:
        repainter = self._repainter
        fit_to_show = repainter.advance(drawing, elapsed_s, ticks)
        studio, palette, px = repainter.live.studio, repainter.look.scheme, screen.world_per_px(CAMERA)
        if fit_to_show:
            drawing.develop(
                repainter.look.tone(repainter.load, grain=0 if calm else 1 + studio.tick // TICKS_PER_GRAIN % 64)
            )
        drawing.begin()
        drawing.look_through(CAMERA)
        self.starlight = min(1.0, self.starlight + elapsed_s / STARS_FADE_IN_S)
        if self.starlight > 0:
            self._rested_s += elapsed_s * repainter.finished
            time_s = 0.0 if calm else repainter.target / TICKS_PER_S + self._rested_s
            draw_stars(drawing, screen, palette, time_s, self.starlight, self.warp and not calm)
        draw_bodies(drawing, studio, palette, lively=not calm)
        for aim in self._pointer.aims:
            draw_aim(drawing, aim, palette, px, studio.collisions, self._pointer.pen == "brush")
        draw_gestures(drawing, studio, palette, px)
        self._strokes.outlined_s = max(0.0, self._strokes.outlined_s - elapsed_s)
        if self._strokes.outlined_s and (chosen := self._strokes.chosen):
            draw_outline(drawing, chosen, palette, px, min(1.0, 2 * self._strokes.outlined_s))
        if self._framed:
            drawing.outline(self._poster_frame(), palette.lettering, px, 0.6)

    def _poster_frame(self) -> tuple[float, ...]:
        state = (
            self._repainter.seed,
            self._repainter.live.commands[: self._repainter.live.done],
            self._export_panel.sheet,
        )
        if state != self._frame[0]:
            layout = Layout(artwork_of(self._repainter.painting), self._export_panel.sheet)
            x, y, width, height = layout.plate
            self._frame = state, (*layout.to_world(x, y), width / layout.px_per_world, height / layout.px_per_world)
        return self._frame[1]
