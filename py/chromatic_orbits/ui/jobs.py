"""Runs long jobs on the painter's off-screen surface, one slice for each `work` event."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Final

from ..base.errors import InputError
from ..base.language import _
from ..printing.raster import OFFSCREEN, Job, Step
from .page import Outbox

PART_BYTES: Final = 1 << 20  # The page copies each part, and must not stall on it.


def in_parts(data: bytes) -> Job[None]:
    for at in range(0, len(data), PART_BYTES):
        yield Step(at / len(data), part=data[at : at + PART_BYTES])


@dataclass
class QueuedJob:
    start: Callable[[], Job[Any]]
    done: Callable[[Any], None]
    running: Job[Any] | None = None
    progress: float = 0.0


class JobQueue:
    def __init__(self, out: Outbox) -> None:
        self._out = out
        self.queued: dict[str, QueuedJob] = {}  # The first is running.

    def add(self, name: str, start: Callable[[], Job[Any]], done: Callable[[Any], None], first: bool = False) -> None:
        """Replaces any job of the same name. One that is pushed aside starts again later."""
        if first:
            self.queued.pop(name, None)
            for job in self.queued.values():
                job.running = None
            self.queued = {name: QueuedJob(start, done), **self.queued}
        else:
            self.queued[name] = QueuedJob(start, done)

    def add_file(self, name: str, kind: str, start: Callable[[], Job[None]]) -> None:
        """To be downloaded once it is whole."""
        if "export" in self.queued:
            raise InputError(_("Another file is still being made. Wait for it, or cancel it."))
        self._out.effect("startFile")
        self.add("export", start, lambda _unused: self._out.effect("saveFile", name, kind), first=True)

    def cancel(self, name: str) -> None:
        if self.queued.pop(name, None) and not self.queued:
            self._out.drawing(OFFSCREEN).op("release")

    def on_work(self, data: bytes = b"", error: str = "") -> None:
        if not self.queued:
            return
        name, job = next(iter(self.queued.items()))
        try:
            if job.running is None:
                job.running = job.start()
                step = next(job.running)
            elif error:
                raise InputError(error)
            else:
                step = job.running.send(data)
        except StopIteration as finished:
            self.cancel(name)
            job.done(finished.value)
        except Exception:
            self.cancel(name)
            raise
        else:
            job.progress = step.progress
            if step.drawing:
                self._out.drawings.append(step.drawing)
            if step.part:
                self._out.effect("addToFile", step.part)
