"""The precise integrator. A step ends only at its own length or a contact; other times are read off its series."""

from dataclasses import dataclass
from typing import Final

from ..bodies import Bodies
from ..collisions.curved import CurvedSearch, first_contact
from ..track import Track, record
from ..types import Floats, entry
from .outcome import ARRIVED, OUT_OF_WORK, OUTCOMES, TOUCHING, UNRESOLVED
from .taylor_series import TERMS, Series, deviation, expand, time_scale

# Places in `TaylorState.clock`.
BEGAN: Final = 0  # When this step began, and then what rounding took from that.
SCALE: Final = 2  # The series' unit of time, or 0 before the step is expanded.
STRIDE: Final = 3  # The step's length in that unit.
LONGEST: Final = 4  # The longest step so far.
ENDS_TOUCHING: Final = 5
CLOCK: Final = 6

STEP_FLOOR: Final = 1e-16  # Of the longest step. A closer pass would lose the fifth digit of its energy.


@dataclass(frozen=True)
class TaylorState:
    series: Series
    clock: Floats
    search: CurvedSearch


def plan_step(bodies: Bodies, taylor: TaylorState) -> None:
    scale = time_scale(bodies, taylor.series)
    taylor.clock[LONGEST] = max(taylor.clock[LONGEST], scale)
    if scale == 0.0:  # Straight lines are exact over any step.
        scale = max(1.0, taylor.clock[BEGAN])
    taylor.clock[SCALE] = scale
    stride = expand(bodies, taylor.series, scale)
    contact = first_contact(bodies, taylor.series, taylor.search, stride)
    taylor.clock[STRIDE] = min(stride, contact)
    taylor.clock[ENDS_TOUCHING] = float(contact <= stride)


def add_exactly(numbers: Floats, at: int, lost_at: int, change: float) -> None:
    """Add to a number, and carry what rounding takes (Knuth's two-sum)."""
    change += numbers[lost_at]
    total = numbers[at] + change
    taken = total - numbers[at]
    numbers[lost_at] = (numbers[at] - (total - taken)) + (change - taken)
    numbers[at] = total


def finish_step(series: Series, clock: Floats, count: int) -> None:
    span = clock[STRIDE] * clock[SCALE]
    per_scale = 1.0 / clock[SCALE]
    for i in range(count):
        x, y, vx, vy = deviation(series.terms, i * TERMS, clock[STRIDE])
        at = 8 * i
        add_exactly(series.state, at, at + 4, series.state[at + 2] * span + (x + series.state[at + 6] * span))
        add_exactly(series.state, at + 1, at + 5, series.state[at + 3] * span + (y + series.state[at + 7] * span))
        add_exactly(series.state, at + 2, at + 6, vx * per_scale)
        add_exactly(series.state, at + 3, at + 7, vy * per_scale)
    add_exactly(clock, BEGAN, BEGAN + 1, span)
    clock[SCALE] = 0.0


def evaluate(bodies: Bodies, series: Series, scale: float, span: float) -> None:
    """Overwrite positions and velocities with those at a time within the step."""
    for i in range(bodies.count):
        x, y, vx, vy = deviation(series.terms, i * TERMS, span / scale) if span != 0.0 else (0.0, 0.0, 0.0, 0.0)
        at = 8 * i
        bodies.x[i] = series.state[at] + (series.state[at + 2] * span + x + series.state[at + 4])
        bodies.y[i] = series.state[at + 1] + (series.state[at + 3] * span + y + series.state[at + 5])
        bodies.vx[i] = series.state[at + 2] + (vx / scale + series.state[at + 6])
        bodies.vy[i] = series.state[at + 3] + (vy / scale + series.state[at + 7])


@entry
def advance(
    bodies: Bodies, taylor: TaylorState, track: Track, origin: float, dt: float, first: float, steps: int, work: int
) -> int:
    """Pass the times origin + (first + 1) dt, and so on for `steps`, in at most `work` steps of its own.

    The bodies are left at the last of those times, or else where the integrator's own last step ended.
    """
    recording = len(track.x) > 0
    if recording:
        record(bodies, track, 0, 0.0)
    done = 0
    outcome = OUT_OF_WORK
    while work > 0 and outcome == OUT_OF_WORK:
        if taylor.clock[SCALE] == 0.0:
            plan_step(bodies, taylor)
        length = taylor.clock[STRIDE] * taylor.clock[SCALE]
        while done < steps:
            span = (origin + (first + (done + 1)) * dt - taylor.clock[BEGAN]) - taylor.clock[BEGAN + 1]
            if not span < length:
                break
            done += 1
            if recording or done == steps:
                evaluate(bodies, taylor.series, taylor.clock[SCALE], span)
            if recording:
                record(bodies, track, done, 0.0)
        if done == steps:
            return done * OUTCOMES + ARRIVED
        if taylor.clock[ENDS_TOUCHING] != 0.0:
            outcome = TOUCHING
        elif not length > STEP_FLOOR * taylor.clock[LONGEST]:
            outcome = UNRESOLVED
        if outcome != UNRESOLVED and length > 0.0:
            finish_step(taylor.series, taylor.clock, bodies.count)
        work -= 1
    evaluate(bodies, taylor.series, 1.0, 0.0)
    return done * OUTCOMES + outcome
