"""What a Ribbon or a Brush stroke draws. Part of the link format: a change here changes stored paintings."""

from functools import lru_cache
from math import ceil, sqrt, tau
from typing import Final, NamedTuple

import numpy as np

from ..base.portable_math import direction
from .figure import Figure, Threads, figure_of
from .painting import HEADINGS, INK_RUNS, TICKS_PER_S, Command, Flight, Kind, Style
from .sun import SOFTENING, SUN_GM, circular_speed

INNERMOST: Final = 70.0  # A stroke starts no nearer the sun than this.
RIM: Final = 430.0  # Threads stay within it, and so on the screen, unless they start further out.
THREAD_PEN: Final = 1.35
LONGEST_RIBBON_S: Final = 4.0
BRUSH_TICKS: Final = 3 * TICKS_PER_S
BRUSH_SPEED: Final = 0.47  # Of circular speed.
THREADS_PER_BRUSH_STEP: Final = 1 / 8  # For each of the style's threads.


class Stroke(NamedTuple):
    """A ribbon's command, or a brush's with the steps that have followed it."""

    head: Command
    steps: tuple[Command, ...] = ()

    @property
    def ticks(self) -> int:
        """How long each thread draws."""
        if self.head.kind == Kind.BRUSH:
            return BRUSH_TICKS
        return round(min(LONGEST_RIBBON_S, _lap_s(_bound(self.head.flight))) * TICKS_PER_S)

    @property
    def end(self) -> int:
        """The tick at which its last pen lifts."""
        return (self.steps or (self.head,))[-1].tick + self.ticks

    @property
    def threads(self) -> int:
        """Its threads, with all their copies."""
        style = self.head.style
        along = len(self.steps) * THREADS_PER_BRUSH_STEP if self.head.kind == Kind.BRUSH else 1
        return ceil(style.threads * along) * style.symmetry * (1 + style.mirror)

    @property
    def line(self) -> np.ndarray:
        """Where the finger went, as complex numbers."""
        points, heading = [complex(*self.head.place)], 0
        for index, step in enumerate(self.steps):
            heading += step.quanta[0]
            points.append(points[-1] + brush_step(index) * complex(*direction(heading / HEADINGS)))
        return np.array(points)


def strokes_in(commands: tuple[Command, ...]) -> dict[int, Stroke]:
    """Every stroke of any pen, by the place of its first command."""
    strokes: dict[int, Stroke] = {}
    brush = -1
    for index, command in enumerate(commands):
        if command.kind.paints:
            strokes[index] = Stroke(command)
            brush = index if command.kind == Kind.BRUSH else brush
        elif command.kind == Kind.BRUSH_STEP and brush >= 0:
            strokes[brush] = Stroke(strokes[brush].head, (*strokes[brush].steps, command))
    return strokes


def left_by_veils(strokes: list[Stroke]) -> list[float]:
    """The part of each stroke that later ones leave showing."""
    left = [1.0]
    for stroke in reversed(strokes[1:]):
        left.append(left[-1] * (1 - stroke.head.style.veil / 100))
    return left[::-1][: len(strokes)]


def brush_step(index: int) -> float:
    """The steps of a line lengthen, so that a long one thins out as a brush does, and stays short in a link."""
    return 18.0 + 4.0 * index


def ribbon_pace(flight: Flight) -> float:
    """How many times faster than real time a ribbon and its planet fly."""
    return max(1.0, _lap_s(_bound(flight)) / LONGEST_RIBBON_S)


@lru_cache(maxsize=96)
def figure(stroke: Stroke, tolerance: float) -> Figure:
    style = stroke.head.style
    threads = (_brushed if stroke.head.kind == Kind.BRUSH else _band)(stroke, style)
    return figure_of(threads, style.laps, style.symmetry, THREAD_PEN, stroke.ticks, tolerance)


def curled(style: Style) -> float:
    """What the curl multiplies a launch speed by."""
    return 1 - 0.06 * style.curl


def _band(stroke: Stroke, style: Style) -> Threads:
    """The planet's orbit, and smaller ones of the same shape inside it."""
    x, y, vx, vy = _bound(stroke.head.flight)
    x, y, vx, vy = _bound((x, y, vx * curled(style), vy * curled(style)))
    inward, lead = np.linspace(0, 1, style.threads), complex(x, y)
    width = min(0.7, 1 - INNERMOST / 2 / abs(lead), style.threads * (0.003 + style.threads / 1700))  # Of its radius.
    turn = np.exp(1j * tau * style.twist / 80 * inward)
    place = lead * (1 - width * inward) * turn
    velocity = complex(vx, vy) * turn * circular_speed(np.abs(place)) / circular_speed(abs(lead))
    return Threads(place, velocity, _inks(style, inward), np.full(style.threads, float(stroke.head.tick)))


def _brushed(stroke: Stroke, style: Style) -> Threads:
    """Threads along a quadratic B-spline of the line. A new step adds threads, and moves none."""
    line, density = stroke.line, style.threads * THREADS_PER_BRUSH_STEP
    along = np.arange(max(1, np.ceil(len(stroke.steps) * density))) / density
    step, part = along.astype(int), along % 1
    padded = np.concatenate([line[:1] if len(line) == 1 else 2 * line[:1] - line[1:2], line, line[-1:]])
    before, at, after = padded[step], padded[step + 1], padded[step + 2]
    place = (before * (1 - part) ** 2 + after * part**2) / 2 + at * (0.5 + part * (1 - part))
    radius = np.maximum(np.abs(place), INNERMOST)
    heading = np.exp(1j * (np.angle(place) + tau * style.twist / 800 * along))
    speed = stroke.head.quanta[2] * BRUSH_SPEED * curled(style) * circular_speed(radius)
    ticks = np.array([each.tick for each in stroke.steps or (stroke.head,)], np.float64)
    return Threads(radius * heading, 1j * heading * speed, _inks(style, 1 - np.abs(along / 9 % 2 - 1)), ticks[step])


def _inks(style: Style, inward: np.ndarray) -> np.ndarray:
    heart, rim = INK_RUNS[style.inks]
    inks = abs(heart - rim) + 1
    chosen: np.ndarray = np.linspace(rim, heart, inks)[np.minimum(inward * inks, inks - 1).astype(int)]
    return chosen


def _bound(flight: Flight) -> Flight:
    """The flight, moved out of the sun and slowed until it stays in the picture."""
    x, y, vx, vy = flight
    radius = sqrt(x * x + y * y)
    if radius < INNERMOST:
        x, y = (x * INNERMOST / radius, y * INNERMOST / radius) if radius else (0.0, -INNERMOST)
        radius = INNERMOST
    rim, spin, eps2 = max(RIM, 1.04 * radius), x * vy - y * vx, SOFTENING * SOFTENING
    climb = 2 * SUN_GM * (1 / sqrt(radius * radius + eps2) - 1 / sqrt(rim * rim + eps2))
    spare = vx * vx + vy * vy - spin * spin / (rim * rim)
    slowing = sqrt(climb / spare) if spare > climb else 1.0
    return x, y, vx * slowing, vy * slowing


def _lap_s(flight: Flight) -> float:
    """Kepler's period, which the softened sun changes only a little."""
    x, y, vx, vy = flight
    axis = 1 / (2 / sqrt(x * x + y * y + SOFTENING * SOFTENING) - (vx * vx + vy * vy) / SUN_GM)
    return tau * axis * sqrt(axis / SUN_GM)
