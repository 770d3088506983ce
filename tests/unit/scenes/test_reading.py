"""Tables and JSON as people bring them. Most hold the Sun and the Earth, whose year is the check."""

import json

import numpy as np
import pytest

from chromatic_orbits import InputError, System, load, trajectory
from chromatic_orbits.physics.units import SOLAR
from chromatic_orbits.scenes.files import from_dict
from chromatic_orbits.scenes.reading import Choices, FileNote, read_files, reported
from chromatic_orbits.scenes.tables import energy_csv, trajectory_csv

IN_SI = "Sun,1.989e30,0,0,0,0\nEarth,5.972e24,1.496e11,0,0,29780\n"
IN_AU = "Sun,1,0,0,0,0\nEarth,3e-6,1,0,0,6.283\n"
NATURAL = "Sun,1,0,0,0,0\nEarth,3e-6,1,0,0,1\n"
HEADER = "name,m,x,y,vx,vy\n"


def read(content, **choices):
    text = content if isinstance(content, str | bytes) else json.dumps(content)
    return read_files([("", text if isinstance(text, bytes) else text.encode())], Choices(**choices))


def years(system):
    return system.elements("Earth").period * system.units.size("time") / 31_557_600


def said(reading):
    return " ".join(reading.notes)


@pytest.mark.parametrize(
    "content",
    [
        "Name,Mass (kg),x (m),y (m),vx (m/s),vy (m/s)\n" + IN_SI,
        "name,mass_kg,x_m,y_m,vx_m_s,vy_mps\n" + IN_SI,
        "name,mass / kg,X position [m],Y position [m],vx in m s-1,vy\n" + IN_SI,
        HEADER + ",kg,m,m,m/s,m/s\n" + IN_SI,
        HEADER + "# [-],[kg],[m],[m],[m/s],[m/s]\n" + IN_SI,
        "# Units: AU, years, solar masses\n" + HEADER + IN_AU,
        "Positions in m, velocities in m/s and masses in kg.\n" + HEADER + IN_SI,
        "Name,Mass (10^24 kg),Radius (km),x (AU),y (km),vx (km/s),vy (km/s)\n"
        "Sun,1989000,695700,0,0,0,0\nEarth,5.972,6371,0.6,1.1968e8,-23.824,17.868",
        HEADER + "Sun,1 Msun,0,0,0,0\nEarth,5.97 x 10^24 kg,1 AU,0,0,29.78 km/s",
        "name,GM (km^3/s^2),x (km),y (km),vx (km/s),vy (km/s)\nSun,1.327D+11,0,0,0,0\nEarth,398600,1.496e8,0,0,29.78",
        "name mass (kg) x (m) y (m) vx (m/s) vy (m/s)\n"
        "The Sun 1.989e30 0 0 0 0 # ours\nEarth 5.972e24 1.496e11 0 0 29780",
        "| name | m (Suns) | x (AU) | y | vx (AU/yr) | vy |\n|--|--|--|--|--|--|\n"
        "|Sun|1|0|0|0|0|\n|Earth|0|1|0|0|6.283|",
        "2\n2e11\n0 0 0 0 1.989e30 sun.gif\n\n1.496e11 0 0 29780 5.972e24 earth.gif\n\nThis has 2 bodies in it.\n",
        "Body;Mass (10^24 kg);Distance (10^6 km);Orbital speed (km/s)\nSun;1989000;0;0\nEarth;5,97;149,6;29,78",
        "Planet,Distance from the Sun (AU)\nEarth,1",
        "name,distance,speed\nEarth,1,29.78",
        "Planet;a (AU);e;i;Omega;omega;M;m (kg)\nEarth;1,0;0,0167;7;348;114;358;6e24",
        {
            "units": {"length": "AU", "velocity": "km/s", "mass": "Msun"},
            "star": {"mass": 1, "position": [0, 0, 0], "velocity": [0, 0, 0]},
            "planets": [{"name": "Earth", "mass": 3e-6, "position": [0.6, 0, 0.8], "velocity": [0, 29.78, 0]}],
        },
        {
            "names": ["Sun", "Earth"],
            "mass_kg": [2e30, 0],
            "pos_m": [[0, 0], [1.5e11, 0]],
            "vel (m/s)": [[0, 0], [0, 29820]],
        },
        {
            "Sun": {"m": {"value": 1, "unit": "Msun"}, "r_au": {"x": 0, "y": 0}, "v_km_s": {"x": 0, "y": 0}},
            "Earth": {"m": {"value": 0, "unit": "Msun"}, "r_au": {"x": 1, "y": 0}, "v_km_s": {"x": 0, "y": 29.78}},
        },
    ],
    ids=lambda content: str(content)[:40],
)
def test_the_earth_takes_a_year(content):
    reading = read(content)
    assert (len(reading.system), reading.doubt) == (2, "")
    assert years(reading.system) == pytest.approx(1, abs=0.005)
    assert reading.system.elements("Earth").e < 0.02


