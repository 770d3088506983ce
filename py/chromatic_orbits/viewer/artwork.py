"""A scene's exposure, as the export panel sees it."""

from collections.abc import Callable, Iterator
from copy import copy
from dataclasses import replace
from functools import partial
from math import ceil, inf
from typing import Final

import numpy as np

from ..base.errors import CannotContinueError, InputError
from ..base.language import _
from ..drawing.artwork import Artwork
from ..drawing.display_list import DisplayList
from ..drawing.segments import Batch
from ..physics.table import MOTION_IN
from .bodies import draw_major_bodies
from .document import FILE, Document, encode
from .exposure import CROWD_SAMPLE, Exposure
from .formatting import body_count, figure
from .projection import PICTURE, Projection, pose_now
from .run import Run
from .settings import Settings

AHEAD_S: Final = 40.0  # A scene with no exposure of its own is painted this far ahead,
AHEAD_WORK: Final = 2e9  # unless that would take more than a few seconds.
INSTANT_S: Final = 0.1  # At most. A great crowd is caught as it is, each member a short streak,
STREAK: Final = 7.0  # of about so many picture units.
SLICE_WORK: Final = 2e7
SLICE_STEPS: Final = 4096
STALLED_S: Final = 0.5  # Far longer than a slice takes, unless the precise integrator is crawling.
STALLS: Final = 4
REACH: Final = 0.4 * PICTURE.span  # What the view shows clear of its controls.


class ExposureReplay:
    def __init__(
        self,
        start: Run,
        document: Document,
        steps: int,
        instant_s: float,
        on_end: Callable[[float, str], None],
        tolerance: float,
    ) -> None:
        """`on_end` is given the time and the reason if the scene cannot be followed for all of the steps."""
        self._on_end = on_end
        self._run, self._document, self._steps, self._first = copy(start), document, steps, start.tick
        follow = document.exposure.follow if document.exposure else document.settings.follow
        self._exposure = Exposure(self._run, document.settings, follow, tolerance, instant_s)

    @property
    def load(self) -> float:
        return self._exposure.load

    def run_to(self, part: float) -> Iterator[tuple[Batch, float]]:
        run, exposure, stalls = self._run, self._exposure, 0
        while (left := self._first + round(part * self._steps) - run.tick) > 0:
            steps = min(left, SLICE_STEPS, ceil(SLICE_WORK / run.step_work))
            try:
                stalls = stalls + 1 if exposure.advance(run, steps, within=STALLED_S) < steps / 10 else 0
            except CannotContinueError as error:  # The picture ends where the scene does.
                self._steps = 0
                self._on_end(run.system.t, str(error))
            if stalls >= STALLS and not self._document.exposure:
                raise InputError(_("Some bodies circle too fast to paint the scene ahead. Use Long exposure instead."))
            yield exposure.take(), min(1.0, (run.tick - self._first) / max(1, self._steps))
        if part == 1.0:
            exposure.finish()
        yield exposure.take(), part

    def draw_bodies(self, drawing: DisplayList) -> None:
        settings = self._document.settings
        draw_major_bodies(
            drawing, self._run, Projection.of(settings, self._exposure.projection.pose), settings.look.scheme, 1.0
        )


def arrived(document: Document) -> Run:
    """The run at the moment from which its picture is painted."""
    run = Run(document)
    run.advance((document.exposure.tick if document.exposure else document.until) - run.tick)
    return run


def artwork_of(document: Document, start: Run | None = None, ahead_s: float = AHEAD_S) -> Artwork:
    """`start` spares the replay to that moment, for a caller who has it."""
    start = copy(start) if start else arrived(document)
    start.edits = document.edits
    start.advance(0)  # Edits made as the exposure began.
    link = encode(replace(document, settings=replace(document.settings, paused=True)), FILE)  # At what was printed.
    exposed = partial(_exposed, document, start, link)
    if document.exposure:
        return exposed(document.until - start.tick)
    ahead = exposed(ceil(min(ahead_s * start.steps_per_s, AHEAD_WORK / (start.step_work + 2000))))
    if len(start.system) + len(start.system.dust) <= 2 * CROWD_SAMPLE:
        return ahead
    return replace(exposed(_steps_for_a_streak(start, document.settings), instant=True), moving=ahead)


def _exposed(document: Document, start: Run, link: str, steps: int, instant: bool = False) -> Artwork:
    system, seconds = start.system, steps / start.steps_per_s
    details = [body_count(len(system) + len(system.dust))]
    cut_short: list[str] = []

    def caption(duration: float) -> None:
        details[1:] = (
            [] if instant else [start.written(duration, "time", 3) if system.units else f"t = {figure(duration, 3)}"]
        )

    def end_early(t: float, reason: str) -> None:
        """A caption is set after the ink, so it tells how far the picture really goes."""
        caption(t - system.t)
        cut_short[:] = [reason]

    caption(steps * system.dt)
    take = partial(ExposureReplay, start, document, steps, seconds if instant else 0.0, end_early)
    title = document.settings.title or start.title
    return Artwork(document.settings.look, details, (0.0, 0.0), REACH, seconds, link, take, title, cut_short=cut_short)


def _steps_for_a_streak(run: Run, settings: Settings) -> int:
    crowd = run.system.dust if len(run.system.dust) else run.system
    projection = Projection.of(settings, pose_now(run.system, tuple(filter(run.has, settings.follow))))
    sample = (getattr(crowd, column)[::16] for column in MOTION_IN[run.system.dimensions])
    speeds = np.sort(np.abs(projection.see(*sample)[2:]).sum(axis=0))
    step = float(speeds[len(speeds) // 2]) * run.system.dt
    return ceil(min(INSTANT_S * run.steps_per_s, STREAK / step if step else inf))
