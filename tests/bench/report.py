"""One line of the benchmark: a figure, its spread over the rounds, and its floor and goal."""

from dataclasses import dataclass
from statistics import median


@dataclass
class Row:
    work: str
    peer: str
    samples: list  # One figure a round. Each round times ours and the peer one after the other.
    floor: float | None = None
    goal: float | None = None
    unit: str = "×"  # Ratios should be high; anything with another unit should be low.

    def meets(self, target):
        return median(self.samples) >= target if self.unit == "×" else median(self.samples) <= target

    @property
    def missed(self):
        return self.floor is not None and not self.meets(self.floor)

    def __str__(self):
        figure = f"{median(self.samples):.3g}{self.unit} ({min(self.samples):.3g}–{max(self.samples):.3g})"
        targets = [f"{name} {value:g}" for name, value in (("floor", self.floor), ("goal", self.goal)) if value]
        reached = self.goal is not None and self.meets(self.goal)
        verdict = "MISSED" if self.missed else "goal" if reached else "floor" if self.floor else ""
        return f"{self.work:<58}{self.peer:<30}{figure:<26}{', '.join(targets):<22}{verdict}"
