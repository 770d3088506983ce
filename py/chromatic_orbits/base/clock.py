"""The wall clock by which work is sliced. It decides how much fits a frame, and never a result."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from math import inf
from time import perf_counter

_CLOCK: ContextVar[Callable[[], float]] = ContextVar("clock", default=perf_counter)


def now() -> float:
    """In seconds, from any origin."""
    return _CLOCK.get()()


@contextmanager
def using(clock: Callable[[], float]) -> Iterator[None]:
    """Read this clock instead, so that a run is sliced the same way on any computer."""
    token = _CLOCK.set(clock)
    try:
        yield
    finally:
        _CLOCK.reset(token)


class Deadline:
    def __init__(self, within: float | None) -> None:
        """So many seconds from now, or never."""
        self._at = inf if within is None else now() + within

    @property
    def left(self) -> float | None:
        return None if self._at == inf else max(0.0, self._at - now())

    @property
    def passed(self) -> bool:
        return self._at != inf and now() > self._at
