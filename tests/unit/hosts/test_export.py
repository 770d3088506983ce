import io
import json
import re
import sys
import time
from xml.etree import ElementTree

import numpy as np
import pytest
import vpype

from chromatic_orbits import SCENES, InputError, Sketch, System, export, solar_system
from chromatic_orbits.base import clock
from chromatic_orbits.printing.paper import size_for
from chromatic_orbits.studio import link
from driver import Driver, ticking
from lab_driver import Lab

PX_PER_MM = 96 / 25.4  # vpype's unit.


def made(what, **options):
    export(what, file := io.BytesIO(), **options)
    return file.getvalue()


def plotted(what, **options):
    """The page's size, and every point that a plotter would visit, in millimetres."""
    document = vpype.read_multilayer_svg(io.BytesIO(made(what, **options)), 1)
    points = np.concatenate([path for layer in document.layers.values() for path in layer])
    return np.array(document.page_size) / PX_PER_MM, points / PX_PER_MM


def record_in(svg):
    return json.loads(ElementTree.fromstring(svg).find("{*}metadata").text)


def ring(dimensions=2):
    system = System(dimensions=dimensions)
    system.add(m=1, name="Sun")
    system.add_orbit("Sun", a=1, name="Earth")
    return system


@pytest.mark.parametrize(
    ("options", "sides"),
    [
        ({"size": "297x210mm"}, (297, 210)),
        ({"size": "12.25 × 9 in"}, (311.15, 228.6)),
        ({"size": "A0"}, (841, 1189)),
        ({"size": "letter", "landscape": True}, (279.4, 215.9)),
        ({"size": "a4", "bleed": True}, (216, 303)),
        ({"size": (960, 480), "dpi": 96}, (254, 127)),
    ],
)
def test_a_plotter_finds_the_paper_that_was_asked_for(options, sides):
    assert plotted("enso", **options)[0] == pytest.approx(sides, abs=0.15 if "bleed" in options else 1e-3)


def test_a_picture_in_pixels_takes_the_finest_resolution_that_fits():
    assert [size_for(name, None, False, True)[1:4] for name in ("a5", "a0", "10x10mm")] == [
        (1748, 2480, 300),
        (8377, 11843, 253),
        (200, 200, 508),
    ]


@pytest.mark.parametrize("caption", [False, True])
def test_ink_stops_at_the_margin(caption):
    _, points = plotted("dahlia", size="100x120mm", margin="0.5in", zoom=300, caption=caption)
    assert [points.real.min(), points.real.max(), points.imag.min()] == pytest.approx([12.7, 87.3, 12.7], abs=0.02)
    assert (points.imag.max() == pytest.approx(107.3, abs=0.02)) != caption


def test_a_circle_seen_at_sixty_degrees_is_half_as_tall_and_the_system_is_left_alone():
    system = ring(3)
    _, points = plotted(system, tilt=60, turn=400, until=7, reach=2, caption=False)
    assert np.ptp(points.imag) / np.ptp(points.real) == pytest.approx(0.5, abs=0.002)
    assert np.ptp(plotted(system, tilt=60, until=7, reach=4)[1].real) < 0.55 * np.ptp(points.real)
    assert system.digest() == ring(3).digest()


def test_an_extra_force_is_drawn_and_no_link_claims_to_hold_it():
    system = ring()
    system.dt, system.extra_force = 0.05, lambda t, x, y, vx, vy: (-0.2 * vx, -0.2 * vy)
    assert "link" not in record_in(made(system, until=2))
    assert np.ptp(plotted(system, until=2)[1].imag) < 0.9 * np.ptp(plotted(ring(), until=2)[1].imag)


@pytest.mark.parametrize(
    ("what", "options"),
    [
        ("Any <seed> & words", {"palette": "sumi", "size": "297x210mm", "margin": 8, "title": "<&> é", "symmetry": 2}),
        (Sketch(["#ffffff", *["#102030"] * 6]).tap(300, 0), {"size": "phone", "caption": True, "across": 10}),
        (solar_system("2027-08-02"), {"until": "100 days", "reach": "2 AU", "follow": "Earth", "tilt": 30}),
        (SCENES["yarn"], {"until": 3, "size": "a4", "landscape": True}),
        ("loops=2025-01-01..2026-01-01", {"palette": "delft", "title": "A year"}),
    ],
)
def test_a_file_is_the_same_on_any_day_and_its_record_makes_it_again(what, options, monkeypatch, tmp_path):
    export(what, tmp_path / "first.svg", **options)
    first = (tmp_path / "first.svg").read_bytes()
    monkeypatch.setattr(time, "localtime", lambda: (2040, 2, 29))
    record = record_in(first)
    with clock.using(ticking(1.0)):  # A very slow computer.
        assert made(what, **options) == first
    assert made(record["link"], **record["options"]) == made(tmp_path / "first.svg", **record["options"]) == first
    assert record["generator"].startswith("Chromatic Orbits ")
    assert record["link"].encode() not in made(what, linked=False, **options)


