"""The studio's time: play and pause, scrubbing and fast-forward."""

from typing import Final, Literal

from ..base.errors import InputError
from ..base.language import _
from ..ui.pacing import Pacing
from . import link
from .painting import TICKS_PER_S
from .repainter import Repainter

FAST_FORWARD_TICKS: Final = 60 * TICKS_PER_S
LAST_TICK: Final = link.FILE.hours * link.TICKS_PER_HOUR

State = Literal["playing", "paused", "waiting"]


def clock_text(tick: int) -> str:
    minutes, seconds = divmod(tick // TICKS_PER_S, 60)
    return f"{minutes}:{seconds:02}"


class Timeline:
    def __init__(self, repainter: Repainter) -> None:
        self._repainter = repainter
        # "waiting" is a pause that the visitor did not ask for.
        self.state: State = "playing"
        self.endless = False  # The untouched overture plays on past its finish.
        self._pacing = Pacing()

    def ticks_in(self, elapsed_s: float) -> int:
        repainter = self._repainter
        if self.state != "playing" or (repainter.finished and not self.endless):
            return 0
        if self._repainter.target >= LAST_TICK:
            self.state = "paused"
            raise InputError(
                _("This painting is {hours} hours long, the most there can be. Press Reset for a new sky.").format(
                    hours=link.FILE.hours
                )
            )
        ticks = self._pacing.ticks_in(elapsed_s, TICKS_PER_S)
        if not self.endless:
            if ticks and not repainter.busy:
                repainter.lift_composition()
            if (left := repainter.live.studio.composition.ticks - repainter.target) > 0:
                ticks = min(ticks, left)
        return min(ticks, LAST_TICK - repainter.target)

    def on_scrub(self, value: str) -> None:
        self.state = "waiting"
        self._repainter.scrub(int(value))

    def on_replay(self) -> None:
        self._repainter.rewind()
        self.state = "playing"

    def on_fast_forward(self) -> None:
        self._repainter.fast_forward(min(FAST_FORWARD_TICKS, LAST_TICK - self._repainter.target))
