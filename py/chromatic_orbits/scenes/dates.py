"""Between the calendar, which runs on UTC, and the even time of orbits, TDB, as a Julian date."""

import re
from bisect import bisect_right
from datetime import UTC, date, datetime, timedelta
from typing import Final

import numpy as np

from ..base.errors import InputError, quoted
from ..base.language import _
from ..physics.system import System
from ..physics.units import DAY_S

Moment = str | date | datetime

J2000: Final = datetime(2000, 1, 1, 12, tzinfo=UTC)
J2000_JD: Final = 2451545.0
# TDB was this far ahead of UTC as 1972 began, to 2 ms. Each leap second since has added one (IERS Bulletin C).
LEAD_IN_1972_S: Final = 42.184
_JANUARIES: Final = (1973, 1974, 1975, 1976, 1977, 1978, 1979, 1980, 1988, 1990, 1991, 1996, 1999, 2006, 2009, 2017)
_JULYS: Final = (1972, 1981, 1982, 1983, 1985, 1992, 1993, 1994, 1997, 2012, 2015)
LEAP_SECONDS: Final = sorted([*((year, 1) for year in _JANUARIES), *((year, 7) for year in _JULYS)])
# Before 1972 clocks followed the Earth's turning. This is ΔT by year, from the US Naval Observatory.
DELTA_T_S: Final = {1900: -2.7, 1910: 10.4, 1920: 21.2, 1930: 24.0, 1940: 24.3, 1950: 29.1, 1960: 33.2, 1965: 35.7}


def now() -> datetime:
    """To the minute."""
    return datetime.now(UTC).replace(second=0, microsecond=0)


def as_moment(given: Moment) -> datetime:
    """In UTC. A day means its 0:00, and a time with no zone is taken as UTC."""
    try:
        if isinstance(given, str | np.datetime64):
            text = str(given).strip().upper().removesuffix("UTC").strip()
            # A + in an address may arrive as a space.
            moment = datetime.fromisoformat(re.sub(r"(:\d\d) (\d\d:?\d\d)$", r"\1+\2", text))
        else:
            moment = given if isinstance(given, datetime) else datetime(given.year, given.month, given.day)
        return moment.astimezone(UTC) if moment.utcoffset() is not None else moment.replace(tzinfo=UTC)
    except (ValueError, OverflowError, AttributeError):
        raise InputError(
            _("{given} is not a date. Write one as 2027-08-02, or with a time in UTC as 2027-08-02T10:07.").format(
                given=quoted(given)
            )
        ) from None


def written(moment: datetime) -> str:
    """The shortest ISO text for a moment in UTC, to the second."""
    return moment.replace(tzinfo=None).isoformat(timespec="seconds").removesuffix(":00").removesuffix("T00:00")


def julian_date(given: Moment) -> float:
    """In TDB."""
    moment = as_moment(given)
    return J2000_JD + ((moment - J2000).total_seconds() + _lead_s(moment)) / DAY_S


def moment_of(julian: float) -> datetime | None:
    """In UTC, to the millisecond. None outside the years 1 to 9999."""
    try:
        dynamical = J2000 + timedelta(milliseconds=round((julian - J2000_JD) * DAY_S * 1000))
        nearly = dynamical - timedelta(seconds=_lead_s(dynamical))
        return dynamical - timedelta(seconds=round(_lead_s(nearly), 3))
    except (OverflowError, ValueError):
        return None


def date_at(system: System, t: float | None = None) -> datetime | None:
    """The calendar's moment at a system's time, which is its present unless given. None if it has no date."""
    if system.epoch is None or system.units is None:
        return None
    return moment_of(system.epoch + (system.t if t is None else t) * system.units.size("time") / DAY_S)


def time_at(system: System, given: Moment) -> float:
    """The system's `t` at a moment of the calendar."""
    if system.epoch is None or system.units is None:
        raise InputError(_("This scene has no calendar, so give its time as a number."))
    return (julian_date(given) - system.epoch) * DAY_S / system.units.size("time")


def _lead_s(moment: datetime) -> float:
    """How far TDB is ahead of the clock. No leap second after 2016 is known."""
    if moment.year >= 1972:
        return LEAD_IN_1972_S + bisect_right(LEAP_SECONDS, (moment.year, moment.month))
    year = 2000 + (moment - J2000).days / 365.2425
    return float(np.interp(year, [*DELTA_T_S, 1972], [*DELTA_T_S.values(), LEAD_IN_1972_S]))
