"""The sandbox's time. Speed, and a slow device, change only how many steps a frame takes."""

import re
from datetime import datetime, timedelta
from math import floor
from typing import Any, Final

from ..base.errors import InputError
from ..base.language import _, local_date
from ..physics.unit_text import Suited
from ..physics.units import DAY_S
from ..scenes.dates import date_at, time_at, written
from ..ui.pacing import Pacing
from .document import LAST_TICK
from .edits import typed
from .formatting import steady
from .session import Session
from .settings import Settings

BUDGET_S: Final = (0.010, 0.040)  # For a frame's steps: half of the frame, within these.
STEP_S: Final = 0.05  # What one press of Step shows.
SETTLING_S: Final = 1.5  # Over which the achieved speed is averaged.
SLOWED_BELOW: Final = 0.8


class Clock:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._pacing = Pacing()
        self._achieved = 1.0

    @property
    def running(self) -> bool:
        return self._session.arriving or not (self._session.settings.paused or self._session.held)

    @property
    def _going_to_a_time(self) -> bool:
        return bool((seek := self._session.simulation.seek) and seek.t is not None)

    @property
    def _unit(self) -> Suited:
        run = self._session.run
        return run.unit_for(max(abs(run.system.t), 5 * run.scene.pace), "time")

    def tick(self, elapsed_s: float) -> None:
        """Time waits while there is nothing that could move."""
        session, system = self._session, self._session.run.system
        if session.arriving:
            session.run_ahead(BUDGET_S[1])
        elif self.running and (len(system) + len(system.dust) > 1 or system.vx.any() or system.vy.any()):
            rate = session.run.steps_per_s * 2.0**session.settings.speed
            # What does not fit is dropped, so time slows and never piles up.
            if due := min(self._pacing.ticks_in(elapsed_s, rate), LAST_TICK):
                taken = session.advance(due, min(max(BUDGET_S[0], elapsed_s / 2), BUDGET_S[1]))
                self._achieved += (taken / due - self._achieved) * min(1.0, elapsed_s / SETTLING_S)

    def restart(self) -> None:
        self._pacing, self._achieved = Pacing(), 1.0

    def on_pause(self) -> None:
        session = self._session
        if self._going_to_a_time:
            session.stop_seeking()
        else:
            session.change(paused=not session.settings.paused)

    def on_step(self) -> None:
        session = self._session
        session.change(paused=True)
        if not session.arriving:
            session.advance(max(1, round(STEP_S * session.run.steps_per_s)), BUDGET_S[1])

    def on_speed(self, value: str) -> None:
        self._session.change(speed=Settings().changed({"speed": int(value)}).speed)
        self.restart()

    def go_to(self, value: str) -> None:
        session, run = self._session, self._session.run
        t = time_at(run.system, value) if is_date(value) else typed(run, "t", value, self._unit.size)
        asked, first = self._in_words(t), session.mark.system.t
        if t < first:
            raise InputError(
                _("Time is {asked}, but the scene as last edited begins at {first}.").format(
                    asked=asked, first=self._in_words(first)
                )
            )
        if (t - first) / session.run.system.dt > LAST_TICK / 2:
            raise InputError(
                _("Time is {asked}, which is over {last_tick:.0e} steps away. Stop sooner.").format(
                    asked=asked, last_tick=LAST_TICK / 2
                )
            )
        if t < session.run.system.t:
            session.rewind()
        session.head_for(session.run.tick + max(0, floor((t - session.run.system.t) / session.run.system.dt) - 1), t)
        session.change(paused=True)

    def view(self) -> dict[str, Any]:
        session = self._session
        run, seek = session.run, session.simulation.seek
        playing = not session.settings.paused or self._going_to_a_time
        remark, (unit, size), moment = "", self._unit, date_at(run.system)
        moment = moment and moment + timedelta(seconds=0.5)  # Or 0:00 could show as the day before.
        elapsed = steady(run.system.t / size, run.scene.pace / 10 / size)
        if seek:
            remark = _("Running ahead: {part:.0%}").format(
                part=(run.tick - seek.first) / max(1, seek.tick - seek.first)
            )
        elif playing and self._achieved < SLOWED_BELOW:
            share = max(0.01, round(self._achieved, 1 if self._achieved > 0.1 else 2))
            remark = _("Time is slowed to {share:.0%} on this device. The results are the same.").format(share=share)
        return {
            "playing": playing,
            "pauseLabel": _("Pause") if playing else _("Play"),
            "speed": session.settings.speed,
            "clock": self._calendar(moment) if moment else f"{elapsed} {unit}" if unit else f"t = {elapsed}",
            "goToHint": written(moment.replace(hour=0, minute=0, second=0)) if moment else unit,
            "remark": remark,
        }

    def _calendar(self, moment: datetime) -> str:
        """With the time of day, unless that would only be a blur."""
        run, settings = self._session.run, self._session.settings
        day = local_date(moment.year, moment.month, moment.day, short=True)
        slow = run.system.units and run.scene.pace * 2.0**settings.speed * run.system.units.size("time") < DAY_S
        return f"{day}, {moment:%H:%M} UTC" if slow or settings.paused else day

    def _in_words(self, t: float) -> str:
        moment = date_at(self._session.run.system, t)
        return written(moment) if moment else self._session.run.written(t, "time", 8)


def is_date(text: str) -> bool:
    """Or at least meant as one, as "2/8/2027" is."""
    return bool(re.match(r"\s*\d+[-/]\d+[-/]", text))
