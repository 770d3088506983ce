from xml.etree import ElementTree

import numpy as np
import pytest
from shapely import LineString, points

from chromatic_orbits.drawing.display_list import DisplayList
from chromatic_orbits.export.layout import Layout
from chromatic_orbits.export.raster import OFFSCREEN, finish
from chromatic_orbits.export.sheet import SIZES, Sheet
from chromatic_orbits.hosts.plot import svg_of
from chromatic_orbits.studio.artwork import artwork_of, seeded
from chromatic_orbits.studio.painting import Command, Kind, Painting
from chromatic_orbits.studio.playback import Playback
from chromatic_orbits.studio.sun import sideways

MM = 25.4 / 300


def paths_in(artwork, sheet):
    root = ElementTree.fromstring(svg_of(artwork, sheet, lambda _: None))
    return [
        np.array(path.get("d")[1:].replace("L", " ").split(), float).reshape(-1, 2)
        for path in root.iterfind(".//{*}path")
    ]


def test_an_svg_path_is_within_its_tolerance_of_the_orbit():
    painting = Painting("", (Command.fling(0, Kind.LAUNCH, sideways(400, 0, 0.45)),), 330)
    artwork, sheet, playback, orbit = artwork_of(painting), Sheet(SIZES["a2"]), Playback(painting), []
    for tick in range(5, 330):
        playback.run_to(tick)
        orbit.append([playback.studio.table[axis][1] for axis in "xy"])
    layout = Layout(artwork, sheet)
    (path,) = paths_in(artwork, sheet)
    strayed = LineString(path).distance(points((np.array(orbit) - layout.to_world(0, 0)) * layout.px_per_world * MM))
    assert 0.01 < strayed.max() <= 0.05


def test_a_cropped_svg_stops_at_the_plates_edge():
    artwork, sheet = artwork_of(seeded("dahlia")), Sheet(SIZES["a4"], zoom=250, across=40)
    drawn, (x, y, width, height) = np.concatenate(paths_in(artwork, sheet)), Layout(artwork, sheet).plate
    assert [*drawn.min(axis=0), *drawn.max(axis=0)] == pytest.approx(
        np.array([x, y, x + width, y + height]) * MM, abs=0.01
    )


def test_a_title_stays_text_on_the_poster_and_in_the_svg():
    title = '<b> & "=1+1" é 🪐'
    artwork, sheet = artwork_of(Painting("", (), 1)), Sheet(title=title)
    drawing = DisplayList(OFFSCREEN)
    finish(drawing, Layout(artwork, sheet), None)
    assert title in [op[1] for op in drawing.ops if op[0] == "fillText"]
    root = ElementTree.fromstring(svg_of(artwork, sheet, lambda _: None))
    assert title in [text.text for text in root.iterfind("{*}text")]
