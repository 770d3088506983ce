"""A step under any forces, by Gauss-Lobatto collocation of order 14. The iteration is Everhart's (1985).

Each body's acceleration is a polynomial through eight nodes, kept as divided differences. A sweep visits the nodes in
turn, and sweeps are repeated until they change nothing. With a node at each end, no switch of a force goes unseen.
"""

from dataclasses import dataclass
from math import sqrt
from typing import Final

from ..bodies import Bodies
from ..forces import Forces, add_forces
from ..gravity.direct import ONE_SPOT2
from ..types import Floats, Ints
from ..vectors import ZERO, Interleaved, Vector, Vectors, magnitudes, norm2, sum_of
from .taylor_series import LOST, POSITION, STATE, TERMS, VELOCITY, Series, gap_now

NODES: Final = 8
ORDER: Final = NODES + 1  # Of the paths.
NODE_TIMES: Final = (
    *(0.0, 0.06412992574519669, 0.20414990928342885, 0.3953503910487606),
    *(0.6046496089512394, 0.7958500907165711, 0.9358700742548033, 1.0),
)

# Where each table of `Collocation.weights` starts. After the nodes' times, each has NODES rows of NODES.
TO_POSITION: Final = NODES
TO_VELOCITY: Final = TO_POSITION + NODES * NODES
TO_TERM: Final = TO_VELOCITY + NODES * NODES
PER_GAP: Final = TO_TERM + NODES * NODES

# Places in `Collocation.counts`.
NODE: Final = 0  # The one whose trial is set, or IDLE between steps.
SWEEPS: Final = 1
IDLE: Final = -1

# Places in `Collocation.numbers`.
STEP: Final = 0  # Negative on the way back, and 0 before the first.
GROWTH: Final = 1  # What the last step's error allows the next.
SHORTEST: Final = 2  # A step this short is kept whatever its error, which is how one gets across a jump.
SPEED: Final = 3  # The greatest in this step.
CHANGE: Final = 4  # What the last sweep did to the final velocities, as a part of them.
FITTED: Final = 5  # 1, or 0 if the numbers have overflowed.
NUMBERS: Final = 6

TOLERANCE: Final = 1e-8  # For what the last difference adds to a velocity, as a part of it. The error is far less.
SETTLED: Final = 1e-15
MOST_SWEEPS: Final = 10
LONGEST_TURN: Final = 0.3  # Of gravity's time scale, so that no step jumps a pass.
FIRST_STEP: Final = 0.2  # As parts of the longest allowed.
SHORTEST_STEP: Final = 1e-8


@dataclass(frozen=True)
class Collocation:
    external: bool  # Whether `acceleration` is filled from outside before each node.
    longest: float
    forces: Forces
    weights: Floats
    counts: Ints
    numbers: Floats
    differences: Interleaved  # NODES for each body.
    gained: Interleaved  # Each body's change of velocity over the step, by the last sweep.
    offset: Interleaved  # At this node, how far each has gone.
    position: Vectors
    velocity: Vectors
    acceleration: Vectors


def weight_tables() -> list[float]:
    """From the polynomials that multiply the differences: 1, u, u (u − u₁) and so on."""
    basis = [[1.0] + [0.0] * (NODES - 1)]
    for time in NODE_TIMES[:-1]:
        basis.append([lower - time * same for lower, same in zip([0.0, *basis[-1]], basis[-1], strict=False)])
    once = [[part / (power + 1) for power, part in enumerate(each)] for each in basis]
    twice = [[part / (power + 2) for power, part in enumerate(each)] for each in once]
    return [
        *NODE_TIMES,
        *(time * time * _value(each, time) for time in NODE_TIMES for each in twice),
        *(time * _value(each, time) for time in NODE_TIMES for each in once),
        *(each[power] for power in range(NODES) for each in twice),
        *(1 / (time - earlier) if earlier < time else 0.0 for time in NODE_TIMES for earlier in NODE_TIMES),
    ]


def _value(coefficients: list[float], time: float) -> float:
    return coefficients[0] + time * _value(coefficients[1:], time) if coefficients else 0.0


