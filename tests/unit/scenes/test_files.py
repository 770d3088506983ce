import csv
import io
import json
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import chromatic_orbits
from chromatic_orbits import SCENES, InputError, System, trajectory
from chromatic_orbits.base.numerals import parse_number
from chromatic_orbits.hosts.cli import main
from chromatic_orbits.scenes.files import read_scene, write_scene
from chromatic_orbits.scenes.tables import energy_csv, trajectory_csv
from specimens import ORBITS, crowd, expected_motion, motion, orbit, planets, system_of

pytestmark = pytest.mark.filterwarnings("ignore::chromatic_orbits.scenes.reading.FileNote")

PLAIN = "name,m,x,y,vx,vy\nSun,1234.5,0,0,0,0\nÉos,2.5,-1.125,0,0,3e-2\n"
BODY = {"m": 1, "x": 0, "y": 0, "vx": 0, "vy": 0}


@pytest.mark.parametrize(
    "text, value",
    {
        "2,5": 2.5,
        " 2.5 ": 2.5,
        "2.5e0": 2.5,
        "−,5E1": -5,
        "1.234": 1.234,
        "0,125": 0.125,
        "1.234,5": 1234.5,
        "1,234,567": 1234567,
        "1\u202f234,5": 1234.5,
        "1,234e3": 1234,
    }.items(),
)
def test_typed_numbers(text, value):
    assert parse_number(text, "Mass") == value


@pytest.mark.parametrize(
    "text", ["", " ", "1e999", "2,5,1", "1,234", "nan", "inf", "1_0", "2 5", ".", "-", "e5", "5 kg", "0x10"]
)
def test_what_is_not_one_number_is_refused_by_field(text):
    with pytest.raises(InputError, match=r"^Mass is "):
        parse_number(text, "Mass")


@pytest.mark.parametrize(
    "text",
    [
        PLAIN,
        "\ufeffMy planets;;;;;\r\n;;;;;\r\nName;Mass (kg);X;Y;V_x;VY\r\n"
        "Sun;1.234,5;0;0;0;0\r\n;;;;;\r\nÉos;2,5;-1,125;0;0;3E-02\r\n",
        'vy, vx, y, x, notes, m, name\n0, 0, 0, 0, "hot, big", "1,234.5", Sun\n.03, 0, 0, −1.125, , 2.5, Éos',
        "name\tm\tx\ty\tvx\tvy\tz\rSun\t1234,5\t0\t0\t0\t0\t0\rÉos\t2,5\t-1,125\t0\t0\t0,03\t0\r",
    ],
)
def test_a_spreadsheets_export_just_works(text):
    system = read_scene(text.encode())
    assert (system.names, system.m.tolist()) == ({0: "Sun", 1: "Éos"}, [1234.5, 2.5])
    assert motion(system)[:, 1].tolist() == [-1.125, 0, 0, 0.03]


@pytest.mark.parametrize(
    "content, message",
    [
        *((PLAIN.replace("2.5", f'"{mass}"'), "^Row 3, column B: Mass is") for mass in ("-1", "1e999", "2,5,1", "")),
        (PLAIN.replace("2.5", "2,5"), "Row 3 has more cells"),
        (PLAIN.replace(",3e-2", ""), "Row 3, column F: vy is blank"),
        (PLAIN.replace("vx", "speed"), "The header has no vx"),
        (PLAIN.replace("name", "mass"), "two columns for m"),
        ('m,x,y,vx,vy\n"1,234",0,0,0,0', "reads two ways"),
        ({"dimensions": 2, "bodies": [{"m": 1, "x": 0, "y": 0, "z": 1, "vx": 0, "vy": 0}]}, "dimensions=3"),
        ({"bodies": [], "forces": [{"kind": "drag"}]}, "has rate, on"),
        (PLAIN + "Total,1237,-1.125,0,0,0.03", "Row 4, column A: 'Total' looks like a sum"),
        ("m,x,y,vx,vy\n", "no bodies"),
        ("Dear diary", "No header row"),
        (" ", "empty"),
        (b"PK\x03\x04\xff", "not text"),
        (b"\x89PNG\r\n\x1a\n\0\0", "a PNG picture"),
        ('{"bodies": [', "damaged at line 1"),
        ("[" * 100_000, "nested too deeply"),
        ([1, 2], "not a scene"),
        ({"version": 3, "bodies": []}, "version is 3"),
        ({"dt": "-1", "bodies": []}, "dt is -1.0; it must be more than 0"),
        ({"bodies": [BODY, 5]}, "Body 2: it is 5"),
        ({"bodies": [{"m": 1}]}, 'Body 1: "x" is missing'),
        *(
            ({"bodies": [BODY, {**BODY, "m": mass}]}, "^Body 2: Mass is")
            for mass in (-1, 1e999, "2,5,1", "", None, True, [1])
        ),
        ({"bodies": [BODY] * 50_001}, "limit is 50,000"),
        ({"bodies": [], "dust": {"x": [1]}}, "four lists"),
    ],
    ids=lambda value: str(value)[:40],
)
def test_a_bad_file_is_explained(content, message):
    text = content if isinstance(content, str | bytes) else json.dumps(content)
    with pytest.raises(InputError, match=message):
        read_scene(text if isinstance(text, bytes) else text.encode())


