"""Draws one frame of the studio: the easel's ink, and the scenery over it."""

from typing import Any, Final

from ..base.wording import counted
from ..drawing.camera import Screen
from ..drawing.display_list import DisplayList
from ..export.layout import Layout
from ..ui.export_panel import PrintShop
from .artwork import artwork_of
from .painting import TICKS_PER_S
from .pointer import Hand
from .repainter import Easel
from .scenery import draw_aim, draw_bodies, draw_stars
from .sun import CAMERA

DAWN_S: Final = 2.5  # The stars come out this slowly, which hides that the recorded opening has none.
TICKS_PER_GRAIN: Final = 5


class Stage:
    def __init__(self, easel: Easel, hand: Hand, print_shop: PrintShop) -> None:
        self._easel, self._hand, self._print_shop = easel, hand, print_shop
        self._warp = False
        self._framed = False
        self._frame: tuple[object, tuple[float, ...]] = (None, ())
        self.starlight = 1.0  # Rises to 1 from wherever it is set.

    def on_warp(self, value: bool) -> None:
        self._warp = value

    def on_show_frame(self, value: bool) -> None:
        self._framed = value

    def view(self) -> dict[str, Any]:
        return {"warp": self._warp, "framed": self._framed}

    def summary(self, playing: bool) -> str:
        """For a screen reader."""
        planets = self._easel.live.studio.planets
        count = counted(planets, "planet", "planets") if planets else "No planets"
        state = "Playing" if playing else "Paused"
        return f"{count} round the sun, in the {self._easel.look.scheme.name} palette. {state}."

    def draw(self, drawing: DisplayList, screen: Screen, elapsed_s: float, ticks: int, calm: bool) -> None:
        easel = self._easel
        fit_to_show = easel.advance(drawing, elapsed_s, ticks)
        studio, palette, px = easel.live.studio, easel.look.scheme, screen.world_per_px(CAMERA)
        if fit_to_show:
            drawing.develop(easel.look.tone(easel.load, grain=0 if calm else 1 + studio.tick // TICKS_PER_GRAIN % 64))
        drawing.begin()
        drawing.look_through(CAMERA)
        self.starlight = min(1.0, self.starlight + elapsed_s / DAWN_S)
        if self.starlight > 0:
            time_s = 0.0 if calm else easel.target / TICKS_PER_S
            draw_stars(drawing, screen, palette, time_s, self.starlight, self._warp and not calm)
        draw_bodies(drawing, studio, palette, lively=not calm)
        for aim in self._hand.aims:
            draw_aim(drawing, aim, palette, px, studio.collisions)
        if self._framed:
            drawing.outline(self._poster_frame(), palette.lettering, px, 0.6)

    def _poster_frame(self) -> tuple[float, ...]:
        state = (self._easel.seed, self._easel.live.done, self._print_shop.sheet)
        if state != self._frame[0]:
            layout = Layout(artwork_of(self._easel.painting), self._print_shop.sheet)
            x, y, width, height = layout.plate
            self._frame = state, (*layout.to_world(x, y), width / layout.px_per_world, height / layout.px_per_world)
        return self._frame[1]
