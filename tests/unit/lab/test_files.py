"""Files that a script is given, and the files and charts that it hands over."""

import csv
import io
from xml.etree import ElementTree

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from chromatic_orbits import load
from chromatic_orbits.lab import attachments
from chromatic_orbits.lab.attachments import attachment
from chromatic_orbits.lab.script import Script, from_record
from driver import unpack
from lab_driver import Lab
from sitebuild.paths import ROOT

READ = "print(open('rain fall.csv').read())"
RAIN = b"month,mm\nJan,12"
EIGHT = ROOT / "tests/authorities/orbits/figure-eight.json"


@pytest.fixture
def lab():
    lab = Lab()
    lab.type(READ)
    lab.drop("rain fall.csv", RAIN)
    return lab


def names(lab):
    return [file["key"] for file in lab.view["files"]]


def test_a_table_that_is_no_scene_stays_with_its_script_through_stop_and_reload(lab):
    assert (lab.problems, lab.code, lab.run()) == ([], READ, "month,mm\nJan,12\n")
    lab.send("runner_lost", cause="stopped")
    assert lab.run() == lab.reload().run() == Lab(stored=lab.stored).run() == "month,mm\nJan,12\n"
    lab.drop("rain fall.csv", b"again")
    assert (lab.code, names(lab), lab.run(), len(lab.works())) == (READ, ["rain fall.csv"], "again\n", 1)


def test_a_scene_opens_with_its_code_unless_a_script_is_being_written(lab):
    lab.drop("eight.json", EIGHT.read_bytes())
    assert (lab.code, names(lab)) == (READ, ["rain fall.csv", "eight.json"])
    fresh = Lab()
    fresh.drop("../it's.json", EIGHT.read_bytes())
    fresh.reload().run()
    assert fresh.runner.system.x.tolist() == load(EIGHT).x.tolist()


def test_a_removed_file_is_gone_from_the_script_until_undo(lab):
    lab.run()
    lab.send("detach", key="rain fall.csv")
    assert "FileNotFoundError" in lab.run()
    lab.send("undo")
    assert lab.reload().run() == "month,mm\nJan,12\n"


@pytest.mark.parametrize("code", [READ, "from chromatic_orbits import load\nload('rain fall.csv')"])
def test_a_link_tells_both_ends_that_it_lacks_the_files(lab, code):
    lab.type(code)
    other = Lab(lab.fragment())
    assert lab.asked("copyLink")[0][1].endswith("without the script’s files. Send them with it: rain fall.csv")
    assert "A link holds only the code" in other.run()


def test_files_past_a_limit_say_so(lab, monkeypatch):
    monkeypatch.setattr(attachments, "LARGEST_SAVED", 20)
    monkeypatch.setattr(attachments, "LARGEST_FILE", 50)
    lab.drop("large.txt", b"x" * 21)
    lab.drop("larger.txt", b"x" * 21)
    assert "too large to keep" in lab.view["files"][1]["size"] and "no room for 'larger.txt'" in lab.problems[0]
    assert lab.run("print(len(open('large.txt').read()))") == "21\n"
    assert names(lab.reload()) == ["rain fall.csv"]


@given(st.text(), st.binary())
def test_any_file_survives_a_record_under_a_name_inside_the_folder(name, data):
    script = Script("a = 1", files=(attachment(name, data),))
    assert from_record(script.record()) == script
    assert "/" not in script.files[0].name and not script.files[0].name.startswith(".")


def test_what_a_script_writes_is_offered_but_not_what_it_was_given(lab):
    lab.run("import os\nos.mkdir('out')\nopen('out/a.bin', 'wb').write(bytes(range(256)) * 9000)")
    assert lab.view["written"] == [{"key": "out/a.bin", "size": "2.3 MB"}]
    assert lab.download("download", key="out/a.bin") == ("a.bin", bytes(range(256)) * 9000)
    lab.run("open('rain fall.csv', 'a').write('!')")
    assert lab.download("download", key="rain fall.csv")[1] == RAIN + b"!"
    assert lab.run(READ) == "month,mm\nJan,12\n"


def test_a_chart_is_handed_over_as_its_numbers_and_its_picture(lab):
    lines = "{'=a': [0.1, float('nan'), 10**30], '<b>\\0': [3, 2, 1]}"
    lab.run(f"from chromatic_orbits import *\nplot([0, 500, 1000], {lines}, title='A & B', xlabel='t')")
    name, table = lab.download("download_chart", key="0", value="csv")
    rows = list(csv.reader(io.StringIO(table.decode())))
    assert (name, rows[:2], rows[3][2]) == ("a-b.csv", [["line", "t", "y"], ["'=a", "0.0", "0.1"]], "1e+30")
    picture = ElementTree.fromstring(lab.download("download_chart", key="0", value="svg")[1])
    texts = {each.text: each for each in picture if each.text}
    assert {"A & B", "t", "1000", "1e30", "=a", "<b> "} <= texts.keys()
    gapped, whole = (each.get("d") for each in picture if each.get("fill") == "none")
    assert (gapped.count("M"), whole.count("M")) == (2, 1)
    last = np.array(gapped.rpartition("M")[2].removesuffix("h.01").split(), float)
    assert last == pytest.approx([float(texts["1000"].get("x")), float(texts["1e30"].get("y")) - 4], abs=0.1)


@pytest.mark.parametrize("same_tab", [True, False])
def test_typing_beside_a_large_file_is_saved_after_a_pause_and_is_not_lost_before_it(lab, same_tab):
    lab.drop("large.bin", bytes(300_000))
    saved = lab.works()
    lab.type("late = 1")
    assert lab.works() == saved
    again = lab.reload() if same_tab else Lab(stored=lab.stored)
    assert (again.reload().code, names(again)) == ("late = 1", ["rain fall.csv", "large.bin"])
    assert len(again.works()) == 2 - same_tab


def test_a_file_that_is_no_scene_joins_an_example_and_says_why_it_did_not_open():
    lab = Lab()
    header, _ = unpack(lab.room.receive("file", name="broken.json", data=b"{"))
    assert "can now open 'broken.json'. It is not a scene: " in header["news"] and "line 1" in header["news"]
