"""The scene on the stage and how it is watched. The controls read it, and change it only through these methods."""

from copy import copy
from dataclasses import replace
from typing import Any, Final, NamedTuple

from ..base.errors import InputError
from ..base.language import _
from .document import Document
from .exposure_layer import ExposureLayer
from .periods import PeriodTimer
from .projection import Pose, Projection, pose_now
from .run import Run
from .settings import CENTRE, Settings
from .simulation import Seek, Simulation
from .tracking import Tracking
from .trail_buffer import TrailBuffer

CAMERA: Final = ("follow", "span", "x", "y", "z", "tilt", "turn")
STYLE: Final = ("title", "look", "overlays", "trail", "grid")


class Version(NamedTuple):
    """A session as Undo and the autosave see it."""

    simulation: Simulation
    settings: Settings
    moment: tuple[int, int]  # The tick, and the number of edits.

    @property
    def content(self) -> object:
        return self.simulation, self.settings.follow, *(getattr(self.settings, name) for name in STYLE)

    @property
    def size(self) -> int:
        return self.simulation.size


class Session:
    simulation: Simulation
    settings: Settings
    held = False  # Time waits while a body is being dragged.

    def __init__(self, run: Run) -> None:
        self.open(run)

    def open(self, run: Run, origin: Document | None = None, mark: Run | None = None) -> None:
        """Start on a run that has just been read."""
        self._show(Simulation(run, origin, mark), run.start.settings, recall=True)

    @property
    def run(self) -> Run:
        return self.simulation.run

    @property
    def mark(self) -> Run:
        return self.simulation.mark

    @property
    def exposure_layer(self) -> ExposureLayer | None:
        return self.simulation.layer

    @property
    def arriving(self) -> bool:
        return self.simulation.seek is not None

    @property
    def selected(self) -> int | None:
        return self.settings.selected if self.settings.selected in self.run.system else None

    @property
    def trails(self) -> TrailBuffer:
        return self._tracking.trails

    @property
    def periods(self) -> PeriodTimer:
        """A new one after each edit or jump in time."""
        return self._tracking.periods

    @property
    def projection(self) -> Projection:
        layer = self.exposure_layer
        return Projection.of(self.settings, layer.exposure.projection.pose if layer else self._pose)

    def version(self) -> Version:
        simulation, run = self.simulation, self.run
        return Version(simulation, self.settings, (run.start.until if simulation.opening else run.tick, len(run.edits)))

    def revert(self, version: Version) -> None:
        """Time goes back only if the bodies were changed, and the camera only if it followed something else."""
        moved = CAMERA if version.settings.follow != self.settings.follow else ()
        kept = {name: getattr(version.settings, name) for name in (*STYLE, *moved)}
        if version.simulation is self.simulation:
            self._apply(replace(self.settings, **kept))
        else:
            self._show(version.simulation, replace(self.settings, selected=version.settings.selected, **kept))

    def change(self, **changes: Any) -> None:
        """Following something else starts a new exposure."""
        refollowed = self.exposure_layer and changes.get("follow", self.settings.follow) != self.settings.follow
        if refollowed:
            self._require_open()
        self._apply(replace(self.settings, **changes))
        if refollowed:
            self.expose(True)

    def do(self, kind: str, **details: Any) -> None:
        """Make an edit. If it is refused, nothing has changed."""
        if self.arriving:
            raise InputError(_("The scene is still running ahead. Edit it once it has arrived."))
        self.simulation = self.simulation.branch(self.run.after(kind, **details), copy(self.exposure_layer), True)
        self._tracking.note(self.run, self._watched, edited=kind != "name")
        self._find_pose()

    def reset(self) -> None:
        run = Run(self.simulation.origin)
        camera = {name: getattr(run.start.settings, name) for name in CAMERA}
        self._jump(Simulation(run), replace(self._carried_to(run), **camera), recall=True)

    def rewind(self) -> None:
        """To just after the last edit."""
        self._require_open()
        self._jump(self.simulation.branch(copy(self.mark)), self._carried_to(self.mark))

    def expose(self, wanted: bool) -> None:
        """Begin an exposure afresh, or end it."""
        self._require_open()
        self._pose = self.projection.pose
        if wanted:
            self._show(*self.simulation.exposing(self.settings))
        else:
            self.simulation = self.simulation.branch(copy(self.run))
            self._find_pose()

    def head_for(self, tick: int, t: float | None = None) -> None:
        """Run ahead to a tick as fast as can be, and then on to this time exactly."""
        self._require_open()
        self.simulation = self.simulation.branch(copy(self.run), copy(self.exposure_layer))
        self.simulation.seek = Seek(self.run.tick, tick, t)

    def stop_seeking(self) -> None:
        self.simulation.seek = None

    def run_ahead(self, within: float) -> None:
        self.simulation.run_ahead(self.advance, self.settings, within)
        if not self.arriving:
            self.trails.note(self.run, self._watched)
            self._find_pose()

    def advance(self, steps: int, within: float | None = None) -> int:
        run, edits = self.run, self.run.done
        try:
            return self.simulation.advance(steps, self._tracking.watcher(run, self._watched), within)
        except InputError:
            self.simulation.seek, self.settings = None, replace(self.settings, paused=True)
            raise
        finally:
            if run.done > edits:  # No step may have followed, to tell the trails of a new body.
                self.trails.note(run, self._watched)
            self._find_pose()

    def assign_primaries(self) -> None:
        self._tracking.assign_primaries(self.run)

    @property
    def _watched(self) -> tuple[int, ...]:
        return *self.settings.follow, self.settings.selected

    def _require_open(self) -> None:
        if self.simulation.opening:
            raise InputError(_("The scene is still running ahead. Try that again once it has arrived."))

    def _apply(self, settings: Settings) -> None:
        watched, self.settings = self._watched, settings
        if watched != self._watched:
            self._tracking.note(self.run, self._watched)
            self._find_pose()

    def _jump(self, simulation: Simulation, settings: Settings, recall: bool = False) -> None:
        exposing = self.exposure_layer and not (simulation.seek or simulation.layer)
        self._show(
            *simulation.exposing(settings) if exposing else (simulation, settings), recall=recall and not exposing
        )

    def _show(self, simulation: Simulation, settings: Settings, recall: bool = False) -> None:
        self.simulation, self.settings, self._pose = simulation, settings, Pose()
        self._tracking = Tracking(self.run, self._watched, recall and not simulation.seek)
        if simulation.layer:
            simulation.layer.repaint()
        self._find_pose()

    def _find_pose(self) -> None:
        """Find the camera's frame. If what it follows has gone, let go where it is."""
        settings, run = self.settings, self.run
        if all(map(run.has, settings.follow)):
            self._pose = pose_now(run.system, settings.follow)
        elif not self.exposure_layer and run.done == len(run.edits):
            x, y, z = map(float, self.projection.to_scene(0.0, 0.0)[:3])
            self.settings, self._pose = replace(settings, follow=(), x=x, y=y, z=z), Pose()

    def _carried_to(self, other: Run) -> Settings:
        """Ids start again in a snapshot, so a name is the surer guide to the same body there."""
        names, there = self.run.system.names, other.system

        def same(body: int) -> int:
            name = names.get(body) if body != CENTRE else None
            return there.body(name).id if name and name in there and there.names.get(body) != name else body

        settings = self.settings
        return replace(settings, selected=same(settings.selected), follow=tuple(map(same, settings.follow)))
