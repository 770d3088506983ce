"""Each body's path as a Taylor series, by the recurrences of Jorba and Zou (Experiment. Math. 14, 99, 2005).

Time is counted in units of the fastest pair's time scale, so the terms neither overflow nor vanish in any units.
"""

from dataclasses import dataclass
from math import sqrt
from typing import Final

from ..bodies import Bodies
from ..gravity.direct import ONE_SPOT2
from ..types import Floats, Ints, registers
from ..vectors import ZERO, Interleaved, Vector, Vectors, dot, norm2

ORDER: Final = 20
TERMS: Final = ORDER + 1
SAFETY: Final = 0.17  # The step, as a part of the radius of convergence. 0.17²¹ is below rounding.
LONGEST_STRIDE: Final = 0.95  # No step carries two bodies past each other, however light they are.
FASTEST4: Final = 1e300  # An infinite rate would give a time scale of 0, which stands for no motion at all.

# Pairs are expanded two at a time, one in each SIMD lane. Order k of such a couple is at COUPLE × couple + 2 k + lane.
LANES: Final = (0, 1)
COUPLE: Final = 2 * ORDER

# Places in a body's state.
POSITION: Final = 0
VELOCITY: Final = 1
LOST: Final = 2  # What rounding took from each of those.
STATE: Final = 4


@dataclass(frozen=True)
class Series:
    eps2: float
    order: int  # The terms above this are 0.
    state: Interleaved  # Of each body, where the step began.
    pairs: Ints  # Two rows each. First the pairs of bodies that pull; then each other body with all of those.
    core: int  # The number of the first kind.
    batch: int  # How many of the second kind to expand together, so that they stay in the cache.
    terms: Interleaved
    gaps: Vectors
    squares: Floats  # Of the distances. In place of order 0 is its inverse.
    weights: Floats  # 1 / r³.
    pulls: Vectors  # For each pair in a batch, the latest order of the weight times the gap.
    strengths: Floats  # And how hard each of its two is pulled.


def gap_now(state: Interleaved, a: int, b: int) -> Vector:
    return (state[STATE * b] - state[STATE * a]) + (state[STATE * b + LOST] - state[STATE * a + LOST])


