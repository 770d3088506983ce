"""Turns gestures into commands, and chooses the style that each starts with. A replay needs none of this."""

from cmath import phase
from math import hypot, tau
from typing import Final

from ..base.portable_math import direction
from ..base.rng import Rng
from .painting import HEADINGS, INK_RUNS, MOST_BRUSH_STEPS, QUANTUM, Command, Flight, Kind, Style
from .strokes import INNERMOST, brush_step
from .sun import sideways

SYMMETRY: Final = 6
INK_ROUND: Final = ((2, 0), (2, 4), (3, 4), (1, 3), (0, 1), (0, 2), (4, 2))


def style_for(symmetry: int, earlier: int, rng: Rng) -> Style:
    """For a stroke that follows so many others. The first takes every ink, and later ones a few each.

    In a full picture each veils those before it, so that there is always a clear figure in front.
    """
    inks = INK_ROUND[(earlier - 1) % len(INK_ROUND)] if earlier else (0, 4)
    threads = max(12, 26 - 5 * earlier)
    twist = rng.choice((0, -1, 1, -1, 1)) * (3 + rng.below(8))
    return Style(threads, 0, twist, 1, symmetry, 0, INK_RUNS.index(inks), min(30, max(0, 10 * (earlier - 2))))


def tapped(x: float, y: float, turning: int, rng: Rng) -> Flight:
    """A ribbon's flight."""
    if (radius := hypot(x, y)) < INNERMOST:
        x, y = (x * INNERMOST / radius, y * INNERMOST / radius) if radius else (0.0, -INNERMOST)
    return sideways(x, y, turning * rng.uniform(0.38, 0.58))


def ribbon(flight: Flight, style: Style) -> Command:
    return Command(0, Kind.RIBBON, Command.fling(0, Kind.RIBBON, flight).quanta + style)


class Brush:
    """Follows a finger in steps of set lengths, so that a step is only a change of heading."""

    def __init__(self, x: float, y: float, turning: int, style: Style) -> None:
        self._head = Command(0, Kind.BRUSH, (*Command.fling(0, Kind.BRUSH, (x, y, 0, 0)).quanta[:2], turning, *style))
        self._at = complex(*self._head.place)
        self._heading = self._steps = 0
        self.touched = False

    def move(self, x: float, y: float) -> list[Command]:
        """The commands that bring the line up to the finger. A very long line goes on as a new stroke."""
        commands = []
        while abs(gap := complex(x, y) - self._at) >= brush_step(self._steps):
            if not self._steps:
                commands.append(self._head)
            turn = (round(phase(gap) / tau * HEADINGS) - self._heading + HEADINGS // 2) % HEADINGS - HEADINGS // 2
            self._heading += turn
            self._at += brush_step(self._steps) * complex(*direction(self._heading / HEADINGS))
            self._steps, self.touched = self._steps + 1, True
            commands.append(Command(0, Kind.BRUSH_STEP, (turn,)))
            if self._steps == MOST_BRUSH_STEPS:
                place = round(self._at.real * QUANTUM), round(self._at.imag * QUANTUM)
                self._head = self._head._replace(quanta=place + self._head.quanta[2:])
                self._heading = self._steps = 0
        return commands
