"""A composition: a palette and rows of [radius, angle, direction, eccentricity]."""

from math import sqrt
from typing import Final, NamedTuple

from ..base.portable_math import direction
from .painting import TICKS_PER_S, Flight
from .sun import REFERENCE_PERIOD_S, REFERENCE_RADIUS, sideways

UP: Final = -0.25  # In turns.
# An orbit with (1 − e) × radius = a + b / radius turns by 1 / petals each lap, and so closes.
# The figures are fitted to the orbit integral.
CLOSING: Final = {3: (0.036, 0.007), 4: (0.0865, 0.0143), 5: (0.133, 0.019), 6: (0.176, 0.02), 8: (0.2445, 0.026)}


class Row(NamedTuple):
    radius: float  # Where it starts, furthest from the sun, in reference radii.
    angle: float  # In turns, clockwise from the right.
    direction: int  # 1 is clockwise.
    eccentricity: float
    ink: int | None = None  # None takes the next in turn.

    @property
    def flight(self) -> Flight:
        across, down = direction(self.angle)
        distance = self.radius * REFERENCE_RADIUS
        return sideways(distance * across, distance * down, self.direction * sqrt(1 - self.eccentricity))


class Composition(NamedTuple):
    palette: str
    rows: list[Row]
    seconds: float = 0.0  # How long it is painted ahead.
    pen: float = 1.0
    # Its pens would soon paint over their own work, so once it is finished they keep only this part of their flow.
    afterglow: float = 0.06
    note: str = ""

    @property
    def ticks(self) -> int:
        return round(self.seconds * TICKS_PER_S)


def around(count: int, rows: list[Row]) -> list[Row]:
    """The rows, repeated evenly round the sun."""
    return [row._replace(angle=row.angle + copy / count) for copy in range(count) for row in rows]


def mirrored(rows: list[Row]) -> list[Row]:
    """The rows and their reflections, left for right."""
    return rows + [row._replace(angle=0.5 - row.angle, direction=-row.direction) for row in rows]


def blend(count: int, first: Row, last: Row) -> list[Row]:
    """Rows that step evenly from one to another, through the inks between theirs."""
    rows = []
    inks = (last.ink or 0) - (first.ink or 0)
    for step in range(count):
        part = step / (count - 1)
        rows.append(
            Row(
                first.radius + part * (last.radius - first.radius),
                first.angle + part * (last.angle - first.angle),
                first.direction,
                first.eccentricity + part * (last.eccentricity - first.eccentricity),
                (first.ink or 0) + (step * (abs(inks) + 1) // count) * (1 if inks > 0 else -1),
            )
        )
    return rows


def closed(petals: int, rows: list[Row]) -> list[Row]:
    """The rows, each with the eccentricity at which it draws this many petals and then retraces them."""
    a, b = CLOSING[petals]
    return [row._replace(eccentricity=1 - (a + b / row.radius) / row.radius) for row in rows]


def leaf(count: int, radius: float, angle: float, width: float, inks: tuple[int, int]) -> list[Row]:
    """Pens that fall from one tip, some straight at the sun and some wide of it on either side."""
    sides = [
        blend(count, Row(radius, angle, turn, 0.999, inks[0]), Row(radius - 0.05, angle, turn, 1 - width, inks[1]))
        for turn in (1, -1)
    ]
    return sides[0] + sides[1]


def lap_s(radius: float, eccentricity: float) -> float:
    """Kepler's period, which the softened sun lengthens only a little."""
    axis = radius / (1 + eccentricity)
    return REFERENCE_PERIOD_S * axis * sqrt(axis)
