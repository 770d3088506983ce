"""The lab's stage: the sandbox's, playing what a script showed."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, Final

from ..base.errors import InputError
from ..base.wording import counted
from ..drawing.artwork import Artwork
from ..drawing.camera import Screen
from ..drawing.display_list import DisplayList
from ..viewer.artwork import artwork_of
from ..viewer.built_in import built_in
from ..viewer.camera_controls import CameraControls
from ..viewer.clock import Clock
from ..viewer.document import Document, ExposureStart
from ..viewer.exposure import CROWD_SAMPLE
from ..viewer.menu import EMPTY
from ..viewer.pointer import Pointer
from ..viewer.renderer import Renderer
from ..viewer.session import Session
from .showing import Showing

STILL_AT_S: Final = 10  # With reduced motion, the picture waits this far in.


class TimedSession(Session):
    """Pauses once, on a given tick."""

    last_tick: int | None = None

    def advance(self, steps: int, within: float | None = None) -> int:
        if self.last_tick is None:
            return super().advance(steps, within)
        taken = super().advance(min(steps, self.last_tick - self.run.tick), within)
        if self.run.tick == self.last_tick:
            self.last_tick = None
            self.change(paused=True)
        return taken


class LabViewer:
    def __init__(self, screen: Callable[[], Screen], calm: Callable[[], bool]) -> None:
        self._screen, self._calm = screen, calm
        self.showing: Showing | None = None
        self.session = session = TimedSession(built_in(EMPTY))
        self.clock, self.camera_controls = Clock(session), CameraControls(session)
        self.pointer = Pointer(session, self.camera_controls, screen, lambda: None)
        self.pointer.tool = "pan"
        self._renderer = Renderer(session, self.camera_controls, self.pointer)

    @property
    def moving(self) -> bool:
        return bool(self.showing) and (self.clock.running or self._renderer.busy)

    def open(self, showing: Showing) -> None:
        run, session = showing.start(), self.session
        session.open(run)
        self.showing, session.last_tick = showing, showing.last_tick(run)
        self.clock.restart()
        self.pointer.tool = "turn" if session.settings.tilt else "pan"
        if self._calm():
            session.change(paused=True)
            session.head_for(session.last_tick or (round(STILL_AT_S * run.steps_per_s) if run.small else 0))

    def close(self) -> None:
        self.showing = None
        self.session.open(built_in(EMPTY))

    def frame(self, drawing: Callable[[], DisplayList], elapsed_s: float) -> None:
        with self._renderer.timing(elapsed_s):
            try:
                self.clock.tick(elapsed_s)
            finally:
                self._renderer.draw(drawing(), self._screen(), elapsed_s, self._calm())

    def scene(self, title: str) -> Document:
        """The present moment, for the sandbox."""
        if self._need_showing().force:
            raise InputError("The sandbox knows only gravity, and this system has an extra force. Take that out first.")
        run, settings = self.session.run, replace(self.session.settings, title=title)
        if exposure_layer := self.session.exposure_layer:
            return run.recipe(settings, run.tick, exposure_layer.began)
        return run.moment(settings)

    def artwork(self, title: str) -> Artwork:
        """All that the stage has shown, or will have when it reaches `until`. A great crowd is caught as it is now."""
        showing, session = self._need_showing(), self.session
        run, settings = session.run, replace(session.settings, title=title)
        last_tick = run.tick if settings.paused and run.tick else session.last_tick or run.tick
        if exposure_layer := session.exposure_layer:
            return artwork_of(run.recipe(settings, last_tick, exposure_layer.began), exposure_layer.start)
        if not last_tick or len(run.system) + len(run.system.dust) > 2 * CROWD_SAMPLE:
            return artwork_of(run.recipe(settings, run.tick), run)
        return artwork_of(run.recipe(settings, last_tick, ExposureStart(0, settings.follow)), showing.start())

    def on_replay(self) -> None:
        self._reopen(self._need_showing())

    def on_ink(self) -> None:
        showing = self._need_showing()
        self._reopen(showing.inked(not showing.ink))

    def view(self) -> dict[str, Any]:
        return {
            "showing": bool(self.showing),
            "inking": bool(self.showing and self.showing.ink),
            "paperStage": self.session.settings.look.scheme.on_paper,
            "summary": self._summary() if self.showing else "",
        }

    def _summary(self) -> str:
        """For a screen reader. It counts what was shown, or every merge would be announced."""
        system = self.session.mark.system
        dust = f" and {counted(len(system.dust), 'grain', 'grains')}" if len(system.dust) else ""
        state = "Paused" if self.session.settings.paused else "Playing"
        return f"On the stage: {counted(len(system), 'body', 'bodies')}{dust}. {state}."

    def _reopen(self, showing: Showing) -> None:
        speed = self.session.settings.speed
        self.open(showing)
        self.session.change(speed=speed)

    def _need_showing(self) -> Showing:
        if not self.showing:
            raise InputError("Nothing is on the stage. Run code that calls show(system) first.")
        return self.showing
