"""The lines of a worksheet's figure, in the picture's units."""

from math import ceil, hypot, isfinite
from typing import Final

import numpy as np

from ..physics.system import System
from ..printing.raster import Job, Step
from ..viewer.edits import SHAPES
from ..viewer.overlays import SWEEPS
from ..viewer.past import earlier
from ..viewer.projection import PICTURE, Projection, plus, pose_now, position_of, positions_in
from ..viewer.run import Run
from ..viewer.session import Session
from ..viewer.settings import Settings

FAR: Final = 10 * PICTURE.span  # A path is cut here, well outside the picture.
SAMPLES: Final = 900
PAST_SAMPLES: Final = 240
SAMPLES_PER_SWEEP: Final = 40
SAMPLES_PER_SLICE: Final = 30
SLICE_S: Final = 0.02
MOST_SLOW_SLICES: Final = 150  # A crowd is drawn as far as it gets in about three seconds.

Point = tuple[float, float]
Paths = dict[int, list[Point]]  # By body.


def places(run: Run, projection: Projection) -> dict[int, Point]:
    found = {body: projection.place(*position_of(run.system, body)) for body in run.majors}
    return {body: (x, y) for body, (x, y) in found.items() if isfinite(x + y) and hypot(x, y) < FAR}


def arrive(session: Session) -> Job[bool]:
    """Whether a link's moment was reached in good time."""
    for _slice in range(MOST_SLOW_SLICES):
        if not session.arriving:
            return True
        session.run_ahead(SLICE_S)
        yield Step(0.0)
    return False


def paths_ahead(session: Session, seconds: int) -> Job[Paths]:
    """It runs the session on. They are as long as the scene's trails, unless it has none."""
    run, paths = session.run, Paths()
    first, steps, slow = run.tick, round(seconds * run.steps_per_s * 2.0**session.settings.speed), 0
    traced = min(steps, round(session.settings.trail * run.steps_per_s) or steps)
    for sample in range(SAMPLES + 1):
        while slow < MOST_SLOW_SLICES and (due := first + steps - traced * (SAMPLES - sample) // SAMPLES - run.tick):
            if session.advance(due, SLICE_S) < due:
                slow += 1
                yield Step(sample / SAMPLES)
        _extend(paths, places(run, session.projection))
        if not sample % SAMPLES_PER_SLICE:
            yield Step(sample / SAMPLES)
    return paths


def trails(run: Run, settings: Settings) -> Job[Paths]:
    """Those that the scene opens with on the screen."""
    stride, paths = ceil(settings.trail * run.steps_per_s / PAST_SAMPLES), Paths()
    for sample, past in enumerate(earlier(run, stride, PAST_SAMPLES)):
        _extend(paths, places(past, Projection.of(settings, pose_now(past.system, settings.follow))))
        if not sample % SAMPLES_PER_SLICE:
            yield Step(sample / PAST_SAMPLES)
    return paths


def orbit_overlay(session: Session) -> list[list[Point]]:
    """The selected body's ellipse, and the edges of its equal-area sweeps, where the scene shows them."""
    run, body, shown = session.run, session.selected, session.settings.overlays
    if body is None or not {"ellipse", "sweeps"} & set(shown) or run.system.clamp:
        return []
    if not (orbiting := run.orbit_of(body)) or not orbiting.elements.bound:
        return []
    focus, count = position_of(run.system, orbiting.about), SWEEPS * SAMPLES_PER_SWEEP
    shape = {name: getattr(orbiting.elements, name) for name in SHAPES[run.system.dimensions] if name != "anomaly_deg"}
    model = System(dimensions=run.system.dimensions)
    turns_deg = orbiting.elements.mean_anomaly_deg + np.linspace(0, 360, count + 1)
    model.add_orbit(model.add(1.0), mean_anomaly_deg=turns_deg, **shape)
    offsets = [column[1:] for column in positions_in(model, model.dimensions)]
    ellipse = list(zip(*session.projection.place(*plus(focus[: len(offsets)], offsets)), strict=True))
    spokes = [[session.projection.place(*focus), end] for end in ellipse[:-1:SAMPLES_PER_SWEEP]]
    return [ellipse, *(spokes if "sweeps" in shown else [])]


def _extend(paths: Paths, points: dict[int, Point]) -> None:
    for body, point in points.items():
        paths.setdefault(body, []).append(point)
