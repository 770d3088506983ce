"""Undo and Redo, for every room."""

from collections.abc import Callable
from typing import Any, Final, NamedTuple

MOST_STEPS: Final = 200
MOST_BYTES: Final = 300_000_000
FEWEST_STEPS: Final = 3  # However large they are.


class Change(NamedTuple):
    revert: Callable[[], "Change"]  # Takes it back, and returns the change that makes it again.
    size: int = 0  # The bytes that it holds on to.


class UndoHistory:
    def __init__(self) -> None:
        self.clear()

    def clear(self) -> None:
        self._done: list[Change] = []
        self._undone: list[Change] = []
        self._gesture: object = None

    def record(self, change: Change, gesture: object = None) -> None:
        """Changes in a row with the same `gesture`, such as one drag of a slider, are one step."""
        if gesture is None or gesture != self._gesture:
            self._done = [*self._done, change][-MOST_STEPS:]
            while len(self._done) > FEWEST_STEPS and sum(each.size for each in self._done) > MOST_BYTES:
                del self._done[0]
        self._undone, self._gesture = [], gesture

    def on_commit(self) -> None:
        """The slider was let go, or the field was left."""
        self._gesture = None

    def on_undo(self) -> None:
        self._move(self._done, self._undone)

    def on_redo(self) -> None:
        self._move(self._undone, self._done)

    def view(self) -> dict[str, Any]:
        return {"canUndo": bool(self._done), "canRedo": bool(self._undone)}

    def _move(self, source: list[Change], target: list[Change]) -> None:
        if source:
            target.append(source.pop().revert())
        self._gesture = None
