"""Swept boxes, which move from one place to another over a span of time.

Two can meet only if they do at the same moment, so neighbours that move together stay apart.
"""

from typing import Final

from ..axes import AXES
from ..vectors import Interleaved, Vector, highest, lowest, magnitudes, sum_of

# A swept box is a box at its start, then one at its end. A box is its low corner, then minus its high one,
# so that every side is a lower bound and SIMD treats them alike.
HIGH: Final = 1
LATER: Final = 2
SWEPT_BOX: Final = 4
CORNERS: Final = tuple(range(SWEPT_BOX))

# Boxes are too large, so that rounding never hides a contact: radii by a factor, and distances by a part.
MARGIN: Final = 1.001
ROUNDING: Final = 1e-14
NOWHERE: Final = -1e150  # As a half-width, it makes a box that meets no other.


def clearance(radius: float, start: Vector, travel: Vector) -> float:
    """The half-width that holds a body which goes this far from its start."""
    return float(MARGIN * radius + ROUNDING * sum_of(magnitudes(start) + magnitudes(travel)))


def set_swept_box(boxes: Interleaved, at: int, start: Vector, travel: Vector, half_width: float) -> None:
    boxes[at] = start - half_width
    boxes[at + HIGH] = -start - half_width
    boxes[at + LATER] = (start + travel) - half_width
    boxes[at + LATER + HIGH] = -(start + travel) - half_width


def enclose(boxes: Interleaved, at: int, first: int, count: int) -> None:
    """Make one swept box round several that lie end to end."""
    for corner in CORNERS:
        bound = boxes[first + corner]
        for inner in range(1, count):
            bound = lowest(bound, boxes[first + inner * SWEPT_BOX + corner])
        boxes[at + corner] = bound


def overlaps(boxes: Interleaved, a: int, low: Vector, high: Vector, later_low: Vector, later_high: Vector) -> bool:
    """Not if one swept box lies to the same side of the other both at the start and at the end."""
    beyond = lowest(boxes[a] + high, boxes[a + LATER] + later_high)
    before = lowest(boxes[a + HIGH] + low, boxes[a + LATER + HIGH] + later_low)
    gap = highest(beyond, before)
    apart = 0
    for axis in AXES:
        apart += int(gap[axis] > 0.0)  # `and` would branch on a coin toss.
    return apart == 0


def may_meet(boxes: Interleaved, a: int, b: int) -> bool:
    return overlaps(boxes, a, boxes[b], boxes[b + HIGH], boxes[b + LATER], boxes[b + LATER + HIGH])


def may_meet_during(boxes: Interleaved, a: int, b: int, start: float, end: float) -> bool:
    """Where the whole of a's time is only this part of b's."""
    low = boxes[b]
    high = boxes[b + HIGH]
    rise = boxes[b + LATER] - low
    fall = boxes[b + LATER + HIGH] - high
    return overlaps(boxes, a, low + start * rise, high + start * fall, low + end * rise, high + end * fall)