@settings(max_examples=max(150, settings().max_examples))
@given(
    st.sampled_from([PLAIN, json.dumps({"G": 1, "bodies": [BODY]})]),
    st.integers(0, 70),
    st.text(',;"\n\r\0{}[]e-9. ', max_size=4),
)
def test_damage_never_crashes_a_reader(text, place, junk):
    try:
        assert len(read_scene((text[:place] + junk + text[place + 1 :]).encode())) <= 3
    except InputError as error:
        assert "\n" not in str(error)


def test_a_saved_scene_opens_as_it_was():
    system = SCENES["paper"].build()
    system.edit(1, name='<b>"é" & 🪐')
    system.add_dust([1.5, 20.25], 3, 0.125)
    system.run_until(7.3)
    again = read_scene(write_scene(system).encode())
    assert (again.options, again.names, again.t) == (system.options, system.names, 7.3)
    assert [again.body(body) for body in again.ids] == [system.body(body) for body in system.ids]
    assert again.dust.x == pytest.approx(system.dust.x, rel=1e-6)


def test_names_stay_text_in_exports():
    names = ["=1+1", "-5", "@x", 'a, "b"\nc', "<b>é🪐"]
    system = System()
    system.add(x=np.arange(5.0), name=names)
    run = trajectory(system, 0.1, 3)
    rows = list(csv.DictReader(io.StringIO(trajectory_csv(run).decode("utf-8-sig"), newline="")))
    assert [row["name"] for row in rows[:5]] == ["'=1+1", "'-5", "'@x", *names[3:]]
    assert [float(row["x"]) for row in rows] == run.x.ravel().tolist()
    assert np.loadtxt(io.BytesIO(energy_csv(run)), delimiter=",", skiprows=1)[:, 3].tolist() == run.energy.tolist()


def test_the_command_prints_the_scene_at_the_time():
    command = [sys.executable, "-m", "chromatic_orbits", "run", ORBITS["pythagorean"], "--until", "35"]
    later = read_scene(subprocess.check_output(command, cwd=Path(chromatic_orbits.__file__).parents[1]))
    assert later.t == 35
    assert np.abs(motion(later) - expected_motion(orbit("pythagorean"))).max() < 1e-7


def test_the_command_reads_a_table_with_settings(tmp_path, capsys):
    (tmp_path / "bodies.csv").write_text(PLAIN, encoding="utf-8")
    assert main(["run", str(tmp_path / "bodies.csv"), "--until", "2,5", "--G", "0"]) == 0
    assert json.loads(capsys.readouterr().out)["bodies"][1]["y"] == pytest.approx(0.075)


@pytest.mark.parametrize(
    "arguments, message",
    [
        (["run", "missing.json", "--until", "1"], "Cannot read 'missing.json'"),
        (["run", str(ORBITS["yarn"]), "--until", "soon"], "--until is 'soon'"),
        (["run", str(ORBITS["yarn"]), "--until", "-1"], "starts at t = 0"),
        (["run", str(ORBITS["yarn"])], "required: --until"),
        ([], "required: COMMAND"),
    ],
)
def test_bad_input_gets_one_line_and_a_failing_status(arguments, message, capsys):
    with pytest.raises(SystemExit) as stopped:
        sys.exit(main(arguments))
    out, error = capsys.readouterr()
    assert stopped.value.code and not out and message in error and error.count("\n") == 1


def test_a_scene_in_space_loses_nothing_through_the_command_line(tmp_path, capsysbinary):
    system = planets()
    system.add_dust(2, 0, 0, 4, z=0.1, vz=1)
    (tmp_path / "a.json").write_text(write_scene(system))
    assert main(["run", str(tmp_path / "a.json"), "--until", "0.5"]) == 0
    printed = capsysbinary.readouterr().out
    system.run_until(0.5)
    assert (read_scene(printed).digest(), json.loads(printed)["version"]) == (system.digest(), 2)
    assert trajectory_csv(trajectory(system, 1, 2)).startswith("t,id,name,x,y,z,vx,vy,vz".encode("utf-8-sig"))


def test_a_z_in_a_table_or_a_body_opens_in_space():
    for data in (b"m,x,y,z,vx,vy,vz\n1,0,0,2,0,0,3", json.dumps({"bodies": [{**BODY, "z": 2, "vz": 3}]}).encode()):
        system = read_scene(data)
        assert (system.dimensions, system.z[0], system.vz[0]) == (3, 2, 3)
    assert read_scene(b"m,x,y,z,vx,vy,vz\n1,0,0,0,0,0,0").dimensions == 2


def test_only_a_version_1_crowd_is_given_a_softening():
    saved = json.loads(write_scene(system_of(crowd("disc", 5000))))
    assert (saved["version"], read_scene(json.dumps(saved).encode()).softening) == (2, 0)
    with pytest.warns(UserWarning, match="need a softening"):
        old = read_scene(json.dumps({**saved, "version": 1}).encode())
    assert (old.step(), old.active_gravity) == (1, "tree") and 0 < old.softening < 0.01


def test_shards_that_were_saved_do_not_break_again():
    system = system_of({"x": [-1, 1, 0], "y": [0, 0, 6], "vx": [5, -5, 0], "vy": [0, 0, -20], "radius": 0.1})
    system.collisions = "shatter"
    system.run_until(0.22)
    twin = read_scene(write_scene(system).encode())
    for each in (system, twin):
        each.run_until(0.4)
    assert twin.m.tolist() == system.m.tolist() and twin.shards.any()
