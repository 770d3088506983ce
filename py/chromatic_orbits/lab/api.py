"""What the calls of hosts/api.py and hosts/export.py need of the place where a script runs."""

from collections.abc import Callable
from contextvars import ContextVar
from typing import Protocol

from ..printing.raster import Job
from ..viewer.chart import Chart
from .showing import Showing


class Display(Protocol):
    def show(self, showing: Showing) -> None: ...

    def plot(self, chart: Chart) -> None: ...


class LabDisplay(Display, Protocol):
    def offer(self, name: str, start: Callable[[], Job[None]]) -> None:
        """A file that needs the page's painter, and so is made when its download is asked for."""


DISPLAY: ContextVar[LabDisplay | None] = ContextVar("display", default=None)  # On a desk there is none.
