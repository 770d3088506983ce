"""When bodies first touch along paths that are polynomials, as the adaptive integrators' are."""

from dataclasses import dataclass
from math import sqrt
from typing import Final

from ..bodies import Bodies
from ..gravity.kdtree import Partition
from ..integrators.polynomials import motion_after
from ..types import Floats
from ..vectors import ZERO, Interleaved, dot, largest, magnitudes, norm2, sum_of
from .bvh import Index
from .merge import join, reset_groups
from .swept_boxes import SWEPT_BOX, clearance, set_swept_box

TOUCH_TOLERANCE: Final = 1e-12  # A gap this small a part of two radii is a touch.
CUBIC_SAG: Final = 0.39  # The most that u − u³ reaches between 0 and 1. For u − u² it is 1/4.
NEVER: Final = 1e300


@dataclass(frozen=True)
class CurvedSearch:
    pullers_only: bool
    index: Index  # Empty unless two bodies can collide.
    parts: Partition
    relative: Interleaved  # The path of one body as another sees it.
    soonest: Floats  # One number: the time to the first touch found so far, or NEVER.


def bound_arc(
    boxes: Interleaved, place: int, terms: Interleaved, at: int, order: int, radius: float, span: float
) -> None:
    """A swept box along the chord of one body's path up to the third order. The higher ones only widen it."""
    sag = ZERO
    for k in range(order, 3, -1):
        sag = (sag + magnitudes(terms[at + k])) * span
    square = terms[at + 2]
    cubic = terms[at + 3]
    start = terms[at] - square * (span * span / 8.0)
    chord = ((cubic * span + square) * span + terms[at + 1]) * span
    sag = ((sag + CUBIC_SAG * magnitudes(cubic)) * span + 0.125 * magnitudes(square)) * (span * span)
    set_swept_box(boxes, place * SWEPT_BOX, start, chord, clearance(radius + largest(sag), start, chord))


def first_touch(relative: Interleaved, order: int, reach: float, whole: float, limit: float) -> float:
    """The time at which a relative path first comes within reach, or NEVER. Each hop is too short to close the gap."""
    most = 0.0  # A bound on its acceleration, which is small for two bodies that fall side by side.
    for k in range(order, 1, -1):
        most = most * whole + k * (k - 1) * sum_of(magnitudes(relative[k]))
    span = 0.0
    while span <= limit:
        gone, velocity, _ = motion_after(relative, 0, order, span)
        apart = relative[0] + gone
        distance = sqrt(norm2(apart))
        gap = distance - reach
        if gap <= TOUCH_TOLERANCE * reach:
            return span
        opening = dot(apart, velocity) / distance
        closing = sqrt(opening * opening + 2.0 * most * gap) - opening
        if not closing > 0.0:
            break
        if span + 2.0 * gap / closing == span:
            return span
        span += 2.0 * gap / closing
    return NEVER


def try_relative(bodies: Bodies, search: CurvedSearch, i: int, j: int, order: int, whole: float) -> None:
    """Join two bodies, whose relative path is set, if nothing touches sooner than they do.

    The hops depend on the whole span alone, so the order in which pairs are tried changes nothing.
    """
    limit = min(whole, search.soonest[0])
    span = first_touch(search.relative, order, bodies.radius[i] + bodies.radius[j], whole, limit)
    if span <= limit:
        if span < search.soonest[0]:
            search.soonest[0] = span
            reset_groups(search.index.group, bodies.count)
            for cell in range(search.parts.count[0]):
                search.index.united[cell] = -1
        join(search.index.group, i, j)
