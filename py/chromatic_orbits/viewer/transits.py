"""Trails lie under the bodies. Where one passes in front of a large body in space, it is drawn again on top."""

from typing import Final

import numpy as np

from .bodies import SHADED_FROM, BodyMark
from .overlays import Annotator
from .projection import position_of
from .session import Session

ROWS: Final = 48  # The newest of the trail's, which are a few laps of a close orbit.
POINTS_PER_ROW: Final = 12
MOST_BODIES: Final = 16


def draw_transits(overlay: Annotator, session: Session, marks: list[BodyMark]) -> None:
    run, trails, settings = session.run, session.trails, session.settings
    globe = max(marks, key=lambda mark: mark.size, default=None)
    if run.system.dimensions == 2 or not globe or globe.size <= SHADED_FROM or len(marks) > MOST_BODIES:
        return
    known, ids = trails.since(run.system.t - settings.trail * run.scene.pace)[0][-ROWS:], trails.tracked.ids
    motion = trails.at(np.interp(np.arange(0, len(known) - 0.999, 1 / POINTS_PER_ROW), range(len(known)), known))
    then = overlay.projection._replace(pose=trails.tracked.poses(run.system, settings.follow, motion))
    x, y = then.place(*motion[:3])
    before = then.depth(*motion[:3]) > overlay.projection.depth(*position_of(run.system, globe.id))
    before &= np.hypot(x - globe.x, y - globe.y) < 1.05 * globe.size
    for mark in marks:
        if mark is not globe and mark.id in ids and before[:, column := ids.index(mark.id)].any():
            across = np.where(before[:, column], x[:, column], np.nan)
            overlay.line(across, y[:, column], 0.9, overlay.palette.mark_colours[mark.ink], 2.0)
