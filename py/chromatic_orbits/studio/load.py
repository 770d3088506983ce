"""What a URL's fragment asks the studio to open."""

from typing import Final
from urllib.parse import quote, unquote, unquote_plus

from ..base.errors import InputError
from ..base.language import _
from ..links.addresses import refuse_unless_for
from . import link
from .artwork import look_of, seeded
from .painting import Painting
from .pieces import PIECES
from .seeds import tidy

SEED: Final = "seed="
PIECE: Final = "piece="


def seed_fragment(seed: str) -> str:
    return SEED + quote(seed, safe="", errors="replace")


def painting_at(fragment: str, limits: link.Limits = link.LINK) -> Painting:
    if fragment[: len(SEED)].lower() == SEED:
        return seeded(tidy(unquote_plus(fragment[len(SEED) :])))
    if fragment[: len(PIECE)].lower() == PIECE:
        if (name := tidy(unquote_plus(fragment[len(PIECE) :]))) not in PIECES:
            raise InputError(
                _("The gallery has no piece called “{name}”. Choose from {pieces}.").format(
                    name=name, pieces=", ".join(PIECES)
                )
            )
        return PIECES[name].painting
    refuse_unless_for("Studio", fragment)
    painting = link.decode(unquote(fragment), limits)
    try:
        look_of(painting)
    except InputError as error:
        raise InputError(_("This link is damaged: {error}").format(error=error)) from None
    return painting