def test_numbers_in_matching_units_are_kept_to_the_bit():
    system = read("name,m (kg),x (km),y (km),vx (km/s),vy (km/s)\nA,0.1,0.7,0,0,0.3").system
    assert (system.units, system["A"].m, system["A"].x, system["A"].vy) == (("km", "s", "kg"), 0.1, 0.7, 0.3)


@pytest.mark.parametrize(
    "above", ["G,39.478", "# G = 39.478 AU^3/Msun/yr^2", "My sky (G: 39.478)", "dt=0.1, G=4*pi^2", "g = 3.9478 x 10^1"]
)
def test_g_above_the_header(above):
    assert read(f"{above}\n{HEADER}{IN_AU}").system.elements("Earth").period == pytest.approx(1, abs=1e-3)


def test_g_in_json_under_another_spelling():
    body = {"m": 1, "x": 0, "y": 0, "vx": 0, "vy": 0}
    assert read({"g": 39.478, "bodies": [body]}).system.G == 39.478
    assert read({"constants": {"G": 2}, "bodies": [{"mass": 1, "pos": [0, 0], "vel": [0, 0]}]}).system.G == 2


@pytest.mark.parametrize(
    ("rows", "units"),
    [
        (IN_SI, "m,m/s,kg"),
        (IN_AU, "AU,AU/yr,Msun"),
        ("Sun,2e30,0,0,0,0\nEarth,6e24,1,0,0,0.01725", "AU,AU/day,kg"),
        ("Sun,1,0,0,0,0\nEarth,0,1,0,0,29.78", "AU,km/s,Msun"),
    ],
)
def test_missing_units_are_asked_for(rows, units):
    reading = read(HEADER + rows)
    with pytest.raises(InputError, match=f"--units {units},"):
        reported(reading, command_line=True)
    with pytest.warns(FileNote, match=f'units="{units}"'):
        assert reported(reading).G == 1
    assert years(read(HEADER + rows, units=units).system) == pytest.approx(1, abs=0.005)
    assert not read(HEADER + rows, G=1).doubt


@pytest.mark.parametrize("rows", [NATURAL, "A,3,1,3,0,0\nB,4,-2,-1,0,0", "A,1,-3,0,2,0\nB,1,3,0,-2,0"])
def test_a_table_for_g_of_1_opens_without_a_word(rows):
    reading = read(HEADER + rows)
    assert (reading.system.G, reading.system.units, reading.doubt, reading.notes) == (1, None, "", [])


def test_a_radius_with_no_unit_that_swallows_the_planets_is_doubted():
    assert "inside" in read("m (Suns),radius,x (AU),y,vx (AU/yr),vy\n1,695700,0,0,0,0\n0,6371,1,0,0,6.28").doubt


