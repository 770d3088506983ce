"""Finds the link in the record that an exported SVG begins with."""

import json
from typing import Final

from ..base.errors import InputError
from ..base.language import _

ELEMENT: Final = '<metadata id="chromatic-orbits">'


def link_in(svg: bytes) -> bytes:
    try:
        return str(json.loads(svg.partition(ELEMENT.encode())[2].partition(b"<")[0])["link"]).encode()
    except (ValueError, TypeError, KeyError, RecursionError):
        raise InputError(
            _("This SVG carries no link. It was made without one, or a program has since removed it.")
        ) from None
