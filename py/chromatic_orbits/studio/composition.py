"""A composition: a palette and rows of [radius, angle, direction, eccentricity]."""

from math import sqrt
from typing import NamedTuple

from ..base.series import direction
from ..replay.painting import Flight
from .sun import REFERENCE_RADIUS, sideways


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
    collisions: bool = False
    note: str = ""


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