def test_r_is_a_radius_unless_it_is_a_distance_or_red():
    assert read("m,r,x,y,vx,vy\n1,0.5,-3,0,0,0").system.radius[0] == 0.5
    assert read("m,r,x,y,vx,vy\n1,5,-3,4,0,0").system.radius[0] == 0
    assert read("m,x,y,vx,vy,r,g,b\n1,-3,4,0,0,255,0,0").system.radius[0] == 0
    assert read("m,r,radius,x,y,vx,vy\n1,7,2,-3,4,0,0").system.radius[0] == 2


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (HEADER + NATURAL + '#Intruder,0.5,1.5,0,0,0.3\n# a stray " quote', "comments are left out: 4."),
        (HEADER + NATURAL + "Source: our class", "at the end are left out: 4."),
        ("spin," + HEADER + "1,Sun,1,0,0,0,0\n2,Earth,0,1,0,0,1", "columns are left out: spin."),
        ("name,m,x (cubits),y,vx,vy\n" + NATURAL, "not known here: x (cubits)"),
        ("G = k^2\n" + HEADER + NATURAL, "gives G as k^2"),
        ("name,m,x,y,z,vx,vy\nSun,1,0,0,0,0,0\nEarth,0,0.6,0,0.8,0,1", "no vz"),
        ("name,m,x,y,vx,vy,date\nSun,1,0,0,0,0,2001\nEarth,0,1,0,0,1,2002", "different times"),
    ],
)
def test_what_is_left_out_or_assumed_is_said(text, words):
    reading = read(text)
    assert [body.name for body in reading.system] == ["Sun", "Earth"]
    assert words in said(reading)


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "utf-8", "utf-8-sig"])
def test_windows_text(encoding):
    assert read("Planet;m;x;y;vx;vy\nVénus €;1;0;0;0;0".encode(encoding)).system.names == {0: "Vénus €"}


def test_a_numbered_name_is_not_a_comment():
    assert read(HEADER + "#1,1,0,0,0,0").system.names == {0: "#1"}


def test_one_moment_of_several():
    text = "date,name,m,x,y,vx,vy\n" + "".join(
        f"2027-08-0{day},{name},1,{day},{y},0,0\n" for name, y in ("A0", "B1") for day in "123"
    )
    first = read(text)
    assert (first.system.x.tolist(), first.system.epoch) == ([1, 1], pytest.approx(2461618.5, abs=1e-3))
    assert "3 moments" in said(first)
    assert [read(text, moment=moment).system.x[0] for moment in ("2027-08-02", "last")] == [2, 3]
    with pytest.raises(InputError, match="no moment '1999'"):
        read(text, moment="1999")


def test_columns_can_be_given():
    with pytest.raises(InputError, match="--columns"):
        read("0 0 0 0 1\n1 0 0 1 0.001")
    assert read("0 0 0 0 1\n1 0 0 1 0.001", columns="x,y,vx,vy,m").system.m.tolist() == [1, 0.001]
    assert read("Gewicht,x,y,vx,vy,r\n2,0,0,0,0,1", columns={"gewicht": "m", "r": ""}).system.body(0).m == 2


def test_elements_come_back_as_they_were_given():
    text = "name,parent,m,a,e,i,node,long. peri.,L\nMoon,Earth,0,0.00257,0.05,5,0,0,0\nEarth,,3e-6,1,0.2,30,40,100,170"
    reading = read(text)
    orbit = reading.system.elements("Earth", "Sun")
    assert (orbit.inclination_deg, orbit.node_deg, orbit.periapsis_deg, orbit.mean_anomaly_deg) == pytest.approx(
        (30, 40, 60, 70)
    )
    assert reading.system.elements("Moon", "Earth").a == pytest.approx(0.00257)
    assert "about the Sun" in said(reading)


def test_planets_of_hundreds_of_suns_are_doubted():
    assert read("name,mass,a,e\nEarth,1,1,0\nJupiter,317.8,5.2,0.05").likely_units == ("AU", "AU/yr", "Mearth")


def test_a_universe_that_is_cut_short_is_refused():
    with pytest.raises(InputError, match="3 bodies, but only 1"):
        read("3\n2e11\n0 0 0 0 1.989e30 sun.gif\n")


