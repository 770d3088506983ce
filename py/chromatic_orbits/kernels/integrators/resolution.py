"""Whether a fixed step is short enough for what the bodies are about to do."""

from math import sqrt
from typing import Final

from ..bodies import Bodies
from ..gravity.direct import ONE_SPOT2

# The most that leapfrog may put a pair's energy out. It can err one way at the start and the other way at the end.
TOLERANCE: Final = 4e-5


def resolves_pair(bodies: Bodies, i: int, j: int, eps2: float, dt: float) -> bool:
    """Compare leapfrog's leading error, at the nearest point of the coming step, with the pair's own energy."""
    mu = bodies.gm[i] * bodies.share[j] + bodies.gm[j] * bodies.share[i]
    dx = bodies.x[j] - bodies.x[i]
    dy = bodies.y[j] - bodies.y[i]
    vx = bodies.vx[j] - bodies.vx[i]
    vy = bodies.vy[j] - bodies.vy[i]
    v2 = vx * vx + vy * vy
    r2 = dx * dx + dy * dy + eps2
    if r2 < ONE_SPOT2:
        return bool(v2 == 0.0 or mu == 0.0)
    closing = -(dx * vx + dy * vy)
    ahead = min(dt, closing / v2) if closing > 0.0 else 0.0
    nearest2 = (dx + ahead * vx) * (dx + ahead * vx) + (dy + ahead * vy) * (dy + ahead * vy) + eps2
    well = mu / sqrt(r2)
    error = dt * dt * mu * (v2 / 6.0 + well / 24.0)
    allowed = TOLERANCE * nearest2 * sqrt(nearest2)
    energy = abs(0.5 * v2 - well)
    if error <= allowed * energy:
        return True
    # Where other bodies stir the pair, its energy passes through 0 harmlessly. Their work on it is then the measure.
    stir_x = bodies.ax[j] - bodies.ax[i] + well * dx / r2
    stir_y = bodies.ay[j] - bodies.ay[i] + well * dy / r2
    return bool(error <= allowed * (energy + sqrt((stir_x * stir_x + stir_y * stir_y) * r2)))


def resolves(bodies: Bodies, eps2: float, dt: float) -> bool:
    n = bodies.count
    for i in range(n):
        if bodies.gm[i] != 0.0:
            for j in range(n):
                if (j < i or bodies.gm[j] == 0.0) and not resolves_pair(bodies, i, j, eps2, dt):
                    return False
    return True
