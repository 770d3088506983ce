"""The settings and units that a table gives in the lines above its header."""

import re
from contextlib import suppress
from math import tau
from typing import Final

from ...base.errors import InputError
from ...base.language import _
from ...base.numerals import parse_number
from ...physics.unit_text import number_and_unit
from .headings import fits
from .scales import KIND_WORDS, units_named
from .table import Table

_NAMES: Final = r"(G|(?i:gravitational constant|softening|dt))\s*(?:[(\[][^)\]]*[)\]])?"
_SETTINGS: Final = (
    re.compile(rf"(?<![\w.]){_NAMES}\s*[=:][\s,;|]*(.*)"),
    re.compile(rf"^\W*{_NAMES}[\s,;|]+(?=[\d\"])(.*)", re.IGNORECASE),
    re.compile(r"^\W*(g)\s*[=:]\s*(.*)"),
)
_FOUR_PI_SQUARED: Final = re.compile(r"4\s*[*×·]?\s*(?:pi|π)\s*(?:\^2|\*\*2|²)(?!\s*[/*])", re.IGNORECASE)
_UNITS: Final = re.compile(r"^\W*units?\W+(.*)", re.IGNORECASE)
_STATED: Final = re.compile(
    rf"\b({'|'.join(KIND_WORDS)})\w*(?: units?)?(?: are| is)?(?: in |\s*[=:]\s*)([^,;()|]+)", re.I
)


def read_preamble(lines: list[str], separator: str, table: Table) -> None:
    for whole in lines:
        line = whole[:1000].strip().rstrip(',;|\t" ')
        found = {each[1]: each[2] for pattern in _SETTINGS for each in _overlapping(pattern, line)}
        for name, value in found.items():
            _take_setting(name.lower() if name.lower() in ("softening", "dt") else "G", value, separator, table)
        if listed := _UNITS.match(line):
            with suppress(InputError):
                table.units |= units_named(re.sub(r'[;|\t"]+', ",", listed[1]).strip(",. "))
        for word, unit in _STATED.findall(line.replace(" and ", ",")):
            if fits(unit := unit.strip('." '), kind := KIND_WORDS[word.lower()]):
                table.units[kind] = unit


def _overlapping(pattern: re.Pattern[str], line: str) -> list[re.Match[str]]:
    found = pattern.search(line)
    return [found, *(_overlapping(pattern, found[2]) if pattern is _SETTINGS[0] else ())] if found else []


def _take_setting(name: str, text: str, separator: str, table: Table) -> None:
    in_quotes = re.match(r'"([^"]*)', text)
    value = in_quotes[1] if in_quotes else re.split(r"[;|\t]|,\s" + "|," * (separator == ","), text)[0]
    mark = "," if separator == ";" and "." not in value else "."
    try:
        if _FOUR_PI_SQUARED.match(value):
            table.settings[name] = tau * tau
            return
        number, rest = number_and_unit(value, name, lambda digits, label: parse_number(digits, label, mark))
        if re.match(r"[*/^×·]|pi|π", rest) or (name != "G" and any(fits(rest, kind) for kind in ("length", "time"))):
            raise InputError(rest)
        table.settings[name] = number
    except InputError:
        message = _("The file gives {setting} as {value}, which is not a plain number, so it is left out.")
        table.notes.append(message.format(setting=name, value=value.strip()[:40]))