def weighted(differences: Interleaved, body: int, weights: Floats, row: int) -> Vector:
    total = ZERO
    for k in range(NODES - 1, -1, -1):
        total += weights[row + k] * differences[NODES * body + k]
    return total


def set_difference(differences: Interleaved, body: int, weights: Floats, node: int, value: Vector) -> None:
    for k in range(node):
        value = (value - differences[NODES * body + k]) * weights[PER_GAP + NODES * node + k]
    differences[NODES * body + node] = value


def set_trial(bodies: Bodies, series: Series, fitting: Collocation, node: int) -> None:
    step = fitting.numbers[STEP]
    fitting.counts[NODE] = node
    for i in range(bodies.count):
        far = weighted(fitting.differences, i, fitting.weights, TO_POSITION + NODES * node)
        fast = weighted(fitting.differences, i, fitting.weights, TO_VELOCITY + NODES * node)
        velocity = series.state[STATE * i + VELOCITY]
        offset = step * (fitting.weights[node] * velocity + step * far)
        fitting.offset[i] = offset
        fitting.position[i] = series.state[STATE * i + POSITION] + (offset + series.state[STATE * i + LOST])
        fitting.velocity[i] = velocity + step * fast
        fitting.acceleration[i] = ZERO


def restart(bodies: Bodies, series: Series, fitting: Collocation, step: float, carry_on: bool) -> None:
    """Try a step, guessing its accelerations from the last step's or else starting from none."""
    for i in range(bodies.count):
        for node in range(NODES):
            guess = ZERO
            if carry_on:
                time = 1.0 + fitting.weights[node] * step / fitting.numbers[STEP]
                for k in range(ORDER, 1, -1):
                    guess = guess * time + float(k * (k - 1)) * series.terms[i * TERMS + k]
                guess = guess * (1.0 / (fitting.numbers[STEP] * fitting.numbers[STEP]))
            set_difference(fitting.differences, i, fitting.weights, node, guess)
        fast = weighted(fitting.differences, i, fitting.weights, TO_VELOCITY + NODES * (NODES - 1))
        fitting.gained[i] = step * fast
    fitting.numbers[STEP] = step
    fitting.counts[SWEEPS] = 0
    set_trial(bodies, series, fitting, 0)


def begin_fit(bodies: Bodies, series: Series, fitting: Collocation, scale: float, direction: float) -> None:
    """`scale` is gravity's time scale, or 0 if it has none."""
    longest = min(fitting.longest, LONGEST_TURN * scale) if scale != 0.0 else fitting.longest
    last = abs(fitting.numbers[STEP])
    fitting.numbers[SHORTEST] = SHORTEST_STEP * longest
    wanted = last * fitting.numbers[GROWTH] if last != 0.0 else FIRST_STEP * longest
    step = max(fitting.numbers[SHORTEST], min(longest, wanted))
    restart(bodies, series, fitting, direction * step, last > fitting.numbers[SHORTEST])


