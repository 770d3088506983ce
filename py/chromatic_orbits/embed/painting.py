"""A painting with only the controls that its author opened."""

from typing import Any

from ..studio.page import StudioPage
from ..ui.exhibit import Exhibit


class PaintingExhibit(Exhibit, StudioPage):
    shows = "painting"
    room_path = "../"

    def handle(self, kind: str, details: dict[str, Any], live: bool) -> None:
        if kind not in ("pointer", "key") or "paint" in self.controls:
            super().handle(kind, details, live)

    def on_restart(self) -> None:
        self.pointer.cancel_gestures()
        self.timeline.on_replay()

    def view(self) -> dict[str, Any]:
        """With the values that a scene would have set for the page round the stage."""
        palette = self.repainter.look.scheme
        return super().view() | {"sky": palette.ground, "paperSky": palette.on_paper, "theme": "dark", "panel": False}
