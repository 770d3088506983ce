"""Ctrl+C at a safe moment."""

# The public module wraps these same calls in enum look-ups, which would be a third of a short run.
import _signal as signal  # type: ignore[import-not-found]
from collections.abc import Iterator
from contextlib import contextmanager, suppress


@contextmanager
def holding_interrupts() -> Iterator[list[bool]]:
    """Hold Ctrl+C back until the block ends, which it should once the list is not empty. A second gets through."""
    held: list[bool] = []
    usual = None

    def release() -> None:
        signal.signal(signal.SIGINT, usual)
        if held:
            held.clear()
            signal.raise_signal(signal.SIGINT)

    with suppress(ValueError):  # Another thread is never interrupted.
        if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
            usual = signal.signal(signal.SIGINT, lambda *_: release() if held else held.append(True))
    try:
        yield held
    finally:
        if usual:
            release()
