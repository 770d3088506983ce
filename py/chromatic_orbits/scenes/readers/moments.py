"""Files that list their bodies at several moments."""

from collections.abc import Sequence
from contextlib import suppress

from ...base.errors import InputError, quoted
from ...base.language import _
from ...base.numerals import parse_number
from .table import Table, few_of


def moments_in(table: Table, time: int, identity: int | None) -> tuple[list[str], bool]:
    """The different times in a column, and whether most bodies of the second of them were there at the first."""
    order: dict[str, int] = {}
    earliest: list[set[str]] = [set(), set()]
    for _number, cells in table.rows():
        if (place := order.setdefault(cells[time].strip(), len(order))) < 2:
            earliest[place].add("" if identity is None else cells[identity].strip())
    first, second = earliest
    return list(order), 2 * len(first & second) > len(second)


def chosen(moments: Sequence[str], wanted: str | float | None) -> int:
    """A moment is "first", "last", a number, or the start of a date as the file writes it."""
    text = "first" if wanted is None else str(wanted).strip()
    if text in moments:
        return moments.index(text)
    if text.lower() in ("first", "last"):
        return 0 if text.lower() == "first" else len(moments) - 1
    try:
        value = parse_number(text, "moment", ".")
    except InputError:
        starts = text.replace("T", " "), text
        found = next((place for place, moment in enumerate(moments) if text and moment.startswith(starts)), None)
    else:
        found = next((place for place, moment in enumerate(moments) if _is_at(moment, value)), None)
    if found is None:
        message = _("The file has no moment {wanted}. Choose first, last or one of {moments}.")
        raise InputError(message.format(wanted=quoted(wanted), moments=few_of(moments)))
    return found


def note_on(moments: Sequence[str], moment: str) -> str:
    return _("The file has {count:,} moments, from {first} to {last}. Only the one at {moment} is opened.").format(
        count=len(moments), first=moments[0], last=moments[-1], moment=moment
    )


def _is_at(moment: str, value: float) -> bool:
    with suppress(InputError):
        return abs(parse_number(moment, "moment", ".") - value) <= 1e-12 * abs(value)
    return False
