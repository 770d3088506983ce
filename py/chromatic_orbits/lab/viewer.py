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
from ..viewer.camera_controls import Tripod
from ..viewer.clock import Clock
from ..viewer.document import Setup
from ..viewer.formatting import steady
from ..viewer.load import built_in
from ..viewer.menu import EMPTY
from ..viewer.pointer import Hand
from ..viewer.renderer import Stage
from ..viewer.session import Desk
from .showing import Showing

STILL_AT_S: Final = 10  # With reduced motion, the picture waits this far in.


class TimedDesk(Desk):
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


class Theatre:
    def __init__(self, screen: Callable[[], Screen], calm: Callable[[], bool]) -> None:
        self._screen, self._calm = screen, calm
        self.showing: Showing | None = None
        self.desk = desk = TimedDesk(built_in(EMPTY))
        self.clock, self.tripod = Clock(desk), Tripod(desk)
        self.hand = Hand(desk, self.tripod, screen, lambda: None)
        self.hand.tool = "pan"
        self._stage = Stage(desk, self.tripod, self.hand)

    @property
    def moving(self) -> bool:
        return bool(self.showing) and (self.clock.running or self._stage.busy)

    def open(self, showing: Showing) -> None:
        run, desk = showing.start(), self.desk
        desk.open(run)
        self.showing, desk.last_tick = showing, showing.last_tick(run)
        self.clock.restart()
        if self._calm():
            desk.change(paused=True)
            desk.head_for(desk.last_tick or (round(STILL_AT_S * run.steps_per_s) if run.small else 0))

    def close(self) -> None:
        self.showing = None
        self.desk.open(built_in(EMPTY))

    def frame(self, drawing: Callable[[], DisplayList], elapsed_s: float) -> None:
        with self._stage.timing(elapsed_s):
            try:
                self.clock.tick(elapsed_s)
            finally:
                self._stage.draw(drawing(), self._screen(), elapsed_s, self._calm())

    def scene(self, title: str) -> Setup:
        """For the sandbox."""
        showing = self._need_showing()
        if showing.force:
            raise InputError("The sandbox knows only gravity, and this system has an extra force. Take that out first.")
        return replace(showing.setup, settings=replace(showing.setup.settings, title=title))

    def artwork(self, title: str) -> Artwork:
        """The exposure so far, or else what lies ahead."""
        self._need_showing()
        desk, darkroom = self.desk, self.desk.darkroom
        setup = desk.run.story(
            replace(desk.settings, title=title), desk.run.tick, darkroom.exposure if darkroom else None
        )
        return artwork_of(setup, darkroom.start if darkroom else desk.run)

    def on_replay(self) -> None:
        self._reopen(self._need_showing())

    def on_ink(self) -> None:
        showing = self._need_showing()
        self._reopen(showing.inked(not showing.ink))

    def view(self) -> dict[str, Any]:
        run = self.desk.run
        return {
            "showing": bool(self.showing),
            "inking": bool(self.showing and self.showing.ink),
            "time": f"t = {steady(run.system.t, run.scene.pace / 10)}",
            "paperStage": self.desk.settings.look.scheme.on_paper,
            "summary": self._summary() if self.showing else "",
        }

    def _summary(self) -> str:
        """For a screen reader. It counts what was shown, or every merge would be announced."""
        system = self.desk.mark.system
        dust = f" and {counted(len(system.dust), 'grain', 'grains')}" if len(system.dust) else ""
        state = "Paused" if self.desk.settings.paused else "Playing"
        return f"On the stage: {counted(len(system), 'body', 'bodies')}{dust}. {state}."

    def _reopen(self, showing: Showing) -> None:
        speed = self.desk.settings.speed
        self.open(showing)
        self.desk.change(speed=speed)

    def _need_showing(self) -> Showing:
        if not self.showing:
            raise InputError("Nothing is on the stage. Run code that calls show(system) first.")
        return self.showing
