"""Two-body orbits: from position and velocity to elements, and back. `mu` is G times the two masses."""

from dataclasses import dataclass
from math import inf, pi, sqrt, tau
from typing import Any, Final

import numpy as np

from ..base.errors import InputError
from ..base.language import _
from ..base.portable_math import direction, directions
from ..kernels.roots import cube_root
from ..kernels.types import Floats

Motion = tuple[Floats, Floats, Floats, Floats]

NO_DIRECTION: Final = 1e-11  # An eccentricity or a tilt below this points nowhere but where rounding sends it.


@dataclass(frozen=True)
class Elements:
    """The orbit that a body would keep if nothing but its primary pulled on it. For many, each field is an array."""

    a: Any  # Semi-major axis: negative when escaping, infinite on a parabola.
    e: Any
    periapsis_deg: Any  # Where the nearest point is: in a plane anticlockwise from +x, and in space on from the node.
    anomaly_deg: Any  # True anomaly: how far the body has gone on from there.
    clockwise: Any  # Seen from +z.
    period: Any  # Infinite when escaping.
    nearest: Any
    farthest: Any
    mean_anomaly_deg: Any
    inclination_deg: Any
    node_deg: Any

    @property
    def bound(self) -> Any:
        return self.period < inf


@np.errstate(all="ignore")
def elements_of(mu: Any, motion: Floats, dimensions: int) -> Elements:
    """From a motion of shape (6, …), with NaN where there is no orbit.

    For display: the angles use the library's trigonometry, so their last bits vary between platforms.
    """
    position, velocity = motion[:3], motion[3:]
    r = np.sqrt(_dot(position, position))
    mu = np.where((mu > 0) & (r > 0), mu, np.nan)
    spin = _cross(position, velocity)
    towards = _cross(velocity, spin) / mu - position / r
    inverse_a = 2 / r - _dot(velocity, velocity) / mu
    a, e, spin2 = 1 / inverse_a, np.sqrt(_dot(towards, towards)), _dot(spin, spin)
    x, y, z = position
    normal = np.where(spin2 > 0, spin, [-x * z, -y * z + (x * x + y * y == 0), x * x + y * y])  # A fall has no plane.
    normal = normal / np.sqrt(_dot(normal, normal))
    tilt, clockwise = np.hypot(normal[0], normal[1]), normal[2] < 0
    node = np.where(tilt > NO_DIRECTION, np.arctan2(normal[0], -normal[1]), 0.0)
    first = np.array([np.cos(node), np.sin(node), 0 * node])
    second = _cross(normal, first)
    periapsis = np.where(e < NO_DIRECTION, 0.0, np.arctan2(_dot(towards, second), _dot(towards, first)))
    anomaly = np.arctan2(_dot(position, second), _dot(position, first)) - periapsis
    # e times the sine of the eccentric anomaly, and e times its cosine.
    sine, cosine = _dot(position, velocity) * np.sqrt(np.abs(inverse_a) / mu), 1 - r * inverse_a
    elliptic = _degrees(np.where(e < 1e-6, anomaly, np.arctan2(sine, cosine)) - sine)
    escaping, missing = inverse_a <= 0, 0 * mu
    fields = (
        *(a, e, _degrees(np.where(clockwise & (dimensions == 2), -periapsis, periapsis)), _degrees(anomaly), clockwise),
        np.where(escaping, inf, tau * a * np.sqrt(a / mu)),
        spin2 / (mu * (1 + e)),
        np.where(escaping, inf, a * (1 + e)),
        np.where(escaping, np.degrees(sine - np.arcsinh(sine / e)), elliptic),
        np.degrees(np.arctan2(tilt, normal[2])) + missing,
        _degrees(node) + missing,
    )
    return Elements(*(field.item() if motion.ndim == 1 else field for field in fields))


def periapsis_distance(mu: float, motion: Floats) -> float:
    """With the same bits everywhere."""
    position, velocity = motion[:3], motion[3:]
    r, spin = sqrt(_dot(position, position)), _cross(position, velocity)
    if not (mu > 0 and r > 0):
        return r
    with np.errstate(all="ignore"):
        towards = _cross(velocity, spin) / mu - position / r
        return float(_dot(spin, spin) / (mu * (1 + np.sqrt(_dot(towards, towards)))))


def motion_on(mu: Any, a: Any, e: Any, periapsis_deg: Any, anomaly_deg: Any, clockwise: Any) -> Motion:
    """x, y, vx and vy relative to the primary, with the same bits everywhere. `clockwise` is 1 or 0."""
    return _on_conic(mu, 0.0, _latus(a, e), e, _directions(anomaly_deg / 360), periapsis_deg, clockwise)


def motion_from(mu: Any, softening: float, orbit: dict[str, Any]) -> tuple[Floats, ...]:
    """The same with z and vz, from the arguments of `add_orbit`."""
    mu, e = mu if getattr(mu, "ndim", 0) else float(mu), orbit["e"]
    if "nearest" in orbit:
        latus = orbit["nearest"] * (1 + e)
        if not _all((e >= 0) & (latus > 0)):
            raise InputError(_("nearest and e do not make an orbit. Give nearest > 0 and e ≥ 0."))
    elif "period" in orbit:
        if not _all((orbit["period"] > 0) & (e >= 0) & (e < 1)):
            raise InputError(_("period and e do not make an orbit. Give period > 0 with 0 ≤ e < 1."))
        cubes = np.asarray(mu * (orbit["period"] / tau) * (orbit["period"] / tau))
        latus = _latus(np.reshape([cube_root(cube) for cube in cubes.ravel().tolist()], cubes.shape), e)
    else:
        latus = _latus(orbit["a"], e)
    if "mean_anomaly_deg" in orbit:
        anomaly = _true_anomaly(np.asarray(orbit["mean_anomaly_deg"] / 360), np.asarray(e))
    else:
        anomaly = _directions(orbit.get("anomaly_deg", 0.0) / 360)
    x, y, vx, vy = _on_conic(mu, softening, latus, e, anomaly, orbit["periapsis_deg"], orbit["clockwise"])
    (level, rise), node = _directions(orbit["inclination_deg"] / 360), _directions(orbit["node_deg"] / 360)
    return *_turned(x, y * level, node), y * rise, *_turned(vx, vy * level, node), vy * rise


