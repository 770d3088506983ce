"""Taylor expansions of gravity about the centres of cells, up to ORDER.

A cell holds moments Σ gm dⁿ / n! of its own bodies, and the derivatives of the potential of far ones. Both are indexed
by powers n, one for each axis. The tables below spell out the sums over powers, and the compiler unrolls them.
"""

from itertools import product
from math import sqrt
from typing import Final

from ..axes import AXES, DIMENSIONS
from ..types import Floats, registers
from ..vectors import Vector

ORDER: Final = 4

_POWERS: Final = sorted((n for n in product(range(ORDER, -1, -1), repeat=DIMENSIONS) if sum(n) <= ORDER), key=sum)
_PLACE: Final = {power: place for place, power in enumerate(_POWERS)}
_MOMENTS: Final = [n for n in _POWERS if sum(n) not in (1, ORDER)]  # About the centre of mass there is no dipole.
TERMS: Final = len(_POWERS)

# Places in a cell's numbers. They begin with the centre of mass, and REACH bounds its bodies.
REACH: Final = DIMENSIONS
GM: Final = REACH + 1  # The first moment; the others follow.
FIELD: Final = GM + len(_MOMENTS) - 1  # The derivative in place n is at FIELD + n. The potential itself is not kept.
NUMBERS: Final = FIELD + TERMS
_MOMENT: Final = {n: GM + k for k, n in enumerate(_MOMENTS)}


def _sum(a: tuple[int, ...], b: tuple[int, ...]) -> tuple[int, ...]:
    return tuple(i + j for i, j in zip(a, b, strict=True))


def _axis(n: tuple[int, ...]) -> int:
    """The first whose power is not 0."""
    return next(axis for axis in AXES if n[axis])


def _lower(n: tuple[int, ...], by: int) -> int:
    """The place of n with that power lowered, or 0 if it cannot go so low."""
    return _PLACE.get(tuple(n[axis] - by * (axis == _axis(n)) for axis in AXES), 0)


# dⁿ / n! from the power below it: (place, place below, axis, factor).
RISING: Final = tuple((_PLACE[n], _lower(n, 1), _axis(n), 1 / n[_axis(n)]) for n in _POWERS[1:])
MOMENTS: Final = tuple((_MOMENT[n], _PLACE[n]) for n in _MOMENTS)
ORDERS: Final = tuple(range(1, ORDER + 1))
PLACES: Final = tuple((_PLACE[n], sum(n)) for n in _POWERS)
SLOPES: Final = tuple(range(1, TERMS))
# The derivatives of 1 / r, by McMurchie and Davidson's recurrence: each of level m comes from two of level m + 1.
DERIVATIVES: Final = tuple(
    (
        level * TERMS + _PLACE[n],
        *((level + 1) * TERMS + _lower(n, by) for by in (1, 2)),
        _axis(n),
        n[_axis(n)] - 1,
    )
    for level in range(ORDER - 1, -1, -1)
    for n in _POWERS[1:]
    if sum(n) + level <= ORDER
)
# A moment n of one cell gives the other's derivative k: (k, moment, derivative k + n, sign for the first, the second).
EXCHANGES: Final = tuple(
    (_PLACE[k], _MOMENT[n], _PLACE[_sum(k, n)], (-1.0) ** sum(n), (-1.0) ** sum(k))
    for k in _POWERS[1:]
    for n in _MOMENTS
    if _sum(k, n) in _PLACE
)
ENERGIES: Final = tuple(
    (_MOMENT[k], _MOMENT[n], _PLACE[_sum(k, n)], (-1.0) ** sum(n))
    for k in _MOMENTS
    for n in _MOMENTS
    if _sum(k, n) in _PLACE
)
# Moving a centre by d: (to, from, the power of d).
MOVED_MOMENTS: Final = tuple(
    (_MOMENT[_sum(n, d)], _MOMENT[n], _PLACE[d]) for n in _MOMENTS for d in _POWERS if _sum(n, d) in _MOMENT
)
MOVED_FIELD: Final = tuple(
    (_PLACE[k], _PLACE[_sum(k, d)], _PLACE[d]) for k in _POWERS[1:] for d in _POWERS if _sum(k, d) in _PLACE
)


