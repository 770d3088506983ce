import csv
import io
import json
import subprocess
import sys
from math import pi

import numpy as np
import pytest
import vpype

from chromatic_orbits import SCENES
from chromatic_orbits.hosts.cli import main
from chromatic_orbits.viewer import artwork, exposure_layer
from driver import Driver
from sandbox_driver import Sandbox
from specimens import ORBITS


def table(data):
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"))))


def plotted(tmp_path, source, *options):
    assert main(["plot", str(source), "-o", str(tmp_path / "out.svg"), *options]) == 0
    return (tmp_path / "out.svg").read_bytes()


def test_trajectories_run_from_the_last_edit_to_now():
    sandbox = Sandbox.on("inner-planets")
    sandbox.select("Mars")
    sandbox.send("edit", name="name", value="=1+1")
    sandbox.run_for(3)
    rows = table(sandbox.file_from("table", value="trajectories"))
    assert (rows[0]["t"], rows[-1]["name"], float(rows[-1]["t"])) == ("0.0", "'=1+1", sandbox.system.t)
    truth = SCENES["inner-planets"].build()
    for row in rows[3::100]:
        truth.run_until(float(row["t"]))
        assert (row["name"], float(row["x"]), float(row["vy"])) == ("Earth", truth.x[3], truth.vy[3])
    energies = table(sandbox.file_from("table", value="energy"))
    assert len(rows) == 5 * len(energies) > 5 * 150
    assert float(energies[-1]["total"]) == sandbox.system.energy()


def test_a_saved_scene_has_the_settings_that_were_asked_for():
    sandbox = Sandbox.on("trojans")
    sandbox.run_for(0.1)
    data = sandbox.file_from("save_file")
    assert {"dt", "integrator"}.isdisjoint(json.loads(data))
    again = Sandbox(calm=True)
    again.send("file", name="trojans.json", data=data)
    assert (again.room.digest(), again.view["title"]) == (sandbox.room.digest(), "trojans")


def test_a_table_takes_the_units_of_an_empty_sky():
    sandbox = Sandbox.on("empty-au")
    sandbox.send("file", name="a.csv", data="\ufeffName;M;X;Y;VX;VY\nSun;1;0;0;0;0\nE;0;1;0;0;6,2831853\n".encode())
    sandbox.send("import_open")
    assert sandbox.system.elements("E").period == pytest.approx(1)
    assert sandbox.view["unit.time"] == "years"


@pytest.mark.parametrize(
    ("data", "words"),
    [
        *(
            (b'm,x,y,vx,vy\n1,0,0,0,0\n"%s",1,0,0,0' % mass, "Row 3, column A: Mass")
            for mass in (b"-1", b"1e999", b"2,5,1", b"")
        ),
        (b"", "empty"),
        (b"\x89PNG\r\n\x1a\n", "picture"),
    ],
)
def test_a_bad_file_leaves_the_scene_as_it_was(data, words):
    sandbox = Sandbox.on("yarn")
    before = sandbox.room.digest(), dict(sandbox.stored)
    sandbox.send("file", name="bad", data=data)
    assert words in sandbox.problems[0]
    assert (sandbox.room.digest(), sandbox.stored) == before


def test_an_exposure_lays_the_same_ink_after_a_resize_and_from_its_link():
    sandbox = Sandbox.on("figure-eight")
    sandbox.run_for(1)
    sandbox.send("expose")
    sandbox.run_for(2)
    sandbox.drag(0, 300, 90, 0)
    sandbox.run_for(2)
    light = sandbox.light
    sandbox.send("resize", surface="stage", width=390, height=500, ratio=2)
    sandbox.frame()
    receiver = Sandbox(sandbox.fragment(), calm=True)
    receiver.settle()
    assert light > 1000
    assert (sandbox.light, receiver.light) == pytest.approx((light, light), rel=0.02)
    assert (receiver.room.digest(), receiver.view["exposing"]) == (sandbox.room.digest(), True)


