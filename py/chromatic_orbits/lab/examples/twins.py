# Chaotic twins
# Two comets start a billionth apart, between two stars. While
# they agree, their orange and blue inks add up to white.
import numpy as np

from chromatic_orbits import System, plot, show, trajectory

GAP = 1e-9  # A thousand times closer buys only a little longer.

system = System(integrator="precise")
system.add(m=0.5, x=[-0.5, 0.5], vy=[-0.5, 0.5])
system.add(m=0, x=[0, GAP], vx=0.5, vy=0.5)
show(
    system,
    follow=(0, 1),
    ink=True,
    colour_by=[2, 2, 0, 4],
    reach=1,
    pace=4,
)

run = trajectory(system, until=60, samples=600)
dx, dy = run.x[:, 3] - run.x[:, 2], run.y[:, 3] - run.y[:, 2]
gap = np.hypot(dx, dy)
plot(run.t, gap, title="The gap", xlabel="time", log="y")

# A straight climb on this chart is exponential growth.
close = np.maximum.accumulate(gap) < 0.1
rate, _ = np.polyfit(run.t[close], np.log2(gap[close]), 1)
print(f"The gap doubles every {1 / rate:.1f} units of time.")
print(f"They stay together until t = {run.t[close][-1]:.0f}.")
