"""Whole orbits as ink. Threads feel only the sun, so their paths are found at once, by quadrature, and not stepped.

The softened sun turns an orbit a little each lap, and a thread would end beside its own beginning. Artistic licence:
its angle is scaled until it ends exactly where it, or one of its copies, began. That is one of Newton's revolving
orbits, which a weak inverse-cube force would give.
"""

from math import ceil, gcd, sqrt, tau
from typing import Final, NamedTuple

import numpy as np

from ..kernels.drawing.strokes import SEGMENT_FLOATS
from ..kernels.types import Floats, Floats32
from .sun import SOFTENING, SUN_GM

NEAREST: Final = 26.0  # No thread comes closer to the sun's middle.
FEWEST_SEGMENTS: Final = 36  # In a lap.


class Threads(NamedTuple):
    """A stroke's threads before symmetry. Places and velocities are complex numbers, x + iy."""

    place: np.ndarray
    velocity: np.ndarray
    ink: Floats
    start: Floats  # In ticks.


class Figure(NamedTuple):
    """Segments in the order that they are drawn, and the tick by which each is."""

    segments: Floats32
    ticks: Floats


def figure_of(threads: Threads, laps: int, symmetry: int, pen: float, ticks: int, tolerance: float) -> Figure:
    """Each thread takes `ticks` over its laps. The first decides how far they all turn."""
    radius, angle, time, outward, around = _orbits(threads.place, threads.velocity, laps, tolerance)
    natural = symmetry * abs(angle[0, -1]) / tau
    # A count that shared a factor with the laps would close early, and then go over its own line.
    near = range(max(1, round(natural) - laps), round(natural) + laps + 1)
    sectors = min((count for count in near if gcd(count, laps) == 1), key=lambda count: abs(count - natural))
    revolving = sectors * tau / symmetry / np.abs(angle[:, -1:])
    heading = np.exp(1j * (np.angle(threads.place)[:, None] + angle * revolving))
    velocity = (outward + 1j * around * revolving) * heading
    speed = np.abs(velocity)
    width = pen * np.clip(speed.min(axis=1, keepdims=True) / speed, 0.1, 1.0) ** 0.6  # A fast pen thins.
    ends = np.stack([radius * heading, 0.5j * width * velocity / speed], axis=-1).astype(np.complex64).view(np.float32)
    segments = np.ones((len(ends), ends.shape[1] - 1, SEGMENT_FLOATS), np.float32)
    segments[..., :4], segments[..., 4:8] = ends[:, :-1], ends[:, 1:]
    segments[..., 10], segments[..., 11] = threads.ink[:, None], np.arange(len(ends))[:, None]
    drawn = np.ceil(threads.start[:, None] + ticks * (time[:, 1:] / time[:, -1:])).ravel()
    order = np.argsort(drawn, kind="stable")
    return Figure(segments.reshape(-1, SEGMENT_FLOATS)[order], drawn[order])


def _orbits(place: np.ndarray, velocity: np.ndarray, laps: int, tolerance: float) -> tuple[Floats, ...]:
    """Radius, angle swept, time, and speed outward and around, each of shape (threads, samples). All must be bound.

    With s² = r² + ε², the radial speed is zero at the roots of a cubic in s. Two are the turning points, and between
    them s = middle − swing × cos(anomaly), in which time and angle are smooth.
    """
    place, velocity, eps2 = place[:, None], velocity[:, None], SOFTENING * SOFTENING
    start, motion = np.sqrt(np.abs(place) ** 2 + eps2), place.conj() * velocity
    binding = SUN_GM / start - np.abs(velocity) ** 2 / 2
    grazing = NEAREST * np.sqrt(2 * (SUN_GM / sqrt(NEAREST * NEAREST + eps2) - binding))
    spin = np.copysign(np.maximum(np.abs(motion.imag), grazing), motion.imag)
    b, c, d = -SUN_GM / binding, spin * spin / (2 * binding) - eps2, SUN_GM * eps2 / binding
    third = np.full_like(b, -SOFTENING)
    for _ in range(7):  # Newton's method, for the negative root.
        third -= (((third + b) * third + c) * third + d) / ((3 * third + 2 * b) * third + c)
    middle = -(b + third) / 2
    swing = np.sqrt(np.maximum(middle * middle + d / third, 1e-9))
    # An ellipse strays from a chord by its long axis × the step² / 8 at most, and one that revolves by a little more.
    samples = max(FEWEST_SEGMENTS, ceil(tau * sqrt(float(middle[0, 0]) / (7 * tolerance))))
    first = np.copysign(np.arccos(np.clip((middle - start) / swing, -1, 1)), motion.real)
    anomaly = first + np.linspace(0, tau * laps, samples * laps + 1)
    s = middle - swing * np.cos(anomaly)
    radius, slowness = np.sqrt(s * s - eps2), s * np.sqrt(s / (2 * binding * (s - third)))
    angle, time = (_integral(rate, tau / samples) for rate in (spin * slowness / (radius * radius), slowness))
    return radius, angle, time, swing * np.sin(anomaly) * s / (radius * slowness), spin / radius


def _integral(rate: Floats, step: float) -> Floats:
    """The trapezoid rule along each row, with Euler and Maclaurin's first correction."""
    running = np.cumsum(rate, axis=1) - rate / 2 - np.gradient(rate, axis=1) / 12
    total: Floats = step * (running - running[:, :1])
    return total
