"""The field guide's page: it plays whichever figures are in sight."""

from math import isnan
from typing import Any, Final

from ..base.errors import InputError
from ..drawing.display_list import DisplayList
from ..drawing.look import Look
from ..kernels.drawing.marks import DISC, GLOW, SUN_COLOUR
from ..studio.artwork import PaintingReplay
from ..ui.page import Page
from .diagrams import Diagram
from .figures import FIGURES
from .paintings import Miniature

LOOK: Final = Look()
BODY_INKS: Final = (0, 4, 1)
HOLD_S: Final = 2.0  # A finished figure rests this long before it starts again.


class Player:
    def __init__(self, name: str, value: int, finished: bool) -> None:
        self.run = FIGURES[name].run(value)
        self.clock_s = self.run.seconds if finished else 0.0
        self.replay: PaintingReplay | None = None

    def draw(self, drawing: DisplayList, elapsed_s: float, world_per_px: float) -> None:
        self.clock_s += elapsed_s
        if self.clock_s > self.run.seconds + HOLD_S:
            self.clock_s, self.replay = 0.0, None
        part = min(1.0, self.clock_s / self.run.seconds)
        drawing.begin()
        drawing.look_through(self.run.camera)
        if isinstance(self.run, Diagram):
            self._draw_diagram(drawing, self.run, part, world_per_px)
        else:
            self._paint(drawing, self.run, part)

    def _draw_diagram(self, drawing: DisplayList, diagram: Diagram, part: float, px: float) -> None:
        palette = LOOK.scheme
        for guide in diagram.guides:
            drawing.line(guide, palette.lettering, px, 0.3)
        for path, size, ink in zip(diagram.paths, diagram.sizes, BODY_INKS, strict=False):
            so_far = path[: 1 + round(part * (len(path) - 1))]
            x, y = so_far[-1]
            drawing.line(so_far, palette.inks[ink], 1.3 * px, 0.9)
            if isnan(x):
                continue
            drawing.marks(
                [(x, y, 4 * size * px, 0.8, ink, GLOW), (x, y, size * px, 1, SUN_COLOUR, DISC)], palette.mark_colours
            )

    def _paint(self, drawing: DisplayList, miniature: Miniature, part: float) -> None:
        if self.replay is None:
            self.replay = PaintingReplay(miniature.painting, 0.15)
            drawing.wipe(miniature.camera, LOOK)
        for batch, _ in self.replay.run_to(part):
            drawing.ink(batch)
        drawing.develop(LOOK.tone(self.replay.load))
        self.replay.draw_bodies(drawing)


class GuidePage(Page):
    def __init__(self) -> None:
        super().__init__()
        self.players: dict[str, Player] = {}
        self.playing = True

    def on_start(self, **_: Any) -> None:
        self.playing = not self.calm

    def on_calm(self, value: bool) -> None:
        super().on_calm(value)
        self.playing = not value

    def on_address(self, **_: Any) -> None:
        """The guide opens no links."""

    def on_file(self, **_: Any) -> None:
        raise InputError("The guide opens no files. Drop a painting on the studio, or a scene on the sandbox.")

    def on_pause(self) -> None:
        self.playing = not self.playing

    def on_figure(self, name: str, value: str) -> None:
        """Shown finished, so that the effect of the change is there at once."""
        self.players[name] = Player(name, int(value), finished=True)

    def repaint(self, surface: str) -> None:
        if surface in self.players:
            self.players[surface].replay = None

    def wants_frames(self) -> bool:
        return bool(self.in_sight) and (self.playing or self.stale)

    def frame(self, elapsed_s: float) -> None:
        for name in self.in_sight & self.screens.keys():
            if name not in self.players:
                self.players[name] = Player(name, FIGURES[name].start, finished=not self.playing)
            player = self.players[name]
            player.draw(
                self.out.drawing(name), elapsed_s * self.playing, self.screens[name].world_per_px(player.run.camera)
            )

    def view(self) -> dict[str, Any]:
        readings = {f"reading.{name}": player.run.reading for name, player in self.players.items()}
        return readings | {"pauseLabel": "Pause" if self.playing else "Play"}