def _latus(a: Any, e: Any) -> Any:
    latus = a * (1 - e * e)
    if not _all((e >= 0) & (latus > 0)):
        raise InputError(_("a and e do not make an orbit. Give a > 0 with 0 ≤ e < 1, or a < 0 with e > 1."))
    return latus


def _on_conic(
    mu: Any, softening: float, latus: Any, e: Any, anomaly: tuple[Any, Any], periapsis_deg: Any, clockwise: Any
) -> Motion:
    cosine, sine = anomaly
    if not _all(1 + e * cosine > 0):
        raise InputError(_("anomaly_deg lies beyond the arms of this hyperbola. Choose an angle nearer 0."))
    r, speed, sense = latus / (1 + e * cosine), _sqrt(mu / latus), 1 - 2 * clockwise
    vx, vy = -speed * sine, speed * (e + cosine)
    if softening:
        outward, sideways = _softened_speeds(mu, softening * softening, latus, e, r)
        vx, vy = _turned(np.where(sine < 0, -outward, outward), sideways, anomaly)
    periapsis = _directions(periapsis_deg / 360)
    return *_turned(r * cosine, sense * r * sine, periapsis), *_turned(vx, sense * vy, periapsis)


def _softened_speeds(mu: Any, eps2: float, latus: Any, e: Any, r: Any) -> tuple[Any, Any]:
    """Outward and sideways, on the orbit that has the conic's nearest distance and its farthest, or its final speed."""
    nearest, per_farthest = latus / (1 + e), np.maximum(1 - e, 0) / latus
    near, here = np.sqrt(nearest * nearest + eps2), np.sqrt(r * r + eps2)
    far = np.sqrt(1 + eps2 * per_farthest * per_farthest)
    fastest2 = 2 * mu / (near * far * (near * per_farthest + far)) + mu * np.maximum(e - 1, 0) / nearest
    outward2 = (r * r - nearest * nearest) * (fastest2 / (r * r) - 2 * mu / (near * here * (near + here)))
    return np.sqrt(np.maximum(outward2, 0)), np.sqrt(fastest2) * nearest / r


def _true_anomaly(mean_turns: Any, e: Any) -> tuple[Any, Any]:
    """Its cosine and sine, by Newton's method on Kepler's equation from a side where that cannot overshoot."""
    if np.any(e == 1):
        raise InputError(_("A parabola has no mean anomaly. Give anomaly_deg."))
    closed = e < 1
    mean = tau * np.where(closed, mean_turns - np.floor(mean_turns + 0.5), mean_turns)
    size = np.abs(mean)
    angle = np.where(closed, np.minimum(size + e, pi), np.minimum(size / np.abs(1 - e), 60.0))
    for _attempt in range(200):
        circular, hyperbolic = _directions(angle / tau), _cosh_and_sinh(angle) if not _all(closed) else (0.0, 0.0)
        cosine, sine = (np.where(closed, *pair) for pair in zip(circular, hyperbolic, strict=True))
        change = (angle - e * sine - np.where(closed, size, -size)) / (1 - e * cosine)
        if _all(change <= 1e-15 * angle):
            break
        angle = angle - np.maximum(change, 0)
    distance = np.abs(1 - e * cosine)
    return (cosine - e) / (1 - e * cosine), np.sign(mean) * np.sqrt(np.abs(1 - e * e)) * sine / distance


def _cosh_and_sinh(angle: Any) -> tuple[Any, Any]:
    small, series = angle / 64, 1.0
    for k in range(18, 0, -2):
        series = 1 + series * small * small / (k * (k + 1))
    sinh = series * small
    for _doubling in range(6):
        sinh = 2 * sinh * np.sqrt(1 + sinh * sinh)
    return np.sqrt(1 + sinh * sinh), sinh


def _all(truths: Any) -> bool:
    return bool(truths.all() if getattr(truths, "ndim", 0) else truths)


def _directions(turns: Any) -> tuple[Any, Any]:
    """One angle takes a twentieth of the time without numpy."""
    if getattr(turns, "ndim", 0):
        return directions(turns)
    return direction(float(turns)) if turns else (1.0, float(turns))


def _sqrt(values: Any) -> Any:
    return sqrt(values) if type(values) is float else np.sqrt(values)


def _turned(x: Any, y: Any, towards: tuple[Any, Any]) -> tuple[Any, Any]:
    cosine, sine = towards
    return x * cosine - y * sine, x * sine + y * cosine


def _degrees(angle: Any) -> Any:
    return np.degrees(angle) % 360 % 360  # The first leaves 360 of an angle just below 0.


def _dot(a: Floats, b: Floats) -> Any:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


def _cross(a: Floats, b: Floats) -> Floats:
    return np.array([a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]])
