"""Taylor expansions of gravity about the centres of cells, in x and y up to ORDER.

A cell holds moments Σ gm dⁿ / n! of its own bodies, and the derivatives of the potential of far ones. Both are indexed
by powers n = (i, j). The tables below spell out the sums over powers, and the compiler unrolls them.
"""

from math import sqrt
from typing import Final

from ..types import Floats, registers

ORDER: Final = 4

_POWERS: Final = [(total - j, j) for total in range(ORDER + 1) for j in range(total + 1)]
_PLACE: Final = {power: place for place, power in enumerate(_POWERS)}
_MOMENTS: Final = [n for n in _POWERS if sum(n) not in (1, ORDER)]  # About the centre of mass there is no dipole.
TERMS: Final = len(_POWERS)

# Places in a cell's numbers. X and Y are the centre of mass, and REACH bounds its bodies.
X: Final = 0
Y: Final = 1
REACH: Final = 2
GM: Final = 3  # The first moment; the others follow.
FIELD: Final = GM + len(_MOMENTS) - 1  # The derivative in place n is at FIELD + n. The potential itself is not kept.
NUMBERS: Final = FIELD + TERMS
_MOMENT: Final = {n: GM + k for k, n in enumerate(_MOMENTS)}


def _sum(a: tuple[int, int], b: tuple[int, int]) -> tuple[int, int]:
    return a[0] + b[0], a[1] + b[1]


def _lower(n: tuple[int, int], by: int) -> int:
    """The place of n with its first power that is not 0 lowered, or 0 if it cannot go so low."""
    return _PLACE.get((n[0] - by, n[1]) if n[0] else (0, n[1] - by), 0)


# dⁿ / n! from the power below it: (place, place below, axis, factor).
RISING: Final = tuple((_PLACE[n], _lower(n, 1), int(not n[0]), 1 / (n[0] or n[1])) for n in _POWERS[1:])
MOMENTS: Final = tuple((_MOMENT[n], _PLACE[n]) for n in _MOMENTS)
ORDERS: Final = tuple(range(1, ORDER + 1))
PLACES: Final = tuple((_PLACE[n], sum(n)) for n in _POWERS)
SLOPES: Final = tuple(range(1, TERMS))
# The derivatives of 1 / r, by McMurchie and Davidson's recurrence: each of level m comes from two of level m + 1.
DERIVATIVES: Final = tuple(
    (
        level * TERMS + _PLACE[n],
        *((level + 1) * TERMS + _lower(n, by) for by in (1, 2)),
        int(not n[0]),
        (n[0] or n[1]) - 1,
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


def powers(dx: float, dy: float) -> list[float]:
    """dⁿ / n! in each place."""
    offset = registers(2)
    offset[0] = dx
    offset[1] = dy
    power = registers(TERMS)
    power[0] = 1.0
    for place, below, axis, factor in RISING:
        power[place] = power[below] * (offset[axis] * factor)
    return power


def add_body(cells: Floats, at: int, x: float, y: float, gm: float) -> None:
    power = powers(x - cells[at + X], y - cells[at + Y])
    for moment, place in MOMENTS:
        cells[at + moment] += gm * power[place]


def add_child(cells: Floats, at: int, child: int) -> None:
    power = powers(cells[child + X] - cells[at + X], cells[child + Y] - cells[at + Y])
    for to, moment, place in MOVED_MOMENTS:
        cells[at + to] += cells[child + moment] * power[place]


def derivatives(dx: float, dy: float, r2: float, core2: float) -> list[float]:
    """Of 1 / r, or within a core of its parabola. Worked out for a unit distance and scaled, since powers overflow."""
    near = registers(ORDER + 1)
    near[0] = 1.0 / sqrt(max(r2, core2))
    unit = registers(2)
    unit[0] = dx * near[0]
    unit[1] = dy * near[0]
    level = registers((ORDER + 1) * TERMS)
    level[0] = 1.0 if r2 >= core2 else 0.0
    for order in ORDERS:
        near[order] = near[order - 1] * near[0]
        level[order * TERMS] = level[(order - 1) * TERMS] * (1 - 2 * order)
    level[0] = 1.5 - 0.5 * r2 * near[1]
    level[TERMS] = -1.0
    for place, above, two_above, axis, times in DERIVATIVES:
        level[place] = unit[axis] * level[above] + times * level[two_above] if times else unit[axis] * level[above]
    slope = registers(TERMS)
    for place, order in PLACES:
        slope[place] = level[place] * near[order]
    return slope


def exchange(cells: Floats, a: int, b: int, r2: float, core2: float) -> None:
    """Add each cell's gravity to the other's expansion."""
    slope = derivatives(cells[a + X] - cells[b + X], cells[a + Y] - cells[b + Y], r2, core2)
    on_a = registers(TERMS)
    on_b = registers(TERMS)
    for place, moment, derivative, sign_a, sign_b in EXCHANGES:
        on_a[place] += sign_a * (cells[b + moment] * slope[derivative])
        on_b[place] += sign_b * (cells[a + moment] * slope[derivative])
    for place in SLOPES:
        cells[a + FIELD + place] += on_a[place]
    for place in SLOPES:
        cells[b + FIELD + place] += on_b[place]


def pull_of(cells: Floats, at: int, dx: float, dy: float, r2: float, core2: float) -> list[float]:
    """A cell's gravity at a point so far from its centre. Places 1 and 2 are the pull."""
    slope = derivatives(dx, dy, r2, core2)
    field = registers(TERMS)
    for place, moment, derivative, sign, _ in EXCHANGES:
        field[place] += sign * (cells[at + moment] * slope[derivative])
    return field


def depth_between(cells: Floats, a: int, b: int, r2: float, core2: float) -> float:
    """Σ gm gm / r over the pairs of bodies of two cells."""
    slope = derivatives(cells[a + X] - cells[b + X], cells[a + Y] - cells[b + Y], r2, core2)
    total = 0.0
    for of_a, of_b, derivative, sign in ENERGIES:
        total += sign * cells[a + of_a] * (cells[b + of_b] * slope[derivative])
    return total


def field_at(cells: Floats, at: int, x: float, y: float) -> list[float]:
    """A cell's expansion, moved to a point. Places 1 and 2 are the pull there."""
    power = powers(x - cells[at + X], y - cells[at + Y])
    field = registers(TERMS)
    for to, place, of_offset in MOVED_FIELD:
        field[to] += cells[at + FIELD + place] * power[of_offset]
    return field


def shift_to_child(cells: Floats, parent: int, child: int) -> None:
    field = field_at(cells, parent, cells[child + X], cells[child + Y])
    for place in SLOPES:
        cells[child + FIELD + place] += field[place]
