"""Any words are a seed. The recipes are part of the link format: the same words must always paint the same."""

import unicodedata
from collections.abc import Callable
from typing import Final

from ..base.errors import InputError
from ..base.rng import Rng
from .composition import Composition, Row, around, blend
from .gallery import GALLERY

LONGEST_SEED: Final = 200
EMPTY_SKY: Final = Composition("vespers", [], collisions=True)
SEED_PALETTES: Final = ("vespers", "ember", "aurora", "glacier", "orchid", "gilt", "lagoon", "verdigris", "prism")

_QUALITIES: Final = "amber quiet wild distant velvet silver hollow tender restless golden paper midnight salt slow"
_THINGS: Final = "moth harbour lantern tide orchard bell comet meadow ember thistle river heron waltz compass letter"


def tidy(words: str) -> str:
    """The seed that these words mean, whatever their letter case, spacing or Unicode form."""
    if len(words) > LONGEST_SEED:
        raise InputError(
            f"These words are too long for a seed: {len(words):,} characters, and the limit is {LONGEST_SEED}."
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


def _flower(rng: Rng) -> Recipe:
    return around(5, blend(5, Row(1.4, 0, 1, 0.6, 0), Row(1, 0, 1, 0.6, 4))), 10, 1


RECIPES: Final[tuple[Callable[[Rng], Recipe], ...]] = (_flower,)
