# If Newton were wrong
# Under 1/r² an ellipse closes. Under 1/r^2.05 it turns.
import numpy as np

from chromatic_orbits import System, show

POWER = 2.05  # Try 1.9, or 2.5.


def difference(t, x, y, vx, vy):
    """What this law adds to Newton's, with the Sun at the origin."""
    r = np.hypot(x, y) + 1e-12
    extra = r**-2 - r**-POWER
    return extra * x / r, extra * y / r


system = System(dt=0.04, integrator="precise")
sun = system.add(m=1, pinned=True)
k = np.arange(5)
system.add_orbit(
    sun, a=1 + 0.04 * k, e=0.55, periapsis_deg=72 * k, anomaly_deg=180
)
system.extra_force = difference

turn = 360 / np.sqrt(3 - POWER) - 360
print(f"A nearly round orbit should turn {turn:.1f}° each lap.")
show(system, ink=True, colour_by=np.r_[0, k], reach=1.8, pace=8)
