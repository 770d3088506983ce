"""What a notebook or a terminal gets, without a kernel."""

import os
import pty
import subprocess
import sys
from xml.etree import ElementTree

import numpy as np
import pytest
from shapely import LineString, points

from chromatic_orbits import SCENES, System, show, solar_system, trajectory
from chromatic_orbits.hosts import terminal
from sitebuild.paths import PACKAGE


def picture_of(system):
    return ElementTree.fromstring(system._repr_mimebundle_()["image/svg+xml"])


@pytest.mark.parametrize(
    "angles", [{"clockwise": True}, {"clockwise": False}, {"inclination_deg": 130, "node_deg": 70}]
)
def test_the_orbit_in_a_systems_picture_is_the_one_that_the_body_takes(angles):
    system = System(dimensions=2 if "clockwise" in angles else 3)
    system.add(m=1)
    system.add_orbit(0, a=1, e=0.7, periapsis_deg=40, anomaly_deg=100, **angles)
    panel = picture_of(system)[0]
    planet, sun = (complex(float(each.get("cx")), -float(each.get("cy"))) for each in panel.iterfind("{*}circle"))
    drawn = np.array([pair.split(",") for pair in panel.findall("{*}polyline")[1].get("points").split()], float)
    scale, run = abs(planet - sun) / np.hypot(system.x[1], system.y[1]), trajectory(system, 6.3, 50)
    taken = points(sun.real + scale * run.x[:, 1], -sun.imag - scale * run.y[:, 1])
    assert LineString(drawn).distance(taken).max() < 1


def test_a_system_shows_its_names_and_units_as_text_and_stays_as_it_was():
    sky = solar_system("2027-08-02")
    sky.edit("Mars", name="<b>Ares")
    before, html = sky.digest(), sky._repr_mimebundle_()["text/html"]
    assert "<td>&lt;b&gt;Ares</td>" in html and "<th>vz (AU/yr)</th>" in html and html.count("<tr>") == 1 + len(sky)
    assert {"<b>Ares", "Neptune", "1 AU"} <= {text.text for text in picture_of(sky).iterfind(".//{*}text")}
    assert sky.digest() == before


def test_any_system_has_a_small_picture():
    systems = [scene.build() for scene in SCENES.values()]
    for bodies in ({"m": 0}, {"m": 1, "x": [0, 0]}, {"m": [1, 0], "x": [0, 1e50]}, {"m": 0, "vx": [1, 2]}):
        systems.append(System())
        systems[-1].add(**bodies)
    systems.append(System())
    systems[-1].add_dust([0, 1], 0, 0, 0)
    for system in systems:
        bundle = system._repr_mimebundle_()
        assert len(bundle["text/html"]) < 300_000 and "nan" not in bundle["image/svg+xml"]
    assert System()._repr_mimebundle_() == {}


def test_a_script_keeps_its_first_pictures_and_goes_on_if_one_cannot_be_saved(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(terminal, "TERMINAL", terminal.Terminal())
    monkeypatch.setattr(sys.modules["__main__"], "__file__", "mine.py", raising=False)
    (tmp_path / "mine-show-2.svg").mkdir()
    for _ in range(12):
        show(SCENES["figure-eight"], until=1)
    assert len(list(tmp_path.iterdir())) == 10 and (tmp_path / "mine-show.svg").is_file()
    assert "mine-show-2.svg was not saved" in capsys.readouterr().err


def test_on_a_screen_show_opens_its_picture_and_does_not_wait_for_the_viewer(tmp_path):
    os.mkfifo(opened := tmp_path / "opened")
    (viewer := tmp_path / "viewer").write_text(f'#!/bin/sh\necho "$1" > {opened}\n')  # It waits until that is read.
    viewer.chmod(0o755)
    (tmp_path / "eight.py").write_text("from chromatic_orbits import *\nshow(SCENES['figure-eight'])")
    screen, its_end = pty.openpty()
    environment = {**os.environ, "PYTHONPATH": str(PACKAGE.parent), "DISPLAY": "none", "BROWSER": str(viewer)}
    subprocess.run([sys.executable, "eight.py"], cwd=tmp_path, env=environment, stderr=its_end, check=True)
    assert opened.read_text().strip() == (tmp_path / "eight-show.svg").as_uri()
    assert b"Saved " in os.read(screen, 1000)
