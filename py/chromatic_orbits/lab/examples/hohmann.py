# A Hohmann transfer to Mars
# Speed up once to stretch the orbit, and again to round it off.
from math import sqrt, tau

import numpy as np

from chromatic_orbits import System, show

G, MARS = tau**2, 1.524  # In AU, years and Suns.
KM_PER_S = 4.74  # One AU a year.

a = (1 + MARS) / 2
trip = a**1.5 / 2
leave = sqrt(G * (2 - 1 / a)) - sqrt(G)
arrive = sqrt(G / MARS) - sqrt(G * (2 / MARS - 1 / a))
lead = 180 - 360 * trip / MARS**1.5
print(f"Leave with Mars {lead:.0f}° ahead: {365.25 * trip:.0f} days.")
print(
    f"Burn {leave * KM_PER_S:.2f}, then {arrive * KM_PER_S:.2f} km/s."
)

system = System(G=G, units=("AU", "yr", "Msun"), dt=1 / 2000)
system.integrator = "precise"
system.add(m=1, name="Sun")
system.add_orbit("Sun", a=1, name="Earth")
system.add_orbit("Sun", a=MARS, anomaly_deg=lead, name="Mars")
system.add(m=0, x=1, vy=sqrt(G) + leave, name="Probe")


def engine(t, x, y, vx, vy):
    """The second burn: a week of thrust, on the probe alone."""
    week = 0.02
    thrust = arrive / week * (abs(t - trip) < week / 2)
    push = np.array([0, 0, 0, thrust / np.hypot(vx[3], vy[3])])
    return push * vx, push * vy


system.extra_force = engine  # Without it, the probe falls back.
show(
    system, palette="prism", colour_by=[4, 3, 0, 1], pace=0.14, trail=30
)
