"""The text of JPL Horizons' vector tables, plain or CSV."""

import re
from collections.abc import Iterator
from datetime import datetime, timedelta
from typing import Final, NamedTuple

import numpy as np

from ...base.errors import InputError, quoted
from ...base.language import _
from ...base.numerals import parse_number
from ...kernels.types import Floats
from ...physics.units import Units
from ..dates import J2000, J2000_JD, julian_date
from ..ephemeris import BODIES
from .moments import MONTHS

START: Final = "$$SOE"
ECLIPTIC: Final = "ecliptic"
EQUATOR: Final = "equator"
LONGEST_HEADER: Final = 50_000  # Characters.
AXES: Final = ("X", "Y", "Z", "VX", "VY", "VZ")
UNITS: Final = {"AU-D": Units("AU", "day", "Msun"), "KM-S": Units("km", "s", "kg"), "KM-D": Units("km", "day", "kg")}

_NUMBER: Final = r"[-+]?\d+(?:\.\d*)?(?:[eE][-+]?\d+)?"
_RECORD: Final = re.compile(
    rf"^[ \t]*(?:(\d{{6,7}}(?:[.,]\d+)?)(?=\s*[=,;]|\t|[ \t]*$)|"
    rf"A\.D\. (\d{{4}})-({'|'.join(MONTHS)})-(\d\d) (\d\d):(\d\d):([\d.]+))",
    re.MULTILINE,
)
_TIDY: Final = str.maketrans("\r\xa0（）", "\n ()", '"')
_GM: Final = re.compile(rf"\bGM(?:[ ,(]+km\^?3[ /]s\^?-?2\)?)? *= *({_NUMBER})")


class Vectors(NamedTuple):
    """One body's table."""

    target: str
    centre: str  # Empty if the header is missing, as are the next three.
    frame: str
    units: Units | None
    gm: float | None  # In km³/s².
    columns: list[str]  # The headings of a CSV table.
    separator: str
    records: dict[float, str]  # By Julian date in TDB.

    def state(self, day: float) -> Floats:
        record = self.records[day]
        if self.columns:
            cells = dict(zip(self.columns, record.split(self.separator), strict=False))
        else:
            below = record.partition("\n")[2]
            cells = dict(re.findall(r"(\w+) *= *(\S+)", below)) or dict(zip(AXES, below.split(), strict=False))
        if not all(cells.get(axis, "").strip() for axis in AXES):
            raise _no_vectors(self.target)
        return np.array(
            [
                parse_number(cells[axis], f"{self.target}, {axis}", "," if self.separator == ";" else ".")
                for axis in AXES
            ]
        )


def vectors_in(text: str) -> Iterator[Vectors]:
    """Of each table in the text."""
    header, *parts = text.replace("\r\n", "\n").translate(_TIDY).split(START)
    for part in parts:
        records, ended, after = part.partition("$$EOE")
        if not ended and len(parts) > 1 and part is not parts[-1]:
            raise InputError(_("A Horizons table has no $$EOE line to end it. Save the whole of it again."))
        yield _vectors(header[-LONGEST_HEADER:], records if ended else records.rpartition("\n")[0])
        header = after


def _vectors(header: str, records: str) -> Vectors:
    def line(label: str) -> str:
        found = re.findall(rf"{label} *: *([^\n{{]*)", header, re.IGNORECASE)
        return str(found[-1]).strip(" ,;\t") if found else ""

    target, site = _name(line("Target body name")), line("Center-site name")
    if site and not re.match("BODY CENTER|GEOCENTRIC", site, re.IGNORECASE):
        message = _("The Horizons table of {name} is seen from {site}. Ask for one from a body's centre, such as @sun.")
        raise InputError(message.format(name=quoted(target), site=quoted(site)))
    headed = re.search(r"^.*\bX *([,;\t]) *Y *\1 *Z *\1.*$", header[-2000:], re.MULTILINE)
    separator = headed[1] if headed else ","
    columns = [cell.strip() for cell in headed[0].split(separator)] if headed else []
    starts = list(_RECORD.finditer(records))
    if not starts or (not columns and _other_quantities(header)):
        raise _no_vectors(target)
    ends = [start.start() for start in starts[1:]] + [len(records)]
    if not columns and records[starts[0].start() : ends[0]].count(",") >= 7:
        columns = ["JDTDB", "Date", *AXES]
    universal = bool(re.search(r"JDUT|Calendar Date \(UT", header))
    by_day = {_day(start, universal): records[start.start() : end] for start, end in zip(starts, ends, strict=True)}
    units, gm = UNITS.get(line("Output units")[:4].upper()), _GM.search(header)
    frame = _frame(line("Reference frame"), line("Coordinate syste?m"))
    return Vectors(
        target, _name(line("Center body name")), frame, units, gm and float(gm[1]), columns, separator, by_day
    )


def _other_quantities(header: str) -> bool:
    """Whether the header lists the columns, and they do not begin with a position and a velocity."""
    return bool(re.search("JDTDB|JDUT|Date_", header)) and not re.search(r"\s+".join(AXES), header)


def _no_vectors(target: str) -> InputError:
    return InputError(
        _(
            "The Horizons table of {name} lacks a position or a velocity. "
            "Ask Horizons for a Vector Table with the state vector, and save all of it."
        ).format(name=quoted(target))
    )


def _name(text: str) -> str:
    """Without the numbers and designations in brackets, unless there is nothing else."""
    name = text.partition("(")[0].strip() or text.partition(")")[0].strip("( ")
    return name.title() if name.title() in BODIES or name.lower().endswith("barycenter") else name


def _frame(frame: str, plane: str) -> str:
    both = f"{frame} {plane}".strip()
    if re.search("1950|FK4|of date|body", both, re.IGNORECASE):
        return both
    return ECLIPTIC if "ecliptic" in both.lower() else EQUATOR if both else ""


def _day(start: re.Match[str], universal: bool) -> float:
    try:
        if start[1]:
            day = float(start[1].replace(",", "."))
        else:
            year, month, date, hour, minute, second = start.groups()[1:]
            moment = datetime(
                int(year), MONTHS.index(month) + 1, int(date), int(hour), int(minute), tzinfo=J2000.tzinfo
            )
            day = J2000_JD + ((moment - J2000).total_seconds() + float(second)) / 86_400
        return round(julian_date(J2000 + timedelta(days=day - J2000_JD)) if universal else day, 9)
    except (ValueError, OverflowError):
        raise InputError(
            _("The Horizons table has a date that cannot be read: {date}.").format(date=start[0])
        ) from None
