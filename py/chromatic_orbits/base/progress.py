"""A progress bar for long work, on a terminal or in a notebook."""

import os
import sys
from collections.abc import Callable
from contextvars import ContextVar
from time import monotonic
from typing import Any, Final

from .notebook import notebook_shell

FIRST_DRAW_S: Final = 1.0  # Work that is over sooner shows no bar.
REDRAW_S: Final = 0.25
WIDTH: Final = 24

_OUTERMOST: ContextVar["ProgressBar | None"] = ContextVar("progress", default=None)


class ProgressBar:
    """Use it in a `with` round work that calls `pulse`. Of several, only the outermost shows."""

    _line = ""
    _output: Any = None  # A notebook's.

    def __init__(self, reached: Callable[[], float], goal: float = 1.0) -> None:
        """The work runs from what `reached` gives now to `goal`."""
        self._reached, self._goal = reached, goal

    def __enter__(self) -> None:
        self._token = None if _OUTERMOST.get() else _OUTERMOST.set(self)
        self._start, self._began = self._reached(), monotonic()
        self.due = self._began + FIRST_DRAW_S

    def __exit__(self, *_: object) -> None:
        if self._token:
            _OUTERMOST.reset(self._token)
        if self._output:
            self._output.update({"text/plain": ""}, raw=True)
        elif self._line:
            print(f"\r{' ' * (len(self._line) + 2)}\r", end="", file=sys.stderr, flush=True)  # Two more for a ^C.

    def draw(self) -> None:
        self.due = monotonic() + REDRAW_S
        if os.environ.get("CHROMATIC_ORBITS_PROGRESS") == "0":
            return
        share = min(max((self._reached() - self._start) / (self._goal - self._start or 1.0), 0.0), 1.0)
        minutes, seconds = divmod(round((monotonic() - self._began) * (1 - share) / share) if share else 0, 60)
        words = f"{share:4.0%}" + (f"  {minutes}:{seconds:02} left" if share else "")
        line = f"[{'#' * int(share * WIDTH):-<{WIDTH}}] {words}"
        if notebook_shell():
            self._output = self._output or sys.modules["IPython.display"].DisplayHandle()
            show = self._output.update if self._line else self._output.display
            show({"text/html": f'<progress value="{share:.3f}"></progress> {words}', "text/plain": line}, raw=True)
            self._line = line
        elif sys.stderr and sys.stderr.isatty():
            self._line = line.ljust(len(self._line))
            print(f"\r{self._line}", end="", file=sys.stderr, flush=True)


def pulse() -> None:
    """Redraw any bar that is due. Long work calls it between its slices."""
    if (bar := _OUTERMOST.get()) and monotonic() > bar.due:
        bar.draw()
