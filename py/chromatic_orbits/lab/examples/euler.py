# Euler against leapfrog
# The same force, the same step, the same cost. Only the order of
# the lines differs. A complex number holds both coordinates.
import numpy as np

from chromatic_orbits import plot

DT, STEPS = 0.01, 3000  # However small DT is, Euler drifts.


def pull(z):
    return -z / abs(z) ** 3


def euler(z, v):
    return z + v * DT, v + pull(z) * DT


def leapfrog(z, v):
    z += v * DT / 2
    v += pull(z) * DT
    return z + v * DT / 2, v


for step in (euler, leapfrog):
    states = [(1 + 0j, 0.85j)]
    for _ in range(STEPS):
        states.append(step(*states[-1]))
    z, v = np.array(states).T
    energy = abs(v) ** 2 / 2 - 1 / abs(z)
    error = abs(energy / energy[0] - 1)
    t, name = DT * np.arange(STEPS + 1), step.__name__

    print(f"{name}: the energy is out by {error.max():.4%} at worst")
    plot(z.real, z.imag, title="Path", label=name, equal=True)
    plot(
        t,
        error,
        title="Energy error",
        xlabel="time",
        label=name,
        log="y",
    )
