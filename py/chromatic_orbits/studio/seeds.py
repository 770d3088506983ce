"""Any words are a seed. The recipes are part of the link format: the same words must always paint the same."""

import unicodedata
from collections.abc import Callable
from typing import Final

from ..base.errors import InputError
from ..base.language import _
from ..base.rng import Rng
from .composition import UP, Composition, Row, around, blend, closed, lap_s, leaf, mirrored
from .gallery import GALLERY

LONGEST_SEED: Final = 200
RIM: Final = 1.5  # The widest orbit, in reference radii: it nearly fills the shorter side of the screen.
EMPTY_SKY: Final = Composition("vespers", [])
SEED_PALETTES: Final = ("vespers", "ember", "aurora", "glacier", "orchid", "gilt", "lagoon", "verdigris", "prism")

_QUALITIES: Final = "amber quiet wild distant velvet silver hollow tender restless golden paper midnight salt slow"
_THINGS: Final = "moth harbour lantern tide orchard bell comet meadow ember thistle river heron waltz compass letter"


def tidy(words: str) -> str:
    """The seed that these words mean, whatever their letter case, spacing or Unicode form."""
    if len(words) > LONGEST_SEED:
        raise InputError(
            _("These words are too long for a seed: {count:,} characters, and the limit is {longest_seed}.").format(
                count=len(words), longest_seed=LONGEST_SEED
            )
        )
    return " ".join(unicodedata.normalize("NFKC", words).casefold().split())[:LONGEST_SEED].strip()


def surprise(rng: Rng) -> str:
    return f"{rng.choice(_QUALITIES.split())} {rng.choice(_THINGS.split())} {1 + rng.below(99)}"


def composition_for(seed: str) -> Composition:
    if not seed:
        return EMPTY_SKY
    if seed in GALLERY:
        return GALLERY[seed]
    rng = Rng.from_words(seed)
    palette = rng.choice(SEED_PALETTES)
    rows, seconds, pen = rng.choice(RECIPES)(rng)
    return Composition(palette, rows, seconds, pen)


Recipe = tuple[list[Row], float, float]  # Rows, seconds, pen.


def _inks(rng: Rng) -> tuple[int, int]:
    """The inks at the heart and at the rim."""
    return rng.choice(((0, 4), (0, 4), (0, 3), (1, 4), (4, 0), (0, 2), (4, 1)))


def _flower(rng: Rng) -> Recipe:
    petals, (heart, rim), turn, eccentricity = 4 + rng.below(6), _inks(rng), rng.choice((1, -1)), rng.uniform(0.74, 0.9)
    first = Row(rng.uniform(0.45, 0.85), UP + rng.uniform(-0.08, 0.08), turn, eccentricity - rng.uniform(0, 0.2), heart)
    rows = around(petals, blend(160 // petals, first, Row(RIM, UP, turn, eccentricity, rim)))
    return rows, 1.03 * lap_s(RIM, eccentricity), 0.75


def _ribbon(rng: Rng) -> Recipe:
    petals, (heart, rim) = rng.choice((3, 4, 5, 6, 8)), _inks(rng)
    twist, inside = rng.choice((0.0, rng.uniform(-0.2, 0.2))) / petals, rng.uniform(0.95, 1.25)
    outer = blend(16 + rng.below(10), Row(RIM, UP, 1, 0, rim), Row(inside, UP + twist, 1, 0, 2))
    between = UP + 0.5 / petals
    inner = blend(
        10 + rng.below(8), Row(rng.uniform(0.85, 1.15), between, 1, 0, 2), Row(0.6, between + twist, 1, 0, heart)
    )
    rows = closed(petals, outer + inner)
    return rows, 1.04 * petals * lap_s(RIM, rows[0].eccentricity), 0.8


def _star(rng: Rng) -> Recipe:
    points, (heart, rim), width = 3 + rng.below(6), _inks(rng), rng.uniform(0.09, 0.2)
    long = leaf(56 // points, RIM, UP, width, (heart, rim))
    short = leaf(36 // points, rng.uniform(0.9, 1.3), UP + 0.5 / points, width, (2, rim))
    return around(points, long + short), rng.uniform(2.45, 3.2), 0.75


def _whirl(rng: Rng) -> Recipe:
    arms, (heart, rim), turn, eccentricity = 2 + rng.below(4), _inks(rng), rng.choice((1, -1)), rng.uniform(0.48, 0.72)
    last = Row(RIM, rng.uniform(0.7, 1.5) * rng.choice((1, -1)) / arms, turn, eccentricity, rim)
    rows = around(arms, blend(130 // arms, Row(0.38, 0, turn, eccentricity - 0.08, heart), last))
    return rows, 1.03 * lap_s(RIM, eccentricity), 0.7


def _wings(rng: Rng) -> Recipe:
    (heart, rim), high, low = _inks(rng), rng.uniform(-0.16, -0.05), rng.uniform(0.06, 0.17)
    turn, eccentricity = rng.choice((1, -1)), rng.uniform(0.8, 0.92)
    upper = blend(
        48, Row(RIM, high, turn, eccentricity, rim), Row(0.75, high + rng.uniform(-0.04, 0.04), turn, 0.7, heart)
    )
    lower = blend(
        30, Row(rng.uniform(1.25, RIM), low, -turn, eccentricity, 2), Row(0.7, low + 0.02, -turn, 0.75, heart)
    )
    return mirrored(upper + lower), 1.02 * lap_s(RIM, eccentricity), 0.7


def _lace(rng: Rng) -> Recipe:
    count, (heart, rim), eccentricity = 16 + rng.below(20), _inks(rng), rng.uniform(0.55, 0.9)
    rows = [Row(RIM, UP, 1, eccentricity, rim)]
    for radius, ink in ((rng.uniform(1.0, 1.25), 2), (rng.uniform(0.6, 0.85), heart)):
        rows.append(Row(radius, UP + 0.5 / count, rng.choice((1, -1)), rng.uniform(0.5, 0.85), ink))
    return around(count, rows), 1.04 * lap_s(RIM, eccentricity), 1.2


def _lotus(rng: Rng) -> Recipe:
    pairs, inks, spread, width = 2 + rng.below(3), _inks(rng), rng.uniform(0.26, 0.36), rng.uniform(0.1, 0.2)
    count, droop = 100 // (2 * pairs + 1), rng.uniform(0.1, 0.45)
    sides = [leaf(count, RIM - droop * k / pairs, UP + spread * k / pairs, width, inks) for k in range(1, pairs + 1)]
    return (
        leaf(count, RIM, UP, width, inks) + mirrored([row for side in sides for row in side]),
        rng.uniform(2.3, 2.7),
        0.7,
    )


RECIPES: Final[tuple[Callable[[Rng], Recipe], ...]] = (_flower, _flower, _ribbon, _star, _whirl, _wings, _lace, _lotus)
