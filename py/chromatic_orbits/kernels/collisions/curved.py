"""When bodies first touch along their series, in a step of the precise integrator."""

from dataclasses import dataclass
from math import sqrt
from typing import Final

from ..bodies import Bodies
from ..gravity.kdtree import Partition, divide
from ..integrators.taylor_series import ORDER, TERMS, Series, deviation, gap_now
from ..types import Floats, registers
from .bvh import Index, begin_sweep, list_solids, next_pairs
from .merge import flatten, join, may_touch, reset_groups
from .swept_boxes import AXES, SWEPT_BOX, clearance, set_swept_box

TOUCH_TOLERANCE: Final = 1e-12  # A gap this small a part of two radii is a touch.
CUBIC_SAG: Final = 0.39  # The most that u − u³ reaches between 0 and 1. For u − u² it is 1/4.


@dataclass(frozen=True)
class CurvedSearch:
    pullers_only: bool
    index: Index  # Empty unless two bodies can collide.
    parts: Partition
    soonest: Floats  # One number: the stride of the first touch so far.


def bound_arc(boxes: Floats, place: int, terms: Floats, at: int, radius: float, stride: float) -> None:
    """A swept box along the chord of one body's path up to the third order. The higher ones only widen it."""
    sag = registers(2)
    for k in range(ORDER, 3, -1):
        for axis in AXES:
            sag[axis] = (sag[axis] + abs(terms[at + 2 * k + axis])) * stride
    start = registers(2)
    chord = registers(2)
    for axis in AXES:
        cubic, square = terms[at + 6 + axis], terms[at + 4 + axis]
        start[axis] = terms[at + axis] - square * stride * stride / 8.0
        chord[axis] = ((cubic * stride + square) * stride + terms[at + 2 + axis]) * stride
        sag[axis] = ((sag[axis] + CUBIC_SAG * abs(cubic)) * stride + abs(square) / 8.0) * stride * stride
    half_width = clearance(radius + max(sag[0], sag[1]), start[0], start[1], chord[0], chord[1])
    set_swept_box(boxes, place * SWEPT_BOX, start[0], start[1], chord[0], chord[1], half_width)


def greatest_pull(terms: Floats, i: int, j: int, stride: float) -> float:
    """A bound on how fast two bodies accelerate apart or together, which is small for two that fall side by side."""
    most = 0.0
    for k in range(ORDER, 1, -1):
        a, b = i * TERMS + 2 * k, j * TERMS + 2 * k
        most = most * stride + k * (k - 1) * (abs(terms[b] - terms[a]) + abs(terms[b + 1] - terms[a + 1]))
    return most


def first_touch(series: Series, i: int, j: int, reach: float, whole: float, limit: float) -> float:
    """The stride at which two bodies first touch, or one past the limit. Each hop is too short to close the gap."""
    most = greatest_pull(series.terms, i, j, whole)
    line_x = series.terms[j * TERMS + 2] - series.terms[i * TERMS + 2]
    line_y = series.terms[j * TERMS + 3] - series.terms[i * TERMS + 3]
    stride = 0.0
    while stride <= limit:
        first = deviation(series.terms, i * TERMS, stride) if stride != 0.0 else (0.0, 0.0, 0.0, 0.0)
        second = deviation(series.terms, j * TERMS, stride) if stride != 0.0 else (0.0, 0.0, 0.0, 0.0)
        dx = gap_now(series.state, 8 * i, 8 * j) + line_x * stride + (second[0] - first[0])
        dy = gap_now(series.state, 8 * i + 1, 8 * j + 1) + line_y * stride + (second[1] - first[1])
        distance = sqrt(dx * dx + dy * dy)
        gap = distance - reach
        if gap <= TOUCH_TOLERANCE * reach:
            return stride
        opening = (dx * (line_x + second[2] - first[2]) + dy * (line_y + second[3] - first[3])) / distance
        closing = sqrt(opening * opening + 2.0 * most * gap) - opening
        if not closing > 0.0:
            break
        if stride + 2.0 * gap / closing == stride:
            return stride
        stride += 2.0 * gap / closing
    return 2.0 * limit + 1.0


def try_arcs(bodies: Bodies, series: Series, search: CurvedSearch, i: int, j: int, whole: float) -> None:
    """The hops depend on the whole stride alone, so the order in which pairs are tried changes nothing."""
    if may_touch(bodies, search.pullers_only, i, j):
        limit = min(whole, search.soonest[0])
        stride = first_touch(series, max(i, j), min(i, j), bodies.radius[i] + bodies.radius[j], whole, limit)
        if stride <= limit:
            if stride < search.soonest[0]:
                search.soonest[0] = stride
                reset_groups(search.index.group, bodies.count)
                for cell in range(search.parts.count[0]):
                    search.index.united[cell] = -1
            join(search.index.group, i, j)


def first_contact(bodies: Bodies, series: Series, search: CurvedSearch, stride: float) -> float:
    """The stride of a step's first contact, whose bodies are then grouped, or one past its end."""
    if len(search.index.group) == 0:
        return 2.0 * stride + 1.0
    search.soonest[0] = 2.0 * stride + 1.0
    reset_groups(search.index.group, bodies.count)
    solids = list_solids(bodies, search.parts)
    for place in range(solids):
        search.parts.x[place] = series.state[8 * search.parts.row[place]]
        search.parts.y[place] = series.state[8 * search.parts.row[place] + 1]
    divide(search.parts, solids)
    for place in range(solids):
        body = int(search.parts.row[place])
        bound_arc(search.index.boxes, place, series.terms, body * TERMS, bodies.radius[body], stride)
    begin_sweep(search.index, search.parts)
    found = 1
    while found:
        found = next_pairs(search.index, search.parts, bodies.radius)
        for k in range(found):
            try_arcs(bodies, series, search, int(search.index.found[2 * k]), int(search.index.found[2 * k + 1]), stride)
    if search.soonest[0] <= stride:
        flatten(search.index.group, bodies.count)
    return float(search.soonest[0])
