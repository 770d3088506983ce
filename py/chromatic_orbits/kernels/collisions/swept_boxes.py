"""Swept boxes, which move from one place to another over a span of time.

Two can meet only if they do at the same moment, so neighbours that move together stay apart.
"""

from typing import Final

from ..types import Floats, registers

# It is a box at its start, then one at its end. A box is its low x and y, then minus its high x and y,
# so that every side is a lower bound and SIMD treats them alike.
HIGH: Final = 2
LATER: Final = 4
SWEPT_BOX: Final = 8
AXES: Final = (0, 1)
BOUNDS: Final = tuple(range(SWEPT_BOX))

# Boxes are too large, so that rounding never hides a contact: radii by a factor, and distances by a part.
MARGIN: Final = 1.001
ROUNDING: Final = 1e-14
NOWHERE: Final = -1e150  # As a half-width, it makes a box that meets no other.


def clearance(radius: float, x: float, y: float, across: float, up: float) -> float:
    """The half-width that holds a body which goes this far across and up from (x, y)."""
    return MARGIN * radius + ROUNDING * ((abs(x) + abs(across)) + (abs(y) + abs(up)))


def set_swept_box(boxes: Floats, at: int, x: float, y: float, across: float, up: float, half_width: float) -> None:
    start = registers(2)
    end = registers(2)
    start[0], start[1] = x, y
    end[0], end[1] = x + across, y + up
    for axis in AXES:
        boxes[at + axis] = start[axis] - half_width
    for axis in AXES:
        boxes[at + HIGH + axis] = -start[axis] - half_width
    for axis in AXES:
        boxes[at + LATER + axis] = end[axis] - half_width
    for axis in AXES:
        boxes[at + LATER + HIGH + axis] = -end[axis] - half_width


def enclose(boxes: Floats, at: int, first: int, count: int) -> None:
    """Make one swept box round several that lie end to end."""
    bound = registers(SWEPT_BOX)
    for place in BOUNDS:
        bound[place] = boxes[first + place]
    for inner in range(first + SWEPT_BOX, first + count * SWEPT_BOX, SWEPT_BOX):
        for place in BOUNDS:
            bound[place] = min(bound[place], boxes[inner + place])
    for place in BOUNDS:
        boxes[at + place] = bound[place]


def may_meet(boxes: Floats, a: int, b: int) -> bool:
    """Not if one lies to the same side of the other both at the start and at the end."""
    gap = registers(2)
    for axis in AXES:
        beyond = min(boxes[a + axis] + boxes[b + HIGH + axis], boxes[a + LATER + axis] + boxes[b + LATER + HIGH + axis])
        before = min(boxes[a + HIGH + axis] + boxes[b + axis], boxes[a + LATER + HIGH + axis] + boxes[b + LATER + axis])
        gap[axis] = max(beyond, before)
    return int(gap[0] > 0.0) + int(gap[1] > 0.0) == 0  # `and` would branch on a coin toss.
