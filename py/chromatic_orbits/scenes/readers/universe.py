"""The universe files of Princeton's N-body assignment: a count, a radius, and then x, y, vx, vy, m and a picture."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import Final

from ...base.errors import InputError
from ...base.language import _
from .cells import is_number
from .table import Row, Table, require_few_enough, row_and_column

G: Final = 6.67e-11  # As the assignment gives it.
HEADINGS: Final = ("x (m)", "y (m)", "vx (m/s)", "vy (m/s)", "m (kg)", "name")
_NUMBER: Final = r"[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][-+]?\d+)?"
_START: Final = re.compile(rf"\s*(\d{{1,9}})\s+{_NUMBER}[ \t]*[\r\n](?=\s*(?:{_NUMBER}[ \t]+){{4}}{_NUMBER})")


def table_in(text: str) -> Table | None:
    """None if it is another kind of file."""
    if not (start := _START.match(text[:2000])):
        return None
    require_few_enough(count := int(start[1]))
    rows = list(islice(_rows(text, start.end()), count + 1))
    if len(rows) < count:
        message = _("The file begins by counting {count:,} bodies, but only {found:,} rows of five numbers follow.")
        raise InputError(message.format(count=count, found=len(rows)))
    notes = [_("As in Princeton's assignment, the units are metres, seconds and kilograms, and G is 6.67e-11.")]
    if len(rows) > count:
        notes.append(
            _("The file begins by counting {count:,} bodies, so the rows after those are left out.").format(count=count)
        )
    return Table(_("A universe file"), [*HEADINGS], lambda: iter(rows[:count]), row_and_column, {"G": G}, notes=notes)


def _rows(text: str, start: int) -> Iterator[Row]:
    """Up to the description that may end the file."""
    above = len(text[:start].splitlines()) - (text[start - 1 : start + 1] == "\r\n")
    for number, line in enumerate(re.finditer(r"([^\r\n]*)(?:\r\n?|\n|$)", text[start:]), above + 1):
        if cells := line[1].split(None, 8):
            if len(cells) < 5 or sum(map(is_number, cells[:5])) < 4:
                return
            picture = cells[5] if len(cells) > 5 and not is_number(cells[5]) else ""
            name = re.sub(r"^.*[/\\]|\.\w+$", "", picture).replace("_", " ")
            yield number, [*cells[:5], name[:1].upper() + name[1:]]
