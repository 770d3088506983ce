"""Paths as polynomials in time. One body's coefficients lie together, from its position up to some order."""

from dataclasses import dataclass

from ..vectors import ZERO, Interleaved, Vector


@dataclass(frozen=True)
class Paths:
    """The bodies' polynomials over some span of time. Only those of the bodies that pull need be there."""

    order: int
    terms: Interleaved
    slots: int  # For each body.
    began: float
    lost: float  # What rounding took from that.
    scale: float  # Their unit of time.


def motion_after(terms: Interleaved, at: int, order: int, span: float) -> tuple[Vector, Vector, Vector]:
    """How far a path has gone after a time, and its velocity and acceleration then."""
    slope = curve = ZERO
    value = terms[at + order]
    for k in range(order - 1, 0, -1):
        curve = curve * span + slope
        slope = slope * span + value
        value = value * span + terms[at + k]
    return value * span, slope * span + value, 2.0 * (curve * span + slope)


def shift(terms: Interleaved, at: int, order: int, span: float, out: Interleaved, to: int) -> None:
    """Write the same path, timed from `span` later. Its first term is only how far it has gone by then."""
    out[to] = ZERO
    for k in range(1, order + 1):
        out[to + k] = terms[at + k]
    for lowest in range(order if span != 0.0 else 0):
        for k in range(order - 1, lowest - 1, -1):
            out[to + k] += span * out[to + k + 1]


def two_sum(total: float, lost: float, change: float) -> tuple[float, float]:
    """Add to a number that carries what rounding has taken from it (Knuth)."""
    after = total + change
    taken = after - total
    lost += (total - (after - taken)) + (change - taken)
    return after + lost, lost - ((after + lost) - after)


def add_exactly(vectors: Interleaved, at: int, lost_at: int, change: Vector) -> None:
    """The same for a vector, in place."""
    change += vectors[lost_at]
    total = vectors[at] + change
    taken = total - vectors[at]
    vectors[lost_at] = (vectors[at] - (total - taken)) + (change - taken)
    vectors[at] = total
