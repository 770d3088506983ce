"""The cells of a column as numbers, names or switches."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, Final

import numpy as np

from ...base.errors import InputError, quoted
from ...base.language import _
from ...base.numerals import decimal_marks, parse_number
from ...physics.unit_text import number_and_unit
from ...physics.units import unit_named
from ...physics.validation import MEANINGS, body_name, number, numbers
from ..tables import FORMULA_STARTS
from .headings import KIND_OF_FIELD, fits

SUMMARIES: Final = ("total", "totals", "sum", "grand total")
NOTHING: Final = frozenset({"", "-", "–", "—", "na", "n/a", "nan", "null", "none"})
SWITCHES: Final = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}
_NOT_PLAIN: Final = {mark: re.compile(rf"[^0-9eE{mark}+\- ]") for mark in ".,"}
_NUMBER: Final = re.compile(r"\s*[-+−]?[.,]?\d[\d.,]*(?:[eEdD][-+]?\d+)?\s*")


def is_number(cell: str) -> bool:
    return bool(_NUMBER.fullmatch(cell))


def decimal_mark_of(columns: Sequence[Sequence[str]], comma_unless_shown: bool) -> str | None:
    """None if the cells do not agree on one."""
    if not any("," in "".join(cells) for cells in columns):
        return "."
    if not any("." in "".join(cells) for cells in columns) and decimal_marks(cells[-1] for cells in columns) == {","}:
        return ","
    every = [cell for cells in columns for cell in cells]
    # A spreadsheet that takes 1.5e30 for text leaves its point alone.
    marks = decimal_marks(cell for cell in every if "e" not in cell.lower()) or decimal_marks(every)
    return marks.pop() if len(marks) == 1 else "," if comma_unless_shown and not marks else None


def numbers_in(
    field: str, cells: Sequence[str], unit: str, mark: str | None, optional: bool, place: Callable[[int], str]
) -> tuple[Any, str]:
    """And their unit, which the cells may carry themselves. An empty cell is NaN, if the column is optional."""
    if not _NOT_PLAIN[mark or "."].search("".join(cells)):
        with suppress(ValueError):  # The careful way below will place the fault.
            pointed = [cell.replace(",", ".") for cell in cells] if mark == "," else cells
            return numbers(field, np.array(list(map(float, pointed)))), unit
    label, kind = MEANINGS.get(field, field), KIND_OF_FIELD[field]
    parse = partial(parse_number, decimal_mark=mark)

    def one(cell: str) -> float:
        nonlocal unit
        if optional and cell.strip().lower() in NOTHING:
            return np.nan
        try:
            return number(field, parse(cell, label))
        except InputError as refusal:
            try:  # With a comment, Fortran's exponent, a power of ten or a unit.
                value, own = number_and_unit(re.sub(r"(?<=\d)[dD](?=[-+]?\d)|\s#.*", _exponent, cell), label, parse)
            except InputError:
                raise refusal from None
            if own and not fits(own, kind):
                raise
        unit = unit or own
        return number(field, value * (unit_named(own).size / unit_named(unit).size) if own else value)

    return np.array(each_of(cells, one, place)), unit


def name_in(cell: str) -> str:
    name = cell.strip().replace("\xa0", " ")
    if name.lower().rstrip(":") in SUMMARIES:
        message = _("{name} looks like a sum, not a body. Remove the row, or rename it.")
        raise InputError(message.format(name=quoted(name)))
    return body_name(name[1:] if name[:1] == "'" and name[1:].startswith(FORMULA_STARTS) else name)


def switch_in(field: str, cell: str) -> bool:
    if not cell.strip():
        return field == "pulls"
    if cell.strip().lower() not in SWITCHES:
        raise InputError(_("{field} is {value}; it must be true or false.").format(field=field, value=quoted(cell)))
    return SWITCHES[cell.strip().lower()]


def each_of(cells: Sequence[str], read: Callable[[str], Any], place: Callable[[int], str]) -> list[Any]:
    values: list[Any] = []
    try:
        values.extend(map(read, cells))
    except InputError as error:
        raise InputError(f"{place(len(values))}: {error}") from None
    return values


def _exponent(found: re.Match[str]) -> str:
    return "e" if len(found[0]) == 1 else ""
