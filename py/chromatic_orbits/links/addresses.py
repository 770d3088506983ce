"""Finds the link in a file, and tells which room it is for."""

import re
from typing import Final, NamedTuple

from ..base.errors import InputError
from ..base.file_kinds import is_png, is_svg
from ..base.language import _
from .png_chunks import address_in
from .svg_metadata import link_in


class RoomLinks(NamedTuple):
    start: str  # A pattern for how its fragments begin.
    elsewhere: str  # What another room says of one.


ROOMS: Final = {
    "Studio": RoomLinks(r"p\d+\.|seed=|piece=", _("This is a painting from the studio. Open it on the Studio page.")),
    "Sandbox": RoomLinks(r"s\d+\.|scene=|date=", _("This is a scene from the sandbox. Open it on the Sandbox page.")),
    "Lessons": RoomLinks(r"l\d+\.|lesson=", _("This is a lesson. Open it on the Lessons page.")),
    "Loops": RoomLinks(r"loops=", _("This is the poster of a date. Open it from the studio’s gallery.")),
    "Lab": RoomLinks(r"c\d+\.|example=", _("This is code from the lab. Open it on the Lab page.")),
}
LONGEST_URL: Final = 2000  # Up to its fragment.


def room_of(fragment: str) -> str:
    """Empty if no room would know it."""
    return next((room for room, opening in ROOMS.items() if re.match(opening.start, fragment, re.IGNORECASE)), "")


def refuse_unless_for(wanted: str, fragment: str) -> None:
    """A fragment that is for no room passes, for its reader to call damaged."""
    if (room := room_of(fragment)) not in ("", wanted):
        raise InputError(ROOMS[room].elsewhere)


def fragment_in(data: bytes) -> str:
    """Of the link that a poster carries, or that is all of this text. Empty for anything else."""
    if is_png(data):
        data = address_in(data)
    elif is_svg(data):
        data = link_in(data)
    head = data[:LONGEST_URL].decode("utf-8-sig", "replace")
    before = re.match(r"\s*(?:(?:https?:[^\s#]*)?#)?", head, re.IGNORECASE)
    start = before.end() if before else 0
    return data.decode("utf-8-sig", "replace")[start:].strip() if room_of(head[start:]) else ""
