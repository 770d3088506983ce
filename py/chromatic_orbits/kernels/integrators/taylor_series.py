"""Each body's path as a Taylor series, by the recurrences of Jorba and Zou (Experiment. Math. 14, 99, 2005).

Time is counted in units of the fastest pair's time scale, so the terms neither overflow nor vanish in any units.
"""

from dataclasses import dataclass
from math import sqrt
from typing import Final

from ..bodies import Bodies
from ..gravity.direct import ONE_SPOT2
from ..types import Floats, Ints

ORDER: Final = 20
TERMS: Final = 2 * (ORDER + 1)  # For each body: x and y of order 0, then of order 1, and so on.
SAFETY: Final = 0.14  # The step, as a part of the radius of convergence. 0.14²⁰ is below rounding.
LONGEST_STRIDE: Final = 0.95  # No step carries two bodies past each other, however light they are.
FASTEST4: Final = 1e300  # An infinite rate would give a time scale of 0, which stands for no motion at all.

# Each order of a pair's series: the gap's x and y, w = 1 / r³, w times its order, and r² twice over, for SIMD.
W: Final = 2
KW: Final = 3
R2: Final = 4
PLACES: Final = 6
# After the last order: 1 / r², and how hard each of the two is pulled.
INVERSE_R2: Final = PLACES * (ORDER - 1)
PULL_A: Final = INVERSE_R2 + 1
PULL_B: Final = INVERSE_R2 + 2
PAIR_TERMS: Final = INVERSE_R2 + 4


@dataclass(frozen=True)
class Series:
    eps2: float
    state: Floats  # For each body, where the step began: x, y, vx and vy, then what rounding took from each.
    pairs: Ints  # Two rows each. First the pairs of bodies that pull; then each other body with all of those.
    core: int  # The number of the first kind.
    batch: int  # How many of the second kind to expand together, so that they stay in the cache.
    terms: Floats
    gaps: Floats


def gap_now(state: Floats, a: int, b: int) -> float:
    return float((state[b] - state[a]) + (state[b + 4] - state[a + 4]))


