"""The gallery's brushwork: pieces made by gestures alone. Links store the name, so a released one never changes."""

from cmath import rect
from collections.abc import Callable
from math import tau
from typing import Final, NamedTuple

from ..base.rng import Rng
from .painting import INK_RUNS, Painting
from .sketcher import Sketcher


class Piece(NamedTuple):
    name: str
    palette: str
    symmetry: int
    gestures: Callable[[Sketcher], Sketcher]
    note: str

    @property
    def painting(self) -> Painting:
        sketcher = Sketcher(Rng.from_words(self.name), self.symmetry)
        return self.gestures(sketcher).painting(self.palette, self.name.title())


def _at(radius: float, turns: float) -> complex:
    """Clockwise from the top."""
    return rect(radius, tau * (turns - 0.25))


def _arc(first: tuple[float, float], last: tuple[float, float]) -> list[complex]:
    return [_at(*(a + (b - a) * k / 24 for a, b in zip(first, last, strict=True))) for k in range(25)]


_inks = INK_RUNS.index

PIECES: Final = {
    piece.name: piece
    for piece in (
        Piece(
            "halo",
            "vespers",
            5,
            lambda sketcher: sketcher.tap(_at(240, 0), twist=0, threads=26, inks=_inks((0, 2))).sling(
                _at(420, 0), -98 + 0j, symmetry=12, twist=0, threads=4, inks=_inks((3, 4))
            ),
            "A five-fold flower in a twelve-fold ring.",
        ),
        Piece(
            "pinwheel",
            "ember",
            7,
            lambda sketcher: sketcher.sling(_at(410, 0), -42 + 0j, threads=34, twist=14, inks=_inks((0, 4))),
            "One sling, with a twist in its ribbon.",
        ),
        Piece(
            "iris",
            "orchid",
            3,
            lambda sketcher: sketcher.brush(
                *_arc((420, 0.02), (150, 0.1)), mirror=1, threads=28, curl=2, twist=0, inks=_inks((1, 4))
            ).tap(_at(230, 1 / 6), twist=0, threads=18, inks=_inks((0, 1))),
            "A mirrored brush stroke, and a tap for its heart.",
        ),
        Piece(
            "tile",
            "delft",
            4,
            lambda sketcher: (
                sketcher.tap(_at(420, 0.125), twist=0, threads=20, curl=2, inks=_inks((2, 0)))
                .tap(_at(310, 0), twist=0, threads=13, inks=_inks((1, 3)))
                .tap(_at(150, 0), symmetry=8, twist=0, threads=7, curl=-3, inks=_inks((4, 4)))
            ),
            "Three taps, in ink on paper.",
        ),
        Piece(
            "conch",
            "lagoon",
            1,
            lambda sketcher: sketcher.brush(
                *_arc((90, -0.9), (420, 0.15)), threads=50, curl=-6, twist=0, inks=_inks((0, 4))
            ),
            "One spiral line, with no symmetry at all.",
        ),
        Piece(
            "swallowtail",
            "aurora",
            1,
            lambda sketcher: sketcher.brush(
                *_arc((425, 0.15), (200, 0.2)), mirror=1, threads=44, curl=3, twist=0, inks=_inks((1, 4))
            ).brush(*_arc((330, 0.39), (150, 0.35)), turning=-1, mirror=1, threads=36, curl=4, twist=0, inks=2),
            "Two short lines and their reflections.",
        ),
        Piece(
            "carousel",
            "riso",
            9,
            lambda sketcher: sketcher.brush(
                *_arc((420, 0), (200, 0.09)), threads=22, curl=0, twist=0, inks=_inks((0, 4))
            ),
            "One curved line, nine times round.",
        ),
        Piece(
            "anemone",
            "glacier",
            5,
            lambda sketcher: sketcher.tap(_at(420, 0), laps=3, twist=3, threads=12, curl=2, inks=_inks((1, 4))).tap(
                _at(220, 0.1), laps=2, twist=-3, threads=9, inks=_inks((0, 1))
            ),
            "Two taps, given more laps to close in.",
        ),
        Piece(
            "rose",
            "gilt",
            5,
            lambda sketcher: (
                sketcher.tap(_at(420, 0), curl=-5, twist=9, threads=20, inks=_inks((1, 3)))
                .tap(_at(290, 0.1), curl=-4, twist=9, threads=16, inks=_inks((0, 2)))
                .tap(_at(170, 0), curl=-3, twist=9, threads=12, inks=_inks((0, 1)))
            ),
            "Three taps, each nearer the sun.",
        ),
    )
}
