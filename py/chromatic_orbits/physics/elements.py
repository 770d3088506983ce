"""Two-body orbits: from position and velocity to elements, and back. `mu` is G times the two masses."""

from dataclasses import dataclass
from math import atan2, degrees, inf, sqrt, tau

import numpy as np

from ..base.errors import InputError
from ..base.portable_math import directions
from ..kernels.types import Floats

Motion = tuple[Floats, Floats, Floats, Floats]


@dataclass(frozen=True)
class Elements:
    """The orbit that a body would keep if nothing but its primary pulled on it."""

    a: float  # Semi-major axis: negative when escaping, infinite on a parabola.
    e: float
    periapsis_deg: float  # The direction of the nearest point, anticlockwise from +x.
    anomaly_deg: float  # True anomaly: how far the body has gone on from there.
    clockwise: bool
    period: float  # Infinite when escaping.
    nearest: float
    farthest: float

    @property
    def bound(self) -> bool:
        return self.period < inf


def elements_of(mu: float, x: float, y: float, vx: float, vy: float) -> Elements:
    """For display: the angles use the library's trigonometry, so their last bits vary between platforms."""
    r = sqrt(x * x + y * y)
    if not (mu > 0 and r > 0):
        raise InputError("These two have no orbit: they must be apart, and one must pull on the other.")
    ex, ey = _eccentricity(mu, x, y, vx, vy)
    inverse_a = 2 / r - (vx * vx + vy * vy) / mu
    a, e = 1 / inverse_a if inverse_a else inf, sqrt(ex * ex + ey * ey)
    clockwise = x * vy - y * vx < 0
    periapsis = degrees(atan2(ey, ex))
    anomaly = (degrees(atan2(y, x)) - periapsis) * (-1 if clockwise else 1)
    period, farthest = (tau * a * sqrt(a / mu), a * (1 + e)) if inverse_a > 0 else (inf, inf)
    nearest = periapsis_distance(mu, x, y, vx, vy)
    return Elements(a, e, periapsis % 360, anomaly % 360, clockwise, period, nearest, farthest)


def periapsis_distance(mu: float, x: float, y: float, vx: float, vy: float) -> float:
    if not (mu > 0 and x * x + y * y > 0):
        return sqrt(x * x + y * y)
    ex, ey = _eccentricity(mu, x, y, vx, vy)
    spin = x * vy - y * vx
    return spin * spin / (mu * (1 + sqrt(ex * ex + ey * ey)))


def _eccentricity(mu: float, x: float, y: float, vx: float, vy: float) -> tuple[float, float]:
    spin, r = x * vy - y * vx, sqrt(x * x + y * y)
    return vy * spin / mu - x / r, -vx * spin / mu - y / r


def motion_on(
    mu: Floats, a: Floats, e: Floats, periapsis_deg: Floats, anomaly_deg: Floats, clockwise: Floats
) -> Motion:
    """x, y, vx and vy relative to the primary, with the same bits everywhere. `clockwise` is 1 or 0."""
    latus = a * (1 - e * e)
    if not np.all((e >= 0) & (latus > 0)):
        raise InputError("a and e do not make an orbit. Give a > 0 with 0 ≤ e < 1, or a < 0 with e > 1.")
    cosine, sine = directions(anomaly_deg / 360)
    if not np.all(1 + e * cosine > 0):
        raise InputError("anomaly_deg lies beyond the arms of this hyperbola. Choose an angle nearer 0.")
    r, speed, sense = latus / (1 + e * cosine), np.sqrt(mu / latus), 1 - 2 * clockwise
    x, y, vx, vy = r * cosine, sense * r * sine, -speed * sine, sense * speed * (e + cosine)
    cosine, sine = directions(periapsis_deg / 360)
    return x * cosine - y * sine, x * sine + y * cosine, vx * cosine - vy * sine, vx * sine + vy * cosine
