"""The scene on the sandbox's stage: what it is now, how it is watched, and the ways back."""

from collections.abc import Callable
from copy import copy
from dataclasses import replace
from typing import Any, Final, NamedTuple

from ..base.clock import Deadline
from ..base.errors import InputError
from ..kernels.track import Track
from .document import Document, ExposureStart
from .exposure_layer import ExposureLayer
from .periods import PeriodTimer
from .projection import Pose, Projection, pose_now
from .run import Run
from .settings import CENTRE, Settings
from .trail_buffer import TrailBuffer

UNDO_DEPTH: Final = 100
UNDO_BODIES: Final = 1_500_000  # In all the versions kept, which bounds their memory.


class Version(NamedTuple):
    run: Run
    mark: Run
    settings: Settings


class Session:
    run: Run
    mark: Run  # Just after the last edit: what Rewind returns to.
    settings: Settings
    trails: TrailBuffer
    goal: tuple[int, float | None] | None  # While it runs ahead: the tick, and then any exact time.
    _shutter: ExposureStart | None  # One that opens on the way there.

    def __init__(self, run: Run) -> None:
        self.edited: Callable[[], None] = lambda: None
        self.parting: Callable[[], None] = lambda: None  # Called before an exposure is thrown away.
        self.exposure_layer: ExposureLayer | None = None
        self.open(run)

    def open(self, run: Run, origin: Document | None = None, mark: Run | None = None) -> None:
        """Start on a run that has taken no step. It then arrives at the tick that its setup names."""
        self.origin = origin or run.start  # What Reset returns to.
        self._earlier: list[Version] = []
        self._undone: list[Version] = []
        self.exposure_layer = None
        self._begin(run, run.start.settings, mark)

    @property
    def arriving(self) -> bool:
        return self.goal is not None

    @property
    def selected(self) -> int | None:
        return self.settings.selected if self.settings.selected in self.run.system else None

    @property
    def stretch(self) -> object:
        """Stays the same object from one edit, or one jump in time, to the next."""
        return self.periods

    @property
    def can_undo(self) -> bool:
        return bool(self._earlier)

    @property
    def can_redo(self) -> bool:
        return bool(self._undone)

    @property
    def projection(self) -> Projection:
        return Projection.of(
            self.settings, self.exposure_layer.exposure.projection.pose if self.exposure_layer else self._pose
        )

    def change(self, **settings: Any) -> None:
        before, self.settings = self.settings, replace(self.settings, **settings)
        if (before.follow, before.selected) != (self.settings.follow, self.settings.selected):
            self.trails.note(self.run, self._watched)
            self._take_stock()
            self.assign_primaries()
        if self.exposure_layer and before.follow != self.settings.follow:
            self.expose(True)

    def do(self, kind: str, **details: Any) -> None:
        """Make an edit that Undo can take back. If it is refused, nothing has changed."""
        if self.arriving:
            raise InputError("The scene is still running ahead. Edit it once it has arrived.")
        run = self.run.after(kind, **details)
        self._remember()
        self.run, self.mark = run, copy(run)
        if kind != "name":
            self.trails.note(run, self._watched)
            self.periods = PeriodTimer()
            self._take_stock()
            self.assign_primaries()
        self.edited()

    def reset(self) -> None:
        run = Run(self.origin)
        self._remember()
        camera = {name: getattr(self.origin.settings, name) for name in ("span", "x", "y", "follow")}
        selected = self._same_body(self.settings.selected, run)
        exposing = self._close_shutter()
        self._begin(run, replace(self.settings, selected=selected, **camera))
        if exposing and not self.arriving:
            self.expose(True)

    def rewind(self) -> None:
        """To just after the last edit."""
        self._remember()
        self._return_to(Version(copy(self.mark), self.mark, self._carried(self.mark)))

    def undo(self) -> None:
        if self._earlier:
            self._undone.append(self._version())
            self._return_to(self._earlier.pop())
            self.edited()

    def redo(self) -> None:
        if self._undone:
            self._earlier.append(self._version())
            self._return_to(self._undone.pop())
            self.edited()

    def expose(self, wanted: bool) -> None:
        """Begin an exposure afresh, or end it."""
        self._close_shutter()
        self.goal = self._shutter = None
        self._take_stock()
        if wanted and self.run.small:  # From a snapshot, so that its link need not hold all that came before.
            moment = self.run.moment(self.settings)
            self._show(Run(moment), moment.settings)
        if wanted:
            self.exposure_layer = ExposureLayer(
                self.run, self.settings, ExposureStart(self.run.tick, self.settings.follow)
            )

    def head_for(self, tick: int, t: float | None = None) -> None:
        """Run ahead to a tick as fast as can be, and then on to this time exactly."""
        self.goal = tick, t
        self.set_out = self.run.tick

    def run_ahead(self, within: float) -> None:
        """A slice of the way to the goal."""
        assert self.goal
        (tick, t), deadline, shutter = self.goal, Deadline(within), self._shutter
        if shutter:
            self.advance(shutter.tick - self.run.tick, within)
            if not self._has_reached(shutter.tick):
                return
            self.exposure_layer, self._shutter = ExposureLayer(self.run, self.settings, shutter), None
            self.mark = copy(self.run)
        if self.run.done < len(self.run.edits) and not self.exposure_layer:  # Stop on the last edit, for Rewind's sake.
            self.advance(min(tick, self.run.edits[-1].tick) - self.run.tick, deadline.left)
            self.mark = copy(self.run) if self.run.done == len(self.run.edits) else self.mark
        else:
            self.advance(tick - self.run.tick, deadline.left)
        if self._has_reached(tick):
            self.goal = None
            if t is not None:
                self.run = self.run.after("land", t=t)
                self.trails.note(self.run, self._watched)
            self._take_stock()

    def advance(self, steps: int, within: float | None = None) -> int:
        run, watched, edits = self.run, self._watched, self.run.done

        def watch(track: Track, steps: int) -> None:
            self.periods.watch(self.trails.watch(run, watched, track, steps), run.system.dt)

        try:
            if self.exposure_layer:
                return self.exposure_layer.advance(run, steps, watch, within)
            return run.advance(steps, watch, within)
        except InputError:
            self.goal, self._shutter, self.settings = None, None, replace(self.settings, paused=True)
            raise
        finally:
            if run.done > edits:  # No step may have followed, to tell the trails of a new body.
                self.trails.note(run, watched)
            self._take_stock()

    def assign_primaries(self) -> None:
        self.periods.assign_primaries(self.run, self.trails.tracked)

    def document(self) -> Document:
        """What is on the stage, in the form that a link or a poster needs."""
        run, settings = self.run, self.settings
        if self.goal and self.goal[1] is None:
            return replace(run.start, edits=run.edits, settings=settings)
        if self.exposure_layer:
            return run.story(settings, run.tick, self.exposure_layer.began)
        return run.moment(settings) if run.small else run.story(settings, run.tick)

    @property
    def _watched(self) -> tuple[int, ...]:
        return *self.settings.follow, self.settings.selected

    def _has_reached(self, tick: int) -> bool:
        run = self.run
        return run.tick >= tick and all(edit.tick > tick for edit in run.edits[run.done :][:1])

    def _begin(self, run: Run, settings: Settings, mark: Run | None = None) -> None:
        self.mark = mark or copy(run)
        self._show(run, settings)
        self._shutter = run.start.exposure
        if run.start.until or run.edits or self._shutter:
            self.head_for(run.start.until)

    def _show(self, run: Run, settings: Settings) -> None:
        self.run, self.settings, self.goal, self._shutter = run, settings, None, None
        self.trails, self.periods, self._pose = TrailBuffer(run, self._watched), PeriodTimer(), Pose()
        self._take_stock()
        self.assign_primaries()

    def _take_stock(self) -> None:
        """Find the camera's frame. If what it follows has gone, let go where it is."""
        settings, run = self.settings, self.run
        if all(map(run.has, settings.follow)):
            self._pose = pose_now(run.system, settings.follow)
        elif not self.exposure_layer and run.done == len(run.edits):
            x, y, _, _ = self.projection.to_scene(0.0, 0.0)
            self.settings, self._pose = replace(settings, follow=(), x=x, y=y), Pose()

    def _close_shutter(self) -> bool:
        if self.exposure_layer:
            self.parting()
            self._pose = self.exposure_layer.exposure.projection.pose
        was_open, self.exposure_layer = self.exposure_layer is not None, None
        return was_open

    def _version(self) -> Version:
        return Version(copy(self.run), self.mark, self.settings)

    def _remember(self) -> None:
        size = 1 + len(self.run.system) + len(self.run.system.dust) // 6
        self._earlier = [*self._earlier, self._version()][-max(1, min(UNDO_DEPTH, UNDO_BODIES // (2 * size))) :]
        self._undone.clear()

    def _return_to(self, version: Version) -> None:
        exposing, settings = self._close_shutter(), version.settings
        moved = settings.follow != self.settings.follow
        kept = ("selected", "follow", "x", "y", "span") if moved else ("selected",)
        self.mark = version.mark
        self._show(version.run, replace(self.settings, **{name: getattr(settings, name) for name in kept}))
        if exposing:
            self.expose(True)

    def _carried(self, run: Run) -> Settings:
        follow = tuple(self._same_body(body, run) for body in self.settings.follow)
        return replace(self.settings, selected=self._same_body(self.settings.selected, run), follow=follow)

    def _same_body(self, body: int, other: Run) -> int:
        """Ids start again in a snapshot, so a name is the surer guide."""
        name = self.run.system.names.get(body) if body != CENTRE else None
        return (
            other.system.body(name).id
            if name and name in other.system and other.system.names.get(body) != name
            else body
        )
