"""One course of events in a scene. An edit or a jump in time starts another, and leaves this one for Undo."""

from collections.abc import Callable
from copy import copy
from dataclasses import replace
from typing import NamedTuple

from ..base.clock import Deadline
from ..physics.integrators.protocol import Watcher
from .document import Document, ExposureStart
from .exposure_layer import ExposureLayer
from .run import Run
from .settings import Settings


class Seek(NamedTuple):
    """A run ahead, as fast as can be."""

    first: int
    tick: int
    t: float | None = None  # An exact time to land on from there.
    opening: bool = False  # It replays a document, which is not whole until it has arrived.


class Simulation:
    def __init__(self, run: Run, origin: Document | None = None, mark: Run | None = None) -> None:
        """For a run that has just been read. It then seeks the tick that its document names."""
        self.run = run
        self.origin = origin or run.start  # What Reset returns to.
        self.mark = mark or copy(run)  # Just after the last edit: what Rewind returns to.
        began, until = run.start.exposure, run.start.until
        self.layer = ExposureLayer(run, run.start.settings, began) if began and run.has_reached(began.tick) else None
        self.seek = None if run.has_reached(until) else Seek(run.tick, until, opening=True)
        self.mark_pending = bool(self.seek and not mark)  # Then the seek stops on the last edit, to find it.

    @property
    def opening(self) -> bool:
        return bool(self.seek and self.seek.opening)

    @property
    def size(self) -> int:
        """Roughly, in bytes."""
        return 400 * len(self.run.system) + 70 * len(self.run.system.dust) + (self.layer.size if self.layer else 0)

    def branch(self, run: Run, layer: ExposureLayer | None = None, edited: bool = False) -> "Simulation":
        twin = copy(self)
        twin.run, twin.layer, twin.seek, twin.mark_pending = run, layer, None, False
        twin.mark = copy(run) if edited else self.mark
        return twin

    def advance(self, steps: int, watcher: Watcher, within: float | None) -> int:
        if self.layer:
            return self.layer.advance(self.run, steps, watcher, within, self.opening)
        return self.run.advance(steps, watcher, within)

    def run_ahead(self, advance: Callable[[int, float | None], int], settings: Settings, within: float) -> None:
        """A slice of the seek, in steps taken by `advance`."""
        assert self.seek
        run, seek, deadline = self.run, self.seek, Deadline(within)

        def reach(tick: int) -> bool:
            advance(tick - run.tick, deadline.left)
            return run.has_reached(tick)

        if seek.opening and (began := run.start.exposure) and not self.layer:
            if not reach(began.tick):
                return
            self.layer = ExposureLayer(run, settings, began)
        if self.mark_pending:
            if not reach(max(run.tick, *(edit.tick for edit in run.edits[-1:]), 0)):
                return
            self.mark, self.mark_pending = copy(run), False
        if reach(seek.tick):
            self.seek = None
            self.run = run if seek.t is None else run.after("land", t=seek.t)

    def document(self, settings: Settings) -> Document:
        """All of it, for an autosave or a poster. It holds the bodies themselves: only an exposure is replayed."""
        run, layer = self.run, self.layer
        if self.opening:
            return replace(run.start, settings=settings)
        if not layer:
            return run.saved(settings)
        document = run.recipe(settings, run.tick, layer.began)
        return replace(document, checkpoint=layer.start.checkpoint() if layer.start.tick else None)

    def exposing(self, settings: Settings) -> tuple["Simulation", Settings]:
        """From a saved copy of the present, so that what is replayed later is what is seen now."""
        run = Run(self.run.saved(settings))
        settings = run.start.settings
        began = ExposureStart(run.tick, settings.follow, (settings.span, settings.x, settings.y))
        return self.branch(run, ExposureLayer(run, settings, began)), settings
