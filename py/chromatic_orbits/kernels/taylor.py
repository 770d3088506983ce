"""The precise integrator. A step ends only at its own length or a contact; other times are read off its series."""

from dataclasses import dataclass
from math import sqrt
from typing import Final

from .bodies import Bodies
from .contacts import may_touch
from .expansion import ORDER, TERMS, Series, bend, expand, gap_now, time_scale
from .groups import flatten, join
from .outcome import ARRIVED, OUTCOMES, TIRED, TOUCHING, UNRESOLVED
from .track import Track, record
from .types import Floats, Ints, entry

# Places in `Course.clock`.
BEGAN: Final = 0  # When this step began, and then what rounding took from that.
SCALE: Final = 2  # The series' unit of time, or 0 before the step is expanded.
STRIDE: Final = 3  # The step's length in that unit.
LONGEST: Final = 4  # The longest step so far.
ENDS_TOUCHING: Final = 5
CLOCK: Final = 6

STEP_FLOOR: Final = 1e-16  # Of the longest step. A closer pass would lose the fifth digit of its energy.
GRAZE: Final = 1e-12  # A gap this small a part of two radii is a touch.


@dataclass(frozen=True)
class Course:
    series: Series
    clock: Floats
    pullers_only: bool
    solid: Ints
    group: Ints
    travels: Floats  # For each body, a bound on how far it goes in the step.


def bound_travel(course: Course, body: int, stride: float) -> None:
    terms, at = course.series.terms, body * TERMS
    farthest = 0.0
    for k in range(ORDER, 0, -1):
        farthest = (farthest + abs(terms[at + 2 * k]) + abs(terms[at + 2 * k + 1])) * stride
    course.travels[body] = farthest


def greatest_pull(terms: Floats, i: int, j: int, stride: float) -> float:
    """A bound on how fast two bodies accelerate apart or together, which is small for two that fall side by side."""
    most = 0.0
    for k in range(ORDER, 1, -1):
        a, b = i * TERMS + 2 * k, j * TERMS + 2 * k
        most = most * stride + k * (k - 1) * (abs(terms[b] - terms[a]) + abs(terms[b + 1] - terms[a + 1]))
    return most


def first_touch(series: Series, i: int, j: int, reach: float, limit: float) -> float:
    """The stride at which two bodies first touch, or one past the limit. Each hop is too short to close the gap."""
    most = greatest_pull(series.terms, i, j, limit)
    line_x = series.terms[j * TERMS + 2] - series.terms[i * TERMS + 2]
    line_y = series.terms[j * TERMS + 3] - series.terms[i * TERMS + 3]
    stride = 0.0
    while stride <= limit:
        first = bend(series.terms, i * TERMS, stride)
        second = bend(series.terms, j * TERMS, stride)
        dx = gap_now(series.state, 8 * i, 8 * j) + line_x * stride + (second[0] - first[0])
        dy = gap_now(series.state, 8 * i + 1, 8 * j + 1) + line_y * stride + (second[1] - first[1])
        distance = sqrt(dx * dx + dy * dy)
        gap = distance - reach
        if gap <= GRAZE * reach:
            return stride
        opening = (dx * (line_x + second[2] - first[2]) + dy * (line_y + second[3] - first[3])) / distance
        closing = sqrt(opening * opening + 2.0 * most * gap) - opening
        if not closing > 0.0:
            break
        if stride + 2.0 * gap / closing == stride:
            return stride
        stride += 2.0 * gap / closing
    return 2.0 * limit + 1.0


