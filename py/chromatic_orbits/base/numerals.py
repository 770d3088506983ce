"""Numbers as people type them and spreadsheets save them."""

import re
from collections.abc import Iterable
from math import isfinite
from typing import Final

from .errors import InputError, quoted

_SIGNS: Final = str.maketrans({"−": "-", "–": "-", "’": "'", "\u00a0": " ", "\u202f": " ", "\u2009": " "})
_PLAIN: Final = re.compile(r"-?[0-9]{1,20}(?:\.[0-9]*)?(?:[eE][+-]?[0-9]{1,2})?")
_FORMS: Final = {
    mark: re.compile(
        rf"([+-]?)(\d*|[1-9]\d{{0,2}}(?P<group>[{group} '])\d{{3}}(?:(?P=group)\d{{3}})*)"
        rf"(?:[{mark}](\d*))?([eE][+-]?\d+)?",
        re.ASCII,
    )
    for mark, group in ((".", ","), (",", "."))
}


def parse_number(text: str, label: str, decimal_mark: str | None = None) -> float:
    """Either decimal mark will do. Only 1,234 and 1.234 read two ways: `decimal_mark` settles those, if it is known."""
    if decimal_mark != "," and _PLAIN.fullmatch(text):  # Nearly every cell of a large table.
        return float(text)
    readings = _readings(text)
    if not readings:
        found = quoted(text.strip()) if text.strip() else "blank"
        raise InputError(f"{label} is {found}; give a number, such as 2.5 or 3e-4.")
    if len(set(readings.values())) > 1 and not decimal_mark and "," in text:
        whole, part = readings["."], readings[","]
        raise InputError(f"{label} is {quoted(text.strip())}, which reads two ways. Write {whole:g} or {part:g}.")
    value = readings.get(decimal_mark or ".", next(iter(readings.values())))
    if not isfinite(value):
        raise InputError(f"{label} is {quoted(text.strip())}, which is too large a number.")
    return value


def decimal_marks(texts: Iterable[str]) -> set[str]:
    """The marks that these numbers use beyond doubt."""
    marks: set[str] = set()
    for text in texts:
        if any(mark in text and mark not in marks for mark in ".,") and len(readings := _readings(text)) == 1:
            marks.update(readings)
    return marks


def _readings(text: str) -> dict[str, float]:
    """What the text means under each decimal mark that makes sense of it."""
    readings = {}
    text = text.strip() if text.isascii() else text.translate(_SIGNS).strip()
    for mark, form in _FORMS.items():
        if (match := form.fullmatch(text)) and (match[2] or match[4]):
            sign, whole, group, part, exponent = match.groups("")
            if not (group and exponent):  # Nobody groups thousands in front of an exponent.
                readings[mark] = float(f"{sign}{whole.replace(group, '')}.{part}{exponent}")
    return readings
