"""What a script prints, passed on line by line until it floods."""

import io
from collections.abc import Callable
from typing import Final

MOST_LINES: Final = 2000
MOST_CHARACTERS: Final = 200_000
TAIL_LINES: Final = 10
TAIL_CHARACTERS: Final = 2000


class Transcript(io.TextIOBase):
    encoding = "utf-8"

    def __init__(self, say: Callable[[str, str], None]) -> None:
        """`say` takes a text and its kind: "printed" or "note"."""
        self._say = say
        self._held = ""  # A line that has not ended, or the tail of a flood.
        self._lines_left, self._characters_left = MOST_LINES, MOST_CHARACTERS
        self._flooded = False

    def writable(self) -> bool:
        return True

    def write(self, text: str) -> int:
        self._held += text
        if self._flooded:
            self._held = self._held[-TAIL_CHARACTERS:]
        elif "\n" in text or len(self._held) > self._characters_left:
            self.flush()
        return len(text)

    def flush(self) -> None:
        """Counts as a line, since each costs the page as much."""
        if self._flooded or not self._held:
            return
        lines = self._held[: self._characters_left].splitlines(keepends=True)[: self._lines_left]
        passed = "".join(lines)
        self._lines_left -= len(lines)
        self._characters_left -= len(passed)
        self._flooded, self._held = len(passed) < len(self._held), self._held[len(passed) :][-TAIL_CHARACTERS:]
        if passed:
            self._say(passed, "printed")
        if self._flooded:
            self._say(f"Output is cut here, at {MOST_LINES:,} lines or {MOST_CHARACTERS:,} characters.", "note")

    def finish(self) -> None:
        """The end of a flood often holds the answer."""
        self.flush()
        if self._held:
            self._say("It ended with:", "note")
            self._say("".join(self._held.splitlines(keepends=True)[-TAIL_LINES:]), "printed")
            self._held = ""
