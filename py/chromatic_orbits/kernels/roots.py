"""Functions from + − × ÷ √ alone. A library's `pow` and `exp` differ between platforms in the last bit."""

from math import sqrt


def cube_root(value: float) -> float:
    if value < 1e-200:  # Below this the products vanish.
        return 0.0
    root = sqrt(value)
    for _ in range(6):  # Each round leaves a quarter of the error in the exponent.
        root = sqrt(sqrt(value * root))
    for _ in range(4):
        root -= (root - value / (root * root)) / 3.0
    return root


def exponential(value: float) -> float:
    """Good to 1e-12. Past e⁵⁰ it stays there."""
    if value < -500.0:
        return 0.0
    small = min(value, 50.0) / 1024.0
    power = 1.0
    for k in range(14, 0, -1):
        power = 1.0 + power * small / k
    for _ in range(10):
        power *= power
    return power
