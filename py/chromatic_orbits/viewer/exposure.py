"""A long exposure: the studio's ink, laid by the bodies of any scene."""

from collections import deque
from dataclasses import replace
from math import ceil
from typing import Final

import numpy as np

from ..base.clock import Deadline
from ..drawing.segments import Batch, SegmentBuffer
from ..kernels.drawing.strokes import LANDING_S, Nib, Pens
from ..kernels.track import Track
from ..kernels.types import Floats
from ..physics.integrators.protocol import Watcher
from ..physics.table import MOTION_IN
from .projection import Pose, Projection, pose_now
from .run import Run
from .settings import Follow, Settings
from .tints import nearest_inks
from .tracked import TrackedBodies, as_track

CROWD_SAMPLE: Final = 1200  # More lines than this only blur into a wash.
CROWD_ROWS_PER_S: Final = 60
TURNS: Final = 8  # The crowd is inked in this many groups, each over as many rows, which makes for fewer segments.
MAJOR_PEN, MAJOR_FLOW = 2.0, 1.0
FURTHEST: Final = 2e4  # Picture units. Beyond it nothing is inked.


class Exposure:
    def __init__(self, run: Run, settings: Settings, follow: Follow, tolerance: float, instant_s: float = 0.0) -> None:
        """Given `instant_s`, the length of a very short exposure, it inks every member of a crowd."""
        self.follow, self._instant_s = follow, instant_s
        # If what it follows is lost, the camera holds still from there on.
        self.projection = Projection.of(settings, pose_now(run.system, follow) if all(map(run.has, follow)) else Pose())
        self.seconds = self.load = 0.0
        self._first_tick, self._tolerance = run.tick, tolerance
        self._segments, self._tracked = SegmentBuffer(Nib(1.0, 1.0, tolerance, 1)), TrackedBodies()
        self._rows: deque[Floats] = deque(maxlen=TURNS + 1)
        self._turn, self._edits = 0, -1
        self._choose_crowd(run)

    def __copy__(self) -> "Exposure":
        twin = object.__new__(Exposure)
        vars(twin).update(vars(self), _rows=self._rows.copy(), _tracked=TrackedBodies())
        return twin

    def advance(self, run: Run, steps: int, watcher: Watcher | None = None, within: float | None = None) -> int:
        """As `Run.advance`, inking as it goes."""

        def watch(track: Track, steps: int) -> None:
            self._ink_major_bodies(run, track, steps)
            if watcher:
                watcher(track, steps)

        first, deadline = run.tick, Deadline(within)
        while (left := first + steps - run.tick) > 0:
            if self._edits != run.done:
                self._choose_crowd(run)
            due = self._stride - (run.tick - self._first_tick) % self._stride if self._rows else left
            if run.done < len(run.edits):
                due = min(due, max(1, run.edits[run.done].tick - run.tick))
            taken = run.advance(min(left, due), watch, deadline.left)
            if self._rows and taken and (run.tick - self._first_tick) % self._stride == 0:
                self._note_crowd(run)
            if deadline.passed:
                break
        return run.tick - first

    def finish(self) -> None:
        """Ink what the crowd's groups have not had their turn for."""
        for waited in range(1, TURNS):
            self._ink_crowd((self._turn - waited) % TURNS, waited)

    def take(self) -> Batch:
        batch = self._segments.take()
        ends = batch.segments
        with np.errstate(invalid="ignore", over="ignore"):  # A stroke beyond float32 is dropped with the long ones.
            moved = np.abs(ends[:, 0] - ends[:, 4]) + np.abs(ends[:, 1] - ends[:, 5])
        return Batch(ends[(moved > 1e-4) & (moved < FURTHEST / 20)], 1.0, min(batch.seconds, self.seconds))

    def _ink_major_bodies(self, run: Run, track: Track, steps: int) -> None:
        system, tracked = run.system, self._tracked
        if tracked.update(run, self.follow) is not None:
            ids = np.array(tracked.ids)
            pens = np.array([MAJOR_PEN * (body in system) for body in tracked.ids])
            self._pens = _pens(run.tints_of(ids.clip(0).tolist()), pens, MAJOR_FLOW, ids)
        motion, projection = tracked.gather(track, steps), self.projection
        if self.follow and all(map(run.has, self.follow)):
            projection = projection._replace(pose=tracked.poses(system, self.follow, motion))
            self.projection = projection._replace(pose=projection.pose.last())
        step_s = 1 / run.steps_per_s
        self._trace(np.array(projection.see(*motion)), self._pens, step_s, run.scene.pace, self.seconds)
        self.seconds += steps * step_s

    def _choose_crowd(self, run: Run) -> None:
        """Afresh after each edit, which may have added to it."""
        if self._rows:
            self.finish()
        system, self._edits = run.system, run.done
        ids = np.delete(system.ids, system.ids.searchsorted(run.majors))
        self._every = 1 if self._instant_s else max(1, ceil((len(ids) + len(system.dust)) / CROWD_SAMPLE))
        self._ids = ids[:: self._every]
        tints = np.concatenate([run.tints_of(self._ids), run.dust_tints[:: self._every]])
        strokes = np.concatenate([self._ids, -2 - np.arange(len(tints) - len(self._ids))])
        thinning = min(1.0, (64 / max(1, len(tints))) ** 0.25)
        # A pen lands gently, so a streak tapers, and a short one needs more flow to show at all.
        width, flow = (1.1, 2.6 * LANDING_S / self._instant_s) if self._instant_s else (1.4 * thinning, 1.0)
        self._crowd = _pens(tints, np.full(len(tints), width), flow * thinning, strokes)
        self._stride = 1 if self._instant_s else max(1, round(run.steps_per_s / CROWD_ROWS_PER_S))
        self._row_s, self._pace = self._stride / run.steps_per_s, run.scene.pace
        self._rows.clear()
        if len(tints):
            self._note_crowd(run)

    def _note_crowd(self, run: Run) -> None:
        if self._edits != run.done:
            return
        system, names = run.system, MOTION_IN[run.system.dimensions]
        motion = np.full((len(names), len(self._crowd.ink)), np.nan)
        if len(self._ids) and len(system):
            ids = system.ids
            rows = ids.searchsorted(self._ids).clip(0, len(ids) - 1)
            found = np.array([getattr(system, name)[rows] for name in names])
            motion[:, : len(rows)] = np.where(ids[rows] == self._ids, found, np.nan)
        motion[:, len(self._ids) :] = [getattr(system.dust, name)[:: self._every] for name in names]
        self._rows.append(np.array(self.projection.see(*motion)))
        self._turn = (self._turn + 1) % TURNS
        self._ink_crowd(self._turn, TURNS)

    def _ink_crowd(self, group: int, steps: int) -> None:
        rows = [row[:, group::TURNS] for row in list(self._rows)[-steps - 1 :]]
        if len(rows) > 1 and rows[0].size:
            pens = Pens(*(getattr(self._crowd, name)[group::TURNS].copy() for name in Pens.__annotations__))
            self._trace(
                np.stack(rows, axis=1), pens, self._row_s, self._pace, self.seconds - (len(rows) - 1) * self._row_s
            )

    def _trace(self, seen: Floats, pens: Pens, step_s: float, pace: float, start_s: float) -> None:
        near = (np.abs(seen[:2, [0, -1]]) < FURTHEST).all(axis=(0, 1))
        self._segments.nib = Nib(step_s, pace, self._tolerance, ceil(min(0.5 / step_s, seen.shape[1])))
        before = self._segments.load  # A copy shares the buffer.
        self._segments.trace(as_track(seen), seen.shape[1] - 1, replace(pens, pen=pens.pen * near), start_s)
        self.load += self._segments.load - before


def _pens(tints: np.ndarray, widths: Floats, flow: float, strokes: np.ndarray) -> Pens:
    inks = nearest_inks(tints)
    return Pens(
        inks, widths, np.full(len(inks), flow), np.zeros(len(inks)), np.zeros(len(inks)), strokes.astype(np.float64)
    )
