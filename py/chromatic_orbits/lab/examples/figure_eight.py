# Nudging a perfect orbit
# Both of these repeat for ever, if nothing disturbs them.
import numpy as np

from chromatic_orbits import SCENES, plot, show, trajectory

NUDGE = 1e-6

for key in ("figure-eight", "lagrange-triangle"):
    perfect = SCENES[key].build()
    nudged = perfect.copy()
    nudged.edit(0, x=nudged.x[0] + NUDGE)

    one = trajectory(perfect, until=20)
    other = trajectory(nudged, until=20)
    gap = np.hypot(one.x - other.x, one.y - other.y).max(axis=1)
    print(f"{key}: the nudge grows {gap[-1] / NUDGE:,.0f} times")
    plot(one.t, gap, title="The gap", xlabel="time", label=key, log="y")

# The eight is stable: push it far harder, and it only turns.
eight = SCENES["figure-eight"].build()
eight.edit(0, vy=eight.vy[0] + 0.004)
eight.centre()
show(eight, ink=True, palette="aurora", reach=1.2, pace=8)
