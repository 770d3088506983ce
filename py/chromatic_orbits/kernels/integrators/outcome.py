"""Why an integrator's kernel returned. Its result is the whole steps taken × OUTCOMES, plus one of these."""

from typing import Final

ARRIVED: Final = 0
TOUCHING: Final = 1
UNRESOLVED: Final = 2  # The next step cannot follow a close pass.
OUT_OF_WORK: Final = 3  # It has done the work that it was allowed.
OUTCOMES: Final = 4
