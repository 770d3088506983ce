"""The precise integrators, in which all bodies take one step. Other times are read off that step's polynomials.

Under gravity alone they come from Taylor's recurrences, and with other forces from collocation.
"""

from dataclasses import dataclass
from typing import Final

from ..bodies import Bodies
from ..collisions.bvh import begin_sweep, list_solids, next_pairs
from ..collisions.curved import NEVER, CurvedSearch, bound_arc, try_relative
from ..collisions.merge import flatten, may_touch, reset_groups
from ..events import TIME_ROUNDING, Watch, look
from ..gravity.kdtree import divide
from ..track import Track, record
from ..types import Floats, entry
from .collocation import FITTED, IDLE, NODE, STEP, Collocation, begin_fit, fit
from .outcome import ARRIVED, OUT_OF_WORK, OUTCOMES, TOUCHING, UNRESOLVED
from .polynomials import add_exactly, two_sum
from .taylor_series import LOST, POSITION, STATE, TERMS, VELOCITY, Series, deviation, expand, gap_now, time_scale

# Places in `SharedStep.clock`.
BEGAN: Final = 0  # When this step began, and then what rounding took from that.
SCALE: Final = 2  # The polynomials' unit of time, which is negative on the way back.
TIMED_FROM: Final = 3  # The latest polynomials' BEGAN, which stays when their step ends.
STRIDE: Final = 5  # The step's length in their unit.
PLANNED: Final = 6  # Whether they are this step's.
LONGEST: Final = 7  # The longest time scale so far.
ENDS_TOUCHING: Final = 8
CLOCK: Final = 9

STEP_FLOOR: Final = 1e-16  # Of the longest time scale. A closer pass would lose the fifth digit of its energy.


@dataclass(frozen=True)
class SharedStep:
    direction: float
    series: Series
    collocation: Collocation  # Empty under gravity alone.
    clock: Floats
    search: CurvedSearch


def first_contact(bodies: Bodies, series: Series, search: CurvedSearch, stride: float) -> float:
    """The stride of a step's first contact, whose bodies are then grouped, or NEVER."""
    if len(search.index.group) == 0:
        return NEVER
    search.soonest[0] = NEVER
    reset_groups(search.index.group, bodies.count)
    solids = list_solids(bodies, search.parts)
    for place in range(solids):
        search.parts.position[place] = series.state[STATE * search.parts.row[place]]
    divide(search.parts, 0, solids)
    for place in range(solids):
        body = int(search.parts.row[place])
        bound_arc(search.index.boxes, place, series.terms, body * TERMS, series.order, bodies.radius[body], stride)
    begin_sweep(search.index, search.parts, 0)
    found = 1
    while found:
        found = next_pairs(search.index, search.parts, bodies.radius)
        for pair in range(found):
            i, j = int(search.index.found[2 * pair]), int(search.index.found[2 * pair + 1])
            if may_touch(bodies, search.pullers_only, i, j):
                gap = gap_now(series.state, i, j)
                search.relative[0] = gap
                for k in range(1, series.order + 1):
                    search.relative[k] = series.terms[j * TERMS + k] - series.terms[i * TERMS + k]
                try_relative(bodies, search, i, j, series.order, stride)
    if search.soonest[0] <= stride:
        flatten(search.index.group, bodies.count)
    return float(search.soonest[0])


