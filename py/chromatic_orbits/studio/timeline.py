"""The studio's time: play and pause, undo and redo, scrubbing and fast-forward."""

from collections import deque
from collections.abc import Callable
from typing import Any, Final, Literal

from ..base.errors import InputError
from . import link
from .painting import TICKS_PER_S, Command
from .repainter import Repainter

FAST_FORWARD_TICKS: Final = 60 * TICKS_PER_S
LAST_TICK: Final = link.FILE.hours * link.TICKS_PER_HOUR
UNDO_DEPTH: Final = 200

Version = tuple[tuple[Command, ...], int]  # A log and its length in ticks.


def clock_text(tick: int) -> str:
    minutes, seconds = divmod(tick // TICKS_PER_S, 60)
    return f"{minutes}:{seconds:02}"


class Timeline:
    def __init__(self, repainter: Repainter, edited: Callable[[], None]) -> None:
        self._repainter, self._edited = repainter, edited
        # "waiting" is a pause that the visitor did not ask for, so their first launch ends it.
        self.state: Literal["playing", "paused", "waiting"] = "playing"
        self._undone: list[Version] = []
        self._earlier: deque[Version] = deque(maxlen=UNDO_DEPTH)
        self._owed_ticks = 0.0

    def restart(self, state: Literal["playing", "paused", "waiting"]) -> None:
        self.state = state
        self._earlier.clear()
        self._undone.clear()

    def ticks_in(self, elapsed_s: float) -> int:
        """Whole ticks due. The remainder carries over, so every display rate keeps the same time."""
        if self.state != "playing":
            return 0
        if self._repainter.target >= LAST_TICK:
            self.state = "paused"
            raise InputError(
                f"This painting is {link.FILE.hours} hours long, the most there can be. Press Reset for a new sky."
            )
        self._owed_ticks += elapsed_s * TICKS_PER_S
        ticks = round(self._owed_ticks)  # To the nearest, or a 60 Hz display's jitter would give 0 ticks, then 2.
        self._owed_ticks -= ticks
        return min(ticks, LAST_TICK - self._repainter.target)

    def remember(self) -> None:
        """Call before a command that Undo should take back."""
        self._earlier.append(self._version())
        self._undone.clear()

    def on_undo(self) -> None:
        if self._earlier:
            self._undone.append(self._version())
            self._show(self._earlier.pop())

    def on_redo(self) -> None:
        if self._undone:
            self._earlier.append(self._version())
            self._show(self._undone.pop())

    def on_scrub(self, value: str) -> None:
        self.state = "waiting"
        self._repainter.seek(self._repainter.live.commands, max(0, min(int(value), self._repainter.length)))

    def on_fast_forward(self) -> None:
        self._repainter.fast_forward(min(FAST_FORWARD_TICKS, LAST_TICK - self._repainter.target))
        self._edited()

    def view(self) -> dict[str, Any]:
        return {"canUndo": bool(self._earlier), "canRedo": bool(self._undone)}

    def _version(self) -> Version:
        return self._repainter.live.commands, self._repainter.length

    def _show(self, version: Version) -> None:
        commands, length = version
        repainter = self._repainter
        at_end = repainter.target == repainter.length
        repainter.length = max(repainter.length, length)
        repainter.seek(commands, repainter.length if at_end else repainter.target)
        self._edited()
