"""The keys of the sandbox's stage."""

from typing import Any, Final

from ..ui.page import Page
from ..ui.pointer import ARROWS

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
    "o": ("tool", "turn"),
    "g": ("take", "position"),
    "v": ("take", "velocity"),
    "[": ("reweigh", "-3"),
    "]": ("reweigh", "3"),
    "b": ("tool", "spray"),
    "m": ("tool", "ruler"),
    "e": ("expose",),
    "+": ("zoom", "in"),
    "=": ("zoom", "in"),
    "-": ("zoom", "out"),
    "0": ("fit",),
    "?": ("help",),
    "Enter": ("enter",),
    "Escape": ("escape",),
}
TAKEN_KEYS: Final = [*KEYS, *(key.upper() for key in KEYS if key.islower()), *ARROWS]


class Keyboard:
    def __init__(self, room: Page) -> None:
        self._room = room

    def on_key(self, key: str, shift: bool = False, **_: Any) -> None:
        kind, *values = ("arrow", key, shift) if key in ARROWS else KEYS.get(key) or KEYS[key.lower()]
        for handler in self._room.handlers_of(str(kind)):
            handler(*values)
