"""The examples. Each is a file in examples/, whose first line is its title."""

from pathlib import Path
from typing import Final, NamedTuple

from .script import Script

OPENING: Final = "first_light"


class Example(NamedTuple):
    group: str
    blurb: str
    script: Script

    @property
    def title(self) -> str:
        return self.script.title


_GROUPS: Final = {
    "Paint": {
        "first_light": "Sixty ellipses, each turned a little further than the last, crowd into two spiral arms.",
        "your_name": "Every grain is on its own circle. For one moment they all line up.",
        "galaxy": "Forty thousand random stars, and a neighbour that passes too close.",
    },
    "Planets": {
        "kepler": "Time eight planets, fit a line, and find the three halves for yourself.",
        "venus": "Watch from the Earth for eight years, and Venus draws a five-petalled rose.",
        "hohmann": "The cheapest way to Mars: two burns, half an ellipse and good timing.",
    },
    "Order and chaos": {
        "resonance": "Three laps to Jupiter’s two. Turn with Jupiter, and the Hilda asteroids trace a triangle.",
        "twins": "Two comets start a billionth apart. Measure how fast they forget each other.",
        "figure_eight": "Nudge two famous three-body orbits. One shrugs it off; the other falls apart.",
    },
    "Methods": {
        "euler": "Do the same sums in another order, and the planet stops spiralling away.",
        "precession": "Change Newton’s exponent by a few per cent, and no ellipse closes.",
        "wobble": "Find two unseen planets in their star’s wobble, with a Fourier transform.",
    },
}
EXAMPLES: Final = {
    key: Example(group, blurb, Script((Path(__file__).parent / f"examples/{key}.py").read_text(encoding="utf-8")))
    for group, blurbs in _GROUPS.items()
    for key, blurb in blurbs.items()
}


def example_key(code: str) -> str:
    """Empty unless this is an example, letter for letter."""
    return next((key for key, example in EXAMPLES.items() if example.script.code == code), "")
