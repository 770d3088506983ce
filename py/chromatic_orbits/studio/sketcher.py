"""Paints by gestures without a pointer: for the gallery's brushwork, and at random for Surprise me."""

from cmath import rect
from collections.abc import Iterable
from itertools import pairwise
from math import ceil, tau
from string import capwords
from typing import Final

from ..base.rng import Rng
from ..drawing.look import Look
from .aim import Aim
from .gestures import SYMMETRY, Brush, ribbon, style_for, tapped
from .painting import Command, Painting, Style
from .strokes import strokes_in

PAUSE_TICKS: Final = 70  # Between gestures.
FINGER_STEP: Final = 7.0  # World units a tick.


class Sketcher:
    """Places are complex numbers in world units. Each gesture takes changes to the style that it would start with."""

    def __init__(self, rng: Rng, symmetry: int = SYMMETRY) -> None:
        self._rng, self._symmetry = rng, symmetry
        self._commands: list[Command] = []
        self._tick = self._strokes = 0

    def tap(self, at: complex, **changes: int) -> "Sketcher":
        flight = tapped(at.real, at.imag, 1, self._rng)
        return self._finish([ribbon(flight, self._style(changes))])

    def sling(self, at: complex, pull: complex, **changes: int) -> "Sketcher":
        return self._finish([ribbon(Aim(at.real, at.imag, pull.real, pull.imag).flight, self._style(changes))])

    def brush(self, *line: complex, turning: int = 1, **changes: int) -> "Sketcher":
        brush = Brush(line[0].real, line[0].imag, turning, self._style(changes))
        for start, end in pairwise(line):
            for step in range(steps := ceil(abs(end - start) / FINGER_STEP)):
                at = start + (end - start) * (step + 1) / steps
                self._tick += 1
                self._stamp(brush.move(at.real, at.imag))
        return self._finish([])

    def careless(self, half_width: float, half_height: float) -> "Sketcher":
        """A tap, a sling or a scribble, anywhere in this box."""
        rng = self._rng
        at, kind = complex(rng.uniform(-1, 1) * half_width, rng.uniform(-1, 1) * half_height), rng.below(3)
        if kind == 0:
            return self.tap(at)
        if kind == 1:
            return self.sling(at, rect(rng.uniform(30, 220), rng.uniform(0, tau)))
        line, heading, bend = [at], rng.uniform(0, tau), rng.uniform(-0.2, 0.2)
        for _ in range(8 + rng.below(24)):
            bend += rng.uniform(-0.08, 0.08)
            heading += bend
            ahead = line[-1] + rect(20, heading)
            if abs(ahead.real) < half_width and abs(ahead.imag) < half_height:
                line.append(ahead)
            else:
                heading += 1.0
        return self.brush(*line)

    def painting(self, palette: str, name: str = "") -> Painting:
        """At the moment when the last pen lifts."""
        commands = tuple(self._commands)
        end = max(stroke.end for stroke in strokes_in(commands).values())
        return Painting("", commands, end, Look(palette).differences(), name)

    def _style(self, changes: dict[str, int]) -> Style:
        return style_for(self._symmetry, self._strokes, self._rng)._replace(**changes)

    def _stamp(self, commands: Iterable[Command]) -> None:
        self._commands += [command._replace(tick=self._tick) for command in commands]

    def _finish(self, commands: list[Command]) -> "Sketcher":
        self._stamp(commands)
        self._tick, self._strokes = self._tick + PAUSE_TICKS, self._strokes + 1
        return self


def random_brushwork(words: str, palette: str) -> Painting:
    """Two to four strokes, from the rim inward, in any symmetry."""
    rng = Rng.from_words(words)
    symmetry, count = rng.choice((2, 3, 3, 4, 5, 5, 6, 7, 8, 9)), 2 + rng.below(3)
    sketcher, mirror = Sketcher(rng, symmetry), int(symmetry < 5 and rng.below(3) > 0)
    for index in range(count):
        radius, angle = 410 - 270 * index / count, rng.uniform(0, tau)
        if rng.below(2):
            sketcher.tap(rect(radius, angle), mirror=mirror)
        else:
            sweep, drop = rng.uniform(-1, 1) * tau / symmetry, rng.uniform(0.3, 0.7)
            line = (rect(radius * (1 - drop * k / 12), angle + sweep * k / 12) for k in range(13))
            sketcher.brush(*line, turning=rng.choice((1, -1)), mirror=mirror, curl=rng.below(7) - 3)
    return sketcher.painting(palette, capwords(words))


def careless_painting(number: int) -> Painting:
    """One of a series with 1, 3, 10 and 30 gestures, by turns on a phone and a desktop, with nothing adjusted."""
    sketcher = Sketcher(Rng(number))
    for _ in range((1, 3, 10, 30)[number // 12 % 4]):
        sketcher.careless(*((410, 480) if number % 2 else (560, 370)))
    return sketcher.painting(Look().palette)
