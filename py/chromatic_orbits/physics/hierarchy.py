"""Who orbits whom: primaries, Hill spheres and Lagrange points."""

from math import sqrt

from .. import backend
from ..kernels.bodies import Bodies
from ..kernels.measures import strongest_tide, tide_at
from ..kernels.roots import cube_root
from ..kernels.types import Floats


def relative_motion(bodies: Bodies, row: int, primary: int) -> tuple[float, float, float, float, float]:
    """mu, x, y, vx and vy of a body about another."""
    mu = bodies.gm[primary] * bodies.share[row] + bodies.gm[row] * bodies.share[primary]
    x, y, vx, vy = (float(column[row] - column[primary]) for column in (bodies.x, bodies.y, bodies.vx, bodies.vy))
    return float(mu), x, y, vx, vy


def tides_at(bodies: Bodies, x: Floats, y: Floats, eps2: float) -> list[float]:
    return [backend.run(tide_at, bodies, *point, eps2) for point in zip(x.tolist(), y.tolist(), strict=True)]


def primary_row(bodies: Bodies, row: int) -> int | None:
    """The body that this one orbits. It is at least as heavy, so twin stars are each other's."""
    return dominant_row(bodies, float(bodies.x[row]), float(bodies.y[row]), float(bodies.gm[row]), row)


def dominant_row(bodies: Bodies, x: float, y: float, least_gm: float = 0.0, without: int = -1) -> int | None:
    """The body with the strongest tide at a point or, outside its Hill sphere, the one that it orbits in turn."""
    row = backend.run(strongest_tide, bodies, x, y, least_gm, without)
    while row >= 0:
        own_x, own_y = float(bodies.x[row]), float(bodies.y[row])
        above = backend.run(strongest_tide, bodies, own_x, own_y, 3 * float(bodies.gm[row]), row)
        if above < 0 or sqrt((x - own_x) * (x - own_x) + (y - own_y) * (y - own_y)) <= hill_radius(bodies, row, above):
            return row
        row = above
    return None


def hill_radius(bodies: Bodies, row: int, primary: int) -> float:
    """r ∛(m / 3M) at the present distance."""
    _, x, y, _, _ = relative_motion(bodies, row, primary)
    return sqrt(x * x + y * y) * cube_root(float(bodies.gm[row] / (3 * bodies.gm[primary])))


def lagrange_points(bodies: Bodies, row: int, primary: int) -> list[tuple[float, float]]:
    """L1 to L5 of a pair, as if its orbit were a circle at the present distance. L4 leads."""
    _, x, y, vx, vy = relative_motion(bodies, row, primary)
    light = float(bodies.gm[row] / (bodies.gm[row] + bodies.gm[primary]))
    lead = sqrt(0.75) if x * vy - y * vx >= 0 else -sqrt(0.75)
    in_line = [(_balance(light, low, high), 0.0) for low, high in ((0.0, 1.0), (1.0, 3.0), (-2.0, 0.0))]
    return [
        (float(bodies.x[primary]) + along * x - across * y, float(bodies.y[primary]) + along * y + across * x)
        for along, across in (*in_line, (0.5, lead), (0.5, -lead))
    ]


def _balance(light: float, low: float, high: float) -> float:
    """Bisect for where the pulls of masses at 0 and 1 just supply the turn about their centre."""
    for _ in range(50):
        s = 0.5 * (low + high)
        outward = s - light - (1 - light) / (s * abs(s)) - light / ((s - 1) * abs(s - 1))
        low, high = (low, s) if outward > 0 else (s, high)
    return 0.5 * (low + high)
