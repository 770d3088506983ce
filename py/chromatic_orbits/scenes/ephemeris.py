"""The solar system at any moment from 1900 to 2050: our own engine, run from the nearest of JPL's states."""

import json
from datetime import UTC, datetime
from os.path import dirname, join
from typing import Final

import numpy as np

from ..base.errors import InputError
from ..base.language import N_, _
from ..physics.system import System
from ..physics.units import DAY_S, SOLAR, YEAR_S
from . import dates
from .dates import Moment, as_moment, julian_date, written

FIRST: Final = datetime(1900, 1, 1, tzinfo=UTC)
LAST: Final = datetime(2050, 12, 31, 23, 59, 59, 999999, tzinfo=UTC)
AU_KM: Final = SOLAR.size("length") / 1000
# DE421's GM in km³/s², which from Mars on includes the moons, and the IAU's mean radius in km.
BODIES: Final = {
    N_("Sun"): (132_712_440_040.944, 695_700.0),
    N_("Mercury"): (22_032.09, 2439.4),
    N_("Venus"): (324_858.592, 6051.8),
    N_("Earth"): (398_600.436233, 6371.0),
    N_("Moon"): (4902.800076, 1737.4),
    N_("Mars"): (42_828.375214, 3389.5),
    N_("Jupiter"): (126_712_764.8, 69_911.0),
    N_("Saturn"): (37_940_585.2, 58_232.0),
    N_("Uranus"): (5_794_548.6, 25_362.0),
    N_("Neptune"): (6_836_535.0, 24_622.0),
    N_("Pluto"): (977.0, 1188.3),
}

with open(join(dirname(__file__), "ephemeris.json"), encoding="utf-8") as _file:  # noqa: PTH118, PTH120, PTH123
    _STATES: Final = {float(day): rows for day, rows in json.load(_file)["states by Julian date (TDB)"].items()}


def solar_system(date: Moment) -> System:
    """The Sun, the planets, the Moon and Pluto, with t = 0 at a moment: "2027-08-02", "2027-08-02T10:07" or a datetime.

    A time with no zone is UTC. Units are AU, years and Suns, from the barycentre, in the ecliptic frame of J2000.
    """
    julian = julian_date(covered(date))
    nearest = min(_STATES, key=lambda day: abs(day - julian))
    motion = np.array(_STATES[nearest]).T / AU_KM
    motion[3:] *= YEAR_S
    (x, y, z, vx, vy, vz), (gm, radius_km) = motion, np.array(list(BODIES.values())).T
    system = System(dimensions=3, units=SOLAR)
    system.add(gm / gm[0], x, y, vx, vy, radius_km / AU_KM, list(BODIES), z=z, vz=vz)
    system.run_until((julian - nearest) * DAY_S / YEAR_S)
    system.t, system.epoch = 0.0, julian
    return system


def today() -> datetime:
    """The present moment, or the nearest at which the sky is known."""
    return min(max(dates.now(), FIRST), LAST)


def covered(date: Moment) -> datetime:
    """The moment in UTC, if the sky is known then."""
    moment = as_moment(date)
    if not FIRST <= moment <= LAST:
        raise InputError(
            _("The sky is known here from {first} to the end of {last}, and {date} is outside that.").format(
                first=FIRST.year, last=LAST.year, date=written(moment)
            )
        )
    return moment
