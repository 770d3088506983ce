"""A painting that a script makes with the studio's own pens."""

from dataclasses import replace
from typing import Any, Final

import numpy as np
from numpy.typing import ArrayLike

from ..base.errors import InputError, quoted
from ..base.rng import Rng
from ..base.wording import counted, tidy_title
from ..drawing.look import Look
from ..drawing.palettes import INKS
from ..lab.showing import look_for, switch
from ..physics.validation import number, whole_number
from ..studio import link
from ..studio.artwork import artwork_of
from ..studio.gestures import SYMMETRY
from ..studio.painting import FURTHEST, INK_RUNS, QUANTUM, STYLE_RANGES, TICKS_PER_S, Command, Kind, Painting, Style
from ..studio.sketcher import Sketcher
from ..studio.strokes import strokes_in
from .stills import small_svg

REACH: Final = FURTHEST // QUANTUM
LONGEST_WAIT_S: Final = 3600


class _Pens(Sketcher):
    """The gestures, with the pens that fly on and the passing of time."""

    waited_until = 0

    def fling(self, kind: Kind, flight: tuple[float, float, float, float], symmetry: int | None) -> None:
        self._finish([Command.fling(0, kind, flight).styled(Style(symmetry=symmetry or self._symmetry))])

    def wait(self, ticks: int) -> None:
        self._tick = self.waited_until = self._tick + ticks

    @property
    def strokes(self) -> int:
        return len(strokes_in(tuple(self._commands)))


class Sketch:
    """A painting, stroke by stroke. Give it to `export`.

    The sun is at (0, 0), y runs down, and a screen's shorter side is
    900 long. Each stroke returns the sketch, and takes the studio's
    sliders: threads, curl, twist, laps, symmetry, mirror, veil, and
    inks, a pair from 0 to 4 for its heart and its rim. `seed` decides
    what a stroke leaves to chance.
    """

    def __init__(self, palette: Any = "vespers", symmetry: int = SYMMETRY, title: str = "", seed: object = "") -> None:
        self._look = Look().changed(look_for(palette, {}))
        self._title = tidy_title(str(title or ""))
        self._pens = _Pens(Rng.from_words(str(seed)), _style({"symmetry": symmetry})["symmetry"])

    def tap(self, x: float, y: float, **style: Any) -> "Sketch":
        """A ribbon that falls from here round the sun."""
        self._pens.tap(_point(x=x, y=y), **_style(style))
        return self

    def sling(self, x: float, y: float, pull_x: float, pull_y: float, **style: Any) -> "Sketch":
        """A ribbon, let go after a drag of this much."""
        self._pens.sling(_point(x=x, y=y), _point(pull_x=pull_x, pull_y=pull_y), **_style(style))
        return self

    def brush(self, points: ArrayLike, clockwise: bool = True, **style: Any) -> "Sketch":
        """Threads that fall from a line through these (x, y) points."""
        try:
            line = [_point(x=x, y=y) for x, y in np.asarray(points).tolist()]
        except InputError:
            raise
        except (TypeError, ValueError):
            line = []
        if len(line) < 2:
            raise InputError(f"points is {quoted(points)}; give two or more, each as (x, y).")
        before = self._pens.strokes
        self._pens.brush(*line, turning=1 if switch("clockwise", clockwise) else -1, **_style(style))
        if self._pens.strokes == before:
            raise InputError("That line is too short for the brush. A screen's shorter side is 900 long.")
        return self

    def planet(self, x: float, y: float, vx: float, vy: float, symmetry: int | None = None) -> "Sketch":
        """One pen, which paints for as long as the sketch lasts."""
        return self._fling(Kind.LAUNCH, _point(x=x, y=y), _point(vx=vx, vy=vy), symmetry)

    def comet(self, x: float, y: float, vx: float, vy: float, symmetry: int | None = None) -> "Sketch":
        """A spray of dust."""
        return self._fling(Kind.COMET, _point(x=x, y=y), _point(vx=vx, vy=vy), symmetry)

    def wait(self, seconds: float) -> "Sketch":
        """Let the planets and comets paint on."""
        if not 0 <= number("seconds", seconds) <= LONGEST_WAIT_S:
            raise InputError(f"seconds is {seconds:g}; it must be from 0 to {LONGEST_WAIT_S}.")
        self._pens.wait(round(seconds * TICKS_PER_S))
        return self

    @property
    def link(self) -> str:
        """What follows the # in the studio's address."""
        return link.encode(self.painting(), link.FILE)

    def painting(self) -> Painting:
        if not self._pens.strokes:
            raise InputError("The sketch is empty. Give it a stroke first, such as sketch.tap(300, 0).")
        painting = self._pens.painting(self._look.palette, self._title)
        return replace(painting, end=max(painting.end, self._pens.waited_until), look=self._look.differences())

    def __repr__(self) -> str:
        return f"<Sketch of {counted(self._pens.strokes, 'stroke', 'strokes')}>"

    def _repr_svg_(self) -> str | None:
        return small_svg(artwork_of(self.painting())) if self._pens.strokes else None

    def _fling(self, kind: Kind, at: complex, velocity: complex, symmetry: int | None) -> "Sketch":
        copies = None if symmetry is None else _style({"symmetry": symmetry})["symmetry"]
        self._pens.fling(kind, (at.real, at.imag, velocity.real, velocity.imag), copies)
        return self


def _point(**parts: Any) -> complex:
    for name, value in parts.items():
        if abs(number(name, value)) > REACH:
            raise InputError(f"{name} is {value:g}; it must be from {-REACH} to {REACH}.")
    return complex(*parts.values())


def _style(given: dict[str, Any]) -> dict[str, int]:
    style = {}
    for name, value in given.items():
        if name not in STYLE_RANGES:
            raise InputError(f"A stroke has no setting {quoted(name)}. Choose from {', '.join(STYLE_RANGES)}.")
        if name == "inks":
            run = tuple(value) if np.iterable(value) else (whole_number(name, value, 0, INKS - 1),) * 2
            if run not in INK_RUNS:
                raise InputError(f"inks is {quoted(value)}; choose one of {', '.join(map(str, INK_RUNS))}.")
            value = INK_RUNS.index(run)
        elif isinstance(value, bool | np.bool_) and name == "mirror":
            value = int(value)
        style[name] = whole_number(name, value, *STYLE_RANGES[name])
    return style
