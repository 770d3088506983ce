"""Files that list their bodies at several moments."""

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import Final

from ...base.errors import InputError, quoted
from ...base.language import _
from ...base.numerals import parse_number
from .table import Table, few_of

MONTHS: Final = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")
_DATE: Final = re.compile(r"(?:A\.D\. )?(\w{1,9})([-/. ])(\w{1,9}),?[-/. ](\d{1,4})((?:[ T].*)?)")


def moments_in(table: Table, time: int, identity: int | None, named: bool) -> tuple[list[str], bool]:
    """The different times in a column, and whether the bodies of the first come again at the second."""
    order: dict[str, int] = {}
    earliest: list[list[str]] = [[], []]
    for _number, cells in table.rows():
        if (place := order.setdefault(cells[time].strip(), len(order))) < 2:
            earliest[place].append("" if identity is None else cells[identity].strip().casefold())
    first, second = map(set, earliest)
    return list(order), 2 * len(first & second) >= len(second) and (named or len(earliest[0]) > 1)


def iso_date(moment: str, moments: Sequence[str]) -> str:
    """From the other ways to write a date. The other moments may tell whether the day or the month comes first."""
    if not (found := _DATE.fullmatch(moment)):
        return moment
    first, gap, second, third, rest = found.groups()
    dates = [each for other in (moment, *moments[:400]) if (each := _DATE.fullmatch(other))]
    if len(first) == 4:
        year, month, day = first, second, third
    elif second.isalpha() or gap == "." or first == second or any(_over_12(each[1]) for each in dates):
        day, month, year = first, second, third
    elif first.isalpha() or any(_over_12(each[3]) for each in dates):
        month, day, year = first, second, third
    else:
        return moment
    month = str(MONTHS.index(month[:3].title()) + 1) if month[:3].title() in MONTHS else month
    return f"{year}-{month:0>2}-{day:0>2}{rest}"


def _over_12(part: str) -> bool:
    return part.isdecimal() and int(part) > 12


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
