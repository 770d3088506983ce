"""Carries out the print shop's jobs without a page."""

from collections.abc import Callable
from contextlib import suppress
from time import monotonic
from typing import Final

from ..base import clock
from ..base.progress import ProgressBar, pulse
from ..drawing.display_list import DisplayList
from ..printing.raster import Job

PATIENCE_S: Final = 2.0  # A hundred times what a slice should take.


def file_from(job: Job[None], draw: Callable[[DisplayList], bytes] = lambda _: b"") -> bytes:
    """A slice that ran out of time would split a line, so the job's clock stands still unless a slice has stalled."""
    parts, share, began = list[bytes](), 0.0, monotonic()
    still_clock = clock.using(lambda: max(0.0, monotonic() - began - PATIENCE_S))
    with ProgressBar(lambda: share), still_clock, suppress(StopIteration):
        step = next(job)
        while True:
            parts.append(step.part)
            answer, share = draw(step.drawing) if step.drawing else b"", step.progress
            pulse()
            began = monotonic()
            step = job.send(answer)
    return b"".join(parts)
