# Chaotic twins
# Two comets start a billionth apart, between two stars.
import numpy as np

from chromatic_orbits import System, plot, show, trajectory

GAP = 1e-9  # A thousand times closer buys only a little longer.

system = System(integrator="precise")
system.add(m=0.5, x=[-0.5, 0.5], vy=[-0.5, 0.5])
system.add(m=0, x=[0.1, 0.1 + GAP], y=0.1, vx=-0.1, vy=0.3)
show(
    system,
    follow=(0, 1),
    ink=True,
    colour_by=[2, 2, 0, 4],
    reach=0.9,
    pace=2.5,
)

run = trajectory(system, until=60, samples=600)
dx, dy = run.x[:, 3] - run.x[:, 2], run.y[:, 3] - run.y[:, 2]
gap = np.hypot(dx, dy)
plot(run.t, gap, log="y", xlabel="time", ylabel="gap")

# A straight climb on this chart is exponential growth.
parted = np.argmax(gap > 0.1)
rate, _ = np.polyfit(run.t[:parted], np.log2(gap[:parted]), 1)
print(f"The gap doubles every {1 / rate:.1f}.")
print(f"They part for good at t = {run.t[parted]:.0f}.")
