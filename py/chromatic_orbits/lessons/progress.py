"""How far a pupil has come in a lesson, and what they predicted."""

import json
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Final

LONGEST_PREDICTION: Final = 300


@dataclass
class Progress:
    step: int = 0
    predictions: dict[int, str] = field(default_factory=dict)  # By step.
    revealed: set[int] = field(default_factory=set)  # The steps whose answers have been shown.

    @classmethod
    def read(cls, text: str, steps: int) -> "Progress":
        """The beginning, unless `text` came from `text()` in a lesson of this length."""
        with suppress(ValueError, TypeError):
            step, predictions, revealed = json.loads(text)
            if step in range(steps):
                return cls(int(step), {int(at): str(words) for at, words in predictions}, set(revealed))
        return cls()

    @property
    def prediction(self) -> str:
        return self.predictions.get(self.step, "")

    @property
    def answered(self) -> bool:
        return self.step in self.revealed

    def predict(self, words: str) -> None:
        self.predictions[self.step] = words

    def reveal(self) -> None:
        self.revealed.add(self.step)

    def text(self) -> str:
        return json.dumps([self.step, list(self.predictions.items()), sorted(self.revealed)])