def test_the_pages_svg_is_the_scripts():
    studio = Driver("seed=enso", calm=True)
    studio.send("export", value="svg")
    while studio.room.has_work():
        studio.send("work")
    assert b"".join(effect[1] for effect in studio.effects if effect[0] == "addToFile") == made("Enso")


def test_a_sketch_opens_in_the_studio_with_its_strokes():
    sketch = Sketch("riso", symmetry=5, title="Mine").tap(300, 0, threads=9, inks=(4, 2)).sling(0, 200, 50, 0)
    sketch.brush([(400, 0), (150, 100)], clockwise=False, mirror=True).planet(200, 0, 0, 150, symmetry=1)
    painting = link.decode(sketch.comet(99, 99, -90, 90).wait(10).link, link.LINK)
    heads = [command for command in painting.commands if command.kind.paints]
    assert [each.kind.name for each in heads] == ["RIBBON", "RIBBON", "BRUSH", "LAUNCH", "COMETS"]
    assert (heads[0].place, heads[0].style.threads, heads[0].style.symmetry, heads[2].style.mirror) == (
        (300, 0),
        9,
        5,
        1,
    )
    assert (painting.name, painting.look) == ("Mine", {"palette": "riso"}) and painting.end > heads[-1].tick + 600


@pytest.mark.parametrize(
    ("call", "told"),
    [
        (lambda: made("a", size="huge"), "297x210mm"),
        (lambda: made("a", size="21x30"), "For paper, add mm"),
        (lambda: made("a", size="9x9000mm"), "from 10 to 5000"),
        (lambda: made("a", size="a0", dpi=600, format="png"), "from 200 to 12000"),
        (lambda: made("a", size="a6", margin=50), "41 mm at most"),
        (lambda: made("a", margin=-1), "margin is -1"),
        (lambda: made("a", palette="beige"), "vespers"),
        (lambda: made("a", palette=["#000000"]), "7 colours"),
        (lambda: made("a", caption="no"), "true or false"),
        (lambda: made("a", zoom=1000), "from 50 to 300"),
        (lambda: made("a", until=3), "until is for scenes"),
        (lambda: made(" "), "blank"),
        (lambda: made(42), "42 cannot be exported"),
        (lambda: made("https://example.org/"), "holds no painting"),
        (lambda: made("example=kepler"), "code from the lab"),
        (lambda: made(ring(), tilt=10), "lies in a plane"),
        (lambda: made(ring(), until=-1), "a time after 0"),
        (lambda: made(ring(), follow="Mars"), "Mars"),
        (lambda: made(System()), "no bodies"),
        (lambda: made(Sketch()), "empty"),
        (lambda: Sketch().tap(1e9, 0), "x is 1e+09"),
        (lambda: Sketch().tap(0, 0, treads=3), "threads"),
        (lambda: Sketch().brush([(0, 0), (1, 1)]), "too short"),
        (lambda: Sketch().brush([1, 2, 3]), "each as (x, y)"),
    ],
)
def test_bad_input_is_told_with_its_cause(call, told):
    with pytest.raises(InputError, match=re.escape(told)):
        call()


def test_without_the_painter_a_png_says_what_to_install(monkeypatch, tmp_path):
    monkeypatch.setitem(sys.modules, "playwright.sync_api", None)
    with pytest.raises(InputError, match="pip install playwright"):
        export("enso", tmp_path / "a.png")
    assert not list(tmp_path.iterdir())


def test_the_lab_offers_an_svg_at_once_and_paints_a_video_when_it_is_asked_for():
    lab = Lab()
    lab.run("from chromatic_orbits import export\nexport('enso', 'a.svg', size='a5')\nexport('lotus', 'b.mp4')")
    assert [file["key"] for file in lab.view["written"]] == ["a.svg", "b.mp4"]
    assert lab.download("download", key="a.svg") == ("a.svg", made("enso", size="a5"))
    name, data = lab.download("download", key="b.mp4")
    assert name == "b.mp4" and b'"link": "p1.' in data
    lab.run("pass")
    assert [file["key"] for file in lab.view["written"]] == ["a.svg"]
