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
from ..viewer.camera_controls import CameraControls
from ..viewer.clock import Clock
from ..viewer.document import Document
from ..viewer.formatting import steady
from ..viewer.load import built_in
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
        """For the sandbox."""
        showing = self._need_showing()
        if showing.force:
            raise InputError("The sandbox knows only gravity, and this system has an extra force. Take that out first.")
        return replace(showing.document, settings=replace(showing.document.settings, title=title))

    def artwork(self, title: str) -> Artwork:
        """The exposure so far, or else what lies ahead."""
        self._need_showing()
        session, exposure_layer = self.session, self.session.exposure_layer
        document = session.run.recipe(
            replace(session.settings, title=title),
            session.run.tick,
            exposure_layer.began if exposure_layer else None,
        )
        return artwork_of(document, exposure_layer.start if exposure_layer else session.run)

    def on_replay(self) -> None:
        self._reopen(self._need_showing())

    def on_ink(self) -> None:
        showing = self._need_showing()
        self._reopen(showing.inked(not showing.ink))

    def view(self) -> dict[str, Any]:
        run = self.session.run
        return {
            "showing": bool(self.showing),
            "inking": bool(self.showing and self.showing.ink),
            "time": f"t = {steady(run.system.t, run.scene.pace / 10)}",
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
