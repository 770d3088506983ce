"""Time for steps that are powers of two, so that many end together in a block. Each length of step is a level."""

from typing import Final

from ..types import Floats, Ints
from .polynomials import two_sum

LEVELS: Final = 201
UNIT_LEVEL: Final = 100  # Its step is 1.


def move_time(now: Floats, span: float) -> None:
    """The time is in two parts."""
    total, lost = two_sum(now[0], now[1], span)
    now[0], now[1] = total, lost


def reach_block(now: Floats, digits: Ints, steps: Floats, lowest: int) -> int:
    """Move the time on by a step of the lowest level, and return the highest level whose steps end there."""
    move_time(now, steps[lowest])
    top = lowest
    while top < LEVELS - 1 and digits[top]:
        digits[top] = 0
        top += 1
    digits[top] = 1
    return top
