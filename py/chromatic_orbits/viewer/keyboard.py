"""The keys of the sandbox's stage."""

from typing import Any, Final

from ..ui.page import Page
from ..ui.pointer import ARROWS
from .camera_controls import CameraControls

PAN: Final = 45.0  # Picture units.
# Each key is the event that a control sends.
KEYS: Final[dict[str, tuple[str, ...]]] = {
    " ": ("pause",),
    "s": ("step",),
    "r": ("reset",),
    "w": ("rewind",),
    "n": ("inspect_next",),
    "f": ("toggle_follow", "body"),
    "c": ("toggle_follow", "centre"),
    "t": ("toggle_follow", "pair"),
    "Delete": ("remove",),
    "Backspace": ("remove",),
    "a": ("tool", "add"),
    "p": ("tool", "pan"),
    "b": ("tool", "spray"),
    "m": ("tool", "ruler"),
    "e": ("expose",),
    "+": ("zoom", "in"),
    "=": ("zoom", "in"),
    "-": ("zoom", "out"),
    "0": ("fit",),
    "?": ("help",),
    "Enter": ("tap_middle",),
    "Escape": ("escape",),
}
TAKEN_KEYS: Final = [*KEYS, *(key.upper() for key in KEYS if key.islower()), *ARROWS]


class Keyboard:
    def __init__(self, room: Page, camera: CameraControls) -> None:
        self._room, self._camera = room, camera

    def on_key(self, key: str, **_: Any) -> None:
        if key in ARROWS:
            self._camera.pan(*(-PAN * part for part in ARROWS[key]))
            return
        kind, *values = KEYS.get(key) or KEYS[key.lower()]
        for handler in self._room.handlers_of(kind):
            handler(*values)

    def on_blur(self) -> None:
        """Nothing here depends on the stage's focus."""