def add_gravity(bodies: Bodies, series: Series, fitting: Collocation) -> None:
    for p in range(len(series.pairs) // 2):
        a = int(series.pairs[2 * p])
        b = int(series.pairs[2 * p + 1])
        gap = gap_now(series.state, a, b)
        gap += fitting.offset[b] - fitting.offset[a]
        r2 = norm2(gap) + series.eps2
        if r2 > ONE_SPOT2:
            pull = 1.0 / (r2 * sqrt(r2)) * gap
            fitting.acceleration[a] += bodies.gm[b] * pull
            fitting.acceleration[b] -= bodies.gm[a] * pull


def take_node(bodies: Bodies, series: Series, fitting: Collocation, node: int) -> bool:
    """Fit the accelerations at this node's trial. Return False if the iteration is running away."""
    add_gravity(bodies, series, fitting)
    add_forces(bodies, fitting.forces, fitting.position, fitting.velocity, fitting.acceleration)
    step = abs(fitting.numbers[STEP])
    speed = swing = 0.0
    for i in range(bodies.count):
        value = bodies.share[i] * fitting.acceleration[i]
        set_difference(fitting.differences, i, fitting.weights, node, value)
        speed = max(speed, sum_of(magnitudes(fitting.velocity[i]) + step * magnitudes(value)))
        swing = max(swing, step * sum_of(magnitudes(value - fitting.differences[NODES * i])))
    if node == 0:
        fitting.numbers[SPEED] = speed
    return bool(fitting.numbers[SPEED] == 0.0 or swing <= 4.0 * fitting.numbers[SPEED])


def judge_sweep(bodies: Bodies, series: Series, fitting: Collocation) -> tuple[float, float]:
    """What the sweep changed, and what the last difference adds, as parts of the bodies' speeds."""
    step = fitting.numbers[STEP]
    change = error = total = 0.0
    for i in range(bodies.count):
        fast = weighted(fitting.differences, i, fitting.weights, TO_VELOCITY + NODES * (NODES - 1))
        gained = step * fast
        own = sum_of(magnitudes(series.state[STATE * i + VELOCITY]) + magnitudes(gained))
        speed = own + 1e-3 * fitting.numbers[SPEED] + 1e-300
        change = max(change, sum_of(magnitudes(gained - fitting.gained[i])) / speed)
        # A pulse in the middle of a step leaves the last difference at 0, so the one before has a say.
        last = magnitudes(fitting.differences[NODES * i + NODES - 1])
        last += 1e-3 * magnitudes(fitting.differences[NODES * i + NODES - 2])
        error = max(error, abs(step) * sum_of(last) / speed)
        fitting.gained[i] = gained
        total += own
    fitting.numbers[FITTED] = float(total < 1e300)
    return (change, error) if total < 1e300 else (1.0, 1.0)


def write_terms(bodies: Bodies, series: Series, fitting: Collocation) -> None:
    step = fitting.numbers[STEP]
    for i in range(bodies.count):
        series.terms[i * TERMS] = series.state[STATE * i + POSITION]
        series.terms[i * TERMS + 1] = step * series.state[STATE * i + VELOCITY]
        for power in range(NODES):
            term = weighted(fitting.differences, i, fitting.weights, TO_TERM + NODES * power)
            series.terms[i * TERMS + power + 2] = step * step * term


def fit(bodies: Bodies, series: Series, fitting: Collocation) -> bool:
    """Go on until the step's terms are written. Return False instead when a trial needs its force from outside."""
    while True:
        node = int(fitting.counts[NODE])
        step = fitting.numbers[STEP]
        may_shorten = abs(step) > fitting.numbers[SHORTEST]
        shorter = 0.0
        if not take_node(bodies, series, fitting, node) and may_shorten:
            shorter = 0.25
        elif node < NODES - 1:
            set_trial(bodies, series, fitting, node + 1)
        else:
            change, error = judge_sweep(bodies, series, fitting)
            growth = sqrt(sqrt(sqrt(TOLERANCE / (error + 1e-300))))
            fitting.counts[SWEEPS] += 1
            sweeps = int(fitting.counts[SWEEPS])
            before = fitting.numbers[CHANGE]
            fitting.numbers[CHANGE] = change
            # Each sweep gains as much as the last, until rounding is all that changes.
            settled = sweeps > 1 and (change * change <= SETTLED * before or before <= change < TOLERANCE)
            if may_shorten and growth < 0.7 and (settled or sweeps > 2):
                shorter = max(0.1, growth)
            elif may_shorten and not settled and sweeps >= MOST_SWEEPS:
                shorter = 0.5
            elif settled or change < SETTLED or sweeps >= MOST_SWEEPS:
                fitting.numbers[GROWTH] = min(growth, 2.0)
                fitting.counts[NODE] = IDLE
                write_terms(bodies, series, fitting)
                return True
            else:
                set_trial(bodies, series, fitting, 1)
        if shorter != 0.0:
            length = max(fitting.numbers[SHORTEST], shorter * abs(step))
            restart(bodies, series, fitting, length if step > 0.0 else -length, False)
        if fitting.external:
            return False
