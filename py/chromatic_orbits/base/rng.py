"""Seeded random numbers with the same bits on every platform."""

from collections.abc import Sequence
from typing import Any, Final, TypeVar

import numpy as np
from numpy.typing import NDArray

Item = TypeVar("Item")

_MASK: Final = (1 << 64) - 1
_GOLDEN: Final = 0x9E3779B97F4A7C15


def _mix(state: Any) -> Any:
    """For one integer, or an array of uint64."""
    state = ((state ^ (state >> 30)) * 0xBF58476D1CE4E5B9) & _MASK
    state = ((state ^ (state >> 27)) * 0x94D049BB133111EB) & _MASK
    return state ^ (state >> 31)


class Rng:
    """SplitMix64 (Steele, Lea and Flood, 2014). Its whole state is one integer."""

    def __init__(self, state: int) -> None:
        self.state = state & _MASK

    @classmethod
    def from_words(cls, words: str) -> "Rng":
        rng = cls(0)
        for byte in words.encode(errors="replace"):
            rng.state = rng.bits() ^ byte
        return rng

    def bits(self) -> int:
        self.state = (self.state + _GOLDEN) & _MASK
        return int(_mix(self.state))

    def uniforms(self, count: int, low: float = 0.0, high: float = 1.0) -> NDArray[np.float64]:
        """What so many calls of `uniform` would give."""
        states = np.arange(1, count + 1, dtype=np.uint64) * np.uint64(_GOLDEN) + np.uint64(self.state)
        self.state = (self.state + count * _GOLDEN) & _MASK
        mantissas: NDArray[np.float64] = (_mix(states) >> 11).astype(np.float64)
        return low + (high - low) * (mantissas / float(1 << 53))

    def uniform(self, low: float = 0.0, high: float = 1.0) -> float:
        return low + (high - low) * ((self.bits() >> 11) / (1 << 53))

    def below(self, limit: int) -> int:
        return self.bits() % limit

    def choice(self, items: Sequence[Item]) -> Item:
        return items[self.below(len(items))]