def stop_at_contact(bodies: Bodies, course: Course) -> None:
    """Shorten the step to its first contact, and group the bodies that touch then."""
    limit = course.clock[STRIDE]
    for k in range(len(course.solid)):
        bound_travel(course, int(course.solid[k]), limit)
    for k in range(len(course.solid)):
        i = int(course.solid[k])
        for other in range(k):
            j = int(course.solid[other])
            reach = bodies.radius[i] + bodies.radius[j]
            within = reach + course.travels[i] + course.travels[j]
            dx = course.series.state[8 * j] - course.series.state[8 * i]
            dy = course.series.state[8 * j + 1] - course.series.state[8 * i + 1]
            if dx * dx + dy * dy <= within * within and may_touch(bodies, course.pullers_only, i, j):
                stride = first_touch(course.series, i, j, reach, limit)
                if stride < limit:
                    limit = stride
                    for body in range(len(course.group)):
                        course.group[body] = body
                if stride == limit:
                    join(course.group, i, j)
                    course.clock[ENDS_TOUCHING] = 1.0
    course.clock[STRIDE] = limit


def plan_step(bodies: Bodies, course: Course) -> None:
    scale = time_scale(bodies, course.series)
    course.clock[LONGEST] = max(course.clock[LONGEST], scale)
    if scale == 0.0:  # Straight lines are exact over any step.
        scale = max(1.0, course.clock[BEGAN])
    course.clock[SCALE] = scale
    course.clock[STRIDE] = expand(bodies, course.series, scale)
    stop_at_contact(bodies, course)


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
        x, y, vx, vy = bend(series.terms, i * TERMS, clock[STRIDE])
        at = 8 * i
        add_exactly(series.state, at, at + 4, series.state[at + 2] * span + (x + series.state[at + 6] * span))
        add_exactly(series.state, at + 1, at + 5, series.state[at + 3] * span + (y + series.state[at + 7] * span))
        add_exactly(series.state, at + 2, at + 6, vx * per_scale)
        add_exactly(series.state, at + 3, at + 7, vy * per_scale)
    add_exactly(clock, BEGAN, BEGAN + 1, span)
    clock[SCALE] = 0.0


def show(bodies: Bodies, series: Series, scale: float, span: float) -> None:
    """Overwrite positions and velocities with those at a time within the step."""
    for i in range(len(bodies.x)):
        x, y, vx, vy = bend(series.terms, i * TERMS, span / scale) if span != 0.0 else (0.0, 0.0, 0.0, 0.0)
        at = 8 * i
        bodies.x[i] = series.state[at] + (series.state[at + 2] * span + x + series.state[at + 4])
        bodies.y[i] = series.state[at + 1] + (series.state[at + 3] * span + y + series.state[at + 5])
        bodies.vx[i] = series.state[at + 2] + (vx / scale + series.state[at + 6])
        bodies.vy[i] = series.state[at + 3] + (vy / scale + series.state[at + 7])


@entry
def advance(
    bodies: Bodies, course: Course, track: Track, origin: float, dt: float, first: float, steps: int, work: int
) -> int:
    """Pass the times origin + (first + 1) dt, and so on for `steps`, in at most `work` steps of its own.

    The bodies are left at the last of those times, or else where the integrator's own last step ended.
    """
    recording = len(track.x) > 0
    if recording:
        record(bodies, track, 0, 0.0)
    done = 0
    outcome = TIRED
    while work > 0 and outcome == TIRED:
        if course.clock[SCALE] == 0.0:
            plan_step(bodies, course)
        length = course.clock[STRIDE] * course.clock[SCALE]
        while done < steps:
            span = (origin + (first + (done + 1)) * dt - course.clock[BEGAN]) - course.clock[BEGAN + 1]
            if not span < length:
                break
            done += 1
            if recording or done == steps:
                show(bodies, course.series, course.clock[SCALE], span)
            if recording:
                record(bodies, track, done, 0.0)
        if done == steps:
            return done * OUTCOMES + ARRIVED
        if course.clock[ENDS_TOUCHING] != 0.0:
            flatten(course.group, len(bodies.x))
            outcome = TOUCHING
        elif not length > STEP_FLOOR * course.clock[LONGEST]:
            outcome = UNRESOLVED
        if outcome != UNRESOLVED and length > 0.0:
            finish_step(course.series, course.clock, len(bodies.x))
        work -= 1
    show(bodies, course.series, 1.0, 0.0)
    return done * OUTCOMES + outcome