def test_a_full_exposure_pauses_and_a_closed_one_stays_in_storage(monkeypatch):
    sandbox = Sandbox.on("yarn")
    sandbox.send("expose")
    sandbox.run_for(6)
    monkeypatch.setattr(exposure_layer, "MOST_SEGMENTS", 100)
    sandbox.send("pause")
    sandbox.play(0.1)
    assert (["is full" in problem for problem in sandbox.problems], sandbox.view["playing"]) == ([True], False)
    exposed = sandbox.room.digest()
    sandbox.send("expose")
    _, kept = sandbox.cards()
    monkeypatch.undo()
    sandbox.send("open_saved", key=kept["key"])
    sandbox.settle()
    assert (sandbox.view["exposing"], sandbox.room.digest()) == (True, exposed)


def test_a_scene_that_crawls_is_refused_as_a_poster_rather_than_left_to_hang(monkeypatch):
    monkeypatch.setattr(artwork, "STALLED_S", 0.01)
    sandbox = Sandbox(calm=True)
    sandbox.send("file", name="tight.csv", data=b"m,x,y,vx,vy\n1,0,0,0,0\n0,1e-8,0,0,1e4\n0,1,0,0,1\n0,2,0,0,0.7")
    sandbox.send("import_open")
    sandbox.send("export", value="svg")
    for _ in range(10):
        sandbox.send("work")
    assert (sandbox.room.has_work(), "circle too fast" in sandbox.problems[0]) == (False, True)


def test_plot_writes_the_pages_svg_from_a_file_and_from_a_link(tmp_path):
    sandbox = Sandbox(calm=True)
    sandbox.send("file", name="moth-1.json", data=ORBITS["moth-1"].read_bytes())
    assert plotted(tmp_path, ORBITS["moth-1"]) == sandbox.file_from("export", value="svg")
    sandbox.run_for(1)
    sandbox.send("expose")
    sandbox.send("tool", value="spray")
    sandbox.tap(0, 300)
    sandbox.run_for(0.5)
    assert plotted(tmp_path, sandbox.link()) == sandbox.file_from("export", value="svg")


def test_plot_writes_the_studios_svg_from_a_link_and_from_a_seed(tmp_path):
    studio = Driver("seed=moth", calm=True)
    studio.settle()
    from_page = Sandbox.file_from(studio, "export", value="svg")
    assert plotted(tmp_path, "seed=moth") == plotted(tmp_path, studio.link()) == from_page


def test_a_plotted_circle_is_one_round_path_on_its_page(tmp_path):
    (tmp_path / "circle.csv").write_text("m,x,y,vx,vy\n1,0,0,0,0\n0,1,0,0,1")
    plotted(tmp_path, tmp_path / "circle.csv", "--size", "a4", "--until", str(2 * pi))
    document = vpype.read_multilayer_svg(str(tmp_path / "out.svg"), 0.1)
    (layer,) = (layer for layer in document.layers.values() if len(layer))
    (path,) = layer
    middle = complex(*np.add(layer.bounds()[:2], layer.bounds()[2:]) / 2)
    assert document.page_size == pytest.approx(vpype.convert_page_size("a4"), abs=0.01)
    assert np.ptp(np.abs(path - middle)) < vpype.convert_length("0.1mm")
    assert layer.length() == pytest.approx(2 * pi * np.abs(path - middle).mean(), rel=0.01)


@pytest.mark.parametrize(
    ("source", "output", "words"),
    [
        ("missing.json", "a.svg", "Cannot read"),
        ("s1.abc.0", "a.svg", "damaged"),
        ("scene=yarn", "no/a.svg", "Cannot write"),
    ],
)
def test_plot_gives_one_line_for_bad_input(tmp_path, source, output, words):
    command = [sys.executable, "-m", "chromatic_orbits", "plot", source, "-o", tmp_path / output]
    done = subprocess.run(command, capture_output=True, text=True, cwd=ORBITS["yarn"].parents[3] / "py")
    assert (done.returncode, done.stderr.count("\n"), words in done.stderr) == (1, 1, True)
    assert not (tmp_path / output).exists()


def test_an_exported_svg_opens_its_scene_and_a_strangers_says_that_it_has_none():
    sender, receiver = Sandbox.on("yarn"), Sandbox.on("empty")
    sender.run_for(1)
    receiver.send("file", name="yarn.svg", data=sender.file_from("export", value="svg"))
    assert receiver.room.digest() == sender.room.digest()
    receiver.send("file", name="logo.svg", data=b'<svg xmlns="http://www.w3.org/2000/svg"/>')
    assert ("carries no link" in receiver.problems[-1], receiver.room.digest()) == (True, sender.room.digest())
