"""Trigonometry from + − × ÷ alone. A library's `sin` differs between platforms in the last bit, and replay cannot."""

from math import floor, tau


def direction(turns: float) -> tuple[float, float]:
    """The cosine and sine of an angle given in whole turns."""
    quarters = floor(turns * 4 + 0.5)
    angle = (turns - quarters / 4) * tau
    cosine = sine = 1.0
    for k in range(18, 0, -2):  # Horner's rule; within an eighth of a turn the next term is under 1e-19.
        cosine = 1.0 - cosine * angle * angle / (k * (k - 1))
        sine = 1.0 - sine * angle * angle / (k * (k + 1))
    sine *= angle
    return ((cosine, sine), (-sine, cosine), (-cosine, -sine), (sine, -cosine))[quarters % 4]
