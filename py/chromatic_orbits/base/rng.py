"""Seeded random numbers with the same bits on every platform."""

from collections.abc import Sequence
from typing import Final, TypeVar

Item = TypeVar("Item")

_MASK: Final = (1 << 64) - 1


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
        self.state = mixed = (self.state + 0x9E3779B97F4A7C15) & _MASK
        mixed = ((mixed ^ (mixed >> 30)) * 0xBF58476D1CE4E5B9) & _MASK
        mixed = ((mixed ^ (mixed >> 27)) * 0x94D049BB133111EB) & _MASK
        return mixed ^ (mixed >> 31)

    def uniform(self, low: float = 0.0, high: float = 1.0) -> float:
        return low + (high - low) * ((self.bits() >> 11) / (1 << 53))

    def below(self, limit: int) -> int:
        return self.bits() % limit

    def choice(self, items: Sequence[Item]) -> Item:
        return items[self.below(len(items))]