def test_tables_with_one_header_open_together(tmp_path):
    paths = [tmp_path / "a.csv", tmp_path / "b.csv"]
    for path, row in zip(paths, NATURAL.splitlines(), strict=True):
        path.write_text(HEADER + row)
    assert load(paths).names == {0: "Sun", 1: "Earth"}
    paths[1].write_text(HEADER + "Earth,heavy,1,0,0,1")
    with pytest.raises(InputError, match=r"b\.csv: Row 2, column B"):
        load(paths)


def sky():
    system = System(units=SOLAR, dimensions=3)
    system.add_orbit(system.add(name="Sun"), a=1, inclination_deg=20, m=3e-6, name="Earth")
    return system


def test_an_exported_table_reads_back():
    system = sky()
    run = trajectory(system, 0.5, 3)
    again = read(trajectory_csv(run), moment="last").system
    assert (again.units, again.G, again.t, list(again)) == (SOLAR, system.G, 0.5, list(system))
    assert energy_csv(run).decode("utf-8-sig").startswith("t (yr),kinetic (Msun AU^2/yr^2),")


def test_save_pairs_with_load(tmp_path):
    sky().save(tmp_path / "a.json")
    assert load(tmp_path / "a.json").digest() == sky().digest()
    assert load(tmp_path / "a.json", units="km,s,kg")["Earth"].x == 149_597_870.7
    with pytest.raises(InputError, match="Cannot write"):
        sky().save(tmp_path / "nowhere" / "a.json")
    assert [path.name for path in tmp_path.iterdir()] == ["a.json"]


def test_a_trajectory_goes_into_pandas():
    run = trajectory(sky(), 0.5, 3)
    frame = run.to_pandas()
    np.testing.assert_array_equal(frame[frame.name == "Earth"].z, run.z[:, 1])
    assert (len(frame), frame.attrs["units"]["vx"]) == (6, "AU/yr")


@pytest.mark.parametrize("dates", [("2/1/2025", "13/1/2025"), ("1/2/2025", "1/13/2025"), ("2 Jan 2025", "3 Jan 2025")])
def test_dates_as_spreadsheets_write_them(dates):
    text = "date,name,m,x,y,vx,vy\n" + "".join(f"{date},Sun,1,0,0,0,0\n" for date in dates)
    assert read(text).system.epoch == pytest.approx(2460677.5, abs=1e-3)


def test_a_date_that_reads_two_ways_is_not_guessed():
    reading = read("date,name,m,x,y,vx,vy\n1/2/2025,Sun,1,0,0,0,0")
    assert (reading.system.epoch, "not a date" in said(reading)) == (None, True)


def test_an_exponent_does_not_settle_the_decimal_mark():
    assert read("m;x;y;vx;vy\n1.5e3;695.700;0,5;0;0").system.x[0] == 695_700


def test_a_gap_in_an_orbit_is_not_passed_over():
    with pytest.raises(InputError, match="has no a"):
        read("name,a,e\nRock,,0.1\nComet,3,0.7")
    assert "taken as 0 in these columns: e." in said(read("name,m,a,e\nSun,1,,\nRock,0,2,\nComet,0,3,0.7"))


def test_a_version_1_file_may_hold_anything_under_units_and_epoch():
    scene = {"G": 2, "units": "whatever suits", "epoch": "long ago", "bodies": []}
    assert from_dict(scene).options == read(scene).system.options == System(G=2).options
    assert "whatever suits" in said(read(scene))


def test_a_worksheets_speed_is_kept_and_its_units_doubted_if_they_do_not_fit():
    system = read("name,m (kg),distance (km),speed (km/s)\nEarth,5.97e24,,\nShot,0,7000,9").system
    assert (system["Shot"].vy, system.elements("Shot").nearest) == pytest.approx((9, 7000))
    assert read("planet,distance,speed (km/s)\nEarth,149.6,29.78").doubt


@pytest.mark.parametrize("text", ["a,b\n1,2", "time,distance\n0,1\n1,2"])
def test_other_data_is_not_taken_for_orbits(text):
    with pytest.raises(InputError, match="header"):
        read(text)
