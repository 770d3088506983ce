"""What the poster of a date is made from, and its link. docs/sky.md describes the format."""

from dataclasses import dataclass, field
from datetime import date
from typing import Any, Final
from urllib.parse import parse_qsl, urlencode

from ..base.errors import InputError
from ..base.language import _
from ..drawing.look import Look
from ..links.addresses import refuse_unless_for
from ..links.envelope import DAMAGED
from ..scenes.ephemeris import covered

LOOPS: Final = "loops"
LONGEST_LINK: Final = 500


@dataclass(frozen=True)
class Loops:
    first: date
    last: date
    look: Look = field(default_factory=Look)

    size = 0  # Too few bytes for Undo to count.

    @property
    def content(self) -> object:
        return self

    @property
    def days(self) -> int:
        return (self.last - self.first).days


def between(one: str, other: str, look: Look) -> Loops:
    """From two days as ISO text, in either order."""
    first, last = sorted(covered(day).date() for day in (one, other))
    if first == last:
        raise InputError(_("The two days are the same. Choose days that are apart, so that the planets can move."))
    return Loops(first, last, look)


def link_to(loops: Loops) -> str:
    look = {name: int(value) if value is True else value for name, value in loops.look.differences().items()}
    return urlencode({LOOPS: f"{loops.first}..{loops.last}", **look})


def loops_at(fragment: str) -> Loops:
    refuse_unless_for("Loops", fragment)
    fields = dict(parse_qsl(fragment[:LONGEST_LINK].rstrip(".,;:!?)]>\"'")))  # Chat adds punctuation.
    one, dots, other = fields.get(LOOPS, "").partition("..")
    if not dots:
        raise InputError(DAMAGED)
    try:
        changes: dict[str, Any] = {
            name: fields[name] if isinstance(usual, str) else type(usual)(int(fields[name]))
            for name, usual in vars(Look()).items()
            if name in fields
        }
    except ValueError:
        raise InputError(DAMAGED) from None
    return between(one, other, Look().changed(changes))
