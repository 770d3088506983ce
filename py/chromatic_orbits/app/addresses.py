"""What a URL's fragment, or a dropped file, asks the studio to open."""

import re
from typing import Final
from urllib.parse import quote, unquote, unquote_plus

from ..base.errors import InputError
from ..printing import png
from ..replay import link
from ..replay.envelope import refuse_script
from ..replay.painting import Painting
from ..studio.artwork import look_of, seeded
from ..studio.seeds import tidy

SEED: Final = "seed="


def seed_fragment(seed: str) -> str:
    return SEED + quote(seed, safe="", errors="replace")


def painting_at(fragment: str, limits: link.Limits = link.LINK) -> Painting:
    if fragment[: len(SEED)].lower() == SEED:
        return seeded(tidy(unquote_plus(fragment[len(SEED) :])))
    if re.match(r"s\d+\.|scene=", fragment):
        raise InputError("This is a scene from the sandbox. Open it on the Sandbox page.")
    refuse_script(fragment)
    painting = link.decode(unquote(fragment), limits)
    try:
        look_of(painting)
    except InputError as error:
        raise InputError(f"This link is damaged: {error}") from None
    return painting


def fragment_in_file(data: bytes) -> str:
    """From an exported PNG, or from a painting file, which holds a link as text."""
    address = png.address_in(data) if data.startswith(png.SIGNATURE) else data.decode("utf-8-sig", "replace")
    if not address.lstrip().startswith(("http", "#", f"{link.TAG}{link.VERSION}.")):
        raise InputError("This file holds no painting. Choose a PNG or a painting file that Chromatic Orbits made.")
    return address.rpartition("#")[2].strip()
