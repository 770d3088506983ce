# Two hidden planets
# A telescope sees only the star, moving towards us and away.
import numpy as np

from chromatic_orbits import System, plot, show, trajectory

system = System(units=("AU", "yr", "Msun"))
system.add(m=1, name="Star")
system.add_orbit("Star", a=0.63, m=1e-3, name="b")
system.add_orbit("Star", a=1.59, m=2e-3, name="c")
system.centre()
show(system, follow="centre of mass", pace=0.3)

run = trajectory(system, until=20, samples=1000)
noise = np.random.default_rng(3).normal(0, 25, len(run.t))
seen = 4740 * run.vx[:, 0] + noise  # In metres a second.
plot(run.t, seen, title="Seen", xlabel="years", ylabel="m/s", dots=True)

# Each planet is a peak in the spectrum.
strength = abs(np.fft.rfft(seen))[:60] * 2 / len(seen)
per_year = np.fft.rfftfreq(len(seen), run.t[1])[:60]
plot(
    per_year,
    strength,
    title="Spectrum",
    xlabel="laps a year",
    ylabel="m/s",
)

for peak in np.argsort(strength)[-2:]:
    period = 1 / per_year[peak]
    print(f"A {period:.2f}-year planet, at {period ** (2 / 3):.2f} AU")