def centre_of(cells: Floats, at: int) -> Vector:
    return Vector(cells[at + axis] for axis in AXES)


def powers(offset: Vector) -> list[float]:
    """dⁿ / n! in each place."""
    power = registers(TERMS)
    power[0] = 1.0
    for place, below, axis, factor in RISING:
        power[place] = power[below] * (offset[axis] * factor)
    return power


def gap_between(cells: Floats, a: int, b: int) -> Vector:
    return Vector(cells[b + axis] - cells[a + axis] for axis in AXES)


def add_body(cells: Floats, at: int, point: Vector, gm: float) -> None:
    centre = centre_of(cells, at)
    power = powers(point - centre)
    for moment, place in MOMENTS:
        cells[at + moment] += gm * power[place]


def add_child(cells: Floats, at: int, child: int) -> None:
    gap = gap_between(cells, at, child)
    power = powers(gap)
    for to, moment, place in MOVED_MOMENTS:
        cells[at + to] += cells[child + moment] * power[place]


def derivatives(gap: Vector, r2: float) -> list[float]:
    """Of 1 / r. Worked out for a unit distance and scaled, since powers overflow."""
    near = registers(ORDER + 1)
    near[0] = 1.0 / sqrt(r2)
    unit = gap * near[0]
    level = registers((ORDER + 1) * TERMS)
    level[0] = 1.0
    for order in ORDERS:
        near[order] = near[order - 1] * near[0]
        level[order * TERMS] = level[(order - 1) * TERMS] * (1 - 2 * order)
    for place, above, two_above, axis, times in DERIVATIVES:
        level[place] = unit[axis] * level[above] + times * level[two_above] if times else unit[axis] * level[above]
    slope = registers(TERMS)
    for place, order in PLACES:
        slope[place] = level[place] * near[order]
    return slope


def exchange(cells: Floats, a: int, b: int, r2: float) -> None:
    """Add each cell's gravity to the other's expansion."""
    gap = gap_between(cells, b, a)
    slope = derivatives(gap, r2)
    on_a = registers(TERMS)
    on_b = registers(TERMS)
    for place, moment, derivative, sign_a, sign_b in EXCHANGES:
        on_a[place] += sign_a * (cells[b + moment] * slope[derivative])
        on_b[place] += sign_b * (cells[a + moment] * slope[derivative])
    for place in SLOPES:
        cells[a + FIELD + place] += on_a[place]
    for place in SLOPES:
        cells[b + FIELD + place] += on_b[place]


def pull_of(cells: Floats, at: int, gap: Vector, r2: float) -> Vector:
    """A cell's gravity at a point so far from its centre."""
    slope = derivatives(gap, r2)
    field = registers(TERMS)
    for place, moment, derivative, sign, _ in EXCHANGES:
        field[place] += sign * (cells[at + moment] * slope[derivative])
    pull = field
    return Vector(pull[1 + axis] for axis in AXES)


def depth_between(cells: Floats, a: int, b: int, r2: float) -> float:
    """Σ gm gm / r over the pairs of bodies of two cells."""
    gap = gap_between(cells, b, a)
    slope = derivatives(gap, r2)
    total = 0.0
    for of_a, of_b, derivative, sign in ENERGIES:
        total += sign * cells[a + of_a] * (cells[b + of_b] * slope[derivative])
    return total


def field_at(cells: Floats, at: int, point: Vector) -> list[float]:
    """A cell's expansion, moved to a point. The pull there begins at place 1."""
    centre = centre_of(cells, at)
    power = powers(point - centre)
    field = registers(TERMS)
    for to, place, of_offset in MOVED_FIELD:
        field[to] += cells[at + FIELD + place] * power[of_offset]
    return field


def shift_to_child(cells: Floats, parent: int, child: int) -> None:
    centre = centre_of(cells, child)
    field = field_at(cells, parent, centre)
    for place in SLOPES:
        cells[child + FIELD + place] += field[place]
