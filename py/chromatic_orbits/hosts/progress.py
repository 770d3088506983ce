"""A progress bar for the command line."""

import shutil
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import monotonic
from typing import Final

REDRAW_S: Final = 0.25  # Work that is over sooner shows no bar.
WIDEST: Final = 40


@contextmanager
def progress_bar(share_done: Callable[[], float]) -> Iterator[None]:
    """On a terminal only. A thread watches the work, so that it need not be sliced for the bar's sake."""
    finished, began = threading.Event(), monotonic()

    def draw() -> None:
        line = ""
        while sys.stderr.isatty() and not finished.wait(REDRAW_S):
            line = _bar(min(max(share_done(), 0.0), 1.0), monotonic() - began).ljust(len(line))
            print(f"\r{line}", end="", file=sys.stderr, flush=True)
        if line:
            print(f"\r{' ' * (len(line) + 2)}\r", end="", file=sys.stderr, flush=True)  # Two more for a ^C.

    watcher = threading.Thread(target=draw, daemon=True)
    watcher.start()
    try:
        yield
    finally:
        finished.set()
        watcher.join()


def _bar(share: float, elapsed_s: float) -> str:
    width = min(WIDEST, shutil.get_terminal_size().columns // 3)
    minutes, seconds = divmod(round(elapsed_s * (1 - share) / share) if share else 0, 60)
    return f"[{'#' * int(share * width):-<{width}}] {share:4.0%}" + (f"  {minutes}:{seconds:02} left" if share else "")