def time_scale(bodies: Bodies, series: Series) -> float:
    """The least time in which a pair crosses its own gap or turns by a radian, or 0 if nothing is happening."""
    rate4 = 0.0
    for p in range(len(series.pairs) // 2):
        a = int(series.pairs[2 * p])
        b = int(series.pairs[2 * p + 1])
        dx = gap_now(series.state, 8 * a, 8 * b)
        dy = gap_now(series.state, 8 * a + 1, 8 * b + 1)
        r2 = dx * dx + dy * dy + series.eps2
        if r2 > ONE_SPOT2:
            vx = series.state[8 * b + 2] - series.state[8 * a + 2]
            vy = series.state[8 * b + 3] - series.state[8 * a + 3]
            inverse = 1.0 / r2
            crossing = (vx * vx + vy * vy) * inverse
            pull = (bodies.gm[a] + bodies.gm[b]) * inverse
            rate4 = max(rate4, max(crossing * crossing, pull * pull * inverse))
    return 1.0 / sqrt(sqrt(min(rate4, FASTEST4))) if rate4 > 0.0 else 0.0


def add_to_both(terms: Floats, gaps: Floats, at: int, a: int, b: int, fx: float, fy: float) -> None:
    pull_a = gaps[at + PULL_A]
    pull_b = gaps[at + PULL_B]
    terms[a], terms[a + 1] = terms[a] + pull_a * fx, terms[a + 1] + pull_a * fy
    terms[b], terms[b + 1] = terms[b] - pull_b * fx, terms[b + 1] - pull_b * fy


def begin_pair(bodies: Bodies, series: Series, at: int, a: int, b: int, scale: float) -> None:
    dx = gap_now(series.state, 8 * a, 8 * b)
    dy = gap_now(series.state, 8 * a + 1, 8 * b + 1)
    r2 = dx * dx + dy * dy + series.eps2
    apart = r2 > ONE_SPOT2
    w = 1.0 / (r2 * sqrt(r2)) if apart else 0.0
    series.gaps[at] = dx
    series.gaps[at + 1] = dy
    series.gaps[at + W] = w
    series.gaps[at + INVERSE_R2] = 1.0 / r2 if apart else 0.0
    series.gaps[at + PULL_A] = bodies.gm[b] * bodies.share[a] * scale * scale
    series.gaps[at + PULL_B] = bodies.gm[a] * bodies.share[b] * scale * scale
    add_to_both(series.terms, series.gaps, at, a * TERMS + 4, b * TERMS + 4, 0.5 * w * dx, 0.5 * w * dy)


def extend_pair(terms: Floats, gaps: Floats, at: int, a: int, b: int, k: int, per_k: float, twice_over: float) -> None:
    """Work out order k of a pair's pull, which is order k + 2 of its two paths. a and b point at their order k."""
    xx = yy = fx = fy = rw = rkw = 0.0
    for j in range(1, k):
        low = at + PLACES * j
        high = at + PLACES * (k - j)
        xx += gaps[low] * gaps[high]
        yy += gaps[low + 1] * gaps[high + 1]
        fx += gaps[low + W] * gaps[high]
        fy += gaps[low + W] * gaps[high + 1]
        rw += gaps[low + W] * gaps[high + R2]
        rkw += gaps[low + KW] * gaps[high + R2 + 1]
    dx = terms[b] - terms[a]
    dy = terms[b + 1] - terms[a + 1]
    r2 = (xx + 2.0 * dx * gaps[at]) + (yy + 2.0 * dy * gaps[at + 1])
    w = (0.5 * per_k * rkw - 1.5 * (rw + r2 * gaps[at + W])) * gaps[at + INVERSE_R2]
    fx = (fx + dx * gaps[at + W] + w * gaps[at]) * twice_over
    fy = (fy + dy * gaps[at + W] + w * gaps[at + 1]) * twice_over
    own = at + PLACES * k
    gaps[own] = dx
    gaps[own + 1] = dy
    gaps[own + W] = w
    gaps[own + KW] = k * w
    gaps[own + R2] = gaps[own + R2 + 1] = r2
    add_to_both(terms, gaps, at, a + 4, b + 4, fx, fy)


def expand_batch(bodies: Bodies, series: Series, first: int, count: int, scale: float) -> None:
    for p in range(count):
        a = int(series.pairs[2 * (first + p)])
        b = int(series.pairs[2 * (first + p) + 1])
        begin_pair(bodies, series, p * PAIR_TERMS, a, b, scale)
    for k in range(1, ORDER - 1):
        per_k = 1.0 / k
        twice_over = 1.0 / ((k + 1) * (k + 2))
        for p in range(count):
            a = int(series.pairs[2 * (first + p)]) * TERMS + 2 * k
            b = int(series.pairs[2 * (first + p) + 1]) * TERMS + 2 * k
            extend_pair(series.terms, series.gaps, p * PAIR_TERMS, a, b, k, per_k, twice_over)


def relative_size2(gaps: Floats, at: int, k: int) -> float:
    dx = gaps[at + PLACES * k]
    dy = gaps[at + PLACES * k + 1]
    return float((dx * dx + dy * dy) * gaps[at + INVERSE_R2])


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
        for axis in range(2):
            series.terms[i * TERMS + axis] = series.state[8 * i + axis]
            series.terms[i * TERMS + 2 + axis] = series.state[8 * i + 2 + axis] * scale
        for place in range(4, TERMS):
            series.terms[i * TERMS + place] = 0.0
    even2 = odd2 = total = 0.0
    first = 0
    while first < len(series.pairs) // 2:
        count = series.core if first < series.core else min(series.batch, len(series.pairs) // 2 - first)
        expand_batch(bodies, series, first, count, scale)
        for p in range(count):
            even2 = max(even2, relative_size2(series.gaps, p * PAIR_TERMS, 16))
            odd2 = max(odd2, relative_size2(series.gaps, p * PAIR_TERMS, 17))
            total += relative_size2(series.gaps, p * PAIR_TERMS, ORDER - 2)
        first += count
    return stride_for(even2, odd2) if total < FASTEST4 else 0.0  # Not at all, if they have overflowed.


def deviation(terms: Floats, at: int, stride: float) -> tuple[float, float, float, float]:
    """How far a body has left its straight line after this stride, in x and y, and how fast."""
    x = y = vx = vy = 0.0
    for k in range(ORDER, 1, -1):
        x = x * stride + terms[at + 2 * k]
        y = y * stride + terms[at + 2 * k + 1]
        vx = vx * stride + k * terms[at + 2 * k]
        vy = vy * stride + k * terms[at + 2 * k + 1]
    return x * stride * stride, y * stride * stride, vx * stride, vy * stride
