"""Finds the link in a file, and tells which room it is for."""

import re
from typing import Final, NamedTuple

from ..base.errors import InputError
from ..base.file_kinds import is_png
from .png_chunks import address_in


class RoomLinks(NamedTuple):
    start: str  # A pattern for how its fragments begin.
    holds: str


ROOMS: Final = {
    "Studio": RoomLinks(r"p\d+\.|seed=|piece=", "a painting"),
    "Sandbox": RoomLinks(r"s\d+\.|scene=|date=", "a scene"),
    "Lessons": RoomLinks(r"l\d+\.|lesson=", "a lesson"),
    "Loops": RoomLinks(r"d\d+\.|loops=", "the poster of a date"),
    "Lab": RoomLinks(r"c\d+\.|example=", "code"),
}
LONGEST_URL: Final = 2000  # Up to its fragment.


def room_of(fragment: str) -> str:
    """Empty if no room would know it."""
    return next((room for room, opening in ROOMS.items() if re.match(opening.start, fragment, re.IGNORECASE)), "")


def refuse_unless_for(wanted: str, fragment: str) -> None:
    """A fragment that is for no room passes, for its reader to call damaged."""
    if (room := room_of(fragment)) not in ("", wanted):
        raise InputError(f"This is {ROOMS[room].holds} from the {room.lower()}. Open it on the {room} page.")


def fragment_in(data: bytes) -> str:
    """Of the link that a poster carries, or that is all of this text. Empty for anything else."""
    if is_png(data):
        data = address_in(data)
    head = data[:LONGEST_URL].decode("utf-8-sig", "replace")
    before = re.match(r"\s*(?:(?:https?:[^\s#]*)?#)?", head, re.IGNORECASE)
    start = before.end() if before else 0
    return data.decode("utf-8-sig", "replace")[start:].strip() if room_of(head[start:]) else ""
