# First light
# Change a number, then press Run.
import numpy as np

from chromatic_orbits import System, show

system = System()
sun = system.add(m=1)

# Each ellipse is a little larger than the last, and turned a
# little further. Where they crowd together, arms appear.
k = np.linspace(0, 1, 30)
for side in (0, 180):
    system.add_orbit(
        sun,
        a=0.3 + 0.9 * k,
        e=0.42,  # Try 0.8.
        periapsis_deg=side + 300 * k,  # Try 1500.
        anomaly_deg=180,
    )

show(system, ink=True, colour_by=np.r_[0, k, k], pace=1, until=60)
