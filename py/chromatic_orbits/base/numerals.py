"""Numbers as people type them and spreadsheets save them."""

import re
from collections.abc import Iterable
from math import isfinite
from typing import Final

from . import language
from .errors import InputError, quoted
from .language import _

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
    return _read(text, label, decimal_mark or ".", certain=bool(decimal_mark))


def typed_number(text: str, label: str) -> float:
    """From a field of the page. Either decimal mark will do, and the reader's own always is one."""
    return _read(text, label, language.decimal_mark(), certain=False)


def _read(text: str, label: str, mark: str, certain: bool) -> float:
    readings = _readings(text)
    if not readings:
        if not text.strip():
            raise InputError(_("{label} is blank; give a number, such as 2.5 or 3e-4.").format(label=label))
        message = _("{label} is {found}; give a number, such as 2.5 or 3e-4.")
        raise InputError(message.format(label=label, found=quoted(text.strip())))
    if len(set(readings.values())) > 1 and not certain and mark not in text:
        whole, part = max(readings.values(), key=abs), min(readings.values(), key=abs)
        message = _("{label} is {found}, which reads two ways. Write {whole:g} or {part:g}.")
        raise InputError(message.format(label=label, found=quoted(text.strip()), whole=whole, part=part))
    value = readings.get(mark, next(iter(readings.values())))
    if not isfinite(value):
        message = _("{label} is {found}, which is too large a number.")
        raise InputError(message.format(label=label, found=quoted(text.strip())))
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
