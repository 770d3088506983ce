# Kepler’s third law
# Nothing here knows the law. We only watch, time and fit.
import numpy as np

from chromatic_orbits import System, plot, show, trajectory

system = System()
sun = system.add(m=1)
k = np.arange(8)
system.add_orbit(sun, a=0.4 * 1.32**k, e=0.3, periapsis_deg=137 * k)
show(system, colour_by=np.r_[0, k], pace=4)

run = trajectory(system, until=32, samples=2000)
x, y = run.x[:, 1:], run.y[:, 1:]

# An orbit's size lies halfway from its nearest to its farthest.
r = np.hypot(x, y)
size = (r.min(axis=0) + r.max(axis=0)) / 2

# Its period is the time that it takes to turn once.
angle = np.unwrap(np.arctan2(y, x), axis=0)
turns = (angle - angle[0]) / (2 * np.pi)
period = [np.interp(1, each, run.t) for each in turns.T]

power, offset = np.polyfit(np.log(size), np.log(period), 1)
print(f"period = {np.exp(offset):.3f} × size ** {power:.3f}")
print("Kepler found 3/2 in 1618. Newton's 2π is 6.283.")

fit = np.exp(offset) * size**power
plot(size, fit, title="Period", xlabel="size", label="fitted")
plot(size, period, title="Period", label="timed", dots=True, log="xy")
