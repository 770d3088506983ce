"""Roots from √ and ÷ alone. A library's `pow` differs between platforms in the last bit."""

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
