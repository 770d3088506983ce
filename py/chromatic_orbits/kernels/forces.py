"""The built-in forces that act beside Newton's gravity."""

from dataclasses import dataclass
from math import sqrt
from typing import Final

from .bodies import Bodies
from .gravity.direct import ONE_SPOT2
from .roots import exponential
from .types import Floats, Ints, entry
from .vectors import Interleaved, Vector, Vectors, dot, norm2

RELATIVITY: Final = 0
OBLATENESS: Final = 1
DRAG: Final = 2
ATMOSPHERE: Final = 3

ROWS: Final = 4  # A force's kind, the row of its body or −1, and the first and last rows that feel it.
NUMBERS: Final = 3


@dataclass(frozen=True)
class Forces:
    rows: Ints
    numbers: Floats
    poles: Interleaved


def relativity(gap: Vector, velocity: Vector, gm: float, own_gm: float, c: float) -> Vector:
    """A pair's relative acceleration for each unit of its gm, to first post-Newtonian order in harmonic coordinates."""
    inverse = 1.0 / sqrt(norm2(gap))
    mu = gm + own_gm
    nu = gm / mu * (own_gm / mu)
    parting = dot(gap, velocity) * inverse
    radial = (4.0 + 2.0 * nu) * mu * inverse - (1.0 + 3.0 * nu) * norm2(velocity) + 1.5 * nu * parting * parting
    return (gap * (radial * inverse) + velocity * ((4.0 - 2.0 * nu) * parting)) * (inverse * inverse / (c * c))


def oblateness(gap: Vector, pole: Vector, j2: float, radius: float) -> Vector:
    """For each unit of gm."""
    inverse2 = 1.0 / norm2(gap)
    height = dot(gap, pole)
    strength = 1.5 * j2 * radius * radius * inverse2 * inverse2 * sqrt(inverse2)
    return (gap * (5.0 * height * height * inverse2 - 1.0) - pole * (2.0 * height)) * strength


@entry
def add_forces(bodies: Bodies, forces: Forces, position: Vectors, velocity: Vectors, out: Vectors) -> None:
    """Add each force's accelerations, as if no body were pinned."""
    for force in range(len(forces.rows) // ROWS):
        kind, source = int(forces.rows[ROWS * force]), int(forces.rows[ROWS * force + 1])
        strength, radius = forces.numbers[NUMBERS * force], forces.numbers[NUMBERS * force + 1]
        for i in range(forces.rows[ROWS * force + 2], forces.rows[ROWS * force + 3] + 1):
            if kind == DRAG:
                out[i] -= strength * velocity[i]
            elif norm2(position[i] - position[source]) > ONE_SPOT2:
                gap = position[i] - position[source]
                passing = velocity[i] - velocity[source]
                if kind == ATMOSPHERE:
                    density = exponential((radius - sqrt(norm2(gap))) / forces.numbers[NUMBERS * force + 2])
                    out[i] -= strength * density * sqrt(norm2(passing)) * passing
                else:
                    if kind == RELATIVITY:
                        pull = relativity(gap, passing, bodies.gm[source], bodies.gm[i], strength)
                    else:
                        pull = oblateness(gap, forces.poles[force], strength, radius)
                    out[i] += bodies.gm[source] * pull
                    out[source] -= bodies.gm[i] * pull
