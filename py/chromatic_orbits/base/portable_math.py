"""Arithmetic with the same bits everywhere. A library's `sin` differs between platforms, and a replay cannot."""

from math import floor, frexp, ldexp, tau
from typing import Any

import numpy as np
from numpy.typing import NDArray


def power_of_two(most: float) -> float:
    """The greatest that is no more than this. Scaling by it, or counting time in it, loses nothing."""
    return ldexp(0.5, frexp(most)[1])


def direction(turns: float) -> tuple[float, float]:
    """The cosine and sine of an angle given in whole turns."""
    quarters = floor(turns * 4 + 0.5)
    cosine, sine = _near_zero((turns - quarters / 4) * tau)
    return ((cosine, sine), (-sine, cosine), (-cosine, -sine), (sine, -cosine))[quarters % 4]


def directions(turns: NDArray[np.float64]) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """`direction` of each angle."""
    quarters = np.floor(turns * 4 + 0.5)
    cosine, sine = _near_zero((turns - quarters / 4) * tau)
    quadrant = (quarters % 4).astype(np.int32)
    return np.choose(quadrant, (cosine, -sine, -cosine, sine)), np.choose(quadrant, (sine, cosine, -sine, -cosine))


def _near_zero(angle: Any) -> tuple[Any, Any]:
    cosine = sine = 1.0
    for k in range(18, 0, -2):  # Horner's rule; within an eighth of a turn the next term is under 1e-19.
        cosine = 1.0 - cosine * angle * angle / (k * (k - 1))
        sine = 1.0 - sine * angle * angle / (k * (k + 1))
    return cosine, sine * angle
