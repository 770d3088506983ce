import binascii
import io
from dataclasses import replace
from xml.etree import ElementTree

import numpy as np
import pytest
import vpype
from PIL import Image
from shapely import LineString, points

from chromatic_orbits.drawing.display_list import DisplayList
from chromatic_orbits.hosts.jobs import file_from
from chromatic_orbits.printing import svg
from chromatic_orbits.printing.layout import Layout
from chromatic_orbits.printing.raster import OFFSCREEN, finish
from chromatic_orbits.printing.sheet import SIZES, Sheet
from chromatic_orbits.studio.artwork import artwork_of, seeded
from chromatic_orbits.studio.painting import Command, Kind, Painting
from chromatic_orbits.studio.playback import Playback
from chromatic_orbits.studio.sketcher import careless_painting
from chromatic_orbits.studio.strokes import strokes_in
from chromatic_orbits.studio.sun import sideways
from chromatic_orbits.ui.export_panel import file_stem
from driver import Driver

MM = 25.4 / 300


def svg_of(artwork, sheet):
    return file_from(svg.export(Layout(artwork, sheet)))


def paths_in(artwork, sheet):
    root = ElementTree.fromstring(svg_of(artwork, sheet))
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
    root = ElementTree.fromstring(svg_of(artwork, sheet))
    assert title in [text.text for text in root.iterfind("{*}text")]


def svg_for(painting):
    return svg_of(artwork_of(painting), Sheet())


def plotted(painting):
    return vpype.read_multilayer_svg(io.BytesIO(svg_for(painting)), 0.1)


def length_of(painting):
    return sum(LineString(path).length for path in paths_in(artwork_of(painting), Sheet()))


def test_an_afterglow_is_not_drawn():
    lotus = seeded("lotus")
    assert length_of(replace(lotus, end=15 * 60)) == pytest.approx(length_of(lotus), rel=0.001)


def test_faded_ink_is_drawn_faint():
    painting = Painting("", (Command.fling(0, Kind.LAUNCH, sideways(270, 0, 1)), Command(0, Kind.FADE_ON)), 400)
    opacities = [
        float(path.get("stroke-opacity")) for path in ElementTree.fromstring(svg_for(painting)).iter() if path.get("d")
    ]
    assert min(opacities) < 0.6 * max(opacities)


def test_the_ground_is_an_image_which_an_editor_shows_and_a_plotter_skips():
    root = ElementTree.fromstring(svg_for(seeded("enso")))
    ground = root.find("{*}image")
    picture = Image.open(
        io.BytesIO(binascii.a2b_base64(ground.get("{http://www.w3.org/1999/xlink}href").split(",")[1]))
    )
    assert picture.getcolors()[0][1] == (0xF2, 0xEC, 0xE0)
    assert float(ground.get("x")) + float(ground.get("width")) >= float(root.get("viewBox").split()[2])
    assert sum(map(len, plotted(seeded("enso")).layers.values())) == 35


@pytest.mark.parametrize("number", [0, 5, 13, 14])
def test_each_thread_is_one_path_and_the_pen_is_seldom_up(number):
    painting = careless_painting(number)
    document = plotted(painting)
    paths = [path for layer in document.layers.values() for path in layer]
    threads = sum(stroke.threads for stroke in strokes_in(painting.commands).values())
    assert threads / 6 <= len(paths) <= threads  # A thread that ends where its copy begins goes on as that copy.
    assert max(abs(path[0] - path[-1]) for path in paths) < 0.1 or len(paths) == threads
    assert document.pen_up_length() < 0.05 * document.length()


def finish_jobs(driver):
    while driver.room.has_work():
        driver.send("work")


@pytest.mark.parametrize(
    ("typed", "title", "stem"), [("", "Lotus", "lotus"), ("For Åsa / 2", "For Åsa / 2", "for-åsa-2")]
)
def test_the_pieces_name_or_the_typed_title_is_the_caption_and_the_files_name(typed, title, stem):
    driver = Driver("seed=lotus")
    driver.send("sheet", name="title", value=typed)
    driver.send("export", value="svg")
    finish_jobs(driver)
    root = ElementTree.fromstring(b"".join(effect[1] for effect in driver.effects if effect[0] == "addToFile"))
    assert root.findall("{*}text")[-1].text == title
    assert [effect[1] for effect in driver.effects if effect[0] == "saveFile"] == [f"chromatic-orbits-{stem}.svg"]


def test_a_files_name_keeps_any_script_and_fits_a_file_system():
    assert file_stem("../कमल का फूल") == "कमल-का-फूल"
    assert len(file_stem("蓮" * 80).encode()) <= 200


def test_the_preview_can_show_the_svg_itself():
    driver = Driver("seed=enso", calm=True)
    driver.send("preview", value="svg")
    driver.send("sight", names=["poster"])
    finish_jobs(driver)
    ((_, _, shown, kind),) = (effect for effect in driver.effects if effect[0] == "showPicture")
    assert kind == "image/svg+xml"
    assert len(ElementTree.fromstring(shown).findall(".//{*}path")) == 35
