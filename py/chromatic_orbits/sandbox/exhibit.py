"""A scene with only the controls that its author opened."""

from typing import Any, Final

from ..ui.exhibit import Exhibit
from ..ui.pointer import ARROWS
from ..viewer.keyboard import KEYS
from .page import SandboxPage

# The control that opens each event that a key can send. The pointer sees to the next few, and the rest stay shut.
CONTROL_OF: Final = {
    "pause": "pause",
    "step": "pause",
    "zoom": "zoom",
    "fit": "zoom",
    "toggle_follow": "view",
    "reweigh": "bodies",
    "remove": "bodies",
}
ALWAYS_OPEN: Final = ("inspect_next", "escape", "enter", "take")
_KEYS: Final = [key for key, (kind, *_values) in KEYS.items() if kind in (*CONTROL_OF, *ALWAYS_OPEN)]
TAKEN_KEYS: Final = [*_KEYS, *(key.upper() for key in _KEYS if key.islower()), *ARROWS]
GESTURE_OF: Final = {"launch": "launch", "drag": "drag", "zoom": "camera"}


class SceneExhibit(Exhibit, SandboxPage):
    shows = "scene"
    room_path = "../sandbox/"

    def handle(self, kind: str, details: dict[str, Any], live: bool) -> None:
        if kind != "key" or self._takes(details["key"]):
            super().handle(kind, details, live)

    def on_restart(self) -> None:
        """Back to the author's scene, as one step of Undo."""
        self.session.reset()
        self._restart()

    def settle(self) -> None:
        pointer = self.pointer
        pointer.allowed = {gesture for name, gesture in GESTURE_OF.items() if name in self.controls}
        pointer.tool = self._tool()
        if self.panel not in self.controls:
            self.panel = ""
        super().settle()

    def view(self) -> dict[str, Any]:
        return super().view() | {"open.flight": "flight" in self.controls and self.flight_panel.mission is not None}

    def _tool(self) -> str:
        """There is no choice of tools here. Bodies can be dragged with any but Pan."""
        if self.session.settings.tilt and "launch" not in self.controls:
            return "turn"
        return "add" if {"launch", "drag"} & set(self.controls) else "pan"

    def _inspect(self) -> None:
        """Selecting a body opens no panel: in a small frame it would cover the lesson, or the sky."""

    def _takes(self, key: str) -> bool:
        if key in ARROWS:
            return True
        kind = (KEYS.get(key) or KEYS[key.lower()])[0]
        return kind in ALWAYS_OPEN or CONTROL_OF.get(kind) in self.controls
