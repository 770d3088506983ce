"""What a URL's fragment asks the studio to open."""

from typing import Final
from urllib.parse import quote, unquote, unquote_plus

from ..base.errors import InputError
from ..links.addresses import refuse_unless_for
from . import link
from .artwork import look_of, seeded
from .painting import Painting
from .seeds import tidy

SEED: Final = "seed="


def seed_fragment(seed: str) -> str:
    return SEED + quote(seed, safe="", errors="replace")


def painting_at(fragment: str, limits: link.Limits = link.LINK) -> Painting:
    if fragment[: len(SEED)].lower() == SEED:
        return seeded(tidy(unquote_plus(fragment[len(SEED) :])))
    refuse_unless_for("Studio", fragment)
    painting = link.decode(unquote(fragment), limits)
    try:
        look_of(painting)
    except InputError as error:
        raise InputError(f"This link is damaged: {error}") from None
    return painting
