# A galaxy from dice
# A disc of stars has no arms until a neighbour's tide draws them.
import numpy as np

from chromatic_orbits import System, show

STARS, SOFT = 40_000, 0.25
rng = np.random.default_rng(7)
r = 0.08 + 1.25 * rng.beta(1.5, 2.2, STARS)
angle = rng.uniform(0, 2 * np.pi, STARS)
x, y = r * np.cos(angle), r * np.sin(angle)

# How fast a circular orbit turns round a softened core.
spin = (r**2 + SOFT**2) ** -0.75 * rng.normal(1, 0.02, STARS)

system = System(softening=SOFT)
core = system.add(m=1)
system.add_dust(x, y, -spin * y, spin * x)

# A hyperbola. Send it clockwise, and far less happens.
system.add_orbit(
    core, m=0.3, a=-12, e=1.15, anomaly_deg=-100, clockwise=False
)
show(system, follow=core, colour_by=r, reach=2, pace=1.2, trail=0)
