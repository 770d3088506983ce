"""Dates, and the sky at each, against JPL's DE421."""

import json
from datetime import UTC, date, datetime, timedelta, timezone

import numpy as np
import pytest
from astropy.time import Time

import de421
from chromatic_orbits import InputError, System
from chromatic_orbits.scenes.dates import LEAP_SECONDS, date_at, julian_date, moment_of, time_at, written
from chromatic_orbits.scenes.ephemeris import solar_system

# The first and last moments, every point furthest from a stored state, and some others.
MOMENTS = ["1900-01-01", "2050-12-31T23:59:59", "1969-07-20T20:17", "2027-08-02", "2000-01-01T11:58:55.816"]
MOMENTS += [f"{year}-07-02" for year in range(1902, 2050, 5)]


def places(system):
    return dict(zip(system.names.values(), np.transpose([system.x, system.y, system.z]), strict=True))


@pytest.mark.parametrize("moment", MOMENTS)
def test_the_planets_are_within_10_arcseconds_of_jpl_and_the_moon_within_45(moment):
    sky, julian = places(solar_system(moment)), julian_date(moment)
    from_earth, from_sun = (de421.errors_arcsec(sky, julian, seen_from) for seen_from in ("Earth", "Sun"))
    assert from_earth.pop("Moon") < 45
    assert len(from_sun) == 10 and max(*from_earth.values(), *from_sun.values()) < 10


def test_the_stored_states_are_jpls():
    assert json.loads(de421.TABLE.read_text(encoding="utf-8")) == de421.table()


def test_the_sky_runs_on_to_another_date():
    sky = solar_system("2027-08-02")
    assert (sky.t, sky.units, date_at(sky)) == (0, ("AU", "yr", "Msun"), datetime(2027, 8, 2, tzinfo=UTC))
    sky.run_until(time_at(sky, "2028-01-26T15:08"))
    assert written(date_at(sky)) == "2028-01-26T15:08"
    assert max(de421.errors_arcsec(places(sky), julian_date("2028-01-26T15:08"), "Earth").values()) < 60


def test_masses_and_radii_are_real():
    sky = solar_system("2027-08-02")
    sky.convert(("km", "s", "kg"))
    earth, moon = sky.body("Earth"), sky.body("Moon")
    assert (earth.m, earth.radius, moon.m, moon.radius) == pytest.approx((5.972e24, 6371, 7.346e22, 1737.4), rel=1e-4)


def test_terrestrial_time_agrees_with_astropy_on_both_sides_of_every_leap_second():
    leaps = [datetime(year, month, 1) for year, month in LEAP_SECONDS]
    moments = [*leaps, *(leap - timedelta(seconds=2) for leap in leaps), datetime(1972, 1, 1), datetime(2024, 4, 8)]
    assert [julian_date(moment) for moment in moments] == pytest.approx(Time(moments).tt.jd, abs=1e-3 / 86400, rel=0)
    assert [moment_of(julian_date(moment)).replace(tzinfo=None) for moment in moments] == moments


@pytest.mark.parametrize(
    "same",
    [
        date(2027, 8, 2),
        datetime(2027, 8, 2),
        datetime(2027, 8, 1, 19, tzinfo=timezone(timedelta(hours=-5))),
        np.datetime64("2027-08-02"),
        " 2027-08-02 00:00 UTC",
        "2027-08-02t00:00z",
        "2027-08-02T05:30+05:30",
        "2027-08-02T02:00 02:00",
    ],
)
def test_a_moment_can_be_written_in_many_ways(same):
    assert julian_date(same) == pytest.approx(2461619.5 + 69.184 / 86400, abs=1e-9, rel=0)


@pytest.mark.parametrize("wrong", ["", "today", "02/08/2027", "2027-02-30", "2027-08-02T25:00", 2027, 2461619.5, None])
def test_what_is_not_a_date_is_refused(wrong):
    with pytest.raises(InputError, match="is not a date"):
        solar_system(wrong)


@pytest.mark.parametrize("outside", ["1899-12-31T23:59:59", "2051-01-01", "1900-01-01T00:30+01:00", date(1, 1, 1)])
def test_a_date_outside_the_range_is_refused(outside):
    with pytest.raises(InputError, match="from 1900 to the end of 2050"):
        solar_system(outside)


def test_a_system_with_no_epoch_or_too_far_from_it_has_no_date():
    assert date_at(System()) is None and date_at(solar_system("2000-01-01"), 1e30) is None
    with pytest.raises(InputError, match="no calendar"):
        time_at(System(), "2027-08-02")
