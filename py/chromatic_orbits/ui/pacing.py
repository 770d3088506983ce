"""From the wall time of a frame to a whole number of a room's ticks."""


class Pacing:
    """The remainder carries over, so every display rate keeps the same time."""

    def __init__(self) -> None:
        self._owed = 0.0

    def ticks_in(self, elapsed_s: float, ticks_per_s: float) -> int:
        self._owed += elapsed_s * ticks_per_s
        ticks = round(self._owed)  # To the nearest, or a 60 Hz display's jitter would give 0 ticks, then 2.
        self._owed -= ticks
        return ticks
