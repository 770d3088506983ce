"""The long exposure on the stage. It keeps its ink, so a zoom or a resize repaints without running the scene again."""

from copy import copy
from dataclasses import replace
from typing import Any, Final

import numpy as np

from ..base.errors import InputError
from ..base.language import _
from ..drawing.display_list import DisplayList
from ..drawing.segments import Batch, join
from ..kernels.drawing.strokes import SEGMENT_FLOATS
from ..physics.integrators.protocol import Watcher
from .document import ExposureStart
from .exposure import Exposure
from .projection import PICTURE, Projection, view_axes
from .run import Run
from .settings import Settings

TOLERANCE: Final = 0.06
MOST_SEGMENTS: Final = 1_500_000  # 72 MB.
REOPENING_SLACK: Final = 4  # An exposure that fitted may be replayed in other slices, or closer up.
SEGMENTS_PER_FRAME: Final = 60_000
BATCHES_PER_BUNDLE: Final = 120
REPLAY_S: Final = 0.025


class ExposureLayer:
    def __init__(self, run: Run, settings: Settings, began: ExposureStart) -> None:
        self.start, self.began = copy(run), began
        self._behind: Run | None = None  # Inks it all again, from another angle, until it has caught up.
        self._begin(settings)

    def _begin(self, settings: Settings) -> None:
        # The strokes that a scene makes depend on the zoom, so a replay keeps to the one that they were made at.
        camera: dict[str, Any] = dict(zip(("span", "x", "y"), self.began.camera, strict=False))
        self.exposure = Exposure(self.start, replace(settings, **camera), self.began.follow, TOLERANCE)
        self._bundles: list[Batch] = []
        self._loose: list[Batch] = []
        self._unsent: list[Batch] = []
        self._segments = 0
        self._painted_for: object = None

    def __copy__(self) -> "ExposureLayer":
        """The two share the ink so far."""
        twin = object.__new__(ExposureLayer)
        vars(twin).update(vars(self), exposure=copy(self.exposure), _behind=copy(self._behind))
        twin._bundles, twin._loose, twin._unsent = self._bundles.copy(), self._loose.copy(), self._unsent.copy()
        return twin

    @property
    def size(self) -> int:
        return self._segments * 4 * SEGMENT_FLOATS

    @property
    def busy(self) -> bool:
        return bool(self._unsent or self._behind)

    def advance(self, run: Run, steps: int, watcher: Watcher, within: float | None, reopening: bool) -> int:
        if self._behind:
            return 0
        if self._segments > MOST_SEGMENTS * (REOPENING_SLACK if reopening else 1):
            raise InputError(
                _(
                    "This exposure is full, at {most_segments:,} strokes. Export it below, or turn it off to play on."
                ).format(most_segments=MOST_SEGMENTS)
            )
        try:
            return self.exposure.advance(run, steps, watcher, within)
        finally:
            self._keep(self.exposure.take())

    def repaint(self) -> None:
        self._painted_for = None

    def keep_up(self, run: Run, settings: Settings) -> None:
        """Ink is flat, so tilting or turning the view replays the exposure, a slice in each frame."""
        if view_axes(settings.tilt, settings.turn) != self.exposure.projection.view:
            self._begin(settings)
            self._behind = copy(self.start)
        if behind := self._behind:
            behind.edits = run.edits
            self.exposure.advance(behind, run.tick - behind.tick, within=REPLAY_S)
            self._keep(self.exposure.take())
            self._behind = behind if behind.tick < run.tick else None

    def draw(self, drawing: DisplayList, settings: Settings, projection: Projection) -> None:
        look, inked = settings.look, self.exposure.projection
        state = (projection[1:], look.pen, look.copies)
        if state != self._painted_for:
            self._painted_for, self._unsent = state, [*self._bundles, *self._loose]
            drawing.wipe(PICTURE, look)
        sent, zoom = 0, projection.scale / inked.scale
        shift = np.subtract(inked.middle, projection.middle)[:2] * (1, -1) * projection.scale
        while self._unsent and sent < SEGMENTS_PER_FRAME:
            batch = self._unsent.pop(0)
            segments = batch.segments.copy()
            for end in (0, 4):
                segments[:, end : end + 2] = (segments[:, end : end + 2] * min(zoom, 1e9) + shift).clip(-1e9, 1e9)
            drawing.ink(batch._replace(segments=segments))
            sent += len(segments)
        drawing.develop(look.tone(self.exposure.load / min(max(zoom, 0.1), 10.0)))

    def _keep(self, batch: Batch) -> None:
        self._segments += len(batch.segments)
        self._unsent.append(batch)
        self._loose.append(batch)
        if len(self._loose) >= BATCHES_PER_BUNDLE:
            self._bundles.append(join(self._loose))
            self._loose = []
