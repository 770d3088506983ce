"""Runs the script, and shows what it prints and plots."""

import io
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import wraps
from typing import Any, Final

from ..base.clock import now
from ..base.errors import InputError
from ..base.wording import counted
from ..physics.extra_force import ExtraForce
from ..ui.page import Outbox
from ..viewer.chart import Chart
from .api import DISPLAY
from .folder import Folder
from .interpreter import Failure, Interrupter, failure_of, run_script
from .plotting import joined
from .showing import Showing
from .transcript import Transcript
from .viewer import LabViewer

MOST_CHARTS: Final = 6


class Console:
    def __init__(self, out: Outbox, viewer: LabViewer, folder: Folder) -> None:
        self._out, self._viewer, self.offer = out, viewer, folder.offer
        self.pending: str | None = None  # Code that is about to run.
        self._charts: dict[str, Chart] = {}
        self._unsent = self._shown = False
        self._transcript = Transcript(self.say)
        self._flush: Callable[[], None] = lambda: None

    @property
    def charts(self) -> list[Chart]:
        return list(self._charts.values())

    def clear(self) -> None:
        self._charts, self._shown = {}, False
        self._transcript = Transcript(self.say)

    def prepare(self, code: str) -> None:
        self.clear()
        self.pending = code

    async def run(self, flush: Callable[[], None], interrupter: Interrupter) -> None:
        """`flush` sends the page what is in the outbox, without waiting for the script to end."""
        code, self.pending, self._flush = self.pending or "", None, flush
        began, token = now(), DISPLAY.set(self)
        with self._listening():
            failure = await run_script(code, interrupter)
        DISPLAY.reset(token)
        self._flush = lambda: None
        self._transcript.finish()
        if not self._shown:
            self._viewer.close()
        if failure:
            self._report(failure)
        else:
            self._out.effect("ended", f"Ran in {now() - began:.2f} s")
        self._out.effect("reveal", "sky" if self._shown and not failure else "charts" if self._charts else "output")

    def say(self, text: str, kind: str) -> None:
        self._out.effect("say", text, kind)
        self._flush()

    def show(self, showing: Showing) -> None:
        self._shown = True
        self._viewer.open(replace(showing, force=showing.force and self._guarded(showing.force)))

    def plot(self, chart: Chart) -> None:
        earlier = self._charts.get(chart.title)
        if not earlier and len(self._charts) == MOST_CHARTS:
            raise InputError(
                f"That would make {MOST_CHARTS + 1} charts; the limit is {MOST_CHARTS}. Let some share a title."
            )
        self._charts[chart.title], self._unsent = joined(earlier, chart) if earlier else chart, True

    def send_charts(self) -> None:
        for key, chart in enumerate(self._charts.values() if self._unsent else ()):
            chart.send(self._out, str(key))
        self._unsent = False

    def view(self) -> dict[str, Any]:
        showing = self._viewer.showing
        return {
            "charts": [_figure(key, chart) for key, chart in enumerate(self._charts.values())],
            "layout": "charts" if self._charts and not showing else "stage",
        }

    @contextmanager
    def _listening(self) -> Iterator[None]:
        streams = sys.stdin, sys.stdout, sys.stderr
        sys.stdin, sys.stdout, sys.stderr = io.StringIO(), self._transcript, self._transcript
        try:
            yield
        finally:
            sys.stdin, sys.stdout, sys.stderr = streams

    def _guarded(self, force: ExtraForce) -> ExtraForce:
        """The stage calls it long after the script has ended."""

        @wraps(force)
        def guarded(*state: Any, **bodies: Any) -> Any:
            try:
                with self._listening():
                    return force(*state, **bodies)
            except BaseException as error:
                self._report(failure_of(error))
                raise InputError("The extra force failed, so the stage has paused. The output says where.") from None

        return guarded

    def _report(self, failure: Failure) -> None:
        stopped = failure.kind is KeyboardInterrupt
        status = ("Stopped" if stopped else "Failed") + (f" at line {failure.line}" if failure.line else "")
        self._out.effect("say", *((f"{status}.", "note") if stopped else (failure.report, "error")))
        self._out.effect("markLine", failure.line)
        self._out.effect("ended", status)
        if issubclass(failure.kind, MemoryError):  # WebAssembly never gives memory back.
            self._out.effect("restart")


def _figure(key: int, chart: Chart) -> dict[str, Any]:
    axes = f"{chart.ylabel} against {chart.xlabel}".strip() if chart.xlabel else chart.ylabel
    return {
        "key": key,
        "heading": chart.title,
        "axes": axes,
        "spoken": f"A chart of {counted(len(chart.lines), 'line', 'lines')}. {chart.title} {axes}".strip(),
    }