def time_scale(bodies: Bodies, series: Series) -> float:
    """The least time in which a pair crosses its own gap or turns by a radian, or 0 if nothing is happening."""
    rate4 = 0.0
    for p in range(len(series.pairs) // 2):
        a = int(series.pairs[2 * p])
        b = int(series.pairs[2 * p + 1])
        gap = gap_now(series.state, a, b)
        r2 = norm2(gap) + series.eps2
        if r2 > ONE_SPOT2:
            inverse = 1.0 / r2
            crossing = norm2(series.state[STATE * b + VELOCITY] - series.state[STATE * a + VELOCITY]) * inverse
            pull = (bodies.gm[a] + bodies.gm[b]) * inverse
            rate4 = max(rate4, max(crossing * crossing, pull * pull * inverse))
    return 1.0 / sqrt(sqrt(min(rate4, FASTEST4))) if rate4 > 0.0 else 0.0


def place_of(pair: int) -> int:
    return COUPLE * (pair >> 1) + (pair & 1)


def begin_pair(bodies: Bodies, series: Series, pair: int, a: int, b: int, scale: float) -> None:
    gap = gap_now(series.state, a, b)
    r2 = norm2(gap) + series.eps2
    inverse = 1.0 / r2 if r2 > ONE_SPOT2 else 0.0
    at = place_of(pair)
    series.gaps[at] = gap
    series.squares[at] = inverse
    series.weights[at] = inverse * sqrt(inverse)
    series.pulls[pair] = 0.5 * series.weights[at] * gap
    series.strengths[2 * pair] = bodies.gm[b] * bodies.share[a] * scale * scale
    series.strengths[2 * pair + 1] = bodies.gm[a] * bodies.share[b] * scale * scale


def extend_couple(series: Series, couple: int, k: int, per_k: float, twice_over: float) -> None:
    """From order k of two pairs' gaps, work out that of their pulls, which is order k + 2 of their paths."""
    at = COUPLE * couple
    own = at + 2 * k
    square = registers(2)
    weight = registers(2)
    pull = registers(2)
    for j in range((k + 1) >> 1):
        for lane in LANES:
            square[lane] += dot(series.gaps[at + 2 * j + lane], series.gaps[own - 2 * j + lane])
    middle = at + (k & -2)
    even = float(1 - (k & 1))
    for lane in LANES:
        square[lane] = 2.0 * square[lane] + even * norm2(series.gaps[middle + lane])
    for lane in LANES:
        series.squares[own + lane] = square[lane]
    factor = -1.5
    for j in range(k):
        for lane in LANES:
            earlier = series.weights[at + 2 * j + lane]
            weight[lane] += factor * earlier * series.squares[own - 2 * j + lane]
            pull[lane] += earlier * series.gaps[own - 2 * j + lane]
        factor += 0.5 * per_k
    for lane in LANES:
        weight[lane] *= series.squares[at + lane]
        pull[lane] = (pull[lane] + weight[lane] * series.gaps[at + lane]) * twice_over
    for lane in LANES:
        series.weights[own + lane] = weight[lane]
    for lane in LANES:
        series.pulls[2 * couple + lane] = pull[lane]


def expand_batch(bodies: Bodies, series: Series, first: int, count: int, scale: float) -> None:
    for p in range(count):
        begin_pair(bodies, series, p, int(series.pairs[2 * (first + p)]), int(series.pairs[2 * (first + p) + 1]), scale)
    for k in range(1, ORDER):
        for p in range(count):
            a = int(series.pairs[2 * (first + p)]) * TERMS + k
            b = int(series.pairs[2 * (first + p) + 1]) * TERMS + k
            pull = series.pulls[p]
            on_a, on_b = series.strengths[2 * p], series.strengths[2 * p + 1]
            series.gaps[place_of(p) + 2 * k] = series.terms[b] - series.terms[a]
            series.terms[a + 1] += on_a * pull
            series.terms[b + 1] -= on_b * pull
        per_k = 1.0 / k
        twice_over = 1.0 / ((k + 1) * (k + 2))
        for couple in range((count + 1) >> 1 if k < ORDER - 1 else 0):
            extend_couple(series, couple, k, per_k, twice_over)


def relative_size2(series: Series, pair: int, k: int) -> float:
    return float(norm2(series.gaps[place_of(pair) + 2 * k]) * series.squares[place_of(pair)])


def stride_for(even2: float, odd2: float) -> float:
    """From the squares of orders 16 and 17: either may vanish by symmetry, and only the first has an easy root."""
    stride = min(LONGEST_STRIDE, SAFETY / sqrt(sqrt(sqrt(sqrt(sqrt(even2 + 1e-100))))))
    while True:
        excess = stride / (1.1 * SAFETY)
        power = excess
        for _ in range(5):
            power *= power
        if not odd2 * power * excess * excess > 1.0:
            return stride
        stride *= 0.9


def expand(bodies: Bodies, series: Series, scale: float) -> float:
    """Overwrite the terms, and return how far they can be trusted, in units of `scale`."""
    for i in range(bodies.count):
        series.terms[i * TERMS] = series.state[STATE * i + POSITION]
        series.terms[i * TERMS + 1] = series.state[STATE * i + VELOCITY] * scale
        for k in range(2, TERMS):
            series.terms[i * TERMS + k] = ZERO
    even2 = odd2 = total = 0.0
    first = 0
    while first < len(series.pairs) // 2:
        count = series.core if first < series.core else min(series.batch, len(series.pairs) // 2 - first)
        expand_batch(bodies, series, first, count, scale)
        for p in range(count):
            even2 = max(even2, relative_size2(series, p, 16))
            odd2 = max(odd2, relative_size2(series, p, 17))
            total += relative_size2(series, p, ORDER - 2)
        first += count
    return stride_for(even2, odd2) if total < FASTEST4 else 0.0  # Not at all, if they have overflowed.


def deviation(series: Series, body: int, stride: float) -> tuple[Vector, Vector]:
    """How far a body has left its straight line after this stride, and how fast."""
    far = fast = ZERO
    for k in range(series.order if stride != 0.0 else 0, 1, -1):
        far = far * stride + series.terms[body * TERMS + k]
        fast = fast * stride + float(k) * series.terms[body * TERMS + k]
    return far * stride * stride, fast * stride
