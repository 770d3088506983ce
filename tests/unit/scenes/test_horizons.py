"""Tables in the layouts of JPL Horizons, written here from our own ephemeris."""

import json
from functools import cache

import numpy as np
import pytest

from chromatic_orbits import InputError
from chromatic_orbits.scenes.ephemeris import solar_system
from chromatic_orbits.scenes.reading import Choices, read_files

AU_KM = 149_597_870.7
DAYS = {2460000.5: "2023-Feb-25", 2460001.5: "2023-Feb-26"}
AXES = ("X", "Y", "Z", "VX", "VY", "VZ")
BARYCENTRE = "Solar System Barycenter"


@cache
def sky(day):
    return solar_system(f"2023-02-{int(DAYS[day][-2:]) - 1}T23:58:50.816")  # Midnight in TDB.


def motion(system, name):
    if name == BARYCENTRE:
        return np.zeros(6)
    return np.array([getattr(system[name], axis.lower()) for axis in AXES])


def table(name, centre="Sun", layout="labels", units="AU-D", frame="Ecliptic of J2000.0", days=DAYS, above=""):
    lines = []
    for day in days:
        state = motion(sky(day), name.removesuffix(" Barycenter")) - motion(sky(day), centre)
        state *= np.repeat([1, 1 / 365.25] if units == "AU-D" else [AU_KM, AU_KM / 31_557_600], 3)
        if frame == "ICRF":
            turned = (state[1::3] + 1j * state[2::3]) * np.exp(1j * np.radians(23.4392911))
            state[1::3], state[2::3] = turned.real, turned.imag
        cells, date = [f"{value: .15E}" for value in state], f"A.D. {DAYS[day]} 00:00:00.0000"
        if layout == "csv":
            lines.append(f"{day:.9f}, {date}, 69.185, {', '.join(cells)},")
        else:
            cells = [f"{axis:2}={cell}" if layout == "labels" else cell for axis, cell in zip(AXES, cells, strict=True)]
            lines += [f"{day:.9f} = {date} TDB ", " " + " ".join(cells[:3]), " " + " ".join(cells[3:])]
    columns = (
        "JDTDB, Calendar Date (TDB), delta-T, X, Y, Z, VX, VY, VZ," if layout == "csv" else "JDTDB\n X Y Z\n VX VY VZ"
    )
    header = (
        f"Target body name: {name} (9)  {{source: ours}}\nCenter body name: {centre} (1)\nCenter-site name: BODY CENTER"
    )
    return "\n".join(
        [
            above,
            header,
            f"Output units    : {units}",
            f"Reference frame : {frame}",
            columns,
            "***",
            "$$SOE",
            *lines,
            "$$EOE",
            "",
        ]
    )


def read(*texts, **choices):
    return read_files(
        [("horizons_results.txt", text.encode()) for text in texts], Choices(units="AU,yr,Msun", **choices)
    )


def assert_as_in_the_sky(system, name, centre, day=2460000.5):
    truth = motion(sky(day), name) - motion(sky(day), centre)
    np.testing.assert_allclose(motion(system, name) - motion(system, centre), truth, atol=1e-7)
    assert (system.epoch, system[name].m) == (day, pytest.approx(sky(day)[name].m, rel=1e-6))


@pytest.mark.parametrize("layout", ["labels", "bare", "csv"])
@pytest.mark.parametrize("units", ["AU-D", "KM-S"])
def test_one_table_in_each_layout(layout, units):
    reading = read(table("Mars", layout=layout, units=units).replace("\n", "\r\n"))
    assert_as_in_the_sky(reading.system, "Mars", "Sun")
    assert reading.moments == ["2023-02-25 00:00", "2023-02-26 00:00"]


def test_tables_of_different_centres_frames_and_units_join():
    texts = table("Moon", "Earth", "csv", "KM-S", "ICRF"), table("Earth")
    for reading in read(*texts, moment="2023-02-26"), read("".join(texts), moment=2460001.5):
        assert [body.name for body in reading.system] == ["Sun", "Moon", "Earth"]
        assert_as_in_the_sky(reading.system, "Moon", "Sun", 2460001.5)


def test_from_the_barycentre_the_sun_is_put_where_it_was():
    system = read(json.dumps({"result": table("Venus", BARYCENTRE)})).system
    assert_as_in_the_sky(system, "Venus", "Sun")


def test_a_mass_comes_from_the_header_or_is_said_to_be_missing():
    text = table("Mars", above=" GM 1-sigma (km^3/s^2) = 9\n GM (km^3/s^2)  = 1327.1244").replace("Mars", "1 Rock")
    assert read(text).system["1 Rock"].m == pytest.approx(1e-8)
    assert "No mass is known for 1 Rock" in " ".join(read(text.replace("GM", "H")).notes)


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: [table("Mars", days=[2460000.5]), table("Venus", days=[2460001.5])], "share no moment"),
        (lambda: [table("Mars"), table("Venus", BARYCENTRE)], "different centres"),
        (lambda: [table("Mars"), table("Mars Barycenter")], "includes 'Mars'"),
        (lambda: [table("Mars").replace("BODY CENTER", "Greenwich")], "seen from"),
        (lambda: [table("Mars", layout="bare").replace("VX VY VZ", "LT RG RR")], "lacks a position or a velocity"),
        (lambda: [table("Mars", layout="csv").replace("VX, VY", "LT, RG")], "lacks a position or a velocity"),
        (lambda: ["$$SOE\n 2019-Jan-14 00:00  2.05E+08  15.07\n$$EOE"], "Vector Table"),
        (lambda: [table("Mars"), "m,x,y,vx,vy\n1,0,0,0,0"], "all are from Horizons"),
    ],
)
def test_what_cannot_make_one_sky_is_refused(make, words):
    with pytest.raises(InputError, match=words):
        read(*make())