@entry
def plan(bodies: Bodies, shared: SharedStep) -> None:
    """Work out the next step's polynomials, or go on with that until collocation needs a force from outside."""
    collocating = len(shared.collocation.weights) > 0
    scale = 0.0
    if not collocating or shared.collocation.counts[NODE] == IDLE:
        scale = time_scale(bodies, shared.series)
        shared.clock[LONGEST] = max(shared.clock[LONGEST], scale)
    if collocating:
        if shared.collocation.counts[NODE] == IDLE:
            begin_fit(bodies, shared.series, shared.collocation, scale, shared.direction)
            if shared.collocation.external:
                return
        if not fit(bodies, shared.series, shared.collocation):
            return
        shared.clock[SCALE] = shared.collocation.numbers[STEP]
        stride = shared.collocation.numbers[FITTED]
    else:  # Straight lines are exact over any step.
        shared.clock[SCALE] = shared.direction * (scale if scale != 0.0 else max(1.0, abs(shared.clock[BEGAN])))
        stride = expand(bodies, shared.series, shared.clock[SCALE])
    contact = first_contact(bodies, shared.series, shared.search, stride)
    shared.clock[TIMED_FROM], shared.clock[TIMED_FROM + 1] = shared.clock[BEGAN], shared.clock[BEGAN + 1]
    shared.clock[STRIDE] = min(stride, contact)
    shared.clock[ENDS_TOUCHING] = float(contact <= stride)
    shared.clock[PLANNED] = 1.0


def finish_step(series: Series, clock: Floats, count: int) -> None:
    span = clock[STRIDE] * clock[SCALE]
    per_scale = 1.0 / clock[SCALE]
    for i in range(count):
        far, fast = deviation(series, i, clock[STRIDE])
        at = STATE * i
        change = series.state[at + VELOCITY] * span + (far + series.state[at + VELOCITY + LOST] * span)
        add_exactly(series.state, at + POSITION, at + POSITION + LOST, change)
        add_exactly(series.state, at + VELOCITY, at + VELOCITY + LOST, fast * per_scale)
    began, lost = two_sum(clock[BEGAN], clock[BEGAN + 1], span)
    clock[BEGAN], clock[BEGAN + 1] = began, lost
    clock[PLANNED] = 0.0


def evaluate(bodies: Bodies, series: Series, scale: float, span: float) -> None:
    """Overwrite positions and velocities with those at a time within the step."""
    for i in range(bodies.count):
        far, fast = deviation(series, i, span / scale)
        at = STATE * i
        velocity = series.state[at + VELOCITY]
        bodies.position[i] = series.state[at + POSITION] + (velocity * span + far + series.state[at + POSITION + LOST])
        bodies.velocity[i] = velocity + (fast / scale + series.state[at + VELOCITY + LOST])


@entry
def advance(
    bodies: Bodies, shared: SharedStep, track: Track, origin: float, dt: float, first: float, steps: int, work: int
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
        if shared.clock[PLANNED] == 0.0:
            plan(bodies, shared)
        length = shared.clock[STRIDE] * abs(shared.clock[SCALE])
        while done < steps:
            span = (origin + (first + (done + 1)) * dt - shared.clock[BEGAN]) - shared.clock[BEGAN + 1]
            if not shared.direction * span < length:
                break
            done += 1
            if recording or done == steps:
                evaluate(bodies, shared.series, shared.clock[SCALE], span)
            if recording:
                record(bodies, track, done, 0.0)
        if done == steps:
            return done * OUTCOMES + ARRIVED
        if shared.clock[ENDS_TOUCHING] != 0.0:
            outcome = TOUCHING
        elif not length > STEP_FLOOR * min(shared.clock[LONGEST], shared.collocation.longest):
            outcome = UNRESOLVED
        if outcome != UNRESOLVED and length > 0.0:
            finish_step(shared.series, shared.clock, bodies.count)
        work -= 1
    evaluate(bodies, shared.series, 1.0, 0.0)
    return done * OUTCOMES + outcome


@entry
def scout(
    bodies: Bodies, shared: SharedStep, watch: Watch, no_track: Track, t: float, until: float, looks: int
) -> float:
    """Run on from look to look. Return the time of the last before an event, a contact or the end."""
    hop = look(bodies, watch)
    for _ in range(looks):
        later = t + shared.direction * max(hop, TIME_ROUNDING * abs(t))
        if not shared.direction * (until - later) > 0.0:
            break
        if advance(bodies, shared, no_track, later, 0.0, 0.0, 1, looks) != OUTCOMES + ARRIVED:
            break
        hop = look(bodies, watch)
        if watch.passed[0]:
            break
        t = later
    return t
